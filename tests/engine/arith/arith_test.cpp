#include <set>

#include "arith/count_runs.h"
#include "arith/dependences.h"
#include "arith/simplify.h"
#include "ir/make_expr.h"
#include "ir/printer/script.h"
#include "ir/visit.h"
#include "tests/harness/harness.h"
#include "tests/harness/random.h"

namespace loopscope::test {

// The properties compare each analysis with what trying every iteration gives.
class ArithTest : public QObject {
  Q_OBJECT

  static constexpr int kOuter = 14;
  static constexpr int kInner = 8;

  static std::vector<arith::Access> Accesses(const std::string& body) {
    return arith::ListAccesses(
        ReadKernel(KernelText("A: T.Buffer(4096), N: T.Buffer(8, 'int32'), n: T.int32", body))
            ->body);
  }

  static arith::Bounds BoundsAt(const arith::Access& access) {
    arith::Bounds bounds;
    for (const Stmt& stmt : access.path) bounds.Enter(stmt);
    for (const arith::Guard& guard : access.guards)
      bounds.AssumeCondition(guard.condition, guard.holds);
    return bounds;
  }

  static std::string Simplified(const std::string& index) {
    const arith::Access store =
        Accesses("for o, i in T.grid(1536, 64): A[" + index + "] = 0.0").back();
    return BriefText(arith::Simplify(store.indices[0], BoundsAt(store)));
  }

  static std::string RandomIndex(int depth) {
    if (depth == 0) return OneOf({"o", "i", "o", "i", "(o * 8 + i)", "3", "(-5)"});
    const std::string a = RandomIndex(depth - 1);
    const int number = OneOf({1, 2, 3, 4, 6, 8, 12, 16, 24});
    switch (Below(8)) {
      case 0:
        return fmt::format("({} * {})", a, Below(4) == 0 ? -number : number);
      case 1:
      case 2:
        return fmt::format("({} {} {})", a, OneOf({"//", "%"}), number);
      case 3:
        return fmt::format("({0} // {1} * {2} + {0} % {1} * {3})", a, number, number * 2,
                           1 + Below(2));
      case 4:
        return fmt::format("T.{}({}, {})", OneOf({"Div", "truncmod", "min", "max"}), a, number);
      default:
        return fmt::format("({} {} {})", a, OneOf({"+", "+", "-"}), RandomIndex(depth - 1));
    }
  }

  static std::string RandomNest(const std::string& statement) {
    return fmt::format("for o in range({}):\n  for i in range({}, {}, {}):\n    if {} {} {}: {}",
                       kOuter, OneOf({"0", "0", "o // 2"}), kInner, OneOf({1, 1, 3}),
                       RandomIndex(1), OneOf({"<", ">=", "!="}), RandomIndex(1), statement);
  }

  // Calls `visit` with the values of `o` and `i` in each run of an access in a random nest.
  static void ForEachRun(const arith::Access& access,
                         const std::function<void(int, const SizeBindings&)>& visit) {
    const ForNode& outer = *access.path[0].As<ForNode>();
    const ForNode& inner = *access.path[1].As<ForNode>();
    for (int o = 0; o < kOuter; ++o) {
      SizeBindings values{{outer.loop_var.get(), o}};
      for (int64_t i = EvaluateSize(inner.begin, values); i < kInner; i += inner.step) {
        values[inner.loop_var.get()] = i;
        if (std::ranges::all_of(access.guards, [&](const arith::Guard& guard) {
              return (EvaluateSize(guard.condition, values) != 0) == guard.holds;
            }))
          visit(o, values);
      }
    }
  }

  static std::vector<arith::Dependence> Carried(const std::string& body) {
    return arith::CarriedDependences(*Accesses(body).back().path[0].As<ForNode>(), {},
                                     arith::Direction::kAny);
  }

 private Q_SLOTS:
  void initTestCase() { SeedProperties(); }

