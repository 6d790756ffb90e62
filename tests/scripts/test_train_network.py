"""Runs tiny generations of scripts/train-network. Run `cargo build --release` first."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIVEFOLD = os.environ.get("FIVEFOLD", str(ROOT / "target/release/fivefold"))
SMALL = {"GAMES": "300", "NODES": "50", "EPOCHS": "2", "RATE": "0.02"}
SMALL |= {"SPRT": "0,100", "MATCH_NODES": "200", "MATCH_GAMES": "600"}


class Generation(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="with space ")))
        self.incumbent = self.folder / "freestyle.net"
        self.first = self.folder / "runs/freestyle/1"

    def start(self, stderr=None, **settings):
        environment = os.environ | SMALL | {"FIVEFOLD": FIVEFOLD, "NETWORKS": str(self.folder)} | settings
        command = [ROOT / "scripts/train-network", "freestyle", self.folder / "runs"]
        streams = {"stdout": subprocess.DEVNULL, "stderr": stderr}
        return subprocess.Popen(command, env=environment, start_new_session=True, **streams)

    def make_an_untrained_incumbent(self):
        games = self.folder / "games"
        for arguments in [
            ["selfplay", "--games", "200", "--nodes", "1", "--out", games],
            ["train", games, "--epochs", "1", "--rate", "0.000001", "--out", self.incumbent],
        ]:
            subprocess.run([FIVEFOLD, *arguments], stdout=subprocess.DEVNULL, check=True)

    def test_a_killed_generation_goes_on_and_its_winner_plays_the_next(self):
        self.make_an_untrained_incumbent()
        with self.start() as script:
            while script.poll() is None and not list(self.first.glob("*.checkpoint")):
                time.sleep(0.01)
            os.killpg(script.pid, signal.SIGKILL)
        self.assertFalse((self.first / "verdict").exists())
        games = {path: path.read_bytes() for path in self.first.glob("games/*")}
        self.assertEqual(len(games), 3)

        self.assertEqual(self.start().wait(), 0)
        self.assertEqual({path: path.read_bytes() for path in self.first.glob("games/*")}, games)
        self.assertIn("the challenger is now", (self.first / "verdict").read_text())
        winner = (self.first / "challenger.net").read_bytes()
        self.assertEqual(self.incumbent.read_bytes(), winner)

        self.assertEqual(self.start(GAMES="3", EPOCHS="1", MATCH_GAMES="2", SPRT="-10,10").wait(), 0)
        verdict = (self.first.with_name("2") / "verdict").read_text()
        self.assertIn("the incumbent stays", verdict, "two games prove nothing")
        self.assertEqual((self.first.with_name("2") / "incumbent.net").read_bytes(), winner)

    def test_each_round_is_played_by_a_fit_to_the_last_and_the_challenger_learns_from_all(self):
        shutil.copy(ROOT / "networks/freestyle.net", self.incumbent)
        settings = {"ROUNDS": "2", "ROUND_RATE": "0.001", "SIZES": "15", "GAMES": "400", "EPOCHS": "1"}
        self.assertEqual(self.start(**settings, MATCH_GAMES="2").wait(), 0)
        rounds, player = [self.first / "games", self.first / "games-2"], self.first / "round-2.net"
        [games] = rounds[1].iterdir()
        seed, again = games.name.split("seed")[1].split("-")[0], self.folder / "again"
        fit = ["--epochs", "1", "--rate"]
        for arguments in [
            ["selfplay", "--games", "200", "--nodes", "50", "--seed", seed, "--network", player, "--out", again],
            ["train", rounds[0], "--from", self.incumbent, *fit, "0.001", "--out", self.folder / "round-2.net"],
            ["train", *rounds, "--from", player, *fit, SMALL["RATE"], "--out", self.folder / "challenger.net"],
        ]:
            subprocess.run([FIVEFOLD, *arguments], stdout=subprocess.DEVNULL, check=True)
        # Threads finish their games in any order.
        self.assertEqual(sorted((again / games.name).read_bytes()), sorted(games.read_bytes()))
        for name in ["round-2.net", "challenger.net"]:
            self.assertEqual((self.first / name).read_bytes(), (self.folder / name).read_bytes())

    def test_a_challenger_that_loses_leaves_the_incumbent(self):
        shipped = ROOT / "networks/freestyle.net"
        shutil.copy(shipped, self.incumbent)
        self.assertEqual(self.start(RATE="0.5", EPOCHS="1").wait(), 0)
        self.assertIn("the incumbent stays", (self.first / "verdict").read_text())
        self.assertEqual(self.incumbent.read_bytes(), shipped.read_bytes())

    def test_no_two_pairs_of_the_match_share_an_opening(self):
        shutil.copy(ROOT / "networks/freestyle.net", self.incumbent)
        with self.start(subprocess.PIPE, EPOCHS="1", MATCH_GAMES="1701") as script:
            warnings = script.communicate()[1]
        self.assertEqual(script.returncode, 0, warnings)
        self.assertNotIn(b"the openings repeat", warnings)
        self.assertEqual(len(set((self.first / "openings.txt").read_text().split())), 851)


if __name__ == "__main__":
    unittest.main()
