"""Actions, hands and results in a player's words."""

from engine.game.actions import Action
from engine.game.bonuses import trio_bonus
from engine.game.events import Outcome, PlayerId
from engine.game.hand import Hand, Spot
from engine.game.money import Cents, dollars
from engine.game.offers import token
from engine.game.payouts import FinalHand, Finish, bonus, dealer_finish, surrender_profit
from engine.game.rules import Rules
from engine.game.side_bets import Line, SideBet
from engine.game.table import Prompt, Table
from ui.words.numbers import counted
from ui.words.rulebook import BONUS_NAMES, LINE_NAMES, bonus_odds

ACTIONS = {action: action.replace("-", " ").capitalize() for action in Action} | {Action.DECLINE: "No thanks"}
WARMING_UP = "The solver is warming up, which takes a few seconds the first time. This will fill itself in."
_PLURAL_WINS = {Line.TWO_SUITED_MATCHES: " win", Line.TWO_MATCHES: " win", Line.MIXED_MATCHES: ", win"}
_SHORT_NAMES = {SideBet.PAIRS: "Pairs", SideBet.PLUS_THREE: "21+3", SideBet.MATCH: "Match"}


def action_name(action: Action, *, doubled: bool = False, free: bool = False) -> str:
    """Return what an action is called on a hand that may have been doubled, and where it may be free."""
    if doubled:
        return {Action.SURRENDER: "Rescue", Action.DOUBLE: "Redouble"}.get(action, ACTIONS[action])
    return f"Free {action}" if free else ACTIONS[action]


def offer_name(table: Table, prompt: Prompt, action: Action) -> str:
    """Return what an action on offer is called, such as "Double", "Free double" or "Rescue"."""
    doubled = table.spot(prompt.spot).hands[prompt.hand].doubles > 0
    return action_name(action, doubled=doubled, free=token(table, prompt, action) > 0)


def rescue_offer(hand: Hand) -> str:
    """Return what rescuing a doubled hand would do."""
    return f"Rescue takes back {dollars(hand.stake + surrender_profit(hand.stake))} of your {dollars(hand.stake)}"


def given_up(hand: Hand) -> str:
    return "Rescued" if hand.doubles else "Surrendered"


def total(hand: Hand, *, added: bool = True) -> str:
    """Return a hand's total. If it is not to be `added` up, return only what a dealer calls out, such as "Bust"."""
    if hand.blackjack:
        return "Blackjack"
    if hand.bonus:
        return BONUS_NAMES[hand.bonus]
    if not added:
        return "Charlie" if hand.outcome is Outcome.CHARLIE else "Bust" if hand.bust else ""
    if hand.outcome is Outcome.CHARLIE:
        return f"Charlie {hand.total}"
    if hand.bust:
        return f"Bust {hand.total}"
    return f"Soft {hand.total}" if hand.soft and hand.total < 21 else str(hand.total)


def dealer_total(rules: Rules, dealer: Hand, *, added: bool = True) -> str:
    if dealer.bust:
        pushes = dealer_finish(rules.terms, dealer.total, len(dealer.cards)) is Finish.TWENTY_TWO
        return "22 pushes" if pushes else "Dealer busts"
    return "Ace" if added and dealer.points == (1,) else total(dealer, added=added)


def outcome(hand: Hand) -> str:
    """Return a hand's result, such as "Win $25", or an empty string until it is settled."""
    amount = dollars(abs(hand.returned - hand.stake))
    match hand.outcome:
        case None:
            return ""
        case Outcome.PUSH:
            return "Push"
        case Outcome.RETURNED:
            return "Stake back"
        case Outcome.LOSE | Outcome.BUST | Outcome.SURRENDER:
            return f"Lose {amount}" if hand.stake else "Nothing lost"
    return f"Win {amount}"


def result(net: Cents) -> str:
    return f"You win {dollars(net)}" if net > 0 else f"You lose {dollars(-net)}" if net < 0 else "You break even"


def headline(table: Table, player: PlayerId) -> str:
    """Return what a finished round came to, without the cause that the cards show. It is empty for an onlooker."""
    spots = table.spots_of(player)
    net = sum(spot.net for spot in spots)
    if not spots:
        return ""
    if not net and {hand.outcome for spot in spots for hand in spot.hands} == {Outcome.PUSH}:
        return "Push: your bet comes back"
    if not (side_net := sum(spot.side_net for spot in spots)):
        return result(net)
    main, side = (dollars(part, signed=True) for part in (net - side_net, side_net))
    hands = "hands" if sum(len(spot.hands) for spot in spots) > 1 else "hand"
    return f"{result(net)} in all: {hands} {main}, side {side}"


def round_result(table: Table, player: PlayerId) -> str:
    """Return the headline with its cause in front, for where the cards are not in view."""
    return " · ".join(filter(None, [special(table, player) or _cause(table, player), headline(table, player)]))


