"""`--mission` and `--flag`, which take one battle out of a campaign."""

from collections.abc import Iterable

import typer

from skirmish.campaign.alone import setup_alone
from skirmish.campaign.checks import require_no_errors
from skirmish.campaign.flags import flags_set, flags_used
from skirmish.campaign.run import Difficulty
from skirmish.content.campaigns import Campaign, read_campaign
from skirmish.content.library import find
from skirmish.content.problems import quoted, suggestion
from skirmish.content.validation import key_of
from skirmish.rules.model.setup import Setup
from skirmish.wording import in_a_list


def mission_setup(
    name: str,
    mission: str,
    flags: Iterable[str],
    seed: int,
    difficulty: Difficulty,
    as_written: bool | None,
) -> Setup:
    """Raises BadFile. An error in another mission's battle does not stop this one."""
    campaign = read_campaign(find("campaigns", name))
    number = _number_of(campaign, mission)
    checked = [_checked_flag(campaign, number, flag) for flag in flags]
    require_no_errors(campaign, number)
    return setup_alone(campaign, number, checked, seed, difficulty, as_written)


def _number_of(campaign: Campaign, typed: str) -> int:
    names = [each.name for each in campaign.table.missions]
    numbers = [str(n) for n in range(1, len(names) + 1)]
    if typed in numbers:
        return numbers.index(typed)
    found = [numbers[n] for n, name in enumerate(names) if key_of(name) == key_of(typed)]
    if len(found) == 1:
        return int(found[0]) - 1
    if found:
        cause = f"missions {in_a_list(found)} have that name. Give the number."
    else:
        hint = suggestion(typed, names) or f" Give a name, or a number from 1 to {len(names)}."
        cause = f"{quoted(typed)} is not one of the campaign's missions.{hint}"
    raise typer.BadParameter(cause, param_hint="--mission")


def _checked_flag(campaign: Campaign, number: int, typed: str) -> str:
    known = sorted(flags_set(campaign.table) | flags_used(campaign.table))
    flag = key_of(typed)
    if flag not in known:
        cause = f"{quoted(typed)} is not one of the campaign's flags.{suggestion(typed, known)}"
        raise typer.BadParameter(cause, param_hint="--flag")
    if flag in campaign.table.missions[number].unless:
        raise typer.BadParameter(f"{quoted(typed)} rules this mission out.", param_hint="--flag")
    return flag
