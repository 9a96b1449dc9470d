"""Fields and links: by keyboard, on a bad connection and behind a proxy."""

import re

from playwright.sync_api import expect


def test_a_late_reply_overwrites_no_typing(serve, visit, link):
    line = link(serve("--rules", "shoe"))
    tab = visit(line, "/lab")
    line.stall()
    tab.pick("system", "KO")  # whose reply moves every count of the ramp
    tab["count-4"].fill("+9")
    tab["count-4"].evaluate(
        "box => new MutationObserver(() => (window.seen ??= new Set()).add(box.value)).observe(box, {attributes: true})"
    )
    line.recover()
    expect(tab["count-1"]).to_have_value("−5")
    expect(tab["count-4"]).to_have_attribute("data-heard", "1")
    assert tab.page.evaluate("[...seen]") == ["+9"]
    expect(tab.reload()["count-4"]).to_have_value("+9")


def test_settings_answer_the_keyboard_and_keep_their_keys_from_the_table(serve, visit):
    tab = visit(serve(), "/")
    tab["settings"].press("Enter")
    tab["sound"].press("Space")
    expect(tab["sound"]).not_to_be_checked()
    tab["speed"].press("Enter")
    expect(tab.page.get_by_role("listbox")).to_be_visible()
    tab.check_accessible()
    tab["speed"].press("f")
    tab["speed"].press("Enter")
    expect(tab["speed"]).to_have_value("Fast")
    tab.page.get_by_role("button", name="Done").press("Space")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    tab.phase("betting")
    expect(tab.page.locator(".frame")).to_have_attribute("data-speed", "fast")


def test_behind_a_proxy_every_link_has_the_prefix_once(serve, visit):
    def forward(route):
        headers = route.request.headers | {"x-forwarded-prefix": "/play"}
        route.continue_(url=route.request.url.replace("/play/", "/", 1), headers=headers)

    server = serve()
    tab = visit(server, None)
    tab.page.route("**/play/**", forward)
    for path in ("/", re.search(r"/host\?key=\S+", server.output)[0]):
        tab.page.goto(f"{server.url}/play{path}")
        expect(tab.page.get_by_role("link", name="Upcard")).to_have_attribute("href", "/play/")
        expect(tab.page.locator("a[href^='/']:not([href^='/play/']), a[href^='/play/play']")).to_have_count(0)
    expect(tab["sign"]).to_have_attribute("href", re.compile("^/play/j/"))
