#include <QTest>
#include <random>
#include <set>

#include "attribution/backend_table.h"
#include "attribution/frame_times.h"
#include "backend/library.h"
#include "profiler/compare_results.h"
#include "support/file.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

class LibrariesTest : public QObject {
  Q_OBJECT

  using Texts = std::vector<std::string>;

  // oneDNN under another name, with answers that a test chooses.
  struct Picky : Library, BackendConfig {
    std::string id() override { return "picky"; }
    bool initialize() override { return true; }
    bool supportPermutation() override { return permutation; }
    bool supportDynamicTensor() override { return dynamic; }
    bool supportFP16() override { return false; }
    Timer timer() override { return make_object<CpuTimerNode>(); }
    BackendConfig& config() override { return *this; }
    std::vector<LibraryKernel> Offer(const Primitive& primitive) override {
      Primitive asked = primitive;
      if (forgets_epilogue) asked.epilogue.clear();
      return Backends().Load("onednn").backend->AsLibrary()->Offer(asked);
    }

    bool permutation = true;
    bool dynamic = true;
    bool forgets_epilogue = false;
  };

  static Texts Libraries() {
    return Backends().Load("ruy").backend != nullptr ? Texts{"onednn", "ruy"} : Texts{"onednn"};
  }

  static Texts Calls(const ProfileResult& result) {
    std::vector<CallSite> sites = CallSites(result.record);
    Texts calls;
    for (const CallSite& site : sites) calls.push_back(site.name + " on " + site.backend);
    std::ranges::sort(calls);
    return calls;
  }

  // Whether the library ran any call but a change of layout. Its results must be those of generated
  // code.
  static bool RunsOn(const std::string& source, const std::string& library,
                     RunSettings settings = {}) {
    settings.sampler = "off";
    const ProfileResult expected = RunOnce(source, settings);
    settings.backends = {library};
    const ProfileResult result = RunOnce(source, settings);
    const CheckResult check = CompareResults(result.outputs, expected.outputs);
    if (!check.passed)
      throw InputError("{} is off by {} in\n{}", library, check.relative_error, source);
    for (const TrialRecord& trial : result.record.run.value_or(RunInfo()).trials) {
      if (trial.refusal.find("differs") != std::string::npos)
        throw InputError("{}: {} in\n{}", library, trial.refusal, source);
    }
    return std::ranges::any_of(CallSites(result.record), [&](const CallSite& call) {
      return call.backend == library && !call.is_layout;
    });
  }

  static std::string MatMul(const std::string& statement, const std::string& first = "") {
    return KernelText(
        "A: T.Buffer((12, 12)), C: T.Buffer((12, 20)), B: T.Buffer((12, 20))",
        first + "for jo, i, k, ji in T.grid(5, 12, 12, 4):\n  j = jo * 4 + ji\n  " + statement);
  }
  static constexpr const char* kZeroC = "for i, j in T.grid(12, 20): C[i, j] = 0.0\n";

 private Q_SLOTS:
  void RuyHasOnertsConfigAndTakesTheBestPath() {
    Backend* ruy = Backends().Load("ruy").backend;
    if (ruy == nullptr && qEnvironmentVariableIsEmpty("CI")) QSKIP("this build has no ruy");
    QVERIFY(ruy != nullptr);
    BackendConfig& config = ruy->config();
    QVERIFY(config.supportPermutation());
    QVERIFY(config.supportDynamicTensor());
    QVERIFY(!config.supportFP16());
    const Layout square = Layout::RowMajor({2, 2});
    const bool has_avx512 =
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
    if (!__builtin_cpu_supports("avx2")) QSKIP("the paths below AVX2 are not told apart");
    QCOMPARE(ruy->AsLibrary()
                 ->Offer({Primitive::Kind::kMatMul, {square, square}, square})[0]
                 .implementation,
             has_avx512 ? "ruy, AVX-512" : "ruy, AVX2");
  }

