"""A Gomoku and Renju engine: the rules with Renju's fouls, a strong player, a solver, records and books.

>>> position = Position(rule="renju", moves="h8 g8 i8 a1 j8 a3 k8 a5")
>>> Engine().search(position, nodes=5000).best_move
'l8'
"""

from ._native import (
    Book,
    Engine,
    Position,
    Record,
    Stop,
    parse_records,
    read_records,
    read_selfplay,
    solve,
    verify,
)
from ._native import __version__ as __version__
from ._results import BookMove, Estimates, Line, MoveReview, Outcome, Report, SelfPlay, Solution

__all__ = [
    "Book",
    "BookMove",
    "Engine",
    "Estimates",
    "Line",
    "MoveReview",
    "Outcome",
    "Position",
    "Record",
    "Report",
    "SelfPlay",
    "Solution",
    "Stop",
    "parse_records",
    "read_records",
    "read_selfplay",
    "solve",
    "verify",
]
