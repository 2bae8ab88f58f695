"""Numbers as books and spreadsheets print them, with the precision that the printing shows."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from symbolic.errors import InputError, quoted
from symbolic.exact.enclosure import Enclosure
from symbolic.exact.spelling import plain_spelling

MAX_LENGTH = 4000
MAX_EXPONENT = 400
MAGNITUDES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
PERCENT = Fraction(1, 100)

_WHOLE = r"[1-9]\d{0,2}(?:,\d{3})+|\d+"
_TERM = r"\d[\d.,' e]*?(?: ?[a-z]+illion| ?thousand)?"
_FRACTION = rf"(?:(\d+) )?({_WHOLE}) ?/ ?({_WHOLE})"
_ODDS = rf"({_TERM})(?: to |-to-| ?: ?)({_TERM})(?: (on|in favou?r|against))?"
_SHARE = rf"({_TERM}|one)(?: chances?| times?)?(?: in |-in-| out of )({_TERM})"
_DECIMAL = re.compile(r"(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,4}))?", re.ASCII)
_GROUPED = re.compile(r"[1-9]\d{0,2}([,' ])\d{3}(?:\1\d{3})*(?:\.\d*)?", re.ASCII)
_GROUPED_BY_POINTS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+", re.ASCII)
_COMMA_LAST = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[. ]\d{3})+),\d+(?:e[+-]?\d+)?", re.ASCII)
_EITHER_MARK = re.compile(r"[1-9]\d{0,2}[.,]\d{3}", re.ASCII)


class Terms(NamedTuple):
    """A fraction's top and bottom, or the odds for and against."""

    first: "Printed"
    second: "Printed"
    are_odds: bool = False

    def quotient(self, first: Fraction, second: Fraction) -> Fraction:
        """The number that such terms would stand for."""
        return first / (first + second if self.are_odds else second)


class Margin(NamedTuple):
    """The values that a printed number allows. `is_stated` tells ± and a tolerance from "about"."""

    allowed: Enclosure
    is_stated: bool


@dataclass(frozen=True)
class Printed:
    """A printed number. `unit` is the worth of its last digit, or None for a fraction or odds."""

    text: str
    value: Fraction
    unit: Fraction | None
    places: int = 0
    """How many digits follow the decimal point."""
    suffix: str = ""
    """A percent sign, or a word such as "billion"."""
    terms: Terms | None = None
    margin: Margin | None = None


def parse_printed(text: str, *, decimal_comma: bool = False) -> Printed:
    r"""Read a decimal, a percentage, a fraction, a mixed number or odds, typed plainly or in LaTeX.

    Odds are a chance: `25 to 11` and `25 to 11 on` are 25/36, and `25 to 11 against` is 11/36.
    A comma that could group thousands does so, unless `decimal_comma` says that the source writes
    1,234 for 1.234 and 1.234 for 1234. Any other comma is a decimal comma.

    >>> number = parse_printed("69.4 %")
    >>> number.value, number.unit
    (Fraction(347, 500), Fraction(1, 1000))
    >>> [str(parse_printed(text).value) for text in ("1,139,523", "0,250", "−2 2/3", "25 to 11")]
    ['1139523', '1/4', '-8/3', '25/36']
    >>> [str(parse_printed(text).value) for text in ("1 in 36", "2.9 million", r"\frac{11}{36}")]
    ['1/36', '2900000', '11/36']
    """
    check_length(text)
    sign, body, suffix = _split(text)
    try:
        number = _decimal(body, decimal_comma) or _ratio(body, decimal_comma)
    except ZeroDivisionError:
        raise InputError(f"{quoted(text)} divides by zero") from None
    if number is None:
        lost_backslash = re.search(r"(?<!f)rac[{\d]|\t(?:imes|ext|frac)", text)
        advice = (
            "put LaTeX in single quotes"
            if lost_backslash
            else "write it like 0.694, 69.4%, 25/36 or 25 to 11"
        )
        raise InputError(f"{quoted(text)} is not a number; {advice}")
    scale = PERCENT if suffix == "%" else 1
    unit = number.unit and number.unit * scale
    value = sign * number.value * scale
    return Printed(text.strip(), value, unit, number.places, suffix or number.suffix, number.terms)


