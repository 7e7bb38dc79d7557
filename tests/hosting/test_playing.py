"""Whole battles through a real SSH connection."""

import asyncio
import re
import stat
from dataclasses import replace

import pytest

from skirmish.cli import main
from skirmish.hosting.invitation import invitation_to, last_invitation
from skirmish.match.game import new_game
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.model.actions import Concede, Move, Wait, Withdraw
from skirmish.rules.model.plans import Go, Queue
from skirmish.rules.model.units import OTHER
from skirmish.saves.store import latest_unfinished, read_save
from skirmish.saves.verify import first_difference
from skirmish.seats.seat import Turn
from skirmish.seeds import LEAST_SECRET
from skirmish.tui.battle.phases import Deciding, Waiting
from tests.hosting.guests import DOWN, ESCAPE, LEFT, RIGHT, duel, fight, host_sees, hosting, until
from tests.screens import app_for, click, driven, press, screen_text, settle, type_ahead

RULES = pytest.mark.parametrize("rules", ["d20", "percentile"])


@pytest.fixture(autouse=True)
def known_dice(monkeypatch):
    monkeypatch.setattr("skirmish.match.game.secret_seed", lambda: LEAST_SECRET + 5)
    monkeypatch.setattr("skirmish.tui.battle.screen._REACTION_SECONDS", 0)
    monkeypatch.setattr("skirmish.tui.battle.primer.READING_SECONDS", 0)


@RULES
@driven
async def test_a_whole_battle_with_a_drop_a_rejoin_and_a_rematch(rules):
    async with hosting(duel(rules, grid="1=..=2\n1=..=2")) as host:
        assert f"ssh -p {host.server.invitation.port} " in screen_text(host.app)
        assert host.server.fingerprint in screen_text(host.app)
        guest = await host.join()
        await host_sees(host, "Red is here")
        await fight(host, guest, 2)
        guest.drop()
        await host_sees(host, "Red is not connected")
        guest = await host.join()
        await fight(host, guest)
        assert {step.side for step in host.match.steps} == {None, "blue", "red"}
        assert first_difference(host.match) is None

        finished = host.match
        await guest.sees("The battle is over")
        guest.send("\r")
        await guest.sees("Rematch")
        guest.send("w")
        await guest.sees("From above")
        guest.send(ESCAPE, "r")
        await guest.sees("Your name")
        guest.send("\r")
        await guest.sees("as last time")
        guest.send(" ")
        await host_sees(host, "The battle is over")
        await press(host.pilot, "enter")
        await host_sees(host, "Red has opened the lobby")
        type_ahead(host.app, "r")
        await host_sees(host, "Your name")
        await press(host.pilot, "enter")
        await host_sees(host, "Guest (blue) is ready")
        type_ahead(host.app, " ")
        await until(lambda: host.room.table and host.match is not finished)
        await guest.sees("Help")
    await until(lambda: guest.closed)


@RULES
@driven
async def test_what_is_hidden_changes_nothing_that_the_guest_is_sent(rules):
    async def screens(grid, square):
        battle = duel(rules, grid, quiet_markers=False)
        if square:  # This twin's hidden squad also stands elsewhere, hurt and short of rounds.
            first, *rest = battle.setup.placements
            placements = replace(first, at=(0, 1), damage=5, rounds=1), *rest
            battle = battle._replace(setup=replace(battle.setup, placements=placements))
        async with hosting(battle) as host:
            guest, shown = await host.join(size=(120, 40)), []
            await host_sees(host, "Red is here")
            blue, red = (host.room.table.seats[side] for side in ("blue", "red"))
            for lap in range(4):
                await guest.sees("Blue is deciding" if red.turn is Turn.ELSEWHERE else "Fire")
                if rules == "percentile":
                    await guest.sees(f"{host.match.time / 10:.1f}s of")
                await guest.falls_quiet()
                shown.append([[*line.values()] for line in guest.screen.buffer.values()])
                sent, square = guest.output, square and (1 + lap % 2, 1)
                if (
                    blue.turn is Turn.MINE and square
                ):  # A move, taken back, that only one twin makes.
                    blue.play(Queue(0, Move(square)) if rules == "percentile" else Move(square))
                    await asyncio.sleep(0.1)
                    blue.undo()
                    await asyncio.sleep(0.1)
                    if rules == "percentile":
                        blue.play(Queue(0, Move(square)))
                        await asyncio.sleep(0.1)
                    assert guest.output == sent
                while blue.turn is Turn.MINE:
                    blue.play(Go() if rules == "percentile" else Watch() if square else Wait())
                await guest.sees("Fire")
                before = len(host.match.steps)
                guest.send(" ")
                await until(lambda before=before: len(host.match.steps) > before)
            return shown

    assert await screens("11.#..2\n...#..2", None) == await screens("11.#..2\n...#..2", (2, 1))


