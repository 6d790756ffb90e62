"""The examples in the manual, and the commands that the wheel installs."""

import doctest
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import fivefold

ROOT = Path(__file__).resolve().parents[2]


def test_the_examples_run_and_pass_the_type_checker(tmp_path):
    for page in ["README.md", "docs/python.md"]:
        blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
        assert blocks, page
        (tmp_path / f"{Path(page).stem}_examples.py").write_text("\n".join(blocks), encoding="utf-8")
    examples = list(tmp_path.glob("*.py"))
    for example in examples:
        subprocess.run([sys.executable, "-W", "error", example], cwd=tmp_path, check=True)
    subprocess.run([sys.executable, "-m", "mypy", "--strict", *examples], cwd=tmp_path, check=True)
    assert doctest.testmod(fivefold) == (0, 2)


def test_the_commands_play_a_match(tmp_path):
    for command in ["fivefold", "pbrain-fivefold"]:
        assert Path(shutil.which(command)).is_relative_to(sys.prefix), "the environment must be active"
    command = "fivefold match --engine pbrain-fivefold --games 2 --nodes 300 --draw-after 30 --json"
    report = json.loads(subprocess.check_output(command.split(), cwd=tmp_path))
    assert report["games"] == 2
    assert [engine["forfeits"] for engine in report["engines"]] == [0, 0]


def test_the_tool_exits_as_the_native_one_does():
    statuses = [subprocess.run(["fivefold", *words]).returncode for words in (["-V"], ["verify", "no.sgf"], ["-x"])]
    assert statuses == [0, 1, 2]
