// Operators whose indices are data. The first run checks their bounds.

#include "ops/library/common.h"

namespace loopscope::ops {
namespace {

// The indices are the node's second input, and a negative one counts from the end.
void CheckIndicesFor(const Node& node, const Shape& extents) {
  CheckKnownIndices(node, 1, extents, [](int64_t index, int64_t extent) {
    return index >= -extent && index < extent;
  });
}

Tensors Gathered(const Node& node, const Shape& shape, const Formula& formula) {
  return {Indexing(Map(shape, formula), node[0], node[1])};
}

Tensors Gather(const Node& node) {
  const Tensor& x = node[0];
  const Tensor& indices = node[1];
  const int64_t axis = x.Axis(node.Int("axis", 0));
  CheckIndicesFor(node, {x.extent(axis)});
  const int64_t end = axis + indices.rank();
  return Gathered(
      node, Joined(Joined(Part(x.shape(), 0, axis), indices.shape()), Part(x.shape(), axis + 1)),
      [&](const Index& i) {
        return x(
            Joined(Joined(Part(i, 0, axis), {Wrapped(indices(Part(i, axis, end)), x.extent(axis))}),
                   Part(i, end)));
      });
}

void RequireWithin(const Tensor& indices, const Tensor& x, int64_t except) {
  for (int64_t axis = 0; axis < std::max(indices.rank(), x.rank()); ++axis) {
    if (axis != except && indices.extent(axis) > x.extent(axis))
      throw InputError("its indices are larger than its data on axis {}", axis);
  }
}

Tensors GatherElements(const Node& node) {
  const Tensor& x = node[0];
  const int64_t axis = x.Axis(node.Int("axis", 0));
  RequireWithin(node[1], x, axis);
  CheckIndicesFor(node, {x.extent(axis)});
  return Gathered(node, node[1].shape(), [&](const Index& i) {
    return x(Replaced(i, axis, Wrapped(node[1](i), x.extent(axis))));
  });
}

// The index into `x`, from axis `first` on, that the last axis of `indices` holds at `row`.
Index IndexAtRow(const Tensor& indices, const Index& row, const Tensor& x, int64_t first) {
  Index index;
  for (int64_t k = 0; k < indices.extent(-1); ++k)
    index.push_back(Wrapped(indices(Joined(row, {IntImm(k)})), x.extent(first + k)));
  return index;
}

Tensors GatherND(const Node& node) {
  const Tensor& x = node[0];
  const int64_t batch = x.Axis(node.Int("batch_dims", 0));
  const int64_t rows = node[1].rank() - 1;
  CheckIndicesFor(node, Part(x.shape(), batch, batch + node[1].extent(-1)));
  return Gathered(
      node, Joined(Part(node[1].shape(), 0, rows), Part(x.shape(), batch + node[1].extent(-1))),
      [&](const Index& i) {
        return x(Joined(Joined(Part(i, 0, batch), IndexAtRow(node[1], Part(i, 0, rows), x, batch)),
                        Part(i, rows)));
      });
}

// Where along `axis` of the node's data each of its `indices` points. A scatter only compares its
// indices, so one that is out of bounds would land nowhere. They are therefore looked up in a table
// of the axis's positions, which is an access that the first run checks.
Tensor Places(const Node& node, int64_t axis, const Shape& shape, const Formula& indices) {
  const int64_t rank = node[0].rank();
  const int64_t extent = node[0].extent(axis);
  if (node[1]->value)
    return Map(shape, [&](const Index& i) { return Wrapped(indices(i), extent); });
  const Tensor table =
      Named(Map(Replaced(Shape(rank, 1), axis, extent), [&](const Index& i) { return i[axis]; }),
            "positions");
  const Tensor places = Map(shape, [&](const Index& i) {
    return table(Replaced(Index(rank, IntImm(0)), axis, Wrapped(indices(i), extent)));
  });
  return Indexing(Named(places, "indices"), table, node[1]);
}

// Each element looks through the updates that could land on it.
Tensor Scattered(const Node& node, const Shape& candidates, const ReducedFormula& lands,
                 const ReducedFormula& update) {
  const Tensor& x = node[0];
  const std::string how = node.Choice("reduction", {"none", "add", "mul", "min", "max"});
  if (how == "none") {
    const Tensor last =
        Reduce(Reducer::kMax, x.shape(), candidates, [&](const Index& i, const Index& k) {
          return Choose(lands(i, k), Flat(k, candidates), -1);
        });
    return Map(x.shape(), [&](const Index& i) {
      return Choose(Less(last(i), 0), x(i), update(i, Unflat(last(i), candidates)));
    });
  }
  using enum Reducer;
  const auto [reducer, op] =
      std::map<std::string, std::pair<Reducer, BinaryOp>>{{"add", {kSum, BinaryOp::kAdd}},
                                                          {"mul", {kProduct, BinaryOp::kMul}},
                                                          {"min", {kMin, BinaryOp::kMin}},
                                                          {"max", {kMax, BinaryOp::kMax}}}[how];
  const PrimExpr nothing = Identity(reducer, WorkingType(x.dtype()));
  const Tensor all = Reduce(reducer, x.shape(), candidates, [&](const Index& i, const Index& k) {
    return Choose(lands(i, k), Widened(update(i, k)), nothing);
  });
  return RoundedOnce(x.dtype(), {x, all}, [which = op](const Index& both) {
    return which == BinaryOp::kMin || which == BinaryOp::kMax ? KeepingNaN(which, both[0], both[1])
                                                              : Binary(which, both[0], both[1]);
  });
}

Tensors ScatterElements(const Node& node) {
  const Tensor& indices = node[1];
  const int64_t axis = node[0].Axis(node.Int("axis", 0));
  RequireWithin(indices, node[0], axis);
  RequireWithin(indices, node[2], -1);
  CheckIndicesFor(node, {node[0].extent(axis)});
  const Tensor places = Places(node, axis, indices.shape(), indices);
  const auto lands = [&](const Index& i, const Index& k) {
    PrimExpr is_inside = BoolImm(true);
    for (int64_t other = 0; other < indices.rank(); ++other) {
      if (other != axis && indices.extent(other) < node[0].extent(other))
        is_inside = And(is_inside, Less(i[other], indices.extent(other)));
    }
    return Choose(is_inside, Equal(places(Replaced(i, axis, k[0])), i[axis]), 0);
  };
  return {Scattered(node, {indices.extent(axis)}, lands, [&](const Index& i, const Index& k) {
    return node[2](Replaced(i, axis, k[0]));
  })};
}

Tensors ScatterND(const Node& node) {
  const int64_t depth = node[1].extent(-1);
  const Shape rows = Part(node[1].shape(), 0, node[1].rank() - 1);
  if (node[2].shape() != Joined(rows, Part(node[0].shape(), depth)))
    throw InputError("its updates do not have the shape that its indices pick");
  CheckIndicesFor(node, Part(node[0].shape(), 0, depth));
  Tensors places;
  for (int64_t axis = 0; axis < depth; ++axis)
    places.push_back(Places(
        node, axis, rows, [&](const Index& row) { return node[1](Joined(row, {IntImm(axis)})); }));
  const auto lands = [&](const Index& i, const Index& k) {
    PrimExpr all = BoolImm(true);
    for (int64_t axis = 0; axis < depth; ++axis) all = And(all, Equal(places[axis](k), i[axis]));
    return all;
  };
  return {Scattered(node, rows, lands, [&](const Index& i, const Index& k) {
    return node[2](Joined(k, Part(i, depth)));
  })};
}

Tensors OneHot(const Node& node) {
  const int64_t axis = NormalAxes({node.Int("axis", -1)}, node[0].rank() + 1)[0];
  const int64_t depth = node.IntsOf(1).at(0);
  const Tensor values = Reshaped(node[2], {2});
  return {Map(Joined(Joined(Part(node[0].shape(), 0, axis), {depth}), Part(node[0].shape(), axis)),
              [&](const Index& i) {
                const PrimExpr hot =
                    Cast(DataType::Int(64), node[0](Joined(Part(i, 0, axis), Part(i, axis + 1))));
                return Choose(Equal(Wrapped(hot, depth), i[axis]), values({IntImm(1)}),
                              values({IntImm(0)}));
              })};
}

Tensors ReverseSequence(const Node& node) {
  const Tensor& x = node[0];
  const int64_t time = x.Axis(node.Int("time_axis", 0));
  CheckKnownIndices(node, 1, {x.extent(time)},
                    [](int64_t length, int64_t extent) { return length >= 0 && length <= extent; });
  return Gathered(node, x.shape(), [&](const Index& i) {
    const PrimExpr length = AlongAxis(node[1], i, node.Int("batch_axis", 1), x.shape());
    // A negative length is passed on as an index, so that it fails the check of bounds.
    const PrimExpr kept = Choose(Less(length, 0), length, i[time]);
    return x(Replaced(i, time, Choose(Less(i[time], length), length - i[time] - 1, kept)));
  });
}

// 1 if `a` sorts above `b`, where NaN is above every number, and otherwise 0. It has no branches,
// so that a loop of it is vectorised.
PrimExpr IsAbove(const PrimExpr& a, const PrimExpr& b) {
  const PrimExpr is_greater = Cast(DataType::Int(32), Not(Binary(BinaryOp::kLe, a, b)));
  return a->dtype.is_float()
             ? Binary(BinaryOp::kBitAnd, is_greater, Cast(DataType::Int(32), Equal(b, b)))
             : is_greater;
}

// An element's rank is how many come before it, which takes time in the square of the axis. Of
// equal elements, the one with the lower index comes first.
Tensors TopK(const Node& node) {
  const Tensor& x = node[0];
  const int64_t axis = x.Axis(node.Int("axis", -1));
  const int64_t count = node.IntsOf(1, "k").at(0);
  const auto beats = [is_largest = node.Int("largest", 1) != 0](const PrimExpr& a,
                                                                const PrimExpr& b) {
    return is_largest ? IsAbove(a, b) : IsAbove(b, a);
  };
  node.Int("sorted", 1);
  if (count > x.extent(axis))
    throw InputError("an axis of {} has no {} elements", x.extent(axis), count);
  const Tensor rank =
      Reduce(Reducer::kSum, x.shape(), {x.extent(axis)}, [&](const Index& i, const Index& k) {
        const PrimExpr other = x(Replaced(i, axis, k[0]));
        const PrimExpr is_earlier = Cast(DataType::Int(32), Less(k[0], i[axis]));
        return Binary(BinaryOp::kBitOr, beats(other, x(i)),
                      Binary(BinaryOp::kBitAnd, is_earlier, 1 - beats(x(i), other)));
      });
  const Tensor where = Reduce(Reducer::kMax, Replaced(x.shape(), axis, count), {x.extent(axis)},
                              [&](const Index& i, const Index& k) {
                                return Choose(Equal(rank(Replaced(i, axis, k[0])), i[axis]),
                                              Cast(DataType::Int(64), k[0]), 0);
                              });
  return {Map(where.shape(), [&](const Index& i) { return x(Replaced(i, axis, where(i))); }),
          where};
}

}  // namespace

void AddIndexing(OperatorTable& table) {
  table.insert({{"Gather", Gather},
                {"GatherElements", GatherElements},
                {"GatherND", GatherND},
                {"Scatter", ScatterElements},
                {"ScatterElements", ScatterElements},
                {"ScatterND", ScatterND},
                {"OneHot", OneHot},
                {"ReverseSequence", ReverseSequence},
                {"TopK", TopK}});
}

}  // namespace loopscope::ops
