import numpy as np
import pandas as pd
import pytest
from scipy import io, sparse

from sparse_cavity.files.arrays import read_problem

H = np.array([[1.5, -2.25, 0.0], [3e-7, 4.0, 1234.5], [-0.5, 6.0, 7.0], [8.0, 0.125, -9.0]])
Y = np.array([0.0, -1.5, 2.0, 0.25])


def text(template, separator, decimal="."):
    """A writer that puts each row, numbered from 1, into the template."""

    def write(path, array):
        table = array.reshape(4, -1)
        names = separator.join(f'"V{j}"' for j in range(table.shape[1]))
        cells = [
            separator.join(f"{value:g}".replace(".", decimal) for value in row) for row in table
        ]
        head, line = template.split("|")
        body = "".join(line.format(number=i, row=row) for i, row in enumerate(cells, 1))
        path.write_bytes((head.format(names=names) + body).encode())

    return write


WRITERS = {
    "numpy.txt": lambda path, array: np.savetxt(path, array, header="a comment"),
    "numpy.npy": np.save,
    "matlab.mat": lambda path, array: io.savemat(path, {"data": array}),
    "matlab.csv": text("|{row}\n", ","),
    "matlab_ascii.dat": text("|   {row}\t\n", "   "),
    "pandas.csv": lambda path, array: pd.DataFrame(array).to_csv(path),
    "pandas_no_index.csv": lambda path, array: pd.DataFrame(array).to_csv(path, index=False),
    "pandas_named.tsv": lambda path, array: (
        pd.DataFrame(array).add_prefix("c").to_csv(path, sep="\t")
    ),
    "r.csv": text('"",{names}\n|"{number}",{row}\n', ","),
    "r_csv2.csv": text('"";{names}\n|"{number}";{row}\n', ";", ","),
    "r_table.txt": text('{names}\n|"{number}" {row}\n', " "),
    "labels.csv": text("sample,{names}\n|s{number},{row}\n", ","),
    "spreadsheet.CSV": text("\ufeffRun 3 of the day\r\n\r\n{names}\r\n|{row}\r\n,,\r\n", ","),
    "spreadsheet_europe.csv": text("{names}\r\n|{row}\r\n", ";", ","),
}


@pytest.mark.parametrize("name", WRITERS)
def test_files_as_tools_write_them(name, tmp_path):
    paths = tmp_path / f"H_{name}", tmp_path / f"y_{name}"
    for path, array in zip(paths, (H, Y), strict=True):
        WRITERS[name](path, array)
    for found, expected in zip(read_problem(*paths), (H, Y), strict=True):
        np.testing.assert_array_equal(found, expected)


def test_one_matlab_file_with_both(tmp_path):
    io.savemat(path := tmp_path / "both.mat", {"H": sparse.csc_array(H), "Y": Y, "other": 1})
    for found, expected in zip(read_problem(path, path), (H, Y), strict=True):
        np.testing.assert_array_equal(found, expected)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no numbers"),
        (b"1,2\n3\n5,6\n7,8\n", "line 2 has 1 values"),
        (b"1,2,3\n4,,6\n1,2,3\n1,2,3\n", "line 2: a value is missing"),
        (b"1,NA,3\n4,5,6\n1,2,3\n1,2,3\n", "line 1"),
        (b"1,2\n3,nan\n5,6\n7,8\n", "row 2, column 2"),
        (b"1,234;2\n3;4\n5;6\n7;8\n", "thousands"),
        (b"#DIV/0!,2\n3,4\n5,6\n7,8\n", "line 1: '#DIV/0!' is not a number"),
        (b"0,1.5\n1,2.5\n2,3.5\n3,0.5\n", "counts the rows"),
        (b"1,2\n3,4\n", "has 2 rows"),
        ("1,2".encode("utf-16"), "UTF-8"),
    ],
)
def test_faults_are_named(content, message, tmp_path):
    (matrix := tmp_path / "H.csv").write_bytes(content)
    np.save(vector := tmp_path / "y.npy", Y)
    with pytest.raises(ValueError, match=f"H.csv.*{message}"):
        read_problem(matrix, vector)


def test_a_header_that_could_be_data_is_refused(tmp_path):
    (tmp_path / "H.csv").write_text("0,1,2\n1,0,1\n2,2,0\n")
    (tmp_path / "y.csv").write_text("0\n1\n5\n")
    with pytest.raises(ValueError, match="header or data"):
        read_problem(tmp_path / "H.csv", tmp_path / "y.csv")


def test_pickles_are_refused(tmp_path):
    np.save(path := tmp_path / "H.npy", H.astype(object), allow_pickle=True)
    with pytest.raises(ValueError, match="plain numbers"):
        read_problem(path, path)