  void EachPrimitiveAgreesWithGeneratedCode() {
    struct Case {
      std::map<std::string, Shape> inputs;
      std::string value;
      bool is_for_ruy = true;
    };
    const std::vector<Case> cases{
        {{{"a", {2, 3, 5, 7}}, {"b", {3, 7, 9}}}, "R.matmul(a, b) / 4"},
        {{{"a", {1, 5, 7}}, {"b", {4, 7, 9}}, {"c", {5, 1}}}, "R.matmul(a, b) * c"},
        {{{"a", {1, 70}}, {"b", {33, 70}}, {"c", {33}}}, "R.nn.relu6(R.linear(a, b, c))"},
        {{{"a", {3, 5, 7}}, {"b", {7, 9}}, {"c", {3, 5, 9}}}, "R.nn.relu(R.matmul(a, b) + c)"},
        {{{"a", {5, 7}}, {"b", {7, 9}}}, "R.nn.gelu(R.matmul(a, b))", false},
        {{{"a", {5, 7}}, {"b", {7, 9}}}, "R.tanh(R.nn.leakyrelu(R.matmul(a, b), 0.3))", false},
        {{{"a", {5, 7}}, {"b", {7, 9}}}, "R.exp(R.matmul(a, b))"},
        {{{"a", {2, 5, 17}}, {"b", {6, 5, 3}}}, "R.nn.conv1d(a, b, strides=2, padding=[2, 1])"},
        {{{"a", {1, 3, 5, 6, 7}}, {"b", {4, 3, 2, 3, 1}}}, "R.nn.conv3d(a, b, padding=1)"},
        {{{"a", {1, 8, 6, 6}}, {"b", {8, 8, 1, 1}}, {"c", {8}}},
         "R.nn.conv2d(a, b) + R.reshape(c, (1, 8, 1, 1)) + a"},
        {{{"a", {1, 16, 9, 9}}, {"b", {16, 1, 3, 3}}}, "R.nn.conv2d(a, b, groups=16)", false},
        {{{"a", {1, 16, 5, 5}}, {"b", {16, 32, 4, 4}}},
         "R.nn.conv2d_transpose(a, b, strides=2, padding=1, output_padding=1)",
         false},
        {{{"a", {2, 5, 17}}, {"b", {6, 5, 3}}, {"c", {2, 1, 15}}}, "R.nn.conv1d(a, b) * c"},
        {{{"a", {1, 16, 9, 9}}}, "R.nn.max_pool2d(a, 2, 2, ceil_mode=True)", false},
        {{{"a", {1, 16, 9, 9}}},
         "R.nn.avg_pool2d(a, 3, 2, padding=1, count_include_pad=True)",
         false}};
    for (const auto& [inputs, value, is_for_ruy] : cases) {
      for (const std::string& library : Libraries())
        QVERIFY2(RunsOn(GraphText(inputs, "return " + value), library, {.threads = 2}) ==
                     (library != "ruy" || is_for_ruy),
                 fmt::format("{}: {}", library, value).c_str());
    }
  }

  void RandomConvolutionsAgree() {
    std::mt19937 random(1);
    const auto upto = [&](int64_t most) { return static_cast<int64_t>(random() % most) + 1; };
    for (int i = 0; i < 12; ++i) {
      const int64_t groups = upto(4) == 1 ? 2 : 1;
      const int64_t channels = upto(9);
      const std::string source =
          GraphText({{"a", {upto(2), groups * channels, 6 + upto(6), 6 + upto(6)}},
                     {"b", {groups * upto(20), channels, upto(3), upto(3)}}},
                    fmt::format("return R.nn.conv2d(a, b, ({}, {}), ({}, 0, 0, {}), {}, {})",
                                upto(3), upto(2), upto(2) - 1, upto(2) - 1, upto(2), groups));
      for (const std::string& library : Libraries()) {
        const bool ran = RunsOn(source, library, {.threads = static_cast<int>(upto(3))});
        // Whether oneDNN has fast code for a few channels in groups depends on the processor.
        if (library == "ruy" || groups == 1)
          QVERIFY2(ran == (groups == 1), fmt::format("{}: {}", library, source).c_str());
      }
    }
  }

  // A pool gives the memory of freed weights to the next ones, as an allocator may do between the
  // VM of the first run and that of the timed ones.
  void NewWeightsAtAnOldAddressAreNotTakenForTheOldOnes() {
    const Layout square = Layout::RowMajor({16, 16});
    const NDArray ones = Tensor("float32", Numbers(256, 1), square.shape);
    const NDArray result = Zeros(square.shape, ones->dtype());
    for (const std::string& library : Libraries()) {
      const LibraryKernel kernel = Backends().Load(library).backend->AsLibrary()->Offer(
          {.operands = {square, square}, .result = square, .has_constant_weights = true})[0];
      const PackedFunc multiply = kernel.compile();
      const auto pool = std::make_shared<MemoryPool>();
      std::set<const std::byte*> addresses;
      for (int layer = 1; layer <= 8; ++layer) {
        const NDArray weights = make_object<NDArrayNode>(kernel.primitive.operands[1].StoredShape(),
                                                         ones->dtype(), pool);
        for (int64_t i = 0; i < weights->size(); ++i) weights->Set(i, layer);
        addresses.insert(weights->data());
        multiply(ones, weights, result);
        QCOMPARE(Values(result), Numbers(256, 16 * layer));
      }
      QVERIFY2(addresses.size() <= 2, "the library keeps weights that nothing else needs");
    }
  }

