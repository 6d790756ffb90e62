"""Breaks dist/Fivefold.zip in each way that the entry rules forbid. Run scripts/package-gomocup first."""

import re
import struct
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BRAIN = "pbrain-fivefold64.exe"
NARROW_BRAIN = "pbrain-fivefold.exe"


def check(members, name="Fivefold.zip"):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        with zipfile.ZipFile(path, "w") as archive:
            for member, content in members.items():
                archive.writestr(member, content)
        command = [sys.executable, ROOT / "scripts/package-gomocup", "--check", path]
        return subprocess.run(command, capture_output=True, text=True, check=False)


class EntryRules(unittest.TestCase):
    def setUp(self):
        with zipfile.ZipFile(ROOT / "dist/Fivefold.zip") as archive:
            self.exe = archive.read(BRAIN)
        self.narrow_exe = (ROOT / "dist" / NARROW_BRAIN).read_bytes()

    def with_header_word(self, offset, value):
        image = bytearray(self.exe)
        struct.pack_into("<H", image, struct.unpack_from("<I", image, 0x3C)[0] + offset, value)
        return bytes(image)

    def test_the_size_limit_is_exact(self):
        room = 8_000_000 - len(self.exe)
        self.assertEqual(check({BRAIN: self.exe, "data": bytes(room)}).returncode, 0)
        self.assertIn("8,000,001", check({BRAIN: self.exe, "data": bytes(room + 1)}).stderr)

    def test_each_broken_rule_is_named(self):
        cases = [
            ({"readme.txt": ""}, "64 in its name, not 0"),
            ({BRAIN: self.exe, "pbrain-b64.exe": ""}, "64 in its name, not 2"),
            ({f"bin/{BRAIN}": self.exe}, "top level"),
            ({"fivefold64.exe": self.exe}, "start with pbrain-"),
            ({NARROW_BRAIN: self.narrow_exe}, "64 in its name, not 0"),
            ({BRAIN: self.exe, NARROW_BRAIN: self.exe[:4096]}, "not a 32-bit"),
            ({BRAIN: self.exe, "pbrain-a.exe": "", "pbrain-b.exe": ""}, "only one exe without 64"),
            ({NARROW_BRAIN: re.sub(rb"(?i)kernel32\.dll", b"libgcc_s.dll", self.narrow_exe)}, "needs libgcc_s.dll"),
            ({BRAIN: self.exe, "helper.DLL": ""}, "helper.DLL"),
            ({BRAIN: re.sub(rb"(?i)kernel32\.dll", b"libgcc_s.dll", self.exe)}, "needs libgcc_s.dll"),
            ({BRAIN: self.with_header_word(4, 0x14C)}, "not a 64-bit"),
            ({BRAIN: self.with_header_word(24 + 68, 2)}, "not a console"),
            ({BRAIN: self.exe[:500]}, "not a 64-bit"),
        ]
        for members, cause in cases:
            with self.subTest(cause):
                result = check(members)
                self.assertEqual(result.returncode, 1)
                self.assertIn(cause, result.stderr)

    def test_the_zip_has_no_prefix(self):
        self.assertIn("prefix", check({BRAIN: self.exe}, "pbrain-fivefold.zip").stderr)


if __name__ == "__main__":
    unittest.main()
