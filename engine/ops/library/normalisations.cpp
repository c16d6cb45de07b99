// Normalisations, softmax, and the losses that are made of it.

#include "ops/library/common.h"

namespace loopscope::ops {
namespace {

Tensor MeanOver(const Shape& shape, const Axes& axes, const Formula& formula, const char* name) {
  const Tensor sum = Named(ReduceOver(Reducer::kSum, shape, axes, formula), name);
  return Elementwise({sum},
                     [&](const Index& total) { return total[0] / Product(sum->reduced_shape); });
}

// All are in the working type.
struct Moments {
  Moments(const Tensor& x, const Axes& axes, double epsilon)
      : mean(MeanOver(
            x.shape(), axes, [&](const Index& i) { return Widened(x(i)); }, "mean")),
        variance(MeanOver(
            x.shape(), axes,
            [&](const Index& i) { return (x(i) - mean.Spread(i)) * (x(i) - mean.Spread(i)); },
            "variance")),
        scale(Elementwise({variance},
                          [&](const Index& v) { return Like(v[0], 1) / Sqrt(v[0] + epsilon); })),
        normal(Elementwise({x, mean, scale}, [](const Index& v) { return (v[0] - v[1]) * v[2]; })) {
  }

  Tensor mean;
  Tensor variance;
  Tensor scale;
  Tensor normal;
};

Tensor ScaledByChannel(DataType dtype, const Tensor& x, const Tensor& scale, const Tensor& bias) {
  return Map(x.shape(), [&](const Index& i) {
    return Cast(dtype, Widened(x(i)) * AlongAxis(scale, i, 1, x.shape()) +
                           AlongAxis(bias, i, 1, x.shape()));
  });
}

Tensors LayerNormalization(const Node& node) {
  node.Int("stash_type", 1);
  const Moments moments(node[0],
                        Part(PlainOrder(node[0].rank()), node[0].Axis(node.Int("axis", -1))),
                        node.Float("epsilon", 1e-5));
  Tensor y = Elementwise({moments.normal, node[1]}, [](const Index& v) { return v[0] * v[1]; });
  if (node.Has(2)) y = Elementwise({y, node[2]}, [](const Index& v) { return v[0] + v[1]; });
  return {Converted(y, node[0].dtype()), Converted(moments.mean, DataType::Float(32)),
          Converted(moments.scale, DataType::Float(32))};
}

Tensors RmsNormalization(const Node& node) {
  node.Int("stash_type", 1);
  const Tensor& x = node[0];
  const Axes axes = Part(PlainOrder(x.rank()), x.Axis(node.Int("axis", -1)));
  const double epsilon = node.Float("epsilon", 1e-5);
  const Tensor square = MeanOver(
      x.shape(), axes, [&](const Index& i) { return Widened(x(i)) * Widened(x(i)); }, "square");
  const Tensor factor =
      Elementwise({square}, [&](const Index& v) { return Like(v[0], 1) / Sqrt(v[0] + epsilon); });
  const Tensor normal = Elementwise({x, factor}, [](const Index& v) { return v[0] * v[1]; });
  return {
      RoundedOnce(node[1].dtype(), {normal, node[1]}, [](const Index& v) { return v[0] * v[1]; }),
      Converted(factor, DataType::Float(32))};
}

Tensors GroupNormalization(const Node& node) {
  const Tensor& x = node[0];
  const int64_t groups = std::max<int64_t>(node.Int("num_groups"), 1);
  node.Int("stash_type", 1);
  const Tensor grouped =
      Reshaped(x, Joined({x.extent(0), groups, x.extent(1) / groups}, Part(x.shape(), 2)));
  const Tensor normal =
      Moments(grouped, Part(PlainOrder(grouped.rank()), 2), node.Float("epsilon", 1e-5)).normal;
  // Before version 21 the scale is of each group.
  if (node.opset < 21)
    return {Reshaped(ScaledByChannel(x.dtype(), normal, node[1], node[2]), x.shape())};
  return {ScaledByChannel(x.dtype(), Reshaped(normal, x.shape()), node[1], node[2])};
}

// For inference, the statistics fold into one scale and one bias.
Tensors BatchNormalization(const Node& node) {
  const Tensor& x = node[0];
  const double epsilon = node.Float("epsilon", 1e-5);
  const double momentum = node.Float("momentum", 0.9);
  node.Int("is_test", 1);
  if (node.Int("spatial", 1) == 0) throw InputError("only spatial statistics are supported");
  if (node.Int("training_mode", 0) == 0) {
    const Tensor scale = Elementwise({node[1], node[4]}, [&](const Index& v) {
      return Widened(v[0]) / Sqrt(Widened(v[1]) + epsilon);
    });
    return {ScaledByChannel(
        x.dtype(), x, scale,
        Elementwise({node[2], node[3], scale}, [](const Index& v) { return v[0] - v[1] * v[2]; }))};
  }
  const Moments moments(x, Joined({0}, Part(PlainOrder(x.rank()), 2)), epsilon);
  const auto running = [&](const Tensor& old, const Tensor& now) {
    return RoundedOnce(old.dtype(), {old, Reshaped(now, old.shape())},
                       [&](const Index& v) { return v[0] * momentum + v[1] * (1 - momentum); });
  };
  return {ScaledByChannel(x.dtype(), moments.normal, node[1], node[2]),
          running(node[3], moments.mean), running(node[4], moments.variance)};
}

Tensors LocalResponseNormalization(const Node& node) {
  const Tensor& x = node[0];
  const int64_t size = node.Int("size");
  const Tensor squares =
      Reduce(Reducer::kSum, x.shape(), {size}, [&](const Index& i, const Index& k) {
        const PrimExpr channel = i[x.Axis(1)] + k[0] - (size - 1) / 2;
        const PrimExpr value = Widened(x(Replaced(i, 1, channel)));
        return Choose(Within(channel, x.extent(1)), value * value, 0);
      });
  return {RoundedOnce(x.dtype(), {x, squares}, [&](const Index& v) {
    const PrimExpr base =
        v[1] * (node.Float("alpha", 1e-4) / static_cast<double>(size)) + node.Float("bias", 1);
    return v[0] / Call(Intrinsic::kPow, {base, Like(base, node.Float("beta", 0.75))});
  })};
}

Tensors LpNormalization(const Node& node) {
  const Tensor& x = node[0];
  const bool is_squared = node.Int("p", 2) == 2;
  const Tensor sum =
      ReduceOver(Reducer::kSum, x.shape(), {x.Axis(node.Int("axis", -1))}, [&](const Index& i) {
        const PrimExpr value = Widened(x(i));
        return is_squared ? value * value : Abs(value);
      });
  return {RoundedOnce(x.dtype(), {x, sum}, [&](const Index& v) {
    return Choose(Equal(v[1], 0), v[1], v[0] / (is_squared ? Sqrt(v[1]) : v[1]));
  })};
}

// Of `x` less its greatest element, so that none overflows.
struct Exponentials {
  Exponentials(const Tensor& x, const Axes& axes, bool allows_empty)
      : most(Named(ReduceOver(Reducer::kMax, x.shape(), axes,
                              [&](const Index& i) { return Widened(x(i)); }),
                   "max")) {
    if (allows_empty)
      most = Elementwise({most}, [](const Index& v) {
        return Choose(Equal(v[0], -HUGE_VAL), Like(v[0], 0), v[0]);
      });
    each = Named(Elementwise({x, most}, [](const Index& v) { return Exp(Widened(v[0]) - v[1]); }),
                 "exp");
  }

