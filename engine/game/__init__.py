"""The game itself, with no input, output or clock. Only `Game` and `Rules` are public."""

from engine.game.game import Game
from engine.game.rules import Rules

__all__ = ["Game", "Rules"]
