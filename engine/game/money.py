"""Money: integer cents, as people read and type them."""

import re
from functools import lru_cache

from engine.game.refusal import Refused, quoted

Cents = int
DOLLAR: Cents = 100

_AMOUNT = re.compile(r"(?P<whole>\d{1,3}(?:[, ]\d{3})+|\d+)?(?:\.(?P<fraction>\d*))?")
_LONGEST = 30


def dollars(amount: Cents, *, signed: bool = False) -> str:
    """Return an amount as it is shown, with cents only if it has any.

    >>> dollars(1007_50), dollars(1000_00), dollars(-2_50), dollars(25_00, signed=True)
    ('$1,007.50', '$1,000', '−$2.50', '+$25')
    """
    whole, cents = divmod(abs(amount), DOLLAR)
    sign = "−" if amount < 0 else "+" if signed and amount > 0 else ""
    return f"{sign}${whole:,}.{cents:02}" if cents else f"{sign}${whole:,}"


@lru_cache(16)  # the bet in the box is read again whenever the controls are drawn
def parse_dollars(text: str) -> Cents:
    """Read a positive whole-dollar amount as people type it.

    >>> parse_dollars(" $1,000 "), parse_dollars("25.00")
    (100000, 2500)
    """
    typed = " ".join(text.split())
    bare = typed.removeprefix("+").removeprefix("$").removesuffix("$").strip()
    if not typed:
        raise Refused("Enter an amount in dollars.")
    if len(typed) > _LONGEST:
        raise Refused(f"{quoted(typed)} is too long to be an amount.")
    if re.match(r"[-−][\s$]*\d", bare):
        raise Refused("The amount cannot be negative.")
    if re.fullmatch(r"[\d.,]*\d,\d{1,2}|[1-9]\d{0,2}(\.\d{3})+", bare):
        raise Refused(f"{quoted(typed)} could mean two amounts. Write whole dollars, such as 25 or 1,000.")
    match = _AMOUNT.fullmatch(bare)
    if not match or not (match["whole"] or match["fraction"]):
        raise Refused(f"{quoted(typed)} is not a number. Write whole dollars, such as 25.")
    if int(match["fraction"] or 0):
        raise Refused(f"Whole dollars only: {quoted(typed)} has cents.")
    amount = int(re.sub("[, ]", "", match["whole"] or "0"))
    if amount == 0:
        raise Refused("The amount must be more than $0.")
    return amount * DOLLAR
