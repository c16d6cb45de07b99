#include "frontend/tvmscript/lowered_graph.h"

#include <set>

#include "builder/relax.h"
#include "frontend/tvmscript/call_syntax.h"
#include "ir/make_expr.h"
#include "ir/visit.h"

namespace loopscope::inline frontend::tvmscript {
namespace {

// Why a name has no value. Each follows the name in a message.
constexpr const char* kUnwritten = "is read before any kernel has written it";
constexpr const char* kIsStorage = "is a storage, in which only tensors can be allocated";
constexpr const char* kIsHeap = "is the shape heap, which only TVM's builtins can use";
constexpr const char* kIsNull = "has no value";

// What `match_shape` does with each extent, as TVM's virtual machine numbers it.
enum MatchCode : uint8_t { kEqualsNumber, kStoreInHeap, kIgnore, kEqualsHeap };

const python::Expr& RequiredArgument(const python::Expr& call, size_t position,
                                     std::string_view keyword) {
  const python::Expr* argument = FindArgument(call, position, {keyword});
  if (argument == nullptr)
    throw InputError("{} needs its argument '{}'", call.children[0].source, keyword);
  return *argument;
}

std::span<const python::Expr> PositionalArguments(const python::Expr& call) {
  const std::span all = std::span(call.children).subspan(1);
  return {all.begin(), std::ranges::find(all, python::Expr::Kind::kKeyword, &python::Expr::kind)};
}

bool WritesParameter(const PrimFunc& kernel, size_t index) {
  const Buffer parameter = index < kernel->params.size() ? kernel->params[index]->buffer : nullptr;
  bool writes = false;
  WalkNodes<BufferStoreNode>(kernel->body, [&](const BufferStoreNode& store) {
    Buffer whole = store.buffer;
    while (whole->source) whole = whole->source->buffer;
    writes = writes || (parameter && whole->data == parameter->data);
  });
  return writes;
}

PrimExpr HeapSlot(const std::map<int64_t, PrimExpr>& heap, std::optional<int64_t> slot) {
  const auto found = slot ? heap.find(*slot) : heap.end();
  if (found == heap.end()) throw InputError("a size is read from the shape heap before it is set");
  return found->second;
}

// Puts what the heap holds in place of the loads from it.
class HeapLoader final : public Rewriter {
 public:
  explicit HeapLoader(const std::map<int64_t, PrimExpr>& heap) : heap_(heap) {}

  PrimExpr RewriteExpr(const PrimExpr& expr) override {
    const auto* load = expr.As<BufferLoadNode>();
    if (load == nullptr) return Rewriter::RewriteExpr(expr);
    return HeapSlot(heap_,
                    load->indices.size() == 1 ? ConstantInt(load->indices[0]) : std::nullopt);
  }

