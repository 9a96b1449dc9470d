"""The errors that refuse a request, each with a sentence for the player."""


class Refused(ValueError):
    """A request that changed nothing. Its message is a sentence fit for the screen."""


class Stale(Refused):
    """A press that came too late: a second click, an old tab, a queue from while the browser was offline."""


def quoted(text: str) -> str:
    """Return someone's own words in quotes, cut short enough to repeat in a message."""
    return f"“{text[:20]}…”" if len(text) > 20 else f"“{text}”"
