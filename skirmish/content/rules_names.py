"""What lists and headings call the rules of a map, a campaign, a battle or a save."""

from typing import Protocol

ABOUT_AS_WRITTEN = {
    False: "The game's house rules apply, even where they override the published rules.",
    True: "The house rules that override the published rules are off. The rest still apply.",
}


class HasRules(Protocol):
    @property
    def rules(self) -> str: ...

    @property
    def as_written(self) -> bool: ...


def rules_name(played: HasRules) -> str:
    """Such as: d20; d20 as written."""
    return f"{played.rules} as written" if played.as_written else played.rules


def rules_in_words(played: HasRules) -> str:
    """Such as: d20 rules; d20 rules as written."""
    return f"{played.rules} rules as written" if played.as_written else f"{played.rules} rules"
