#include <fmt/ranges.h>

#include <random>

#include "ir/make_expr.h"
#include "ir/substitute.h"
#include "ir/verify.h"
#include "profiler/compare_results.h"
#include "profiler/inputs.h"
#include "schedule/recipes/recipes.h"
#include "schedule/script/rewrite.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

// Writes small kernels: the usual ones, as blocks and as plain loops, and nests whose statements
// depend on each other at random. The extents seldom divide, and one may be symbolic.
class RandomKernel {
 public:
  explicit RandomKernel(std::mt19937& random) : random_(random) {}

  std::string Write() {
    constexpr std::array kBodies{
        // A matmul in a block.
        "for i, j, k in T.grid({m}, {n}, {k}):\n  with T.block('C'):\n"
        "    vi, vj, vk = T.axis.remap('SSR', [i, j, k])\n    with T.init():\n      C[vi, vj] = "
        "0.0\n"
        "    C[vi, vj] = C[vi, vj] + A[vi, vk] * B[vk, vj]",
        // The same in plain loops, and with a scalar sum.
        "for i, j in T.grid({m}, {n}):\n  C[i, j] = 0.0\n  for k in range({k}):\n"
        "    C[i, j] += A[i, k] * B[j, k]",
        "s = T.decl_buffer((1,))\nfor i, j in T.grid({m}, {n}):\n  s[0] = 0.0\n  for k in "
        "range({k}):\n"
        "    a = A[i, k]\n    s[0] += a * B[k, j]\n  C[i, j] = T.max(s[0], 0.0)",
        // A convolution with padding.
        "for f, x in T.grid({m}, {n}):\n  C[f, x] = 0.0\n  for c, r in T.grid({k}, 3):\n"
        "    C[f, x] += T.if_then_else(1 <= x + r and x + r < 25, A[c, x + r - 1], 0.0) * B[f, c + "
        "r]",
        // A softmax, in stages.
        "M = T.alloc_buffer((24,))\nE = T.alloc_buffer((24, 24))\n"
        "for i, k in T.grid({m}, {n}):\n  with T.block('M'):\n    vi, vk = T.axis.remap('SR', [i, "
        "k])\n"
        "    with T.init():\n      M[vi] = -9.0\n    M[vi] = T.max(M[vi], A[vi, vk])\n"
        "for i, j in T.grid({m}, {n}):\n  with T.block('E'):\n    vi, vj = T.axis.remap('SS', [i, "
        "j])\n"
        "    E[vi, vj] = A[vi, vj] - M[vi]\n"
        "for p, q in T.grid({m}, {n} - 1):\n  with T.block('C'):\n    vp, vq = T.axis.remap('SS', "
        "[p, q])\n"
        "    C[vp, vq] = E[vp, vq] * E[vp, vq + 1]",
        // A producer whose input is overwritten before its consumer runs.
        "E = T.alloc_buffer((24, 24))\nfor i, j in T.grid({m}, {n}):\n  E[i, j] = C[i, j] + 1.0\n"
        "for p, q in T.grid({m}, {n}):\n  C[p + {a}, q + {b}] = E[p, q] * 0.5",
        // Two sums in one buffer, of which the second needs the first.
        "for i in range({m}):\n  s = T.decl_buffer((2,))\n  s[0] = 0.0\n  s[1] = 0.0\n"
        "  for k in range({k}):\n    s[0] += A[i, k]\n  for v in range({k}):\n    s[1] += A[i, v] "
        "* s[0]\n"
        "  for j in range({n}):\n    C[i, j] = B[i, j] * s[1]",
        // Triangles, a histogram, and a loop with a step.
        "for i in range({m}):\n  for j in range(i + {a}):\n    C[j, {b}] = C[j, {b}] * 0.5 + A[i, "
        "j]",
        "for i in range({m}):\n  for j in range(i, {n}):\n    if A[i, j] > 0.0:\n"
        "      for k in range({k}):\n        C[i, k] += B[j, k]",
        "for i, j in T.grid({m}, {n}):\n  C[I[i] % 5, j] += A[i, j]",
        "for i in range(1, {m} + 2, 2):\n  for j in range({a}, {n} + 2):\n    C[i, j] = C[i - 1, j "
        "+ {b}] + A[j, i]"};
    const size_t choice = Below(kBodies.size() + 5);
    const std::string body = choice < kBodies.size() ? kBodies[choice] : Stencils();
    return KernelText(
        "A: T.Buffer((24, 24)), B: T.Buffer((24, 24)), I: T.Buffer(24, 'int32'), "
        "C: T.Buffer((24, 24)), n: T.int32",
        fmt::format(fmt::runtime(body), fmt::arg("m", 2 + Below(9)),
                    fmt::arg("n", Below(5) == 0 ? "n" : std::to_string(2 + Below(19))),
                    fmt::arg("k", 1 + Below(12)), fmt::arg("a", Below(3)),
                    fmt::arg("b", Below(3))));
  }

