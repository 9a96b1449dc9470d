"""The secret order of a shoe, and its fingerprint. docs/fair-deal.md specifies the shuffle."""

import hashlib
import hmac
import struct
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from engine.game.cards import Card
from engine.game.rules import Rules

SHUFFLE_VERSION = 1
SECRET_BYTES = 32
_WORD = 2**32


def fingerprint(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def _words(secret: bytes, label: str) -> Iterator[int]:
    for block in count():
        message = f"upcard-{SHUFFLE_VERSION}:{label}:{block}".encode()
        yield from struct.unpack(">8I", hmac.digest(secret, message, "sha256"))


def shuffled(cards: Sequence[Card], secret: bytes, label: str) -> tuple[Card, ...]:
    """Return the cards after a Fisher–Yates shuffle. A random word that would favour low places is thrown away."""
    order, words = list(cards), _words(secret, label)
    for last in range(len(order) - 1, 0, -1):
        places = last + 1
        limit = _WORD - _WORD % places
        other = next(word for word in words if word < limit) % places
        order[last], order[other] = order[other], order[last]
    return tuple(order)


@dataclass(frozen=True, slots=True)
class Shoe:
    secret: bytes = field(repr=False)
    order: tuple[Card, ...] = field(repr=False)
    pack: tuple[Card, ...] = field(default=Rules().pack, repr=False)  # what is added if the shoe runs out

    @classmethod
    def shuffle(cls, secret: bytes, rules: Rules, stack: Sequence[Card] = ()) -> "Shoe":
        """Return a shoe shuffled by this secret, with `stack` taken out of the decks and laid on top."""
        taken = Counter(stack)
        rest = [card for deck in range(rules.decks) for card in rules.pack if taken[card] <= deck]
        return cls(secret, (*stack, *shuffled(rest, secret, "shoe")), rules.pack)

    def batch(self, position: int, discards: int) -> tuple[tuple[Card, ...], int]:
        """Return the run of cards that `position` falls in, and its index there.

        After the shoe's own order come the first `discards` cards again, reshuffled, and then fresh packs.
        """
        beyond = position - len(self.order)
        if beyond < 0:
            return self.order, position
        if beyond < discards:
            return shuffled(self.order[:discards], self.secret, "discards"), beyond
        pack, index = divmod(beyond - discards, len(self.pack))
        return shuffled(self.pack, self.secret, f"pack-{pack}"), index

    def card(self, position: int, discards: int) -> Card:
        cards, index = self.batch(position, discards)
        return cards[index]
