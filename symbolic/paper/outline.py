"""The paper on the built-in library, and the referee's report on a user's claims."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from symbolic.claims.files import ARTICLES
from symbolic.claims.model import ClaimsFile, Judgement
from symbolic.claims.wording import tally
from symbolic.document.blocks import Abstract, Bibliography, Block, Contents, Prose, Reference, prose
from symbolic.document.document import Document
from symbolic.paper.review.errata import errata
from symbolic.paper.review.sources import Sources, numbered_sources
from symbolic.paper.review.verdicts import mathematics, unchecked, verdicts
from symbolic.runtime import progress

_PARTS_OF_A_MODEL = 8
"""A paragraph of fewer words and formulas in turn is a joining phrase, which may be repeated."""


def paper(files: Sequence[ClaimsFile], judgements: Sequence[Judgement]) -> Document:
    """The errata, then the derivations, then every verdict."""
    from symbolic.paper.chapters import checks

    sources = _paper_sources(files, judgements)
    blocks = [
        _abstract(judgements, _works(files, sources)),
        Contents(),
        *errata(judgements, sources),
        *_said_once(derived_chapters(files, judgements)),
        *checks.chapter(),
        *verdicts(files, judgements, sources),
        *unchecked(files),
        Bibliography(list(sources.values())),
    ]
    return Document("The Mathematics of Backgammon, Exactly", blocks)


def derived_chapters(files: Sequence[ClaimsFile], judgements: Sequence[Judgement]) -> list[Block]:
    """The part of the paper that derives."""
    from symbolic.paper.chapters import articles, cube, match, race_formulas, search

    sources = _paper_sources(files, judgements)
    works = _works(files, sources)
    chapters: list[Callable[[], list[Block]]] = [
        articles.dice,
        partial(articles.cube_decisions, works["turner"]),
        partial(articles.bluffing, works["koca"]),
        partial(articles.bearoff, works["dice-games"]),
        partial(cube.chapter, works["money"]),
        partial(match.chapter, works["match"]),
        partial(search.chapter, works["search"]),
        partial(race_formulas.chapter, sources),
    ]
    return [block for chapter in progress.track(chapters, "Deriving") for block in chapter()]


def _said_once(chapters: list[Block]) -> Iterator[Block]:
    """A derivation states its model so that it can stand alone. In the paper once is enough."""
    said: set[Prose] = set()
    for block in Document("", chapters).flat():
        if isinstance(block, Prose) and len(block.parts) >= _PARTS_OF_A_MODEL:
            if block in said:
                continue
            said.add(block)
        yield block


def _paper_sources(files: Sequence[ClaimsFile], judgements: Sequence[Judgement]) -> Sources:
    from symbolic.paper.chapters.race_formulas import SOURCES

    return numbered_sources([*_sources(files, judgements), *SOURCES])


def _works(files: Sequence[ClaimsFile], sources: Sources) -> dict[str, Reference]:
    return {file.path.stem: sources[file.source] for file in files if file.source}


def referee_report(files: Sequence[ClaimsFile], judgements: Sequence[Judgement]) -> Document:
    """The verdicts on these claims alone, with the refuted ones first."""
    judged = {judgement.claim.path for judgement in judgements}
    files = [file for file in files if file.path in judged]
    sources = numbered_sources(_sources(files, judgements))
    subject = "; ".join(file.title for file in files)
    blocks = [
        Abstract(prose("On {subject}. {tally}", subject=subject, tally=tally(judgements))),
        *errata(judgements, sources),
        *verdicts(files, judgements, sources),
        *mathematics(files, judgements),
        *unchecked(files),
        Bibliography(list(sources.values())),
    ]
    return Document("Referee's report", blocks)


def _sources(files: Sequence[ClaimsFile], judgements: Sequence[Judgement]) -> list[str]:
    return [file.source for file in files] + [judgement.claim.source for judgement in judgements]


def _abstract(judgements: Sequence[Judgement], works: dict[str, Reference]) -> Abstract:
    articles = [found for found in judgements if found.claim.path.stem in ARTICLES]
    literature = [found for found in judgements if found.claim.path.stem not in ARTICLES]
    return Abstract(
        prose(
            """We derive the results of three articles: Turner's on match equities {turner}, an essay on
            search and Markov chains in dice games {essay}, and Koca's on bluffing with the cube {koca}. We
            then go on to gammons, the live cube, match equity tables, pruned search and the race formulas. We
            check {articles} claims on the articles, and refute {wrong_articles}; and {literature} from the
            wider literature, and refute {wrong_literature}. Each result comes from its model, each step of a
            derivation is checked by machine, and no floating-point number decides anything.""",
            turner=works["turner"], essay=works["dice-games"], koca=works["koca"],
            articles=len(articles), wrong_articles=_refuted(articles),
            literature=len(literature), wrong_literature=_refuted(literature),
        )
    )  # fmt: skip


def _refuted(judgements: Sequence[Judgement]) -> int:
    return sum(judgement.verdict == "refuted" for judgement in judgements)
