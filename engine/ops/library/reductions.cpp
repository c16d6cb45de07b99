#include "ops/library/common.h"

namespace loopscope::ops {
namespace {

Tensor KeptOrDropped(const Node& node, const Tensor& reduced, const Axes& axes) {
  if (node.Int("keepdims", 1) != 0) return reduced;
  Shape shape = reduced.shape();
  for (size_t i = axes.size(); i-- > 0;) shape.erase(shape.begin() + axes[i]);
  return Reshaped(reduced, shape);
}

using Step = std::function<PrimExpr(const PrimExpr&)>;
using Finish = std::function<PrimExpr(const PrimExpr& total, int64_t count)>;

Axes ReducedAxes(const Node& node) {
  const Axes axes = NormalAxes(node.IntsOf(1, "axes", Axes()), node[0].rank());
  return node.Int("noop_with_empty_axes", 0) == 0 && axes.empty() ? PlainOrder(node[0].rank())
                                                                  : axes;
}

Operator Reduction(Reducer reducer, const Step& step = std::identity(),
                   const Finish& finish = nullptr) {
  return [=](const Node& node) -> Tensors {
    const Tensor& x = node[0];
    const Axes axes = ReducedAxes(node);
    Tensor total =
        ReduceOver(reducer, x.shape(), axes, [&](const Index& i) { return step(Widened(x(i))); });
    if (finish)
      total = Elementwise(
          {total}, [&](const Index& sum) { return finish(sum[0], Product(total->reduced_shape)); });
    return {KeptOrDropped(node, Converted(total, x.dtype()), axes)};
  };
}

Tensors LogSumExp(const Node& node) {
  const DataType dtype = node[0].dtype();
  const Tensor x = dtype.is_float() ? node[0] : Converted(node[0], DataType::Float(64));
  const Axes axes = ReducedAxes(node);
  const Tensor most = ReduceOver(Reducer::kMax, x.shape(), axes, [&](const Index& i) {
    return Choose(Less(Abs(x(i)), HUGE_VAL), x(i), -HUGE_VAL);
  });
  const Tensor shift =
      Elementwise({most}, [](const Index& m) { return Choose(Greater(m[0], -HUGE_VAL), m[0], 0); });
  const Tensor sum = ReduceOver(Reducer::kSum, x.shape(), axes, [&](const Index& i) {
    return Exp(Widened(x(i)) - shift.Spread(i));
  });
  return {KeptOrDropped(
      node,
      Elementwise({sum, shift}, [&](const Index& v) { return Cast(dtype, Log(v[0]) + v[1]); }),
      axes)};
}

// Where along `axis` the least or greatest element is.
Tensor WhereBest(const Tensor& x, int64_t axis, Reducer best, bool takes_last) {
  const Tensor value = ReduceOver(best, x.shape(), {axis}, x);
  return ReduceOver(takes_last ? Reducer::kMax : Reducer::kMin, x.shape(), {axis},
                    [&](const Index& i) {
                      const PrimExpr is_best = Or(Equal(x(i), value.Spread(i)), IsNaN(x(i)));
                      return Choose(is_best, Cast(DataType::Int(64), i[axis]),
                                    takes_last ? 0 : x.extent(axis) - 1);
                    });
}

Operator ArgBest(Reducer best) {
  return [best](const Node& node) -> Tensors {
    const int64_t axis = node[0].Axis(node.Int("axis", 0));
    return {KeptOrDropped(
        node, WhereBest(node[0], axis, best, node.Int("select_last_index", 0) != 0), {axis})};
  };
}

Tensors Hardmax(const Node& node) {
  int64_t axis = node[0].Axis(node.Int("axis", node.opset < 13 ? 1 : -1));
  const Tensor x = node.opset < 13
                       ? Reshaped(node[0], Joined(Part(node[0].shape(), 0, axis),
                                                  {Product(Part(node[0].shape(), axis))}))
                       : node[0];
  const Tensor where = WhereBest(x, axis, Reducer::kMax, false);
  return {Reshaped(
      Map(x.shape(),
          [&](const Index& i) { return Cast(x.dtype(), Equal(where.Spread(i), i[axis])); }),
      node[0].shape())};
}

Operator GlobalPool(const Operator& reduction) {
  return [reduction](const Node& node) {
    Node over_space = node;
    over_space.attributes = {{"axes", Part(PlainOrder(node[0].rank()), 2)},
                             {"noop_with_empty_axes", Integers{1}}};
    return reduction(over_space);
  };
}

}  // namespace

void AddReductions(OperatorTable& table) {
  using X = const PrimExpr&;
  using enum Reducer;
  const Step square = [](X x) { return x * x; };
  table.insert({{"ReduceSum", Reduction(kSum)},
                {"ReduceProd", Reduction(kProduct)},
                {"ReduceMin", Reduction(kMin)},
                {"ReduceMax", Reduction(kMax)},
                {"ReduceL1", Reduction(kSum, Abs)},
                {"ReduceSumSquare", Reduction(kSum, square)},
                {"ReduceLogSumExp", LogSumExp},
                {"ArgMin", ArgBest(kMin)},
                {"ArgMax", ArgBest(kMax)},
                {"Hardmax", Hardmax}});
  table["ReduceMean"] =
      Reduction(kSum, std::identity(), [](X sum, int64_t count) { return sum / count; });
  table["ReduceL2"] = Reduction(kSum, square, [](X sum, int64_t) { return Sqrt(sum); });
  table["ReduceLogSum"] = Reduction(kSum, std::identity(), [](X sum, int64_t) { return Log(sum); });
  table["GlobalAveragePool"] = GlobalPool(table["ReduceMean"]);
  table["GlobalMaxPool"] = GlobalPool(table["ReduceMax"]);
}

}  // namespace loopscope::ops
