#pragma once

#include <set>
#include <string>
#include <unordered_map>

#include "ir/expr.h"

namespace loopscope::inline backend::cuda_c {

/// The type of a value. A half-precision float is a `float` that has been rounded.
std::string ValueType(DataType dtype);
/// The type of an element in memory.
std::string StorageType(DataType dtype);

/// Writes lowered expressions as CUDA C that means what they do on a CPU.
class ExprWriter {
 public:
  /// Gives it a name that nothing else has.
  std::string Define(const Var& var);
  /// A pointer, with the type that it points to.
  std::string DefineMemory(const Var& data, DataType dtype);

  std::string Write(const PrimExpr& expr);
  std::string Element(const Buffer& buffer, const PrimExpr& index);
  std::string ToStorage(const std::string& value, DataType dtype);

  /// A call that notes in the fault that `check` has failed.
  std::string Fail(const ObjectRef& check);
  /// Those of the text so far, in the order of their numbers.
  const std::vector<ObjectRef>& checks() const { return checks_; }

  /// The functions that the text so far calls.
  std::string Helpers() const;

 private:
  std::string Narrow(const PrimExpr& index);
  std::string Rounded(const std::string& value, DataType dtype);
  std::string FromStorage(const std::string& stored, DataType dtype);
  std::string Helper(const std::string& name, const std::string& arguments);
  std::string Division(const BinaryNode& node, const std::string& a, const std::string& b);
  std::string Maths(const CallNode& node);

  static std::string Visit(const PrimExprNode& node);
  static std::string Visit(const IntImmNode& node);
  std::string Visit(const FloatImmNode& node);
  std::string Visit(const VarNode& node);
  std::string Visit(const BufferLoadNode& node);
  std::string Visit(const CastNode& node);
  std::string Visit(const CheckNode& node);
  std::string Visit(const BinaryNode& node);
  std::string Visit(const CallNode& node);

  std::unordered_map<const VarNode*, std::string> names_;
  std::unordered_map<const VarNode*, DataType> pointees_;
  std::unordered_map<std::string, int> counts_;
  std::set<std::string> helpers_;
  std::vector<ObjectRef> checks_;
};

/// `name` with an underscore for each character that C would not take.
std::string Identifier(std::string name);

}  // namespace loopscope::inline backend::cuda_c
