#include "vm/compiler.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "ir/make_expr.h"
#include "vm/edit_bytecode.h"

namespace loopscope::inline vm {
namespace {

class BytecodeCompiler {
 public:
  explicit BytecodeCompiler(IRModule module) : module_(std::move(module)) {}

  Executable Compile(const BaseFunc& entry) {
    FunctionIndex(entry->name, VMFunction::Kind::kBytecode);
    // Compiling a function appends those that it calls.
    for (size_t i = 0; i < executable_.functions.size(); ++i) {
      if (executable_.functions[i].kind != VMFunction::Kind::kBytecode) continue;
      current_ = executable_.functions[i];
      CompileFunction(i == 0 ? entry : module_->Find(current_.name));
      executable_.functions[i] = std::move(current_);
    }
    return std::move(executable_);
  }

 private:
  Operand FunctionIndex(const std::string& name, VMFunction::Kind kind) {
    const auto [entry, is_new] =
        function_indices_.emplace(std::pair(name, kind), executable_.functions.size());
    if (is_new) {
      const PrimFunc kernel =
          kind == VMFunction::Kind::kKernel ? Downcast<PrimFunc>(module_->Find(name)) : nullptr;
      executable_.functions.push_back({name, kind, kernel});
    }
    return {Operand::Kind::kFunction, entry->second};
  }

  Operand BuiltinIndex(const char* name) { return BuiltinOperand(executable_, name); }

  Operand Pooled(PackedValue value) { return AddConstant(executable_, value); }

  Operand Integer(int64_t value) {
    const bool fits = value >= -Operand::kMaxValue && value <= Operand::kMaxValue;
    return fits ? Operand(Operand::Kind::kImmediate, value) : Pooled(value);
  }

  int64_t NewRegister() { return static_cast<int64_t>(current_.register_count++); }

  size_t Emit(Instruction instruction) {
    instruction.origin = origin_;
    current_.code.push_back(std::move(instruction));
    return current_.code.size() - 1;
  }

  Operand EmitCall(Operand callee, std::vector<Operand> args, int64_t destination) {
    Emit({.destination = destination, .callee = callee, .args = std::move(args)});
    return Operand::Register(destination);
  }

  Operand Builtin(const char* name, std::vector<Operand> args) {
    return EmitCall(BuiltinIndex(name), std::move(args), NewRegister());
  }

  void CompileFunction(const BaseFunc& function) {
    values_.clear();
    packed_.clear();
    origin_ = function->origin;
    const auto* graph = function.As<GraphFuncNode>();
    current_.param_count =
        graph != nullptr ? graph->params.size() : function.As<PrimFuncNode>()->params.size();
    std::vector<Operand> params;
    while (params.size() < current_.param_count) params.push_back(Operand::Register(NewRegister()));
    if (graph == nullptr) {
      Emit({.opcode = Opcode::kRet,
            .args = {EmitCall(FunctionIndex(function->name, VMFunction::Kind::kKernel), params,
                              Operand::kVoidRegister)}});
      return;
    }
    MatchParameters(*graph, params);
    Emit({.opcode = Opcode::kRet, .args = {Body(graph->body)}});
  }

  struct TensorParameter {
    Operand value;
    Ref<TensorTypeNode> type;
    std::string name;
  };

  void CollectTensors(Operand value, const GraphType& type, const std::string& name,
                      std::vector<TensorParameter>& tensors) {
    if (const auto* tensor = type.As<TensorTypeNode>())
      tensors.push_back({value, Ref<TensorTypeNode>(tensor), name});
    const auto* tuple = type.As<TupleTypeNode>();
    for (int64_t i = 0; tuple != nullptr && i < std::ssize(tuple->fields); ++i) {
      CollectTensors(Builtin("tuple_get", {value, Integer(i)}), tuple->fields[i],
                     fmt::format("{}[{}]", name, i), tensors);
    }
  }

  // Takes each symbolic size from the first tensor that has it, and then checks every shape.
  void MatchParameters(const GraphFuncNode& graph, const std::vector<Operand>& params) {
    std::vector<TensorParameter> tensors;
    for (size_t i = 0; i < params.size(); ++i) {
      values_.emplace(graph.params[i].get(), params[i]);
      CollectTensors(params[i], graph.params[i]->type, graph.params[i]->name, tensors);
    }
    for (const TensorParameter& tensor : tensors) {
      for (int64_t axis = 0; axis < std::ssize(tensor.type->shape); ++axis) {
        const auto* size = tensor.type->shape[axis].As<VarNode>();
        if (size != nullptr && !values_.contains(size))
          values_.emplace(size, Builtin("extent_of", {tensor.value, Integer(axis)}));
      }
    }
    for (const TensorParameter& tensor : tensors) {
      const Operand name = Pooled(fmt::format("the parameter {} of {}", tensor.name, graph.name));
      EmitCall(BuiltinIndex("check_tensor"), WithShape({tensor.value, name}, *tensor.type),
               Operand::kVoidRegister);
    }
  }

  // Appends the type, for its dtype, and then the value of each extent.
  std::vector<Operand> WithShape(std::vector<Operand> args, const TensorTypeNode& type) {
    args.push_back(Pooled(ObjectRef(&type)));
    for (const PrimExpr& extent : type.shape) args.push_back(Scalar(extent));
    return args;
  }

