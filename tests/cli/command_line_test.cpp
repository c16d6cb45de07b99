#include <QProcess>
#include <QSize>
#include <QtEndian>

#include "runtime/npy.h"
#include "support/file.h"
#include "support/json.h"
#include "tests/harness/harness.h"
#include "tests/harness/program.h"
#include "tests/harness/traces.h"

namespace loopscope::test {

// Runs the real program, with no display.
class CommandLineTest : public QObject {
  Q_OBJECT

  static QSize SizeOfPng(const std::string& path) {
    const std::string bytes = ReadFile(path);
    if (!bytes.starts_with("\x89PNG") || bytes.size() < 24) return {};
    return {qFromBigEndian<int32_t>(&bytes[16]), qFromBigEndian<int32_t>(&bytes[20])};
  }

  std::string Kernel(const std::string& body) const {
    return scratch_.Write("k.py", KernelText("A: T.Buffer((2, 2)), B: T.Buffer(2)", body));
  }

  Scratch scratch_;
  std::string nested_ = ProjectFile("tests/fixtures/nested_calls.tvms");

 private Q_SLOTS:
  void SummaryAndExportReadOtherToolsTraces() {
    const std::string trace =
        scratch_.Write("no extension", Compressed("gzip", PyTorchTrace().substr(0, 1150)));
    const Outcome cut = Loopscope({"summary", trace, "--json", "--by", "shape", "--top", "3"});
    VERIFY(cut.status == 0);
    VERIFY(cut.json()["problems"][0]["kind"] == "cut_short");
    const Json row{{"name", "aten::mm"}, {"side", "host"},   {"count", 1},
                   {"total_ns", 30000},  {"self_ns", 25000}, {"shape", "[[8,3],[3,4]]"}};
    QCOMPARE(JsonText(cut.json()["rows"][2]), JsonText(row));

    const std::string out = scratch_.Path("part.sqlite");
    const std::string other = scratch_.Write("other.json", PyTorchTrace(1, 0));
    QCOMPARE(Loopscope({"export", trace, other, "-o", out, "--offset", "1=1ms", "--from", "0.5ms",
                        "--track", "stream"})
                 .status,
             0);
    QCOMPARE(SliceLines(TraceOf(ReadFile(out))),
             (Lines{"gemm 1030000+20000 G", "gemm 1100000+40000 G", "<b>relu 1141000+9000 G"}));
    VERIFY_CONTAINS(Loopscope({"export", trace, "-o", out, "--track", "nope"}).failure(),
                    "2 loopscope: --track: no process or track");
    VERIFY_CONTAINS(Loopscope({"export", trace, "-o", out, "--from", "5"}).failure(),
                    "2 loopscope: --from takes a time with a unit");
    VERIFY_CONTAINS(Loopscope({"export", trace, "-o", out, "--from", "5s"}).failure(),
                    "2 loopscope: the range is outside the trace, which lasts");
    VERIFY_CONTAINS(
        Loopscope({"export", trace, "-o", out, "--from", "9us", "--to", "9us"}).failure(),
        "2 loopscope: the range must start before it ends");
  }

  void ADemoGivesTheSamePixelsTwice() {
    for (const char* out : {"first", "second"})
      QCOMPARE(Loopscope({"demo", ProjectFile("resources/demos/explain_a_spike.json"), "--out",
                          scratch_.Path(out)})
                   .failure(),
               "0 ");
    QCOMPARE(SizeOfPng(scratch_.Path("first/spike.png")), QSize(1366, 768));
    for (const std::string name : {"spike.png", "spike.svg", "spike.json"})
      VERIFY(ReadFile(scratch_.Path("first/" + name)) == ReadFile(scratch_.Path("second/" + name)));
    QCOMPARE(Loopscope({"demo", ProjectFile("resources/demos/profile_a_network.json"), "--out",
                        scratch_.Path("run")})
                 .failure(),
             "0 ");
    VERIFY(TraceOf(ReadFile(scratch_.Path("run/network_run.json"))).size() > 30);
  }

