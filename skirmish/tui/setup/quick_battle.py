"""Quick battle: choose an era, and the map and the squads are generated."""

from skirmish.content.generate import ERAS, quick_battle
from skirmish.seeds import short_seed
from skirmish.tui.kit.dialogs import ChoiceDialog
from skirmish.tui.kit.menu import Item
from skirmish.tui.setup.screen import SetupScreen

_WEAPONS = {
    "colonial": "muskets, bows and sabers",
    "victorian": "revolvers and repeaters",
    "pulp": "bolt rifles and Thompsons",
    "modern": "assault rifles and Kevlar",
}


class QuickBattleDialog(ChoiceDialog):
    def __init__(self) -> None:
        super().__init__("Quick battle", [Item(era.title(), _WEAPONS[era]) for era in ERAS])

    def chosen(self, index: int) -> None:
        map_, blue, red = quick_battle(ERAS[index], short_seed())
        self.app.switch_screen(SetupScreen(map_, {"blue": blue, "red": red}))