  void AffineFormCollectsLikeTerms() {
    const arith::Access store =
        Accesses("for i, j in T.grid(4, 4): A[(i * 4 + j) * 2 - i + j // 2 + 3] = 0.0").back();
    const arith::AffineForm form(store.indices[0]);
    QCOMPARE(BriefText(form.Build(DataType::Int(32))), std::string("i * 7 + j * 2 + j // 2 + 3"));
    VERIFY(form.Stride(store.path[0].As<ForNode>()->loop_var) == 7);
    QVERIFY(!form.Stride(store.path[1].As<ForNode>()->loop_var));
  }

  void SplitsAndFusionsCancel() {
    for (const auto& [index, simple] : std::map<std::string, std::string>{
             {"(o * 64 + i) // 768", "o // 12"},
             {"(o * 64 + i) % 768", "i + o % 12 * 64"},
             {"(o * 64 + i) // 100 * 100 + (o * 64 + i) % 100", "o * 64 + i"},
             {"o % 56 // 28 * 28 + o % 28", "o % 56"},
             {"o // 4 // 3 + 0 * i", "o // 12"},
             {"T.min(i, 64) + T.max(i, -1)", "i * 2"},
             {"(o * 2000000 + i) // 64", "(o * 2000000 + i) // 64"},  // It overflows.
         })
      QCOMPARE(Simplified(index), simple);
  }

  void SimplifyingKeepsEveryValue() {
    QVERIFY(rc::check([] {
      for (int round = 0; round < 10; ++round) {
        const std::string nest = RandomNest("A[" + RandomIndex(3) + "] = 0.0");
        for (const arith::Access& store : Accesses(nest)) {
          const arith::Bounds bounds = BoundsAt(store);
          const PrimExpr simple = arith::Simplify(store.indices[0], bounds);
          const arith::Interval range = bounds.Bound(store.indices[0]);
          ForEachRun(store, [&](int, const SizeBindings& values) {
            const int64_t value = EvaluateSize(store.indices[0], values);
            if (EvaluateSize(simple, values) != value || !range.Holds({value, value}))
              RC_FAIL(nest + "\n" + BriefText(simple));
          });
        }
      }
    }));
  }

  void BoundsMayBeSymbolic() {
    const auto is_below_n = [](const std::string& body) {
      const std::vector<arith::Access> stores = Accesses(body + "\nA[n] = 0.0");
      const arith::Access& store = stores[stores.size() - 2];
      return BoundsAt(store).ProvesAtMost(store.indices[0], stores.back().indices[0], 1);
    };
    QVERIFY(is_below_n("for i in range(n): A[i] = 0.0"));
    QVERIFY(is_below_n("for i in range(n - 1):\n  for j in range(i + 1): A[j + 1] = 0.0"));
    QVERIFY(is_below_n("for o, i in T.grid(n, 4):\n  if o * 4 + i < n: A[o * 4 + i] = 0.0"));
    QVERIFY(!is_below_n("for i in range(n): A[i + 1] = 0.0"));
    QVERIFY(!is_below_n("for o, i in T.grid(n, 4): A[o * 4 + i] = 0.0"));
    // The sum wraps if the data is the largest integer.
    QVERIFY(!is_below_n("j = N[0]\nif j + 1 < n: A[j] = 0.0"));
  }

  void AccessesAreSeenThroughWindows() {
    const arith::Access store = Accesses(R"(for i in range(4):
  with T.block():
    W = T.match_buffer(A[i * 8 : i * 8 + 8], (8,))
    W[3] = 0.0)")
                                    .back();
    QCOMPARE(store.buffer->name + "[" + BriefText(store.indices[0]) + "]",
             std::string("A[i * 8 + 3]"));
    QCOMPARE(store.as_written.buffer->name, std::string("W"));
  }

