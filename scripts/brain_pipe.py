"""A brain in a child process and a plain referee, for the scripts that act as a manager. Linux only."""

import argparse
import os
import re
import select
import shlex
import signal
import subprocess
import time
import zipfile
from collections import deque
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
Cell = tuple[int, int]
DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1)]
BLACK, WHITE, DEAD = range(3)
STANDARD, CONTINUOUS, RENJU, CARO = 1, 2, 4, 8


class Fault(Exception):
    """Something that would forfeit a game."""


def add_brain_argument(parser: argparse.ArgumentParser) -> None:
    default = ROOT / "target/release/pbrain-fivefold"
    parser.add_argument("--brain", type=shlex.split, default=[str(default)], metavar="CMD", help="the brain's command")


def unpack_brain(entry: Path, folder: Path) -> Path:
    """The exe of a Gomocup entry, unpacked."""
    try:
        with zipfile.ZipFile(entry) as archive:
            archive.extractall(folder)
    except zipfile.BadZipFile as error:
        raise Fault(f"{entry}: {error}") from None
    programs = list(folder.glob("*64*.exe"))
    if len(programs) != 1:
        raise Fault(f"{entry} must hold one exe at its top level, not {len(programs)}")
    return programs[0]


class Brain:
    """Standard error joins standard output, as it does in Piskvork."""

    def __init__(self, command: list[str], line_end: str = "\n") -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin.fileno(), self.process.stdout.fileno()
        self.line_end = line_end
        self.unread = b""
        self.transcript: deque[str] = deque(maxlen=60)

    def __enter__(self) -> "Brain":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.communicate()

    def fault(self, cause: str) -> Fault:
        return Fault("\n    ".join([cause, *self.transcript]))

    def send(self, *lines: str) -> None:
        self.transcript.append("> " + " | ".join(lines))
        try:
            os.write(self.input, "".join(line + self.line_end for line in lines).encode())
        except BrokenPipeError:
            raise self.fault("the brain has exited") from None

    def reply(self, seconds: float) -> str:
        """The next line that is not a MESSAGE."""
        deadline = time.monotonic() + seconds
        while (line := self._line(deadline)).startswith("MESSAGE "):
            if "the search failed" in line:
                raise self.fault("the search panicked")
        return line

    def line(self, seconds: float) -> str:
        return self._line(time.monotonic() + seconds)

    def _line(self, deadline: float) -> str:
        while b"\n" not in self.unread:
            if not select.select([self.output], [], [], max(0, deadline - time.monotonic()))[0]:
                raise self.fault("no reply came in time")
            chunk = os.read(self.output, 65536)
            if not chunk:
                raise self.fault("the brain has exited")
            self.unread += chunk
        line, self.unread = self.unread.split(b"\n", 1)
        self.transcript.append("< " + line.decode())
        return line.decode()

    def expect_ok(self, seconds: float = 10) -> None:
        if self.reply(seconds) != "OK":
            raise self.fault("the reply is not OK")

    def move(self, seconds: float) -> Cell:
        if not (cell := re.fullmatch(r"(\d+),(\d+)", self.reply(seconds))):
            raise self.fault("the reply is not a move")
        return int(cell[1]), int(cell[2])

    def suspend(self) -> None:
        self.process.send_signal(signal.SIGSTOP)

    def resume(self) -> None:
        self.process.send_signal(signal.SIGCONT)

    def peak_memory(self) -> int:
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())
        if not peak:
            raise self.fault("the brain has exited")
        return int(peak[1]) * 1024

    def processor_seconds(self) -> float:
        # The fields after the name start with the third; the 14th and 15th are the user and system times.
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def end(self, seconds: float) -> None:
        self.resume()
        self.send("END")
        # The pipe's end is seen at once, where waiting for the process would poll.
        while select.select([self.output], [], [], seconds)[0]:
            if not os.read(self.output, 65536):
                if self.process.wait() == 0:
                    return
                break
        raise self.fault("END did not bring a clean exit")


