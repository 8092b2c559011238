"""The real cells of the project template and of lesson 15's recipe, on untidy tables."""

import re
import warnings
from functools import cache
from pathlib import Path

import jupytext
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

ROOT = Path(__file__).parents[2]
TEMPLATE, LESSON = "project.md", "lessons/15-in-practice.md"
ITALIAN = {"sep": ";", "decimal": ","}

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plt, "show", lambda: None)
    plt.switch_backend("agg")
    with plt.rc_context():
        yield
    plt.close("all")


def birds(n=48):
    rng = np.random.default_rng(0)
    gentoo = np.arange(n) >= n // 2
    return pd.DataFrame(
        {
            "kind": np.where(gentoo, "Gentoo", "Adelie"),
            "bill": rng.normal(39 + gentoo).round(1),
            "mass": 10 * rng.integers(350, 400, n),
        }
    )


def rare(apart, n=400):
    """4% positives, whose mean is `apart` standard deviations from the rest in each feature."""
    ill = np.arange(n) < n // 25
    bill, mass = np.random.default_rng(0).normal(size=(2, n)) + apart * ill
    return pd.DataFrame({"kind": np.where(ill, "ill", "well"), "bill": bill, "mass": mass})


def changed(column, values, table=None):
    """A table whose first rows have these values in one column."""
    table = (birds() if table is None else table).astype({column: object})
    table.loc[: len(values) - 1, column] = values
    return table


def save(table, above="", encoding="utf-8", **how):
    text = above + table.to_csv(index=False, lineterminator="\n", **how)
    Path("mine.csv").write_text(text, encoding=encoding)


@cache
def cells(page):
    return jupytext.read(ROOT / page).cells


def code(page):
    return [cell.source for cell in cells(page) if cell.cell_type == "code"]


def run(sources, names, until):
    """Run cells until one of them has defined the name `until`."""
    for source in sources:
        exec(source, names)
        if until in names:
            break
    return names


def template(until="X", csv=(), gamma=1, **settings):
    first, *rest = code(TEMPLATE)
    names = run([first], {}, None) | {"FILE": "mine.csv", "LABEL": "kind"} | settings
    names["CSV"].update(csv)
    # One point of the grid is enough, and sixteen take time.
    grid = f"grid = { {'svm__C': [10], 'svm__gamma': [gamma]} }"
    rest = [re.sub(r"(?m)^grid = .*", grid, cell) for cell in rest]
    return run(rest, names, until)


def recipe(until="X", csv=()):
    """Lesson 15, changed as its section "Your own table" says."""
    (reading,) = re.findall(r"```python\n(.*?)```", (ROOT / LESSON).read_text("utf-8"), re.DOTALL)
    for name, value in dict(csv).items():
        reading = re.sub(rf'{name}=("[^"]*"|\d+)', f"{name}={value!r}", reading)
    imports, _, *rest = code(LESSON)
    mine = [cell for cell in rest if not cell.startswith("# Penguins only")]
    assert len(rest) - len(mine) == 4
    # The cells on noise and on digits do not read the table, and take time.
    mine = [cell for cell in mine if not re.search(r"\bnoise\b|plt\.show", cell)]
    mine = [re.sub(r"(?m)^Cs, sigmas = .*", "Cs, sigmas = [0.01, 1], [1, 3]", c) for c in mine]
    choice = 'label, features = "kind", ["bill", "mass"]'
    return run([imports, reading, choice, *mine], {}, until)


both = pytest.mark.parametrize("page", [template, recipe])


def refusal(page):
    """The page's message for a file that needs other settings. pandas may warn about it first."""
    with warnings.catch_warnings(), pytest.raises(ValueError) as error:
        warnings.simplefilter("ignore", pd.errors.ParserWarning)
        page()
    return str(error.value)


def classes(names):
    return pd.Series(names["y"]).value_counts().to_dict()


def assert_are_the_birds(names):
    assert classes(names) == {"adelie": 24, "gentoo": 24}
    np.testing.assert_allclose(np.asarray(names["X"], float), birds()[["bill", "mass"]])


def test_the_template_runs_as_shipped(capsys):
    names = run(code(TEMPLATE), {}, None)
    assert classes(names) == {"adelie": 152, "gentoo": 124, "chinstrap": 68}
    assert names["texts"] == ["island", "sex"] and names["X"].isna().any(axis=None)
    assert names["balanced"] > 0.95
    out = capsys.readouterr().out
    assert "baseline  accuracy 44.2%   balanced accuracy 33.3%" in out and "alone" not in out


