import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from segmentanomaly import InputError
from segmentanomaly.opinions import ALL, Cube, Not

STARS = {
    "Uma": "11",
    "Vic": "1154",
    "Wen": "2121",
    "Xia": "44",
    "Yan": "4344",
    "Zoe": "5443",
    "Abe": "4544",
    "Bea": "4435",
}
TOKENS = "n own_gap z2 0 1.5 ( ) - + * / < = != and or not is null abs ."
ROWS = [
    {
        "reviewer": user,
        "product": product,
        "brand": "Acme" if "A" in product else "Birch",
        "stars": int(stars),
        "date": f"2024-0{product[1]}-15",
    }
    for user, own in STARS.items()
    for product, stars in zip(("A1", "A2", "B1", "B2"), own, strict=False)
]


@pytest.fixture(scope="module")
def shared_cube():
    return Cube(ROWS)


def test_the_worked_example():
    cube = Cube(ROWS)
    findings = cube.biased()

    assert [(f.user, f.scope, round(f.peer_gap, 2), round(f.z2, 2), f.own_gap) for f in findings] == [
        ("Uma", {"brand": "Acme"}, -2.29, 4.43, None),
        ("Vic", {"brand": "Acme"}, -2.29, 4.43, -3.5),
    ]
    cube.exclude(findings)
    cell = cube.cell(brand="Acme", user=ALL)
    assert (cell.before.count, cell.before.mean, cell.before.median) == (16, 3, 4)
    assert (cell.after.count, cell.after.mean, cell.after.median) == (12, pytest.approx(11 / 3), 4)
    assert cube.cell(user="Vic").after.distribution == {4: 1, 5: 1}


def test_everything_but_time_and_empty_cells(shared_cube):
    assert shared_cube.cell(brand="acme", user=Not("Uma")).before.mean == pytest.approx(46 / 14)
    assert [(cell.name, cell.before.count) for cell in shared_cube.drill("month", time="2024")] == [
        ("2024-01", 14),
        ("2024-02", 14),
    ]
    assert shared_cube.cell(user="Uma", brand="Birch").before.mean is None
    assert shared_cube.cell(user="'; DROP TABLE facts; --").before.count == 0


def test_a_finding_is_not_repeated_for_each_product(shared_cube):
    assert {(f.user, *f.scope.values()) for f in shared_cube.biased("mean = 1")} == {
        ("Uma", "Acme"),
        ("Vic", "Acme"),
        ("Wen", "A2"),
        ("Wen", "B2"),
    }


@settings(max_examples=12)
@given(
    st.lists(
        st.tuples(
            st.booleans(),
            st.sampled_from(["Vic", "Wen"]),
            st.sampled_from([{}, {"brand": "Acme"}, {"product": "A1"}]),
        ),
        max_size=5,
    )
)
def test_excluding_and_restoring_equals_a_rebuild(shared_cube, steps):
    shared_cube.restore()
    active = []
    for excludes, user, scope in steps:
        (shared_cube.exclude if excludes else shared_cube.restore)(user, **scope)
        active = (
            [*active, (user, scope)]
            if excludes
            else [(u, s) for u, s in active if u != user or (scope and s != scope)]
        )
    kept = [
        row
        for row in ROWS
        if not any(row["reviewer"] == user and scope.items() <= row.items() for user, scope in active)
    ]

    assert {c.name: c.after for c in shared_cube.drill("product")} == {
        c.name: c.before for c in Cube(kept).drill("product")
    }
    assert shared_cube.cell().before.count == len(ROWS)
    shared_cube.restore()


def test_a_saved_cube_keeps_its_opinions_and_exclusions(examples, tmp_path):
    cube = Cube(examples / "reviews.csv")
    cube.exclude("mallory")
    cube.save(path := tmp_path / "it's.cube")

    assert Cube(path).drill("aspect") == cube.drill("aspect")
    assert Cube(path).exclusions == [("mallory", {})]
    assert cube.cell("opinion", user="mallory").after.count == 0


@pytest.mark.parametrize(
    ("rule", "place"),
    [
        ("n >", 4),
        ("n > 2 and", 10),
        ("__import__('os')", 1),
        ("n > 2; DROP TABLE facts", 6),
        ("n + 1", 6),
        ("(n > 1", 7),
    ],
)
def test_a_bad_rule_names_the_place(shared_cube, rule, place):
    with pytest.raises(InputError, match=f"character {place}:"):
        shared_cube.biased(rule)


@given(
    st.lists(
        st.sampled_from(TOKENS.split()),
        max_size=7,
    ),
    st.sampled_from(["{}", "n > {}", "{} < 1"]),
)
def test_fuzzed_rules_run_or_are_refused(shared_cube, tokens, frame):
    with contextlib.suppress(InputError):
        assert {finding.user for finding in shared_cube.biased(frame.format(" ".join(tokens)))} <= set(STARS)


def test_a_rating_that_is_no_number_names_its_row():
    with pytest.raises(InputError, match=r"Row 29 .* 'five'"):
        Cube([*ROWS, ROWS[0] | {"stars": "five"}])


def test_names_that_are_not_utf8(tmp_path):
    (path := tmp_path / "caf\udce9.csv").write_text("user,product,rating\nUma,A1,4\n")
    cube = Cube(path)

    assert cube.name.endswith("caf?.csv")
    assert cube.cell(product="\udce9").before.count == 0


def test_a_rating_too_large_to_square_is_refused():
    with pytest.raises(InputError, match=r"The rating -1e\+200 is too large"):
        Cube([*ROWS, ROWS[0] | {"stars": -1e200}]).biased()


def test_top_beyond_what_the_database_counts_to(shared_cube):
    assert [cell.name for cell in shared_cube.drill("brand", top=10**20)] == ["Acme", "Birch"]
    with pytest.raises(InputError, match="top must be 0 or more"):
        shared_cube.drill("brand", top=-1)
