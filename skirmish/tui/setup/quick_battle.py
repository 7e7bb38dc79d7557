"""Quick battle: choose an era, and the rest is made up."""

from skirmish.content.generate import ERAS, quick_battle
from skirmish.seeds import short_seed
from skirmish.tui.kit.dialogs import ChoiceDialog
from skirmish.tui.kit.menu import Item
from skirmish.tui.setup.screen import SetupScreen

_ARMS = {
    "colonial": "muskets, bows and sabers",
    "victorian": "revolvers and repeaters",
    "pulp": "bolt rifles and Thompsons",
    "modern": "assault rifles and Kevlar",
}


class QuickBattleDialog(ChoiceDialog):
    def __init__(self) -> None:
        super().__init__("Quick battle", [Item(era.title(), _ARMS[era]) for era in ERAS])

    def chosen(self, index: int) -> None:
        made, blue, red = quick_battle(ERAS[index], short_seed())
        self.app.switch_screen(SetupScreen(made, {"blue": blue, "red": red}))
