#include "formats/anonymiser.h"
#include "formats/export_trace.h"
#include "formats/read_trace.h"
#include "support/file.h"
#include "tests/harness/harness.h"
#include "tests/harness/traces.h"

namespace loopscope::test {

class ExportTest : public QObject {
  Q_OBJECT

  Trace RoundTrip(const Trace& trace, const char* name, const ExportOptions& options = {}) const {
    ExportTrace(trace, scratch_.Path(name), options);
    return ReadTraceFile(scratch_.Path(name));
  }

  Scratch scratch_;

 private Q_SLOTS:
  void ReopeningChangesNoSlice() {
    const std::string odd =
        "[{\"ph\":\"X\",\"name\":\"=1+2, \\\"a\\\"\\r\\n'\",\"cat\":\" x "
        "\",\"ts\":1700000000000000.001,\"dur\":0.001,\"pid\":\"007\",\"tid\":\"\"},\n"
        "      {\"ph\":\"X\",\"name\":\"'@op\",\"ts\":0,\"pid\":-1,\"tid\":\"a;b\"}, "
        "{\"ph\":\"X\",\"name\":\"\",\"dur\":3}, "
        "{\"ph\":\"B\",\"name\":\"open\",\"ts\":1700000000000001,\"args\":{\"a\":\n"
        "      [1]}}, {\"ph\":\"b\",\"name\":\"x\",\"id\":1,\"ts\":1700000000000002}, "
        "{\"ph\":\"e\",\"id\":1,\"ts\":1700000000000009}, "
        "{\"ph\":\"b\",\"name\":\"y\",\"id\":2,\"ts\":1700000000000003},\n"
        "      {\"ph\":\"n\",\"name\":\"z\",\"id\":2,\"ts\":1700000000000004}]";
    for (const std::string& text : {PyTorchTrace(), odd}) {
      const Trace trace = TraceOf(text);
      for (const char* name : {"t.json", "t.csv", "t.sqlite"})
        QCOMPARE(WholeSliceLines(RoundTrip(trace, name)), WholeSliceLines(trace));
    }
    VERIFY_CONTAINS(ReadFile(scratch_.Path("t.csv")), "\"'=1+2, \"\"a\"\"");
  }

  void JsonAndSqliteKeepCountersFlowsAndTheClock() {
    const Trace trace = TraceOf(PyTorchTrace(2));
    for (const char* name : {"t.json", "t.sqlite"}) {
      const Trace back = RoundTrip(trace, name);
      QCOMPARE(TrackLines(back), TrackLines(trace));
      QCOMPARE(LinkLines(back, back.flows), Lines{"aten::mm > MmBackward"});
      VERIFY(back.sources[0].clock_base == trace.sources[0].clock_base);
      VERIFY(back.sources[0].rank == 2);
    }
  }

  void APartKeepsWholeSlicesAndTheirLinks() {
    const Trace part = RoundTrip(TraceOf(PyTorchTrace()), "t.json",
                                 {Region{50'000, 141'000, {true, false, true, true}}});
    QCOMPARE(SliceLines(part), (Lines{"step 10000+190000", "aten::mm 60000+30000",
                                      "cudaGraphLaunch 70000+5000", "gemm 100000+40000 G"}));
    QCOMPARE(LinkLines(part, part.launches), Lines{"cudaGraphLaunch > gemm"});
    QCOMPARE(TrackLines(part).at(1), "python (90) / GPU 0 bytes allocated 50000=2048");
  }

