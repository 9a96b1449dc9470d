"""What each card is worth to the player, beside the tags that each system gives it."""

from engine.analysis.counting.systems import System, signed
from engine.house.workers.lab import Study
from ui.kit.node import Node
from ui.kit.redrawn import Redrawn
from ui.pages.lab.bound import BoundEditor
from ui.pages.lab.figures import percent

RANKS = {**{place: str(place + 1) for place in range(1, 10)}, 0: "A"}  # by their place in tags, as counters list them


def effects_panel(lab: BoundEditor) -> None:
    with Node("panel").bind_visibility_from(lab, "view", lambda view: bool(view.findings.study)):
        with Node():
            Node("", "What each card is worth", tag="h2")
            Node("field-help", "How your edge moves when one such card leaves each deck.", tag="p")
        scrolling = {"tabindex": 0, "role": "group", "aria_label": "Effects of removal, and tags"}
        Redrawn("lab-scroll", lab, "view", _table, lambda view: view.findings.study, **scrolling)
        Node("field-help", "Betting correlation is how closely a system’s tags follow those effects.", tag="p")


def _table(study: Study | None) -> None:
    if not study:
        return

    def cell(text: str, system: System, **options: str) -> None:
        Node("number", text, data_chosen=system == study.counting.system or None, **{"tag": "td", **options})

    with Node("data lab-cards", tag="table", data_testid="effects"):
        with Node(tag="thead"), Node(tag="tr"):
            Node("", "Card", tag="th", scope="col")
            Node("number", "Effect of removal", tag="th", scope="col")
            for system in study.correlations:
                cell(system.name, system, tag="th", scope="col")
        with Node(tag="tbody"):
            for place, rank in RANKS.items():
                effect = study.effects[place]
                with Node(tag="tr"):
                    Node("", rank, tag="th", scope="row")
                    bar = Node("number effect", percent(effect), tag="td", data_losing=effect < 0 or None)
                    bar.vars(size=round(abs(effect) / max(map(abs, study.effects)), 2))
                    for system in study.correlations:
                        cell(signed(system.tags[place]), system)
        with Node(tag="tfoot"), Node(tag="tr"):
            Node("", "Betting correlation", tag="th", scope="row", colspan=2)
            for system, correlation in study.correlations.items():
                cell(f"{correlation:.2f}", system)
