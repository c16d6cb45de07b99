#include <cmath>

#include "passes/blockers.h"
#include "platform/target.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

// Every test runs on `reference` and on `llvm`, against values worked out by hand. CUDA C has its
// own cases in cuda_test.cpp, since a kernel must be scheduled for a GPU.
class SemanticsTest : public QObject {
  Q_OBJECT

  static PackedFunc Compile(const std::string& source, Checks checks = Checks::kOff) {
    QFETCH_GLOBAL(const QString, backend);
    const BackendStatus status = Backends().Load(backend.toStdString());
    if (status.backend == nullptr) qFatal("%s", status.reason.c_str());
    return status.backend->Compile(ReadKernel(source), checks)->function();
  }

  // The value of `expression` for each `x`.
  static Numbers Map(const char* expression, const char* from, const char* to, const Numbers& xs,
                     const char* decorator = "") {
    const NDArray result = Tensor(to, Numbers(xs.size()));
    Compile(KernelText(
        fmt::format("X: T.Buffer({0}, '{1}'), Y: T.Buffer({0}, '{2}')", xs.size(), from, to),
        fmt::format("for i in range({}):\n  x = X[i]\n  Y[i] = {}", xs.size(), expression),
        decorator))(Tensor(from, xs), result);
    return Values(result);
  }

  // What `body` leaves in Y, which starts as four 100s, when X holds 1 to 8.
  static Numbers Result(const std::string& body, const char* decorator = "",
                        Checks checks = Checks::kOff) {
    const NDArray result = Tensor("int32", {100, 100, 100, 100});
    Compile(KernelText("X: T.Buffer((2, 4), 'int32'), Y: T.Buffer(4, 'int32')", body, decorator),
            checks)(Tensor("int32", {1, 2, 3, 4, 5, 6, 7, 8}, {2, 4}), result);
    return Values(result);
  }

  static std::string Failure(const std::string& body) {
    return ErrorOf([&] { Result(body, "", Checks::kOn); });
  }

 private Q_SLOTS:
  void initTestCase_data() {
    QTest::addColumn<QString>("backend");
    QTest::newRow("reference") << "reference";
    QTest::newRow("llvm") << "llvm";
  }

  void DivisionFloorsUnlessItIsDiv() {
    const Numbers xs{7, -7, 6, -6};
    QCOMPARE(Map("x // 2", "int32", "int32", xs), (Numbers{3, -4, 3, -3}));
    QCOMPARE(Map("x // 3", "int32", "int32", xs), (Numbers{2, -3, 2, -2}));
    QCOMPARE(Map("x // -3", "int64", "int64", xs), (Numbers{-3, 2, -2, 2}));
    QCOMPARE(Map("x % 4 * 10 + x % 3", "int32", "int32", xs), (Numbers{31, 12, 20, 20}));
    QCOMPARE(Map("10 % x", "int32", "int32", xs), (Numbers{3, -4, 4, -2}));
    QCOMPARE(Map("T.Div(x, 2) * 10 + T.truncmod(x, 2)", "int32", "int32", xs),
             (Numbers{31, -31, 30, -30}));
    QCOMPARE(Map("T.ceildiv(x, 4)", "int32", "int32", xs), (Numbers{2, -1, 2, -1}));
    QCOMPARE(Map("x // 2.0 + x % 2.0", "float32", "float32", {3.5, -3.5}), (Numbers{2.5, -1.5}));
  }

  void WindowMayMoveWithTheLane() {
    // Every lane updates Y[3], so the loops may not change places.
    QCOMPARE(Result(R"(Y[3] = 0
for i in T.vectorized(4):
  with T.block():
    W = T.match_buffer(Y[3 - i : 4], (i + 1,), "int32")
    for k in range(2): W[i] = W[i] * 2 + i + k)")[3],
             166);
    QCOMPARE(Result(R"(for i in T.vectorized(2):
  with T.block():
    vi = T.axis.spatial(2, i)
    Row = T.match_buffer(X[vi, 0:4], (4,), "int32")
    for k in range(4): Y[vi] += Row[k])"),
             (Numbers{110, 126, 100, 100}));
  }

