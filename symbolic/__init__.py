"""The mathematics of backgammon, exactly. No float decides a result.

The public API is `__all__` here and in `symbolic.testing`. Every other module is private, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from symbolic.errors import FloatError as FloatError
from symbolic.errors import InputError as InputError
from symbolic.errors import LimitError as LimitError
from symbolic.errors import SymbolicError as SymbolicError
from symbolic.errors import UndecidedStepError as UndecidedStepError
from symbolic.errors import WrongStepError as WrongStepError
from symbolic.exact.enclosure import Enclosure as Enclosure
from symbolic.game.position import Position as Position
from symbolic.game.side import Side as Side

_AT_HAND = (
    *("FloatError", "InputError", "LimitError", "SymbolicError", "UndecidedStepError", "WrongStepError"),
    *("Enclosure", "Position", "Side"),
)
# These and the quantities are imported on first use, so that a small query starts quickly.
_MODULE_OF = {
    "Backgammon": "solve.search.backgammon",
    "Derivation": "steps.derivation",
    "Document": "document.document",
    "Game": "solve.search.protocol",
    "Judgement": "claims.model",
    "Region": "models.results",
    "SearchResult": "solve.search.protocol",
    "Solution": "models.solution",
    "derive": "derivations.documents",
    "evaluate": "claims.expression",
    "expectiminimax": "solve.search.api",
    "solve_model": "models.solution",
    "verify": "claims.judging",
}

if TYPE_CHECKING:
    from symbolic.claims.expression import evaluate as evaluate
    from symbolic.claims.judging import verify as verify
    from symbolic.claims.model import Judgement as Judgement
    from symbolic.derivations.documents import derive as derive
    from symbolic.document.document import Document as Document
    from symbolic.models.results import Region as Region
    from symbolic.models.solution import Solution as Solution
    from symbolic.models.solution import solve_model as solve_model
    from symbolic.quantities.catalogue import *  # noqa: F403
    from symbolic.solve.search.api import expectiminimax as expectiminimax
    from symbolic.solve.search.backgammon import Backgammon as Backgammon
    from symbolic.solve.search.protocol import Game as Game
    from symbolic.solve.search.protocol import SearchResult as SearchResult
    from symbolic.steps.derivation import Derivation as Derivation
else:

    def __getattr__(name: str) -> Any:
        """Import a name on its first use, and keep it."""
        if name == "__all__":
            value = [*_AT_HAND, *_MODULE_OF, *_quantities()]
        elif name in _MODULE_OF:
            value = getattr(import_module(f"symbolic.{_MODULE_OF[name]}"), name)
        elif name in _quantities():
            value = _quantities()[name]
        else:
            raise AttributeError(f"module 'symbolic' has no attribute {name!r}")
        globals()[name] = value
        return value

    def __dir__() -> list[str]:
        return sorted(__getattr__("__all__"))

    def _quantities() -> dict[str, Any]:
        return import_module("symbolic.quantities.catalogue").QUANTITIES