def special(table: Table, player: PlayerId) -> str:
    """Return what decided a round by a rule that blackjack does not have, which the cards alone do not explain."""
    spots = table.spots_of(player)
    hands = [hand for spot in spots for hand in spot.hands]
    nets = sum(spot.net for spot in spots), sum(spot.main_net for spot in spots)
    bonuses, outcomes = {hand.bonus for hand in hands}, {hand.outcome for hand in hands}
    if min(nets) > 0 and len(bonuses) == 1 and (paid := bonuses.pop()):
        return f"{BONUS_NAMES[paid]} pays {bonus_odds(paid)}"
    if outcomes == {Outcome.PUSH} and table.finish is Finish.TWENTY_TWO:
        return "Dealer’s 22 pushes"
    if min(nets) > 0 and len(hands) == 1 and (why := _special_win(table, hands[0])):
        return why
    lost = [hand for hand in hands if hand.outcome is Outcome.LOSE and not table.dealer.blackjack]
    if not (tied := sum(hand.total == table.dealer.total for hand in lost)):
        return ""
    return "Dealer wins ties" if max(nets) < 0 and tied == len(hands) else f"{counted(tied, 'hand')} lost a tie"


def _special_win(table: Table, hand: Hand) -> str:
    if hand.blackjack and table.dealer.blackjack and hand.outcome is Outcome.BLACKJACK:
        return "Your blackjack beats the dealer’s"
    undoubled = FinalHand(total=hand.total, cards=len(hand.cards), stake=hand.stake, trio=trio_bonus(hand.points))
    if hand.doubles and bonus(table.rules.terms, undoubled):
        return "A doubled 21 has no bonus"
    beat_nothing = table.finish in (Finish.UNPLAYED, Finish.TWENTY_ONE)
    return "Your 21 always wins" if hand.outcome is Outcome.WIN and hand.total == 21 and beat_nothing else ""


def _cause(table: Table, player: PlayerId) -> str:
    """Return what decided a round. Something that paid is never given as the cause of a loss, nor the reverse."""
    spots = table.spots_of(player)
    outcomes = {hand.outcome for spot in spots for hand in spot.hands}
    net, main_net = sum(spot.net for spot in spots), sum(spot.main_net for spot in spots)
    won, lost = net > 0 and main_net > 0, net < 0 and main_net < 0
    hands, finish = [hand for spot in spots for hand in spot.hands], table.finish
    causes = {
        "Insurance pays": min(net, main_net) >= 0 and any(spot.insurance_returned for spot in spots),
        "Even money": won and outcomes == {Outcome.EVEN_MONEY},
        "Blackjack": won and outcomes == {Outcome.BLACKJACK},
        "Charlie": won and outcomes == {Outcome.CHARLIE},
        "Dealer busts": won and Outcome.WIN in outcomes and finish is Finish.BUST,
        "Rescued": lost and outcomes == {Outcome.SURRENDER} and all(hand.doubles for hand in hands),
        "Surrendered": lost and outcomes == {Outcome.SURRENDER},
        "Bust": lost and outcomes == {Outcome.BUST},
        "Dealer has blackjack": lost and Outcome.LOSE in outcomes and table.dealer.blackjack,
    }
    return next((cause for cause, holds in causes.items() if holds), "")


def line_wins(line: Line) -> str:
    """Return that a side bet's line has won.

    >>> line_wins(Line.FLUSH), line_wins(Line.TWO_MATCHES), line_wins(Line.MIXED_MATCHES)
    ('Flush wins', 'Two matches win', 'Two matches, one suited, win')
    """
    return LINE_NAMES[line] + _PLURAL_WINS.get(line, " wins")


def side_wins(table: Table, player: PlayerId | None) -> str:
    """Return the side bets that a player has won in this round, such as "Mixed pair wins $30"."""
    won = [side for spot in table.spots if spot.player == player for side in spot.sides if side.line]
    if len(won) > 2:
        return f"{len(won)} side bets win {dollars(sum(side.net for side in won))}"
    return " · ".join(f"{line_wins(side.line)} {dollars(side.net)}" for side in won if side.line)


def side_lines(table: Table, player: PlayerId) -> str:
    """Return the one line that a player's side bets won with, such as "Flush wins". A round that lost names none."""
    spots = table.spots_of(player)
    lines = {side.line for spot in spots for side in spot.sides if side.line}
    return line_wins(lines.pop()) if len(lines) == 1 and sum(spot.net for spot in spots) > 0 else ""


def side_note(spot: Spot, *, sides: bool) -> str:
    """Return the note beside a spot on its insurance or, failing that and with `sides`, on its winning side bets."""
    if spot.insurance and spot.insurance_returned is None:
        return f"Insured {dollars(spot.insurance)}"
    if spot.insurance:
        return f"Insurance {dollars((spot.insurance_returned or 0) - spot.insurance, signed=True)}"
    won = [side for side in spot.sides if side.line and sides]
    if not won:
        return ""
    name = _SHORT_NAMES[won[0].bet] if len(won) == 1 else "Sides"
    return f"{name} {dollars(sum(side.net for side in won), signed=True)}"
