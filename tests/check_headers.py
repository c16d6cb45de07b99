"""Checks that each header compiles alone, which a unity build never tries.

Usage: check_headers.py COMPILER BUILD_FOLDER

Each header gets the flags of a source in its own folder, from the build's compile_commands.json.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def flags_by_folder(build: Path) -> dict[Path, list[str]]:
    flags: dict[Path, list[str]] = {}
    for unit in json.loads((build / "compile_commands.json").read_text()):
        if "/Unity/" not in unit["file"]:
            continue
        words = shlex.split(unit["command"].replace("-isystem ", "-isystem"))
        own = [word for word in words if word.startswith(("-D", "-I", "-isystem", "-std", "-fPIC"))]
        for source in re.findall(r'#include "(.*)"', Path(unit["file"]).read_text()):
            # A folder's library has more sources than an entry point that lies in it.
            if Path(source).name not in ("main.cpp", "operator_new.cpp"):
                flags[Path(source).parent] = own
    return flags


def main() -> int:
    compiler, flags = sys.argv[1], flags_by_folder(Path(sys.argv[2]))

    def errors_of(header: Path) -> str:
        folder = next(parent for parent in header.parents if parent in flags)
        command = [compiler, *flags[folder], "-fsyntax-only", "-w", "-x", "c++", "-"]
        done = subprocess.run(
            command, input=f'#include "{header}"\n', capture_output=True, text=True, check=False
        )
        return done.stderr if done.returncode != 0 else ""

    headers = [header for tree in ("engine", "gui") for header in (ROOT / tree).rglob("*.h")]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = [errors for errors in pool.map(errors_of, headers) if errors]
    print(*failures, f"{len(headers) - len(failures)} of {len(headers)} headers compile alone")
    return 1 if failures or not headers else 0


if __name__ == "__main__":
    sys.exit(main())
