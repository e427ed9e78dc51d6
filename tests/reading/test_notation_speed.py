"""Reading stays cheap: linear in the givens, and with a parse table that is built once."""

import cProfile
import os
import pstats
import subprocess
import sys

import pytest

from symbayes.reading.notation import read_script


def calls_to_read(count):
    text = "\n".join(f"P(E | H{index}) = {index}/{count}" for index in range(count))
    with cProfile.Profile() as profile:
        read_script(text)
    return pstats.Stats(profile).total_calls


def test_work_is_linear_in_the_givens():
    read_script("find p")
    assert calls_to_read(1000) < 11 * calls_to_read(100)


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME")
@pytest.mark.parametrize("is_writable", [True, False])
def test_the_parse_table_is_kept_in_the_users_cache_if_it_can_be(tmp_path, is_writable):
    home = tmp_path / "cache"
    if not is_writable:
        home.write_text("a file, where a folder is needed")
    command = [sys.executable, "-m", "symbayes", "solve", "-e", "P(A) = 1/3; find P(not A)"]
    run = subprocess.run(command, env=os.environ | {"XDG_CACHE_HOME": str(home)}, capture_output=True, text=True)
    assert "2/3" in run.stdout and not run.stderr
    assert bool(list(tmp_path.glob("cache/symbayes/*.table"))) == is_writable
