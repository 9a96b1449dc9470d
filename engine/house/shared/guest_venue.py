"""A guest's standing at a shared table."""

from dataclasses import dataclass

from engine.game.events import PlayerId
from engine.game.money import Cents
from engine.house.shared.desk import Desk
from engine.house.shared.table import SharedTable


@dataclass(frozen=True)
class GuestVenue:
    desk: Desk
    shared: SharedTable
    player: PlayerId
    private_screen: bool  # the coach never speaks on a screen that others can see

    def shut(self) -> str:
        return self.desk.floor.shut(self.shared)

    def allows_coach(self) -> bool:
        seated = self.desk.floor.house.table(self.shared.id).seat(self.player) is not None
        return self.private_screen and self.shared.settings.coach and seated and not self.shut()

    def rebuy_on_offer(self) -> Cents:
        return self.desk.floor.rebuy_for(self.shared, self.player)

    def rebuy(self) -> None:
        self.desk.rebuy(self.shared, self.player)