@driven
async def test_on_the_clock_both_plan_at_once_and_the_ready_can_plan_more():
    async with hosting(duel("percentile")) as host:
        guest = await host.join()
        await host_sees(host, "Plan for Ann")
        await guest.sees("Plan for Foe")
        guest.send(LEFT, "\r", " ")
        await guest.sees("You are ready")
        await host_sees(host, "Red is ready")
        guest.send("p")
        await guest.sees("Plan for")
        await press(host.pilot, "space")
        await host_sees(host, "Red is still planning")
        assert host.match.time == 0
        guest.send(" ")
        await until(lambda: host.match.time)
        assert Queue(2, Move((4, 0))) in [step.action for step in host.match.steps]


@driven
async def test_a_bell_marks_the_turn_and_the_waiting_can_look_round():
    async with hosting(duel(grid="1.#..2\n1.#..2")) as host:
        guest = await host.join()
        while "Blue is deciding" not in guest.text:
            guest.send(" ")
            await asyncio.sleep(0.1)
        rung = guest.output.count("\a")
        guest.send(RIGHT, "i")
        await guest.sees("Close")
        while (blue := host.room.table.seats["blue"]).turn is Turn.MINE:
            blue.play(Wait())
        await until(lambda: guest.output.count("\a") == rung + 1)


@driven
async def test_chat_stays_text():
    async with hosting() as host:
        guest = await host.join()
        guest.send("/")
        await guest.sees("Send")
        guest.send("\x1b[200~[b]hi[/] \u202e\x9b31m" + "x" * 100 + "\x1b[201~", "\r")
        await host_sees(host, "Red says: [b]hi[/] \\u202e\\x9b31m")
        await press(host.pilot, "/", "o", "k", "enter")
        await guest.sees("Blue says: ok")


@driven
async def test_a_paste_that_is_too_long_for_chat_is_cut_and_the_player_is_told():
    async with hosting() as host:
        guest = await host.join()
        guest.send("/")
        await guest.sees("Send")
        guest.send("a", "\x1b[200~" + "x" * 201 + "\x1b[201~")
        await guest.sees("Only 200 characters fit")
        guest.send("y", "\r")
        await host_sees(host, "xxx…")
        assert host.room.chat.lines[-1] == (host.room.guest, "a" + "x" * 199)


@RULES
@pytest.mark.parametrize("how", [Concede, Withdraw])
@pytest.mark.parametrize("side", ["blue", "red"])
@driven
async def test_giving_up_brings_both_to_the_result(rules, how, side):
    async with hosting(duel(rules, "1#.2\n1#.2")) as host:
        guest = await host.join()
        await host_sees(host, "Red is here")
        seats = host.room.table.seats
        while seats[side].turn is not Turn.MINE:
            seats[OTHER[side]].play(Wait())
        await asyncio.sleep(0.1)
        seats[side].play(how())
        await guest.sees("The battle is over")
        await host_sees(host, "The battle is over")
        guest.send("\r")
        await press(host.pilot, "enter")
        await guest.sees("Rematch")
        await host_sees(host, "Rematch")
        assert host.match.outcome.winner == OTHER[side]


@RULES
@driven
async def test_a_player_who_is_waiting_can_concede(rules):
    async with hosting(duel(rules, "1#.2\n1#.2")) as host:
        guest = await host.join()
        await host_sees(host, "Red is here")
        while (blue := host.room.table.seats["blue"]).turn is Turn.MINE:
            await press(host.pilot, "space")
            await asyncio.sleep(0.02)
        await until(lambda: isinstance(host.app.screen.phase, Waiting))
        await press(host.pilot, "escape")
        assert ("Withdraw" in screen_text(host.app)) == (rules == "percentile")
        await click(host.pilot, "Concede")
        await press(host.pilot, "down", "enter")
        await guest.sees("The battle is over")
        await host_sees(host, "The battle is over")
        assert blue.view().outcome == ("red", "concession")


