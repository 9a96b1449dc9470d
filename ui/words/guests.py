"""The sentences that tell a guest about their seat, their name and their table's terms."""

from engine.game.money import dollars
from engine.house.room.guests import Notice
from engine.house.room.table import TableTerms
from engine.house.screens.guest_messages import BeingMoved, GuestNotice, InFromNextHand, TermsChanged, TimeRanOut
from ui.words import rulebook
from ui.words.games import differences_from_blackjack
from ui.words.messages import sentence
from ui.words.numbers import counted
from ui.words.wordings import WORDINGS

_SIT_AGAIN = "Sit down again to play on."
_NOTICES = {  # what happened, and what to do next
    Notice.REMOVED: ("The host removed you from the table.", "You can sit down again, or ask the host why."),
    Notice.TIMED_OUT: ("Your time ran out three times in a row, so your seat was freed.", _SIT_AGAIN),
    Notice.IDLE: ("The table was idle for five minutes, so your seat was freed.", _SIT_AGAIN),
    Notice.OUT_OF_CHIPS: ("You ran out of chips, so your seat was freed.", "Ask the host for a rebuy."),
    Notice.CLOSED: ("The host closed your table.", "Take a seat at another table to play on."),
    Notice.MOVED: ("The host moved you. Your chips came too, with any that you had just bet.", ""),
    Notice.NEW_RULES: ("The host changed the rules, so your bet was returned.", ""),
    Notice.NEW_CHIPS: ("The night has begun, with a fresh stack for all.", "Your old chips, and any bet, are kept."),
    Notice.OPEN_PLAY: ("The night is over, and so are its chips.", "Play on with these, just for fun."),
    Notice.NO_DEAL: ("Play was stopped before the deal, so your bet was returned.", ""),
    Notice.RENAMED: ("The host changed your name to “{name}”.", ""),
    Notice.FINALIST: ("You are at the final table.", "Stacks are equal, and bets are made in turn."),
    Notice.MADE_WAY: ("Your seat was needed for the final table. Your score for the night stands.", ""),
    Notice.PASSED_OVER: ("Your turn to bet went by.", "A missed hand takes the minimum bet off your final score."),
    Notice.GIFT: ("The host gave you a rebuy.", "Play on with the new chips."),
}
_WEIGHTIEST = ("game", "blackjack_pays", *rulebook.LIMITS)
_MOST_CHANGES_NAMED = 5


def terms_in_full(terms: TableTerms) -> list[str]:
    """Return a line for each rule of a table, and one for its clock."""
    rules = [f"{each.phrase}. {each.help}" for each in differences_from_blackjack(terms.rules)]
    rules += [rulebook.phrase(terms.rules, name) for name in rulebook.in_force(terms.rules)]
    return [rulebook.opening(line) for line in (*rules, _clock(terms))]


def _clock(terms: TableTerms) -> str:
    return f"{terms.clock} seconds for each choice"


@sentence.register
def _noticed(message: GuestNotice) -> str:
    happened, advice = _NOTICES[message.notice]
    kept = f"Your {dollars(message.chips_kept)} in chips is kept." if message.chips_kept else ""
    return " ".join(filter(None, [happened.format(name=message.name), kept, advice if message.may_play_on else ""]))


@sentence.register
def _terms_changed(message: TermsChanged) -> str:
    before, now = message.before, message.now
    names = sorted(WORDINGS, key=lambda name: name not in _WEIGHTIEST)
    changed = [name for name in names if getattr(now.rules, name) != getattr(before.rules, name)]
    said = [
        ("the game is " if name == "game" else "") + rulebook.phrase(now.rules, name)
        for name in changed[:_MOST_CHANGES_NAMED]
    ]
    if "game" in changed:
        said += [each.phrase for each in differences_from_blackjack(now.rules) if each.on_felt]
    if now.clock != before.clock:
        said.append(_clock(now))
    more = f" See Rules for {len(changed[_MOST_CHANGES_NAMED:])} more." if changed[_MOST_CHANGES_NAMED:] else ""
    return f"From now on: {' · '.join(said)}.{more}"


@sentence.register
def _being_moved(message: BeingMoved) -> str:
    return f"The host is moving you to table {message.table} after this hand. Your chips go with you."


@sentence.register
def _time_ran_out(message: TimeRanOut) -> str:
    return f"Your time ran out, so play went on. {counted(message.timeouts_left, 'more timeout')} will free your seat."


@sentence.register
def _in_from_next_hand(message: InFromNextHand) -> str:
    return "You are in from the next hand."
