"""`symbolic report`: the paper, a referee's report on your own claims, or their values as LaTeX macros."""

import argparse
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from symbolic.claims.model import ClaimsFile, Judgement, exit_status
from symbolic.claims.wording import tally
from symbolic.cli.shared import judging
from symbolic.cli.shared.terminal import show
from symbolic.document.printers import pdf
from symbolic.paper.outline import paper, referee_report
from symbolic.paper.review.macros import macros
from symbolic.runtime.output import output_file, output_folder, refuse_inputs, writing

EXAMPLE = """\
symbolic report --out reports
symbolic report claims.toml --out review
symbolic report claims.toml --macros numbers.tex
symbolic report --source turner --no-pdf"""

_DEFAULT_FOLDER = "reports"


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    judging.add_arguments(parser)
    parser.add_argument("--out", metavar="DIR", help=f"{_DEFAULT_FOLDER} by default")
    parser.add_argument("--no-pdf", action="store_true", help="write only the LaTeX and the Markdown")
    parser.add_argument(
        "--macros",
        metavar="FILE",
        help="write each claim's value as LaTeX macros, and no report unless --out",
    )


def run(args: argparse.Namespace) -> int:
    """Write the files. The status is that of `verify` on the same claims."""
    files, claims = judging.chosen(args)
    inputs = _inputs(files)
    macros_path = None if args.macros is None else output_file(args.macros, inputs, "--macros")
    wants_report = args.out is not None or macros_path is None
    folder = output_folder(_DEFAULT_FOLDER if args.out is None else args.out) if wants_report else None
    judgements = judging.judged(claims, args)
    judging.refuse(judging.mistakes(files, judgements))
    inputs += [table for judgement in judgements for table in judgement.tables]
    outputs = {} if folder is None else _report(args, folder, files, judgements)
    refuse_inputs(
        [*outputs, *(path.with_suffix(".pdf") for path in outputs if path.suffix == ".tex")], inputs
    )
    if macros_path is not None:
        outputs[output_file(macros_path, inputs, "--macros")] = macros(judgements).encode()
    show(tally(judgements))
    for path, data in outputs.items():
        _save(path, data)
    if folder is not None:
        _finish(folder, _name(args, files), outputs, wants_pdf=not args.no_pdf)
    return exit_status(judgements)


def _inputs(files: Sequence[ClaimsFile]) -> list[object]:
    """The claims files, and the tables that their claims name."""
    claims = [each for file in files for claim in file.claims for each in (claim, claim.corrected) if each]
    tables = [claim.path.parent / (claim.rows or claim.grid) for claim in claims if claim.rows or claim.grid]
    return [*(file.path for file in files), *tables]


def _name(args: argparse.Namespace, files: Sequence[ClaimsFile]) -> str:
    if len(args.files) == 1:
        return f"{files[0].path.stem}-report"
    return "claims-report" if args.files or args.id or args.source else "paper"


def _report(
    args: argparse.Namespace, folder: Path, files: Sequence[ClaimsFile], judgements: Sequence[Judgement]
) -> dict[Path, bytes]:
    """The LaTeX, the Markdown and its figures, by their paths."""
    name = _name(args, files)
    document = (paper if name == "paper" else referee_report)(files, judgements)
    figures: dict[Path, bytes] = {}

    def address(image: str) -> str:
        relative = f"{name}-figures/{len(figures) + 1:02}.svg"
        figures[folder / relative] = image.encode()
        return quote(relative)

    texts = {
        folder / f"{name}.tex": document.latex(whole=True, numbered=True).encode(),
        folder / f"{name}.md": document.markdown(numbered=True, address=address).encode(),
    }
    return texts | figures


def _finish(folder: Path, name: str, written: dict[Path, bytes], *, wants_pdf: bool) -> None:
    """Clear away the figures of an earlier report, and typeset this one."""
    for figure in (folder / f"{name}-figures").glob("[0-9][0-9].svg"):
        if figure not in written:
            figure.unlink()
    if wants_pdf and shutil.which("pdflatex"):
        _save(folder / f"{name}.pdf", pdf.typeset(written[folder / f"{name}.tex"].decode()).pdf)
    elif wants_pdf:
        print(
            f"No PDF was made, since pdflatex is not installed. Install TeX (on Debian: {pdf.INSTALL}) "
            "and run this again, or upload the .tex file to any LaTeX service.",
            file=sys.stderr,
        )


def _save(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with writing(path) as file:
        file.write(data)
    if path.suffix != ".svg":
        show(f"wrote {path}")
