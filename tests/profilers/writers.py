"""Writes made-up recordings in the formats of other profilers, for fixtures and benchmarks."""

import csv
import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Stack = Sequence[str]  # Outermost first.


def varint(number: int) -> bytes:
    digits = bytearray()
    while number > 127:
        digits.append(number & 127 | 128)
        number >>= 7
    digits.append(number)
    return bytes(digits)


def field(number: int, value: int | str | bytes) -> bytes:
    """One field of a protobuf message."""
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    data = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(data)) + data


@dataclass
class Launch:
    """A kernel, and the call that started it. Times are nanoseconds."""

    kernel: str
    gpu: int
    called: int
    start: int
    duration: int
    operator: str = "fusion"


CALL_NS = 4000


def xplane(launches: Sequence[Launch]) -> bytes:
    def plane(name: str, line: str, events: Iterable[tuple[str, int, int, bytes]]) -> bytes:
        ids: dict[str, int] = {}
        body = b"".join(
            field(
                4,
                field(1, ids.setdefault(title, len(ids) + 1))
                + field(2, start * 1000)
                + field(3, duration * 1000)
                + stats,
            )
            for title, start, duration, stats in events
        )

        def table(number: int, names: dict[str, int]) -> bytes:
            return b"".join(
                field(number, field(1, key) + field(2, field(1, key) + field(2, text)))
                for text, key in names.items()
            )

        lines = field(3, field(1, 7) + field(2, line) + field(3, 1_000_000) + body)
        stat_names = {"correlation_id": 1, "hlo_op": 2, "kernel_details": 3}
        return field(1, field(2, name) + lines + table(4, ids) + table(5, stat_names))

    def correlation(index: int) -> bytes:
        return field(4, field(1, 1) + field(3, index + 1))

    def details(one: Launch) -> bytes:
        return field(4, field(1, 2) + field(5, one.operator)) + field(
            4, field(1, 3) + field(5, "regs:32 grid:8,1,1 block:128,1,1")
        )

    planes = [
        plane(
            f"/device:GPU:{gpu}",
            "Stream #7(Compute)",
            (
                (one.kernel, one.start, one.duration, correlation(i) + details(one))
                for i, one in enumerate(launches)
                if one.gpu == gpu
            ),
        )
        for gpu in sorted({one.gpu for one in launches})
    ]
    calls = (
        ("cuLaunchKernel", one.called, CALL_NS, correlation(i)) for i, one in enumerate(launches)
    )
    return b"".join([*planes, plane("/host:CPU", "python", calls)])


# Agent 0 is the CPU.
BOOT_NS = 5_000_000_000_000
MODEL = "AMD Instinct MI300X"


def write_csv(path: Path, header: str, rows: Iterable[Sequence[Any]]) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        writer.writerow(header.split())
        writer.writerows(rows)


def rocprof_csv(folder: Path, launches: Sequence[Launch]) -> None:
    folder.mkdir(exist_ok=True)
    write_csv(
        folder / "9_agent_info.csv",
        "Node_Id Logical_Node_Id Agent_Type Product_Name",
        [(0, 0, "CPU", "a processor"), (1, 1, "GPU", MODEL), (2, 2, "GPU", MODEL)],
    )
    write_csv(
        folder / "9_hip_api_trace.csv",
        "Domain Function Process_Id Thread_Id Correlation_Id Start_Timestamp End_Timestamp",
        (
            ("HIP_RUNTIME_API", "hipLaunchKernel", 9, 9, i + 1, start, start + CALL_NS)
            for i, start in enumerate(BOOT_NS + one.called for one in launches)
        ),
    )
    write_csv(
        folder / "9_kernel_trace.csv",
        "Kind Agent_Id Queue_Id Stream_Id Thread_Id Kernel_Name Correlation_Id Start_Timestamp "
        "End_Timestamp Workgroup_Size_X Workgroup_Size_Y Workgroup_Size_Z Grid_Size_X Grid_Size_Y "
        "Grid_Size_Z",
        (
            ["KERNEL_DISPATCH", f"Agent {one.gpu + 1}", 1, 0, 9, one.kernel, i + 1]
            + [BOOT_NS + one.start, BOOT_NS + one.start + one.duration, 64, 1, 1, 512, 1, 1]
            for i, one in enumerate(launches)
        ),
    )


def kernel_ids(launches: Sequence[Launch]) -> dict[str, int]:
    return {name: i + 1 for i, name in enumerate(dict.fromkeys(one.kernel for one in launches))}


