"""The table's rules, printed in arcs on the felt."""

from engine.game.rules import Rules
from ui.kit.node import Node
from ui.words import rulebook

_LETTERS = 64  # in a line, past which it would be too small to read on a phone
_PAYS, _SMALL, _BAND_TOP, _LEADING = 92, 132, 150, 32  # how far down each lies


class Printing(Node):
    def __init__(self) -> None:
        super().__init__("print", tag="svg", role="img")

    def draw(self, rules: Rules) -> None:
        pays, small, *band = rulebook.felt_lines(rules)
        lines = [("pays", _PAYS, pays), ("small", _SMALL, small)]
        lines += [("band", _BAND_TOP + _LEADING * row, text) for row, text in enumerate(_wrapped(band), 1)]
        bottom = lines[-1][1] + 13
        self.vars(depth=bottom + 5)
        with self.set(aria_label=". ".join((pays, small, *band)), viewBox=f"0 0 1000 {bottom + 5}").clear():
            for depth in (_BAND_TOP, bottom):
                Node("rule", tag="path", d=_arc(depth))
            for kind, depth, text in lines:
                Node(tag="path", id=f"arc-{depth}", d=_arc(depth))
                with Node(kind, tag="text").vars(letters=len(text)):
                    Node(text=text, tag="textPath", href=f"#arc-{depth}", startOffset="50%")


def _wrapped(rules: list[str]) -> list[str]:
    """Break a list of rules into lines, between one rule and the next."""
    lines: list[str] = []
    for rule in rules:
        if lines and len(joined := f"{lines[-1]} · {rule}") <= _LETTERS:
            lines[-1] = joined
        else:
            lines.append(rule)
    return lines


def _arc(depth: int) -> str:
    """Return the path of one of a set of concentric arcs, whose lowest point is at `depth`."""
    radius, sine, cosine = 900 + depth, 0.44, 0.898
    half, top = radius * sine, radius * cosine - 900
    return f"M{500 - half:.0f} {top:.0f}A{radius} {radius} 0 0 0 {500 + half:.0f} {top:.0f}"
