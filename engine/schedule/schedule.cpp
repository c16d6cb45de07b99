#include "schedule/schedule.h"

#include <fmt/ranges.h>

#include <sstream>

#include "ir/make_expr.h"
#include "ir/visit.h"
#include "passes/kernel_traits.h"
#include "schedule/guards.h"
#include "schedule/legality.h"
#include "schedule/scratch.h"
#include "schedule/steps/steps.h"
#include "support/text.h"

namespace loopscope::schedule {
namespace {

using Operands = std::span<const std::string>;

struct StepForm {
  std::string_view name;
  std::string_view usage;
  size_t least;
  size_t most;
  void (*apply)(Draft&, Operands);
  bool moves_accesses = true;
};

void ApplySplit(Draft& draft, Operands words) {
  std::vector<int64_t> factors;
  for (const std::string& word : words.subspan(1)) {
    const std::optional<int64_t> factor = ParseInteger(word);
    if (!factor)
      throw InputError("a factor must be a whole number in digits, of at most seven, and {} is not",
                       word);
    factors.push_back(*factor);
  }
  SplitLoop(draft, draft.Resolve(words[0]), factors);
}

template <ForKind kKind>
void ApplyKind(Draft& draft, Operands words) {
  SetKind(draft, draft.Resolve(words[0]), kKind);
}

// Without a loop, the copy is made before the first nest that reads the buffer.
void ApplyCacheRead(Draft& draft, Operands words) {
  if (words.size() == 2) {
    const Var loop = draft.Resolve(words[1]);
    return CacheRead(draft, draft.ResolveBuffer(words[0], draft.Find(loop).loop), loop, false);
  }
  const Buffer buffer = draft.ResolveBuffer(words[0], draft.kernel->body);
  for (const LoopSite& site : draft.Loops()) {
    const auto reads = [&](const arith::Access& one) {
      return !one.writes && one.buffer == buffer;
    };
    if (std::ranges::any_of(site.Accesses(), reads))
      return CacheRead(draft, buffer, site.loop->loop_var, true);
  }
  throw InputError("no loop reads {}", buffer->name);
}

void ApplyCacheWrite(Draft& draft, Operands words) {
  const Var loop = draft.Resolve(words[1]);
  CacheWrite(draft, draft.ResolveBuffer(words[0], draft.Find(loop).loop), loop);
}

void ApplyComputeAt(Draft& draft, Operands words) {
  ComputeAt(draft, draft.ResolveBuffer(words[0], draft.kernel->body), draft.Resolve(words[1]));
}

void ApplyInline(Draft& draft, Operands words) {
  ComputeInline(draft, draft.ResolveBuffer(words[0], draft.kernel->body));
}

void SetFlag(Draft& draft, const char* attribute, Caveat caveat) {
  if (HasFlag(draft.kernel, attribute)) return;
  auto flagged = make_object<PrimFuncNode>(*draft.kernel);
  flagged->attrs.Set(attribute, BoolImm(true));
  draft.kernel = flagged;
  draft.caveats.insert(caveat);
}

constexpr size_t kAny = SIZE_MAX;
constexpr auto kStepForms = std::to_array<StepForm>({
    {"split", "LOOP FACTOR...", 2, kAny, ApplySplit},
    {"reorder", "LOOP LOOP...", 2, kAny,
     [](Draft& draft, Operands words) { Reorder(draft, draft.Resolve(words)); }},
    {"fuse", "LOOP LOOP...", 2, kAny,
     [](Draft& draft, Operands words) { Fuse(draft, draft.Resolve(words)); }},
    {"vectorize", "LOOP", 1, 1, ApplyKind<ForKind::kVectorized>, false},
    {"unroll", "LOOP", 1, 1, ApplyKind<ForKind::kUnrolled>, false},
    {"parallel", "LOOP", 1, 1, ApplyKind<ForKind::kParallel>, false},
    {"serial", "LOOP", 1, 1, ApplyKind<ForKind::kSerial>, false},
    {"cache_read", "BUFFER [LOOP]", 1, 2, ApplyCacheRead},
    {"cache_write", "BUFFER LOOP", 2, 2, ApplyCacheWrite},
    {"compute_at", "BUFFER LOOP", 2, 2, ApplyComputeAt},
    {"compute_inline", "BUFFER", 1, 1, ApplyInline},
    // TVM names the block too, which the loop already implies.
    {"decompose_reduction", "[BLOCK] LOOP", 1, 2,
     [](Draft& draft, Operands words) { DecomposeReduction(draft, draft.Resolve(words.back())); }},
    {"rfactor", "LOOP", 1, 1,
     [](Draft& draft, Operands words) { Rfactor(draft, draft.Resolve(words[0])); }},
    {"noalias", "", 0, 0,
     [](Draft& draft, Operands) { SetFlag(draft, kNoAlias, Caveat::kNoAlias); }},
    {"vector_maths", "", 0, 0,
     [](Draft& draft, Operands) { SetFlag(draft, kVectorMaths, Caveat::kVectorMaths); }},
});

const StepForm& FormOf(const std::vector<std::string>& words) {
  const auto form = std::ranges::find(kStepForms, words.empty() ? "" : words[0], &StepForm::name);
  if (form == kStepForms.end()) {
    std::vector<std::string_view> names;
    names.reserve(kStepForms.size());
    for (const StepForm& one : kStepForms) names.push_back(one.name);
    throw InputError("there is no such step; the steps are {}", fmt::join(names, ", "));
  }
  if (words.size() - 1 < form->least || words.size() - 1 > form->most)
    throw InputError("write it as '{}{}{}'", form->name, form->usage.empty() ? "" : " ",
                     form->usage);
  return *form;
}

std::string_view Consequence(Caveat caveat) {
  switch (caveat) {
    case Caveat::kRounding:
      return "changes the order of a floating-point reduction, and so its rounding";
    case Caveat::kPrecision:
      return "no longer rounds an intermediate value to its 16 or 8 bits, so results may differ "
             "slightly";
    case Caveat::kNaN:
      return "changes the order of a minimum or a maximum, which matters only if a value is NaN";
    case Caveat::kNoAlias:
      return "assumes that the arguments do not alias: no buffer that is written overlaps another";
    case Caveat::kVectorMaths:
      break;
  }
  return "sets the attribute loopscope.vector_maths. Vectorised loops then call the C library's "
         "vector maths functions, whose last two bits may differ. TVM ignores the attribute";
}

// Works out the arithmetic that a tail's fixed iteration has left between numbers.
class ConstantFolder : public Rewriter {
 public:
  PrimExpr RewriteExpr(const PrimExpr& expr) override {
    PrimExpr rewritten = Rewriter::RewriteExpr(expr);
    if (const auto* cast = rewritten.As<CastNode>()) {
      const bool is_number = ConstantInt(cast->value) || cast->value.As<FloatImmNode>() != nullptr;
      return is_number ? Cast(cast->dtype, cast->value) : rewritten;
    }
    const auto* binary = rewritten.As<BinaryNode>();
    if (binary == nullptr) return rewritten;
    if (ConstantInt(binary->a) && ConstantInt(binary->b))
      return Binary(binary->op, binary->a, binary->b);
    if (rewritten == expr || binary->op != BinaryOp::kAdd) return rewritten;
    if (IsConstant(binary->a, 0)) return binary->b;
    return IsConstant(binary->b, 0) ? binary->a : rewritten;
  }
};

// A script cannot end the scope of a declaration or a let before the end of its suite.
class ScopeWidener : public Rewriter {
 public:
  PrimExpr RewriteExpr(const PrimExpr& expr) override { return expr; }
  Stmt RewriteStmt(const Stmt& stmt) override {
    Stmt rewritten = Rewriter::RewriteStmt(stmt);
    const auto* sequence = rewritten.As<SeqStmtNode>();
    if (sequence == nullptr) return rewritten;
    const Array<Stmt>& stmts = sequence->stmts;
    for (size_t i = 0; i + 1 < stmts.size(); ++i) {
      const auto* declaration = stmts[i].As<DeclBufferNode>();
      const auto* let = stmts[i].As<LetStmtNode>();
      if (declaration == nullptr && let == nullptr) continue;
      Array<Stmt> before;
      Array<Stmt> inside{stmts[i].As<ScopeNode>()->body};
      for (size_t j = 0; j < stmts.size(); ++j) {
        if (j != i) (j < i ? before : inside).push_back(stmts[j]);
      }
      const auto widen = [&]<class Node>(const Node& scope) -> Stmt {
        auto widened = make_object<Node>(scope);
        widened->body = RewriteStmt(Sequence(inside));
        return widened;
      };
      before.push_back(let != nullptr ? widen(*let) : widen(*declaration));
      return Sequence(before);
    }
    return rewritten;
  }
};

}  // namespace

std::vector<std::string> Words(std::string_view step) {
  std::string spaced(step);
  std::ranges::replace(spaced, ',', ' ');
  std::istringstream stream(spaced);
  return {std::istream_iterator<std::string>(stream), {}};
}

void Schedule::Apply(std::string_view step) {
  const std::vector<std::string> words = Words(step);
  const std::string text = fmt::format("{}", fmt::join(words, " "));
  Draft next = draft_;
  next.caveats.clear();
  try {
    const StepForm& form = FormOf(words);
    form.apply(next, std::span(words).subspan(1));
    ExpandForLanes(draft_, next);
    if (form.moves_accesses) RequireKindsHold(draft_, next);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::kInput) throw;
    throw InputError("cannot apply '{}': {}", text, error.message());
  }
  for (const Caveat caveat : next.caveats) caveats_[caveat].push_back(text);
  draft_ = std::move(next);
  steps_.push_back(text);
}

bool Schedule::Try(std::string_view step) {
  try {
    Apply(step);
    return true;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::kInput) throw;
    return false;
  }
}

std::vector<std::string> Schedule::Notes() const {
  std::vector<std::string> notes;
  notes.reserve(caveats_.size());
  for (const auto& [caveat, steps] : caveats_) {
    constexpr size_t kMostNamed = 3;
    const std::string subject =
        steps.size() > kMostNamed
            ? "the schedule"
            : fmt::format("{}'{}'", steps.size() > 1 ? "each of " : "", fmt::join(steps, "', '"));
    notes.push_back(fmt::format("{} {}", subject, Consequence(caveat)));
  }
  return notes;
}

PrimFunc Schedule::Finish() const {
  return ScopeWidener().RewriteFunction(ConstantFolder().RewriteFunction(PeelTails(draft_.kernel)));
}

}  // namespace loopscope::schedule
