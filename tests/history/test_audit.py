"""Real shoes, checked by the product and by the verifier that knows only the description."""

import json
from dataclasses import fields

import pytest

from engine.game import Rules
from engine.game.actions import Action
from engine.house.history.audit import story
from engine.house.play.house import NewShoe
from tests.history import verifier
from tests.history.casino import ANN, BOB, TABLE


def retired_shoes(database, table):
    """From the stored JSON alone: the arguments of `verifier.fault`, less a set deal."""
    for kind, body in database.run("SELECT kind, body FROM events WHERE table_id = ? ORDER BY seq", (table,)):
        event = json.loads(body)
        if kind == "shoe":
            shoe = {"fingerprint": event["fingerprint"], "decks": event["rules"]["decks"], "dealt": [], "earlier": 0}
        elif kind == "start":
            shoe["earlier"] = len(shoe["dealt"])
        elif kind in ("card", "hole"):
            shoe["dealt"].append(event.get("card"))
        elif kind == "shown":
            shoe["dealt"][shoe["dealt"].index(None)] = event["card"]
        elif kind == "retired":
            yield shoe | {"secret_hex": event["secret"]}


def retire(played, table=ANN):
    before = played.house.table(table)
    played.house.submit(table, NewShoe(before.rules))
    return before.fingerprint


@pytest.mark.parametrize("hole_card", ["peek", "none"])
def test_every_shoe_passes_both_checks_refills_included(casino, hole_card):
    played = casino(rules=Rules(decks=1, penetration=0.9, hole_card=hole_card))
    played.wander(250)
    shoes = list(retired_shoes(played.database, ANN))
    assert any(len(shoe["dealt"]) > 52 for shoe in shoes)
    for shoe in shoes:
        assert verifier.fault(**shoe) is None
        audit = story(played.database, shoe["fingerprint"], ANN).audit
        assert audit.sealed and not audit.misdealt
        assert [card.dealt for card in audit.drawn] == shoe["dealt"]
        assert list(audit.order) == verifier.order(bytes.fromhex(shoe["secret_hex"]), 1)


def test_a_shoe_that_runs_out_in_its_first_round_goes_on_with_fresh_packs(casino):
    played = casino(rules=Rules(decks=1))
    players = [ANN + place for place in range(7)]
    played.share("Ks Kh Kd Kc Qs Qh Qd 5s Qc Js Jh Jd Jc Ts Th 6s Td Tc", players=players)
    stack = played.database.value("SELECT stack FROM shoes").split()
    played.wander(1, TABLE, players, lambda *asked: Action.SPLIT if Action.SPLIT in asked[2] else Action.HIT)
    shoe = next(retired_shoes(played.database, TABLE))
    assert len(shoe["dealt"]) > 52
    assert verifier.fault(**shoe, set_deal=stack) is None
    assert not story(played.database, shoe["fingerprint"], ANN).audit.misdealt


def test_a_live_shoe_gives_away_neither_its_secret_nor_its_stack(casino):
    played = casino("Tc Kd 6s 9h")
    played.bet()
    live = story(played.database, played.house.table(ANN).fingerprint, ANN)
    told = repr([getattr(live, field.name) for field in fields(live)])
    assert live.opened.set_deal and live.audit is None
    assert played.database.value("SELECT secret FROM shoes").hex() not in told and "9h" not in told
    played.act("stand")
    assert story(played.database, retire(played), ANN).audit.stack == ("Tc", "Kd", "6s", "9h")


def test_each_player_has_their_own_cards_marked(casino):
    played = casino()
    played.share("Ts 9s Kd Th 9h 7d")
    played.wander(1, TABLE, (ANN, BOB), lambda *_: Action.STAND)
    shoe = retire(played, TABLE)
    marked = [[c.dealt for c in story(played.database, shoe, who).audit.drawn if c.mine] for who in (ANN, BOB, BOB + 1)]
    assert marked == [["Ts", "Th"], ["9s", "9h"], []]


@pytest.mark.parametrize("kind", ["card", "shown", "retired"])
def test_tampering_is_caught(casino, kind):
    played = casino("Tc Kd 6s 9h")
    played.play("stand")
    shoe = retire(played)
    forged = ("$.secret", "ab" * 32) if kind == "retired" else ("$.card", "Qs")
    first = "(SELECT min(seq) FROM events WHERE kind = ?)"
    played.database.run(f"UPDATE events SET body = json_set(body, ?, ?) WHERE seq = {first}", (*forged, kind))
    audit = story(played.database, shoe, ANN).audit
    wrong = {"card": [0], "shown": [3], "retired": []}[kind]
    assert (audit.sealed, [card.position for card in audit.misdealt]) == (kind != "retired", wrong)
    assert verifier.fault(**next(retired_shoes(played.database, ANN)), set_deal=["Tc", "Kd", "6s", "9h"])


def test_a_newcomers_shoe_can_be_looked_up_by_anyone_once_they_have_seen_its_page(casino):
    played = casino()
    promised = played.house.table(ANN).fingerprint
    assert played.run(played.record(BOB).shoe(promised)) is None
    assert played.run(played.record(ANN).shoe(promised)).audit is None
    assert played.run(played.record(BOB).shoe(promised)).table_id == ANN
    played.wander(1)
    played.record().retire_shoe(promised)
    assert played.run(played.record(BOB).shoe(promised)).audit.fair


@pytest.mark.parametrize("preset", ["spanish-21", "free-bet", "double-exposure"])
def test_shoes_of_the_other_games_pass_too_and_their_rounds_are_graded(casino, preset):
    played = casino(rules=Rules.preset(preset, decks=1, penetration=0.9))
    played.wander(80)
    shoes, pack = list(retired_shoes(played.database, ANN)), verifier.SPANISH_PACK if "21" in preset else verifier.PACK
    assert any(len(shoe["dealt"]) > len(pack) for shoe in shoes)
    for shoe in shoes:
        assert verifier.fault(**shoe, pack=pack) is None
        assert story(played.database, shoe["fingerprint"], ANN).audit.fair
    rounds = played.graded().rounds()
    assert (len(rounds), sum(each.net for each in rounds)) == (80, played.winnings())
    assert any(each.basic_mistakes for each in rounds)
