"""Why a text is not valid TOML, in words for the person who typed it."""

import re

from skirmish.content.problems import Problem

_LONGEST = 200
_QUOTE_IT = "Put text in quotes."

# Each pattern is sought in the parser's message, a newline, and the bad line with a ‸ at the place
# where the parser stopped. The first that is found gives the advice.
_ADVICE = {
    "\n.*\x00": "It seems to be UTF-16. Save it as UTF-8.",
    "\n.*‸[^\"']*[“”‘’]": "Use straight quotes, not curly ones.",
    "\n.*‸\xa0": "Change its no-break spaces to plain ones.",
    "\n‸```": "Remove the ``` lines, which are not part of the file.",
    "‸(//|/\\*|;|--)": "Begin a comment with #.",
    r"^Invalid initial.*\n.*, *‸\}": "Remove the comma before the }.",
    r"^(Invalid initial.*\n.*[{,]|Unclosed inline.*\n.*)\s*‸(#.*)?$": (
        "A table must end with its } on the line where its { is."
    ),
    r"^Expected '='.*\n.*\{[^=]*‸[,}]": "Put a list in [ ], not in { }.",
    r"^Invalid value\n.*[\[,] *‸[\w-]+ *=": "Put keys and their values in { }, not in [ ].",
    r"^(Invalid value|Unclosed array)\n\s*‸([\w.-]+ *=|\[\[)": "Close the list above with a ].",
    r"^Invalid value\n *\[\[?‸": "Close the list above with a ].",
    r"^Cannot (overwrite|declare)|^Duplicate": (
        "Give a key or a heading once. Lists take double brackets: [[units]]."
    ),
    r"^Expected '='.*\n.*‸:": "Put = between a key and its value, not a colon.",
    r"^Expected '='.*\n.*‸[\w -]+=": "Join a key's words with _, or put a name in quotes.",
    r"^Expected '\]": "A heading is a word in brackets, such as [blue] or [[units]].",
    r"^Invalid value\n.*=‸=": "Put one = between a key and its value.",
    r"^Invalid value\n.*= *‸($|[#,}])": "Give the key a value on the same line, or remove it.",
    r"^Invalid value\n.*‸(?i:true|false|yes|no) *($|[#,}])": "Write true or false.",
    r"^Invalid value\n.*‸(?i:null|none|nil) *($|[#,}])": "Leave out a key that has no value.",
    r"^Invalid value\n.*‸,": "Remove the extra comma.",
    r"^Invalid value\n.*‸\(": "Put a list in [ ], not in ( ).",
    "^Invalid value": _QUOTE_IT,
    r"\n.*\d‸d\d": _QUOTE_IT,
    r"^(Expected newline|Unclosed).*\n.*\d ?‸([\d'%]|[A-Za-z]+ *($|[#,}])|,\d{3}\b)": (
        "Write a number in plain digits, with no unit, comma or leading zero."
    ),
    r"^(Expected newline|Unclosed).*\n.*[\"']‸\w": (
        "Text that holds a quote needs the other kind of quotes round it."
    ),
    r"^Expected newline.*\n.*‸, *(#.*)?$": "Remove the comma at the end of the line.",
    r"^Expected newline.*\n.*‸,? *[\w-]+ *=": "Put each key on a line of its own.",
    r"^Expected newline.*\n.*‸,": "Put a list in [ ].",
    "^Unclosed": "Is a comma or a bracket missing?",
    "^(Illegal character|Found invalid character) '.n'": "Is a closing quote missing?",
    "^Unescaped|^Invalid hex": "Text that holds a backslash needs 'single quotes'.",
    r"\n[ #.12‸]{4}[^ =]*$": "A file that holds only a grid needs a name that ends in .txt.",
}


def syntax_problem(message: str, text: str) -> Problem:
    """Turn tomllib's error message about a text into advice."""
    found = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", message, re.DOTALL)
    if found is None:
        cause = f"is not valid TOML: {message[:_LONGEST]}. Is a quote or bracket left open?"
        return Problem("", cause)
    cause = found[1][:_LONGEST]
    number = int(found[2])
    line = text.split("\n")[number - 1]
    at = int(found[3]) - 1
    evidence = f"{cause}\n{line[:at][-_LONGEST:]}‸{line[at:][:_LONGEST]}"
    place = f"column {found[3]}"
    for pattern, advice in _ADVICE.items():
        if re.search(pattern, evidence):
            return Problem(place, f"is not valid TOML. {advice}", line=number)
    return Problem(place, f"is not valid TOML: {cause}.", line=number)
