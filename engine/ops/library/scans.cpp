// Operators that go along an axis and carry something with them: a running total, or the best
// elements so far.

#include "ops/library/common.h"
#include "ops/procedure.h"

namespace loopscope::ops {
namespace {

// A total of floats is kept in float64, so its error does not grow with the axis.
Operator Cumulative(Reducer reducer) {
  return [reducer](const Node& node) -> Tensors {
    const Tensor& x = node[0];
    const int64_t axis = x.Axis(node.IntsOf(1).at(0));
    const bool is_exclusive = node.Int("exclusive", 0) != 0;
    const bool is_reversed = node.Int("reverse", 0) != 0;
    const DataType wide = x.dtype().is_float() ? DataType::Float(64) : x.dtype();
    const auto along = [=](Procedure& steps, const Index& line, const PrimExpr& total) {
      steps.For("k", IntImm(x.extent(axis)), [&](const PrimExpr& k) {
        const Index i = Replaced(line, axis, is_reversed ? x.extent(axis) - 1 - k : k);
        if (is_exclusive) steps.Assign(steps.Result(i), total);
        steps.Assign(total, reducer == Reducer::kSum ? total + x(i) : total * x(i));
        if (!is_exclusive) steps.Assign(steps.Result(i), total);
      });
    };
    return {Computed(x.shape(), x.dtype(), {x}, [=](Procedure& steps) {
      steps.ForEach(Replaced(x.shape(), axis, 1), [&](const Index& line) {
        steps.WithVariable("total", Identity(reducer, wide),
                           [&](const PrimExpr& total) { along(steps, line, total); });
      });
    })};
  };
}

// Finds the indices of the best `count` elements of one line, best first, in O(n log count).
//
// The result's own memory is a binary heap of indices, whose root is the worst that is kept. An
// element that beats the root replaces it. Most do not, and cost one comparison. At the end, the
// root is moved behind the heap again and again, which sorts it.
class BestOfLine {
 public:
  BestOfLine(Procedure& steps, Tensor x, Index line, int64_t axis, bool wants_largest)
      : steps_(steps),
        x_(std::move(x)),
        line_(std::move(line)),
        axis_(axis),
        wants_largest_(wants_largest) {}

  void Write(int64_t count) {
    const PrimExpr size = IntImm(count);
    steps_.For("first", size, [&](const PrimExpr& k) { steps_.Assign(Slot(k), k); });
    steps_.For("parent", IntImm(count / 2), [&](const PrimExpr& k) {
      const PrimExpr slot = count / 2 - 1 - k;
      Sink(IndexIn(slot), slot, size);
    });
    steps_.WithVariable("worst", ValueAt(IndexIn(IntImm(0))), [&](const PrimExpr& worst) {
      steps_.For("k", IntImm(x_.extent(axis_) - count), [&](const PrimExpr& k) {
        steps_.If(Beats(ValueAt(k + count), worst), [&] {
          Sink(k + count, IntImm(0), size);
          steps_.Assign(worst, ValueAt(IndexIn(IntImm(0))));
        });
      });
    });
    steps_.For("sorted", IntImm(count - 1), [&](const PrimExpr& k) {
      const PrimExpr end = count - 1 - k;
      steps_.WithVariable("root", IndexIn(IntImm(0)), [&](const PrimExpr& root) {
        Sink(IndexIn(end), IntImm(0), end);
        steps_.Assign(Slot(end), root);
      });
    });
  }

 private:
  PrimExpr Slot(const PrimExpr& position) {
    return steps_.Result(Replaced(line_, axis_, position));
  }
  PrimExpr IndexIn(const PrimExpr& position) { return Cast(DataType::Int(32), Slot(position)); }
  PrimExpr ValueAt(const PrimExpr& index) const {
    return Widened(x_(Replaced(line_, axis_, index)));
  }

  // NaN is above every number.
  PrimExpr Beats(const PrimExpr& a, const PrimExpr& b) const {
    const PrimExpr& high = wants_largest_ ? a : b;
    const PrimExpr& low = wants_largest_ ? b : a;
    return And(Not(Binary(BinaryOp::kLe, high, low)), Equal(low, low));
  }

  // Of equal elements, the one with the lower index is the better.
  PrimExpr IsBetter(const PrimExpr& i, const PrimExpr& j) const {
    return Or(Beats(ValueAt(i), ValueAt(j)), And(Not(Beats(ValueAt(j), ValueAt(i))), Less(i, j)));
  }

  // Puts `index` in the slot `start` of a heap of `size`, or below it, moving worse ones up.
  void Sink(const PrimExpr& index, const PrimExpr& start, const PrimExpr& size) {
    steps_.WithVariable("index", index, [&](const PrimExpr& sinking) {
      steps_.WithVariable("hole", start, [&](const PrimExpr& hole) {
        steps_.WithVariable("child", start * 2 + 1, [&](const PrimExpr& child) {
          steps_.While(Less(child, size), [&] { Descend(sinking, hole, child, size); });
        });
        steps_.Assign(Slot(hole), sinking);
      });
    });
  }

  void Descend(const PrimExpr& sinking, const PrimExpr& hole, const PrimExpr& child,
               const PrimExpr& size) {
    steps_.If(And(Less(child + 1, size), IsBetter(IndexIn(child), IndexIn(child + 1))),
              [&] { steps_.Assign(child, child + 1); });
    steps_.If(IsBetter(sinking, IndexIn(child)), [&] {
      steps_.Assign(Slot(hole), Slot(child));
      steps_.Assign(hole, child);
    });
    steps_.Assign(child, Choose(Equal(hole, child), child * 2 + 1, size));
  }

  Procedure& steps_;
  Tensor x_;
  Index line_;
  int64_t axis_;
  bool wants_largest_;
};

Tensors TopK(const Node& node) {
  const Tensor& x = node[0];
  const int64_t axis = x.Axis(node.Int("axis", -1));
  const int64_t count = node.IntsOf(1, "k").at(0);
  const bool wants_largest = node.Int("largest", 1) != 0;
  node.Int("sorted", 1);
  if (count > x.extent(axis))
    throw InputError("an axis of {} has no {} elements", x.extent(axis), count);
  const Tensor where =
      Computed(Replaced(x.shape(), axis, count), DataType::Int(64), {x}, [=](Procedure& steps) {
        steps.ForEach(Replaced(x.shape(), axis, 1), [&](const Index& line) {
          BestOfLine(steps, x, line, axis, wants_largest).Write(count);
        });
      });
  return {Map(where.shape(), [&](const Index& i) { return x(Replaced(i, axis, where(i))); }),
          Named(where, "heap")};
}

}  // namespace

void AddScans(OperatorTable& table) {
  table.insert({{"CumSum", Cumulative(Reducer::kSum)},
                {"CumProd", Cumulative(Reducer::kProduct)},
                {"TopK", TopK}});
}

}  // namespace loopscope::ops