def test_the_template_finds_a_rare_class():
    save(rare(apart=1.3))
    names = template(until=None, gamma=0.01)
    assert np.mean(names["predicted"][names["y_test"] == "ill"] == "ill") >= 0.75
    assert names["balanced"] > 0.65


def test_copies_of_rare_noise_are_neither_found_nor_counted(capsys):
    noise = rare(apart=0).assign(wing=np.random.default_rng(1).normal(size=400))
    save(pd.concat([noise, *[noise[:16]] * 9]))
    assert template(until=None, gamma=10)["balanced"] < 0.6
    assert re.search("144 of 544.*ill: found [01] of 4,", capsys.readouterr().out, re.DOTALL)


def test_no_split_divides_equal_rows():
    table = rare(apart=1, n=200)
    save(pd.concat([table, table[-60:].assign(kind="ill")]))
    names = template(until="search")
    X, (train, test) = names["X"], (names["train"], names["test"])
    folds = names["search"].cv.split(names["X_train"], names["y_train"], names["groups"][train])
    for seen, unseen in [(train, test), *[(train[a], train[b]) for a, b in folds]]:
        assert X.iloc[seen].merge(X.iloc[unseen]).empty
        assert names["y"].iloc[unseen].nunique() == 2


def test_three_found_of_three_is_not_certain(capsys):
    save(birds()[12:].assign(bill=np.linspace(30, 31, 36) + 20 * (np.arange(36) >= 12)))
    template(until=None, KEEP=["bill"], gamma=0.1)
    low = 0.025 ** (1 / 3)  # The recall that finds all three with the probability 2.5%.
    assert f"found 3 of 3, 95% interval {low:.1%} to 100.0%" in capsys.readouterr().out


def test_the_recipe_shows_that_it_misses_a_rare_class(capsys):
    save(rare(apart=0.9))
    recipe(until="predicted")
    out = capsys.readouterr().out
    assert "baseline 96.0%" in out and "class ill: found 0 of 4" in out


def test_the_recipe_ends_with_a_confusion_matrix_of_text_labels(capsys):
    save(changed("bill", [np.nan], birds().assign(mass=[3500] * 24 + [5000] * 24)))
    names = recipe(until="search")
    assert re.search(r"\[\[[56] [01]\]\n \[[01] [56]\]\]\n$", capsys.readouterr().out)
    true, guess = ["b", "b", "b", "a"], ["a", "a", "c", "a"]
    assert names["confusion_matrix"](true, guess).tolist() == [[1, 0, 0], [2, 0, 1], [0, 0, 0]]


def test_eight_rows_in_a_class_and_features_that_are_only_text_are_enough():
    table = birds()[16:].assign(tagged=[True, None] * 16, nest=["stones"] * 8 + ["moss"] * 24)
    save(table.drop(columns=["bill", "mass"]))
    assert template(until=None, KEEP=["nest"], EQUAL_ROWS="individuals")["balanced"] == 1


@both
def test_spaces_and_case_make_no_new_class_or_column(page):
    table = changed("kind", [" Adelie ", "ADELIE", "adelie\N{NO-BREAK SPACE}"])
    save(table.rename(columns=" {} ".format), encoding="utf-8-sig")
    assert_are_the_birds(page())


@both
@pytest.mark.parametrize("line", ["Penguins of 2008\n", "Penguins of 2008,,\n", "sep=,\n"])
def test_a_line_above_the_names(page, line):
    save(birds(), above=line)
    assert re.search("title or a sep= line.*skiprows", refusal(page))
    assert_are_the_birds(page(csv={"skiprows": 1}))


@both
def test_an_italian_spreadsheet(page):
    save(birds(), **ITALIAN)
    assert re.search("No column.*kind;bill;mass.*sep", refusal(page))
    with pytest.raises(ValueError, match="'39,1'"):
        page(csv={"sep": ";"})
    assert_are_the_birds(page(csv=ITALIAN))


@both
def test_points_between_thousands_are_not_read_as_decimal_points(page):
    mass = [f"{grams / 1000:.3f}" for grams in birds()["mass"]]
    save(birds().assign(mass=mass), **ITALIAN)
    with pytest.raises(ValueError, match="'mass'.*thousands"):
        page(csv=ITALIAN)


