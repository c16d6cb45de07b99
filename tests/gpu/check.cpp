// What can be shown only on a real GPU. See CONTRIBUTING.md.

#include <getopt.h>
#include <set>

#include "analysis/statistics.h"
#include "frontend/onnx/reader.h"
#include "frontend/tvmscript/reader.h"
#include "profiler/profile.h"
#include "record/record_file.h"
#include "support/file.h"
#include "support/text.h"
#include "tests/gpu/cupti_times.h"
#include "tests/harness/node_cases.h"

namespace loopscope::gpu_check {
namespace {

constexpr int64_t kLongKernelNanos = 100'000;
constexpr double kTolerance = 0.05;

struct Options {
  std::filesystem::path inputs = "inputs";
  std::filesystem::path cases;  // ONNX's node tests.
  std::filesystem::path out = "gpu-runs";
  // The two events of a timer cost microseconds in a graph. A product of this side is estimated to
  // take 800 us on an H100, so that they may cost 40.
  int64_t size = 2048;
  int64_t repeat = 30;
};

// Products of square matrices between two short kernels. Its input and its result are small, so
// that copies do not dilute the overhead.
std::string Products(int64_t size) {
  constexpr int kProducts = 16;
  std::string text = fmt::format(
      "@R.function\ndef main(a: R.Tensor(({0}, 1), 'float32'), b: R.Tensor((1, {0}), 'float32')):\n"
      "  m0 = R.add(a, b)\n",
      size);
  for (int i = 0; i < kProducts; ++i)
    text += fmt::format("  m{1} = R.tanh(R.matmul(m{0}, m{0}))\n", i, i + 1);
  return text + fmt::format("  y = R.mean(m{}, axis=[1])\n  return y\n", kProducts);
}

const RunInfo& RunOf(const ProfileResult& result) {
  if (!result.record.run) throw MisuseError("a profile has no run");
  return *result.record.run;
}

double Median(const std::vector<int64_t>& times) {
  return static_cast<double>(SpreadOf(times).median);
}

class Checker {
 public:
  explicit Checker(Options options) : options_(std::move(options)) {}

  int Run() {
    if (const BackendStatus cuda = backends_.Load("cuda"); cuda.backend == nullptr)
      throw InputError("{}", cuda.reason);
    std::filesystem::create_directories(options_.out);
    // CUPTI comes last, since it slows launches for as long as it is loaded.
    Attempt("results", [this] { CheckResults(); });
    if (!options_.cases.empty()) Attempt("operators", [this] { CheckOperators(); });
    for (const std::filesystem::path& file : Inputs())
      Attempt("graphs", [&] { CheckGraphs(file); });
    // Two sizes tell a fixed cost from an error that grows.
    const std::array sizes{options_.size, options_.size * 8 / 5};
    for (const int64_t size : sizes) Attempt("overhead", [&] { CheckOverhead(size); });
    for (const int64_t size : sizes) Attempt("timers", [&] { CheckTimers(size); });
    Report(drawn_ > 0 && early_ == 0, "order",
           fmt::format("{} of {} slices on the GPU start before their launch", early_, drawn_));
    fmt::print("{} failed. The runs are in {}.\n", failures_, options_.out.string());
    return failures_ == 0 ? 0 : 1;
  }

 private:
  void Report(bool passed, std::string_view topic, const std::string& text) {
    fmt::print("{} {}: {}\n", passed ? "PASS" : "FAIL", topic, text);
    std::fflush(stdout);
    failures_ += passed ? 0 : 1;
  }

  // A borrowed GPU's time is short, so an error does not end the rest, unless it is a fault.
  void Attempt(std::string_view topic, const std::function<void()>& work) {
    try {
      work();
    } catch (const Error& error) {
      Report(false, topic, error.what());
    }
  }