 private:
  size_t Below(size_t limit) { return random_() % limit; }

  std::string Element(const char* buffer, size_t depth) {
    const auto index = [&] { return fmt::format("{} + {}", "ijk"[Below(depth)], Below(3)); };
    return fmt::format("{}[{}, {}]", buffer, index(), Below(6) == 0 ? "0" : index());
  }

  std::string Store(size_t depth) {
    const std::string target = Element(Below(3) == 0 ? "B" : "C", depth);
    const std::string other = Element(std::array{"A", "B", "C"}[Below(3)], depth);
    const std::string indent(2 * depth, ' ');
    if (Below(3) == 0) return fmt::format("{}{} += {} * 0.125\n", indent, target, other);
    return fmt::format("{}{} = {} * 0.5 + {}\n", indent, target, other, Element("A", depth));
  }

  std::string Stencils() {
    const auto maybe = [&](size_t depth) { return Below(4) == 0 ? Store(depth) : ""; };
    std::string text = "for i in range({m}):\n" + maybe(1);
    text += "  for j in range({n}):\n" + maybe(2);
    text += Below(2) == 0 ? Store(2) : "    for k in range({k}):\n" + Store(3);
    return text + maybe(2);
  }

  std::mt19937& random_;
};

// Threads may take a parallel loop's iterations in any order, so this takes them backwards.
class ParallelReverser : public Rewriter {
 public:
  Stmt RewriteStmt(const Stmt& stmt) override {
    Stmt rewritten = Rewriter::RewriteStmt(stmt);
    const auto* loop = rewritten.As<ForNode>();
    if (loop == nullptr || loop->kind != ForKind::kParallel) return rewritten;
    const PrimExpr last = loop->begin + (loop->TripCount() - IntImm(1)) * IntImm(loop->step);
    return LoopAround(
        *loop,
        Substituter(loop->loop_var, last + loop->begin - loop->loop_var).RewriteStmt(loop->body));
  }
};

class RandomStepsTest : public QObject {
  Q_OBJECT

  static std::vector<NDArray> ResultsOf(const PrimFunc& kernel, const PrimFunc& original,
                                        const char* backend) {
    const RunInputs inputs({original->name, nullptr, original}, {.dims = {{"n", 11}}});
    RetValue ignored;
    Backends()
        .Load(backend)
        .backend->Compile(kernel, Checks::kOff)
        ->function()
        .CallPacked(inputs.args(), &ignored);
    return inputs.Results({});
  }

