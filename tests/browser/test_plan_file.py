"""Downloading a plan from the lab, and loading it in another browser."""

from playwright.sync_api import expect

from tests.browser.tab import COACH_MS, PHONE


def load(tab, path):
    with tab.page.expect_file_chooser() as asking:
        tab["load-plan"].click()
    asking.value.set_files(path)


def test_a_plan_is_carried_to_another_browser_and_a_bad_file_changes_nothing(server, visit, tmp_path):
    tab = visit(server, "/lab")
    tab["name"].fill("Road trip")
    tab["bankroll"].fill("12345")
    with tab.page.expect_download(timeout=COACH_MS) as downloading:
        tab["download-plan"].click()
    assert downloading.value.suggested_filename == "road-trip.toml"

    other = visit(server, "/lab", PHONE)
    other["bankroll"].fill("777")
    (tmp_path / "picture.png").write_bytes(b"\x89PNG" * 500_000)
    load(other, tmp_path / "picture.png")
    expect(other["save-problem"]).to_have_text("Not loaded: the file is too long. The limit is 64,000 bytes.")
    expect(other["bankroll"]).to_have_value("777")
    load(other, downloading.value.path())
    other.page.get_by_role("button", name="Leave it").click()
    expect(other["bankroll"]).to_have_value("$12,345")
    expect(other["loaded"]).to_be_visible()
    other["bankroll"].fill("5000")
    expect(other["loaded"]).to_be_hidden()
    expect(other.reload()["name"]).to_have_value("Road trip")