  void ADemoFailsOnAMissingTarget() {
    scratch_.Write("t.json", PyTorchTrace());
    for (const auto& [step, message] :
         {std::pair(R"("select","name":"conv")", "step 2 (select): no slice is named 'conv'"),
          std::pair(R"("select","name":"gemm","occurrence":3)", "the last is 2"),
          std::pair(R"("select","nmae":"gemm")", R"(there is no argument "nmae")"),
          std::pair(R"("show","view":"pie")", "there is no view 'pie'"),
          std::pair(R"("pin","track":"stream 9")", "no track has 'stream 9'"),
          std::pair(R"("open","file":"gone.json")", "gone.json: cannot read the file"),
          std::pair(R"("screenshot","file":"../t.json")", "outside the --out folder"),
          std::pair(R"("run")", "it needs a program"),
          std::pair(R"("dance")", "no such command")}) {
      const std::string script = scratch_.Write(
          "s.json",
          fmt::format(R"({{"steps":[{{"command":"open","file":"t.json"}},{{"command":{}}}]}})",
                      step));
      const Outcome outcome = Loopscope({"demo", script, "--out", scratch_.Path("out")});
      QCOMPARE(outcome.status, 2);
      VERIFY_CONTAINS(outcome.err, message);
    }
  }

  void ADemoTellsBadInputFromACrashAndKeepsItsInputs() {
    const std::string text = KernelText("A: T.Buffer(1)", "A[0] = 1.0");
    const std::string kernel = scratch_.Write("k.py", text);
    const auto play = [&](const std::string& file, const std::string& steps) {
      const std::string script = scratch_.Write(
          "s.json",
          fmt::format(R"({{"steps":[{{"command":"open","file":"{}"}},{}]}})", file, steps));
      return Loopscope({"demo", script, "--out", scratch_.Path()});
    };
    for (const auto& [steps, message] :
         {std::pair(R"({"command":"run","function":"nope"})", "nope"),
          std::pair(R"({"command":"select_frame","line":99})", "99"),
          std::pair(R"({"command":"screenshot","file":"k.py"})", "must end in .png"),
          std::pair(R"({"command":"run","repeat":1},{"command":"save","file":"k.py"})",
                    "over its own program")}) {
      const Outcome outcome = play(kernel, steps);
      QCOMPARE(outcome.status, 2);
      VERIFY_CONTAINS(outcome.err, message);
      QCOMPARE(ReadFile(kernel), text);
    }
    QCOMPARE(play(scratch_.Write("past.py",
                                 KernelText("A: T.Buffer(1)", "for i in range(2): A[i] = 1.0")),
                  R"({"command":"run"})")
                 .status,
             3);
    QCOMPARE(play(ProjectFile("resources/examples/keywords.onnx"),
                  fmt::format(R"({{"command":"lay_profile","file":"{}"}})",
                              ProjectFile("resources/examples/keywords_profile.json")))
                 .failure(),
             "0 ");
  }

  void AnOffsetNamesOneFileByItsPath() {
    std::vector<std::string> command{"export", "-o", scratch_.Path("both.json")};
    for (const std::string rank : {"rank=0", "rank=1"}) {
      std::filesystem::create_directory(scratch_.Path(rank));
      command.push_back(
          scratch_.Write(rank + "/t.json", R"([{"ph":"X","name":"a","ts":1,"dur":1}])"));
    }
    const auto with = [&](const std::string& option) {
      std::vector<std::string> all = command;
      all.push_back(option);
      return Loopscope(all);
    };
    VERIFY_CONTAINS(with("--offset=t.json=1ms").err, "several files are 't.json'");
    VERIFY_CONTAINS(with("--to=-1ms").err, "outside the trace");
    QCOMPARE(with("--offset=" + command.back() + "=1ms").status, 0);
    const Trace trace = TraceOf(ReadFile(scratch_.Path("both.json")));
    QCOMPARE(trace.slices.start.at(1) - trace.slices.start.at(0), 1'000'000);
  }

  void PercentilesOfReportsWeighEachRowByItsCalls() {
    std::vector<std::string> command{"summary", "--details", "--json"};
    for (const int micros : {100, 200, 900})
      command.push_back(
          scratch_.Write(fmt::format("{}.csv", micros),
                         fmt::format("Name,Duration (us),Count\nconv,{},100\n", micros)));
    const Json row = Loopscope(command).json()["rows"][0];
    VERIFY(row["p50_ns"] == 2000);
    VERIFY(row["p99_ns"] == 9000);
  }