  Tensor most;
  Tensor each;
};

Tensor Softmax(DataType dtype, const Tensor& x, const Axes& axes, bool is_log) {
  if (!is_log) {
    const Tensor wide = Probabilities(x, axes);
    Tensor result = Converted(wide, dtype);
    if (wide.dtype() != dtype) result->unrounded = wide;
    return result;
  }
  const Exponentials powers(x, axes, false);
  const Tensor log = LogOfSum(powers.each, axes);
  return Elementwise({x, powers.most, log},
                     [&](const Index& v) { return Cast(dtype, Widened(v[0]) - v[1] - v[2]); });
}

// Before version 13 it spans every axis from the given one.
Axes SoftmaxAxes(const Node& node) {
  const int64_t axis = node[0].Axis(node.Int("axis", node.opset < 13 ? 1 : -1));
  return node.opset < 13 ? Part(PlainOrder(node[0].rank()), axis) : Axes{axis};
}

Tensor LikelihoodLoss(const Node& node, const Tensor& logs) {
  const Tensor& target = node[1];
  if (target.shape() != Joined({logs.extent(0)}, Part(logs.shape(), 2)))
    throw InputError("its target does not have the shape of its input, less the classes");
  CheckKnownIndices(node, 1, {logs.extent(1)}, [&](int64_t index, int64_t classes) {
    return (index >= 0 && index < classes) ||
           (node.Has("ignore_index") && index == node.Int("ignore_index"));
  });
  const auto unless_ignored = [&](const Formula& formula) {
    return Map(target.shape(), [&](const Index& i) {
      return node.Has("ignore_index")
                 ? Choose(Not(Equal(target(i), node.Int("ignore_index"))), formula(i), 0)
                 : formula(i);
    });
  };
  const Tensor weight = unless_ignored([&](const Index& i) {
    return node.Has(2) ? Widened(node[2]({target(i)})) : FloatImm(1, WorkingType(logs.dtype()));
  });
  if (node.Has(2)) Indexing(weight, node[2], target);
  const Tensor loss =
      Indexing(unless_ignored([&](const Index& i) {
                 return 0 - Widened(logs(Joined({i[0], target(i)}, Part(i, 1)))) * weight(i);
               }),
               logs, target);
  const std::string how = node.Choice("reduction", {"mean", "sum", "none"});
  const auto total = [](const Tensor& x) {
    return Reshaped(ReduceOver(Reducer::kSum, x.shape(), PlainOrder(x.rank()), x), {});
  };
  const DataType dtype = node[0].dtype();
  if (how != "mean") return Converted(how == "sum" ? total(loss) : loss, dtype);
  return RoundedOnce(dtype, {total(loss), total(weight)},
                     [](const Index& v) { return v[0] / v[1]; });
}

}  // namespace

Tensor Normalised(const Tensor& x, const Axes& axes, double epsilon) {
  return Moments(x, axes, epsilon).normal;
}

Tensor LogOfSum(const Tensor& powers, const Axes& axes) {
  const Tensor ones = Named(
      ReduceOver(Reducer::kSum, powers.shape(), axes,
                 [&](const Index& i) { return Cast(DataType::Int(32), Equal(powers(i), 1)); }),
      "ones");
  const Tensor others = Named(ReduceOver(Reducer::kSum, powers.shape(), axes,
                                         [&](const Index& i) {
                                           const PrimExpr power = Widened(powers(i));
                                           return Choose(Equal(power, 1), Like(power, 0), power);
                                         }),
                              "sum");
  return Elementwise({others, ones}, [](const Index& v) {
    return Choose(Greater(v[1], 0), Apply(Intrinsic::kLog1p, v[0] + (v[1] - 1)), Log(v[0]));
  });
}

Tensor Probabilities(const Tensor& x, const Axes& axes, bool allows_empty) {
  const Exponentials powers(x, axes, allows_empty);
  const Tensor sum = Named(ReduceOver(Reducer::kSum, x.shape(), axes, powers.each), "sum");
  const Tensor share = Elementwise({sum}, [&](const Index& v) {
    return Choose(allows_empty ? Equal(v[0], 0) : BoolImm(false), v[0], Like(v[0], 1) / v[0]);
  });
  return Elementwise({powers.each, share}, [](const Index& v) { return v[0] * v[1]; });
}

void AddNormalisations(OperatorTable& table) {
  table.insert({{"LayerNormalization", LayerNormalization},
                {"RMSNormalization", RmsNormalization},
                // ONNX Runtime's earlier name for it, which is in the standard domain too.
                {"SimplifiedLayerNormalization", RmsNormalization},
                {"GroupNormalization", GroupNormalization},
                {"BatchNormalization", BatchNormalization},
                {"LRN", LocalResponseNormalization},
                {"LpNormalization", LpNormalization}});
  table["InstanceNormalization"] = [](const Node& n) -> Tensors {
    return {ScaledByChannel(
        n[0].dtype(),
        Moments(n[0], Part(PlainOrder(n[0].rank()), 2), n.Float("epsilon", 1e-5)).normal, n[1],
        n[2])};
  };
  table["MeanVarianceNormalization"] = [](const Node& n) -> Tensors {
    return {
        Converted(Normalised(n[0], NormalAxes(n.Ints("axes", Axes{0, 2, 3}), n[0].rank()), 1e-18),
                  n[0].dtype())};
  };
  table["Softmax"] = [](const Node& n) -> Tensors {
    return {Softmax(n[0].dtype(), n[0], SoftmaxAxes(n), false)};
  };
  table["LogSoftmax"] = [](const Node& n) -> Tensors {
    return {Softmax(n[0].dtype(), n[0], SoftmaxAxes(n), true)};
  };
  table["NegativeLogLikelihoodLoss"] = [](const Node& n) -> Tensors {
    return {LikelihoodLoss(n, n[0])};
  };
  table["SoftmaxCrossEntropyLoss"] = [](const Node& n) -> Tensors {
    const Tensor logs = Softmax(WorkingType(n[0].dtype()), n[0], {n[0].Axis(1)}, true);
    return {LikelihoodLoss(n, logs), Converted(logs, n[0].dtype())};
  };
}

}  // namespace loopscope::ops
