"""Reading the terms of a night as the host types them."""

import re
from dataclasses import dataclass

from engine.game.money import Cents, dollars, parse_dollars
from engine.game.refusal import Refused, quoted
from engine.game.table import SPOTS
from engine.game.typed import whole_number
from engine.house.night.terms import MAX_MINUTES, Final, Night, Raffle
from engine.house.play.house import MAX_BANKROLL
from engine.house.room.room import clean_title
from engine.house.store.purses import Scope

MAX_REBUYS = 10
MAX_LEAST_ROUNDS = 500
MAX_FINAL_HANDS = 50
MAX_TICKETS = 1000
FINAL_SEATS = range(2, SPOTS + 1)


@dataclass(frozen=True, slots=True)
class NightForm:
    stack: str
    rebuys: int
    minutes: str
    title: str = ""
    least_rounds: str = "1"
    final_seats: int = 0  # 0 is no final table
    final_hands: str = "5"
    raffle: bool = False
    chips_a_ticket: str = "500"
    most_tickets: str = "10"

    def read(self, scope: Scope, least_stack: Cents, date: float) -> Night:
        """Return the night that this form describes, or raise `Refused` with the name of the field that is wrong."""
        stack = _read_dollars("Stack", self.stack)
        if not least_stack <= stack <= MAX_BANKROLL:
            limits = f"{dollars(least_stack)}, to {dollars(MAX_BANKROLL)}"
            raise Refused(f"A stack must be from the tables’ minimum bet, {limits}.")
        if not 0 <= self.rebuys <= MAX_REBUYS:
            raise Refused(f"Rebuys can be from 0 to {MAX_REBUYS}.")
        return Night(
            scope=scope,
            stack=stack,
            rebuys=self.rebuys,
            seconds_left=60 * read_minutes(self.minutes),
            title=clean_title(self.title),
            date=date,
            least_rounds=_read_count("Rounds to place", self.least_rounds, "round", MAX_LEAST_ROUNDS),
            final=self._final() if self.final_seats else None,
            raffle=self._raffle() if self.raffle else None,
        )

    def _final(self) -> Final:
        if self.final_seats not in FINAL_SEATS:
            raise Refused(f"A final table seats from {FINAL_SEATS[0]} to {FINAL_SEATS[-1]} guests.")
        hands = _read_count("Hands in the final", self.final_hands, "hand", MAX_FINAL_HANDS)
        return Final(seats=self.final_seats, hands=hands)

    def _raffle(self) -> Raffle:
        if (chips := _read_dollars("Chips for a ticket", self.chips_a_ticket)) > MAX_BANKROLL:
            raise Refused(f"Chips for a ticket can be at most {dollars(MAX_BANKROLL)}.")
        most = _read_count("Most tickets", self.most_tickets, "ticket", MAX_TICKETS)
        return Raffle(chips_a_ticket=chips, most_tickets=most)


def read_minutes(typed: str) -> int:
    """Read the length of a night.

    >>> read_minutes(" 90 "), read_minutes("90 Min"), read_minutes("1,440 minutes")
    (90, 90, 1440)
    """
    return _read_count("The length", re.sub(r"(?i)(?<=[\d ])m(ins?)?\s*$", "", typed), "minute", MAX_MINUTES)


def _read_count(field: str, typed: str, unit: str, most: int) -> int:
    count = whole_number(re.sub(rf"(?i){unit}s?\s*$", "", typed)) or 0
    if not 1 <= count <= most:
        raise Refused(f"{field} must be a whole number of {unit}s from 1 to {most:,}, not {quoted(typed)}.")
    return count


def _read_dollars(field: str, typed: str) -> Cents:
    try:
        return parse_dollars(typed)
    except Refused as refusal:
        raise Refused(f"{field}: {refusal}") from None
