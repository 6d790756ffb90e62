"""What the engine gives back. A win rate is the expected result from 0 to 1, a draw counting half."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._native import Record

Color = Literal["black", "white"]
Foul = Literal["overline", "double four", "double three"]


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `winner` is None for a draw, and `line` holds the cells of a five."""

    winner: Color | None
    reason: Literal["five", "full board"] | Foul
    line: list[str]


@dataclass(frozen=True)
class Line:
    """A first move and the play expected after it, with its worth to the side to move.

    `forced` counts the plies to a forced five: positive for a win, negative for a loss.
    """

    moves: list[str]
    win_rate: float
    forced: int | None


@dataclass(frozen=True)
class Report:
    """A search after an iteration, or at its end. `lines` is best first, and never empty."""

    lines: list[Line]
    depth: int
    nodes: int
    time_ms: float

    @property
    def best_move(self) -> str:
        """The move to play."""
        return self.lines[0].moves[0]

    @property
    def win_rate(self) -> float:
        """Its worth to the side to move."""
        return self.lines[0].win_rate


@dataclass(frozen=True)
class MoveReview:
    """One move of a game, judged. The win rates are its maker's, and `cell` is None for a pass."""

    number: int
    color: Color
    cell: str | None
    win_rate: float
    best_win_rate: float
    best_line: list[str]
    fault: Literal["inaccuracy", "mistake", "blunder", "missed win"] | None


@dataclass(frozen=True)
class Solution:
    """What the solver found: "none" if no win of the kind exists, and "unknown" if it gave up."""

    result: Literal["win", "none", "unknown"]
    line: list[str]
    nodes: int
    time_ms: float
    proof: Record | None


@dataclass(frozen=True)
class BookMove:
    """A move that a book knows of. The figures are its maker's; `games` and `game_score` count imported games."""

    cell: str
    win_rate: float | None
    is_proven: bool
    forced: int | None
    depth: int | None
    games: int
    game_score: float | None
    label: str | None


@dataclass(frozen=True, eq=False)
class Estimates:
    """The network's view of N positions: the rates have the shape (N,), and `policies` (N, height, width).

    A win rate counts a draw half. The draw rates are NaN from a network file older than version 4.
    """

    win_rates: NDArray[np.float32]
    policies: NDArray[np.float32]
    draw_rates: NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class SelfPlay:
    """N searched positions. `boards` has the shape (N, 2, height, width), as `Position.to_numpy` gives each.

    The others have the shape (N,). A best move is `row * width + column`, a win rate is the mover's, and `games` holds
    the number of each position's game, by which to hold out whole games.
    """

    rule: str
    boards: NDArray[np.uint8]
    black_to_move: NDArray[np.bool_]
    best_moves: NDArray[np.int64]
    win_rates: NDArray[np.float32]
    games: NDArray[np.uint64]
