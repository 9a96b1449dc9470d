"""The table's rules, printed in arcs on the felt."""

from engine.game.rules import Rules
from ui.kit.node import Node
from ui.words import rulebook

_LINES = (("pays", 92), ("small", 132), ("band", 182))  # each one's class, and how far down it lies
_LONG = 64  # letters, past which a line is readable only on a large screen
_RULED = (150, 195)


class Printing(Node):
    def __init__(self) -> None:
        super().__init__("print", tag="svg", viewBox="0 0 1000 200", role="img")
        self._rules: Rules | None = None

    def draw(self, rules: Rules) -> None:
        if rules is self._rules:
            return
        self._rules, texts = rules, rulebook.felt_lines(rules)
        with self.set(aria_label=". ".join(texts)).clear():
            for depth in _RULED:
                Node("rule", tag="path", d=_arc(depth))
            for (kind, depth), text in zip(_LINES, texts, strict=True):
                Node(tag="path", id=f"arc-{kind}", d=_arc(depth))
                with Node(kind, tag="text", data_long=len(text) > _LONG or None).vars(letters=len(text)):
                    Node("", text, tag="textPath", href=f"#arc-{kind}", startOffset="50%")


def _arc(depth: int) -> str:
    """Return the path of one of a set of concentric arcs, whose lowest point is at `depth`."""
    radius, sine, cosine = 900 + depth, 0.44, 0.898
    half, top = radius * sine, radius * cosine - 900
    return f"M{500 - half:.0f} {top:.0f}A{radius} {radius} 0 0 0 {500 + half:.0f} {top:.0f}"
