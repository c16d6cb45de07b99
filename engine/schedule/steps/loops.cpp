// The steps that change the order and the shape of loops: split, reorder and fuse.

#include "ir/make_expr.h"
#include "ir/substitute.h"
#include "schedule/guards.h"
#include "schedule/legality.h"
#include "schedule/perfect_nest.h"
#include "schedule/scratch.h"
#include "schedule/steps/steps.h"

namespace loopscope::schedule {
namespace {

// A new loop keeps the name that TVM would give it, unless that would hide another or be hidden.
Var NewLoopVar(const Draft& draft, const LoopSite& site, const std::string& name, DataType type) {
  bool clashes = std::ranges::count(draft.kernel->params, name, &ParamNode::name) > 0;
  const auto check = [&](const StmtNode& stmt) {
    for (const Var& var : BoundVars(Stmt(&stmt))) clashes = clashes || var->name == name;
  };
  for (const Stmt& stmt : site.around.path) check(*stmt);
  WalkNodes<StmtNode>(site.loop, check);
  return MakeVar(clashes ? draft.FreshName(name) : name, type);
}

// Gives a triangle the bounds that it has when its loops have changed places.
void SwapBounds(ForNode& was_outer, ForNode& was_inner) {
  const Var& var = was_outer.loop_var;
  const bool moves_begin = Uses(was_inner.begin, var);
  const bool moves_end = Uses(was_inner.end, var);
  if (!moves_begin && !moves_end) return;
  PrimExpr& moving = moves_end ? was_inner.end : was_inner.begin;
  const std::optional<int64_t> offset = ConstantDifference(moving, var);
  if (!offset || (moves_begin && moves_end) || was_outer.step != 1 || was_inner.step != 1)
    throw InputError("the bounds of {} depend on {}", was_inner.loop_var->name, var->name);
  const auto plus = [](const PrimExpr& value, int64_t number, DataType type) {
    arith::AffineForm sum(value);
    sum.constant += number;
    return sum.Build(type);
  };
  const PrimExpr edge = plus(was_inner.loop_var, 1 - *offset, var->dtype);
  if (moves_end) {
    moving = plus(was_outer.end, *offset - 1, moving->dtype);
    was_outer.begin = Binary(BinaryOp::kMax, was_outer.begin, edge);
  } else {
    moving = plus(was_outer.begin, *offset, moving->dtype);
    was_outer.end = Binary(BinaryOp::kMin, was_outer.end, edge);
  }
}

void Interchange(Draft& draft, const Var& outer, const Var& inner) {
  RequireCountable(*draft.Find(outer).loop);
  MakePerfect(draft, outer, inner);
  const LoopSite site = draft.Find(outer);
  const ForNode& next = *site.loop->body.As<ForNode>();
  RequireCountable(next);
  const auto find_reversed = [&](bool commuting) {
    return arith::FindDependence(
        *site.loop, site.around, arith::Direction::kAgainstInner,
        [&](const auto& source, const auto& sink) { return Commute(source, sink) == commuting; });
  };
  if (const std::optional<arith::Dependence> conflict = find_reversed(false)) {
    if (Privatise(draft, conflict->source.buffer, inner)) return Interchange(draft, outer, inner);
    throw InputError("{}; with {} outside {}, it would come after", Describe(*conflict, outer),
                     inner->name, outer->name);
  }
  if (const auto regrouped = find_reversed(true)) NoteRegrouping(draft, regrouped->source);
  draft.NoteReordering(site.loop);
  const bool is_loaded = !CanSpeculate(next.begin) || !CanSpeculate(next.end);
  if (is_loaded && (Uses(next.begin, outer) || Uses(next.end, outer)))
    throw InputError("the bounds of {} are read from memory, and depend on {}", inner->name,
                     outer->name);
  if (is_loaded && ConstantInt(site.loop->TripCount()) < 1)
    throw InputError("the bounds of {} would be read from memory even if {} had no iterations",
                     inner->name, outer->name);
  auto was_outer = make_object<ForNode>(*site.loop);
  auto was_inner = make_object<ForNode>(next);
  SwapBounds(*was_outer, *was_inner);
  was_outer->body = next.body;
  was_inner->body = was_outer;
  draft.Replace(site.loop, was_inner);
}

// All the loops from the outermost of `loops` to the innermost.
std::vector<Var> Band(const Draft& draft, std::span<const Var> loops) {
  std::vector<Var> band;
  for (const Var& loop : loops) {
    std::vector<Var> chain;
    for (const Stmt& stmt : draft.Find(loop).Inside().path) {
      const auto* one = stmt.As<ForNode>();
      if (one != nullptr && (!chain.empty() || std::ranges::count(loops, one->loop_var) > 0))
        chain.push_back(one->loop_var);
    }
    if (chain.size() > band.size()) band = chain;
  }
  return band;
}

void FusePair(Draft& draft, const Var& outer, const Var& inner, const Var& fused) {
  RequireCountable(*draft.Find(outer).loop);
  MakePerfect(draft, outer, inner);
  const LoopSite site = draft.Find(outer);
  const ForNode& next = *site.loop->body.As<ForNode>();
  RequireCountable(next);
  if (Uses(next.begin, outer) || Uses(next.end, outer) || !CanSpeculate(next.TripCount()))
    throw InputError("the bounds of {} change from one iteration of {} to the next", inner->name,
                     outer->name);
  const auto trips = [&](const ForNode& loop) {
    const PrimExpr count = Cast(fused->dtype, loop.TripCount());
    return count.As<VarNode>() != nullptr ? count
                                          : Binary(BinaryOp::kMax, count, NumberLike(0, count));
  };
  const double product = static_cast<double>(ConstantInt(trips(*site.loop)).value_or(1)) *
                         static_cast<double>(ConstantInt(trips(next)).value_or(1));
  if (product == 0) throw InputError("one of the loops has no iterations");
  if (product > static_cast<double>(arith::RangeOf(fused->dtype).high))
    throw InputError("the fused loop would have more iterations than an {} can count",
                     ToString(fused->dtype));
  Substituter values(outer,
                     ValueInIteration(*site.loop, Binary(BinaryOp::kFloorDiv, fused, trips(next))));
  values.Set(inner, ValueInIteration(next, Binary(BinaryOp::kFloorMod, fused, trips(next))));
  auto loop = MakeLoop(site.loop->origin, fused, trips(*site.loop) * trips(next),
                       values.RewriteStmt(next.body));
  loop->annotations = site.loop->annotations;
  if (site.loop->kind == next.kind || site.loop->kind == ForKind::kParallel)
    loop->kind = site.loop->kind;
  draft.Replace(site.loop, loop);
  draft.has_fixed_sizes = true;
}

}  // namespace

void SplitLoop(Draft& draft, const Var& loop, std::span<const int64_t> factors) {
  constexpr int64_t kLargestTile = 1 << 20;
  const LoopSite site = draft.Find(loop);
  RequireCountable(*site.loop);
  if (!arith::IsIndexType(loop->dtype)) throw InputError("{} is no int32 or int64", loop->name);
  std::vector<Var> vars{NewLoopVar(draft, site, loop->name + "_0", loop->dtype)};
  int64_t tile = 1;
  for (const int64_t factor : factors) {
    if (factor < 1 || factor > kLargestTile / tile)
      throw InputError("the factors must be positive, with a product of at most {}", kLargestTile);
    tile *= factor;
    vars.push_back(
        NewLoopVar(draft, site, fmt::format("{}_{}", loop->name, vars.size()), loop->dtype));
  }
  PrimExpr number = vars[0] * NumberLike(tile, loop);
  for (int64_t stride = tile, i = 0; i < std::ssize(factors); ++i) {
    stride /= factors[i];
    number =
        number + (stride == 1 ? PrimExpr(vars[i + 1]) : vars[i + 1] * NumberLike(stride, loop));
  }
  const PrimExpr trips = site.loop->TripCount();
  const int64_t count = ConstantInt(trips).value_or(-1);
  const bool divides = count >= 0 && count % tile == 0;
  Stmt nest = Substituter(loop, ValueInIteration(*site.loop, number)).RewriteStmt(site.loop->body);
  if (!divides && tile > 1) nest = Guarded(Binary(BinaryOp::kLt, number, trips), nest);
  const bool is_parallel = site.loop->kind == ForKind::kParallel;
  for (size_t i = factors.size(); i > 0; --i) {
    auto part = MakeLoop(site.loop->origin, vars[i], IntImm(factors[i - 1]), nest);
    if (i == factors.size() && !is_parallel) part->kind = site.loop->kind;
    nest = part;
  }
  const PrimExpr tiles =
      Binary(BinaryOp::kFloorDiv, trips + NumberLike(tile - 1, trips), NumberLike(tile, trips));
  auto outermost = MakeLoop(site.loop->origin, vars[0], tiles, nest);
  outermost->annotations = site.loop->annotations;
  if (is_parallel) outermost->kind = ForKind::kParallel;
  draft.Replace(site.loop, outermost);
  const bool is_plain = IsConstant(site.loop->begin, 0) && site.loop->step == 1;
  if (divides && is_plain) draft.quotients.push_back({outermost->end, trips, tile});
  draft.has_fixed_sizes |= ConstantInt(trips) && !(divides && is_plain);
}

// Each loop in turn moves outwards to its place. No dependence runs against the loop that is to be
// outermost, or the new order would be illegal. So if the new order is legal, every swap is.
void Reorder(Draft& draft, std::span<const Var> order) {
  std::vector<Var> band = Band(draft, order);
  std::vector<Var> wanted = band;
  for (size_t next = 0; Var & var : wanted) {
    if (std::ranges::count(order, var) > 0) var = order[next++];
  }
  for (size_t place = 0; place < wanted.size(); ++place) {
    for (size_t at = std::ranges::find(band, wanted[place]) - band.begin(); at > place; --at) {
      Interchange(draft, band[at - 1], band[at]);
      std::swap(band[at - 1], band[at]);
    }
  }
}

void Fuse(Draft& draft, std::span<const Var> loops) {
  if (!std::ranges::equal(Band(draft, loops), loops))
    throw InputError("each loop must be the next one inside the one before");
  std::string stem = loops[0]->name;
  Var fused = loops[0];
  for (const Var& inner : loops.subspan(1)) {
    stem += "_" + inner->name;
    const Var outer = fused;
    fused = NewLoopVar(draft, draft.Find(outer), stem + "_fused",
                       CommonType(CommonType(outer->dtype, inner->dtype), DataType::Int(32)));
    FusePair(draft, outer, inner, fused);
  }
}

}  // namespace loopscope::schedule
