#include <unordered_map>

#include "arith/accesses.h"
#include "ir/make_expr.h"
#include "ir/processor_intrinsics.h"
#include "ir/visit.h"
#include "passes/lower.h"

namespace loopscope::inline passes {
namespace {

class Scalariser : public Rewriter {
 public:
  Stmt RewriteStmt(const Stmt& stmt) override {
    if (const auto* store = stmt.As<BufferStoreNode>(); store != nullptr && IsVector(store->value))
      return Store(*store);
    if (const auto* let = stmt.As<LetStmtNode>(); let != nullptr && IsVector(let->var)) {
      const std::vector<Var> vars = lanes_[let->var.get()] = LaneVars(let->var->name, let->value);
      return Bind(let->origin, vars, let->value, RewriteStmt(let->body));
    }
    if (const auto* unused = stmt.As<EvaluateNode>(); unused != nullptr && IsVector(unused->value))
      return Sequence({});
    return Rewriter::RewriteStmt(stmt);
  }

  PrimExpr RewriteExpr(const PrimExpr& expr) override {
    const auto* call = expr.As<CallNode>();
    if (IsVector(expr)) return Lane(expr, 0);  // In a region, which never runs.
    const bool is_of_vectors =
        call != nullptr && ((call->op >= Intrinsic::kRamp && call->op <= Intrinsic::kShuffle) ||
                            (call->op == Intrinsic::kReinterpret && IsVector(call->args[0])));
    return is_of_vectors ? LaneOfCall(*call, 0) : Rewriter::RewriteExpr(expr);
  }

  // The source of a window is rewritten as a region, which gives it the dimension of the lanes.
  Buffer RewriteBuffer(const Buffer& buffer) override {
    return ScalarView(Rewriter::RewriteBuffer(buffer));
  }

  BufferRegion RewriteRegion(const BufferRegion& region) override {
    BufferRegion rewritten = Rewriter::RewriteRegion(region);
    if (rewritten->ranges.size() == rewritten->buffer->shape.size()) return rewritten;
    Array<Range> ranges = rewritten->ranges;
    ranges.push_back(MakeRange(IntImm(0), rewritten->buffer->shape.back()));
    return MakeRegion(rewritten->buffer, ranges);
  }

 private:
  static bool IsVector(const PrimExpr& expr) { return expr->dtype.lanes() > 1; }

  static std::vector<Var> LaneVars(const std::string& name, const PrimExpr& value) {
    std::vector<Var> vars(value->dtype.lanes());
    for (size_t lane = 0; lane < vars.size(); ++lane)
      vars[lane] = MakeVar(fmt::format("{}_{}", name, lane), value->dtype.element());
    return vars;
  }

  Stmt Bind(const Origin& origin, const std::vector<Var>& vars, const PrimExpr& value, Stmt body) {
    for (int lane = static_cast<int>(vars.size()); lane-- > 0;) {
      auto let = MakeScope<LetStmtNode>(origin, body);
      let->var = vars[lane];
      let->value = Lane(value, lane);
      body = let;
    }
    return body;
  }

  // Every lane is computed before any is stored.
  Stmt Store(const BufferStoreNode& store) {
    const std::vector<Var> values = LaneVars("lane", store.value);
    const PrimExpr target = BufferLoad(store.buffer, store.indices);
    Array<Stmt> stores;
    for (int lane = 0; lane < std::ssize(values); ++lane) {
      const auto element = Downcast<Ref<BufferLoadNode>>(Lane(target, lane));
      auto one = make_object<BufferStoreNode>(store);
      one->buffer = element->buffer;
      one->indices = element->indices;
      one->value = values[lane];
      stores.push_back(one);
    }
    return Bind(store.origin, values, store.value, Sequence(stores));
  }

  PrimExpr Lane(const PrimExpr& expr, int lane) {
    if (!IsVector(expr)) return RewriteExpr(expr);
    if (const auto* var = expr.As<VarNode>()) return lanes_.at(var).at(lane);
    if (const auto* cast = expr.As<CastNode>())
      return Cast(cast->dtype.element(), Lane(cast->value, lane));
    if (const auto* binary = expr.As<BinaryNode>())
      return Binary(binary->op, Lane(binary->a, lane), Lane(binary->b, lane));
    if (const auto* call = expr.As<CallNode>()) return LaneOfCall(*call, lane);
    const auto load = Downcast<Ref<BufferLoadNode>>(expr);
    const int per_element = load->buffer->dtype.lanes();
    Array<PrimExpr> indices;
    for (const PrimExpr& index : load->indices) indices.push_back(Lane(index, lane / per_element));
    if (per_element > 1) indices.push_back(IntImm(lane % per_element));
    arith::Element element{Current(load->buffer), indices};
    if (per_element == 1 &&
        load->dtype.lanes() > ConstantInt(load->buffer->shape.back()).value_or(INT64_MAX))
      element = OverRows(element);
    return BufferLoad(element.buffer, element.indices, load->position);
  }