@driven
async def test_the_ai_is_never_written_into_a_finished_battle():
    async with hosting(duel("percentile")) as host:
        guest = await host.join()
        await host_sees(host, "Red is here")
        await press(host.pilot, "G", "down")
        host.room.table.seats["red"].play(Concede())
        await press(host.pilot, "enter")
        await host_sees(host, "The battle is over")
        await press(host.pilot, "G")
        assert "Make a new invitation" in screen_text(host.app)
        assert "Hand red" not in screen_text(host.app) and not guest.closed
        await press(host.pilot, "escape", "enter")
        await host_sees(host, "Rematch")
        await press(host.pilot, "escape")
        assert "Stop hosting?" in screen_text(host.app) and not guest.closed
        await press(host.pilot, "down", "enter")
        await until(lambda: guest.closed)
    assert read_save(host.room.table.saver.close()).humans == ["blue", "red"]
    assert "The host has left" in guest.output and "same invitation" in guest.output


@driven
async def test_the_newer_connection_takes_the_seat_with_its_own_size_and_colors():
    async with hosting() as host:
        first = await host.join(env={"COLORTERM": "truecolor"})
        second = await host.join(size=(130, 45))
        await until(lambda: first.closed)
        assert "newer connection" in first.output
        assert second.screen.display[44].rstrip().endswith("Help")
        third = await host.join(term="linux")
        plain = await host.join(env={"NO_COLOR": "1"})
        kinds = [
            set(re.findall(r"[\[;]38;([25]);", it.output)) for it in (first, second, third, plain)
        ]
        assert kinds == [{"2"}, {"5"}, set(), set()]
        assert re.search(r"[\[;]9[1-6][;m]", third.output) and not re.search(
            r"[\[;]9[1-6][;m]", plain.output
        )


@driven
async def test_a_guests_settings_outlast_a_drop_and_are_not_the_hosts(home):
    async with hosting() as host:
        before, guest = (home / "settings.toml").read_text(), await host.join()
        guest.send(ESCAPE)
        await guest.sees("Settings")
        y = next(n for n, line in enumerate(guest.screen.display, 1) if "Settings" in line)
        guest.send(f"\x1b[<0;20;{y}M\x1b[<0;20;{y}m")
        await guest.sees("ASCII only")
        guest.send(DOWN, "\r")
        await until(lambda: guest.text.isascii())
        guest.drop()
        assert (await host.join()).text.isascii()
        assert (home / "settings.toml").read_text() == before and not host.app.settings.ascii


@RULES
@driven
async def test_the_ai_can_take_the_guests_side(rules):
    async with hosting(duel(rules)) as host:
        guest = await host.join()
        await host_sees(host, "Red is here")
        await press(host.pilot, "G", "down", "down", "enter")
        await until(lambda: guest.closed)
        await host_sees(host, "The veteran has taken over")
        with pytest.raises(OSError):
            await host.connect()
        while not host.match.outcome:
            await settle(host.pilot)
            type_ahead(host.app, " ")
            await asyncio.sleep(0.02)
        assert any(step.side == "red" for step in host.match.steps)
    assert read_save(host.room.table.saver.close()).players["red"] == "veteran"


@RULES
@driven
async def test_after_a_restart_it_is_hosted_by_the_same_line_or_finished_in_hot_seat(rules, home):
    async with hosting(duel(rules, "1#.2\n1#.2")) as host:
        await fight(host, await host.join(), 2)
    steps, invitation = host.match.steps, last_invitation()
    assert invitation == host.server.invitation
    modes = [stat.S_IMODE((home / each).stat().st_mode) for each in ("hosting", "hosting/host_key")]
    assert modes == [0o700, 0o600]
    async with hosting(read_save(latest_unfinished()), invitation) as again:
        await again.join()
        assert again.server.line() == host.server.line()
        assert again.server.fingerprint == host.server.fingerprint
        assert again.match.steps == steps and len(again.match.setup.reseeds) == 2
    async with app_for().run_test() as pilot:
        await settle(pilot)
        await press(pilot, "enter")
        assert "Host it again" in screen_text(pilot.app)
        await press(pilot, "down", "enter")
        assert "Pass the keyboard" in screen_text(pilot.app)


