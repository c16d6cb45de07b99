"""Turns the engine's messages in the Qt Linguist files into the tables of report/language.h.

Usage: embed.py OUT.cpp CATALOGUE.ts...
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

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


def main() -> None:
    tables = []
    languages = []
    for index, catalogue in enumerate(sorted(map(Path, sys.argv[2:]))):
        rows = sorted(translations(catalogue), key=lambda row: row[0].encode())
        lines = "".join(f"    {{{', '.join(map(literal, row))}}},\n" for row in rows)
        tables.append(f"constexpr Translation kTable{index}[] = {{\n{lines}}};\n")
        languages.append(f"{{{literal(catalogue.stem.removeprefix('loopscope_'))}, kTable{index}}}")
    Path(sys.argv[1]).write_text(
        '#include "report/language.h"\n\nnamespace loopscope::report {\n\n'
        + "\n".join(tables)
        + f"\nconstexpr Language kLanguages[] = {{{', '.join(languages)}}};\n\n"
        + "std::span<const Language> Languages() { return kLanguages; }\n\n}\n",
        "utf-8",
    )


if __name__ == "__main__":
    main()
