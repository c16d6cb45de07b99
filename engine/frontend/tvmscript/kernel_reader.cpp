#include "frontend/tvmscript/kernel_reader.h"

#include <algorithm>
#include <span>

#include "frontend/tvmscript/arithmetic.h"
#include "frontend/tvmscript/kernel_calls.h"
#include "frontend/tvmscript/packed_kernel.h"
#include "support/text.h"

namespace loopscope::inline frontend::tvmscript {
namespace {

using python::Statement;
using Statements = std::span<const Statement>;

Ref<UnknownFrameNode> UnknownFrame(const Statement& statement, std::string reason,
                                   const Evaluator& evaluator) {
  auto frame = tir::UnknownStatement(std::string(statement.head), std::move(reason));
  frame->has_body = !statement.body.empty();
  if (statement.kind == Statement::Kind::kFor) {
    frame->loop_vars = TargetNames(statement.target);
    if (evaluator.SymbolOf(statement.value) != "T.grid") frame->loop_vars.resize(1);
  }
  return frame;
}

bool Assigns(Statements statements, const std::string& name) {
  return std::ranges::any_of(statements, [&](const Statement& statement) {
    const bool assignment =
        statement.kind == Statement::Kind::kAssign || statement.kind == Statement::Kind::kAugAssign;
    return (assignment && std::ranges::count(TargetNames(statement.target), name) > 0) ||
           Assigns(statement.body, name) || Assigns(statement.else_body, name);
  });
}

bool Mentions(const python::Expr& expr, const std::string& name) {
  return (expr.kind == python::Expr::Kind::kName && expr.text == name) ||
         std::ranges::any_of(expr.children,
                             [&](const python::Expr& child) { return Mentions(child, name); });
}

bool Mentions(Statements statements, const std::string& name) {
  return std::ranges::any_of(statements, [&](const Statement& statement) {
    return Mentions(statement.target, name) || Mentions(statement.value, name) ||
           Mentions(statement.body, name) || Mentions(statement.else_body, name);
  });
}

class KernelReader {
 public:
  explicit KernelReader(Evaluator& evaluator) : evaluator_(evaluator) {}

  void DeclareSizes(const std::vector<python::Parameter>& sizes) {
    for (const python::Parameter& size : sizes)
      evaluator_.Define(size.name, Declaration{ScalarType(size.annotation)});
  }

  void ReadParameters(const std::vector<python::Parameter>& parameters) {
    // Scalars are named first, because an earlier buffer may use a later scalar as an extent.
    for (const python::Parameter& parameter : parameters) {
      if (IsBufferType(parameter.annotation)) continue;
      evaluator_.Define(parameter.name,
                        evaluator_.Size(parameter.name, ScalarType(parameter.annotation)));
    }
    List values;  // Defined last: a parameter called `T` must not hide the later annotations' `T`.
    for (const python::Parameter& parameter : parameters)
      values.push_back(ReadParameter(parameter));
    for (size_t i = 0; i < values.size(); ++i) evaluator_.Define(parameters[i].name, values[i]);
  }

  void ReadSuite(Statements suite) {
    for (size_t i = 0; i < suite.size(); ++i) {
      const Located here(suite[i]);
      rest_ = suite.subspan(i + 1);
      if (suite[i].body.empty()) {
        ReadSimple(suite[i]);
      } else {
        ReadCompound(suite[i]);
      }
    }
  }

 private:
  using Kind = Statement::Kind;
  using Fallback = Evaluator::Fallback;

  bool IsBufferType(const python::Expr& annotation) const {
    const bool subscript = annotation.kind == python::Expr::Kind::kSubscript;
    return (subscript || annotation.kind == python::Expr::Kind::kCall) &&
           evaluator_.SymbolOf(subscript ? annotation.children[0] : annotation) == "T.Buffer";
  }

  // Void if the annotation names no type that is known.
  DataType ScalarType(const python::Expr& annotation) {
    try {
      return evaluator_.Evaluate(annotation, Fallback::kFail).ToDataType();
    } catch (const Error&) {
      return {};
    }
  }

  Value ReadParameter(const python::Parameter& parameter) {
    try {
      if (IsBufferType(parameter.annotation)) {
        return tir::BufferArg(
            BuildParameterBuffer(parameter.annotation, parameter.name, evaluator_));
      }
    } catch (const Error& error) {
      const Located here(parameter.annotation);
      const With unknown(tir::UnknownStatement(
          fmt::format("{}: {}", parameter.name, parameter.annotation.source), error.message()));
    }
    return tir::Arg(evaluator_.Size(parameter.name, {}));
  }