  void KernelsThatPeopleWroteAreRecognised() {
    const std::string convolution = KernelText(
        "X: T.Buffer((1, 9, 9, 4)), W: T.Buffer((3, 3, 4, 6)), B: T.Buffer(6), Y: T.Buffer((1, 5, "
        "5, 6))",
        R"(for y, x, o in T.grid(5, 5, 6):
  Y[0, y, x, o] = B[o]
  for r, s, c in T.grid(3, 3, 4):
    if 0 <= y * 2 + r - 1 and y * 2 + r - 1 < 9 and 0 <= x * 2 + s - 1 and x * 2 + s - 1 < 9:
      Y[0, y, x, o] += X[0, y * 2 + r - 1, x * 2 + s - 1, c] * W[r, s, c, o]
  Y[0, y, x, o] = T.max(Y[0, y, x, o], 0.0))");
    for (const std::string& library : Libraries()) {
      QVERIFY(RunsOn(MatMul("C[i, j] += A[i, k] * B[k, j]", kZeroC), library));
      QVERIFY(RunsOn(MatMul("C[i, j] += A[k, i] * B[k, j]", kZeroC), library));
      QCOMPARE(RunsOn(MatMul("C[i, j] += A[i, k] * B[k, j]"), library), library == "onednn");
      QVERIFY(RunsOn(convolution, library));
      QVERIFY(RunsOn(KernelText("X: T.Buffer((3, 9)), W: T.Buffer((4, 3, 2)), Y: T.Buffer((4, 8))",
                                "for o, x in T.grid(4, 8):\n  Y[o, x] = 0.0\n  for c, k in "
                                "T.grid(3, 2): Y[o, x] += X[c, x + k] * W[o, c, k]"),
                     library));
      QVERIFY(!RunsOn(MatMul("C[i, j] += T.abs(A[i, k]) * B[k, j]", kZeroC), library));
    }
  }

