"""The functions that every vocabulary has."""

import math
import operator
from fractions import Fraction

from symbolic.exact.enclosure import Enclosure
from symbolic.exact.numbers import whole
from symbolic.language.numbers import irrational
from symbolic.language.numbers.arithmetic import (
    absolute,
    add,
    between,
    divide,
    floor,
    integer,
    is_so,
    multiply,
    subtract,
)
from symbolic.language.run import MAX_BITS, refuse_size
from symbolic.language.values import Value, collection
from symbolic.language.vocabulary import Word, enclosing_word, plain_word

MAX_FACTORIAL = 25_000
MAX_PLACES = 1000


def _binomial(n: Value, k: Value) -> int:
    n, k = whole(integer(n), "n"), integer(k)
    fewer = min(k, n - k)
    if fewer > 0 and fewer * (n // fewer).bit_length() > MAX_BITS:
        refuse_size()
    return math.comb(n, k) if k >= 0 else 0


def _factorial(n: Value) -> int:
    if whole(integer(n), "n") > MAX_FACTORIAL:
        refuse_size()
    return math.factorial(int(n))


def _round(x: Value, places: Value = 0) -> Value:
    """Ties go away from zero."""
    if isinstance(x, Enclosure):
        return between(_round(x.lower, places), _round(x.upper, places))
    scale = 10 ** whole(integer(places), "places", 0, MAX_PLACES)
    signed_scale = -scale if is_so(operator.lt, x, 0) else scale
    return divide(floor(add(multiply(x, signed_scale), Fraction(1, 2))), signed_scale)


FUNCTIONS: dict[str, Word] = {
    "abs": plain_word(absolute),
    "floor": plain_word(floor),
    "ceil": plain_word(lambda x: subtract(0, floor(subtract(0, x)))),
    "round": plain_word(_round),
    "mod": plain_word(lambda a, b: subtract(a, multiply(b, floor(divide(a, b))))),
    "binomial": plain_word(_binomial),
    "factorial": plain_word(_factorial),
    "len": plain_word(lambda items: len(collection(items))),
    "sqrt": enclosing_word(lambda x, digits: irrational.root(x, 2, digits)),
    "ln": enclosing_word(lambda x, digits: irrational.ln(x, digits)),
    "exp": enclosing_word(lambda x, digits: irrational.exp(x, digits)),
    "erf": enclosing_word(lambda x, digits: irrational.erf(x, digits)),
}
