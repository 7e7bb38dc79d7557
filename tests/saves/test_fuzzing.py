import pytest

from tests.saves.fuzzing import FUZZERS


@pytest.mark.parametrize("fuzzer", FUZZERS)
def test_a_spoiled_file_is_refused_or_plays(fuzzer, tmp_path):
    assert {fuzzer(seed, tmp_path) for seed in range(25)} == {True, False}
