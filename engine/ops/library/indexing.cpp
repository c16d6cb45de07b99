// Operators whose indices are data. The first run checks their bounds.

#include "ops/library/quantised.h"
#include "ops/procedure.h"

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
  // A table of embeddings stays as small as it is in the file.
  if (HasOneScale(x))
    return {
        OnIntegers(x, [&](const Tensor& values) { return Gather(node.On({values, indices}))[0]; })};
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

// Where along `axis` of the node's data each of its `indices` points. They are looked up in a
// table of the axis's positions, so that the error of one that is out of bounds names the node.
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

using Update = std::function<void(const Index& target, const Index& source)>;

// Visits every element of `shape`, a row at a time.
void ForEachElement(Procedure& steps, const Shape& shape,
                    const std::function<void(const Index&)>& body) {
  if (shape.empty()) return steps.ForEach({}, body);
  steps.ForEach(Part(shape, 0, std::ssize(shape) - 1), [&](const Index& row) {
    steps.For("i", IntImm(shape.back()), [&](const PrimExpr& i) { body(Joined(row, {i})); });
  });
}

// A copy of the data, on which `visit` then applies each update. Those that may land on the same
// element must be in order, on one thread.
Tensor Scattered(const Node& node, const Tensors& places,
                 const std::function<void(Procedure&, const Update&)>& visit) {
  const Tensor& x = node[0];
  const Tensor& updates = node[2];
  const std::string how = node.Choice("reduction", {"none", "add", "mul", "min", "max"});
  if (updates.dtype() != x.dtype())
    throw InputError("its data is {}, and its updates are {}", ToString(x.dtype()),
                     ToString(updates.dtype()));
  const auto combined = [how](const PrimExpr& old, const PrimExpr& update) {
    if (how == "none") return update;
    if (how == "add" || how == "mul") return how == "add" ? old + update : old * update;
    return KeepingNaN(how == "min" ? BinaryOp::kMin : BinaryOp::kMax, old, Widened(update));
  };
  const auto scatter = [=](Procedure& steps) {
    ForEachElement(steps, x.shape(), [&](const Index& i) { steps.Assign(steps.Result(i), x(i)); });
    if (updates.size() == 0) return;
    visit(steps, [&](const Index& target, const Index& source) {
      steps.Assign(steps.Result(target), combined(steps.Result(target), updates(source)));
    });
  };
  return Converted(Computed(x.shape(), how == "none" ? x.dtype() : WorkingType(x.dtype()),
                            Joined({x, updates}, places), scatter),
                   x.dtype());
}

Tensors ScatterElements(const Node& node) {
  const Tensor& indices = node[1];
  const int64_t axis = node[0].Axis(node.Int("axis", 0));
  RequireWithin(indices, node[0], axis);
  RequireWithin(indices, node[2], -1);
  CheckIndicesFor(node, {node[0].extent(axis)});
  const Tensor places = Places(node, axis, indices.shape(), indices);
  return {Scattered(node, {places}, [=](Procedure& steps, const Update& update) {
    steps.ForEach(Replaced(places.shape(), axis, 1), [&](const Index& line) {
      steps.For("k", IntImm(places.extent(axis)), [&](const PrimExpr& k) {
        const Index source = Replaced(line, axis, k);
        update(Replaced(line, axis, places(source)), source);
      });
    });
  })};
}

Tensors ScatterND(const Node& node) {
  const int64_t depth = node[1].extent(-1);
  const Shape rows = Part(node[1].shape(), 0, node[1].rank() - 1);
  const Shape slice = Part(node[0].shape(), depth);
  if (node[2].shape() != Joined(rows, slice))
    throw InputError("its updates do not have the shape that its indices pick");
  CheckIndicesFor(node, Part(node[0].shape(), 0, depth));
  Tensors places;
  for (int64_t axis = 0; axis < depth; ++axis)
    places.push_back(Places(
        node, axis, rows, [&](const Index& row) { return node[1](Joined(row, {IntImm(axis)})); }));
  return {Scattered(node, places, [=](Procedure& steps, const Update& update) {
    steps.ForEach(Part(slice, 0, std::ssize(slice) - 1), [&](const Index& outer) {
      steps.For("k", IntImm(Product(rows)), [&](const PrimExpr& k) {
        const Index row = Unflat(k, rows);
        Index start;
        for (const Tensor& place : places) start.push_back(place(row));
        steps.For("i", IntImm(slice.empty() ? 1 : slice.back()), [&](const PrimExpr& i) {
          const Index within = slice.empty() ? outer : Joined(outer, {i});
          update(Joined(start, within), Joined(row, within));
        });
      });
    });
  })};
}

// Writes a run of positions into a cache.
Tensors TensorScatter(const Node& node) {
  const Tensor& cache = node[0];
  const Tensor& update = node[1];
  const int64_t axis = cache.Axis(node.Int("axis", -2));
  const bool wraps = node.Choice("mode", {"linear", "circular"}) == "circular";
  if (axis == 0 || update.extent(axis) > cache.extent(axis) ||
      Replaced(update.shape(), axis, 0) != Replaced(cache.shape(), axis, 0))
    throw InputError("its update does not fit its cache");
  return {Map(cache.shape(), [&](const Index& i) {
    PrimExpr at = Cast(DataType::Int(64), i[axis]);
    if (node.Has(2)) at = at - node[2]({i[0]});
    if (wraps) at = FloorMod(at, cache.extent(axis));
    return Choose(Within(at, update.extent(axis)),
                  update(Replaced(i, axis, Clamp(at, 0, update.extent(axis) - 1))), cache(i));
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
                {"TensorScatter", TensorScatter}});
}

}  // namespace loopscope::ops
