#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "ir/printer/script.h"

namespace loopscope::inline ir {

/// Prints loop-level expressions and annotation values, and gives out the names of one function.
class ExprPrinter {
 public:
  enum class Style : uint8_t {
    kExact,
    kBrief,  ///< Numbers of any type are bare, and an index is widened without a word.
  };

  ExprPrinter(Dialect dialect, Style style) : dialect_(dialect), style_(style) {}

  Dialect dialect() const { return dialect_; }

  /// Names `object` after `hint`, with a suffix if that name is visible already.
  std::string Define(const ObjectRef& object, const std::string& hint);
  /// Makes `object` print as `text`.
  void Alias(const ObjectRef& object, const std::string& text) { names_[object.get()] = text; }
  bool HasName(const ObjectRef& object) const { return names_.contains(object.get()); }
  std::string NameOf(const ObjectRef& object, const std::string& hint) const;

  /// Runs `body`, and then frees the names that it defined.
  template <class Body>
  void InScope(const Body& body) {
    const size_t outer = defined_.size();
    body();
    for (; defined_.size() > outer; defined_.pop_back()) taken_.erase(defined_.back());
  }

  std::string Expr(const PrimExpr& expr) { return Operand(expr, 0); }
  /// "a, b, c".
  std::string List(const Array<PrimExpr>& exprs);
  /// "(a, b)" or "(a,)".
  std::string Tuple(const Array<PrimExpr>& exprs);
  /// "A[i, j]".
  std::string Element(const Buffer& buffer, const Array<PrimExpr>& indices);
  /// An annotation's value: an expression, string, buffer, region, range, list or dictionary.
  std::string Value(const ObjectRef& value);
  /// `attrs` as a dictionary, less a `global_symbol` that the reader would add; "" if empty.
  std::string FunctionAttrs(const BaseFuncNode& function);

  /// Declares each symbolic size of `function`: "n = T.int64()".
  std::vector<std::string> DeclareFreeVars(const BaseFunc& function);

 private:
  struct Printed {
    std::string text;
    int precedence;
  };

  std::string Operand(const PrimExpr& expr, int at_least);
  Printed Print(const IntImmNode& node) const;
  Printed Print(const FloatImmNode& node) const;
  static Printed Print(const StringImmNode& node);
  Printed Print(const VarNode& node) const;
  Printed Print(const BinaryNode& node);
  Printed Print(const CastNode& node);
  Printed Print(const CallNode& node);
  Printed Print(const BufferLoadNode& node);
  Printed Print(const CommReducerNode& node);
  Printed Print(const CheckNode& node);
  static Printed Print(const UnknownExprNode& node);
  static Printed Print(const VerbatimNode& node);

  Dialect dialect_;
  Style style_;
  std::unordered_map<const Object*, std::string> names_;
  std::unordered_set<std::string> taken_;
  std::vector<std::string> defined_;
};

/// `text` as a Python string literal.
std::string Quote(std::string_view text);

/// "(a, b)" or "(a,)".
std::string TupleText(const std::vector<std::string>& items);

/// One element of a constant as Python: a number, or `float("inf")`.
std::string ElementLiteral(const NDArrayNode& tensor, int64_t index);

}  // namespace loopscope::inline ir
