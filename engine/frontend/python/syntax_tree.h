#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/source_position.h"

// Python's syntax, in as much detail as TVMScript needs. The rest is parsed but kept as `kOther`.
// Every `string_view` is a view of the source.

namespace loopscope::inline frontend::python {

struct Expr {
  enum class Kind : uint8_t {
    kAbsent,
    kName,
    kNumber,
    kString,       ///< `text` is the value.
    kAttribute,    ///< [object]; `text` is the member.
    kCall,         ///< [callee, arguments...]
    kKeyword,      ///< [value]; `text` is the argument's name.
    kStarred,      ///< [value]
    kSubscript,    ///< [object, index]
    kSlice,        ///< [begin, end, step], any of which may be absent.
    kTuple,        ///< Also a list.
    kDict,         ///< [key, value, key, value...]
    kUnary,        ///< [operand]; `text` is the operator.
    kBinary,       ///< [left, right]; `a < b < c` is `a < b and b < c`.
    kConditional,  ///< [condition, if true, if false]
    kLambda,       ///< [names..., body]
    kOther,
  };
  Kind kind = Kind::kAbsent;
  std::string text;
  std::vector<Expr> children;
  std::string_view source;
  SourcePosition position;
  int end_line = 0;
  int height = 1;

  explicit operator bool() const { return kind != Kind::kAbsent; }
};

struct Parameter {
  std::string name;
  Expr annotation;
};

/// `import path as name` and `from a import b as name`, whose path is "a.b".
struct Import {
  std::string path;
  std::string name;
};

struct Statement;
using Suite = std::vector<Statement>;

struct Statement {
  enum class Kind : uint8_t {
    kExpr,       ///< value
    kAssign,     ///< target[: annotation] = value
    kAugAssign,  ///< target `name`= value
    kFor,        ///< for target in value
    kWhile,      ///< while value
    kIf,         ///< if value; an `elif` is an `if` in `else_body`.
    kWith,       ///< with value as target; further items are nested.
    kDef,        ///< def name(parameters) -> annotation
    kClass,
    kReturn,  ///< return value
    kAssert,  ///< assert value, annotation
    kImport,
    kPass,
    kOther,
  };
  Kind kind = Kind::kOther;
  std::string name;
  Expr target;
  Expr annotation;
  Expr value;
  std::vector<Expr> decorators;
  std::vector<Parameter> parameters;
  std::vector<std::string> type_parameters;
  std::vector<Import> imports;
  Suite body;
  Suite else_body;
  std::string_view head;    ///< Up to the colon of a compound statement; all of a simple one.
  std::string_view source;  ///< With decorators and bodies.
  SourcePosition position;
  SourcePosition else_position;
  int end_line = 0;
};

}  // namespace loopscope::inline frontend::python
