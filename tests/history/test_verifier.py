"""docs/fair-deal.md is enough to check a shoe. Nothing here imports the engine."""

import re
import subprocess
import sys
from pathlib import Path

from tests.history import verifier

PAGE = (Path(__file__).parents[2] / "docs" / "fair-deal.md").read_text(encoding="utf-8")
VECTOR = dict(re.findall(r"^\| (.+?) \| `([\w ]+)` \|$", PAGE, re.MULTILINE))
SECRET = bytes.fromhex(VECTOR["Secret"])


def run(secret, *cards):
    """Isolated, so that the engine could not be imported."""
    command = [sys.executable, "-I", "-S", verifier.__file__, VECTOR["Fingerprint"], secret, "6", *cards]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_description_gives_the_test_vector():
    assert verifier.block(SECRET, "shoe", 0).hex() == VECTOR["Block 0 of `shoe`"]
    assert verifier.order(SECRET, 1) == VECTOR["One deck"].split()
    assert verifier.order(SECRET, 6)[:13] == VECTOR["Six decks begin"].split()
    assert verifier.order(SECRET, 6, pack=verifier.SPANISH_PACK)[:13] == VECTOR["Six Spanish decks begin"].split()
    assert verifier.order(SECRET, 2, ["As", "Kh", "As"])[:13] == VECTOR["Two decks, set to As Kh As, begin"].split()
    assert verifier.shuffle(verifier.PACK, SECRET, "pack-0")[:13] == VECTOR["`pack-0` begins"].split()


def test_the_documented_command_passes_a_fair_shoe():
    done = run(SECRET.hex(), "Kh", "6d", "Kc", "4s")
    assert done.returncode == 0
    assert done.stdout.startswith("Fair") and done.stdout in PAGE


def test_a_spanish_shoe_passes_only_as_one():
    cards = VECTOR["Six Spanish decks begin"].split()
    assert (run(SECRET.hex(), "--spanish", *cards).returncode, run(SECRET.hex(), *cards).returncode) == (0, 1)


def test_a_tampered_shoe_is_caught():
    assert run(SECRET.hex(), "Kh", "Kc", "6d").stderr == "Not fair: card 2 should have been 6d, not Kc.\n"
    assert run(SECRET[::-1].hex()).stderr == "Not fair: the secret does not have that fingerprint.\n"
