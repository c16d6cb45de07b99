"""What the analyses and the queries return."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ._native import Call, Error, description


def _styled(html: str) -> str:
    style = Path(description()["resources"], "report", "tables.css").read_text(encoding="utf-8")
    # The other two classes keep a notebook from taking dollar signs in names for a formula.
    return (
        f'<style>{style}</style><div class="loopscope tex2jax_ignore mathjax_ignore">{html}</div>'
    )


class Result(dict[str, Any]):
    """The keys of a command's JSON. It prints as the command does, and as tables in a notebook."""

    def __init__(self, data: dict[str, Any], text: str = "", html: str = "") -> None:
        super().__init__(data)
        self._text = text
        self._html = html

    def __repr__(self) -> str:
        return self._text.rstrip("\n") or super().__repr__()

    def _repr_html_(self) -> str | None:
        return _styled(self._html) if self._html else None


class CheckFailed(Error):
    """A comparison is over the limit of `fail_above`. `result` has all of it."""

    def __init__(self, message: str, result: Result) -> None:
        super().__init__(message, result)
        self.result = result

    def __str__(self) -> str:
        return str(self.args[0])


class Table:
    """Rows in Arrow's layout, which may be read any number of times and may outlast their trace.

    Give it to `pyarrow.table`, `polars.DataFrame` or `pandas.DataFrame.from_arrow`, or name its
    variable in a query of DuckDB's.
    """

    def __init__(self, call: Call) -> None:
        self._call = call
        self.columns: list[str] = call.answer["columns"]

    def __len__(self) -> int:
        return int(self._call.answer["rows"])

    def rows(self) -> list[list[int | float | str | None]]:
        """The rows of a query as plain lists, for which no other package is needed."""
        if "text" not in self._call.answer:
            raise Error("only a query has rows(). Use trace.query('SELECT ... FROM slice')")
        rows: list[list[int | float | str | None]] = Call("rows", [self._call]).answer["rows"]
        return rows

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._call.arrow_capsule()

    def __repr__(self) -> str:
        text: str = self._call.answer.get("text", "")
        return text.rstrip("\n") or f"<{len(self):,} rows of {', '.join(self.columns)}>"

    def _repr_html_(self) -> str | None:
        return _styled(self._call.answer["html"]) if "html" in self._call.answer else None
