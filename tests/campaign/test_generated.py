"""What an author writes beside `generate` means what it says."""

import re
from pathlib import Path

import pytest

from skirmish.campaign import mission_setup
from skirmish.campaign.checks import campaign_flaws
from skirmish.campaign.mission_setup import setup_of
from skirmish.campaign.offers import offer_of
from skirmish.campaign.progress import new_run_without_offers
from skirmish.content.generate.missions import MISSION_KINDS
from skirmish.content.problems import BadFile
from skirmish.match.match import Match
from skirmish.rules.model.actions import Wait
from skirmish.saves.runs import read_run
from skirmish.sim.battles import play_out
from skirmish.sim.bots import player_named
from tests.campaign.plays import TINY, pretend, tiny
from tests.campaign.test_saves import fight

HERE = Path(__file__).parent
GRID = 'grid = """\n111.......222\n111...*..Ω222\n111.......222\n"""\n'
OWN_AREAS = {
    "breakthrough": {"red's rear": [12, 0, 12, 2]},
    "rescue": {"the way home": [0, 0, 0, 2]},
    "destroy": {"the powder store": [9, 1], "the powder yard": [7, 0, 9, 2]},
    "get-out": {"the hiding place": [5, 1], "the way home": [0, 0, 0, 2]},
}


def campaign_with(kind, keys="", text=TINY):
    return tiny(text.replace('"eliminate"', f'"{kind}"\n{keys}'))


def set_up(kind, keys="", text=TINY, troops=7):
    campaign = campaign_with(kind, keys, text)
    run = new_run_without_offers(campaign, "normal", 1)
    offer = offer_of(campaign, run, 0, "fair", run.rng("test"))
    offer.enemies = offer.enemies[:1] * troops
    return setup_of(campaign, run, offer)


def names(setup, who):
    return [setup.units[each].sheet.name for each in who.units]


def documented():
    """Each kind of mission with each name that the manual gives it, its column, and if bold."""
    manual = (HERE.parents[1] / "docs" / "writing-campaigns.md").read_text(encoding="utf-8")
    for kind, cells in re.findall(r"^\| `([a-z-]+)` \|(.*\|.*\|.*)\|$", manual, re.MULTILINE):
        if kind in MISSION_KINDS:
            for column, cell in enumerate(cells.split("|")):
                for bold, name in re.findall(r"(\*\*)?`(.+?)`", cell):
                    yield kind, name, column, bool(bold)


NAMES = list(documented())
assert NAMES, "The manual's table of names has moved."
GUNNERS = TINY.replace('"T", weapons = ["luger"]', '"T", kind = "machine-gunner"')


def named(column):
    return [
        (kind, name)
        for kind, name, where, bold in NAMES
        if where == column and not bold and name != "the strongbox"
    ]


@pytest.mark.parametrize(("kind", "name", "column", "bold"), NAMES)
def test_a_mission_can_use_each_name_in_the_manual(kind, name, column, bold):
    terms = ['when = "in", area', 'when = "met", objective', 'when = "down", who'][column]
    keys = f'events = [{{ {terms} = "{name}", say = "Now." }}]'
    if name == "the strongbox":
        keys = (
            f'objectives = [{{ side = "red", goal = "get-out", loot = "{name}", area = [0, 0] }}]'
        )
    setup = set_up(kind, keys, GUNNERS if name == "the gun" else TINY)
    assert "Now." in [it.say for it in setup.mission.cues] or setup.objectives[-1].terms.loot


@pytest.mark.parametrize(("kind", "name"), named(0))
@pytest.mark.parametrize(("table", "case"), [("areas", str), ("labels", str.title)])
def test_an_authors_area_keeps_its_name_and_leaves_the_generators_alone(kind, name, table, case):
    event = f'events = [{{ when = "in", area = "{name}", say = "Mine." }}]'
    setup = set_up(kind, f'{table} = {{ "{case(name)}" = [1, 2] }}\n{event}')
    (cue,) = [it for it in setup.mission.cues if it.say == "Mine."]
    assert cue.terms.area.at == (1, 2)
    squares = [it.terms.area[1:] for it in setup.objectives]
    assert squares == [it.terms.area[1:] for it in set_up(kind).objectives]


def test_an_authors_objective_keeps_its_name():
    keys = """objectives = [{ side = "blue", name = "Open", goal = "story", text = "Mine" }]
    events = [{ when = "time", round = 1, meet = "open" }]"""
    setup = set_up("breakthrough", keys)
    barricade, rear, mine = setup.objectives
    assert rear.after == barricade.id
    assert [it.meet for it in setup.mission.cues if it.meet is not None] == [mine.id]


@pytest.mark.parametrize(("kind", "name"), named(2))
def test_an_authors_group_is_not_joined_to_the_generators(kind, name):
    text = GUNNERS if name == "the gun" else TINY
    keys = f"""red.units = [{{ name = "Mine", group = "{name.title()}" }}]
    events = [{{ when = "down", who = "{name}", say = "Mine." }}]"""
    setup = set_up(kind, keys, text)
    plain = set_up(kind, 'red.units = [{ name = "Mine" }]', text)
    (cue,) = [it for it in setup.mission.cues if it.say == "Mine."]
    assert names(setup, cue.terms.who) == ["Mine"]
    assert setup.placements == plain.placements
    assert [it.terms.who.units for it in setup.objectives] == [
        it.terms.who.units for it in plain.objectives
    ]


def test_an_authors_unit_may_have_the_captives_name():
    captive = set_up("rescue").placements[-1].sheet.name
    setup = set_up("rescue", f'red.units = [{{ name = "{captive}" }}]')
    assert setup.objectives[0].terms.who.units == (setup.placements[-1].id,)