def rocprof_json(path: Path, launches: Sequence[Launch]) -> None:
    ids = kernel_ids(launches)

    def record(kind: int, index: int, start: int, duration: int) -> dict[str, Any]:
        return {
            "kind": kind,
            "operation": 0,
            "thread_id": 9,
            "correlation_id": {"internal": index + 1, "external": 0},
            "start_timestamp": BOOT_NS + start,
            "end_timestamp": BOOT_NS + start + duration,
        }

    def dispatch(index: int, one: Launch) -> dict[str, Any]:
        return record(1, index, one.start, one.duration) | {
            "dispatch_info": {
                "agent_id": {"handle": 101 + one.gpu},
                "queue_id": {"handle": 1},
                "kernel_id": ids[one.kernel],
                "workgroup_size": {"x": 64, "y": 1, "z": 1},
                "grid_size": {"x": 512, "y": 1, "z": 1},
            }
        }

    head = {
        "metadata": {"pid": 9},
        "agents": [
            {"id": {"handle": 101 + gpu}, "type": 2, "gpu_index": gpu, "product_name": MODEL}
            for gpu in (0, 1)
        ],
        "kernel_symbols": [{"kernel_id": i, "formatted_kernel_name": k} for k, i in ids.items()],
        "strings": {
            "buffer_records": [
                {"kind": "HIP_RUNTIME_API", "operations": ["hipLaunchKernel"]},
                {"kind": "KERNEL_DISPATCH", "operations": []},
            ]
        },
    }
    lists = {
        "kernel_dispatch": (dispatch(i, one) for i, one in enumerate(launches)),
        "hip_api": (record(0, i, one.called, CALL_NS) for i, one in enumerate(launches)),
    }
    with path.open("w") as file:
        file.write(f'{{"rocprofiler-sdk-tool": [{json.dumps(head)[:-1]}, "buffer_records": {{')
        for place, (name, records) in enumerate(lists.items()):
            file.write(f'{", " if place else ""}"{name}": [')
            file.writelines(f"{',' if i else ''}\n{json.dumps(r)}" for i, r in enumerate(records))
            file.write("]")
        file.write("}}]}\n")


def rocpd(path: Path, launches: Sequence[Launch], schema: int) -> None:
    """Schema 4 keeps a record's times and its place in tables of their own."""
    path.unlink(missing_ok=True)
    database = sqlite3.connect(path)
    database.execute("PRAGMA page_size = 512")

    def table(name: str, columns: str, rows: Iterable[Sequence[Any]]) -> None:
        names = [f'"{column}"' for column in columns.split()]
        title = f"rocpd_{name}_0a1b"
        database.execute(f"CREATE TABLE {title} (id INTEGER PRIMARY KEY, {', '.join(names)})")
        database.executemany(f"INSERT INTO {title} VALUES (NULL{', ?' * len(names)})", rows)

    ids = kernel_ids(launches)
    table("string", "string", [("hipLaunchKernel",), ("HIP_RUNTIME_API",)])
    table("info_process", "pid", [(9,)])
    table("info_thread", "tid", [(9,)])
    table("info_agent", "type type_index product_name", [("GPU", gpu, MODEL) for gpu in (0, 1)])
    table("info_kernel_symbol", "display_name", [(name,) for name in ids])
    # A call and its kernel have an event each, and share its stack_id.
    count = len(launches)
    events = ((i % count + 1, 0, 2, "{}") for i in range(2 * count))
    table("event", "stack_id correlation_id category_id extdata", events)
    calls = [(BOOT_NS + one.called, BOOT_NS + one.called + CALL_NS) for one in launches]
    runs = [(BOOT_NS + one.start, BOOT_NS + one.start + one.duration) for one in launches]
    if schema == 4:
        table("timestamp", "value", ((time,) for span in calls + runs for time in span))
        places = [(1, 1, gpu + 1, 1, 0) for gpu in (0, 1)]
        table("track", "pid tid agent_id queue_id stream_id", places)
        columns = where = "start_id end_id track_id"
        regions = [(2 * i + 1, 2 * i + 2, 1) for i in range(count)]
        kernels = [(2 * i + 1, 2 * i + 2, one.gpu + 1) for i, one in enumerate(launches, count)]
    else:
        columns = "start end pid tid"
        where = columns + " agent_id queue_id stream_id"
        regions = [(*span, 1, 1) for span in calls]
        kernels = [
            (*span, 1, 1, one.gpu + 1, 1, 0) for span, one in zip(runs, launches, strict=True)
        ]
    table("region", columns + " event_id name_id", ((*r, i + 1, 1) for i, r in enumerate(regions)))
    sizes = " ".join(f"{what}_size_{axis}" for what in ("grid", "workgroup") for axis in "xyz")
    table(
        "kernel_dispatch",
        f"{where} event_id kernel_id {sizes}",
        (
            (*row, count + i + 1, ids[one.kernel], 512, 1, 1, 64, 1, 1)
            for i, (row, one) in enumerate(zip(kernels, launches, strict=True))
        ),
    )
    database.commit()
    database.close()


