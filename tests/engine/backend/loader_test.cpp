#include "attribution/frame_times.h"
#include "tests/harness/fake_backend.h"
#include "tests/harness/harness.h"
#include "vm/placement.h"

namespace loopscope::test {

class LoaderTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void PluginIsFoundAndInitialisedOnce() {
    const Scratch scratch;
    BackendLoader loader({scratch.InstallPlugins({"good"})});
    QCOMPARE(loader.Ids(), (std::vector<std::string>{"cuda", "good", "llvm", "onednn",
                                                     "onnxruntime", "reference", "ruy"}));
    Backend* backend = loader.Load("good").backend;
    QVERIFY(backend != nullptr);
    VERIFY(loader.Load("good").backend == backend);
    QCOMPARE(static_cast<FakeBackend*>(backend)->initialised, 1);
  }

  void BadPluginsAreSkippedWithTheirReason() {
    const Scratch scratch;
    scratch.Write("libbackend_junk.so", "this is no library");
    BackendLoader loader({scratch.InstallPlugins({"off", "misnamed"})});
    for (const auto& [id, reason] :
         {std::pair("off", "the device is switched off"),
          std::pair("misnamed", "does not hold a backend called misnamed"),
          std::pair("junk", "libbackend_junk.so"),
          std::pair("llvm", "libbackend_llvm.so was not found in")}) {
      QVERIFY(loader.Load(id).backend == nullptr);
      VERIFY_CONTAINS(loader.Load(id).reason, reason);
    }
  }

  void RunWithoutItsPluginFallsBackAndSaysSo() {
    BackendLoader loader(std::vector<std::filesystem::path>{});
    const Record record =
        Profile(Read(KernelText("A: T.Buffer(1)", "A[0] = 1.0")), {.repeat = 1}, loader).record;
    QCOMPARE(CallSites(record).at(0).backend, "reference");
    QCOMPARE(CallSites(record).at(0).fallback, "not on llvm, as it is not available");
    VERIFY_CONTAINS(record.run.value_or(RunInfo()).notes.at(0).message,
                    "the backend llvm was skipped: libbackend_llvm.so was not found");
  }

  void PlacementObeysEachFlag() {
    const PrimFunc plain = ReadKernel(KernelText("A: T.Buffer((2, 2)), B: T.Buffer((2, 2))",
                                                 "for i, j in T.grid(2, 2): B[i, j] = A[i, j]"));
    const std::vector<std::tuple<bool FakeBackend::*, std::string, const char*>> cases{
        {&FakeBackend::float16, KernelText("A: T.Buffer(1)", "A[0] = T.Cast('float16', A[0])"),
         "float16"},
        {&FakeBackend::dynamic, KernelText("A: T.Buffer(('n',))", "A[0] = 1.0"),
         "known only at run time"},
        {&FakeBackend::permutation,
         KernelText("A: T.Buffer((2, 3)), B: T.Buffer((3, 2))",
                    "for i, j in T.grid(3, 2): B[i, j] = A[j, i]"),
         "layout changes"}};
    for (const auto& [flag, text, reason] : cases) {
      FakeBackend picky("picky");
      const std::vector<BackendStatus> candidates{{"picky", &picky}, Backends().Load("reference")};
      VERIFY(PlaceKernel(ReadKernel(text), candidates).backend == &picky);
      picky.*flag = false;
      VERIFY(PlaceKernel(plain, candidates).backend == &picky);
      const Placement placement = PlaceKernel(ReadKernel(text), candidates);
      VERIFY(placement.backend == &Backends().reference());
      VERIFY_CONTAINS(placement.fallback_reason, reason);
    }
  }

  void BackendMayRefuseAKernel() {
    FakeBackend picky("picky");
    picky.refused = "f";
    VERIFY_FAILS(
        PlaceKernel(ReadKernel(KernelText("", "pass")), std::array{BackendStatus{"picky", &picky}}),
        "not on picky, as it dislikes the name");
  }

  void EachTimerIsFresh() {
    for (const char* id : {"reference", "llvm"}) {
      BackendConfig& config = Backends().Load(id).backend->config();
      const Timer first = config.timer();
      first->Start();
      VERIFY(config.id() == id);
      VERIFY(config.timer() != first);
    }
  }
};
LOOPSCOPE_TEST(LoaderTest);

}  // namespace loopscope::test

#include "loader_test.moc"
