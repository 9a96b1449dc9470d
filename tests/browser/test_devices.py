"""What only a real device does at a shared table: a page that is frozen and woken, the wake lock, and sound."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.books import check_books
from tests.browser.room import TV
from tests.browser.tab import Tab
from tests.chromium import QUIET, system_chromium

KEEP_LOCKS = """
  window.locks = [];
  const request = navigator.wakeLock.request.bind(navigator.wakeLock);
  navigator.wakeLock.request = async (kind) => { const lock = await request(kind); locks.push(lock); return lock; };
"""
# All that goes to the speakers also goes to a meter, which keeps the loudest sample.
METER = """
  Object.assign(window, { loudest: 0, sounds: 0 });
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      const meter = (window.meter ??= new AnalyserNode(this.context, { fftSize: 32768 }));
      connect.call(this, meter);
      sounds++;
    }
    return connect.call(this, target, ...rest);
  };
  setInterval(() => {
    const samples = new Float32Array(32768);
    window.meter?.getFloatTimeDomainData(samples);
    loudest = samples.reduce((most, sample) => Math.max(most, sample), loudest);
  }, 50);
"""


@contextmanager
def frozen(phone, meanwhile):
    """Stop all of a page's script, as a phone does when its screen goes off. Another tab passes the time until then."""
    tools, stops = phone.page.context.new_cdp_session(phone.page), []
    tools.on("Debugger.paused", lambda event: stops.append(event))
    tools.send("Debugger.enable")
    tools.send("Runtime.evaluate", {"expression": "setTimeout(() => { debugger; })"})
    for _ in range(1000):
        if stops:
            break
        meanwhile.page.wait_for_timeout(20)
    assert stops
    yield
    tools.send("Debugger.resume")


def test_a_phone_that_is_frozen_and_woken_catches_up_and_says_what_it_missed(room):
    here = room("--stack", "10 10 10 9 10 9   10 7 9 10")
    ann, bob = here.phone("Ann"), here.phone("Bob")
    for phone in (ann, bob):
        phone.deal(50)

    with frozen(ann, meanwhile=bob):
        bob.press("stand")
        here.run_clock(30, once="Ann to play")
        bob.phase("betting")
    expect(ann["balance"]).to_have_text("$1,050")
    ann.told("Your time ran out")

    with frozen(ann, meanwhile=bob):
        with bob.page.expect_navigation():
            here.server.restart()  # so the server has forgotten the page, as it does after a long sleep
        bob.connected()
        here.run_clock(400, once="Place your bets")
        expect(bob["sit"]).to_be_visible()
    ann.told("idle for five minutes")
    ann.told("$1,050")
    ann.connected()["sit"].tap()
    ann.phase("betting")
    check_books(here.server.data / "upcard.db")


def test_a_display_keeps_the_screen_awake_and_asks_again_when_it_is_back_in_view(serve, visit, browser):
    display = visit(serve(), None, TV)
    tools = display.page.context.new_cdp_session(display.page)
    context = tools.send("Target.getTargetInfo")["targetInfo"]["browserContextId"]
    grant = {"permissions": ["wakeLockScreen"], "browserContextId": context}
    browser.new_browser_cdp_session().send("Browser.grantPermissions", grant)
    display.page.add_init_script(KEEP_LOCKS)
    display.goto("/kiosk?speed=instant")
    held = "locks.some((lock) => lock.type === 'screen' && !lock.released)"
    display.page.wait_for_function(held)
    display.page.evaluate("Promise.all(locks.map((lock) => lock.release()))")  # as a browser does to a hidden page
    assert not display.page.evaluate(held)
    display.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    display.page.wait_for_function(held)


def test_an_unattended_display_sounds_quietly_without_a_press_until_it_is_muted(serve, browser):
    server = serve()
    flags = [*QUIET, "--autoplay-policy=no-user-gesture-required"]
    with browser.browser_type.launch(executable_path=system_chromium(), args=flags) as unattended:
        display = Tab(unattended.new_page(viewport=TV), server.url)
        display.page.add_init_script(METER)
        display.goto("/kiosk?speed=fast")
        display.page.wait_for_function("loudest > 0.002")
        assert display.page.evaluate("loudest") < 0.5
        display.page.get_by_role("button", name="Sound").click()
        expect(display.page.locator(".frame")).to_have_attribute("data-sound", "off")
        sounds = display.page.evaluate("sounds")
        for _ in range(3):
            expect(display["table"]).not_to_have_attribute("data-cue", display["table"].get_attribute("data-cue"))
        assert display.page.evaluate("sounds") == sounds
