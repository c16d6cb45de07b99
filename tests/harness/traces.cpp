#include "tests/harness/traces.h"

#include <cstdlib>

#include "formats/limits.h"
#include "formats/read_trace.h"
#include "tests/harness/harness.h"
#include "trace/slice_args.h"

namespace loopscope::test {

Trace TraceOf(std::string_view bytes, Detail detail) {
  ByteSource source = ByteSource::InMemory(bytes, kMaxTraceBytes);
  return ReadTrace(source, "", detail);
}

Lines SliceLines(const Trace& trace) {
  Lines lines;
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    std::string flags;
    for (int bit = 0; bit < 7; ++bit) {
      if (trace.Has(slice, 1 << bit)) flags += "AIUDSYG"[bit];
    }
    lines.push_back(fmt::format("{} {}+{}{}{}", trace.Name(slice), trace.slices.start[slice],
                                trace.slices.duration[slice], flags.empty() ? "" : " ", flags));
  }
  return lines;
}

Lines ProblemLines(const Trace& trace) {
  Lines lines;
  for (const Problem& problem : trace.problems)
    lines.push_back(fmt::format("{} {}", problem.kind, problem.count));
  std::ranges::sort(lines);
  return lines;
}

Lines LinkLines(const Trace& trace, const Links& links) {
  Lines lines;
  for (const Link& link : links.all())
    lines.push_back(trace.Name(link.from) + " > " + trace.Name(link.to));
  return lines;
}

Lines TrackLines(const Trace& trace) {
  Lines lines;
  for (TrackId id = 0; id < trace.tracks.size(); ++id) {
    lines.push_back(trace.TrackPath(id));
    const Counter counter = trace.tracks[id].counter.value_or(Counter());
    for (const Counter::Sample& sample : counter.samples())
      lines.back() += fmt::format(" {}={}", sample.time, sample.value);
  }
  return lines;
}

Lines WholeSliceLines(const Trace& trace) {
  Lines lines = SliceLines(trace);
  SliceArgs args(trace);
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    lines[slice] +=
        fmt::format(" [{}] self {} parent {} launch {} on {} {}", trace.Category(slice),
                    trace.slices.self[slice], trace.slices.parent[slice], trace.LaunchOf(slice),
                    trace.TrackPath(trace.slices.track[slice]), JsonText(args.Object(slice)));
  }
  return lines;
}

std::string PyTorchTrace(int rank, int64_t clock_base) {
  return fmt::format(
             R"({{"schemaVersion": 1, "distributedInfo": {{"rank": {}}}, "host_name": "box17.lab", "traceEvents": [)",
             rank) +
         R"json(
{"ph":"X","cat":"kernel","name":"gemm","pid":0,"tid":7,"ts":30,"dur":20,"args":{"correlation":11,"grid":[4,1,1]}},
{"ph":"X","cat":"user_annotation","name":"step","pid":90,"tid":90,"ts":10,"dur":190},
{"ph":"X","cat":"cpu_op","name":"aten::mm","pid":90,"tid":90,"ts":12,"dur":14,"args":{"Input Dims":[[2,3],[3,4]]}},
{"ph":"X","cat":"cuda_runtime","name":"cudaLaunchKernel","pid":90,"tid":90,"ts":20,"dur":4,"args":{"correlation":11}},
{"ph":"s","cat":"ac2g","name":"ac2g","id":11,"pid":90,"tid":90,"ts":20},
{"ph":"f","cat":"ac2g","name":"ac2g","id":11,"pid":0,"tid":7,"ts":30,"bp":"e"},
{"ph":"X","cat":"cpu_op","name":"aten::mm","pid":90,"tid":90,"ts":60,"dur":30,"args":{"Input Dims":[[8,3],[3,4]]}},
{"ph":"X","cat":"cuda_runtime","name":"cudaGraphLaunch","pid":90,"tid":90,"ts":70,"dur":5,"args":{"correlation":12}},
{"ph":"X","cat":"kernel","name":"gemm","pid":0,"tid":7,"ts":100,"dur":40,"args":{"correlation":12}},
{"ph":"X","cat":"kernel","name":"<b>relu","pid":0,"tid":7,"ts":141,"dur":9,"args":{"correlation":12}},
{"ph":"X","cat":"cpu_op","name":"MmBackward","pid":90,"tid":91,"ts":160,"dur":30},
{"ph":"s","cat":"fwdbwd","name":"fwdbwd","id":11,"pid":90,"tid":90,"ts":12},
{"ph":"f","cat":"fwdbwd","name":"fwdbwd","id":11,"pid":90,"tid":91,"ts":160,"bp":"e"},
{"ph":"i","name":"[memory]","pid":90,"tid":90,"ts":13,"args":{"Total Allocated":2048,"Device Type":1,"Device Id":0}},
{"ph":"M","name":"process_name","pid":90,"args":{"name":"python"}},
{"ph":"M","name":"process_name","pid":0,"args":{"name":"python"}},
{"ph":"M","name":"process_labels","pid":0,"args":{"labels":"GPU 0"}},
{"ph":"M","name":"thread_name","pid":90,"tid":"91","args":{"name":"autograd"}}
)json" + fmt::format(R"(], "baseTimeNanoseconds": {}}})", clock_base);
}

// Not through QProcess, whose way of forking the thread sanitizer cannot follow.
std::string Compressed(const char* program, std::string_view bytes) {
  const Scratch scratch;
  const std::string plain = scratch.Write("plain", bytes);
  const std::string command = fmt::format("{0} -c <'{1}' >'{1}.packed'", program, plain);
  if (std::system(command.c_str()) != 0) qFatal("%s failed", program);
  return ReadFile(plain + ".packed");
}

}  // namespace loopscope::test
