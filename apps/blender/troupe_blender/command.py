"""Finding and running the command-line tool."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path


class TroupeError(Exception):
    """A failure whose message is fit to show to the user."""


def find_program(configured: str) -> str:
    """The tool that the preferences name, else one beside the add-on, else the one on PATH."""
    if configured:
        if not Path(configured).is_file():
            raise TroupeError(f"There is no {configured}. Correct the program in the troupe add-on's preferences.")
        return configured
    found = shutil.which("troupe", path=Path(__file__).parent) or shutil.which("troupe")
    if found is None:
        raise TroupeError("troupe was not found. Choose the program in Edit > Preferences > Add-ons > troupe.")
    return found


def split_arguments(text: str) -> list[str]:
    """Splits at spaces outside quotes. A backslash is an ordinary character, as in Windows paths."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split = True
    lexer.escape = lexer.commenters = ""
    try:
        return list(lexer)
    except ValueError as error:
        raise TroupeError(f"Extra arguments: {error}") from error


def convert(program: str, arguments: Sequence[str]) -> list[str]:
    """Runs `troupe convert`, and returns the lines of its warnings."""
    return run(program, ["convert", *arguments])[1]


def run(program: str, arguments: Sequence[str]) -> tuple[str, list[str]]:
    """Returns what troupe printed, and the lines of its warnings."""
    try:
        done = subprocess.run(
            [program, *arguments],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env={**os.environ, "NO_COLOR": "1"},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            check=False,
        )
    except OSError as error:
        raise TroupeError(f"{program} could not be run: {error}") from error
    if done.returncode != 0:
        raise TroupeError(done.stderr.strip() or f"troupe ended with status {done.returncode}")
    return done.stdout, [line for line in done.stderr.splitlines() if line.strip() and not line.startswith("wrote ")]
