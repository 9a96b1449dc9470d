"""Checks a shoe as docs/fair-deal.md describes, without Upcard.

verifier.py [--spanish] FINGERPRINT SECRET DECKS [CARD ...]
"""

import hashlib
import hmac
import sys
from itertools import count

PACK = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"]
SPANISH_PACK = [card for card in PACK if card[0] != "T"]


def block(secret, label, number):
    return hmac.new(secret, f"upcard-1:{label}:{number}".encode("ascii"), hashlib.sha256).digest()


def shuffle(cards, secret, label):
    blocks = (block(secret, label, number) for number in count())
    words = (int.from_bytes(each[start : start + 4], "big") for each in blocks for start in range(0, 32, 4))
    cards = list(cards)
    for i in reversed(range(1, len(cards))):
        while (word := next(words)) >= 2**32 - 2**32 % (i + 1):
            pass
        j = word % (i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def order(secret, decks, set_deal=(), pack=PACK):
    rest = pack * decks
    for card in set_deal:
        rest.remove(card)
    return [*set_deal, *shuffle(rest, secret, "shoe")]


def fault(fingerprint, secret_hex, decks, dealt, set_deal=(), earlier=0, pack=PACK):
    """What is wrong, or None. `earlier` is how many cards were dealt before the last round, for a refill."""
    secret = bytes.fromhex(secret_hex)
    if hashlib.sha256(secret).hexdigest() != fingerprint.lower():
        return "the secret does not have that fingerprint"
    cards, packs = order(secret, decks, set_deal, pack), count()
    cards += shuffle(cards[:earlier], secret, "discards")
    while len(cards) < len(dealt):
        cards += shuffle(pack, secret, f"pack-{next(packs)}")
    for place, (promised, card) in enumerate(zip(cards, dealt, strict=False), 1):
        if card != promised:
            return f"card {place} should have been {promised}, not {card}"
    return None


if __name__ == "__main__":
    arguments = [each for each in sys.argv[1:] if each != "--spanish"]
    if len(arguments) < 3:
        sys.exit(__doc__)
    shown, revealed, size, *seen = arguments
    written = [card[:-1].upper().replace("10", "T") + card[-1].lower() for card in seen]
    if found := fault(shown, revealed, int(size), written, pack=SPANISH_PACK if "--spanish" in sys.argv else PACK):
        sys.exit(f"Not fair: {found}.")
    print(f"Fair: the secret has that fingerprint, and its order starts with those {len(seen)} cards.")
