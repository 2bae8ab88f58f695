import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symbolic import InputError, verify
from symbolic.claims.model import VERDICTS


def test_every_mistake_is_reported_in_one_run_with_its_file_claim_and_cause(claims_file):
    path = claims_file(
        {"value": "wastge('000357')", "printed": "7"},
        {"value": "1", "prnted": "1"},
        {"holds": "n > 0", "for_all": ["n of 1..3"]},
        {"value": "1", "printed": "one"},
        {"holds": "true", "expect": "wrong"},
        {"id": "c1", "holds": "true"},
        {"value": "1"},
    )
    with pytest.raises(InputError) as error:
        verify(path)
    causes = [
        ("c1", "did you mean wastage?"),
        ("c2", "did you mean printed?"),
        ("c3", "expected 'in'"),
        ("c4", "not a number"),
        ("c5", "use one of"),
        ("c1", "another claim has this id"),
        ("c7", "value needs printed"),
    ]
    for line, (claim, cause) in zip(str(error.value).splitlines(), causes, strict=True):
        assert line.startswith(f"{path}: claim '{claim}'")
        assert cause in line


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no claims"),
        ("[[claim]\n", "line 1"),
        ('format = 2\n[[claim]]\nid = "a"\nholds = "true"', "upgrade"),
        ("x = " + "[" * 5000, "nested too deeply"),
    ],
    ids=["empty", "broken", "newer", "nested"],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, text, message):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        verify(tmp_path / "bad.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    text = 'source = "Müller’s café"\r\n[[claim]]\r\nid = "a"\r\nvalue = "pip_mean()"\r\nprinted = "8.17"\r\n'
    (tmp_path / "saved.toml").write_bytes(text.encode(encoding))
    (judgement,) = verify(tmp_path / "saved.toml")
    assert (judgement.verdict, judgement.claim.source) == ("rounds", "Müller’s café")


KEYS = [
    "value",
    "printed",
    "holds",
    "for_all",
    "exists",
    "where",
    "rows",
    "column",
    "expect",
    "corrected",
    "id",
]
TEXTS = st.sampled_from(
    ["1", "n", "n > 0", "n in 1..2", "n in [0, 1]", "", "true", "x.csv", "[1]", 1, 0.5, True]
)


@settings(max_examples=300)
@given(st.dictionaries(st.sampled_from(KEYS), TEXTS | st.lists(TEXTS, max_size=2), max_size=4))
def test_any_claim_is_judged_or_refused(claims_file, keys):
    try:
        assert verify(claims_file(keys))[0].verdict in VERDICTS
    except InputError as error:
        assert "claims.toml: claim" in str(error)
