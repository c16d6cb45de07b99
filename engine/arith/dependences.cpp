#include "arith/dependences.h"

#include <fmt/ranges.h>
#include <isl/point.h>
#include <isl/val.h>

#include <algorithm>
#include <set>

#include "arith/affine_form.h"
#include "arith/integer_sets.h"
#include "ir/make_expr.h"
#include "ir/substitute.h"

namespace loopscope::arith {
namespace {

// The condition that a run of one access and a run of another touch the same memory.
struct Overlap {
  Overlap(const Access& a, Runs& a_runs, const Access& b, Runs& b_runs) {
    const auto is_vector = [](const PrimExpr& index) { return index->dtype.lanes() > 1; };
    if (std::ranges::any_of(a.indices, is_vector) || std::ranges::any_of(b.indices, is_vector)) {
      is_exact = false;
    } else if (a.buffer == b.buffer && a.buffer->strides.empty() && !a.buffer->elem_offset) {
      for (size_t axis = 0; axis < a.indices.size(); ++axis)
        Add(a_runs.Write(a.indices[axis]), "=", b_runs.Write(b.indices[axis]));
    } else {
      // Two views may differ in shape and in type, so their bytes are compared.
      const auto byte = [](const Access& access, int past) {
        return (FlatIndex(access) + IntImm(past)) * IntImm(access.buffer->dtype.bytes());
      };
      Add(a_runs.Write(byte(a, 0)), "<", b_runs.Write(byte(b, 1)));
      Add(a_runs.Write(byte(a, 1)), ">", b_runs.Write(byte(b, 0)));
    }
  }

  void Add(const std::optional<std::string>& left, const char* relation,
           const std::optional<std::string>& right) {
    is_exact = is_exact && left && right;
    if (left && right) text += fmt::format(" and 0 + {} {} {}", *left, relation, *right);
  }

