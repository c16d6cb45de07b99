#include "formats/anonymiser.h"
#include "formats/export_trace.h"
#include "formats/read_trace.h"
#include "support/file.h"
#include "support/json.h"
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

  void SecretsGoHoweverTheyAreWritten() {
    const Trace trace = TraceOf(PyTorchTrace());
    const std::unique_ptr<TraceRewriter> anonymiser = MakeAnonymiser(trace);
    for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
             {"api_key='abc1' x", "api_key='…' x"},
             {R"({"api_key": "abc1"})", R"({"api_key": "…"})"},
             {"serve --api-key abc1 --port 1", "serve --api-key … --port 1"},
             {"Authorization: Bearer abc1", "Authorization: Bearer …"},
             {"password: abc1", "password: …"},
             {"use hf_" + std::string(34, 'x'), "use …"},
             {"gpu7.firm.ac.kr nid0012.hsn.lab.gov dgx-4.cm.cluster", "host host host"},
             {"gpu-node-18:29500 ip-10-0-12-35 3.8.0.1:80", "host:29500 host host:80"},
             {"/checkpoint/me/12/model", "…/model"}}) {
      QCOMPARE(anonymiser->Text(text), expected);
    }
    for (const char* text : {"cuDNN 8.9.2.26", "q@k.transpose", "model.layers.0.mlp.net",
                             "token: decode", "secret::Kernel", "layer1.mlp.fc"})
      QCOMPARE(anonymiser->Text(text), text);
    const std::string kept = R"("BLOCK_M":64,"token":7,"nccl_version":"12.18.1.3"})";
    QCOMPARE(anonymiser->Args(R"({"api_key":"a","password":1,"hf_token":"a","slurm_job_user":"a",)"
                              R"("SLURM_JOB_ID":1,"Authorization":"a",)" +
                              kept),
             "{" + kept);
  }

  void AUserNamedLikeAnOperatorCostsItNothing() {
    const Trace trace =
        TraceOf(R"({"host_name":"triton","traceName":"/home/max/t.json","traceEvents":[
      {"ph":"X","cat":"cpu_op","name":"aten::max_pool2d","pid":1,"tid":1,"ts":1,"dur":1},
      {"ph":"X","cat":"cpu_op","name":"max::my_op","pid":1,"tid":1,"ts":0,"dur":1},
      {"ph":"X","cat":"cpu_op","name":"triton_poi_0","pid":1,"tid":2,"ts":0,"dur":1},
      {"ph":"X","cat":"kernel","name":"triton_poi_0","pid":0,"tid":7,"ts":1,"dur":1}]})");
    const std::unique_ptr<TraceRewriter> anonymiser = MakeAnonymiser(trace);
    for (const char* text : {"aten::max_pool2d", "triton_poi_0"})
      QCOMPARE(anonymiser->Text(text), text);
    QCOMPARE(anonymiser->Text("/home/max/run"), "…/run");
    QCOMPARE(anonymiser->Text("max::my_op"), "…::my_op");
    QCOMPARE(anonymiser->Text("job of max on triton"), "job of … on …");
  }
};
LOOPSCOPE_TEST(ExportTest);

}  // namespace loopscope::test

#include "export_test.moc"
