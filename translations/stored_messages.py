"""Finds the messages that are made in English and translated only when they are shown.

Those are the causes of errors, blockers, problems, notes and advice. They are not marked in the
sources, so every string literal that reads like prose counts as one, unless stored_messages.txt
says otherwise. engine/report/from_english.h explains how a message is recognised.
"""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

CONTEXT = "Stored"
ROOT = Path(__file__).resolve().parent.parent
RULES = ROOT / "translations/stored_messages.txt"

STRING = r'"((?:\\.|[^"\\\n])*)"'
PIECE = re.compile(rf'{STRING}|R"(?P<mark>\w*)\((?P<raw>.*?)\)(?P=mark)"', re.S)
# Comments and characters are matched only to be passed over.
TOKEN = re.compile(
    rf"//[^\n]*|/\*.*?\*/|'(?:\\.|[^'\\\n]){{1,4}}'|(?P<literal>(?:(?:{PIECE.pattern})\s*)+)", re.S
)
PROSE = re.compile(r"[a-zA-Z]{2,}[,:;]? [a-zA-Z'{]|\} [a-z]{2,}|^a? [a-z]{2,}|^[a-z]{2,} $")
ERROR_CALL = re.compile(r'\b(InputError|RunError)\([^";]*$')
# These are translated where they are made, or report a bug in Loopscope.
OTHER_CALL = re.compile(
    rf"\b(Tr|tr|translate|MisuseError|out_of_range)\(\s*((?:{STRING}\s*)+,\s*)?$"
)
FIELD = re.compile(r"\{\{|\}\}|\{(\w*)(?::[^{}]*)?\}")


@dataclass
class Rules:
    """The contents of stored_messages.txt."""

    only_errors: list[str] = field(default_factory=list)
    forms: dict[str, list[str]] = field(default_factory=dict)


def read_rules() -> Rules:
    rules = Rules()
    forms: list[str] = []
    for line in RULES.read_text("utf-8").splitlines():
        if line.startswith("only errors: "):
            rules.only_errors.append(line.removeprefix("only errors: "))
        elif line.startswith('"'):
            forms = rules.forms.setdefault(line[1:-1], [])
        elif line.startswith('  "'):
            forms.append(line[3:-1])
    return rules


def literals(code: str) -> Iterator[tuple[str, str]]:
    """Yields each string literal, and the code that leads up to it."""
    for token in TOKEN.finditer(code):
        if token["literal"]:
            pieces = PIECE.findall(token["literal"])
            text = "".join(raw or plain.replace('\\"', '"') for plain, _, raw in pieces)
            yield text, code[max(0, token.start() - 200) : token.start()]


def pattern_of(literal: str) -> str:
    """Turns fmt's "{} has {:.0f}" into "%1 has %2". A space at the end awaits an argument."""
    unnamed = itertools.count()
    names: dict[str, int] = {}

    def placeholder(match: re.Match[str]) -> str:
        name = match[1]
        if name is None:
            return match[0][0]
        if name.isalpha():
            return f"%{names.setdefault(name, len(names) + 1)}"
        return f"%{(int(name) if name else next(unnamed)) + 1}"

    return FIELD.sub(placeholder, literal + "{}" if literal.endswith(" ") else literal)


def is_message(text: str, before: str, only_errors: bool) -> bool:
    if ERROR_CALL.search(before):
        return re.search("[a-z]{2}", FIELD.sub("", text)) is not None
    is_prose = "\n" not in text and not text.startswith("^") and PROSE.search(text) is not None
    return is_prose and not only_errors and not OTHER_CALL.search(before)


def is_too_general(marked: str) -> bool:
    """Whether a name could be taken for this message, or its arguments not be told apart."""
    words = re.findall("[a-zA-Z]+", re.sub(r"%[TE]", "", marked))
    least_words = 2 if re.match(r"%E?\d", marked) else 1
    has_neighbours = re.search(r"%[TE]?\d%[TE]?\d", marked) is not None
    return " " not in marked or len(words) < least_words or has_neighbours


def with_marks(pattern: str, translation: str) -> str:
    """A translation says which arguments are messages, by writing %T1 or %E1 for %1."""
    marks = {number: mark for mark, number in re.findall(r"%([TE])(\d)", translation)}
    return re.sub(r"%(\d)", lambda slot: f"%{marks.get(slot[1], '')}{slot[1]}", pattern)


def find_patterns() -> tuple[list[str], list[str]]:
    """Returns the patterns of all messages, and the faults of the rules."""
    rules = read_rules()
    patterns: set[str] = set()
    unused = set(rules.forms)
    globs = ("engine/**/*.cpp", "engine/**/*.h", "gui/**/*.cpp", "gui/**/*.h")
    for path in itertools.chain.from_iterable(map(ROOT.glob, globs)):
        only_errors = path.relative_to(ROOT).as_posix().startswith(tuple(rules.only_errors))
        for text, before in literals(path.read_text("utf-8")):
            if text in rules.forms:
                unused.discard(text)
                patterns.update(map(pattern_of, rules.forms[text]))
            elif is_message(text, before, only_errors):
                patterns.add(pattern_of(text))
    return sorted(patterns), [f"no source has {text!r}" for text in sorted(unused)]