  void DependencesAreExact() {
    int with = 0;
    int without = 0;
    QVERIFY(rc::check([&] {
      const std::string nest =
          RandomNest(fmt::format("A[o * {} + {}] = A[o * {} + {}]", OneOf({0, 8, 200}),
                                 RandomIndex(1), OneOf({8, 200}), RandomIndex(1)));
      const std::vector<arith::Access> accesses = Accesses(nest);
      if (accesses.empty()) return;
      std::map<int64_t, std::set<int>> touched;
      std::set<int64_t> written;
      for (const arith::Access& access : accesses) {
        ForEachRun(access, [&](int o, const SizeBindings& values) {
          const int64_t element = EvaluateSize(access.indices[0], values);
          touched[element].insert(o);
          if (access.writes) written.insert(element);
        });
      }
      const bool meet =
          std::ranges::any_of(written, [&](int64_t at) { return touched[at].size() > 1; });
      const std::vector<arith::Dependence> found = Carried(nest);
      if (found.empty() == meet) RC_FAIL(nest);
      ++(meet ? with : without);
      for (const arith::Dependence& one : found) {
        if (!one.example) RC_FAIL("no example for\n" + nest);
        const arith::Dependence::Example example =
            one.example.value_or(arith::Dependence::Example());
        const std::set<int>& iterations = touched[example.element.at(0)];
        RC_ASSERT(iterations.contains(example.source_iteration));
        RC_ASSERT(iterations.contains(example.sink_iteration));
      }
    }));
    VERIFY(with > 10);
    VERIFY(without > 10);
  }

  void WhatIsNotAffineIsNotSure() {
    for (const char* body :
         {"for i in range(8): A[N[i]] = 0.0", "for i in range(8): A[i * i] = 0.0",
          "for i in range(8):\n  if N[i] > 0: A[0] = 0.0"}) {
      const std::vector<arith::Dependence> found = Carried(body);
      QVERIFY2(found.size() == 1 && !found[0].example, body);
    }
    QVERIFY(Carried("for i in range(8): A[n * n + i] += 1.0").empty());
  }

  void ViewsAreComparedByTheirBytes() {
    const char* body =
        "for i in range(8):\n  V = T.decl_buffer(64, 'uint8', data=A.data)\n  A[i] = V[{}]";
    QVERIFY(Carried(fmt::format(fmt::runtime(body), "i * 4 + 3")).empty());
    QCOMPARE(Carried(fmt::format(fmt::runtime(body), "i * 4 + 4")).size(), 1);
  }

  void IterationMayReadOnlyItsOwnWrites() {
    const auto is_private = [](const std::string& body) {
      std::vector<arith::Access> accesses = Accesses("for o in range(8):\n" + body);
      std::erase_if(accesses, [](const arith::Access& one) { return one.buffer->name != "A"; });
      return arith::ReadsOnlyOwnWrites(accesses, 0);
    };
    QVERIFY(is_private("  for i in range(6): A[o * 4 + i] = 1.0\n  N[o] = A[o * 4 + 5]"));
    QVERIFY(is_private("  for k in range(4):\n    if k == 0: A[o] = 0.0\n    A[o] += 1.0"));
    QVERIFY(!is_private("  for i in range(4): A[o * 4 + i] = 1.0\n  N[o] = A[o * 4 - 1]"));
    QVERIFY(!is_private("  for k in range(4):\n    if k == 1: A[o] = 0.0\n    A[o] += 1.0"));
    QVERIFY(!is_private("  if N[o] > 0: A[0] = 1.0\n  N[o] = A[0]"));
    QVERIFY(!is_private("  N[o] = A[0]\n  A[0] = 1.0"));
  }

  void RunsAreCountedExactly() {
    QVERIFY(rc::check([] {
      const std::string nest = RandomNest("A[0] = 0.0");
      for (const arith::Access& store : Accesses(nest)) {
        double runs = 0;
        ForEachRun(store, [&](int, const SizeBindings&) { ++runs; });
        const arith::Count count = arith::CountRuns(store, {});
        if (count.least != runs || count.most != runs) RC_FAIL(nest);
      }
    }));
    const arith::Count masked =
        arith::CountRuns(Accesses("for i in range(8):\n  if N[i] > 0: A[i] = 0.0").back(), {});
    QCOMPARE((Numbers{masked.least, masked.most}), (Numbers{0, 8}));
  }
};
LOOPSCOPE_TEST(ArithTest);

}  // namespace loopscope::test

#include "arith_test.moc"
