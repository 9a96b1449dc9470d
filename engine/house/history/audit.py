"""Checking a retired shoe: its secret against its fingerprint, and its order against what was dealt."""

from dataclasses import dataclass
from itertools import pairwise

from engine.game import events as e
from engine.game.cards import Card
from engine.game.events import PlayerId
from engine.game.shoe import Shoe, fingerprint
from engine.house.history.rounds import Round, purse_of, rounds, shoe_span
from engine.house.store import tables
from engine.house.store.database import Database, StoreError
from engine.house.store.tables import TableId


@dataclass(frozen=True, slots=True)
class DrawnCard:
    position: int  # from 0. Beyond the shoe's size, it came from a refill
    promised: Card  # by the secret
    dealt: Card
    mine: bool
    dealers: bool


@dataclass(frozen=True, slots=True)
class RoundCards:
    """The cards of one round, in the order that they left the shoe."""

    round: int
    seq: int | None  # of its last event, if the round is in the asking player's history
    cards: tuple[DrawnCard, ...]


@dataclass(frozen=True, slots=True)
class Audit:
    secret: str
    sealed: bool  # the secret has the fingerprint that was shown
    stack: tuple[Card, ...]
    order: tuple[Card, ...]
    runs: tuple[RoundCards, ...]

    @property
    def drawn(self) -> list[DrawnCard]:
        return [card for run in self.runs for card in run.cards]

    @property
    def fair(self) -> bool:
        return self.sealed and not self.misdealt

    @property
    def misdealt(self) -> list[DrawnCard]:
        return [card for card in self.drawn if card.dealt != card.promised]


@dataclass(frozen=True, slots=True)
class ShoeDetails:
    table_id: TableId
    opened: e.ShoeOpened
    at: int
    audit: Audit | None  # None while the shoe is live
    previous: str | None  # the fingerprints of the table's shoes either side
    following: str | None


def story(database: Database, print_: str, player: PlayerId) -> ShoeDetails | None:
    """Return what may be told of the shoe with this fingerprint, or None if there is none.

    The secret comes from the event that retired the shoe, so a live one's is never read.
    """
    query = "SELECT table_id, seq, at FROM shoes JOIN events USING (table_id, seq) WHERE fingerprint = ?"
    if not (found := database.run(query, (print_,)).fetchone()):
        return None
    table_id, first, at = found
    _, last = shoe_span(database, table_id, first)
    opened, *later = tables.events(database, table_id, first, last)
    if not isinstance(opened, e.ShoeOpened) or opened.fingerprint != print_:
        raise StoreError("This shoe's record is damaged: the table showed another fingerprint.")
    audit = None
    if retired := next((event for event in later if isinstance(event, e.ShoeRetired)), None):
        stack = tuple(database.value("SELECT stack FROM shoes WHERE fingerprint = ?", (print_,)).split())
        shoe = Shoe.shuffle(bytes.fromhex(retired.secret), opened.rules, stack if opened.set_deal else ())
        runs = tuple(_run(database, round_, shoe, player) for round_ in rounds(database, table_id, first, last))
        audit = Audit(retired.secret, fingerprint(shoe.secret) == print_, stack, shoe.order, runs)
    beside = "SELECT fingerprint FROM shoes WHERE table_id = ? AND seq {} ? ORDER BY seq {} LIMIT 1"
    previous, following = (database.value(beside.format(*way), (table_id, first)) for way in (("<", "DESC"), (">", "")))
    return ShoeDetails(table_id, opened, at, audit, previous, following)


def _run(database: Database, round_: Round, shoe: Shoe, player: PlayerId) -> RoundCards:
    theirs = purse_of(database, round_, player) is not None
    cards = []
    for before, step in pairwise(round_.steps):
        if isinstance(event := step.event, e.CardDealt | e.HoleShown):
            spot = event.spot if isinstance(event, e.CardDealt) else None
            position = before.table.dealt if isinstance(event, e.CardDealt) else _hole_position(round_)
            mine = theirs and spot is not None and step.table.spot(spot).player == player
            cards.append(DrawnCard(position, shoe.card(position, step.table.discards), event.card, mine, spot is None))
    cards.sort(key=lambda card: card.position)
    return RoundCards(round_.table.round, round_.table.seq if theirs else None, tuple(cards))


def _hole_position(round_: Round) -> int:
    """Return the hole card's place in the shoe, by counting the cards dealt rather than trusting the event."""
    return next(step.table.dealt - 1 for step in round_.steps if isinstance(step.event, e.HoleDealt))
