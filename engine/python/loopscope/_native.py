"""Calls the functions of interface.cpp. ctypes releases the interpreter's lock during each."""

from __future__ import annotations

import ctypes
import functools
import json
import os
import threading
import warnings
import weakref
from collections.abc import Sequence
from ctypes import POINTER, c_char_p, c_int, c_void_p
from pathlib import Path
from typing import Any, NoReturn


class Error(Exception):
    """Something that Loopscope could not do. Its text is what the command would print."""


class InputError(Error, ValueError):
    """A file, an option or a query cannot be used as it is."""


class TraceWarning(UserWarning):
    """A result may be wrong or incomplete, for example because the file is cut short."""


_library = ctypes.CDLL(str(Path(__file__).with_name("libloopscope_python.so")))
_new = ctypes.CFUNCTYPE(c_void_p)(("loopscope_call_new", _library))
_free = ctypes.CFUNCTYPE(None, c_void_p)(("loopscope_call_free", _library))
_cancel = ctypes.CFUNCTYPE(None, c_void_p)(("loopscope_call_cancel", _library))
_run = ctypes.CFUNCTYPE(c_char_p, c_void_p, c_char_p, POINTER(c_void_p), POINTER(c_char_p))(
    ("loopscope_call_run", _library)
)
_stream = ctypes.CFUNCTYPE(c_void_p, c_void_p, c_void_p)(("loopscope_call_stream", _library))
_main = ctypes.CFUNCTYPE(c_int, c_int, POINTER(c_char_p))(("loopscope_main", _library))
_new_capsule = ctypes.PYFUNCTYPE(ctypes.py_object, c_void_p, c_void_p, c_void_p)(
    ("PyCapsule_New", ctypes.pythonapi)
)
_CAPSULE_NAME = c_char_p.in_dll(_library, "loopscope_capsule_name")


class Call:
    """A request that has been answered. It owns the trace or the table that it has made."""

    def __init__(self, verb: str, inputs: Sequence[Call] = (), words: Sequence[str] = ()) -> None:
        if any("\0" in word for word in words):
            raise InputError("a name or a query has a null character in it")
        self._handle: int = _new()
        weakref.finalize(self, _free, self._handle)
        self.answer: dict[str, Any] = json.loads(self._wait_for_answer(verb, inputs, words))
        if "error" in self.answer:
            kinds = {"input": InputError, "memory": MemoryError, "other": Error}
            raise kinds[self.answer["kind"]](self.answer["error"])

    def _wait_for_answer(self, verb: str, inputs: Sequence[Call], words: Sequence[str]) -> bytes:
        """The work has a thread of its own, so that this one can be interrupted and cancel it."""
        texts = (c_char_p * (len(words) + 1))(*map(os.fsencode, words))
        answers: list[bytes] = []
        done = threading.Event()

        def work() -> None:
            try:
                handles = (c_void_p * (len(inputs) + 1))(*(call._handle for call in inputs))
                answers.append(_run(self._handle, verb.encode(), handles, texts))
            finally:
                done.set()

        try:
            threading.Thread(target=work, name="loopscope").start()
            done.wait()
        except BaseException:
            _cancel(self._handle)
            raise
        return answers[0]

    def warn(self, stacklevel: int) -> None:
        for message in dict.fromkeys(self.answer["messages"]):
            warnings.warn(message, TraceWarning, stacklevel=stacklevel + 1)

    def arrow_capsule(self) -> object:
        stream = _stream(self._handle, ctypes.pythonapi.PyCapsule_GetPointer)
        return _new_capsule(stream, _CAPSULE_NAME, _library.loopscope_capsule_free)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a trace or a table cannot leave its process; open the file in the other")


@functools.cache
def description() -> dict[str, Any]:
    return Call("describe").answer


def run_command_line(arguments: Sequence[bytes]) -> int:
    status: int = _main(len(arguments), (c_char_p * (len(arguments) + 1))(*arguments))
    return status