def test_an_author_can_still_move_the_way_home():
    setup = set_up("rescue", 'areas = { "the way home" = [1, 2] }')
    assert setup.objectives[-1].terms.area.at == (1, 2)


@pytest.mark.parametrize(
    ("name", "own"),
    [
        ("Boss", ""),
        ("Twin", 'red.units = [{ name = "Twin" }, { name = "Twin", leader = true }]'),
        ("Mine", 'red.units = [{ name = "Mine", group = "mine", leader = true }]'),
    ],
)
def test_the_marked_leader_is_the_one_to_defeat_and_has_the_back_room(name, own):
    text = TINY if own else TINY.replace('"Boss",', '"Boss", leader = true,')
    event = 'events = [{ when = "seen", who = "the chief", say = "There." }]'
    setup = set_up("leader", f"{own}\n{event}", text)
    (goal,) = setup.objectives
    (cue,) = [it for it in setup.mission.cues if it.say == "There."]
    assert names(setup, goal.terms.who) == names(setup, cue.terms.who) == [name]
    assert goal.terms.wanted is None
    (room,) = [it for it in setup.field.labels if it.name == "the back room"]
    leader = setup.units[goal.terms.who.units[0]]
    assert setup.field.board.grid.has(setup.field.squares_of(room), leader.at)
    flights = [names(setup, it.flee) for it in setup.mission.cues if it.flee]
    assert flights == [["Boss"]] * (3 if name == "Boss" else 4)


def test_waiting_does_not_drive_off_a_named_enemy_who_is_the_target():
    match = Match(set_up("leader", text=TINY.replace('"Boss",', '"Boss", leader = true,')))
    red = player_named("veteran", 0)
    while not match.outcome:
        match.play(Wait() if match.side == "blue" else red.choose(match.view()))
    assert match.outcome.winner == "red"


@pytest.mark.parametrize("kind", MISSION_KINDS)
@pytest.mark.parametrize("with_areas", [True, False])
def test_each_kind_opens_without_flaws_on_an_authors_grid(kind, with_areas):
    areas = OWN_AREAS.get(kind, {}) if with_areas else {}
    keys = GRID + "".join(f'areas."{name}" = {box}\n' for name, box in areas.items())
    text = TINY.replace('["luger"]', '["luger", "mills-bomb"]')
    flaws = campaign_flaws(campaign_with(kind, keys, text))
    assert [it for it in flaws if "Patrol" in it and "`generate`" not in it] == []
    setup = set_up(kind, keys, troops=3)
    used = {it.terms.area.name: list(it.terms.area.at or ()) for it in setup.objectives}
    assert all(used[name] == box[:2] for name, box in areas.items())
    assert not Match(setup).outcome
    assert {it.unaware for it in setup.placements if it.side == "red"} == {
        kind in ("rescue", "destroy")
    }


@pytest.mark.parametrize(("kind", "bare"), [*((it, False) for it in OWN_AREAS), ("destroy", True)])
def test_the_job_can_be_done_on_an_authors_grid(kind, bare):
    areas = "".join(f'areas."{name}" = {box}\n' for name, box in OWN_AREAS[kind].items())
    keys = GRID.replace("Ω", ".") if bare else GRID + areas
    text = TINY.replace('["luger"]', '["luger", "mills-bomb"]')
    match = Match(set_up(kind, f"{keys}blue.must_finish = true", text, troops=1))
    play_out(match, {"blue": player_named("veteran", 0), "red": player_named("recruit", 0)})
    assert match.outcome.winner == "blue"
    assert {it.status for it in match.view("blue").objectives} == {"met"}


@pytest.mark.parametrize(
    "keys",
    [
        'events = [{ when = "in", area = "nowhere", say = "No." }]',
        'bystanders = [{ name = "Far", at = [90, 90] }]',
        "rounds = -1",
        "areas = 3\nobjectives = [4]\nred.units = 5",
    ],
)
def test_an_error_that_no_map_can_cure_is_raised_at_the_first_try(keys, monkeypatch):
    tries = []
    exact = mission_setup.exact_setup
    monkeypatch.setattr(mission_setup, "exact_setup", lambda *it: tries.append(it) or exact(*it))
    with pytest.raises(BadFile):
        set_up("leader", keys)
    assert len(tries) == 1


def test_troops_stay_away_if_their_side_would_pass_the_limit():
    setup = set_up("eliminate", 'red.units = [{ name = "Mob", count = 36 }]')
    assert sum(it.side == "red" for it in setup.placements) == 40


@pytest.mark.parametrize("kind", ["rescue", "destroy", "leader", "get-out", "breakthrough"])
def test_a_mission_can_have_the_guards_awake(kind):
    assert any(it.unaware for it in set_up(kind).placements)
    assert not any(it.unaware for it in set_up(kind, "red.unaware = false").placements)


def test_an_event_on_lay_comes_before_the_job_is_won():
    setup = set_up("destroy", 'events = [{ when = "met", objective = "lay", say = "Laid." }]')
    lay, job = setup.objectives
    assert (lay.goal, job.goal, job.after) == ("hold", "destroy", lay.id)
    assert [it.objective for it in setup.mission.cues if it.say == "Laid."] == [lay.id]
    assert len(set_up("destroy").objectives) == 1


def test_a_run_stored_in_a_generated_battle_by_the_last_release_plays_on(tmp_path):
    path = tmp_path / "run.json"
    path.write_bytes((HERE / "fixtures" / "run-in-a-generated-battle.json").read_bytes())
    file = read_run(path)
    assert file.game.match.steps and not file.game.match.outcome
    fight(file).end_battle()
    assert file.run.battle == 2
    while not file.run.ending:
        assert all(setup_of(file.campaign, file.run, it).placements for it in file.run.offers)
        pretend(file.campaign, file.run)
    assert file.run.ending == "victory"