  void IntegersAreReadAsPythonReadsThem() {
    const auto printed = [&](const std::string& value) {
      return Loopscope(
          {"frames", "--script",
           scratch_.Write("k.py", KernelText("A: T.Buffer(1, 'int64')", "A[0] = " + value))});
    };
    VERIFY_CONTAINS(printed("(5 >> 64) + (-5 >> 70) + 77 + (0 << 99)").out, "76");
    VERIFY_CONTAINS(printed("2**62 - 1 + 2**62").out, "9223372036854775807");
    for (const char* value : {"2**62 + 2**62", "2**32 * 2**31", "1 << 63", "2**63", "1 >> -1"}) {
      const Json blockers =
          Loopscope({"frames", "--json",
                     scratch_.Write("k.py", KernelText("A: T.Buffer(1, 'int64')",
                                                       std::string("A[0] = ") + value))})
              .json()["blockers"];
      QVERIFY2(blockers.size() == 1, value);
    }
  }

  void ProfileReportsLoopsAgainstABaseline() {
    const char* body =
        "for i in T.parallel(2):\n  for k in range({}): B[i] = T.erf(B[i] + A[i, 0])";
    const std::string base = scratch_.Path("base.json");
    const Outcome first = Loopscope(
        {"profile", Kernel(fmt::format(fmt::runtime(body), 200000)), "--repeat", "20", "-o", base});
    QVERIFY2(QString::fromStdString(first.out).contains(
                 QRegularExpression("for k .*% .* 200000 .* scalar")),
             first.out.c_str());
    const Json second = Loopscope({"profile", Kernel(fmt::format(fmt::runtime(body), 4000)),
                                   "--repeat", "500", "--threads", "2", "--baseline", base,
                                   "--pin-threads", "--sampler", "timer", "--json"})
                            .json();
    const Json& inner = second["loops"][1];
    VERIFY(inner["var"] == "k");
    VERIFY(inner["line"] == 4);
    VERIFY(inner["trips"] == 4000);
    VERIFY(inner["flops"] == 16000);
    VERIFY(inner["share"] > 0.9);
    VERIFY(inner["change"]["after_ns"] < inner["change"]["before_ns"]);
    VERIFY(second["loops"][0]["parallel"]["workers"] == 2);
    VERIFY(second["sampling"]["method"] == "timer");
    VERIFY_CONTAINS(JsonText(second["differences"]), "pinned");
    VERIFY_CONTAINS(Loopscope({"profile", nested_, "--baseline", nested_}).failure(), "2 ");
  }

  void AModelIsKnownByItsContent() {
    const std::string folder = "/usr/share/libonnx-testdata/data/node/test_relu/";
    const std::string model = scratch_.Write("no extension", ReadFile(folder + "model.onnx"));
    VERIFY_CONTAINS(Loopscope({"frames", model}).out, "Relu [3, 4, 5]");
    const std::string run = scratch_.Path("model.json");
    const Json profile =
        Loopscope({"profile", model, "--repeat", "2", "--check", "--json", "-o", run}).json();
    VERIFY(profile["calls"][0]["name"] == "Relu [3, 4, 5] in y");
    VERIFY(profile["calls"][0]["kernel"] == "Relu_1");
    VERIFY(profile["check"]["passed"] == true);
    VERIFY(profile["loops"].size() == 3);
    VERIFY_CONTAINS(Loopscope({"frames", run}).out, "Relu [3, 4, 5]");
  }

  void HelpAndVersion() {
    VERIFY_CONTAINS(Loopscope({"--version"}).failure(), "0 loopscope 0.");
    for (const std::string command : {"frames", "profile", "summary", "screenshot", "backends"}) {
      VERIFY_CONTAINS(Loopscope({"--help"}).out, command);
      VERIFY_CONTAINS(Loopscope({command, "--help"}).failure(), "0 Usage: loopscope " + command);
    }
  }

