#pragma once

#include <map>
#include <set>
#include <variant>

#include "ops/formula.h"

// The operator library. Names, attributes and versions are ONNX's. An operator is one function that
// writes its results as formulas, which give its shapes, its loop nests and so its cost.

namespace loopscope::ops {

using Integers = std::vector<int64_t>;
using Reals = std::vector<double>;
using Attribute = std::variant<Integers, Reals, std::vector<std::string>, Tensor>;

/// One use of an operator. Whatever does not fit is an input error.
class Node {
 public:
  int64_t opset = 0;
  std::vector<Tensor> inputs;  ///< One that is left out is null.
  std::map<std::string, Attribute> attributes;
  size_t output_count = 1;
  /// The elements of a parameter, or an error that says how to give them.
  std::function<NDArray(const Tensor&)> value_of;

  bool Has(size_t input) const { return input < inputs.size() && inputs[input]; }
  const Tensor& operator[](size_t input) const;
  /// Null if it is left out.
  Tensor Optional(size_t input) const { return Has(input) ? inputs[input] : Tensor(); }

  bool Has(const char* name) const { return attributes.contains(name); }
  /// Without a default, the attribute must be there.
  Integers Ints(const char* name, std::optional<Integers> otherwise = {}) const;
  int64_t Int(const char* name, std::optional<int64_t> otherwise = {}) const;
  Reals Floats(const char* name) const;
  double Float(const char* name, double otherwise) const;
  std::vector<std::string> Texts(const char* name) const;
  /// The first choice is the default.
  std::string Choice(const char* name, const std::vector<std::string>& choices) const;
  Tensor TensorAttribute(const char* name) const;

  /// The elements of an input that decides a shape.
  Integers IntsOf(size_t input) const;
  Reals FloatsOf(size_t input) const;
  /// What older versions have as an attribute and later ones as an input.
  Integers IntsOf(size_t input, const char* name, std::optional<Integers> otherwise = {}) const;

  /// The same node on other inputs, for an operator that is written in terms of another.
  Node On(std::vector<Tensor> others) const;

  /// An attribute that the operator never asked for might change its meaning.
  void RequireAllRead() const;

 private:
  template <class Value>
  const Value* Find(const char* name) const;
  NDArray ValueOf(size_t input) const;

  std::shared_ptr<std::set<std::string>> read_ = std::make_shared<std::set<std::string>>();
};

using Tensors = std::vector<Tensor>;
using Operator = std::function<Tensors(const Node&)>;
using OperatorTable = std::map<std::string, Operator, std::less<>>;

/// An operator of another domain has that in front, as in "com.microsoft.BiasGelu".
const OperatorTable& Operators();

/// The first result of a standard operator, in its latest version.
Tensor Invoke(std::string_view op, Tensors inputs,
              std::map<std::string, Attribute> attributes = {});

// Each file of library/ has one of these.
void AddElementwise(OperatorTable& table);
void AddShapes(OperatorTable& table);
void AddIndexing(OperatorTable& table);
void AddReductions(OperatorTable& table);
void AddNormalisations(OperatorTable& table);
void AddProducts(OperatorTable& table);
void AddWindows(OperatorTable& table);
void AddResize(OperatorTable& table);
void AddQuantisation(OperatorTable& table);
void AddRecurrent(OperatorTable& table);
void AddScans(OperatorTable& table);
void AddSampling(OperatorTable& table);
void AddAttention(OperatorTable& table);
void AddQuantisedOperators(OperatorTable& table);
void AddBlockQuantised(OperatorTable& table);
void AddFusedOperators(OperatorTable& table);

}  // namespace loopscope::ops