  std::string text = "true";
  bool is_exact = true;
};

size_t SharedLoops(const Runs& a, const Runs& b) {
  return std::ranges::mismatch(a.loops, b.loops).in1 - a.loops.begin();
}

// The coordinates of the first point of a set, or of any if it has no first; empty on failure.
std::vector<int64_t> FirstPoint(const IslSet& set, size_t dimensions) {
  // The outer loops and the sizes become its last coordinates.
  isl_set* first = isl_set_lexmin(
      isl_set_move_dims(isl_set_copy(set.get()), isl_dim_set, isl_set_dim(set.get(), isl_dim_set),
                        isl_dim_param, 0, isl_set_dim(set.get(), isl_dim_param)));
  isl_point* point = isl_set_sample_point(first != nullptr ? first : isl_set_copy(set.get()));
  std::vector<int64_t> coordinates;
  for (int i = 0; isl_point_is_void(point) == isl_bool_false && std::cmp_less(i, dimensions); ++i) {
    isl_val* value = isl_point_get_coordinate_val(point, isl_dim_set, i);
    coordinates.push_back(isl_val_get_num_si(value));
    isl_val_free(value);
  }
  isl_point_free(point);
  return coordinates;
}

// The indices of an access, with the axes of its blocks written out.
std::vector<AffineForm> FormsOfIndices(const Access& access) {
  Substituter axes;
  for (const Stmt& stmt : access.path) {
    const auto* block = stmt.As<BlockNode>();
    for (const BlockAxis& axis : block != nullptr ? block->axes : Array<BlockAxis>())
      axes.Set(axis->var, Cast(axis->var->dtype, axes.RewriteExpr(axis->value)));
  }
  std::vector<AffineForm> forms;
  for (const PrimExpr& index : access.indices) forms.emplace_back(axes.RewriteExpr(index));
  return forms;
}

// Whether the value of an index tells which iteration of `loop` it is in. It does if the index is a
// number whose digits are the variables of `shared`, as `i_0 * 4 + i_1` is.
bool RevealsIteration(const AffineForm& index, const StmtNode* loop, std::span<const Stmt> outside,
                      std::span<const Stmt> shared) {
  std::vector<std::tuple<int64_t, int64_t, bool>>
      digits;  // The stride, the trips, and if it is `loop`.
  for (const AffineForm::Term& term : index.terms) {
    const auto binds = [&](const Stmt& stmt) {
      const auto* one = stmt.As<ForNode>();
      return one != nullptr && one->loop_var == term.atom;
    };
    if (std::ranges::any_of(outside, binds)) continue;
    const auto own = std::ranges::find_if(shared, binds);
    const auto* digit = own != shared.end() ? own->As<ForNode>() : nullptr;
    if (digit == nullptr || !ConstantInt(digit->begin) || !ConstantInt(digit->end)) return false;
    digits.emplace_back(std::abs(term.coefficient),
                        ConstantInt(digit->end - digit->begin).value_or(0), digit == loop);
  }
  std::ranges::sort(digits);
  double reach = 0;
  bool has_loop = false;
  for (const auto& [stride, extent, is_loop] : digits) {
    has_loop |= is_loop;
    if (has_loop && static_cast<double>(stride) <= reach) return false;
    reach += static_cast<double>(stride) * static_cast<double>(std::max<int64_t>(extent - 1, 0));
  }
  return has_loop && reach < INT32_MAX;
}

// Most pairs in a tiled nest have the same indices, and need no question to isl.
bool AreInOneIteration(const Access& a, const Access& b, size_t depth, Direction direction) {
  if (a.buffer != b.buffer || !a.buffer->strides.empty()) return false;
  const auto common =
      static_cast<size_t>(std::ranges::mismatch(a.path, b.path).in1 - a.path.begin());
  const std::span<const Stmt> outside = std::span(a.path).first(depth);
  const std::span<const Stmt> shared = std::span(a.path).subspan(depth, common - depth);
  const std::vector<AffineForm> left = FormsOfIndices(a);
  const std::vector<AffineForm> right = FormsOfIndices(b);
  for (size_t axis = 0; axis < left.size(); ++axis) {
    for (const Stmt& loop : shared.first(
             std::min<size_t>(shared.size(), direction == Direction::kAgainstInner ? 2 : 1))) {
      if (left[axis] == right[axis] && RevealsIteration(left[axis], loop.get(), outside, shared))
        return true;
    }
  }
  return false;
}

// The set has the two iterations first, then the element, and then the inner loops of both runs.
std::optional<Dependence> TestPair(const Access& source, const Access& sink, size_t depth,
                                   bool sink_follows, Direction direction,
                                   const SizeBindings& sizes) {
  if (AreInOneIteration(source, sink, depth, direction)) return std::nullopt;
  IslQuery query;
  Runs earlier(query, source, depth, "a", sizes);
  Runs later(query, sink, depth, "b", sizes);
  const bool is_backward = !sink_follows || SharedLoops(earlier, later) > 1;
  if (!is_backward && direction == Direction::kBackward) return std::nullopt;
  Overlap overlap(source, earlier, sink, later);
  std::vector<std::string> variables{"a0", "b0"};
  for (const PrimExpr& index : source.indices) {
    variables.push_back(fmt::format("e{}", variables.size()));
    overlap.Add(variables.back(), "=", earlier.Write(index));
  }
  const size_t shown = variables.size();
  for (const Runs* runs : {&earlier, &later})
    variables.insert(variables.end(), runs->variables.begin() + 1, runs->variables.end());
  if (direction == Direction::kAgainstInner) overlap.text += " and a1 > b1";
  const IslSet meetings =
      query.Read(fmt::format("[{}] : a0 < b0 and {} and {} and {}", fmt::join(variables, ", "),
                             earlier.Condition(), later.Condition(), overlap.text));
  if (isl_set_is_empty(meetings.get()) == isl_bool_true) return std::nullopt;
  Dependence dependence{source, sink, is_backward};
  if (!overlap.is_exact || earlier.has_dropped || later.has_dropped || earlier.has_opaque ||
      later.has_opaque)
    return dependence;
  if (const std::vector<int64_t> point = FirstPoint(meetings, shown); !point.empty())
    dependence.example = {point[0], point[1], {point.begin() + 2, point.end()}};
  return dependence;
}

// The condition that the run of `a` comes before that of `b`, in one iteration of the outer loops.
std::string Precedes(const Runs& a, const Runs& b, bool is_earlier_in_text) {
  std::string text = is_earlier_in_text ? "true" : "false";
  for (size_t loop = SharedLoops(a, b); loop-- > 0;)
    text = fmt::format("({0} < {1} or ({0} = {1} and {2}))", a.variables[loop], b.variables[loop],
                       text);
  return text;
}

bool IsWrittenBefore(std::span<const Access> accesses, const Access& read, size_t depth) {
  IslQuery query;
  Runs reads(query, read, depth + 1, "r", {});
  const std::string tuple = fmt::format("[{}] : ", fmt::join(reads.variables, ", "));
  std::vector<std::string> covered;
  for (const Access& write : accesses) {
    if (!write.writes) continue;
    Runs writes(query, write, depth + 1, "w", {});
    const Overlap overlap(write, writes, read, reads);
    if (writes.has_dropped || !overlap.is_exact) continue;
    writes.variables.emplace_back("unused");  // The list after `exists` may not be empty.
    covered.push_back(fmt::format("{}{} and exists ({} : {} and {} and {})", tuple,
                                  reads.Condition(), fmt::join(writes.variables, ", "),
                                  writes.Condition(), overlap.text,
                                  Precedes(writes, reads, &write < &read)));
  }
  IslSet unwritten = query.Read(tuple + reads.Condition());
  for (const std::string& by_one_write : covered) {
    unwritten.reset(isl_set_subtract(unwritten.release(), query.Read(by_one_write).release()));
    if (isl_set_is_empty(unwritten.get()) == isl_bool_true) return true;
  }
  return false;
}

std::vector<Dependence> TestPairs(const ForNode& loop, const Context& around, Direction direction,
                                  const SizeBindings& sizes, const PairFilter& is_wanted,
                                  bool stops_when_certain) {
  std::set<const VarNode*> inner;
  WalkNodes<StmtNode>(loop.body, [&](const StmtNode& stmt) {
    for (const Var& var : BoundVars(Stmt(&stmt))) inner.insert(var.get());
  });
  Context inside = around;
  inside.path.emplace_back(&loop);
  std::vector<Access> accesses = ListAccesses(loop.body, inside);
  std::erase_if(accesses,
                [&](const Access& one) { return inner.contains(one.buffer->data.get()); });
  // Thousands of accesses, as in a loop that was written out, would make millions of questions.
  constexpr int kMaxPairs = 2000;
  int pairs = 0;
  std::vector<Dependence> dependences;
  for (const Access& source : accesses) {
    for (const Access& sink : accesses) {
      if (source.buffer->data != sink.buffer->data || (!source.writes && !sink.writes)) continue;
      if (is_wanted && !is_wanted(source, sink)) continue;
      if (++pairs > kMaxPairs) {
        dependences.push_back({source, sink, true});
        return dependences;
      }
      if (std::optional<Dependence> found =
              TestPair(source, sink, around.path.size(), &source < &sink, direction, sizes))
        dependences.push_back(*std::move(found));
      if (stops_when_certain && !dependences.empty() && dependences.back().example)
        return dependences;
    }
  }
  return dependences;
}

}  // namespace

std::vector<Dependence> CarriedDependences(const ForNode& loop, const Context& around,
                                           Direction direction, const SizeBindings& sizes) {
  return TestPairs(loop, around, direction, sizes, nullptr, false);
}

std::optional<Dependence> FindDependence(const ForNode& loop, const Context& around,
                                         Direction direction, const PairFilter& is_wanted) {
  std::vector<Dependence> found = TestPairs(loop, around, direction, {}, is_wanted, true);
  return found.empty() ? std::nullopt : std::optional(std::move(found.back()));
}

bool ReadsOnlyOwnWrites(std::span<const Access> accesses, size_t depth) {
  return !HasJump(accesses.front().path[depth]) &&
         std::ranges::all_of(accesses, [&](const Access& access) {
           return access.writes || IsWrittenBefore(accesses, access, depth);
         });
}

}  // namespace loopscope::arith
