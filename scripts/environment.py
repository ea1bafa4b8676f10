"""Make .venv and install a requirements file into it, unless that has been done."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(requirements: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs on whatever Python the machine has)
        sys.exit("Polarhack Table needs Python 3.11 or later.")
    pinned = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    digest = hashlib.sha256(pinned).hexdigest()
    stamp = VENV / f"{requirements}.sha256"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Installing {requirements} into .venv ...", file=sys.stderr)
    if not any(PYTHON.parent.glob("pip*")) or not PYTHON.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt", clear=True)
    command = [PYTHON, "-m", "pip", "install", "--quiet", "-r", ROOT / requirements]
    if subprocess.run(command, check=False).returncode:
        sys.exit("The install failed. Check the network, and run this again.")
    stamp.write_text(digest)