  // Gives the names of a statement that failed a value, so that their uses can still be read.
  void DefineAsUnknown(const python::Expr& target) {
    for (const std::string& name : TargetNames(target)) evaluator_.Define(name, MakeVar(name, {}));
  }

  void DefineResults(const python::Expr& target, const List& values) {
    const std::vector<std::string> names = TargetNames(target);
    // `v = several` and `*v, = several` both give a list.
    const bool collects =
        target.kind == python::Expr::Kind::kName ? values.size() > 1 : HasStar(target);
    if (names.size() == 1 && collects) return evaluator_.Define(names[0], values);
    if (!names.empty() && names.size() != values.size()) {
      throw InputError("{} names are given {} values", names.size(), values.size());
    }
    for (size_t i = 0; i < names.size(); ++i) evaluator_.Define(names[i], values[i]);
  }

  static bool HasStar(const python::Expr& target) {
    return std::ranges::count(target.children, python::Expr::Kind::kStarred, &python::Expr::kind) >
           0;
  }

  // Only the head is read under `try`: a body recovers by itself, and must not be read twice.
  void ReadCompound(const Statement& statement) {
    if (statement.kind == Kind::kIf) return ReadIf(statement);
    const Evaluator::Scope scope(evaluator_);
    IRBuilderFrame frame;
    try {
      frame = ReadHead(statement);
    } catch (const Error& error) {
      frame = UnknownFrame(statement, error.message(), evaluator_);
      DefineAsUnknown(statement.target);
    }
    const With entered(frame);
    ReadSuite(statement.body);
    ReadSuite(statement.else_body);
  }

  IRBuilderFrame ReadHead(const Statement& statement) {
    const bool plain = statement.else_body.empty();
    if (statement.kind == Kind::kWhile && plain)
      return tir::While(evaluator_.Scalar(statement.value));
    if (statement.kind == Kind::kFor && plain) {
      auto loop = BuildLoop(statement.value, TargetNames(statement.target), evaluator_);
      List vars;
      for (const Var& var : loop->vars) vars.emplace_back(var);
      DefineResults(statement.target, vars);
      return loop;
    }
    if (statement.kind != Kind::kWith)
      throw InputError("this statement needs Python, which is never run");
    if (!IsBuildingCall(statement.value, evaluator_)) {
      const bool is_call = statement.value.kind == python::Expr::Kind::kCall;
      throw InputError(
          "{} is not a scope that Loopscope knows",
          Abbreviate((is_call ? statement.value.children[0] : statement.value).source, 40));
    }
    const Built built = BuildCall(statement.value, TargetNames(statement.target), evaluator_);
    if (!built.frame) throw InputError("{} opens no scope", statement.value.children[0].source);
    DefineResults(statement.target, built.values);
    return built.frame;
  }

  void ReadIf(const Statement& statement) {
    PrimExpr condition = evaluator_.Scalar(statement.value);
    if (condition->dtype.is_handle()) {
      condition = tir::UnknownExpression(std::string(statement.value.source),
                                         "a condition must be a number");
    }
    const With branch(tir::If(condition));
    ReadBranch(tir::Then(), statement.body, statement.body.front().position);
    if (!statement.else_body.empty())
      ReadBranch(tir::Else(), statement.else_body, statement.else_position);
  }

  void ReadBranch(const IRBuilderFrame& frame, Statements body, SourcePosition position) {
    const Located here(position, body.back().end_line);
    const Evaluator::Scope scope(evaluator_);
    const With entered(frame);
    ReadSuite(body);
  }

  void ReadSimple(const Statement& statement) {
    if (IsInert(statement)) return;
    try {
      if (statement.head == "break" || statement.head == "continue")
        return tir::Evaluate(
            Call(statement.head == "break" ? Intrinsic::kBreak : Intrinsic::kContinue, {}));
      if (statement.annotation && !statement.value &&
          statement.target.kind == python::Expr::Kind::kName)
        return DeclareScalar(
            statement.target.text,
            evaluator_.Evaluate(statement.annotation, Fallback::kFail).ToDataType());
      switch (statement.kind) {
        case Kind::kExpr:
        case Kind::kAssign:
          return ReadAssignment(statement.target, statement.annotation, statement.value);
        case Kind::kAugAssign:
          return ReadUpdate(statement);
        case Kind::kAssert:
          return ReadAssert(statement);
        case Kind::kReturn:
          return tir::Evaluate(
              Call(Intrinsic::kReturn,
                   {statement.value ? evaluator_.Scalar(statement.value) : IntImm(0)}));
        default:
          throw InputError("'{}' is not supported in a T.prim_func",
                           Abbreviate(statement.head, 40));
      }
    } catch (const Error& error) {
      const With unknown(UnknownFrame(statement, error.message(), evaluator_));
      DefineAsUnknown(statement.target);
    }
  }

