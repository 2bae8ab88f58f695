"""The example models that come with the package."""

import tomllib
from pathlib import Path
from typing import Any

from symbolic.errors import InputError, quoted

EXAMPLES = Path(__file__).with_name("examples")


def examples() -> dict[str, str]:
    """The title of each example, by its name."""
    return {path.stem: example_model(path.stem)["title"] for path in sorted(EXAMPLES.glob("*.toml"))}


def example_path(name: str) -> Path:
    """The file of an example, which `solve_model` can read."""
    paths = {path.stem: path for path in sorted(EXAMPLES.glob("*.toml"))}
    if name.removesuffix(".toml") not in paths:
        raise InputError(f"{quoted(name)} is not an example; choose one of {', '.join(paths)}")
    return paths[name.removesuffix(".toml")]


def example_text(name: str) -> str:
    """An example's file, to copy and change."""
    return example_path(name).read_text(encoding="utf-8")


def example_model(name: str) -> dict[str, Any]:
    """An example as the mapping that `solve_model` takes."""
    return tomllib.loads(example_text(name))
