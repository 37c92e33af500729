import struct

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import io, sparse

from sparse_cavity.files.arrays import read_matrix, read_measurements, read_problem, read_samples
from sparse_cavity.files.sheet import Layout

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
    "pandas_reset.csv": lambda path, array: pd.DataFrame(array).reset_index().to_csv(path),
    "pandas_wavelengths.csv": lambda path, array: (
        pd.DataFrame(array).rename(columns=lambda at: 400 + 10 * at).to_csv(path)
    ),
    "pandas_two_levels.csv": lambda path, array: (
        pd.DataFrame(array, [list("uuvv"), [1, 2, 1, 2]]).add_prefix("c").to_csv(path)
    ),
    "numpy.npz": lambda path, array: np.savez(path, array),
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
    io.savemat(path := tmp_path / "both.mat", {"H": H, "Y": Y, "other": 1})
    for found, expected in zip(read_problem(path, path), (H, Y), strict=True):
        np.testing.assert_array_equal(found, expected)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no numbers"),
        (b"1,2\n3\n5,6\n7,8\n", "line 2 has 1 values"),
        (b"1,2,3\n4,,6\n1,2,3\n1,2,3\n", "line 2, column 2: a value is missing"),
        (b"1,NA,3\n4,5,6\n1,2,3\n1,2,3\n", "line 1"),
        (b"1,2\n3,nan\n5,6\n7,8\n", "line 2, column 2: a value is missing"),
        (b"1,234;2\n3;4\n5;6\n7;8\n", "thousands"),
        (b"#DIV/0!,2\n3,4\n5,6\n7,8\n", "line 1, column 1: a value is missing"),
        (b"0,1.5\n1,2.5\n2,3.5\n3,0.5\n", "counts the rows"),
        (b"sex,a\nM,1.5\nF,2\nM,3\nF,4\n", "'sex' repeats words"),
        (b"cost,a\n$1,1.5\n$2,2\n$3,3\n$4,4\n", "line 2, column 'cost': '.1' is not"),
        (b"sample_id,a\n7,1.5\n3,2\n12,3\n40,4\n", "'sample_id' .* labels or data"),
        (b'"","X","a"\n"1",1,.5\n"2",2,.1\n"3",3,.7\n"4",4,.2\n', "'X' counts the rows"),
        (b"n,a\nu,1.5\nv,2\nw,3\nTotal,6.5\n", "line 5 .* sum of rows"),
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


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        (tmp_path / name).write_text(content)
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("value\n1,5\n2,25\n", [1.5, 2.25]),
        ("1,05\n2,25\n", [1.05, 2.25]),
        ('v\n"1,234.5"\n"2,000"\n', [1234.5, 2000]),
        ("id;v\na;1.234,5\nb;2 000\n", [1234.5, 2000]),
        ("2\n1.5\n-0.3\n", [2, 1.5, -0.3]),
        ("0,1,2\n4,6,5\n", [4, 6, 5]),
        ("flag\nTRUE\nFALSE\n", [1, 0]),
    ],
)
def test_samples(content, expected, file):
    assert list(read_samples(file("s.csv", content))) == expected


@pytest.mark.parametrize(
    ("content", "doubtful"),
    [
        ("value\n<0.01\n2.25\n0.75\n", "<0.01"),
        ("value\nn.d.\n2.25\n0.75\n", "n.d."),
        ("value\nabout 1.5\n2.25\n0.75\n", "about 1.5"),
        ("v\n1 234\n2 500\n3 750\n", "1 234"),
        ("1.5x\n2.25\n0.75\n", "1.5x"),
        ("2024\n1.5\n2.25\n0.75\n", "2024"),
        ('v\n1.5\n""\n2.5\n', "line 3"),
    ],
)
def test_a_doubtful_sample_is_named(content, doubtful, file):
    with pytest.raises(ValueError, match=f"s.csv.*{doubtful}"):
        read_samples(file("s.csv", content))


def test_the_length_of_y_settles_a_header_of_numbers(file):
    matrix = file("H.csv", "400,410,420\n.3,.1,.2\n.5,.9,.4\n")
    with pytest.raises(ValueError, match=r"header or data.*start it with #"):
        read_matrix(matrix)
    assert read_problem(matrix, file("y.csv", "1.5\n2.5\n"))[0][0, 0] == 0.3
    assert read_problem(matrix, file("y.csv", "1.5\n2.5\n.5\n"))[0][0, 0] == 400


