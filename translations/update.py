"""Brings the Qt Linguist files up to date with the sources and the bundled demos.

Usage: update.py [--check]

It lists each text that lacks a translation or whose placeholders differ, and then exits 1. With
--check it changes nothing, and a file that is out of date is a failure too.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
LUPDATE = "/usr/lib/qt6/bin/lupdate"


def demo_notes_as_cpp() -> str:
    """lupdate reads no JSON."""
    return "".join(
        f'QT_TRANSLATE_NOOP("Demos", {json.dumps(step["text"], ensure_ascii=False)});\n'
        for script in sorted(ROOT.glob("resources/demos/*.json"))
        for step in json.loads(script.read_text("utf-8")).get("steps", [])
        if step["command"] in ("caption", "call_out") and "text" in step
    )


def engine_messages_as_cpp() -> str:
    """The engine has no Qt, and marks its text as Tr("text"), with a note or a count after it."""
    text = r'"(?:\\.|[^"\\])*"'
    call = re.compile(rf"\bTr\(\s*((?:{text}\s*)+)(?:,\s*({text})|(,))?")
    sources = [*ROOT.glob("engine/**/*.cpp"), *ROOT.glob("gui/**/*.cpp")]
    return "".join(
        f'QT_TRANSLATE_N_NOOP("Engine", {source});\n'
        if has_count
        else f'QT_TRANSLATE_NOOP3("Engine", {source}, {note or chr(34) * 2});\n'
        for path in sorted(sources)
        for source, note, has_count in call.findall(path.read_text("utf-8"))
    )


def update(catalogue: Path, notes: Path) -> Iterator[str]:
    """Yields lupdate's complaints. Each means a text that would not be found at run time."""
    options = ["-silent", "-no-obsolete", "-locations", "none"]
    if catalogue.stem.endswith("_en"):
        options.append("-pluralonly")
    gui = str(ROOT / "gui")
    command = [LUPDATE, *options, gui, str(notes), "-I", gui, "-ts", str(catalogue)]
    done = subprocess.run(command, check=True, capture_output=True, text=True)
    yield from done.stderr.splitlines()


def placeholders(text: str) -> set[str]:
    return set(re.findall(r"%L?[0-9n]", text))


def faults(catalogue: Path) -> Iterator[str]:
    for message in ElementTree.parse(catalogue).iter("message"):
        source = message.findtext("source", "")
        forms = message.findall("translation/numerusform") or message.findall("translation")
        if message.find("translation[@type]") is not None or not all(form.text for form in forms):
            yield f"no translation of {source!r}"
        elif any(placeholders(form.text or "") != placeholders(source) for form in forms):
            yield f"other placeholders than in {source!r}"


def main() -> int:
    problems: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        notes = Path(folder, "notes.cpp")
        notes.write_text(demo_notes_as_cpp() + engine_messages_as_cpp(), "utf-8")
        for original in sorted(ROOT.glob("translations/*.ts")):
            catalogue = Path(shutil.copy(original, folder)) if "--check" in sys.argv else original
            found = [*update(catalogue, notes), *faults(catalogue)]
            if catalogue.read_bytes() != original.read_bytes():
                found.append("out of date; run ./dev translations")
            problems += [f"{original.name}: {problem}" for problem in found]
    for problem in problems:
        print(problem)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
