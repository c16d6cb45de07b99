#include <numbers>

#include "ops/library/common.h"

namespace loopscope::ops {
namespace {

using UnaryFormula = std::function<PrimExpr(const Node&, const PrimExpr&)>;

// Half-precision floats are worked on in float32, and rounded once.
Operator Unary(const UnaryFormula& formula) {
  return [formula](const Node& node) -> Tensors {
    return {RoundedOnce(node[0].dtype(), {node[0]},
                        [&](const Index& x) { return formula(node, x[0]); })};
  };
}

// Before version 7, the second operand lines up with an axis of the first.
Tensor LinedUp(const Node& node, const Tensor& second) {
  const int64_t axis = node.Int("axis", -1);
  if (node.Int("broadcast", 0) == 0 || !node.Has("axis")) return second;
  return Reshaped(
      second,
      Joined(second.shape(),
             Shape(std::max<int64_t>(node[0].rank() - node[0].Axis(axis) - second.rank(), 0), 1)));
}

Operator Folded(const std::function<PrimExpr(const PrimExpr&, const PrimExpr&)>& combine) {
  return [combine](const Node& node) -> Tensors {
    Tensor result = node[0];
    for (size_t i = 1; i < node.inputs.size(); ++i) {
      if (node[i].dtype() != node[0].dtype())
        throw InputError("its inputs are {} and {}", ToString(node[0].dtype()),
                         ToString(node[i].dtype()));
      result = Elementwise({result, LinedUp(node, node[i])},
                           [&](const Index& x) { return combine(x[0], x[1]); });
    }
    return {result};
  };
}

// Sum and Mean. Only the total is rounded to the type of the inputs.
Tensor TotalOver(const Node& node, size_t divisor) {
  const Tensor total =
      Folded([](const PrimExpr& a, const PrimExpr& b) { return Widened(a) + Widened(b); })(node)[0];
  if (divisor == 1) return Converted(total, node[0].dtype());
  return RoundedOnce(node[0].dtype(), {total}, [&](const Index& x) { return x[0] / divisor; });
}

// With the sign of the dividend if `truncates`, or else with that of the divisor. Floats start from
// fmod, which is exact, while `a - floor(a / b) * b` is wrong for a large `a` or an infinite `b`.
PrimExpr Remainder(const PrimExpr& a, const PrimExpr& b, bool truncates) {
  if (!a->dtype.is_float()) {
    const PrimExpr rest = Binary(truncates ? BinaryOp::kMod : BinaryOp::kFloorMod, a, b);
    // The processor traps on the lowest integer divided by -1.
    return a->dtype.is_signed() ? Choose(Not(Equal(b, -1)), rest, 0) : rest;
  }
  const PrimExpr rest = Binary(BinaryOp::kMod, Widened(a), Widened(b));
  if (truncates) return Cast(a->dtype, rest);
  const PrimExpr zero = Choose(Less(b, 0), Like(rest, -0.0), 0.0);
  const PrimExpr moved = Choose(Equal(Less(rest, 0), Less(b, 0)), rest, rest + Widened(b));
  return Cast(a->dtype, Choose(Equal(rest, 0), zero, moved));
}

// A count that is negative, or not below the width, shifts every bit out. The IR would take it
// modulo the width.
PrimExpr Shifted(const PrimExpr& x, const PrimExpr& count, bool is_left) {
  const int64_t width = x->dtype.bits();
  const BinaryOp op = is_left ? BinaryOp::kShiftLeft : BinaryOp::kShiftRight;
  const bool keeps_sign = !is_left && x->dtype.is_signed();
  return Choose(Within(count, width), Binary(op, x, count),
                keeps_sign ? Binary(op, x, Like(x, width - 1)) : Like(x, 0));
}

PrimExpr Power(const PrimExpr& base, const PrimExpr& exponent) {
  const auto* real = exponent.As<FloatImmNode>();
  const double known =
      real != nullptr ? real->value : static_cast<double>(ConstantInt(exponent).value_or(0));
  if (known == 2 || known == 3) return known == 2 ? base * base : base * base * base;
  const DataType type = base->dtype.is_float() ? base->dtype : DataType::Float(64);
  return Cast(base->dtype, Call(Intrinsic::kPow, {Cast(type, base), Cast(type, exponent)}));
}

PrimExpr Gelu(const Node& node, const PrimExpr& x) {
  if (node.Choice("approximate", {"none", "tanh"}) == "none")
    return x * 0.5 * (Apply(Intrinsic::kErf, x * (1 / std::numbers::sqrt2)) + 1);
  return x * 0.5 *
         (Apply(Intrinsic::kTanh, (x + x * x * x * 0.044715) * std::sqrt(2 / std::numbers::pi)) +
          1);
}

PrimExpr Softplus(const PrimExpr& x) {
  return Max(x, 0) + Apply(Intrinsic::kLog1p, Exp(0 - Abs(x)));
}

Tensors Clip(const Node& node) {
  Tensor result = node[0];
  for (const auto& [input, name] : {std::pair<size_t, const char*>(1, "min"), {2, "max"}}) {
    const auto limit = [is_low = input == 1](const PrimExpr& x, const PrimExpr& bound) {
      return is_low ? Max(bound, x) : Min(bound, x);
    };
    const double bound = node.Float(name, 0);
    if (node.Has(name))
      result =
          Elementwise({result}, [&](const Index& x) { return limit(x[0], Like(x[0], bound)); });
    if (node.Has(input))
      result =
          Elementwise({result, node[input]}, [&](const Index& x) { return limit(x[0], x[1]); });
  }
  return {result};
}

Tensors Dropout(const Node& node) {
  node.Float("ratio", 0), node.Int("seed", 0), node.Int("is_test", 1);
  if (node.Has(2) && node.IntsOf(2) != Integers{0} &&
      (!node.Has(1) || node.FloatsOf(1) != Reals{0}))
    throw InputError("in training mode it is random, which is not supported");
  return {node[0], Map(node[0].shape(), [&](const Index&) {
            return Cast(node.opset < 10 ? node[0].dtype() : DataType::Bool(), IntImm(1));
          })};
}

// The tensor that `x` only converts, or `x`.
Tensor BeforeConversion(const Tensor& x) {
  const auto* cast = x->body.As<CastNode>();
  const bool converts = cast != nullptr && x->reducer == Reducer::kNone && x->inputs.size() == 1 &&
                        cast->value.As<BufferLoadNode>() != nullptr &&
                        x->inputs[0].shape() == x.shape();
  return converts ? x->inputs[0] : x;
}

// Exporters write a log-softmax out as Exp, ReduceSum and Log, which gets the same care as the
// operator.
Tensors Logarithm(const Node& node) {
  const auto uncast = [](const PrimExpr& x) {
    return x.As<CastNode>() != nullptr ? x.As<CastNode>()->value : x;
  };
  const Tensor sum = BeforeConversion(node[0]);
  if (sum->reducer == Reducer::kSum && uncast(sum->body).As<BufferLoadNode>() != nullptr &&
      sum->inputs.size() == 1 && sum->inputs[0].rank() == sum.rank() && sum->inputs[0]->body) {
    const Tensor& powers = sum->inputs[0];
    const auto* call = uncast(powers->body).As<CallNode>();
    Axes axes = PlainOrder(sum.rank());
    std::erase_if(axes, [&](int64_t axis) { return sum.extent(axis) != 1; });
    if (call != nullptr && call->op == Intrinsic::kExp &&
        sum.size() * Product(sum->reduced_shape) == powers.size()) {
      const Tensor log = LogOfSum(powers, axes);
      if (log.shape() == sum.shape()) return {Converted(log, node[0].dtype())};
    }
  }
  return Unary([](const Node&, const PrimExpr& x) { return Log(x); })(node);
}

// Both attributes concern only 8-bit floats.
Tensors CastTo(const Node& node, DataType dtype) {
  node.Int("saturate", 1);
  node.Texts("round_mode");
  return {Converted(node[0], dtype)};
}

// Those that libraries have, but that cannot be told from their formulas.
void NameActivations(OperatorTable& table) {
  using Step = Primitive::Step;
  const auto name = [&](const char* key, Step (*step)(const Node&)) {
    table[key] = [step, apply = table[key]](const Node& node) {
      Tensors results = apply(node);
      results[0]->activation = step(node);
      return results;
    };
  };
  name("HardSwish", [](const Node&) { return Step{Step::Kind::kHardSwish}; });
  name("LeakyRelu", [](const Node& n) {
    return Step{Step::Kind::kLeakyRelu, static_cast<float>(n.Float("alpha", 0.01))};
  });
  name("Gelu", [](const Node& n) {
    const bool is_exact = n.Choice("approximate", {"none", "tanh"}) == "none";
    return Step{is_exact ? Step::Kind::kGelu : Step::Kind::kGeluTanh};
  });
}

void AddActivations(OperatorTable& table) {
  using X = const PrimExpr&;
  table["Relu"] = Unary([](const Node&, X x) { return Max(Like(x, 0), x); });
  table["LeakyRelu"] =
      Unary([](const Node& n, X x) { return Choose(Less(x, 0), x * n.Float("alpha", 0.01), x); });
  table["ThresholdedRelu"] =
      Unary([](const Node& n, X x) { return Choose(Greater(x, n.Float("alpha", 1)), x, 0); });
  table["Elu"] = Unary(
      [](const Node& n, X x) { return Choose(Less(x, 0), (Exp(x) - 1) * n.Float("alpha", 1), x); });
  table["Celu"] = Unary([](const Node& n, X x) {
    return Max(x, 0) + Min((Exp(x / n.Float("alpha", 1)) - 1) * n.Float("alpha", 1), 0);
  });
  table["Selu"] = Unary([](const Node& n, X x) {
    return Choose(Greater(x, 0), x, (Exp(x) - 1) * n.Float("alpha", 1.6732632423543772)) *
           n.Float("gamma", 1.0507009873554805);
  });
  table["HardSigmoid"] = Unary([](const Node& n, X x) {
    return Clamp(x * n.Float("alpha", 0.2) + n.Float("beta", 0.5), 0, 1);
  });
  table["HardSwish"] = Unary([](const Node&, X x) { return x * Clamp(x * (1.0 / 6) + 0.5, 0, 1); });
  table["Softplus"] = Unary([](const Node&, X x) { return Softplus(x); });
  table["Mish"] = Unary([](const Node&, X x) { return x * Apply(Intrinsic::kTanh, Softplus(x)); });
  table["Softsign"] = Unary([](const Node&, X x) { return x / (Abs(x) + 1); });
  table["Gelu"] = Unary(Gelu);
  table["Swish"] = Unary(
      [](const Node& n, X x) { return x * Apply(Intrinsic::kSigmoid, x * n.Float("alpha", 1)); });
  table["Shrink"] = Unary([](const Node& n, X value) {
    const PrimExpr x = value->dtype.is_float() ? value : Cast(DataType::Float(64), value);
    return Choose(Less(x, -n.Float("lambd", 0.5)), x + n.Float("bias", 0),
                  Choose(Greater(x, n.Float("lambd", 0.5)), x - n.Float("bias", 0), 0));
  });
  table["PRelu"] = [](const Node& n) -> Tensors {
    const Tensor slope =
        n.opset < 7 && n[1].rank() == 1
            ? Reshaped(n[1], Joined(n[1].shape(), Shape(std::max<int64_t>(n[0].rank() - 2, 0), 1)))
            : n[1];
    return {Elementwise({n[0], slope},
                        [](const Index& x) { return Choose(Less(x[0], 0), x[0] * x[1], x[0]); })};
  };
  table["Clip"] = Clip;
  table["Dropout"] = Dropout;
}

void AddUnary(OperatorTable& table) {
  using X = const PrimExpr&;
  using enum Intrinsic;
  for (const auto& [name, function] :
       std::initializer_list<std::pair<const char*, Intrinsic>>{{"Abs", kAbs},
                                                                {"Acos", kAcos},
                                                                {"Acosh", kAcosh},
                                                                {"Asin", kAsin},
                                                                {"Asinh", kAsinh},
                                                                {"Atan", kAtan},
                                                                {"Atanh", kAtanh},
                                                                {"BitwiseNot", kBitNot},
                                                                {"Ceil", kCeil},
                                                                {"Cos", kCos},
                                                                {"Cosh", kCosh},
                                                                {"Erf", kErf},
                                                                {"Exp", kExp},
                                                                {"Floor", kFloor},
                                                                {"Log1p", kLog1p},
                                                                {"Not", kNot},
                                                                {"Round", kRoundTiesEven},
                                                                {"Sigmoid", kSigmoid},
                                                                {"Sin", kSin},
                                                                {"Sinh", kSinh},
                                                                {"Sqrt", kSqrt},
                                                                {"Tan", kTan},
                                                                {"Tanh", kTanh}})
    table[name] = Unary([which = function](const Node&, X x) { return Apply(which, x); });
  table["Log"] = Logarithm;
  table["Neg"] = Unary([](const Node&, X x) { return x * -1; });
  table["Reciprocal"] = Unary([](const Node&, X x) { return Like(x, 1) / x; });
  table["Sign"] = Unary([](const Node&, X x) {
    return Choose(Greater(x, 0), Like(x, 1), Choose(Less(x, 0), Like(x, -1), x));
  });
  table["IsNaN"] = Unary([](const Node&, X x) { return Not(Equal(x, x)); });
  table["IsInf"] = Unary([](const Node& n, X x) {
    const auto is = [&](const char* name, double value) {
      return And(BoolImm(n.Int(name, 1) != 0), Equal(Cast(DataType::Float(64), x), value));
    };
    return Binary(BinaryOp::kOr, is("detect_negative", -HUGE_VAL), is("detect_positive", HUGE_VAL));
  });
  table["Identity"] = [](const Node& n) -> Tensors { return {n[0]}; };
  table["Cast"] = [](const Node& n) { return CastTo(n, ElementType(n.Int("to"))); };
  table["CastLike"] = [](const Node& n) { return CastTo(n, n[1].dtype()); };
}

}  // namespace

void AddElementwise(OperatorTable& table) {
  using X = const PrimExpr&;
  using enum BinaryOp;
  const auto by = [](BinaryOp op) { return Folded([op](X a, X b) { return Binary(op, a, b); }); };
  for (const auto& [name, op] :
       std::initializer_list<std::pair<const char*, BinaryOp>>{{"Add", kAdd},
                                                               {"Sub", kSub},
                                                               {"Mul", kMul},
                                                               {"Div", kDiv},
                                                               {"And", kAnd},
                                                               {"Or", kOr},
                                                               {"Xor", kNe},
                                                               {"BitwiseAnd", kBitAnd},
                                                               {"BitwiseOr", kBitOr},
                                                               {"BitwiseXor", kBitXor},
                                                               {"Equal", kEq},
                                                               {"Less", kLt},
                                                               {"LessOrEqual", kLe},
                                                               {"Greater", kGt},
                                                               {"GreaterOrEqual", kGe}})
    table[name] = by(op);
  for (const auto& [name, op] : {std::pair("Min", kMin), {"Max", kMax}}) {
    table[name] = Folded([which = op](X a, X b) { return KeepingNaN(which, a, b); });
  }
  table["Mod"] = [](const Node& n) {
    const bool truncates = n.Int("fmod", 0) != 0;
    return Folded([truncates](X a, X b) { return Remainder(a, b, truncates); })(n);
  };
  table["BitShift"] = [](const Node& n) {
    const bool is_left = n.Choice("direction", {"LEFT", "RIGHT"}) == "LEFT";
    return Folded([is_left](X x, X count) { return Shifted(x, count, is_left); })(n);
  };
  table["Sum"] = [](const Node& n) -> Tensors { return {TotalOver(n, 1)}; };
  table["Mean"] = [](const Node& n) -> Tensors { return {TotalOver(n, n.inputs.size())}; };
  table["Pow"] = [](const Node& n) -> Tensors {
    return {RoundedOnce(n[0].dtype(), {n[0], LinedUp(n, n[1])},
                        [](const Index& x) { return Power(x[0], x[1]); })};
  };
  table["Where"] = [](const Node& n) -> Tensors {
    return {
        Elementwise({n[0], n[1], n[2]}, [](const Index& x) { return Choose(x[0], x[1], x[2]); })};
  };
  AddUnary(table);
  AddActivations(table);
  NameActivations(table);
}

}  // namespace loopscope::ops