def test_the_odd_cell_among_decimal_commas_is_named_as_it_was_typed():
    bill = [f"{length}".replace(".", ",") for length in birds()["bill"]]
    save(birds().assign(bill=[*bill[:-2], "", "N.D."]), sep=";")
    with pytest.raises(ValueError, match=r"such as \['N\.D\.'\]"):
        template(csv=ITALIAN)
    assert template(csv=ITALIAN, MISSING=["", "N.D."])["X"]["bill"].isna().sum() == 2


def test_decimal_commas_between_commas_do_not_shift_the_columns():
    Path("mine.csv").write_text(birds().to_csv(index=False).replace(".", ","))
    with pytest.raises(ValueError, match="Line 2 has 4 cells instead of 3.*',' inside a value"):
        template()


@both
def test_a_separator_after_each_row_does_not_shift_the_columns(page):
    names, rows = birds().to_csv(index=False, lineterminator="\n").split("\n", 1)
    Path("mine.csv").write_text(names + "\n" + rows.replace("\n", ",\n"))
    assert_are_the_birds(page())


@both
def test_rows_with_no_label_go_and_a_class_called_none_stays(page):
    save(changed("kind", ["", " ", "NA"] + ["None"] * 21))
    assert classes(page()) == {"none": 21, "gentoo": 24}


@both
def test_a_misspelt_label_is_named(page):
    save(changed("kind", ["Adeile"]))
    with pytest.raises(ValueError, match="'adeile': 1"):
        page()


@both
@pytest.mark.parametrize("cell", ["inf", "-inf"])
def test_an_infinite_cell_is_named(page, cell):
    save(changed("bill", [cell]))
    assert re.search(f"'bill'.*'{cell}'", refusal(page))


def test_two_ways_of_storing_an_accent_are_one_class():
    save(changed("kind", ["Adélie", "Ade\N{COMBINING ACUTE ACCENT}lie"] * 12))
    assert classes(template()) == {"adélie": 24, "gentoo": 24}


def test_a_class_called_na_is_named_and_can_be_kept(capsys):
    save(changed("kind", ["NA"] * 10, changed("bill", ["NA"])))
    template()
    assert "label 'na' is in NO_LABEL: 10" in capsys.readouterr().out
    names = template(NO_LABEL=[""])
    assert classes(names)["na"] == 10 and names["X"]["bill"].isna().sum() == 1


def test_merging_by_case_is_reported_and_can_be_refused(capsys):
    save(birds().assign(kind=["AA", "Aa", "BB"] * 16))
    template()
    assert "['AA', 'Aa'] count as one" in capsys.readouterr().out
    assert classes(template(MERGE_CASE=False)) == {"AA": 16, "Aa": 16, "BB": 16}


def test_a_small_class_is_named_and_can_be_left_out():
    save(changed("kind", ["Emperor"] * 7))
    with pytest.raises(ValueError, match="Too few rows in {'emperor': 7}"):
        template()
    assert classes(template(NO_LABEL=["emperor"])) == {"adelie": 17, "gentoo": 24}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (birds()[:24], "two classes or more"),
        (birds()[["kind"]].assign(year=2008), "No feature is left"),
        (changed("bill", ["n.d."]), r"'bill' looks like numbers.*\['n.d.'\].*MISSING"),
        (changed("mass", ["3750 g"]), r"'mass' looks like numbers.*\['3750 g'\].*units"),
    ],
)
def test_a_table_that_cannot_be_used_says_why(table, message):
    save(table)
    with pytest.raises(ValueError, match=message):
        template()


@pytest.mark.parametrize(
    "tags",
    [[f"N{k}" for k in range(48)], [*range(24)] * 2, [800_000 + 37 * k for k in range(48)]],
    ids=["text", "counted in each class", "with gaps"],
)
def test_an_identifier_must_be_ignored_or_kept(tags):
    save(birds().assign(tag=tags))
    with pytest.raises(ValueError, match="'tag' looks like an identifier"):
        template()
    assert_are_the_birds(template(IGNORE=["tag"]))
    assert "tag" in template(KEEP=["tag"])["X"]


def test_the_template_has_no_relative_link():
    assert not re.search(r"\]\((?!https://)", (ROOT / TEMPLATE).read_text("utf-8"))
