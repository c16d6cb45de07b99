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

import stored_messages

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


def stored_messages_as_cpp(patterns: list[str]) -> str:
    return "".join(
        f'QT_TRANSLATE_NOOP("{stored_messages.CONTEXT}", {json.dumps(text, ensure_ascii=False)});\n'
        for text in patterns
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


def missed_plurals(catalogue: Path) -> Iterator[str]:
    """lupdate passes silently over a call of `translate` whose count it cannot parse."""
    sources = [source.text or "" for source in ElementTree.parse(catalogue).iter("source")]
    for path in sorted(ROOT.glob("gui/**/*.cpp")):
        for text in re.findall(r'"([^"\\\n]*%L?n[^"\\\n]*)"', path.read_text("utf-8")):
            if not any(text in source for source in sources):
                yield f"lupdate did not find {text!r} in {path.name}"


def placeholders(text: str) -> set[str]:
    return set(re.findall(r"%L?[0-9n]", re.sub(r"%[TE](?=[0-9])", "%", text)))


def faults(catalogue: Path) -> Iterator[str]:
    for message in ElementTree.parse(catalogue).iter("message"):
        source = message.findtext("source", "")
        forms = message.findall("translation/numerusform") or message.findall("translation")
        if message.find("translation[@type]") is not None or not all(form.text for form in forms):
            yield f"no translation of {source!r}"
        elif any(placeholders(form.text or "") != placeholders(source) for form in forms):
            yield f"other placeholders than in {source!r}"


def faults_of_patterns(catalogue: Path, marked: dict[str, str]) -> Iterator[str]:
    """Each language must take the same arguments for messages as those before it, in `marked`."""
    path = f"context[name='{stored_messages.CONTEXT}']/message"
    for message in ElementTree.parse(catalogue).iterfind(path):
        source = message.findtext("source", "")
        if text := message.findtext("translation", ""):
            own = stored_messages.with_marks(source, text)
            if marked.setdefault(source, own) != own:
                yield f"other marks than in another language for {source!r}"
            if stored_messages.is_too_general(own):
                yield f"{source!r} is too general; list its forms in {stored_messages.RULES.name}"


def main() -> int:
    patterns, faults_of_rules = stored_messages.find_patterns()
    problems = [f"{stored_messages.RULES.name}: {fault}" for fault in faults_of_rules]
    marked: dict[str, str] = {}
    with tempfile.TemporaryDirectory() as folder:
        notes = Path(folder, "notes.cpp")
        code = demo_notes_as_cpp() + engine_messages_as_cpp() + stored_messages_as_cpp(patterns)
        notes.write_text(code, "utf-8")
        for original in sorted(ROOT.glob("translations/*.ts")):
            catalogue = Path(shutil.copy(original, folder)) if "--check" in sys.argv else original
            found = [*update(catalogue, notes), *faults(catalogue), *missed_plurals(catalogue)]
            found += faults_of_patterns(catalogue, marked)
            if catalogue.read_bytes() != original.read_bytes():
                found.append("out of date; run ./dev translations")
            problems += [f"{original.name}: {problem}" for problem in found]
    for problem in problems:
        print(problem)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
