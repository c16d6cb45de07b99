#include <unordered_map>

#include "ir/make_expr.h"
#include "ir/visit.h"
#include "passes/lower.h"

namespace loopscope {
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
    const bool makes_vectors =
        call != nullptr && call->op >= Intrinsic::kRamp && call->op <= Intrinsic::kShuffle;
    return makes_vectors ? LaneOfCall(*call, 0) : Rewriter::RewriteExpr(expr);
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
    Buffer& view = views_[load->buffer.get()];
    if (!view) view = ScalarView(load->buffer);
    return BufferLoad(view, indices, load->position);
  }

  PrimExpr LaneOfCall(const CallNode& call, int lane) {
    const Array<PrimExpr>& args = call.args;
    if (call.op == Intrinsic::kBroadcast) return RewriteExpr(args[0]);
    if (call.op == Intrinsic::kRamp)
      return RewriteExpr(args[0]) + RewriteExpr(args[1]) * Cast(args[1]->dtype, IntImm(lane));
    if (call.op == Intrinsic::kReinterpret)
      return Reinterpret(call.dtype.element(), Lane(args[0], lane));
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
  std::unordered_map<const BufferNode*, Buffer> views_;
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
  if (buffer->source) {
    Array<Range> ranges = buffer->source->ranges;
    ranges.push_back(MakeRange(IntImm(0), lanes));
    view->source = MakeRegion(ScalarView(buffer->source->buffer), ranges);
  }
  return view;
}

PrimFunc ScalariseVectors(const PrimFunc& kernel) {
  auto scalar = make_object<PrimFuncNode>(*Scalariser().RewriteFunction(kernel));
  for (size_t i = 0; i < kernel->params.size(); ++i) {
    auto param = make_object<ParamNode>(*kernel->params[i]);
    if (param->buffer) param->buffer = ScalarView(param->buffer);
    scalar->params.Set(i, param);
  }
  return scalar;
}

}  // namespace loopscope