  void ReadAssert(const Statement& statement) {
    const python::Expr& message = statement.annotation;
    EnterUntilParentExits(tir::Assert(
        evaluator_.Scalar(statement.value),
        message.kind == python::Expr::Kind::kString ? message.text : std::string(message.source)));
  }

  void ReadUpdate(const Statement& statement) {
    const Value current = evaluator_.Evaluate(statement.target, Fallback::kFail);
    Assign(statement.target, ApplyBinary(statement.name, current,
                                         evaluator_.Evaluate(statement.value, Fallback::kUnknown)));
  }

  // `target` is absent in an expression statement.
  void ReadAssignment(const python::Expr& target, const python::Expr& annotation,
                      const python::Expr& value) {
    if (IsBuildingCall(value, evaluator_)) {
      const Built built = BuildCall(value, TargetNames(target), evaluator_);
      if (built.needs_with) throw InputError("{} needs a 'with'", value.children[0].source);
      DefineResults(target, built.values);
      if (built.frame) EnterUntilParentExits(built.frame);
    } else if (!target) {
      tir::Evaluate(evaluator_.Scalar(value));
    } else if (IsTupleOfBuildingCalls(target, value)) {
      for (size_t i = 0; i < target.children.size(); ++i)
        ReadAssignment(target.children[i], {}, value.children[i]);
    } else if (target.kind == python::Expr::Kind::kName &&
               evaluator_.SymbolOf(value) == "T.meta_var") {
      evaluator_.Define(target.text, evaluator_.Evaluate(value, Fallback::kUnknown));
    } else if (annotation && target.kind == python::Expr::Kind::kName) {
      ReadAnnotated(target.text, annotation, evaluator_.Scalar(value));
    } else {
      Assign(target, evaluator_.Evaluate(value, Fallback::kUnknown));
    }
  }

  bool IsTupleOfBuildingCalls(const python::Expr& target, const python::Expr& value) const {
    return target.kind == python::Expr::Kind::kTuple && value.kind == python::Expr::Kind::kTuple &&
           target.children.size() == value.children.size() &&
           std::ranges::any_of(value.children, [this](const python::Expr& item) {
             return IsBuildingCall(item, evaluator_);
           });
  }

  void ReadAnnotated(const std::string& name, const python::Expr& annotation,
                     const PrimExpr& value) {
    const bool subscript = annotation.kind == python::Expr::Kind::kSubscript;
    const bool immutable =
        evaluator_.SymbolOf(subscript ? annotation.children[0] : annotation) == "T.let";
    DataType dtype = value->dtype;
    if (!immutable || subscript) {
      dtype = evaluator_.Evaluate(immutable ? annotation.children[1] : annotation, Fallback::kFail)
                  .ToDataType();
    }
    BindScalar(name, value->dtype == dtype ? value : Cast(dtype, value),
               !immutable && IsMutable(name));
  }

  void Assign(const python::Expr& target, const Value& value) {
    if (target.kind == python::Expr::Kind::kName) return AssignName(target.text, value);
    if (target.kind == python::Expr::Kind::kTuple) {
      if (value.If<List>() == nullptr || value.If<List>()->size() != target.children.size()) {
        value.Reject(fmt::format("{} values", target.children.size()));
      }
      const List items = Snapshots(target, *value.If<List>());
      for (size_t i = 0; i < items.size(); ++i) Assign(target.children[i], items[i]);
      return;
    }
    Value element = evaluator_.Evaluate(target, Fallback::kUnknown);
    if (element.IfNode<BufferRegionNode>() != nullptr) element = element.ToExpr();
    const auto* load = element.IfNode<BufferLoadNode>();
    if (load == nullptr) element.Reject("one element of a buffer to store to");
    tir::Store(load->buffer, load->indices, value.ToExpr());
  }

