#include "formats/unread_kinds.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/perf/perf_data.h"
#include "support/program_files.h"
#include "support/regex.h"

namespace loopscope::inline formats {
namespace {

// Either pattern is enough. In the advice, {file} is the file, and {csv} is that with the
// extension .csv, and so on.
struct UnreadKind {
  const char* content;
  const char* name;
  const char* advice;
};

constexpr const char* kNever = R"([^\x00-\xff])";

constexpr auto kUnreadKinds = std::to_array<UnreadKind>({
    {"^NVIDIA Tegra Profiler Report", R"(\.(nsys-rep|qdrep)$)",
     "only Nsight Systems can read its reports. Export this one, and open the result: "
     "nsys export --type sqlite -o {sqlite} {file}"},
    {R"(^NVR\x00)", R"(\.(ncu-rep|nsight-cuprof-report)$)",
     "only Nsight Compute can read its reports. Export this one, and open the result: "
     "ncu --import {file} --csv --page details > {csv}"},
    {R"(^(\xFF\xFE|\xFE\xFF))", kNever, "the text is UTF-16. Save it as UTF-8"},
    {"^version https://git-lfs", kNever,
     "this is a Git LFS pointer. Fetch the file itself with git lfs pull"},
    {R"(^(7z\xBC\xAF|Rar!))", kNever,
     "this is a 7z or RAR archive. Unpack it first, or pack the traces as .tar.gz or .zip"},
    {R"re(^\s*\{(?s:.{0,300})"schema"(?s:.{0,500})"nodes")re", kNever,
     "this is a PyTorch execution trace, which has operators and no durations. Open the trace that "
     "was recorded with it, from profiler.export_chrome_trace(\"trace.json\")"},
    {kNever, R"(\.et$)",
     "this is a Chakra execution trace, which is meant for simulators. Open the PyTorch trace that "
     "it was made from, from profiler.export_chrome_trace(\"trace.json\")"},
    {R"(^\s*\[\s*\[\s*(-?\d+\s*,\s*){3}-?\d+\s*\])", kNever,
     "this is a raw memory timeline from PyTorch's export_memory_timeline, which has no stacks. "
     "Open a snapshot from torch.cuda.memory._dump_snapshot(\"snapshot.pickle\"), or a trace that "
     "was recorded with profile_memory=True"},
    {R"re(^\s*\[\s*\{[^{}]*"(startComputeMs|latencyMs)")re", kNever,
     "these are the latencies of trtexec's runs. For the times of its layers, run: "
     "trtexec --onnx=MODEL.onnx --separateProfileRun --exportProfile=profile.json"},
    {R"(^(ftrt|ptrt))", R"(\.(engine|trt|plan)$)",
     "this is a TensorRT engine. Profile it, and open the result: "
     "trtexec --loadEngine={file} --separateProfileRun --exportProfile={json}"},
    {R"(^"?Name"?,"?Calls"?,"?TotalDurationNs|^[^\n]*"?Counter_Name"?,"?Counter_Value)", kNever,
     "this is a table of rocprofv3's statistics or counters, which has no timeline. Open the "
     "kernel_trace.csv beside it, or record one: rocprofv3 --sys-trace --output-format csv -- "
     "COMMAND"},
    {R"(^[^\n]*Accelerator Core[^\n]*Start Time\(us\))", kNever,
     "this is Ascend's table of kernels. Open the trace_view.json beside it"},
    {R"((?m)^\S.* \d+(/\d+)? +(\[\d+\] +)?\d+\.\d+: +(\d+ +)?[\w:/=,-]+: *\n\s+[0-9a-f]+ \S)",
     kNever,
     "this is the output of perf script. Open the perf.data that it came from, or fold it and open "
     "the result: stackcollapse-perf.pl {file} > {folded}"},
    {R"(^\xFB\xA9\x03)", R"(\.(pstats|cprof)$)",
     "this is a cProfile file, which has callers and no whole stacks. Sample the program, and open "
     "the result: py-spy record --format speedscope -o profile.json -- python SCRIPT.py"},
    {kNever, R"(events\.out\.tfevents\.)",
     "this is TensorBoard's log of scalars. Open the .xplane.pb under plugins/profile beside it"},
    {"^GGUF", R"(\.(safetensors|gguf|ckpt|pth?)$)",
     "these are a model's weights, and no profile. Open an ONNX export of the model, from "
     "torch.onnx.export(model, inputs, \"model.onnx\"), or record its program: "
     "loopscope record -o run.json -- COMMAND"},
    {"^\x7F"
     "ELF",
     kNever,
     "this is a compiled program or library. Record it, and open the result: "
     "loopscope record -o run.json -- {program}"},
    {kNever, R"(\.(cu|cuh|hip)$)",
     "this is source code for a GPU, which Loopscope does not compile. Build it, profile the "
     "program, and open the result: nsys profile --export sqlite -o trace ./PROGRAM (on AMD: "
     "rocprofv3 --sys-trace -- ./PROGRAM)"},
    {kNever, R"(\.c$)",
     "this is C source code, which Loopscope does not compile. Build and record it, and open the "
     "result: cc -O2 -g {file} -o program -lm && loopscope record -o run.json -- ./program"},
    {kNever, R"(\.(cc|cpp|cxx)$)",
     "this is C++ source code, which Loopscope does not compile. Build and record it, and open the "
     "result: c++ -O2 -g {file} -o program && loopscope record -o run.json -- ./program"},
    {R"((?m)^[ \t]*@triton\.(jit|autotune)\b)", kNever,
     "this is a Triton kernel, and Loopscope never runs Python. Profile it, and open the result: "
     "nsys profile --export sqlite -o trace python {file} (for its metrics: "
     "ncu --csv --log-file metrics.csv python {file})"},
});

std::string ShellWord(const std::string& word) {
  const bool is_plain = std::ranges::all_of(word, [](uint8_t c) {
    return std::isalnum(c) != 0 ||
           std::string_view("/._-+").find(static_cast<char>(c)) != std::string_view::npos;
  });
  if (is_plain) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  return quoted + "'";
}

std::string AdviceWithPath(const char* advice, const std::filesystem::path& path) {
  const auto as = [&](const char* extension) {
    return ShellWord(std::filesystem::path(path).replace_extension(extension));
  };
  return fmt::format(fmt::runtime(advice), fmt::arg("file", ShellWord(path)),
                     fmt::arg("sqlite", as("sqlite")), fmt::arg("csv", as("csv")),
                     fmt::arg("json", as("json")), fmt::arg("folded", as("folded")),
                     fmt::arg("program", ShellWord(path.has_parent_path() ? path : "." / path)));
}

}  // namespace

std::optional<std::string> AdviceOnFile(std::string_view head, const std::filesystem::path& path) {
  if (IsPerfData(head))
    return "a perf.data has samples, and no slices. Open it alone in the window, or use loopscope "
           "loops, flame, overview or compare";
  // A program may have any name, and a script may hold a Triton kernel beside its own.
  static const RE2 kScript(R"((?m)^[ \t]*@\w+\.(prim_func|ir_module|function)\b)", RE2::Latin1);
  if (RE2::PartialMatch(ForRe2(head), kScript) || LooksLikeOnnxModel("", head)) return std::nullopt;
  constexpr size_t kTellingBytes = 1 << 14;
  for (const UnreadKind& kind : kUnreadKinds) {
    if (RE2::PartialMatch(ForRe2(head.substr(0, kTellingBytes)), RE2(kind.content, RE2::Latin1)) ||
        RE2::PartialMatch(path.native(), RE2(kind.name, RE2::Latin1)))
      return AdviceWithPath(kind.advice, path);
  }
  return std::nullopt;
}

std::optional<std::string> AdviceOnDatabase(std::span<const std::string> tables,
                                            const std::filesystem::path& path) {
  const auto has = [&](std::string_view start) {
    return std::ranges::any_of(tables,
                               [&](const std::string& name) { return name.starts_with(start); });
  };
  if (has("rocpd_api_ops"))
    return AdviceWithPath(
        "this is an .rpd file from rocmProfileData. Convert it with that project's tool, and open "
        "the result: python3 tools/rpd2tracing.py {file} {json}",
        path);
  if (has("compute_kernel") || has("compute_dispatch") || has("compute_workload"))
    return "this is rocprof-compute's database, which has counters and no timeline. Record one: "
           "rocprofv3 --sys-trace -- COMMAND";
  if (has("COMPUTE_TASK_INFO") || has("CANN_API"))
    return "this is Ascend's profiler database. Open the trace_view.json beside it, which "
           "export_type=\"text\" writes";
  return std::nullopt;
}

}  // namespace loopscope::inline formats