def test_the_rows_of_h_settle_a_word_under_a_title(file):
    matrix = file("H.csv", ".3,.1\n.5,.9\n")
    assert list(read_problem(matrix, file("y.csv", "Results\ny\n1.5\n2.5\n"))[1]) == [1.5, 2.5]
    with pytest.raises(ValueError, match=r"line 2.*'n.d.' is not a number"):
        read_problem(matrix, file("y.csv", "y\nn.d.\n2.5\n"))


def test_the_option_in_the_message_settles_the_doubt(file):
    files = file("H.csv", "t,a\n1,.5\n2,.1\n3,.7\n4,.2\n"), file("y.csv", "y\n1\n2\n4\n3\n")
    with pytest.raises(ValueError, match="--labels 1 to skip it or --labels 0 to keep it"):
        read_measurements(*files, Layout(prefix="--"))
    assert read_measurements(*files, Layout(labels=0)).names == ["t", "a"]
    found = read_measurements(*files, Layout(labels=1))
    assert found.names == ["a"]
    assert "skipped the header on line 1, the row labels in column 't'" in found.notes[0]


def test_labels_are_aligned(file):
    matrix = file("H.csv", "name,a\nu,.5\nv,.1\nw,.7\n")
    vector = file("y.csv", "name,y\nw,3\nu,1\nv,2\n")
    assert list(read_problem(matrix, vector)[1]) == [1, 2, 3]
    assert list(read_measurements(matrix, vector, by_position=True).y) == [3, 1, 2]
    with pytest.raises(ValueError, match="only one of them has 'v'"):
        read_problem(matrix, file("y.csv", "name,y\nw,3\nu,1\nx,2\n"))


@given(
    seed=st.integers(0, 10**6),
    style=st.sampled_from([",.", ";,", ";.", "\t.", "\t,", " ."]),
    index=st.booleans(),
    title=st.sampled_from(["", "A long run of the day, by us\n\n", "# note\n"]),
)
def test_a_saved_table_is_read_exactly(seed, style, index, title, tmp_path_factory):
    rng = np.random.default_rng(seed)
    values = rng.standard_normal(rng.integers(2, 7, 2)) * 10.0 ** rng.integers(-9, 9)
    table = pd.DataFrame(values).add_prefix("c").to_csv(sep=style[0], decimal=style[1], index=index)
    (path := tmp_path_factory.getbasetemp() / "saved.csv").write_text(title + table)
    np.testing.assert_array_equal(read_matrix(path), values)


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("H.npz", sparse.save_npz),
        ("H.mtx", io.mmwrite),
        ("H.mat", lambda path, matrix: io.savemat(path, {"A": matrix})),
    ],
)
def test_a_sparse_matrix_stays_sparse(name, write, tmp_path):
    matrix = sparse.csr_array(([2, -3], ([0, 99_999], [5, 199_999])))
    write(tmp_path / name, matrix)
    found = read_matrix(tmp_path / name)
    assert found.dtype == float
    assert (found != matrix).nnz == 0
    write(tmp_path / name, matrix * np.inf)
    with pytest.raises(ValueError, match="row 1, column 6"):
        read_matrix(tmp_path / name)


def test_a_damaged_matlab_file_is_named(tmp_path):
    values = np.random.default_rng(0).standard_normal((40, 6))
    io.savemat(path := tmp_path / "damaged.mat", {"H": values}, do_compression=True)
    content = bytearray(path.read_bytes())
    content[600] ^= 255
    path.write_bytes(content)
    with pytest.raises(ValueError, match=r"damaged.mat: not a complete MATLAB"):
        read_matrix(path)


def test_matlab_objects_are_left_aside(tmp_path):
    def element(kind, body):
        return struct.pack("<II", kind, len(body)) + body + bytes(-len(body) % 8)

    def array(kind, *parts):
        return element(14, element(6, struct.pack("<II", kind, 0)) + b"".join(parts))

    handle = array(13, element(5, struct.pack("<ii", 1, 1)), element(1, b""), element(6, bytes(4)))
    note = array(17, *(element(1, word) for word in (b"note", b"MCOS", b"string")), handle)
    io.savemat(path := tmp_path / "workspace.mat", {"A": H, "comment": "text"})
    path.write_bytes(path.read_bytes() + note)
    np.testing.assert_array_equal(read_matrix(path), H)
