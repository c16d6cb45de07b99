#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "frontend/python/syntax_tree.h"
#include "ir/graph.h"

// What a TVMScript expression means while it is being read.

namespace loopscope::inline frontend::tvmscript {

struct Value;
using List = std::vector<Value>;

struct Dict {
  std::vector<std::string> keys;
  List values;
};

/// A library name in its classic spelling, whatever it was imported as: "T.axis.remap".
struct Symbol {
  std::string name;
};

/// A class that is a module, or with `function` set, a function of the file.
struct Global {
  std::string function;
};

/// `T.int64()` or `TypeVar("n")`: a variable that has yet to get its name or its function.
struct Declaration {
  DataType dtype;
};

/// `T.env_thread("threadIdx.x")`, before it is launched.
struct Thread {
  std::string tag;
};

/// A variable that is assigned again. It lives in a buffer of one element.
struct MutableScalar {
  Buffer buffer;
};

/// A name whose value only running Python would tell.
struct NeedsPython {
  std::string damage;  ///< If Python would fail too, why.
};

struct Value : std::variant<std::monostate, bool, int64_t, double, std::string, List, Dict, Symbol,
                            Global, Declaration, Thread, MutableScalar, NeedsPython,
                            const python::Expr*, ObjectRef> {
  using variant::variant;

  template <class T>
  const T* If() const {
    return std::get_if<T>(this);
  }

  /// The IR node that this holds, if it is a `Node`.
  template <class Node>
  const Node* IfNode() const {
    return If<ObjectRef>() != nullptr ? If<ObjectRef>()->As<Node>() : nullptr;
  }

  // Each conversion fails with an input error that says what was expected.
  PrimExpr ToExpr() const;
  /// A list's items, or one value as a list of one.
  List ToList() const;
  Array<PrimExpr> ToExprs() const;
  int64_t ToInteger() const;
  bool ToBool() const;
  const std::string& ToText() const;
  /// From "float32", `T.float32` or `T.float32()`.
  DataType ToDataType() const;
  /// From `A[0:4, i]`, `A[i, j]` or `A`.
  BufferRegion ToRegion() const;
  ObjectRef ToAnnotation() const;
  Annotations ToAnnotations() const;
  /// Numbers in evenly nested lists. With a void `dtype` they are bool, int32 or float32.
  NDArray ToTensor(DataType dtype) const;

  [[noreturn]] void Reject(std::string_view expected) const;
};

/// `A[i, j:j + 4]` as a vector of every `step`th element.
PrimExpr VectorLoad(const BufferRegion& region, int64_t step = 1);

/// The arguments of one call. It notices which are asked for, so that none is ignored in silence.
class Arguments {
 public:
  explicit Arguments(std::string callee) : callee_(std::move(callee)) {}

  const std::string& callee() const { return callee_; }
  void Add(std::string keyword, Value value) {
    items_.push_back({std::move(keyword), std::move(value)});
  }

  /// The argument at `position` or called `keyword`. `None` counts as absent.
  const Value* Optional(size_t position, std::string_view keyword);
  const Value* Optional(std::string_view keyword) { return Optional(items_.size(), keyword); }
  const Value& Required(size_t position, std::string_view keyword);
  List Positional();
  /// Takes every keyword argument that has not been asked for.
  Annotations RemainingKeywords();
  void RequireAllUsed() const;

 private:
  struct Item {
    std::string keyword;
    Value value;
    bool used = false;
  };
  std::string callee_;
  std::vector<Item> items_;
};

}  // namespace loopscope::inline frontend::tvmscript
