"""What the table offers besides its game: the course to a newcomer, and the daily hands to a player who is back."""

from engine.house.play.visit import Visit
from engine.house.training.course.outline import BASICS, OTHER_GAMES, standings_of
from engine.house.training.daily import Daily
from ui.felt.felt import Felt
from ui.kit.elements import bind_attribute, link, tagged
from ui.site.frame import Frame
from ui.words import daily as words
from ui.words import rulebook


def offer_course(frame: Frame, visit: Visit) -> None:
    """Offer the course, or the chapter on this table's game, where the dealer's cards will be once it is played."""
    done = standings_of(visit.house.database, frame.player)

    def chapter() -> str | None:
        game, offer = visit.table.rules.game, visit.offer
        if offer.round is None or visit.table.spots:
            return None
        if any(game == each.key for each in OTHER_GAMES):
            return None if game in done else game
        newcomer = offer.round == 1 and not done and visit.conditions.totals  # a counter's test hides them
        return BASICS[0].key if newcomer else None

    line = link("", "/learn", "course-offer", data_testid="course-offer")
    line.bind_text_from(visit, "slip", lambda slip: f"New to {rulebook.phrase(slip.rules, 'game')}? Learn it")
    for name in ("offer", "slip"):
        line.bind_visibility_from(visit, name, lambda _: chapter() is not None)
        bind_attribute(line, "href", visit, name, lambda _: f"/learn/{chapter() or ''}")


def offer_daily(frame: Frame, visit: Visit, felt: Felt) -> None:
    """Lay a calendar's leaf in the corner of the felt, where a small one has its tray, until the day's first deal."""
    daily, next_round = Daily(visit.house, frame.site.jobs, frame.player), visit.table.round + 1
    if not daily.is_news:
        return
    record = daily.record()
    date = f"{record.today.day} {record.today:%b}"
    name = f"{words.TITLE} {date}. {words.streak(record)}"
    with link(
        "", "/daily", "daily-offer", aria_label=name, title=words.streak(record), data_testid="daily-offer"
    ) as leaf:
        tagged("span", words.TITLE)
        tagged("b", date)
    leaf.bind_visibility_from(visit, "offer", lambda offer: offer.round == next_round)
    bind_attribute(felt, "data_daily", visit, "offer", lambda offer: offer.round == next_round or None)
