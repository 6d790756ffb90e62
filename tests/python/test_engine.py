import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import fivefold
import numpy as np
import pytest
from fivefold import Engine, Position, Stop

FORMATS = Path(__file__).resolve().parents[1] / "formats"
QUIET = Position(moves="a1 c2 o15")


def test_a_node_limit_repeats_and_progress_comes_on_the_callers_thread():
    seen = []
    report = Engine().search(QUIET, nodes=5000, lines=2, progress=lambda it: seen.append((threading.get_ident(), it)))
    assert {thread for thread, _ in seen} == {threading.get_ident()}
    assert seen[0][1].depth < seen[-1][1].depth
    assert len(report.lines) == 2 and report.lines == Engine().search(QUIET, nodes=5000, lines=2).lines
    assert Engine().search(QUIET, nodes=500, exclude=[report.best_move]).best_move != report.best_move


def test_two_threads_search_at_once():
    # Neither search can end before both are under way, and before this thread has run meanwhile.
    stop, begun = Stop(), [threading.Event(), threading.Event()]
    with ThreadPoolExecutor(2) as pool:
        searches = [pool.submit(Engine().search, QUIET, stop=stop, progress=lambda _, it=it: it.set()) for it in begun]
        were_running = all(event.wait(60) for event in begun) and not any(search.done() for search in searches)
        stop.stop()
    assert were_running
    assert all(search.result().best_move in QUIET.legal_moves() for search in searches)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
@pytest.mark.parametrize(
    "call",
    [
        "Engine().search(Position(moves='a1 c2 o15'), stop=Stop())",
        "Engine().review(Record(Position(moves='a1 c2 o15')), time_ms=1e6)",
    ],
)
def test_ctrl_c_ends_a_long_call(call):
    program = (
        "import os, signal, threading; from fivefold import *\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start(); {call}"
    )
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=120)
    assert ended.returncode == -signal.SIGINT and "KeyboardInterrupt" in ended.stderr


def test_an_exception_in_progress_ends_the_search_and_spares_the_engine():
    engine = Engine()
    with pytest.raises(RuntimeError, match="busy"):
        engine.search(QUIET, stop=Stop(), progress=lambda _: engine.clear())
    assert engine.search(QUIET, nodes=100).best_move in QUIET.legal_moves()


def test_a_batch_gives_what_its_positions_give_alone():
    chance, position, positions = np.random.default_rng(1), Position("renju", (9, 7)), []
    while position.outcome() is None:
        positions.append(position.copy())
        position.play(str(chance.choice(position.legal_moves())))
    batch = Engine().estimate([*positions, position])
    assert batch.win_rates[-1] in (0, 0.5) and not batch.policies[-1].any()
    for each, win_rate, policy in zip(positions, batch.win_rates, batch.policies, strict=False):
        alone = Engine().estimate([each])
        assert alone.win_rates[0] == win_rate and (alone.policies[0] == policy).all()
        assert policy.sum() == pytest.approx(1, abs=1e-4)
        assert {each.cell(*place) for place in np.argwhere(policy)} <= set(each.legal_moves())
    assert batch.draw_rates[-1] == 2 * batch.win_rates[-1] and batch.draw_rates[:-1].max() > 0
    assert (batch.draw_rates / 2 <= np.minimum(batch.win_rates, 1 - batch.win_rates) + 1e-6).all()
    assert Engine().estimate([]).policies.shape == (0, 15, 15)


def test_a_network_file_is_used():
    own, built_in = (Engine(network=it).estimate([QUIET]) for it in (FORMATS / "network-v1.net", None))
    assert (own.policies != built_in.policies).any()
    assert np.isnan(own.draw_rates[0]) and 0 < built_in.draw_rates[0] < 1


def test_self_play_comes_as_arrays_from_the_movers_side():
    data = fivefold.read_selfplay(FORMATS / "selfplay-v1.games")
    count = len(data.boards)
    assert count > 10 and all(it.shape == (count,) for it in (data.black_to_move, data.best_moves, data.games))
    own, other = data.boards.sum(axis=(2, 3), dtype=int).T
    assert ((own == other) == data.black_to_move).all() and (other - own <= 1).all()
    assert not data.boards.sum(axis=1).reshape(count, -1)[np.arange(count), data.best_moves].any()
    assert ((data.win_rates >= 0) & (data.win_rates <= 1)).all() and data.win_rates.std() > 0


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Engine(level=9), ValueError, "level must be from 1 to 8"),
        (lambda: Engine(threads=0), ValueError, "threads must be"),
        (lambda: Engine(network="nosuch.net"), ValueError, "nosuch.net"),
        (lambda: Engine().search(QUIET, nodes=-5), ValueError, "nodes must be"),
        (lambda: Engine().search(QUIET, time_ms=float("nan")), ValueError, "time_ms must be"),
        (lambda: Engine().search(QUIET, increment_ms=5), ValueError, "give game_ms"),
        (lambda: Engine().search(QUIET, exclude=QUIET.legal_moves()), ValueError, "no free cell"),
        (lambda: Engine().search(QUIET, progress=3), TypeError, "must be a function"),
        (lambda: Engine().search("h8"), TypeError, "Position"),
        (lambda: Engine().estimate([QUIET, Position(size=9)]), ValueError, "one size"),
        (lambda: fivefold.read_selfplay("nosuch.games"), FileNotFoundError, "nosuch.games"),
        (lambda: fivefold.read_selfplay(FORMATS / "game-v1.sgf"), ValueError, "self-play"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
