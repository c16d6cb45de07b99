#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "frontend/tvmscript/value.h"
#include "ir/printer/script.h"

namespace loopscope::inline frontend::tvmscript {

/// Gives expressions their meaning, and holds the names in scope. It executes nothing: Python's
/// own arithmetic on constants is worked out here, and all else becomes IR.
class Evaluator {
 public:
  /// What becomes of a part that cannot be understood.
  enum class Fallback : uint8_t {
    kFail,      ///< An input error.
    kUnknown,   ///< An unknown expression, which is marked in the frame tree and blocks a run.
    kVerbatim,  ///< Its text. This is for annotations, which change no result.
  };

  explicit Evaluator(Dialect dialect);

  Dialect dialect() const { return dialect_; }

  /// Names that are defined while this lives end with it.
  class Scope {
   public:
    explicit Scope(Evaluator& evaluator) : evaluator_(evaluator) {
      evaluator_.scopes_.emplace_back();
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { evaluator_.scopes_.pop_back(); }

   private:
    Evaluator& evaluator_;
  };

  void Define(const std::string& name, Value value) { scopes_.back()[name] = std::move(value); }
  const Value* Find(const std::string& name) const;
  /// Whether defining `name` now would hide a name of the function rather than replace it.
  bool IsFromOuterScope(const std::string& name) const;

  /// A name for a kernel that Loopscope writes, which nothing in the file has.
  std::string NewFunctionName(const std::string& stem) {
    std::string name;
    while (name.empty() || Find(name) != nullptr)
      name = fmt::format("{}_{}", stem, ++stem_counts_[stem]);
    return name;
  }

  /// Starts a function, which has symbolic sizes of its own.
  void BeginFunction(const python::Statement& function);
  /// The function's symbolic size called `name`, made on first request.
  Var Size(const std::string& name, DataType dtype);
  bool IsSize(const VarNode& var) const {
    const auto found = sizes_.find(var.name);
    return found != sizes_.end() && found->second.get() == &var;
  }
  /// Extents, in which a string is an expression that may name new sizes.
  Array<PrimExpr> Extents(const Value& shape);

  Value Evaluate(const python::Expr& expr, Fallback fallback);
  /// A scalar expression, or an unknown one.
  PrimExpr Scalar(const python::Expr& expr);
  Arguments EvaluateArguments(const python::Expr& call, Fallback fallback);
  /// The library name that `expr` is or calls, or "".
  std::string SymbolOf(const python::Expr& expr) const;
  /// The value of `lambda` with its parameters bound to `arguments`.
  Value Apply(const python::Expr& lambda, const List& arguments);

 private:
  Value Part(const python::Expr& expr);
  Value Whole(const python::Expr& expr);
  Value Name(const std::string& name);
  Value Attribute(const python::Expr& expr);
  Value Subscript(const python::Expr& expr);
  Value Call(const python::Expr& expr);
  List Items(const python::Expr& sequence);
  Value Dictionary(const python::Expr& expr);
  Value Conditional(const python::Expr& expr);

  Dialect dialect_;
  Fallback fallback_ = Fallback::kFail;
  bool declares_sizes_ = false;
  size_t function_scope_ = 0;
  std::vector<std::unordered_map<std::string, Value>> scopes_;
  std::unordered_map<std::string, Var> sizes_;
  std::unordered_map<std::string, int> stem_counts_;
};

/// Tells the builder where in the source it is, for as long as this lives.
class Located {
 public:
  Located(SourcePosition position, int end_line);
  template <class Syntax>
  explicit Located(const Syntax& syntax) : Located(syntax.position, syntax.end_line) {}
  Located(const Located&) = delete;
  Located& operator=(const Located&) = delete;
  ~Located();

 private:
  SourcePosition outer_position_;
  int outer_end_line_;
};

/// The names that an assignment or a loop binds. `*rest` counts as one.
std::vector<std::string> TargetNames(const python::Expr& target);

}  // namespace loopscope::inline frontend::tvmscript
