"""The screens round a battle: menus, setup, results and replays."""
