"""Each player's best run of each drill."""

from dataclasses import astuple, dataclass

from engine.game.events import PlayerId
from engine.house.store.database import Database


@dataclass(frozen=True, slots=True)
class Score:
    correct: int
    pace: int = 0  # cards a minute, where the drill sets it
    seconds: float = 0

    def beats(self, other: "Score | None") -> bool:
        """Return whether this score is better: by right answers, then by the pace of the deal, then by the clock."""
        return not other or (self.correct, self.pace, -self.seconds) > (other.correct, other.pace, -other.seconds)


def best_score(database: Database, player: PlayerId, drill: str, system: str = "") -> Score | None:
    query = "SELECT correct, pace, seconds FROM best_scores WHERE player = ? AND drill = ? AND system = ?"
    row = database.run(query, (player, drill, system)).fetchone()
    return Score(*row) if row else None


def keep_if_best(database: Database, player: PlayerId, drill: str, system: str, score: Score) -> bool:
    """Store a score if it beats the player's best, and return whether it did."""
    with database.transaction():
        if best := score.beats(best_score(database, player, drill, system)):
            database.run("REPLACE INTO best_scores VALUES (?, ?, ?, ?, ?, ?)", (player, drill, system, *astuple(score)))
    return best
