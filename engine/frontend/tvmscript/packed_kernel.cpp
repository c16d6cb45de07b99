#include "frontend/tvmscript/packed_kernel.h"

#include <map>
#include <set>

#include "frontend/tvmscript/call_syntax.h"
#include "support/text.h"

namespace loopscope::inline frontend::tvmscript {
namespace {

bool Calls(const python::Expr& expr, std::string_view function) {
  return expr.kind == python::Expr::Kind::kCall && expr.children[0].text == function;
}

// The first call of `function` in `expr`, or null.
const python::Expr* FindCallOf(const python::Expr& expr, std::string_view function) {
  if (Calls(expr, function)) return &expr;
  for (const python::Expr& child : expr.children) {
    if (const python::Expr* found = FindCallOf(child, function)) return found;
  }
  return nullptr;
}

const python::Expr* DataArgument(const python::Expr& call) {
  return Calls(call, "decl_buffer") ? FindArgument(call, 2, {"data"}) : nullptr;
}

void DropDataArgument(python::Expr& call) {
  std::erase_if(call.children, [](const python::Expr& argument) {
    return argument.kind == python::Expr::Kind::kKeyword && argument.text == "data";
  });
}

// The name in `T` of "llvm.exp" or "erff", or "".
std::string MathsFunction(std::string_view symbol) {
  static const std::set<std::string_view> kNames{
      "acos",     "acosh", "asin", "asinh", "atan",  "atan2", "atanh",     "ceil",
      "copysign", "cos",   "cosh", "erf",   "exp",   "exp2",  "exp10",     "fabs",
      "floor",    "hypot", "log",  "log2",  "log10", "log1p", "nearbyint", "pow",
      "sin",      "sinh",  "sqrt", "tan",   "tanh",  "trunc"};
  if (symbol == "llvm.fmuladd") return "fma";
  if (symbol == "llvm.ctpop") return "popcount";
  if (symbol.starts_with("llvm.")) symbol.remove_prefix(5);
  if (!kNames.contains(symbol) && symbol.ends_with('f')) symbol.remove_suffix(1);
  return kNames.contains(symbol) ? std::string(symbol) : "";
}

void RaiseExpression(python::Expr& expr) {
  for (python::Expr& child : expr.children) RaiseExpression(child);
  if (const python::Expr* data = DataArgument(expr);
      data != nullptr && FindCallOf(*data, "TVMBackendAllocWorkspace") != nullptr)
    return DropDataArgument(expr);
  if (!Calls(expr, "call_llvm_pure_intrin") && !Calls(expr, "call_pure_extern")) return;
  const std::string name = expr.children.size() > 3 ? MathsFunction(expr.children[2].text) : "";
  if (name.empty()) return;
  expr.children[0].text = name;
  expr.children.erase(expr.children.begin() + 1, expr.children.begin() + 3);  // Type and symbol.
}

// The test that a workspace was allocated, or the call that frees it.
bool ManagesWorkspace(const python::Statement& statement) {
  return statement.kind == python::Statement::Kind::kIf && statement.else_body.empty() &&
         statement.body.size() == 1 && Calls(statement.body[0].value, "tvm_throw_last_error") &&
         (Calls(statement.value, "isnullptr") ||
          FindCallOf(statement.value, "TVMBackendFreeWorkspace") != nullptr);
}

void RaiseSuite(python::Suite& suite) {
  std::erase_if(suite, ManagesWorkspace);
  for (python::Statement& statement : suite) {
    RaiseExpression(statement.target);
    RaiseExpression(statement.value);
    RaiseSuite(statement.body);
    RaiseSuite(statement.else_body);
  }
}

// Reads what comes before the body. A statement that `MakePackedAPI` does not write might change
// the results, so it makes the whole kernel unknown.
class Prologue {
 public:
  std::optional<UnpackedKernel> Unpack(const python::Statement& function) {
    kernel_.function = function;
    kernel_.function.parameters.clear();
    kernel_.function.body.clear();
    if (!Read(function.body) || bodies_ != 1) return std::nullopt;
    for (const auto& [position, parameter] : parameters_) {
      if (position != std::ssize(kernel_.function.parameters)) return std::nullopt;
      kernel_.function.parameters.push_back(parameter);
    }
    return std::move(kernel_);
  }

 private:
  using Kind = python::Statement::Kind;

  bool Read(const python::Suite& suite) {
    return std::ranges::all_of(suite, [this](const auto& one) { return this->ReadStatement(one); });
  }

  bool ReadStatement(const python::Statement& statement) {
    const python::Expr& value = statement.value;
    if (statement.kind == Kind::kAssert || statement.head == "return 0") return true;
    if (statement.kind == Kind::kIf)
      return statement.else_body.empty() &&
             std::ranges::all_of(statement.body,
                                 [](const auto& one) { return one.kind == Kind::kAssert; });
    if (Calls(value, "func_attr")) {
      kernel_.function.body.push_back(statement);
    } else if (Calls(value, "attr") &&
               value.source.find("compute_scope") != std::string_view::npos) {
      python::Suite body = statement.body;
      RaiseSuite(body);
      std::ranges::move(body, std::back_inserter(kernel_.function.body));
      bodies_ += statement.body.empty() ? 0 : 1;
    } else if (Calls(value, "attr")) {
      return Read(statement.body);
    } else if (const python::Expr* data = DataArgument(value)) {
      return ReadBuffer(statement, *data);
    } else if (statement.kind == Kind::kAssign && statement.annotation.children.size() == 2) {
      ReadLet(statement);
    } else {
      return Calls(value, "Buffer") || value.source == "T.int32()" || value.source == "T.int64()";
    }
    return true;
  }

  // An argument's tag is read before its value, so the last read of a position is the parameter.
  void ReadLet(const python::Statement& let) {
    const python::Parameter variable{let.target.text, let.annotation.children[1]};
    const python::Expr* read = FindCallOf(let.value, "tvm_struct_get");
    const std::optional<int64_t> position =
        read != nullptr && read->children.size() > 2 && read->children[1].text == "args"
            ? ParseInteger(read->children[2].text)
            : std::nullopt;
    if (position) {
      parameters_[*position] = variable;
    } else if (variable.annotation.text.starts_with("int")) {
      kernel_.sizes.push_back(variable);
    }
  }

  bool ReadBuffer(const python::Statement& declaration, const python::Expr& data) {
    const python::Expr* read = FindCallOf(data, "tvm_struct_get");
    if (read == nullptr || read->children.size() < 2) return false;
    for (auto& [position, parameter] : parameters_) {
      if (parameter.name != read->children[1].text) continue;
      parameter = {declaration.target.text, declaration.value};
      parameter.annotation.children[0].text = "Buffer";
      DropDataArgument(parameter.annotation);
      return true;
    }
    return false;
  }

  UnpackedKernel kernel_;
  std::map<int64_t, python::Parameter> parameters_;
  int bodies_ = 0;
};

}  // namespace

std::optional<UnpackedKernel> UnpackKernel(const python::Statement& function) {
  const std::vector<python::Parameter>& parameters = function.parameters;
  if (parameters.size() != 4 || parameters[1].name != "args" || parameters[2].name != "num_args")
    return std::nullopt;
  return Prologue().Unpack(function);
}

}  // namespace loopscope::inline frontend::tvmscript
