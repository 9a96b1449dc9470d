"""A casino night on the host's page, a display and phones: the standings, the podium and the raffle."""

import re
from pathlib import Path

from playwright.sync_api import expect

from engine.house.floor.night_stages import BREAK_SECONDS
from tests.browser.room import answer, start_night
from tests.cookies import cookie
from tests.house.casino import PLAYERS, Casino, bet
from tests.house.test_final import stand


def standings_csv(host):
    with host.page.expect_download() as download:
        host["standings-csv"].press("Enter")
    return Path(download.value.path()).read_text("utf-8-sig").splitlines()


def test_a_night_from_start_to_podium(room):
    here = room("--stack", "10 10 10 9 10 9 6 10   10 7 10 10", "--url", "http://192.0.2.1:8080")
    display, host = here.display, here.host()
    host["night-stack"].fill("$200")
    host["night-minutes"].fill("45 min")
    start_night(host)
    expect(display["standings"]).to_contain_text("45 min left")
    ann, bob, cat = (here.phone(name) for name in ("Ann", "=1+1", "Cat"))
    for phone in (ann, bob, cat):
        phone.deal(100)
    for phone in (bob, ann, cat):
        phone.press("stand")
    expect(display["standings"]).to_contain_text("1=1+1$3002Ann$2003Cat$100")
    bob.page.get_by_role("button", name="Menu").click()
    bob["show-standings"].click()
    expect(bob["standings"]).to_contain_text("1=1+1$3002Ann$2003Cat$100")
    host["guest"].filter(has_text="Cat").get_by_text("Rebuy").click()
    answer(host)
    expect(cat["balance"]).to_have_text("$300")
    host.check_accessible()

    here.run_clock(45 * 60, once="45 min left")
    expect(ann["table"]).to_contain_text("Last hand!")
    ann.deal(200)
    here.run_clock(30, once="Waiting for 2 players to bet")
    ann.press("stand")
    expect(display["podium"].locator(".step")).to_have_text(["Ann$4001", "=1+1$3002", "Cat$1003"])
    expect(bob["standings"]).to_contain_text("1Ann$4002=1+1$300")
    display.check_accessible()
    expect(host["close-night"]).to_be_visible()
    assert standings_csv(host) == [
        "rank,name,score,net,rebuys,rounds,final_score,tickets,raffle_prize",
        "1,Ann,400.00,200.00,0,2,,,",
        "2,'=1+1,300.00,100.00,0,1,,,",
        "3,Cat,100.00,-100.00,1,1,,,",
    ]


def podium_after_a_final(folder):
    """Store a night with a raffle, whose final of two the host ended unplayed. Return the third guest's cookie."""
    casino = Casino(folder, "10 10 10 10 10 10 10 9")
    casino.start_night("1000", final_seats=2, raffle=True)
    _, visits = casino.seated(3)
    casino.host.call_last_hand()
    for visit, stake in zip(visits, ("30", "20", "5"), strict=True):
        bet(visit, stake)
    stand(visits)
    casino.wait(BREAK_SECONDS)
    casino.host.end_now("final")
    third = cookie(casino.database, PLAYERS[2]), casino.floor.room.code
    casino.close()
    return third


def test_the_podium_says_where_each_score_was_made_and_a_double_click_draws_one_prize(room, tmp_path):
    third, code = podium_after_a_final(tmp_path / "over")
    here = room("--data", str(tmp_path / "over"))
    display, host, phone = here.display, here.host().with_a_clock(), here.phone_with(third, f"/j/{code}")
    steps = ["Player 0$1,000in the final1", "Player 1$1,000in the final2", "Player 2$1,005before the final3"]
    expect(display["podium"].locator(".step")).to_have_text(steps)

    host["draw"].scroll_into_view_if_needed()
    host.page.mouse.click(*(spot := host.centre(host["draw"])))
    expect(host["draw"]).to_have_text("Draw raffle prize 2")
    host.page.mouse.click(*spot)
    prizes = {line.split(",")[-1]: line.split(",")[1] for line in standings_csv(host)[1:]}
    assert prizes.keys() == {"", "1"}
    for screen in (display, phone):
        expect(screen["raffle"]).to_have_text(f"Raffle · Prize 1{prizes['1']}")

    for prize in "23":
        expect(host["draw"]).to_have_text(f"Draw raffle prize {prize}")
        host["draw"].press("Enter")
    expect(phone["own-prize"]).to_contain_text("You won raffle prize")
    earlier = rf"Prize 1: {prizes['1']}Prize 2: Player \d"
    expect(display["raffle"]).to_have_text(re.compile(rf"^Raffle · Prize 3Player \d{earlier}$"))
