"""The element that the felt is made of."""

from typing import Any

from nicegui import ui

from ui.kit.elements import bind_attribute, bind_var, set_attributes, set_vars


class Node(ui.label):
    """A bare HTML element with any tag, text and children, to subclass for a part that NiceGUI has no element for.

    Cards, hands, betting circles, the console's controls, chart grids and `Press` are such parts: their style sheets
    and scripts need to know every element in them, and Quasar's add their own. An ordinary page needs none.
    """

    set, vars = set_attributes, set_vars
    bind_attribute_from, bind_var_from = bind_attribute, bind_var

    def __init__(self, classes: str = "", text: str = "", *, tag: str = "div", **attributes: Any) -> None:
        super().__init__(text)
        self.tag = tag
        if classes:
            self.classes.extend(classes.split())
        self.set(**attributes)