class Game:
    """Stones in the order of play, under the protocol's rule bits."""

    def __init__(self, width: int, height: int, rule: int) -> None:
        self.width, self.height, self.rule = width, height, rule
        self.stones: dict[Cell, int] = {}

    @property
    def to_move(self) -> int:
        return len(self.stones) % 2

    def is_free(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height and cell not in self.stones

    def is_full(self) -> bool:
        return len(self.stones) == self.width * self.height

    def free_cells(self) -> list[Cell]:
        return [(x, y) for x in range(self.width) for y in range(self.height) if (x, y) not in self.stones]

    def play(self, cell: Cell) -> list[Cell]:
        """The five that the move makes, if any."""
        self.stones[cell] = self.to_move
        return next((self._run(cell, step)[0] for step in DIRECTIONS if self._wins(cell, step)), [])

    def board_command(self) -> list[str]:
        field = {self.to_move: 1, 1 - self.to_move: 2, DEAD: 3}
        return ["BOARD", *(f"{x},{y},{field[stone]}" for (x, y), stone in self.stones.items()), "DONE"]

    def turn_command(self) -> list[str]:
        return ["TURN {},{}".format(*next(reversed(self.stones)))]

    def is_legal(self, cell: Cell) -> bool:
        return self.is_free(cell) and not (self.rule & RENJU and self.to_move == BLACK and self._is_foul(cell))

    def _run(self, cell: Cell, step: Cell) -> tuple[list[Cell], list[Cell]]:
        """The unbroken run through a stone, and the two cells beyond its ends."""
        run, ends = [cell], []
        for sign in (1, -1):
            end = cell
            while self.stones.get(end := (end[0] + sign * step[0], end[1] + sign * step[1])) == self.stones[cell]:
                run.append(end)
            ends.append(end)
        return run, ends

    def _wins(self, cell: Cell, step: Cell) -> bool:
        run, ends = self._run(cell, step)
        color = self.stones[cell]
        if len(run) == 5:
            return not (self.rule & CARO and all(self.stones.get(end) == 1 - color for end in ends))
        return len(run) > 5 and not (self.rule & STANDARD or self.rule & RENJU and color == BLACK)

    def _growths(self, cell: Cell, step: Cell, test: Callable[[Cell, Cell], bool]) -> list[Cell]:
        """The free ends of a black run at which one more stone passes `test(cell, step)`."""
        passed = []
        for end in filter(self.is_free, self._run(cell, step)[1]):
            self.stones[end] = BLACK
            passed += [end] * test(cell, step)
            del self.stones[end]
        return passed

    def _is_straight_four(self, cell: Cell, step: Cell) -> bool:
        return len(self._run(cell, step)[0]) == 4 and len(self._growths(cell, step, self._wins)) == 2

    def _makes_five(self, cell: Cell) -> bool:
        self.stones[cell] = BLACK
        five = any(self._wins(cell, step) for step in DIRECTIONS)
        del self.stones[cell]
        return five

    def _fours(self, cell: Cell, step: Cell) -> int:
        return 1 if self._is_straight_four(cell, step) else len(self._growths(cell, step, self._wins))

    def _is_real_three(self, cell: Cell, step: Cell) -> bool:
        ends = self._growths(cell, step, self._is_straight_four)
        return any(not self._makes_five(end) and not self._is_foul(end) for end in ends)

    def _is_foul(self, cell: Cell) -> bool:
        if self._makes_five(cell):
            return False
        self.stones[cell] = BLACK
        overline = any(len(self._run(cell, step)[0]) > 5 for step in DIRECTIONS)
        fours = sum(self._fours(cell, step) for step in DIRECTIONS)
        threes = sum(self._is_real_three(cell, step) for step in DIRECTIONS)
        del self.stones[cell]
        return overline or fours >= 2 or threes >= 2