  void ADifferenceInALaterCallIsNoticed() {
    const std::string source = R"(V = R.Tensor((4, 4), "float32")
@I.ir_module
class M:
    @T.prim_func
    def capped(A: T.Buffer((4, 4)), B: T.Buffer((4, 4)), C: T.Buffer((4, 4))):
        for i, j in T.grid(4, 4):
            C[i, j] = 0.0
            for k in range(4): C[i, j] += A[i, k] * B[k, j]
            C[i, j] = T.min(C[i, j], 1000.0)
    @R.function
    def main(x: V):
        large = R.abs(R.call_tir(M.capped, (x, x), V)) + 100
        return R.call_tir(M.capped, (large, large), V)
)";
    const ProfileResult result = RunOnce(source, {.backends = {"onednn"}});
    QCOMPARE(Values(result.outputs.at(0)), Numbers(16, 1000));
    VERIFY_CONTAINS(BackendTable(result.record).rows.at(0).cells.at(1).trial->refusal,
                    "its result differs");
  }

  void ALaterChoiceIsOnlyTimed() {
    const Record record =
        RunOnce(MatMul("C[i, j] += A[i, k] * B[k, j]", kZeroC), {.backends = {"llvm", "onednn"}})
            .record;
    const BackendTable table(record);
    QCOMPARE(table.backends, (Texts{"llvm", "onednn"}));
    const BackendTable::Row& row = table.rows.at(0);
    VERIFY(row.ran_on == "llvm");
    VERIFY(row.error < 1e-5);
    VERIFY(row.cells[1].trial->call_ns.size() >= 5);
    QCOMPARE(row.winner, row.cells[0].ns <= row.cells[1].ns ? 0 : 1);
  }

  void AutoTakesTheLibraryWhereItIsFarAhead() {
    const ProfileResult result = RunOnce(
        KernelText("A: T.Buffer((192, 192)), B: T.Buffer((192, 192)), C: T.Buffer((192, 192))",
                   "for i, j in T.grid(192, 192):\n  C[i, j] = 0.0\n  for k in range(192): C[i, j] "
                   "+= A[i, k] * B[k, j]"),
        {.backends = {"auto"}, .threads = 1});
    const CallSite call = CallSites(result.record).at(0);
    VERIFY(call.backend != "llvm");
    QVERIFY(!call.implementation.empty());
    QVERIFY(call.fallback.empty());
    VERIFY_CONTAINS(result.record.run.value_or(RunInfo()).kernels.at(0).listings.at(0).text,
                    "Opaque");
    VERIFY_FAILS(RunOnce(MatMul("pass"), {.backends = {"auto", "llvm"}}), "or auto alone");
  }

  void CopiesAreSlicesOfTheirOwnAndPaddingIsDropped() {
    if (Libraries().size() < 2) QSKIP("this build has no ruy");
    const ProfileResult result = RunOnce(GraphText({{"a", {1, 3, 8, 8}}, {"b", {4, 3, 3, 3}}},
                                                   "return R.nn.conv2d(a, b, padding=1)"),
                                         {.backends = {"ruy"}});
    QCOMPARE(Calls(result), (Texts{"conv2d_1 on ruy", "conv2d_1: pack weights on ruy",
                                   "conv2d_1: permute input on ruy",
                                   "conv2d_1: unfold input on ruy", "conv2d_layout_1 on llvm"}));
  }

  void ConstantsArePackedOnce() {
    const ProfileResult result = RunOnce(GraphText({{"a", {1, 16, 8, 8}}},
                                                   "w = R.reshape(R.arange(0, 4608, 1, 'float32'), "
                                                   "(32, 16, 3, 3))\nreturn R.nn.conv2d(a, w)"),
                                         {.backends = {"onednn"}, .repeat = 3});
    const Trace& trace = result.record.trace;
    Texts packings;
    for (SliceId slice = 0; slice < trace.size(); ++slice) {
      if (trace.Name(slice).ends_with("pack weights")) packings.push_back(trace.Category(slice));
    }
    QCOMPARE(packings, Texts{"pack"});
  }

  void BranchesEachGetTheirOwnLayouts() {
    const std::string source = GraphText({{"a", {1, 16, 8, 8}}, {"b", {16, 16, 3, 3}}, {"c", {}}},
                                         R"(x = R.nn.conv2d(a, b, padding=1)
if c > 0:
  y = R.nn.conv2d(x, b)
else:
  y = R.nn.relu(R.nn.conv2d(a, b))
return R.nn.conv2d(y, b), R.nn.conv2d(x, b, strides=2))");
    for (const std::string& library : Libraries()) {
      for (const uint64_t seed : {0, 1, 2, 3}) QVERIFY(RunsOn(source, library, {.seed = seed}));
    }
  }

  void ALibraryGetsOnlyWhatItsFlagsAllowAndItGetsRight() {
    const std::vector<std::tuple<bool Picky::*, std::string, const char*>> cases{
        {&Picky::permutation,
         GraphText({{"a", {1, 16, 8, 8}}, {"b", {16, 16, 3, 3}}}, "return R.nn.conv2d(a, b)"),
         "it does not support layout changes"},
        {&Picky::dynamic,
         KernelText("A: T.Buffer(('n', 4)), B: T.Buffer((4, 4)), C: T.Buffer(('n', 4))",
                    "for i, j, k in T.grid(n, 4, 4): C[i, j] += A[i, k] * B[k, j]"),
         "it does not support shapes known only at run time"},
        {&Picky::forgets_epilogue, GraphText({{"a", {8, 8}}}, "return R.nn.relu(R.matmul(a, a))"),
         "its result differs"}};
    for (const auto& [flag, source, reason] : cases) {
      BackendLoader loader;
      auto& picky = static_cast<Picky&>(*loader.Add(std::make_unique<Picky>()).backend);
      RunSettings settings{.backends = {"picky"}, .repeat = 1};
      if (flag == &Picky::dynamic) settings.dims["n"] = 3;
      const auto fallbacks = [&, text = source] {
        std::string all;
        for (const CallSite& call :
             CallSites(Profile(ReadForRun(text, settings), settings, loader).record))
          all += call.backend == "picky" ? "taken" : call.fallback;
        return all;
      };
      VERIFY_CONTAINS(fallbacks(), "taken");
      picky.*flag = !(picky.*flag);
      VERIFY_CONTAINS(fallbacks(), reason);
      QVERIFY(fallbacks().find("taken") == std::string::npos);
    }
  }
};
LOOPSCOPE_TEST(LibrariesTest);

}  // namespace loopscope::test

#include "libraries_test.moc"