 private:
  const std::map<int64_t, PrimExpr>& heap_;
};

}  // namespace

bool LoweredGraph::Read(const std::string& name, const python::Expr& call) {
  if (call.kind != python::Expr::Kind::kCall || !ReadStatement(name, call)) return false;
  is_lowered_ = true;
  return true;
}

bool LoweredGraph::ReadStatement(const std::string& name, const python::Expr& call) {
  static const std::set<std::string> kGiveNothing{"R.null_value", "R.vm.kill_object",
                                                  "R.memory.kill_tensor", "R.memory.kill_storage"};
  const std::string callee = evaluator_.SymbolOf(call);
  const Exprs arguments = PositionalArguments(call);
  if (kGiveNothing.contains(callee)) {
    Withhold(name, kIsNull);
  } else if (callee == "R.vm.alloc_storage" || callee == "R.memory.alloc_storage") {
    Withhold(name, kIsStorage);
  } else if (callee == "R.vm.alloc_tensor" || callee == "R.memory.alloc_tensor") {
    Reserve(name, call, 2);
  } else if (callee == "R.builtin.alloc_tensor") {
    Reserve(name, call, 0);
  } else if (callee == "R.call_packed" || callee == "R.call_builtin_with_ctx") {
    return ReadBuiltin(name, call);
  } else if (callee == "R.vm.call_tir_dyn" && arguments.size() == 2) {
    const PrimFunc kernel = FindKernel(arguments[0]);
    const Exprs given = arguments[1].children;
    if (!kernel || given.empty()) return false;
    CallKernel(kernel, given.first(given.size() - 1), Unwrapped(given.back()).ToExprs());
  } else if (const PrimFunc kernel = callee.empty() ? FindKernel(call.children[0]) : nullptr) {
    Withhold(name, kIsNull);
    const bool takes_heap = arguments.size() == 1 && IsWithheld(arguments[0], kIsHeap);
    takes_heap ? RunShapeFunction(kernel) : CallKernel(kernel, arguments, {});
  } else {
    has_views_ = has_views_ || callee == "R.reshape";  // TVM makes a view of it later.
    return false;
  }
  return true;
}

bool LoweredGraph::ReadBuiltin(const std::string& name, const python::Expr& call) {
  constexpr std::string_view kPrefix = "vm.builtin.";
  Exprs arguments = PositionalArguments(call);
  if (arguments.empty() || !arguments[0].text.starts_with(kPrefix)) return false;
  const std::string builtin = arguments[0].text.substr(kPrefix.size());
  arguments = arguments.subspan(1);
  if (builtin.starts_with("check_") && builtin.ends_with("_info")) {
    Withhold(name, kIsNull);  // Loopscope's machine checks each argument against its type too.
  } else if (builtin == "alloc_shape_heap") {
    Withhold(name, kIsHeap);
  } else if (builtin == "match_shape" && arguments.size() >= 4) {
    MatchShape(arguments);
  } else if (builtin == "make_shape" && arguments.size() >= 2) {
    List extents;
    for (size_t i = 2; i + 1 < arguments.size(); i += 2)
      extents.emplace_back(HeapValue(arguments[i], arguments[i + 1]));
    evaluator_.Define(name, extents);
  } else if (builtin == "make_prim_value" && arguments.size() == 3) {
    evaluator_.Define(name, HeapValue(arguments[1], arguments[2]));
  } else if (builtin == "reshape" && arguments.size() == 2) {
    has_views_ = true;
    reader_.bind(name, reader_.reshape(call, arguments[0], Unwrapped(arguments[1]).ToExprs()));
  } else if (builtin == "copy" && arguments.size() == 1) {
    reader_.bind(name, reader_.operand(arguments[0]));  // It copies the reference.
  } else {
    throw InputError("TVM's builtin {}{} cannot be run", kPrefix, builtin);
  }
  return true;
}

void LoweredGraph::Reserve(const std::string& name, const python::Expr& call,
                           size_t shape_position) {
  reserved_[name] =
      TensorType(Unwrapped(RequiredArgument(call, shape_position, "shape")).ToExprs(),
                 Unwrapped(RequiredArgument(call, shape_position + 1, "dtype")).ToDataType());
  Withhold(name, kUnwritten);
}

// The arguments must be in the order of `R.call_tir`: inputs, outputs, and then sizes.
void LoweredGraph::CallKernel(const PrimFunc& kernel, Exprs arguments,
                              const Array<PrimExpr>& sizes) {
  Array<GraphExpr> inputs;
  std::vector<std::string> outputs;
  Array<GraphType> types;
  Array<PrimExpr> scalars;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const bool is_written = WritesParameter(kernel, i);
    if (is_written && scalars.empty() && IsWithheld(arguments[i], kUnwritten) &&
        std::ranges::count(outputs, arguments[i].text) == 0) {
      types.push_back(reserved_.at(outputs.emplace_back(arguments[i].text)));
      continue;
    }
    if (IsWithheld(arguments[i], kUnwritten))
      throw InputError("{} {}", arguments[i].text, kUnwritten);
    // A reshaped tensor is a copy here, so it would not see the change as TVM's view does.
    if (is_written && has_views_)
      throw InputError("{} changes {} in place, which may share its memory with a reshaped tensor",
                       kernel->name, arguments[i].source);
    const GraphExpr operand = reader_.operand(arguments[i]);
    if (outputs.empty()) {
      inputs.push_back(operand);
    } else if (const auto* scalar = operand.As<PrimValueNode>()) {
      scalars.push_back(scalar->value);
    } else {
      throw InputError("the new tensors that {} writes must follow all that it reads",
                       kernel->name);
    }
  }
  for (const PrimExpr& size : sizes) scalars.push_back(size);
  if (outputs.size() == 1) {
    reader_.bind(outputs[0], relax::CallTir(kernel->name, inputs, types[0], scalars));
    return;
  }
  const GraphVar results =
      reader_.bind(outputs.empty() ? "_" : fmt::to_string(fmt::join(outputs, "_")),
                   relax::CallTir(kernel->name, inputs, TupleType(types), scalars));
  for (size_t i = 0; i < outputs.size(); ++i)
    reader_.bind(outputs[i], TupleGetItem(results, static_cast<int64_t>(i)));
}