  void BadUsageExitsTwo() {
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{}, "there is no display"},
        {{"prfile"}, "prfile: there is no such file or command"},
        {{"frames"}, "PROGRAM is missing"},
        {{"frames", nested_, "--jsn"}, "Unknown option 'jsn'"},
        {{"frames", nested_, "extra"}, "Unexpected argument 'extra'"},
        {{"profile", nested_, "--repeat", "0"}, "--repeat takes a whole number from 1"},
        {{"profile", nested_, "--timeout", "soon"}, "--timeout takes a positive number"},
        {{"profile", nested_, "--input", "x"}, "--input takes NAME=VALUE"},
        {{"profile", nested_, "--dim", "n=4"}, "main has no size called n"},
        {{"profile", nested_, "--backend", "tpu"}, "there is no backend called 'tpu'"},
        {{"profile", nested_, "--function", "nope"}, "there is no function called nope"},
        {{"profile", nested_, "-o", scratch_.Path("no/run.json")}, "its folder does not exist"},
        {{"profile", Kernel("pass"), "-o", Kernel("pass")}, "saved over its own program"},
        {{"profile", Kernel("pass"), "--input", "A=" + nested_, "-o", nested_},
         "over one of its inputs"},
        {{"profile", nested_, "--input", "A=-"}, "cannot read standard input"},
        {{"profile", nested_, "-o"}, "Missing value after '-o'"},
        {{"profile", nested_, "--json=1"}, "Unexpected value after '--json'"},
        {{"summary", nested_}, "not a trace"},
        {{"screenshot", nested_}, "needs -o"},
    };
    for (const auto& [arguments, message] : cases) {
      const Outcome outcome = Loopscope(arguments);
      VERIFY_CONTAINS(outcome.failure(), "2 loopscope: ");
      VERIFY_CONTAINS(outcome.err, message);
    }
  }

  void BadFilesExitTwoInEveryCommand() {
    for (const std::vector<std::string>& command : {std::vector<std::string>{"frames"},
                                                    {"profile"},
                                                    {"screenshot", "-o", scratch_.Path("x.png")}}) {
      for (const auto& [path, message] :
           {std::pair(scratch_.Path("none.py"), ": cannot read the file"),
            std::pair(scratch_.Write("e.py", ""), ": the file is empty"),
            std::pair(Kernel("B[0] = = 1"), ":3:12: syntax error")}) {
        std::vector<std::string> arguments = command;
        arguments.push_back(path);
        VERIFY_CONTAINS(Loopscope(arguments).failure(), "2 loopscope: " + path + message);
      }
    }
  }

  void FramesGivesTheTreeAndItsBlockers() {
    const std::string path =
        Kernel("n = T.int32()\nfor i, j in T.grid(2, n):\n  B[i] = T.mystery()");
    const Outcome outcome = Loopscope({"frames", path, "--json"});
    QCOMPARE(outcome.status, 0);
    const Json loop = outcome.json()["frames"][0]["children"][0];
    VERIFY(loop["id"] == 1);
    VERIFY(loop["line"] == 4);
    VERIFY(loop["type_key"] == "script.ir_builder.tir.ForFrame");
    VERIFY(loop["label"] == "for i, j in 2 × n");
    QCOMPARE(
        JsonText(loop["loops"]),
        R"([{"id":2,"var":"i","extent":2,"kind":"serial"},{"id":3,"var":"j","extent":"n","kind":"serial"}])");
    QCOMPARE(JsonText({loop["children"][0]["loops"], loop["children"][0]["children"]}), "[[],[]]");
    VERIFY(outcome.json()["blockers"][1]["line"] == 5);
    VERIFY_CONTAINS(Loopscope({"frames", path, "--script"}).out, "        B[i] = T.mystery()\n");
    VERIFY_CONTAINS(Loopscope({"profile", path}).failure(), "2 loopscope: ");
  }

  void ProfileSavesARunThatSummaryAndScreenshotRead() {
    const std::string run = scratch_.Path("run.json");
    const Outcome outcome =
        Loopscope({"profile", nested_, "--repeat", "4", "--json", "--check", "-o", run, "--outputs",
                   scratch_.Path("out"), "--input",
                   "x=" + scratch_.Write("x.npy", EncodeNpy(*Tensor("float32", {2, 1})))});
    QCOMPARE(fmt::format("{}{}", outcome.status, outcome.err), "0");
    QCOMPARE(Values(DecodeNpy(ReadFile(scratch_.Path("out/0.npy")))), (Numbers{6.75, -8}));
    const Json profile = outcome.json();
    VERIFY(profile["wall_ns"]["min"] <= profile["wall_ns"]["median"]);
    VERIFY(profile["unprofiled_wall_ns"]["max"] > 0);
    QVERIFY(profile["loops"].is_array());
    int64_t total = 0;
    for (const Json& call : profile["calls"]) {
      VERIFY(call["name"] == "scale");
      VERIFY(call["backend"] == "llvm");
      VERIFY(call["count"] == (call["line"] == 13 ? 8 : 4));
      total += call["total_ns"].get<int64_t>();
    }

    const Json summary = Loopscope({"summary", run, "--json"}).json();
    VERIFY(summary["slices"] == 4 + 4 * 7);
    QVERIFY(summary["problems"].empty());
    const auto row = std::find_if(summary["rows"].begin(), summary["rows"].end(),
                                  [](const Json& each) { return each["name"] == "scale"; });
    VERIFY((*row)["count"] == 12);
    VERIFY((*row)["total_ns"] == total);
    VERIFY((*row)["self_ns"] == total);
    const Json twice =
        Loopscope({"summary", run, run, "--by", "category", "--top", "2", "--json"}).json();
    VERIFY(twice["slices"] == 64);
    VERIFY(twice["rows"].size() == 2);
    VERIFY(twice["rows"][0]["total_ns"] >= twice["rows"][1]["total_ns"]);
    VERIFY_CONTAINS(Loopscope({"summary", run, "--by", "shape"}).out, "float32[2], float32[2]");
    QCOMPARE(Loopscope({"frames", run, "--json"}).out,
             Loopscope({"frames", nested_, "--json"}).out);

    // Reopening needs no backend.
    QCOMPARE(
        Loopscope({"screenshot", run, "-o", scratch_.Path("run.png")}, scratch_.Path("nowhere"))
            .failure(),
        "0 ");
    QCOMPARE(SizeOfPng(scratch_.Path("run.png")).width(), 1500);
  }

  void WrongInputsExitTwo() {
    const auto given = [&](const NDArray& tensor) {
      return Loopscope({"profile", Kernel("B[0] = A[0, 0]"), "--input",
                        "A=" + scratch_.Write("a.npy", EncodeNpy(*tensor))})
          .failure();
    };
    VERIFY_CONTAINS(given(Tensor("float32", {1, 2})),
                    "2 loopscope: " + scratch_.Path("a.npy: the input A has the wrong shape: it "
                                                    "must be float32[2, 2], but is float32[2]"));
    VERIFY_CONTAINS(given(Tensor("float64", {1, 2, 3, 4}, {2, 2})),
                    "the wrong type: it must be float32[2, 2], but is float64[2, 2]");
    VERIFY_CONTAINS(
        Loopscope({"profile", scratch_.Write("n.py", KernelText("A: T.Buffer(('n',))", "pass"))})
            .failure(),
        "give it one with --dim n=N");
  }

  void FailedRunsExitThree() {
    const std::string place = "3 loopscope: " + scratch_.Path("k.py");
    for (const char* backend : {"llvm", "reference"}) {
      const auto run = [&](const std::string& body, const char* limit = "100") {
        return Loopscope({"profile", Kernel(body), "--backend", backend, "--timeout", limit})
            .failure();
      };
      VERIFY_CONTAINS(run("for i in range(3): B[i] = 0.0"),
                      place + ":3:24: out-of-bounds access to B: index 2");
      VERIFY_CONTAINS(run("H = T.alloc_buffer((1 << 22, 1 << 22))\nH[0, 0] = 1.0"),
                      place + ":3:5: out of memory: cannot allocate 64.0 TiB for H");
      VERIFY_CONTAINS(run("B[0] = 0.0\nwhile B[0] < 1.0: B[1] += 1.0", "4"),
                      place +
                          ":4:5: the run timed out after 4 s while in the first run of f. It may "
                          "be an endless loop");
    }
    VERIFY_CONTAINS(
        Loopscope({"profile",
                   scratch_.Write("big.py", KernelText("A: T.Buffer((1 << 22, 1 << 22))", "pass"))})
            .failure(),
        "3 loopscope: ");
    VERIFY_CONTAINS(Loopscope({"profile", Kernel("pass"), "--backend", "crashing"},
                              scratch_.InstallPlugins({"crashing"}))
                        .failure(),
                    place + ":2:1: the run crashed while in the first run of f: Aborted");
  }

  void FailedCheckExitsOne() {
    const Outcome outcome =
        Loopscope({"profile", Kernel("B[0] = 1.0"), "--backend", "wrong", "--check", "--json"},
                  scratch_.InstallPlugins({"wrong"}));
    QCOMPARE(outcome.status, 1);
    VERIFY(outcome.json()["check"]["relative_error"] == 999);
    VERIFY_CONTAINS(outcome.err, "the check failed");
  }

  // Without AVX-512, oneDNN's convolutions prefer channels in blocks.
  void AModelRunsOnOnednnInEitherLayout() {
    qputenv("ONEDNN_MAX_CPU_ISA", "AVX2");
    const Json result =
        Loopscope({"profile", ProjectFile("resources/examples/keywords.onnx"), "--backend",
                   "onednn", "--repeat", "1", "--check", "--timeout", "900", "--json"})
            .json();
    qunsetenv("ONEDNN_MAX_CPU_ISA");
    VERIFY(result["check"]["passed"] == true);
    VERIFY(result["nodes"][0]["node"] == "/stem/Conv");
    for (const Json& call : result["calls"])
      QVERIFY(call.contains(call["backend"] == "onednn" ? "opaque" : "fallback"));
  }

  void FramesLaysAProfileOverAModel() {
    const std::string model = ProjectFile("resources/examples/keywords.onnx");
    const Json result =
        Loopscope({"frames", model, "--profile",
                   ProjectFile("resources/examples/keywords_profile.json"), "--json"})
            .json();
    VERIFY(result["frames"][0]["time_ns"] < result["profile"]["run_ns"]);
    VERIFY(result["profile"]["nodes"][0]["node"] == "/stem/Conv");
    const std::string script =
        scratch_.Write("model.py", Loopscope({"frames", model, "--script"}).out);
    QCOMPARE(Loopscope({"profile", script, "--repeat", "1"}).status, 0);
  }

  void FramesCompilesForAGpuThatIsNotHere() {
    const std::string kernel = Kernel("for i in range(2): B[i] = A[i, 1]");
    VERIFY_CONTAINS(
        Loopscope({"frames", kernel, "--cuda", "sm_90"}, scratch_.Path("nowhere")).failure(),
        "only with the CUDA toolkit");
    if (Backends().Load("cuda").loaded == nullptr) QSKIP("this build has no CUDA toolkit");
    const Json launch = Loopscope({"frames", kernel, "--cuda", "sm_90", "--json"})
                            .json()["kernels"][0]["launches"][0];
    VERIFY(launch["block"][0] == 2);
    VERIFY(launch["registers"] > 0);
    VERIFY_CONTAINS(Loopscope({"frames", Kernel("B[0] = T.mystery()"), "--cuda", "sm_80"}).err,
                    "k.py:3");
  }

  void BackendsListsFlagsAndReasons() {
    QCOMPARE(
        JsonText(Loopscope({"backends", "--json"}).json()["backends"][1]),
        R"({"id":"llvm","available":true,"reason":"","supportPermutation":true,"supportDynamicTensor":true,"supportFP16":true})");
    const Json missing =
        Loopscope({"backends", "--json"}, scratch_.Path("nowhere")).json()["backends"];
    VERIFY(missing[1]["available"] == false);
    VERIFY(missing[4]["available"] == true);
    VERIFY_CONTAINS(missing[5]["reason"], "libruy-dev");
    VERIFY_CONTAINS(missing[0]["reason"], "was not found");
  }
};
LOOPSCOPE_TEST(CommandLineTest);

}  // namespace loopscope::test

#include "command_line_test.moc"