  static void AddRandomStep(schedule::Schedule& schedule, std::mt19937& random,
                            std::map<std::string, int>& accepted) {
    const std::vector<schedule::LoopSite> loops = schedule.draft().Loops();
    const schedule::LoopSite& site = loops[random() % loops.size()];
    std::vector<std::string> names;
    for (const Stmt& stmt : site.Inside().path) {
      if (const auto* loop = stmt.As<ForNode>())
        names.push_back(schedule.draft().NameOf(loop->loop_var));
    }
    const std::string own = names.back();
    std::ranges::shuffle(names, random);
    const std::vector<arith::Access> accesses = site.Accesses();
    const std::string buffer = accesses[random() % accesses.size()].buffer->name;
    const std::array<std::string, 16> steps{fmt::format("split {} {}", own, 2 + random() % 4),
                                            fmt::format("split {} 2 {}", own, 1 + random() % 3),
                                            fmt::format("reorder {}", fmt::join(names, " ")),
                                            fmt::format("reorder {} {}", own, names[0]),
                                            fmt::format("reorder {} {}", own, names.back()),
                                            fmt::format("fuse {} {}", names[0], own),
                                            "vectorize " + own,
                                            "parallel " + own,
                                            "unroll " + own,
                                            "rfactor " + own,
                                            "decompose_reduction " + own,
                                            fmt::format("cache_read {} {}", buffer, own),
                                            "cache_read " + buffer,
                                            fmt::format("cache_write {} {}", buffer, own),
                                            fmt::format("compute_at {} {}", buffer, own),
                                            "compute_inline " + buffer};
    // Few loops can take a producer, so those that might are asked more often.
    const bool is_produced = (buffer == "E" || buffer == "M") && random() % 2 == 0;
    const std::string& step = steps[is_produced ? steps.size() - 2 : random() % steps.size()];
    if (schedule.Try(step)) ++accepted[schedule::Words(step)[0]];
  }

  // The search relies on these, and they chain many steps.
  static void AddRandomRecipe(schedule::Schedule& schedule, std::mt19937& random) {
    SizeBindings sizes;
    for (const Param& param : schedule.original()->params) sizes[param->var.get()] = 11;
    const std::vector<schedule::Stage> stages = FindStages(schedule, sizes);
    const schedule::Stage& stage = stages[random() % stages.size()];
    const std::vector<schedule::Recipe> recipes = RecipesFor(stage);
    schedule::StepWriter steps(schedule);
    ErrorOf([&] { recipes[random() % recipes.size()].apply(steps, stage); });
  }

  // What is wrong, or "".
  static std::string Fault(const Program& program, const schedule::Schedule& schedule) {
    if (const auto fault = FindMalformation(schedule.Finish())) return *fault;
    const auto [script, result] =
        RewriteScript(program, program.source, program.FindEntry(""), schedule);
    const PrimFunc& original = schedule.original();
    const std::vector<NDArray> expected = ResultsOf(original, original, "reference");
    const bool may_round = schedule.Has(schedule::Caveat::kRounding);
    const CheckResult backwards = CompareResults(
        ResultsOf(ParallelReverser().RewriteFunction(result), original, "reference"), expected);
    if (may_round ? !backwards.passed : backwards.relative_error != 0)
      return "the results differ:\n" + script;
    return CompareResults(ResultsOf(result, original, "llvm"), expected).passed
               ? ""
               : "llvm's results differ:\n" + script;
  }

 private Q_SLOTS:
  // Without the caveat on rounding, the results must be the same to the bit.
  void NoAcceptedStepChangesTheResults() {
    const int first = qEnvironmentVariableIntValue("LOOPSCOPE_STEPS_SEED");
    const int count = std::max(qEnvironmentVariableIntValue("LOOPSCOPE_STEPS_SEQUENCES"), 120);
    std::map<std::string, int> accepted;
    int faults = 0;
    for (int seed = first; seed < first + count; ++seed) {
      std::mt19937 random(seed);
      const Program program = Read(RandomKernel(random).Write());
      schedule::Schedule schedule(Downcast<PrimFunc>(schedule::FindKernel(program, "").function));
      std::string fault;
      const std::string error = ErrorOf([&] {
        if (random() % 6 == 0) AddRandomRecipe(schedule, random);
        for (size_t length = 1 + random() % 7, tries = 0;
             schedule.steps().size() < length && tries < 60; ++tries)
          AddRandomStep(schedule, random, accepted);
        fault = Fault(program, schedule);
      });
      if (fault.empty() && error == "no error") continue;
      ++faults;
      qWarning("%s", fmt::format("seed {}: {}\n{}\n{}{}", seed, fmt::join(schedule.steps(), "; "),
                                 program.source, fault, error)
                         .c_str());
    }
    qInfo("%s", fmt::format("accepted steps: {}", accepted).c_str());
    QCOMPARE(faults, 0);
    QCOMPARE(std::ssize(accepted), 12);
  }
};
LOOPSCOPE_TEST(RandomStepsTest);

}  // namespace loopscope::test

#include "random_steps_test.moc"
