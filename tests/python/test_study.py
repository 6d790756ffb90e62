"""Records, proofs, reviews and books."""

import fivefold
import pytest
from fivefold import Book, Engine, Position, Record

WON = Position("renju", moves="a1 b1 a2 b2 a3 b3 a4 b4 a5")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("extension", ["sgf", "psq", "pos", "lib", "sav"])
def test_a_saved_game_comes_back(tmp_path, extension):
    path = tmp_path / f"棋譜.{extension}"
    Record(WON).save(path)
    assert [record.position() for record in fivefold.read_records(path, rule="renju")] == [WON]


def test_sgf_keeps_names_results_and_variations():
    [record] = fivefold.parse_records(Record(WON, black="Åsa]", white="李").to_bytes("sgf"))
    assert (record.black, record.white, record.black_score, record.moves) == ("Åsa]", "李", 1, WON.moves)
    [tree] = fivefold.parse_records("(;GM[4]SZ[15]RU[Renju]CA[gbk]PB[李];B[hh](;W[ig](;B[ji])(;B[aa]))(;W[hg]))")
    assert tree.black == "李"
    assert [line.moves for line in tree.variations()] == [["h8", "i9", "j7"], ["h8", "i9", "a15"], ["h8", "h9"]]


def test_what_a_reader_assumes_is_a_warning():
    with pytest.warns(UserWarning, match="freestyle assumed"):
        fivefold.parse_records("h8i9", size=15)


def test_the_solver_tells_a_win_from_none_and_from_unknown():
    threats = Position(moves="h8 a1 i8 a15 j9 o1 j10 o15")
    solution = fivefold.solve(threats, proof=True)
    assert solution.result == "win" and solution.line[0] in threats.legal_moves()
    fivefold.verify(solution.proof)
    assert fivefold.solve(threats, kind="vcf").result == "none"
    assert fivefold.solve(Position(moves="h8 h9 i9 g7 j8 i8"), nodes=1).result == "unknown"
    with pytest.raises(ValueError):
        fivefold.verify(Record(threats))


def test_a_review_finds_the_missed_win():
    seen = []
    game = Record(Position(moves="h8 g8 i8 a1 j8 a3 k8 a5 b2"))
    moves = Engine().review(game, nodes=300, progress=seen.append)
    assert (moves[-1].cell, moves[-1].fault, moves[-1].best_line[0]) == ("b2", "missed win", "l8")
    assert [move.number for move in seen] == list(range(9, 0, -1))


@pytest.mark.parametrize("name", ["study.book", "study.db"])
def test_a_book_keeps_a_search_and_a_comment(tmp_path, name):
    path, position = tmp_path / name, Position("renju", moves="h8 i9 j6")
    with Book(path, write=True) as book:
        Engine(level=1).search(position, nodes=2000, book=book)
        assert book.moves(position) == []
        report = Engine().search(position, nodes=20_000, book=book)
        book.set_comment(position, "静か")
        with pytest.raises(ValueError, match="another program"):
            Book(path, write=True)
    with pytest.raises(ValueError, match="closed"):
        book.moves(position)
    book = Book(path)
    assert (book.moves(position)[0].cell, book.comment(position)) == (report.best_move, "静か")
    assert Engine().search(position, nodes=500, book=book).best_move == report.best_move
    with pytest.raises(ValueError, match="only to read"):
        book.set_comment(position, "")


def test_games_go_into_a_book_and_come_out(tmp_path):
    Record(WON).save(tmp_path / "game.sgf")
    with Book(tmp_path / "games.book", write=True) as book:
        book.import_file(tmp_path / "game.sgf")
        assert {(move.games, move.game_score) for move in book.moves(Position("renju"))} == {(1, 1)}
        book.export(Position("renju"), tmp_path / "tree.sgf")
    assert len(fivefold.read_records(tmp_path / "tree.sgf")[0].moves) == len(WON.moves)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: fivefold.read_records("nosuch.sgf"), FileNotFoundError, "nosuch.sgf"),
        (lambda: fivefold.parse_records("h8h8"), ValueError, "h8 is occupied"),
        (lambda: fivefold.parse_records(b"h8", encoding="klingon"), ValueError, "not a text encoding"),
        (lambda: Record(WON).save("game.doc"), ValueError, "`doc` is not a format"),
        (lambda: fivefold.solve(Position(), kind="vc2"), ValueError, "vcf or vct"),
        (lambda: Engine().review(Record(Position())), ValueError, "no moves"),
        (lambda: Book("nosuch.book"), FileNotFoundError, "nosuch.book"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