@driven
async def test_the_guests_lobby_says_that_the_rules_are_as_written():
    async with hosting(duel(grid="1....2\n1....2\n1.....", as_written=True)) as host:
        await host.join(ready="d20 rules as written")


@driven
async def test_the_menu_listens_only_once_told_where_and_stops_on_leaving():
    async with app_for().run_test() as pilot:
        await settle(pilot)
        await press(pilot, "up", "up", "enter")
        await press(pilot, "down", "enter")
        assert "Who will join?" in screen_text(pilot.app)
        await press(pilot, "down", "enter")
        assert "with fog" in screen_text(pilot.app)
        port = int(re.search(r"ssh -p (\d+) -o \S+ \S+@127.0.0.1", screen_text(pilot.app))[1])
        (await asyncio.open_connection("127.0.0.1", port))[1].close()
        await press(pilot, "escape")
        await until(lambda: "Quick battle" in screen_text(pilot.app))
        with pytest.raises(OSError):
            await asyncio.open_connection("127.0.0.1", port)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("--listen somewhere", "is not an address"),
        ("--resume", "No battle has been hosted"),
        ("--resume --rules d20", "its own rules"),
        ("--listen 127.0.0.1", "needs a terminal"),
    ],
)
def test_a_wrong_call_is_explained(call, words, capsys):
    with pytest.raises(SystemExit) as stop:
        main(["host", *call.split()])
    assert stop.value.code and words in capsys.readouterr().err


@driven
async def test_a_long_paste_is_never_taken_for_keys():
    async with hosting() as host:
        guest = await host.join()
        guest.send("\x1b[200~")
        for _ in range(6):
            guest.send("q" * 900)
        guest.send("\x1b[201~")
        while "Send" not in guest.text:
            assert not guest.closed
            guest.send("/")
            await asyncio.sleep(0.2)


@driven
async def test_the_battle_waits_for_a_line_that_is_being_typed_in_the_lobby():
    async with hosting() as host:
        await press(host.pilot, "/", "b")
        guest = asyncio.create_task(host.join())
        await until(lambda: "red" in host.room.arranged)
        await press(host.pilot, "q", "enter")
        await (await guest).sees("Blue says: bq")


@driven
async def test_a_resumed_battle_can_go_to_the_ai_and_its_line_goes_to_no_other():
    async with hosting(game := new_game(*duel(grid="1=..=2\n1=..=2"))) as host:
        await until(last_invitation)
        assert invitation_to(game) and not invitation_to(new_game(*duel()))
        await press(host.pilot, "G", "down", "enter")
        await host_sees(host, "Fire")
        assert (
            game.players["red"] == "recruit" and host.room.table.saver.resumed_by == "skirmish load"
        )


@driven
async def test_both_arrange_their_squads_at_once_and_can_talk():
    async with hosting(duel(grid="1....2\n1....2\n1....2")) as host:
        guest = await host.join(ready="Begin")
        await host_sees(host, "Begin")
        await press(host.pilot, "down", "down", "enter", "/", "x", "enter", "space")
        await guest.sees("Blue says: x")
        guest.send(ESCAPE)
        await guest.sees("Leave?")
        guest.send("\r", DOWN, DOWN, "\r", " ")
        await until(lambda: host.room.table)
        assert [it.at for it in host.match.setup.placements] == [(0, 2), (0, 1), (5, 2), (5, 1)]


@driven
async def test_planning_more_takes_back_the_watch_that_was_renewed_unasked():
    async with hosting(duel("percentile", "1.#.2\n1.#.2", quiet_markers=False)) as host:
        await host.join()
        await host_sees(host, "Plan for")
        screen, red = host.app.screen, host.room.table.seats["red"]

        def anns_plan():
            view = screen.seat.view()
            return view.plan(view.units[0]).actions

        async def asked():
            await until(lambda: isinstance(screen.phase, Deciding) and not screen.busy)
            screen.phase.acts_after = 0

        await asked()
        await press(host.pilot, "w")
        while True:
            await press(host.pilot, "space")
            await host_sees(host, "You are ready")
            if anns_plan() and host.match.time:
                break
            red.play(Go())
            await asked()
        await press(host.pilot, "p")
        await asked()
        assert not anns_plan()
