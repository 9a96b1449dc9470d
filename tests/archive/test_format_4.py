"""The store in format-4.db.

Ann is at Free Bet with $10 on split 8s against 6: one hand doubled free to 21, and a free 17 to play. She has stood on
three of the day's hands, finished the course's first chapter, and is to practise its second.
"""

from datetime import date

from engine.house.training.course.outline import standings_of
from engine.house.training.daily import Daily
from engine.house.workers.jobs import Jobs
from tests.house.casino import act

FILE, SAVED_AT = "format-4.db", 1_800_043_200
ANN = 2**32 + 1


def test_the_unfinished_hand_goes_on_with_its_tokens(old):
    visit = old.visit(ANN)
    assert [(hand.stake, hand.tokens) for hand in visit.table.spots[0].hands] == [(10_00, 10_00), (0, 10_00)]
    act(visit, "stand")
    assert visit.balance == 1030_00


def test_the_daily_hands_and_the_course_are_kept(old):
    answers = Daily(old.house, Jobs(), ANN).try_of(date(2027, 1, 15)).answers
    assert [(answer.hand.cards[0], answer.cost) for answer in answers] == [("6c", 74_09), ("4h", 0), ("2s", 23_29)]
    assert standings_of(old.database, ANN) == {"aim": "done", "dealer": "practise"}
