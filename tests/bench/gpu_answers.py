"""Times `efficiency`, `modules` and `whatif` as whole processes, on a trace and on a larger one.

Usage: gpu_answers.py TRACE LARGER_TRACE

The commands take turns with `summary --details`, which loads the same data and does little else.
"""

import statistics
import sys

from trace_loading import LOOPSCOPE, measure

ROUNDS = 5
COMMANDS = {
    "summary --details": ["summary", "--details"],
    "efficiency": ["efficiency"],
    "modules": ["modules"],
    "whatif": ["whatif", "--scale", "aten::=0.5", "--no-launch-overhead"],
    "overview": ["overview"],
}


def main() -> None:
    traces = sys.argv[1:3]
    times: dict[tuple[str, str], list[float]] = {}
    for _ in range(ROUNDS):
        for name, command in COMMANDS.items():
            for trace in traces:
                seconds, _megabytes = measure([LOOPSCOPE, *command, trace, "--json"])
                times.setdefault((name, trace), []).append(seconds)
    for name in COMMANDS:
        small, large = (statistics.median(times[name, trace]) for trace in traces)
        print(f"{name:20}{small:6.2f} s{large:7.2f} s{large / small:6.1f} times")


if __name__ == "__main__":
    main()
