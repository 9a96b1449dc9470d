"""The game itself: pure, with no input, output, clock or randomness of its own. Only `Rules` is public."""

from engine.game.rules import Rules

__all__ = ["Rules"]
