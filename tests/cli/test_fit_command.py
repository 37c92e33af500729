from pathlib import Path

import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def table(run):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "district": rng.choice(["old town", "north", "None"], 200, p=[0.6, 0.2, 0.2]),
            "area": rng.uniform(30, 200, 200) * 1e4,
            "age": rng.integers(0, 50, 200),
        }
    )
    effects = 3e-4 * table.area - table.age + 40 * (table.district == "north")
    table["price"] = 500 + effects + 2 * rng.standard_normal(200)
    table.to_csv("t.csv")
    return table


def coefficients(summary):
    return {row["variable"]: row["coefficient"] for row in summary["chosen"]}


def test_names_come_out_in_the_tables_units(run, table):
    found = run("fit t.csv --target Price --rule 1se --json")
    expected = {"area": 3e-4, "district=north": 40, "age": -1}
    assert coefficients(found) == pytest.approx(expected, rel=0.05)
    assert found["intercept"] == pytest.approx(500, rel=0.01)
    assert found["prediction_error"] == pytest.approx(4, rel=0.3)
    printed = run("fit t.csv --target price")
    assert "each against 'old town'" in printed
    assert "district=north" in printed


def test_a_spreadsheets_file_gives_the_same_fit(run, table):
    text = table.to_csv(sep=";", decimal=",", index=False)
    Path("s.csv").write_text("\ufeffSales;;;\n;;;\n" + text)
    clean, saved = (run(f"fit {name} --target price --json") for name in ("t.csv", "s.csv"))
    assert saved["chosen"] == clean["chosen"]


def test_bounds_are_given_by_column(run, table):
    assert "age" not in coefficients(run("fit t.csv --target price --positive --json"))
    Path("u.txt").write_text("10\ninf\ninf\n")
    found = coefficients(run("fit t.csv --target price --upper u.txt --json"))
    assert found["district=north"] == 10


def test_names_stay_text(run, table):
    table.rename(columns={"area": "=A1", "age": r"_$\bad$"}).to_csv("t.csv")
    run("fit t.csv --target price --output c.csv --plot p.svg")
    written = pd.read_csv("c.csv").set_index("variable").coefficient
    assert written["'=A1"] == pytest.approx(3e-4, rel=0.05)
    assert written["(intercept)"] == pytest.approx(500, rel=0.01)
    assert r"_$\bad$" in Path("p.svg").read_text()


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("area", "", "line 7, column 'area' (row 6 of the data): a value is missing"),
        ("district", "NA", "line 7, column 'district' (row 6 of the data): a value is missing"),
        ("price", "", "line 7, column 'price': a value is missing"),
        ("age", "old", "line 7, column 'age': 'old' is not a number"),
        ("district", "North", "both"),
        ("district", "old\xa0town.", "both"),
    ],
)
def test_a_bad_value_is_placed(run, table, column, value, message):
    table = table.astype(object)
    table.loc[5, column] = value
    table.to_csv("t.csv")
    assert message in run("fit t.csv --target price", fails=True)


@pytest.mark.parametrize("values", [[f"plot {at}" for at in range(200)], range(200)])
def test_an_identifier_is_not_kept_on_a_guess(run, table, values):
    table.assign(plot_id=values).to_csv("t.csv")
    assert "--drop" in run("fit t.csv --target price", fails=True)
    assert run("fit t.csv --target price --drop plot_id --json")["variables"] == 4


def test_a_column_that_counts_the_rows_can_be_kept(run, table):
    table.assign(day=range(200)).to_csv("t.csv")
    assert "--numeric" in run("fit t.csv --target price --labels 1", fails=True)
    assert run("fit t.csv --target price --numeric day --json")["variables"] == 5


def test_codes_can_be_categories(run, table):
    assert (
        run("fit t.csv --target price --categorical age --json")["variables"]
        == 2 + table.age.nunique()
    )


def test_a_misspelt_target_gets_the_nearest_name(run, table):
    assert "but has 'price'" in run("fit t.csv --target prize", fails=True)
