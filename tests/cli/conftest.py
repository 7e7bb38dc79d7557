from typing import NamedTuple

import pytest

from skirmish.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def skirmish(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as caught:
            main([str(each) for each in arguments])
        return Result(caught.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def put(home):
    def put(name, text):
        (path := home / name).parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path

    return put
