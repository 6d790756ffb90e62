import copy
import pickle
import random
from xml.etree import ElementTree

import fivefold
import pytest
from fivefold import Position


def test_each_spelling_gives_the_same_position():
    expected = Position(rule="renju", size=15, moves="h8i9")
    assert Position(4, (15, 15), ["H8", "8,6"]) == Position("Renju", "15x15", "1. h8 2. i9") == expected
    assert (expected.rule, expected.size, expected.to_move) == ("renju", (15, 15), "black")
    assert expected.moves == ["h8", "i9"]
    assert len(Position().legal_moves()) == 225


def test_a_five_ends_the_game_until_it_is_undone():
    position = Position(moves="a1 b1 a2 b2 a3 b3 a4 b4 a5")
    outcome = position.outcome()
    assert (outcome.winner, outcome.reason, sorted(outcome.line)) == ("black", "five", ["a1", "a2", "a3", "a4", "a5"])
    assert position.legal_moves() == []
    for call in (lambda: position.play("h8"), lambda: fivefold.Engine().search(position)):
        with pytest.raises(ValueError, match="black has won"):
            call()
    assert position.undo() == "a5" and position.outcome() is None


def test_a_foul_binds_only_black_in_renju():
    moves = "a8 a1 b8 c1 c8 e1 e8 g1 f8"
    assert Position("renju", moves=moves).fouls() == {"d8": "overline"}
    assert "d8" in Position("renju", moves=moves).legal_moves()
    assert "d8" not in Position("renju", moves=moves + " i1").legal_moves()
    assert Position("freestyle", moves=moves).fouls() == {}


def test_a_set_up_survives_copying_and_pickling():
    position = Position("caro", (30, 6))
    position.place("29,5", "white")
    position.to_move = "white"
    for twin in (position.copy(), copy.deepcopy(position), pickle.loads(pickle.dumps(position))):
        assert twin == position
        twin.play("0,0")
        assert twin != position


def test_the_planes_hold_each_stone_where_index_says():
    chance, position = random.Random(1), Position(size=(9, 6))
    while position.outcome() is None:
        position.play(chance.choice(position.legal_moves()))
        planes = position.to_numpy()
        assert planes.shape == (2, 6, 9) and planes.sum() == len(position.moves)
        for cell in position.moves:
            assert planes[(int(position.color_at(cell) != position.to_move), *position.index(cell))] == 1
            assert position.cell(*position.index(cell)) == cell
    assert position.index("a1") == (5, 0)


def test_a_position_draws_itself():
    position = Position(moves="h8 i9")
    assert "(O)" in str(position) and "h8 i9" in repr(position)
    assert ElementTree.fromstring(position._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Position(rule="go"), "`go` is not a rule"),
        (lambda: Position(size=99), "from 5 to 32"),
        (lambda: Position(size=-1), "not a board size"),
        (lambda: Position(moves="h8 h8"), "h8 is occupied"),
        (lambda: Position().play("z99"), "off the 15x15 board"),
        (lambda: Position().place("h8", "red"), "not a colour"),
        (lambda: Position().cell(-1, 0), "off the 15x15 board"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