  // A vector that is longer than a row goes on into the next rows of the memory under it.
  static arith::Element OverRows(const arith::Element& given) {
    arith::Element element = arith::ThroughWindows(given);
    if (element.indices.size() < 2 || !element.buffer->strides.empty()) return given;
    for (size_t axis = element.indices.size() - 1; axis > 0; --axis) {
      const PrimExpr index = element.indices[axis];
      const PrimExpr extent = element.buffer->shape[axis];
      element.indices.Set(axis, Binary(BinaryOp::kFloorMod, index, extent));
      element.indices.Set(axis - 1,
                          element.indices[axis - 1] + Binary(BinaryOp::kFloorDiv, index, extent));
    }
    return element;
  }

  // The first lanes of a vector are the low bits of a wider one.
  PrimExpr LaneOfBits(const PrimExpr& value, DataType type, int lane) {
    const int from = value->dtype.bits();
    const int to = type.bits();
    if (from == to) return Reinterpret(type, Lane(value, lane));
    const DataType wide = DataType::UInt(std::max(from, to));
    const auto bits = [&](int part) {
      return Cast(wide, Reinterpret(DataType::UInt(from), Lane(value, part)));
    };
    if (from > to) {
      const PrimExpr shift = IntImm(int64_t{lane % (from / to)} * to, wide);
      return Reinterpret(type, Cast(DataType::UInt(to), Binary(BinaryOp::kShiftRight,
                                                               bits(lane / (from / to)), shift)));
    }
    PrimExpr joined = bits(lane * (to / from));
    for (int part = 1; part < to / from; ++part)
      joined = Binary(BinaryOp::kBitOr, joined,
                      Binary(BinaryOp::kShiftLeft, bits(lane * (to / from) + part),
                             IntImm(int64_t{part} * from, wide)));
    return Reinterpret(type, joined);
  }

  PrimExpr LaneOfDotProduct(const CallNode& call, const ProcessorIntrinsic& intrinsic, int lane) {
    const DataType wide = DataType::Int(64);
    const DataType type = intrinsic.result.element();
    const int terms = intrinsic.left.lanes() / intrinsic.result.lanes();
    const size_t left = call.args.size() - 2;
    PrimExpr sum = Cast(wide, intrinsic.accumulates ? Lane(call.args[1], lane) : IntImm(0));
    for (int term = lane * terms; term < (lane + 1) * terms; ++term)
      sum = sum +
            Cast(wide, Lane(call.args[left], term)) * Cast(wide, Lane(call.args[left + 1], term));
    if (intrinsic.saturates)
      sum = Binary(BinaryOp::kMax, Binary(BinaryOp::kMin, sum, IntLimit(type, true)),
                   IntLimit(type, false));
    return Cast(type, sum);
  }

  PrimExpr LaneOfCall(const CallNode& call, int lane) {
    const Array<PrimExpr>& args = call.args;
    if (call.op == Intrinsic::kBroadcast) return RewriteExpr(args[0]);
    if (call.op == Intrinsic::kRamp)
      return RewriteExpr(args[0]) + RewriteExpr(args[1]) * Cast(args[1]->dtype, IntImm(lane));
    if (call.op == Intrinsic::kReinterpret) return LaneOfBits(args[0], call.dtype.element(), lane);
    if (const ProcessorIntrinsic* intrinsic = IntrinsicOf(call))
      return LaneOfDotProduct(call, *intrinsic, lane);
    if (call.op == Intrinsic::kShuffle) {
      int64_t pick = ConstantInt(args[args.size() - call.dtype.lanes() + lane]).value_or(0);
      size_t vector = 1;
      while (pick >= args[vector]->dtype.lanes()) pick -= args[vector++]->dtype.lanes();
      return Lane(args[vector], static_cast<int>(pick));
    }
    Array<PrimExpr> lanes;
    for (const PrimExpr& arg : args) lanes.push_back(Lane(arg, lane));
    return Call(call.op, lanes);
  }

  std::unordered_map<const VarNode*, std::vector<Var>> lanes_;
};

}  // namespace

Buffer ScalarView(const Buffer& buffer) {
  if (buffer->dtype.lanes() <= 1) return buffer;
  const PrimExpr lanes = IntImm(buffer->dtype.lanes());
  auto view = make_object<BufferNode>(*buffer);
  view->dtype = buffer->dtype.element();
  view->shape.push_back(lanes);
  for (size_t axis = 0; axis < buffer->strides.size(); ++axis)
    view->strides.Set(axis, buffer->strides[axis] * lanes);
  if (!view->strides.empty()) view->strides.push_back(IntImm(1));
  if (view->elem_offset) view->elem_offset = view->elem_offset * lanes;
  return view;
}

PrimFunc ScalariseVectors(const PrimFunc& kernel) {
  Scalariser scalariser;
  auto scalar = make_object<PrimFuncNode>(*kernel);
  for (size_t i = 0; i < kernel->params.size(); ++i) {
    if (!kernel->params[i]->buffer) continue;
    auto param = make_object<ParamNode>(*kernel->params[i]);
    param->buffer = ScalarView(param->buffer);
    scalariser.ReplaceBuffer(kernel->params[i]->buffer, param->buffer);
    scalar->params.Set(i, param);
  }
  scalar->body = scalariser.RewriteStmt(kernel->body);
  return scalar;
}

}  // namespace loopscope::inline passes