  Program Read(const std::filesystem::path& file) {
    const Bindings bindings{.target = ops::Target::kGpu};
    return file.extension() == ".onnx" ? ReadOnnxModel(file, bindings)
                                       : ReadTVMScript(ReadFile(file), file.filename(), bindings);
  }
  static Program ReadProducts(int64_t size) {
    return ReadTVMScript(Products(size), "products.py", {.target = ops::Target::kGpu});
  }

  ProfileResult OnGpu(const Program& program, RunSettings settings) {
    settings.backends = {"cuda"};
    if (settings.repeat == 0) settings.repeat = static_cast<int>(options_.repeat);
    ProfileResult result = Profile(program, settings, backends_);
    for (const KernelRecord& kernel : RunOf(result).kernels) {
      if (kernel.backend != "cuda") throw RunError({}, "{} ran on {}", kernel.name, kernel.backend);
    }
    const Trace& trace = result.record.trace;
    for (SliceId slice = 0; slice < trace.size(); ++slice) {
      if (!trace.Has(slice, slice_flag::kOnDevice)) continue;
      const SliceId launch = trace.LaunchOf(slice);
      ++drawn_;
      early_ +=
          launch == kNoSlice || trace.slices.start[slice] < trace.slices.start[launch] ? 1 : 0;
    }
    return result;
  }

  std::set<std::filesystem::path> Inputs() const {
    const std::filesystem::directory_iterator files(options_.inputs);
    return {begin(files), end(files)};
  }

  void CheckResults() {
    for (const std::filesystem::path& file : Inputs()) {
      const Program program = Read(file);
      std::vector<Entry> entries = program.Candidates("");
      if (entries.empty()) entries = program.Entries();
      for (const Entry& entry : entries) {
        Attempt("results", [&] {
          const CheckResult check =
              RunOf(OnGpu(program, {.function = entry.name, .repeat = 1, .check = true}))
                  .check.value_or(CheckResult());
          Report(check.passed, "results",
                 fmt::format("{} of {} differs from reference by {:.1e} (limit {})", entry.name,
                             file.filename().string(), check.relative_error, check.tolerance));
        });
      }
    }
  }

  void CheckOperators() {
    const std::vector<std::filesystem::path> cases =
        test::NodeCasesForGpu(options_.cases, backends_, "reference");
    size_t passed = 0;
    for (const std::filesystem::path& folder : cases) {
      std::set<std::string> ran_on;
      const bool is_right =
          test::PassesNodeCase(folder, backends_, "cuda", ops::Target::kGpu, &ran_on) == true;
      ran_on.erase("cuda");
      if (is_right && ran_on.empty()) {
        ++passed;
        continue;
      }
      Report(false, "operators",
             fmt::format("{} {}", folder.filename().string(),
                         is_right ? "ran on " + *ran_on.begin() : "has a wrong result, or none"));
    }
    Report(passed > 0 && passed == cases.size(), "operators",
           fmt::format("{} of {} of ONNX's node tests pass", passed, cases.size()));
  }

  void CheckGraphs(const std::filesystem::path& file) {
    const Program program = Read(file);
    if (program.Candidates("").empty()) return;
    const ProfileResult plain = OnGpu(program, {});
    const ProfileResult graph = OnGpu(program, {.cuda_graph = true});
    WriteFile(options_.out / (file.stem().string() + ".json"), EncodeRecord(plain.record));
    WriteFile(options_.out / (file.stem().string() + "_graph.json"), EncodeRecord(graph.record));
    const std::optional<LaunchCosts>& costs = RunOf(graph).launch_costs;
    if (!costs) throw RunError({}, "{} has no graph", file.filename().string());
    const bool is_equal =
        std::ranges::equal(plain.outputs, graph.outputs, [](const NDArray& a, const NDArray& b) {
          return std::ranges::equal(a->bytes(), b->bytes());
        });
    Report(is_equal, "graphs",
           fmt::format("{} replays to {} bytes on {}, and launching takes {} instead of {}",
                       file.filename().string(), is_equal ? "the same" : "other",
                       RunOf(graph).machine.gpu, FormatDuration(Median(costs->graph.launch_ns)),
                       FormatDuration(Median(costs->plain.launch_ns))));
  }