def parse_tolerance(text: str) -> Printed:
    """A distance, which cannot be negative."""
    tolerance = parse_printed(plain_spelling(text).removeprefix("±"))
    if tolerance.value < 0:
        raise InputError(f"the tolerance {quoted(text)} is negative; give a size like 0.01")
    return tolerance


def check_length(text: str) -> None:
    """Refuse a text that is far too long for a number."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"a number of {len(text):,} characters is past the limit of {MAX_LENGTH:,}")


def comma_is_decimal(text: str) -> bool | None:
    """Whether this number shows that its source writes decimal commas; None if it cannot tell.

    >>> [comma_is_decimal(text) for text in ("0,25", "0.25", "1,234,567", "1,234", "1.234", "12", "a,b")]
    [True, False, False, None, None, None, None]
    """
    body = _split(text[:MAX_LENGTH])[1]
    if _EITHER_MARK.fullmatch(body):
        return None
    if _COMMA_LAST.fullmatch(body) or _GROUPED_BY_POINTS.fullmatch(body):
        return True
    with_point = "." in body and _DECIMAL.fullmatch(body)
    return False if with_point or ("," in body and _GROUPED.fullmatch(body)) else None


def _split(text: str) -> tuple[int, str, str]:
    """The sign, the digits, and the percent sign if there is one."""
    body = plain_spelling(text)
    suffix = "%" if body.endswith("%") else ""
    sign = -1 if body.startswith("-") else 1
    body = body[1:] if body.startswith(("+", "-")) else body
    return sign, body.removesuffix("%").strip(), suffix


def _decimal(body: str, decimal_comma: bool) -> Printed | None:
    word = next((word for word in MAGNITUDES if body.endswith(word)), "")
    match = _DECIMAL.fullmatch(_with_decimal_point(body.removesuffix(word).strip(), decimal_comma))
    if not match:
        return None
    whole, decimals, exponent = match[1], match[2] or "", int(match[3] or 0)
    if abs(exponent) > MAX_EXPONENT:
        raise InputError(f"the exponent of {quoted(body)} is past the limit of {MAX_EXPONENT}")
    unit = Fraction(10) ** (exponent - len(decimals)) * MAGNITUDES.get(word, 1)
    return Printed(body, int(whole + decimals) * unit, unit, len(decimals), word)


def _ratio(body: str, decimal_comma: bool) -> Printed | None:
    are_odds = False
    if match := re.fullmatch(_FRACTION, body, re.ASCII):
        whole, texts = int(match[1] or 0), [match[2], match[3]]
    elif match := re.fullmatch(_SHARE, body, re.ASCII):
        whole, texts = 0, [match[1].replace("one", "1"), match[2]]
    elif match := re.fullmatch(_ODDS, body, re.ASCII):
        whole, texts = 0, [match[2], match[1]] if match[3] == "against" else [match[1], match[2]]
        are_odds = True
    else:
        return None
    first, second = (_decimal(text, decimal_comma) for text in texts)
    if first is None or second is None:
        return None
    terms = Terms(replace(first, value=first.value + whole * second.value), second, are_odds)
    return Printed(body, terms.quotient(terms.first.value, second.value), None, terms=terms)


def _with_decimal_point(body: str, decimal_comma: bool) -> str:
    if _GROUPED_BY_POINTS.fullmatch(body) and (decimal_comma or body.count(".") > 1):
        return body.replace(".", "")
    grouped = _GROUPED.fullmatch(body)
    if _COMMA_LAST.fullmatch(body) and (decimal_comma or not grouped):
        return body.replace(".", "").replace(" ", "").replace(",", ".")
    return body.replace(grouped[1], "") if grouped else body