def names_in(samples: Sequence[tuple[Stack, int]]) -> dict[str, int]:
    names = dict.fromkeys(name for stack, _ in samples for name in stack)
    return {name: index for index, name in enumerate(names)}


def folded(samples: Sequence[tuple[Stack, int]]) -> str:
    return "".join(f"{';'.join(stack)} {count}\n" for stack, count in samples)


def speedscope(samples: Sequence[tuple[Stack, int]]) -> str:
    """Each count stands for 10 ms."""
    ids = names_in(samples)
    profile = {
        "type": "sampled",
        "name": "main thread",
        "unit": "milliseconds",
        "samples": [[ids[name] for name in stack] for stack, _ in samples],
        "weights": [10 * count for _, count in samples],
    }
    return json.dumps(
        {
            "$schema": "https://www.speedscope.app/file-format-schema.json",
            "shared": {"frames": [{"name": name} for name in ids]},
            "profiles": [profile],
        }
    )


def pprof(samples: Sequence[tuple[Stack, int]]) -> bytes:
    """Each count stands for 10 ms."""
    ids = names_in(samples)
    strings = ["", "samples", "count", "cpu", "nanoseconds"]
    parts = [field(1, field(1, 1) + field(2, 2)), field(1, field(1, 3) + field(2, 4))]
    for stack, count in samples:
        places = b"".join(varint(ids[name] + 1) for name in reversed(stack))
        parts.append(field(2, field(1, places) + field(2, varint(count) + varint(count * 10**7))))
    for index in ids.values():
        parts.append(field(4, field(1, index + 1) + field(4, field(1, index + 1))))
        parts.append(field(5, field(1, index + 1) + field(2, len(strings) + index)))
    return b"".join(parts + [field(6, text) for text in [*strings, *ids]])


class Allocator:
    """Keeps a history as PyTorch's caching allocator does, in one segment."""

    BASE = 0x7F0000000000

    def __init__(self, segment_bytes: int) -> None:
        self.segment_bytes = segment_bytes
        self.events: list[dict[str, Any]] = []
        self.live: dict[int, tuple[int, list[dict[str, Any]]]] = {}
        self.frames: dict[str, dict[str, Any]] = {}

    def frames_of(self, stack: Stack) -> list[dict[str, Any]]:
        """A frame is written as "file:line:function"."""
        for text in stack:
            if text not in self.frames:
                file, line, name = text.rsplit(":", 2)
                self.frames[text] = {"filename": file, "line": int(line), "name": name}
        return [self.frames[text] for text in reversed(stack)]

    def note(self, action: str, size: int, frames: list[dict[str, Any]], **more: int) -> None:
        time = 1_700_000_000_000_000 + 100 * len(self.events)
        event = {"action": action, "size": size, "stream": 0, "time_us": time}
        self.events.append(event | more | {"frames": list(frames)})

    def allocate(self, offset: int, size: int, stack: Stack) -> None:
        self.live[offset] = size, self.frames_of(stack)
        self.note("alloc", *self.live[offset], addr=self.BASE + offset)

    def free(self, offset: int) -> None:
        block = self.live.pop(offset)
        for action in ("free_requested", "free_completed"):
            self.note(action, *block, addr=self.BASE + offset)

    def snapshot(self) -> dict[str, Any]:
        blocks = []
        end = 0
        for offset, (size, frames) in [*sorted(self.live.items()), (self.segment_bytes, (0, []))]:
            parts = [
                (end, offset - end, "inactive", []),
                (offset, size, "active_allocated", frames),
            ]
            blocks += [
                {"address": self.BASE + at, "size": n, "requested_size": n, "state": s, "frames": f}
                for at, n, s, f in parts
                if n > 0
            ]
            end = offset + size
        segment = {"device": 0, "address": self.BASE, "total_size": self.segment_bytes, "stream": 0}
        return {
            "segments": [segment | {"segment_type": "large", "blocks": blocks}],
            "device_traces": [self.events],
        }