  static Durations KernelTimes(const Trace& trace) {
    Durations times;
    for (SliceId slice = 0; slice < trace.size(); ++slice) {
      if (trace.Category(slice) == category::kKernel)
        times[trace.Name(slice)].push_back(trace.slices.duration[slice]);
    }
    return times;
  }

  void CheckOverhead(int64_t size) {
    for (const bool as_graph : {false, true}) {
      const ProfileResult result = OnGpu(ReadProducts(size), {.cuda_graph = as_graph});
      double longest = 0;
      for (const auto& [name, times] : KernelTimes(result.record.trace))
        longest = std::max(longest, Median(times));
      const double overhead =
          MedianRatio(RunOf(result).wall_ns, RunOf(result).unprofiled_wall_ns) - 1;
      Report(overhead <= kTolerance && longest > kLongKernelNanos, "overhead",
             fmt::format(
                 "{:+.1f}% on {} kernels of {}, which is {:+.1f} us each (limit 5%, over 100 us)",
                 100 * overhead, as_graph ? "replayed" : "plain", FormatDuration(longest),
                 overhead * longest / 1000));
    }
  }

  void CheckTimers(int64_t size) {
    ProfileResult result;
    Durations theirs = TimeWithCupti([&] { result = OnGpu(ReadProducts(size), {}); });
    Durations ours = KernelTimes(result.record.trace);
    std::array<int, 2> counts{};
    for (const KernelRecord& kernel : RunOf(result).kernels) {
      const std::vector<int64_t>& measured = theirs[kernel.launches.at(0).name];
      if (measured.empty()) throw RunError({}, "CUPTI has no record of {}", kernel.name);
      const double truth = Median(measured);
      const double excess = Median(ours[kernel.name]) - truth;
      const bool is_long = truth > kLongKernelNanos;
      ++counts[is_long ? 1 : 0];
      Report(!is_long || std::abs(excess) <= kTolerance * truth, is_long ? "timers" : "fixed cost",
             fmt::format("{} takes {} by CUPTI, and its timer gives {:+.1f} us or {:+.1f}%{}",
                         kernel.name, FormatDuration(truth), excess / 1000, 100 * excess / truth,
                         is_long ? " (limit 5%)" : ""));
    }
    if (std::ranges::count(counts, 0) > 0)
      throw InputError("kernels on both sides of 100 us are needed: choose another --size");
  }

  Options options_;
  BackendLoader backends_;
  int failures_ = 0;
  int64_t drawn_ = 0;
  int64_t early_ = 0;
};

Options ReadOptions(int argc, char** argv) {
  const std::array<option, 6> known{{{"inputs", required_argument, nullptr, 'i'},
                                     {"cases", required_argument, nullptr, 'c'},
                                     {"out", required_argument, nullptr, 'o'},
                                     {"size", required_argument, nullptr, 's'},
                                     {"repeat", required_argument, nullptr, 'r'}}};
  Options options;
  bool is_valid = true;
  for (int key = 0; (key = getopt_long(argc, argv, "", known.data(), nullptr)) != -1;) {
    is_valid = is_valid && key != '?';
    if (key == 'i' || key == 'o') (key == 'i' ? options.inputs : options.out) = optarg;
    if (key == 'c') options.cases = optarg;
    if (key == 's' || key == 'r')
      (key == 's' ? options.size : options.repeat) = ParseInteger(optarg).value_or(0);
  }
  if (!is_valid || optind < argc || options.size < 1 || options.repeat < 1)
    throw InputError(
        "the options are --inputs FOLDER, --cases FOLDER, --out FOLDER, --size N and --repeat N");
  return options;
}

}  // namespace
}  // namespace loopscope::gpu_check

int main(int argc, char** argv) {
  try {
    return loopscope::gpu_check::Checker(loopscope::gpu_check::ReadOptions(argc, argv)).Run();
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "The GPU check cannot run: %s\n", failure.what());
    return 2;
  }
}
