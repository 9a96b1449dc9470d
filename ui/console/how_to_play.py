"""The game in a minute, for this table's rules."""

from engine.game.cards import Card
from engine.game.money import DOLLAR, dollars
from engine.game.rules import Rules, blackjack_win
from ui.felt.deck import Deck
from ui.felt.hand import Fan
from ui.kit.buttons import button
from ui.kit.dialog import Dialog
from ui.kit.node import Node


def lessons(rules: Rules) -> list[tuple[str, str, str]]:
    """Each lesson's cards, heading and words."""
    win = dollars(blackjack_win(rules.terms, 10 * DOLLAR))
    doubles = {"any": "any first two cards", "9-11": "a first total of 9 to 11", "10-11": "a first total of 10 or 11"}
    dealer = "draws to 17, and draws on a soft 17 too" if rules.dealer_hits_soft_17 else "draws to 17, then stands"
    second = "One dealer’s card stays hidden" if rules.hole_card == "peek" else "The dealer’s second card comes"
    when = "until you finish" if rules.hole_card == "peek" else "after you finish"
    aces = "" if rules.hit_split_aces else " Split aces get one card each."
    offered = [
        ("Kh 9s", "Get closer to 21 than the dealer", "Win, and you are paid what you bet. A tie gives your bet back."),
        (
            "Ad 6c",
            "Pictures are 10, an ace is 11 or 1",
            "This is a soft 17: the ace drops to 1 if 11 would be too many.",
        ),
        ("Ts 6h Qd", "Hit or stand", "Hit for another card, stand to stop. Go over 21 and you bust: you lose at once."),
        ("7c -", "The dealer has no choice", f"{second} {when}. The dealer {dealer}."),
        ("As Jh", "Blackjack", f"An ace and a ten-value as your first two cards. A $10 bet wins {win}."),
        ("6d 5s", "Double", f"On {doubles[rules.double_on]}, double your bet and take exactly one more card."),
    ]
    if rules.max_hands > 1:
        offered.append(
            ("8h 8c", "Split", f"Play a pair as two hands with a bet each, up to {rules.max_hands} hands.{aces}")
        )
    if rules.surrender == "late":
        offered.append(("Td 6s", "Surrender", "Give up your first two cards and keep half your bet."))
    if rules.insurance:
        offered.append(
            (
                "Ac -",
                "Insurance",
                "Half your bet says that the dealer has blackjack. It pays 2 to 1, and is rarely wise.",
            )
        )
    return offered


def open_how_to_play(deck: Deck, rules: Rules) -> None:
    dialog = Dialog("How to play", "wide")
    with dialog.body, Node("lessons"):
        for cards, heading, text in lessons(rules):
            shown = [None if card == "-" else Card(card) for card in cards.split()]
            with Node("lesson"):
                Fan(deck, "small").lay([card for card in shown if card or rules.hole_card == "peek"])
                with Node():
                    Node("", heading, tag="h3")
                    Node("", text, tag="p")
    with dialog.foot:
        button("Got it", dialog.close, "primary")