  // If assigning to `targets` stores to memory, every value must be read first, or a swap fails.
  List Snapshots(const python::Expr& targets, List values) {
    const bool stores = std::ranges::any_of(targets.children, [this](const python::Expr& target) {
      const Value* existing = evaluator_.Find(target.text);
      return target.kind != python::Expr::Kind::kName ||
             (existing != nullptr && existing->If<MutableScalar>() != nullptr);
    });
    for (Value& value : values) {
      if (!stores || value.IfNode<PrimExprNode>() == nullptr) continue;
      const auto frame = tir::Let("value", value.ToExpr());
      EnterUntilParentExits(frame);
      value = frame->var;
    }
    return values;
  }

  // `total += x` in a loop of the classic dialect would declare a new `total` and then drop it.
  void RefuseLostAssignment(const std::string& name) const {
    if (evaluator_.dialect() == Dialect::kCurrent || !evaluator_.IsFromOuterScope(name) ||
        Mentions(rest_, name))
      return;
    throw InputError(
        "this would not change the outer {}: in the classic dialect a scalar cannot be assigned "
        "again, so use a buffer",
        name);
  }

  void AssignName(const std::string& name, const Value& value) {
    const Value* existing = evaluator_.Find(name);
    const bool is_number = value.If<int64_t>() != nullptr || value.If<double>() != nullptr ||
                           value.If<bool>() != nullptr;
    if (existing != nullptr &&
        (existing->IfNode<VarNode>() != nullptr || existing->If<int64_t>() != nullptr ||
         existing->If<double>() != nullptr))
      RefuseLostAssignment(name);
    if (const auto* declaration = value.If<Declaration>()) {
      evaluator_.Define(name, evaluator_.Size(name, declaration->dtype));
    } else if (existing != nullptr && existing->If<MutableScalar>() != nullptr) {
      tir::Store(existing->If<MutableScalar>()->buffer, {IntImm(0)}, value.ToExpr());
    } else if (is_number ? IsMutable(name)
                         : value.IfNode<PrimExprNode>() != nullptr &&
                               !value.ToExpr()->dtype.is_handle()) {
      BindScalar(name, value.ToExpr(), IsMutable(name));
    } else {
      evaluator_.Define(name, value);
    }
  }

  // In the current dialect a scalar can be assigned again. In the classic one that is a new name.
  bool IsMutable(const std::string& name) const {
    return evaluator_.dialect() == Dialect::kCurrent && Assigns(rest_, name);
  }

  void DeclareScalar(const std::string& name, DataType dtype) {
    const auto frame = tir::DeclBuffer(MakeBuffer(name, {IntImm(1)}, dtype));
    EnterUntilParentExits(frame);
    evaluator_.Define(name, MutableScalar{frame->buffer});
  }

  void BindScalar(const std::string& name, const PrimExpr& value, bool is_mutable) {
    if (is_mutable && !value->dtype.is_void()) {
      DeclareScalar(name, value->dtype);
      tir::Store(evaluator_.Find(name)->If<MutableScalar>()->buffer, {IntImm(0)}, value);
    } else {
      const auto frame = tir::Let(name, value);
      EnterUntilParentExits(frame);
      evaluator_.Define(name, frame->var);
    }
  }

  Evaluator& evaluator_;
  Statements rest_;  // What follows the current statement in its suite.
};

}  // namespace

void ReadKernel(const Statement& function, bool is_private, Evaluator& evaluator) {
  const Evaluator::Scope scope(evaluator);
  evaluator.BeginFunction(function);
  const With frame(tir::Function(function.name, is_private));
  KernelReader reader(evaluator);
  const std::optional<UnpackedKernel> unpacked = UnpackKernel(function);
  if (unpacked) reader.DeclareSizes(unpacked->sizes);
  const Statement& plain = unpacked ? unpacked->function : function;
  reader.ReadParameters(plain.parameters);
  reader.ReadSuite(plain.body);
}

void RecordUnknownLoops(const Statement& statement, const Evaluator& evaluator) {
  const auto record_inner = [&] {
    for (const Statement& inner : statement.body) RecordUnknownLoops(inner, evaluator);
    for (const Statement& inner : statement.else_body) RecordUnknownLoops(inner, evaluator);
  };
  if (statement.kind != Statement::Kind::kFor) return record_inner();
  const Located here(statement);
  const With loop(UnknownFrame(statement, "it is in code that needs Python", evaluator));
  record_inner();
}

bool IsInert(const Statement& statement) {
  return statement.kind == Statement::Kind::kPass ||
         (statement.kind == Statement::Kind::kExpr &&
          statement.value.kind == python::Expr::Kind::kString);
}

}  // namespace loopscope::inline frontend::tvmscript
