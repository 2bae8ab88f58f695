"""`python -m symbolic.paper.remeasure` remakes the stored measurements, and `--only` one part of them."""

import argparse
from pathlib import Path

from symbolic.claims.files import library
from symbolic.claims.judging import verify
from symbolic.paper.measured import COMMAND, FILE, SecondOpinion, dumps, load, measure_gaps, measure_searches
from symbolic.paper.outline import derived_chapters
from symbolic.paper.second_opinion import scripts, unconfirmed


def ask_cvc5() -> SecondOpinion:
    """Give cvc5 every obligation of the library and of the paper."""
    judgements = verify()
    found = scripts(judgements, derived_chapters(library(), judgements))
    return SecondOpinion(len(found), unconfirmed(found))


def main() -> None:
    """Remake the parts that the command line names."""
    parser = argparse.ArgumentParser(COMMAND, description="Remake the paper's stored measurements.")
    parser.add_argument(
        "--only", choices=["searches", "gaps", "cvc5"], help="one part; by default, all of them"
    )
    only, found = parser.parse_args().only, load()
    if only in (None, "searches"):
        runs, milliseconds = measure_searches()
        found = found._replace(runs=runs, milliseconds=milliseconds)
    if only in (None, "gaps"):
        found = found._replace(gaps=measure_gaps())
    if only in (None, "cvc5"):
        found = found._replace(second_opinion=ask_cvc5())
    Path(str(FILE)).write_text(dumps(found), encoding="utf-8")
    print(f"wrote {FILE}")


if __name__ == "__main__":
    main()
