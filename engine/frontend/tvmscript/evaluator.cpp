#include "frontend/tvmscript/evaluator.h"

#include <algorithm>

#include "builder/tir.h"
#include "frontend/python/parser.h"
#include "frontend/tvmscript/arithmetic.h"
#include "frontend/tvmscript/library.h"
#include "frontend/tvmscript/spelling.h"
#include "frontend/tvmscript/windows.h"
#include "support/text.h"

namespace loopscope::inline frontend::tvmscript {
namespace {

using Syntax = python::Expr::Kind;

// Gives a variable another value until the end of the scope.
template <class T>
class Override {
 public:
  Override(T& variable, T value) : variable_(variable), saved_(std::exchange(variable, value)) {}
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() { variable_ = saved_; }

 private:
  T& variable_;
  T saved_;
};

List ListOf(const Array<PrimExpr>& exprs) {
  List values;
  for (const PrimExpr& expr : exprs) values.emplace_back(expr);
  return values;
}

}  // namespace

Evaluator::Evaluator(Dialect dialect) : dialect_(dialect), scopes_(1) {
  // Printed scripts have their imports as comments.
  for (const char* name : {"T", "R", "I", "tvm", "TypeVar", "range", "float", "len"})
    Define(name, Symbol{name});
  Define("relax", Symbol{"R"});
  Define("True", true);
  Define("False", false);
  Define("None", std::monostate());
}

const Value* Evaluator::Find(const std::string& name) const {
  for (size_t i = scopes_.size(); i-- > 0;) {
    if (const auto found = scopes_[i].find(name); found != scopes_[i].end()) return &found->second;
  }
  return nullptr;
}

bool Evaluator::IsFromOuterScope(const std::string& name) const {
  return !scopes_.back().contains(name) &&
         std::ranges::any_of(std::span(scopes_).subspan(function_scope_),
                             [&](const auto& scope) { return scope.contains(name); });
}

void Evaluator::BeginFunction(const python::Statement& function) {
  function_scope_ = scopes_.size() - 1;
  sizes_.clear();
  for (const std::string& name : function.type_parameters)
    Define(name, Declaration{DataType::Int(64)});
}

Var Evaluator::Size(const std::string& name, DataType dtype) {
  Var& size = sizes_[name];
  if (!size) size = MakeVar(name, dtype);
  return size;
}

Array<PrimExpr> Evaluator::Extents(const Value& shape) {
  Array<PrimExpr> extents;
  for (const Value& extent : shape.ToList()) {
    const auto* text = extent.If<std::string>();
    if (text == nullptr) {
      extents.push_back(extent.ToExpr());
      continue;
    }
    const Override declaring(declares_sizes_, true);
    extents.push_back(Evaluate(python::ParseExpression(*text), Fallback::kFail).ToExpr());
  }
  return extents;
}

Value Evaluator::Evaluate(const python::Expr& expr, Fallback fallback) {
  const Override mode(fallback_, fallback);
  return Part(expr);
}

PrimExpr Evaluator::Scalar(const python::Expr& expr) {
  const Value value = Evaluate(expr, Fallback::kUnknown);
  try {
    return value.ToExpr();
  } catch (const Error& error) {
    const Located here(expr);
    return tir::UnknownExpression(std::string(expr.source), error.message());
  }
}

// A value that may be replaced by the fallback without spoiling what is around it.
Value Evaluator::Part(const python::Expr& expr) {
  if (fallback_ == Fallback::kFail) return Whole(expr);
  try {
    return Whole(expr);
  } catch (const Error& error) {
    if (fallback_ == Fallback::kVerbatim) return Verbatim(std::string(expr.source));
    const Located here(expr);
    return tir::UnknownExpression(std::string(expr.source), error.message());
  }
}

Value Evaluator::Whole(const python::Expr& expr) {
  switch (expr.kind) {
    case Syntax::kName:
      return Name(expr.text);
    case Syntax::kNumber:
      return NumberValue(expr.text);
    case Syntax::kString:
      return expr.text;
    case Syntax::kAttribute:
      return Attribute(expr);
    case Syntax::kCall:
      return Call(expr);
    case Syntax::kSubscript:
      return Subscript(expr);
    case Syntax::kTuple:
      return Items(expr);
    case Syntax::kDict:
      return Dictionary(expr);
    case Syntax::kUnary:
      return ApplyUnary(expr.text, Part(expr.children[0]));
    case Syntax::kConditional:
      return Conditional(expr);
    case Syntax::kLambda:
      return &expr;
    case Syntax::kBinary: {
      const Value left = Part(expr.children[0]);
      return ApplyBinary(expr.text, left, Part(expr.children[1]));
    }
    default:
      throw InputError("{} needs Python, which is never run", Abbreviate(expr.source, 40));
  }
}

Value Evaluator::Name(const std::string& name) {
  const Value* value = Find(name);
  const bool is_size =
      value == nullptr
          ? declares_sizes_ || sizes_.contains(name)
          : value->If<Declaration>() != nullptr ||
                (declares_sizes_ && value->IfNode<PrimExprNode>() == nullptr && name != "T");
  if (is_size) {
    const auto* declared = value != nullptr ? value->If<Declaration>() : nullptr;
    return Size(name, declared != nullptr ? declared->dtype : DataType::Int(64));
  }
  if (value == nullptr) throw InputError("{} is not defined", name);
  if (const auto* unknown = value->If<NeedsPython>()) {
    if (!unknown->damage.empty()) throw InputError("{}", unknown->damage);
    throw InputError("the value of {} needs Python, which is never run", name);
  }
  if (const auto* scalar = value->If<MutableScalar>())
    return BufferLoad(scalar->buffer, {IntImm(0)});
  return *value;
}

Value Evaluator::Attribute(const python::Expr& expr) {
  const Value object = Whole(expr.children[0]);
  if (const auto* symbol = object.If<Symbol>())
    return Symbol{CanonicalName(symbol->name + "." + expr.text)};
  if (const auto* global = object.If<Global>(); global != nullptr && global->function.empty())
    return Global{expr.text};
  if (const auto* buffer = object.IfNode<BufferNode>()) {
    if (expr.text == "data") return buffer->data;
    if (expr.text == "shape") return ListOf(buffer->shape);
    if (expr.text == "strides") {
      List strides;
      for (size_t axis = 0; axis < buffer->shape.size(); ++axis)
        strides.emplace_back(StrideOf(Buffer(buffer), axis));
      return strides;
    }
    if (expr.text == "dtype") return ToString(buffer->dtype);
    if (expr.text == "elem_offset") return OffsetOf(Buffer(buffer));
  }
  if (const auto* value = object.IfNode<PrimExprNode>(); value != nullptr && expr.text == "dtype")
    return ToString(value->dtype);
  throw InputError("{} is not supported", Abbreviate(expr.source, 40));
}

Value Evaluator::Subscript(const python::Expr& expr) {
  const Value object = Whole(expr.children[0]);
  const python::Expr& index = expr.children[1];
  if (const auto* list = object.If<List>()) {
    const int64_t position = Whole(index).ToInteger();
    if (position < -std::ssize(*list) || position >= std::ssize(*list))
      throw InputError("the list has no item {}", position);
    return (*list)[position < 0 ? position + std::ssize(*list) : position];
  }
  if (const auto* dict = object.If<Dict>()) {
    const auto key = std::ranges::find(dict->keys, Whole(index).ToText());
    if (key == dict->keys.end()) throw InputError("there is no key {}", index.source);
    return dict->values[key - dict->keys.begin()];
  }
  if (object.IfNode<BufferNode>() == nullptr) object.Reject("a buffer");
  const Buffer buffer(object.IfNode<BufferNode>());
  const std::span parts =
      index.kind == Syntax::kTuple ? std::span(index.children) : std::span(&index, 1);
  if (std::ranges::find(parts, Syntax::kSlice, &python::Expr::kind) == parts.end()) {
    return BufferLoad(buffer, Part(index).ToExprs(), expr.position);
  }
  Array<Range> ranges;
  for (const python::Expr& part : parts) {
    if (part.kind != Syntax::kSlice) {
      ranges.push_back(MakeRange(Part(part).ToExpr()));
      continue;
    }
    if ((part.children[2] && &part != &parts.back()) || ranges.size() >= buffer->shape.size())
      throw InputError("this slice of {} is not supported", buffer->name);
    const PrimExpr begin = part.children[0] ? Part(part.children[0]).ToExpr() : IntImm(0);
    ranges.push_back(MakeRange(
        begin, part.children[1] ? Part(part.children[1]).ToExpr() : buffer->shape[ranges.size()]));
  }
  BufferRegion region = MakeRegion(buffer, ranges);
  if (parts.back().kind != Syntax::kSlice || !parts.back().children[2]) return region;
  return VectorLoad(region, Whole(parts.back().children[2]).ToInteger());
}

Value Evaluator::Call(const python::Expr& expr) {
  const python::Expr& callee = expr.children[0];
  const std::string name = SymbolOf(expr);
  if (name.empty() && callee.kind == Syntax::kAttribute && callee.text == "astype") {
    const PrimExpr value = Part(callee.children[0]).ToExpr();
    return Cast(EvaluateArguments(expr, fallback_).Required(0, "dtype").ToDataType(), value);
  }
  if (name == "T.target") return Verbatim(std::string(expr.source));
  const LibraryFunction function = FindLibraryFunction(name);
  if (!function)
    throw InputError("{} is not a function that Loopscope knows", Abbreviate(callee.source, 40));
  Arguments arguments = EvaluateArguments(expr, fallback_);
  Value result = function(arguments, *this);
  arguments.RequireAllUsed();
  return result;
}

Arguments Evaluator::EvaluateArguments(const python::Expr& call, Fallback fallback) {
  Arguments arguments(std::string(call.children[0].source));
  for (const python::Expr& argument : std::span(call.children).subspan(1)) {
    if (argument.kind == Syntax::kKeyword) {
      const bool annotates = argument.text == "annotations";
      arguments.Add(argument.text,
                    Evaluate(argument.children[0], annotates ? Fallback::kVerbatim : fallback));
    } else if (argument.kind == Syntax::kStarred) {
      for (Value& item : Evaluate(argument.children[0], Fallback::kFail).ToList())
        arguments.Add("", std::move(item));
    } else {
      arguments.Add("", Evaluate(argument, fallback));
    }
  }
  return arguments;
}

List Evaluator::Items(const python::Expr& sequence) {
  List values;
  for (const python::Expr& item : sequence.children) {
    if (item.kind != Syntax::kStarred) {
      values.push_back(Part(item));
      continue;
    }
    for (Value& inner : Whole(item.children[0]).ToList()) values.push_back(std::move(inner));
  }
  return values;
}

Value Evaluator::Dictionary(const python::Expr& expr) {
  Dict dict;
  for (size_t i = 0; i < expr.children.size(); i += 2) {
    dict.keys.push_back(Whole(expr.children[i]).ToText());
    dict.values.push_back(Part(expr.children[i + 1]));
    const Value& value = dict.values.back();
    const bool is_code = value.If<Symbol>() != nullptr || value.If<Global>() != nullptr ||
                         value.If<const python::Expr*>() != nullptr ||
                         value.IfNode<GraphTypeNode>() != nullptr;
    if (is_code) dict.values.back() = Verbatim(std::string(expr.children[i + 1].source));
  }
  return dict;
}

Value Evaluator::Conditional(const python::Expr& expr) {
  const Value condition = Part(expr.children[0]);
  if (const auto* known = condition.If<bool>()) return Part(expr.children[*known ? 1 : 2]);
  return loopscope::Call(
      Intrinsic::kIfThenElse,
      {condition.ToExpr(), Part(expr.children[1]).ToExpr(), Part(expr.children[2]).ToExpr()});
}

std::string Evaluator::SymbolOf(const python::Expr& expr) const {
  const auto resolve = [this](const auto& self, const python::Expr& part) -> std::string {
    if (part.kind == Syntax::kAttribute) {
      const std::string object = self(self, part.children[0]);
      return object.empty() ? "" : CanonicalName(object + "." + part.text);
    }
    const Value* value = part.kind == Syntax::kName ? Find(part.text) : nullptr;
    return value != nullptr && value->If<Symbol>() != nullptr ? value->If<Symbol>()->name : "";
  };
  return resolve(resolve, expr.kind == Syntax::kCall ? expr.children[0] : expr);
}

Value Evaluator::Apply(const python::Expr& lambda, const List& arguments) {
  if (lambda.children.size() != arguments.size() + 1)
    throw InputError("the lambda must take {} arguments", arguments.size());
  const Scope scope(*this);
  for (size_t i = 0; i < arguments.size(); ++i) Define(lambda.children[i].text, arguments[i]);
  return Evaluate(lambda.children.back(), Fallback::kFail);
}

Located::Located(SourcePosition position, int end_line)
    : outer_position_(IRBuilder::Current().position()),
      outer_end_line_(IRBuilder::Current().end_line()) {
  IRBuilder::Current().SetPosition(position, end_line);
}

// NOLINTNEXTLINE(bugprone-exception-escape): the constructor has found the builder already.
Located::~Located() { IRBuilder::Current().SetPosition(outer_position_, outer_end_line_); }

std::vector<std::string> TargetNames(const python::Expr& target) {
  if (target.kind == Syntax::kName) return {target.text};
  std::vector<std::string> names;
  if (target.kind != Syntax::kTuple && target.kind != Syntax::kStarred) return names;
  for (const python::Expr& item : target.children) {
    for (std::string& name : TargetNames(item)) names.push_back(std::move(name));
  }
  return names;
}

}  // namespace loopscope::inline frontend::tvmscript
