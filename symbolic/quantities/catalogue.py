"""Every quantity. A new module of quantities is listed here."""

from symbolic.quantities.bluffing import *  # noqa: F403
from symbolic.quantities.boards import *  # noqa: F403
from symbolic.quantities.contact import *  # noqa: F403
from symbolic.quantities.cube import *  # noqa: F403
from symbolic.quantities.dice import *  # noqa: F403
from symbolic.quantities.gammons import *  # noqa: F403
from symbolic.quantities.match import *  # noqa: F403
from symbolic.quantities.notation import *  # noqa: F403
from symbolic.quantities.one_sided import *  # noqa: F403
from symbolic.quantities.race_bounds import *  # noqa: F403
from symbolic.quantities.race_formulas import *  # noqa: F403
from symbolic.quantities.registry import REGISTERED
from symbolic.quantities.two_sided import *  # noqa: F403

QUANTITIES = dict(sorted(REGISTERED.items(), key=lambda item: item[1].__module__))
"""By name. They are in order of their modules, whichever of those was imported first."""
