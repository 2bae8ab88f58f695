"""The paper, and with it every claim of the built-in library."""

from pathlib import Path

import pytest

from symbolic.claims.files import ARTICLES, library
from symbolic.document.printers.pdf import typeset

REPORTS = Path(__file__).parents[2] / "reports"


def contents(folder, pattern):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob(pattern) if path.is_file()}


def test_every_claim_passes_and_the_committed_paper_is_not_stale(run, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = run("report", "--out", tmp_path)
    assert result.status == 0
    assert "pdflatex is not installed. Install TeX" in result.err
    committed = contents(REPORTS, "paper.[tm][ed]*") | contents(REPORTS, "paper-figures/*")
    assert contents(tmp_path, "*") == committed, "stale; run: make report"


def test_the_paper_typesets_the_same_twice_with_nothing_off_the_page(program):
    program("pdflatex")
    first, second = (typeset((REPORTS / "paper.tex").read_text()) for _ in range(2))
    assert first.pdf == second.pdf
    assert "Overfull" not in first.log
    assert "Missing character" not in first.log


def test_the_paper_says_that_the_bluffing_games_formulas_are_ours():
    text = " ".join((REPORTS / "paper.md").read_text().split())
    assert "we take the rules from its prose, and the formulas here are ours" in text


def test_the_library_expects_five_errors_in_the_articles_and_cites_every_claim():
    claims = [claim for file in library() for claim in file.claims]
    articles = [claim for claim in claims if claim.path.stem in ARTICLES]
    assert [claim.id for claim in articles if claim.expect] == [
        "turner-five-equities", "dice-mean-weights", "dice-doubles-bonus", "dice-uncoupled-chains",
        "koca-doubling-is-dominant",
    ]  # fmt: skip
    assert len(claims) - len(articles) >= 60
    assert len({claim.id for claim in claims}) == len(claims)
    assert all(
        claim.source and claim.says and bool(claim.corrected) == bool(claim.expect) for claim in claims
    )


@pytest.fixture
def book(tmp_path):
    path = tmp_path / "book.toml"
    path.write_text('source = "A Book"\n[[claim]]\nid = "mean"\nvalue = "pip_mean()"\nprinted = "8.2%"\n')
    return path


def test_a_referees_report_covers_that_file_alone(run, book, tmp_path):
    assert run("report", book, "--out", tmp_path / "out", "--no-pdf").status == 1
    page = (tmp_path / "out" / "book-report.md").read_text()
    assert page.index("Errata") < page.index("49/6") < page.index("Verdicts")
    assert "symbolic verify book.toml --id mean" in page
    assert "Koca" not in page


def test_a_report_on_part_of_the_library_lists_only_that_parts_gaps(run, tmp_path):
    run("report", "--id", "star1-window", "--out", tmp_path, "--no-pdf")
    gaps = (tmp_path / "claims-report.md").read_text().partition("What is not checked")[2]
    assert "random ordering" in gaps
    assert "Kazaross" not in gaps


def test_a_refuted_existence_claim_says_how_it_was_settled(run, book, tmp_path):
    book.write_text('[[claim]]\nid = "root"\nholds = "p^2 < 0"\nexists = ["p in [0, 1]"]')
    run("report", book, "--out", tmp_path, "--no-pdf")
    assert "| false by algebra |" in (tmp_path / "book-report.md").read_text()


def test_a_correction_that_is_wrong_too_is_not_called_true(run, book, tmp_path):
    book.write_text(book.read_text() + '[claim.corrected]\nsays = "It is nine."\nprinted = "9"')
    run("report", book, "--out", tmp_path, "--no-pdf")
    assert "*Proposed, but refuted.* It is nine." in (tmp_path / "book-report.md").read_text()


def test_nothing_is_written_for_a_file_with_a_mistake(run, book, tmp_path):
    book.write_text(book.read_text().replace("pip_mean", "pip_men"))
    assert run("report", book, "--out", tmp_path / "out").status == 2
    assert not (tmp_path / "out").exists()


def test_a_referees_report_shows_each_claim_and_its_definitions_as_mathematics(run, book, tmp_path):
    book.write_text(
        """[define]
        "miss(k)" = "(k/6)^2"
        unused = "77"
        [[claim]]
        id = "falls"
        says = 'For $k \\le 5$ it is small, say $5 or $10.'
        holds = "miss(k) < 1"
        for_all = ["k in 1..5"]"""
    )
    assert run("report", book, "--out", tmp_path, "--no-pdf").status == 0
    source = (tmp_path / "book-report.tex").read_text()
    assert r"\mathrm{miss}(k) &= \left(\frac{k}{6}\right)^{2}" in source
    assert r"\forall\, k \in \{1, \dots, 5\}\colon\ \mathrm{miss}(k) < 1" in source
    assert r"For $k\le 5$ it is small, say \$5 or \$10." in source
    assert "unused" not in source


def test_a_report_never_overwrites_its_claims(run, book, tmp_path):
    (tmp_path / "book-report.tex").symlink_to(book)
    assert run("report", book, "--out", tmp_path, "--no-pdf").status == 2
    assert "[[claim]]" in book.read_text()