  void AnonymisingKeepsWhatIsNotPersonal() {
    const Trace trace = TraceOf(PyTorchTrace());
    const std::unique_ptr<TraceRewriter> anonymiser = MakeAnonymiser(trace);
    for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
             {"/home/me/proj/train.py(12): step", "…/train.py(12): step"},
             {"/home/me/.venv/lib/site-packages/torch/nn.py(3): f", "torch/nn.py(3): f"},
             {R"(C:\Users\My Name\code\a.py)", "…/a.py"},
             {"cwd is /Users/me", "cwd is …/"},
             {"--out=/home/me/secret/run", "--out=…/run"},
             {"load /bigdisk/me/model.onnx", "load …/model.onnx"},
             {"worker on box17.lab, box17", "worker on …, …"},
             {"$/home/me/t.py:3 f", "$…/t.py:3 f"},
             {"../../home/me/t.py", "..…/t.py"},
             {"\\\\server\\me\\m.onnx", "…/m.onnx"},
             {"D:\\My Name\\OneDrive - Firm\\t.py", "…/t.py"},
             {"/project/me/a.safetensors in /scratch/me", "…/a.safetensors in …/"},
             {"gpu-7.firm.com:29500 LOGNAME=me http_proxy=p", "host:29500 … …"},
             {"run HF_TOKEN=abc now", "run … now"},
             {"tcp://10.0.0.7:29500/x", "tcp://host/x"}}) {
      QCOMPARE(anonymiser->Text(text), expected);
    }
    for (const char* text :
         {"/encoder/layer.0/MatMul_kernel_time", "/gpu:0/stream:all", "torch/nn.py(3): f",
          "k<BLOCK_M=64>", "box170", "/net/layer1/Conv_kernel_time", "XBLOCK=2,R0_BLOCK=2048",
          "self.model.net"})
      QCOMPARE(anonymiser->Text(text), text);
    QCOMPARE(
        anonymiser->Args(R"({"env":{"A":1},"CUDA_HOME":"x","hostname":"h","n":["/tmp/q/r.pt"]})"),
        R"({"n":["…/r.pt"]})");

    QCOMPARE(WholeSliceLines(RoundTrip(trace, "t.json", {.anonymise = true})),
             WholeSliceLines(trace));
    QVERIFY(ReadFile(scratch_.Path("t.json")).find("box17") == std::string::npos);
  }

  void AFailedExportHarmsNothing() {
    const std::string path = scratch_.Write("own.json", PyTorchTrace());
    VERIFY_FAILS(ExportTrace(ReadTraceFile(path), path, {}), "would replace the file");
    VERIFY_FAILS(ExportTrace(ReadTraceFile(path), scratch_.Path("t.xml"), {}),
                 ".json, .csv or .sqlite");
    Progress cancelled;
    cancelled.Cancel();
    VERIFY_FAILS(ExportTrace(TraceOf(PyTorchTrace(1)), path, {}, cancelled), "cancelled");
    QCOMPARE(ReadFile(path), PyTorchTrace());
  }

  void ANameThatOnePathRevealsIsRemovedEverywhere() {
    Json events = Json::array();
    for (const char* text :
         {"/cluster/home/ada99/x", "bob77@box42:/srv/a", "/net/users/Gather", "~Tensor"})
      events.push_back({{"ph", "X"},
                        {"name", "f"},
                        {"pid", 1},
                        {"tid", 1},
                        {"ts", 1},
                        {"dur", 1},
                        {"args", {{"a", {text}}}}});
    const Trace trace = TraceOf(JsonText(events));
    const std::unique_ptr<TraceRewriter> anonymiser = MakeAnonymiser(trace);
    for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
             {"torchinductor_ada99/ab/c.py", "torchinductor_…/ab/c.py"},
             {"job of bob77 on box42", "job of … on …"},
             {"~carol/x.py", "…/x.py"},
             {"mail eve@firm.org", "mail …@host"},
             {"https://eve:pw@git.firm.com/eve/r?token=abc", "https://host/…/r"},
             {"10.12.0.7:29500 10.0.0.1", "host:29500 host"},
             {"[fd00::12:7]:29500 fe80::1 2001:db8::8a2e:370", "host host host"},
             {"--password=hunter2 x", "--password=… x"}}) {
      QCOMPARE(anonymiser->Text(text), expected);
    }
    for (const char* text : {"Gather", "Tensor", "c10::add", "memcpy@plt", "libcudnn.so.8.9.2.26",
                             "token=5", "x[::2]"})
      QCOMPARE(anonymiser->Text(text), text);
  }
};
LOOPSCOPE_TEST(ExportTest);

}  // namespace loopscope::test

#include "export_test.moc"