  Operand Scalar(const PrimExpr& expr) {
    if (const auto constant = ConstantInt(expr)) return Integer(*constant);
    if (const auto* real = expr.As<FloatImmNode>()) return Pooled(real->value);
    if (expr.As<VarNode>() != nullptr) return values_.at(expr.get());
    if (const auto* cast = expr.As<CastNode>(); cast != nullptr && cast->dtype.is_integer())
      return Scalar(cast->value);
    const auto* binary = expr.As<BinaryNode>();
    if (binary == nullptr || !binary->a->dtype.is_integer()) {
      throw InputError(origin_.position,
                       "a scalar in an R.function may use only integer arithmetic on sizes");
    }
    return Builtin("integer_op", {Integer(static_cast<int64_t>(binary->op)), Scalar(binary->a),
                                  Scalar(binary->b)});
  }

  Operand Body(const SeqExpr& body) {
    for (const BindingBlock& block : body->blocks) {
      for (const Binding& binding : block->bindings) {
        origin_ = binding->origin;
        const Operand value = Value(binding->value);
        values_.emplace(binding->var.get(), value);
      }
    }
    return Value(body->result);
  }

  Operand Value(const GraphExpr& expr) {
    return DispatchGraphExpr(expr,
                             [&](const auto& node) -> Operand { return this->Translate(node); });
  }

  std::vector<Operand> Values(const Array<GraphExpr>& exprs) {
    std::vector<Operand> operands;
    for (const GraphExpr& expr : exprs) operands.push_back(Value(expr));
    return operands;
  }

  static Operand Translate(const UnknownGraphExprNode& node) {
    throw MisuseError("'{}' cannot be compiled", node.text);
  }
  static Operand Translate(const OperatorCallNode& node) {
    throw MisuseError("{} has no kernels, since the script was not read for a run", node.op);
  }
  Operand Translate(const GraphVarNode& node) { return values_.at(&node); }
  Operand Translate(const ConstantNode& node) { return Pooled(node.data); }
  Operand Translate(const PrimValueNode& node) { return Scalar(node.value); }
  Operand Translate(const TupleNode& node) { return Builtin("make_tuple", Values(node.fields)); }
  Operand Translate(const TupleGetItemNode& node) {
    return Builtin("tuple_get", {Value(node.tuple), Integer(node.index)});
  }

  Operand Allocate(const GraphType& type) {
    return Builtin("alloc_tensor", WithShape({Operand::Register(Operand::kVmRegister)},
                                             *type.As<TensorTypeNode>()));
  }

  Operand CallOperator(const GraphCallNode& node, Operand kernel, std::vector<Operand> args) {
    VMFunction& callee = executable_.functions[kernel.value()];
    callee.writes_only_last_argument = true;
    callee.primitive = node.primitive;
    callee.prepares_weights = std::ranges::all_of(args, [this](Operand arg) {
      return arg.kind() == Operand::Kind::kConstant || packed_.contains(arg);
    });
    if (callee.prepares_weights) {
      const int64_t result = NewRegister();
      Emit(PackOnce(executable_, kernel, node.out_type, args, result, origin_));
      return *packed_.insert(Operand::Register(result)).first;
    }
    args.push_back(Allocate(node.out_type));
    Emit({.callee = kernel, .args = args, .primitive_args = Values(node.primitive_args)});
    return args.back();
  }

  Operand Translate(const GraphCallNode& node) {
    std::vector<Operand> args = Values(node.args);
    if (!node.out_type)
      return EmitCall(FunctionIndex(node.callee, VMFunction::Kind::kBytecode), args, NewRegister());
    const Operand kernel = FunctionIndex(node.callee, VMFunction::Kind::kKernel);
    if (node.is_operator) return CallOperator(node, kernel, std::move(args));
    std::vector<Operand> outputs;
    for (const GraphType& type : node.Outputs()) {
      outputs.push_back(Allocate(type));
      args.push_back(outputs.back());
    }
    for (const PrimExpr& size : node.tir_vars) args.push_back(Scalar(size));
    EmitCall(kernel, args, Operand::kVoidRegister);
    return node.out_type.As<TupleTypeNode>() != nullptr ? Builtin("make_tuple", outputs)
                                                        : outputs[0];
  }

  Operand Translate(const GraphIfNode& node) {
    const int64_t result = NewRegister();
    const auto land_here = [this](size_t jump) {
      current_.code[jump].offset = static_cast<int64_t>(current_.code.size() - jump);
    };
    const size_t test =
        Emit({.opcode = Opcode::kIf, .args = {Builtin("read_condition", {Value(node.condition)})}});
    EmitCall(BuiltinIndex("copy"), {Body(node.then_branch)}, result);
    const size_t skip = Emit({.opcode = Opcode::kGoto});
    land_here(test);
    EmitCall(BuiltinIndex("copy"), {Body(node.else_branch)}, result);
    land_here(skip);
    return Operand::Register(result);
  }

  IRModule module_;
  Executable executable_;
  std::map<std::pair<std::string, VMFunction::Kind>, int64_t> function_indices_;
  VMFunction current_;
  std::unordered_map<const Object*, Operand> values_;
  std::set<Operand> packed_;
  Origin origin_;
};

}  // namespace

Executable CompileToBytecode(const IRModule& module, const BaseFunc& entry) {
  return BytecodeCompiler(module).Compile(entry);
}

}  // namespace loopscope::inline vm