  void ReinterpretMayChangeTheLanes() {
    QCOMPARE(Result(R"(Y[0:4] = T.Cast("int32x4", T.reinterpret("uint8x4", X[0, 0] * 0x04030201))
Y[0] = T.reinterpret("int32", T.Cast("int16x2", X[0, 1:3])))"),
             (Numbers{0x30002, 2, 3, 4}));
  }

  void ProcessorIntrinsicsGiveDotProducts() {
    // As `tensorize` writes it, with a vector that runs on over the rows of its buffer.
    const std::string bytes = R"(A = T.alloc_buffer((4, 4), "uint8")
B = T.alloc_buffer((4, 4), "int8")
for i, j in T.grid(4, 4):
  A[i, j] = T.Cast("uint8", X[0, j] * 60)
  B[i, j] = T.Cast("int8", i * 60 - 59)
a = A[0, T.Ramp(0, 1, 16)]
b = B[0, T.Ramp(0, 1, 16)]
)";
    const auto& features = platform::HostTarget().features;
    if (!features.contains("ssse3")) QSKIP("these are intrinsics of x86");
    QVERIFY(features.contains("sse2"));
    // The last two products of a row come to 420 * 121, which saturates at 32767.
    QCOMPARE(
        Result(bytes +
               R"(pairs = T.call_llvm_pure_intrin("int16x8", "llvm.x86.ssse3.pmadd.ub.sw.128", a, b)
Y[0:4] = T.call_llvm_pure_intrin("int32x4", "llvm.x86.sse2.pmadd.wd", pairs, T.Broadcast(T.int16(1), 8)))"),
        (Numbers{-35400, 600, 36600, 21780 + 32767}));
    const std::string vnni =
        bytes +
        R"(Y[0:4] = T.call_llvm_pure_intrin("int32x4", "llvm.x86.avx512.vpdpbusd.128", Y[0:4], T.reinterpret("int32x4", a), b))";
    const std::vector<Blocker> blockers = FindBlockers(
        nullptr,
        ReadKernel(KernelText("X: T.Buffer((2, 4), 'int32'), Y: T.Buffer(4, 'int32')", vnni)));
    if (features.contains("avx512_vnni")) {
      QVERIFY(blockers.empty());
      QCOMPARE(Result(vnni), (Numbers{-35300, 700, 36700, 72700}));
    } else {
      VERIFY_CONTAINS(blockers.at(0).message, "needs a processor with avx512_vnni");
    }
  }

  void MixedOperandsWiden() {
    QCOMPARE(Map("x + 100", "int8", "int32", {100}), Numbers{200});
    QCOMPARE(Map("x + T.int8(100)", "int8", "int32", {100}), Numbers{-56});
    QCOMPARE(Map("x * 0.5", "int32", "float32", {3}), Numbers{1.5});
    QCOMPARE(Map("x * T.int64(1 << 32)", "int32", "int64", {-3}), Numbers{-3 * 4294967296.0});
    QCOMPARE(Map("x > T.uint8(100)", "uint8", "bool", {200, 50}), (Numbers{1, 0}));
    QCOMPARE(Map("x >> 31", "uint32", "int32", {4294967295.0}), Numbers{1});
  }

  void CastsAndBits() {
    QCOMPARE(Map("T.Cast('int32', x)", "float32", "int32", {2.9, -2.9}), (Numbers{2, -2}));
    QCOMPARE(Map("T.Cast('bool', x)", "int32", "bool", {256, 0}), (Numbers{1, 0}));
    QCOMPARE(Map("T.reinterpret('uint32', x)", "float32", "uint32", {1}), Numbers{0x3F800000});
    QCOMPARE(Map("(x << 2 | 1) ^ ~x & 15", "int32", "int32", {5}), Numbers{31});
    QCOMPARE(Map("T.abs(x) + T.max_value('int8') + T.min_value('int16')", "int32", "int32", {-5}),
             Numbers{5 + 127 - 32768});
  }

  void Float16StaysFloat16() {
    QCOMPARE(Map("x + T.float16(1) + T.float16(1)", "float16", "float32", {2048, 1}),
             (Numbers{2048, 3}));
  }

  void Bfloat16IsComputedWiderAndStoredRounded() {
    QCOMPARE(Map("x + T.bfloat16(1) + T.bfloat16(1)", "bfloat16", "bfloat16", {256}), Numbers{258});
    QCOMPARE(Map("T.Cast('bfloat16', x)", "float32", "bfloat16", {257, 259}), (Numbers{256, 260}));
  }

  void VectorsReadEveryLaneBeforeTheyWrite() {
    QCOMPARE(
        Result("Y[0:4] = X[1, T.Ramp(3, -1, 4)] * T.Broadcast(X[0, 1], 4) + T.Ramp(0, 100, 4)"),
        (Numbers{16, 114, 212, 310}));
    QCOMPARE(Result("Y[0:4] = X[0, T.Ramp(0, 1, 4)]\nY[1:4] = Y[T.Ramp(0, 1, 3)]"),
             (Numbers{1, 1, 2, 3}));
    QCOMPARE(Result("V = T.decl_buffer(2, 'int32x4', data=X.data)\nY[0:4] = V[1] - V[0]"),
             (Numbers{4, 4, 4, 4}));
  }

  void BreakAndContinueLeaveTheInnermostLoop() {
    QCOMPARE(Result(R"(for i in range(4):
  if i == 1: continue
  for k in range(4):
    if k > i: break
    Y[i] += X[0, k])"),
             (Numbers{101, 100, 106, 110}));
  }

  void GuardedVectorLoopStopsAtTheRaggedEdge() {
    QCOMPARE(Result("for o in range(2):\n  for i in T.vectorized(2):\n    if o * 2 + i < 3: Y[o * "
                    "2 + i] = i"),
             (Numbers{0, 1, 0, 100}));
  }

  void VectorLoopKeepsItsOrderAroundOtherLoops() {
    QCOMPARE(Result("for j in T.vectorized(3):\n  for k in range(2):\n    if k == 0: Y[j] = 0\n    "
                    "Y[j] += X[k, j]"),
             (Numbers{6, 8, 10, 100}));
    QCOMPARE(Result("for j in T.vectorized(3):\n  for k in range(2): Y[j + 1] += Y[j]"),
             (Numbers{100, 300, 700, 1500}));
    QCOMPARE(Result("for j in T.vectorized(2):\n  for k in range(2): Y[j + k] = Y[j + k] * 2 + j"),
             (Numbers{200, 401, 201, 100}));
  }

  void AWindowGivesItsLayoutsNamesTheirValues() {
    QCOMPARE(Result(R"(with T.block():
  n, s, at = T.int32(), T.int32(), T.int32()
  W = T.match_buffer(X[0:2, 1:4], (2, n), strides=(s, 1), elem_offset=at)
  Row = T.match_buffer(W[1, 1:3], (2,))
  Y[0] = n * 100 + s * 10 + at
  Y[1] = Row.elem_offset
  Y[2] = W[1, n - 1])"),
             (Numbers{341, 6, 8, 100}));
  }

  void WhatTvmPrintsAfterLowering() {
    QCOMPARE(Result("Flat = X.view(8)\nat: T.int32\nat = 6\nY[0] = Flat[at]", "(s_tir=True)")[0],
             7);
    QCOMPARE(Map("T.fma(x, 2.0, 1.0) + T.ldexp(x, 3)", "float32", "float32", {1.5}), Numbers{16});
  }

  void BitCountsAndFixedPoint() {
    QCOMPARE(
        Map("T.q_multiply_shift_per_axis(x, 1 << 30, 3, 1, 31, True, True)", "int32", "int32", {5}),
        Numbers{10});
    QCOMPARE(Map("T.clz(x) * 100 + T.popcount(x)", "int32", "int32", {7, -1}), (Numbers{2903, 32}));
    QCOMPARE(Map("T.q_multiply_shift(x, 1 << 30, 31, 0)", "int32", "int32", {5, -5}),
             (Numbers{3, -2}));
  }

  void RoundingFollowsTheDialect() {
    QCOMPARE(Map("T.round(x)", "float32", "float32", {0.5, 2.5, -1.5}), (Numbers{1, 3, -2}));
    QCOMPARE(Map("T.round(x)", "float32", "float32", {0.5, 2.5, -1.5}, "(s_tir=True)"),
             (Numbers{0, 2, -2}));
  }

  void NanComparesAsInTvm() {
    const Numbers nan{std::nan("")};
    QCOMPARE(Map("T.max(x, 1.0) + T.min(x, 2.0)", "float32", "float32", nan), Numbers{3});
    QCOMPARE(Map("x != 1.0", "float32", "bool", nan), Numbers{0});
  }

  void MathsMatchesTheCLibrary() {
    const double x = 0.75;
    const std::vector<std::pair<const char*, double>> cases{
        {"T.exp(x)", std::exp(x)},
        {"T.exp2(x)", std::exp2(x)},
        {"T.log(x)", std::log(x)},
        {"T.log2(x)", std::log2(x)},
        {"T.sqrt(x)", std::sqrt(x)},
        {"T.tanh(x)", std::tanh(x)},
        {"T.erf(x)", std::erf(x)},
        {"T.pow(x, 2.5)", std::pow(x, 2.5)},
        {"T.rsqrt(x)", 1 / std::sqrt(x)},
        {"T.sigmoid(x)", 1 / (1 + std::exp(-x))},
        {"T.log1p(x) - T.log10(x)", std::log1p(x) - std::log10(x)},
        {"T.atan2(x, 2.0) - T.tan(x)", std::atan2(x, 2) - std::tan(x)},
        {"T.asin(x) - T.acosh(x + 1.0)", std::asin(x) - std::acosh(x + 1)},
        {"T.sin(x) - T.cos(x)", std::sin(x) - std::cos(x)},
        {"T.floor(-x) + 10 * T.ceil(x) + T.trunc(x)", 9}};
    for (const auto& [expression, expected] : cases) {
      QVERIFY2(std::abs(Map(expression, "float32", "float32", {x})[0] - expected) < 1e-6,
               expression);
      QVERIFY2(std::abs(Map(expression, "float64", "float64", {x})[0] - expected) < 1e-14,
               expression);
    }
  }

  void InitTestsTheAxisNotTheLoop() {
    // The reduction runs backwards, so init comes last.
    QCOMPARE(Result(R"(for i, k in T.grid(2, 4):
  with T.block():
    vi = T.axis.S(2, i)
    vk = T.axis.R(4, 3 - k)
    with T.init():
      Y[vi] = 0
    Y[vi] += X[vi, vk])"),
             (Numbers{1, 5, 100, 100}));
  }

  void PredicateGuardsInitToo() {
    QCOMPARE(Result(R"(for i in range(4):
  with T.block():
    v = T.axis.remap("S", [i])
    T.where(i < 2)
    with T.init():
      Y[v] = 10
    Y[v] += v)"),
             (Numbers{10, 11, 100, 100}));
  }

  void ConditionalEvaluatesOneSide() {
    QCOMPARE(Result("for i in range(4): Y[i] = T.if_then_else(i < 2, X[i, 0], -1) + (12 // i if i "
                    "> 0 else 0)",
                    "", Checks::kOn),
             (Numbers{1, 17, 5, 3}));
  }

  void EveryLoopKindCoversItsRange() {
    for (const char* loop : {"T.serial(1, 4)", "T.parallel(1, 4)", "T.vectorized(1, 4)",
                             "T.unroll(1, 4)", "T.thread_binding(1, 4, 'blockIdx.x')"}) {
      QCOMPARE(Result(fmt::format("k = X[0, 1]\nfor i in {}: Y[i] += X[1, i] * k", loop)),
               (Numbers{100, 112, 114, 116}));
    }
    QCOMPARE(Result("for i in T.parallel(1, 4, step=2): Y[i] = i\nfor i in range(3, 3): Y[0] = 0"),
             (Numbers{100, 1, 100, 3}));
    QCOMPARE(Result("t = T.launch_thread('threadIdx.x', 3)\nwhile Y[t] > 10 * t: Y[t] -= 7"),
             (Numbers{-5, 9, 16, 100}));
  }

  void NestedParallelLoopsHaveTheirOwnScratch() {
    QCOMPARE(Result(R"(for i in T.parallel(4):
  S = T.decl_buffer(20000, "int32")
  for j in T.parallel(20000): S[j] = i
  for j in range(20000): Y[i] += S[j])"),
             (Numbers{100, 20100, 40100, 60100}));
  }

  void ScalarIsMutableOnlyInTheCurrentDialect() {
    const char* body =
        "total = X[0, 0]\nfor i in range(4):\n  total = total + X[1, i]\n  Y[1] = total\nY[0] = "
        "total";
    QCOMPARE(Result(body), (Numbers{1, 9, 100, 100}));
    QCOMPARE(Result(body, "(s_tir=True)"), (Numbers{27, 27, 100, 100}));
  }

  void TupleAssignmentReadsBeforeItWrites() {
    QCOMPARE(Result("Y[0] = 1\nY[0], Y[1] = Y[1], Y[0]"), (Numbers{100, 1, 100, 100}));
    QCOMPARE(Result("a = X[0, 0]\nb = X[0, 1]\na, b = b, a\nY[0] = a * 10 + b", "(s_tir=True)")[0],
             21);
  }

  void BareIntegerInABitOperationKeepsTheOtherType() {
    QCOMPARE(Map("(x << 4) >> 4", "int8", "int32", {15, 24, 33}), (Numbers{-1, -8, 1}));
    QCOMPARE(Map("~T.bitwise_and(15, x)", "uint8", "int32", {3}), Numbers{252});
    QCOMPARE(Map("x << T.int32(4)", "int8", "int32", {15}), Numbers{240});
  }

  void ViewsAndWindowsShareMemory() {
    QCOMPARE(Result(R"(c = T.allocate_const([10, 20, 30], "int32", [3])
Odd = T.decl_buffer(2, "int32", data=X.data, strides=[2], elem_offset=1)
with T.block():
  C = T.Buffer(3, "int32", data=c)
  Row = T.match_buffer(X[1, 1:4], (3,))
  Tail = T.match_buffer(Row[1:3], (2,))
  Y[0] = Odd[1]
  Y[1] = Row[0]
  Y[2] = Tail[1] + C[2])"),
             (Numbers{4, 6, 38, 100}));
  }

  void SymbolicSizesComeFromTheArguments() {
    const PackedFunc scale =
        Compile(KernelText("x: T.handle, y: T.handle, factor: T.float32", R"(n = T.int64()
X = T.match_buffer(x, (n,))
Y = T.match_buffer(y, (n * 2,))
for i in range(n * 2): Y[i] = X[i // 2] * factor)"));
    const NDArray result = Tensor("float32", Numbers(4));
    scale(Tensor("float32", {1, 2}), result, 1.5);
    QCOMPARE(Values(result), (Numbers{1.5, 1.5, 3, 3}));
    VERIFY_FAILS(scale(Tensor("float32", {1}), result, 1.5),
                 "f expects Y: float32[n * 2] with n = 1, but is given float32[4]");
    VERIFY_FAILS(scale(Tensor("int32", {1, 2}), result, 1.5),
                 "f expects X: float32[n], but is given int32[2]");
  }

  void FailuresNameTheirCauseAndPlace() {
    QCOMPARE(Failure("for i in range(5): Y[0] = X[0, i]"),
             "3:31: out-of-bounds access to X: index 4 is outside [0, 4) in dimension 1");
    QCOMPARE(Failure("for i in T.parallel(4): Y[i - X[0, 0]] = 0"),
             "3:29: out-of-bounds access to Y: index -1 is outside [0, 4) in dimension 0");
    QCOMPARE(Failure("V = T.decl_buffer(9, 'int32', data=X.data)\nV[8] = 0"),
             "4:5: out-of-bounds access to V: element 8 is outside its memory, which holds 8");
    QCOMPARE(Failure("Y[0] = 1 // (X[0, 0] - 1)"), "3:5: integer division by zero");
    QCOMPARE(Failure("assert X[0, 0] > 1, 'too small'"), "3:5: assertion failed: too small");
    VERIFY_CONTAINS(Failure("Y[0] = 0\nH = T.alloc_buffer((1 << 24, 1 << 24))\nH[0, 0] = 0.0"),
                    "4:5: out of memory: cannot allocate 1.00 PiB for H");
  }
};
LOOPSCOPE_TEST(SemanticsTest);

}  // namespace loopscope::test

#include "semantics_test.moc"