// (tensor, heap, rank, then a code and an operand for each extent, message)
void LoweredGraph::MatchShape(Exprs arguments) {
  const GraphType type = TypeOf(reader_.operand(arguments[0]));
  const auto* tensor = type.As<TensorTypeNode>();
  const Exprs pairs = arguments.subspan(3, arguments.size() - 4);
  if (tensor == nullptr || 2 * tensor->shape.size() != pairs.size())
    throw InputError("{} has no shape of this rank to take sizes from", arguments[0].source);
  for (size_t axis = 0; axis < tensor->shape.size(); ++axis) {
    const int64_t code = Unwrapped(pairs[2 * axis]).ToInteger();
    const int64_t operand = Unwrapped(pairs[2 * axis + 1]).ToInteger();
    const PrimExpr extent = tensor->shape[axis];
    if (code == kStoreInHeap) heap_[operand] = extent;
    if (code != kEqualsNumber && code != kEqualsHeap) continue;
    const std::optional<int64_t> excess = ConstantDifference(
        extent, code == kEqualsHeap ? HeapSlot(heap_, operand) : IntImm(operand, extent->dtype));
    if (excess.value_or(0) != 0)
      throw InputError("{} does not have the shape that it is matched with", arguments[0].source);
  }
}

// A shape function is a list of stores to the heap, such as `H[1] = H[0] * 2`.
void LoweredGraph::RunShapeFunction(const PrimFunc& kernel) {
  const auto* sequence = kernel->body.As<SeqStmtNode>();
  for (const Stmt& stmt : sequence != nullptr ? sequence->stmts : Array<Stmt>{kernel->body}) {
    const auto* store = stmt.As<BufferStoreNode>();
    const std::optional<int64_t> slot = store != nullptr && store->indices.size() == 1
                                            ? ConstantInt(store->indices[0])
                                            : std::nullopt;
    if (!slot) throw InputError("{} does more than store sizes in the shape heap", kernel->name);
    const PrimExpr value = HeapLoader(heap_).RewriteExpr(store->value);
    heap_[*slot] = value;
  }
}

// With the code 0 the operand is the value, and otherwise it is a slot.
PrimExpr LoweredGraph::HeapValue(const python::Expr& code, const python::Expr& operand) {
  const int64_t number = Unwrapped(operand).ToInteger();
  return Unwrapped(code).ToInteger() == 0 ? IntImm(number, DataType::Int(64))
                                          : HeapSlot(heap_, number);
}

// Any use of the name but those that this class reads is then a blocker, with this reason.
void LoweredGraph::Withhold(const std::string& name, const char* reason) {
  evaluator_.Define(name, NeedsPython{fmt::format("{} {}", name, reason)});
}

bool LoweredGraph::IsWithheld(const python::Expr& expr, const char* reason) const {
  const Value* value =
      expr.kind == python::Expr::Kind::kName ? evaluator_.Find(expr.text) : nullptr;
  return value != nullptr && value->If<NeedsPython>() != nullptr &&
         value->If<NeedsPython>()->damage.ends_with(reason);
}

Value LoweredGraph::Unwrapped(const python::Expr& expr) {
  static const std::set<std::string> kWrappers{"R.shape", "R.prim_value", "R.dtype"};
  const bool is_wrapped =
      expr.children.size() == 2 && kWrappers.contains(evaluator_.SymbolOf(expr));
  return evaluator_.Evaluate(is_wrapped ? expr.children[1] : expr, Evaluator::Fallback::kFail);
}

PrimFunc LoweredGraph::FindKernel(const python::Expr& callee) {
  PrimFunc kernel;
  for (const BaseFunc& function : functions_) {
    if (function->name == callee.text) kernel = PrimFunc(function.As<PrimFuncNode>());
  }
  return kernel && Unwrapped(callee).If<Global>() != nullptr ? kernel : nullptr;
}

}  // namespace loopscope::inline frontend::tvmscript
