"""Turns the engine's messages in the Qt Linguist files into tables.

Those of report/language.h are searched by key, and those of report/from_english.h are matched.

Usage: embed.py OUT.cpp CATALOGUE.ts...
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import stored_messages

CONTEXT = "Engine"


def literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def translations(catalogue: Path) -> Iterator[tuple[str, str, str]]:
    """Yields the key, the singular and the plural of each message that is translated."""
    for message in ElementTree.parse(catalogue).iterfind(f"context[name='{CONTEXT}']/message"):
        note = message.findtext("comment", "")
        key = message.findtext("source", "") + (f"|{note}" if note else "")
        forms = message.findall("translation/numerusform") or message.findall("translation")
        texts = [form.text or "" for form in forms]
        if all(texts):
            yield key, texts[0], texts[1] if len(texts) > 1 else ""


def stored_lines(catalogue: Path) -> Iterator[str]:
    path = f"context[name='{stored_messages.CONTEXT}']/message"
    for message in ElementTree.parse(catalogue).iterfind(path):
        if text := message.findtext("translation", ""):
            yield f"{stored_messages.with_marks(message.findtext('source', ''), text)}\t{text}\n"


def main() -> None:
    tables = []
    languages = []
    stored = []
    for index, catalogue in enumerate(sorted(map(Path, sys.argv[2:]))):
        rows = sorted(translations(catalogue), key=lambda row: row[0].encode())
        lines = "".join(f"    {{{', '.join(map(literal, row))}}},\n" for row in rows)
        tables.append(f"constexpr Translation kTable{index}[] = {{\n{lines}}};\n")
        code = literal(catalogue.stem.removeprefix("loopscope_"))
        languages.append(f"{{{code}, kTable{index}}}")
        # One string needs no relocations, which would slow the start of every command.
        if text := "".join(f"\n    {literal(line)}" for line in stored_lines(catalogue)):
            stored.append(f"  if (language_code == {code}) return{text}sv;\n")
    Path(sys.argv[1]).write_text(
        '#include "report/from_english.h"\n#include "report/language.h"\n\n'
        '#pragma GCC diagnostic ignored "-Woverlength-strings"\n\n'
        "namespace loopscope::report {\n\n"
        + "\n".join(tables)
        + f"\nconstexpr Language kLanguages[] = {{{', '.join(languages)}}};\n\n"
        + "std::span<const Language> Languages() { return kLanguages; }\n\n"
        + "std::string_view StoredCatalogue([[maybe_unused]] std::string_view language_code) {\n"
        + "  using namespace std::string_view_literals;\n"
        + "".join(stored)
        + "  return {};\n}\n\n}\n",
        "utf-8",
    )


if __name__ == "__main__":
    main()
