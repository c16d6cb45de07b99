#pragma once

#include <fmt/format.h>

#include <QTest>
#include <memory>
#include <optional>
#include <string>

// VERIFY(a < b) is QVERIFY, but a failure shows the values of both sides.
//
// It works by precedence. `Capture() <= a < b` groups as `(Capture() <= a) < b`, so the left side
// is caught first, and its operator then sees the right one. A condition with `&&` does not
// compile: give each part a line of its own.

namespace loopscope::test {

template <class Value>
std::string Describe(const Value& value) {
  if constexpr (std::is_enum_v<Value>) {
    return std::to_string(static_cast<int64_t>(value));
  } else if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string> ||
                       std::is_same_v<Value, std::string_view>) {
    return fmt::to_string(value);
  } else if constexpr (requires { value.dump(); }) {
    return value.dump();
  } else if constexpr (requires { value.has_value(), *value; }) {
    return value.has_value() ? Describe(*value) : "nothing";
  } else if constexpr (requires { value.capacity() + sizeof(typename Value::allocator_type); }) {
    std::string items;
    for (const typename Value::value_type& item : value)
      items += (items.empty() ? "" : ", ") + Describe(item);
    return '[' + items + ']';
  } else if constexpr (std::is_array_v<Value>) {
    return QAnyStringView(value).toString().toStdString();
  } else {
    const std::unique_ptr<char[]> text(QTest::toString(value));
    return text ? text.get() : "?";
  }
}

struct Verdict {
  bool holds;
  std::string values;
};

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-compare"  // A literal is no longer one when it gets here.
template <class Left>
struct Captured {
  const Left& left;

  template <class Right>
  Verdict Judge(bool holds, const char* relation, const Right& right) const {
    return {holds, holds ? "" : fmt::format("{} {} {}", Describe(left), relation, Describe(right))};
  }
  Verdict operator==(const auto& right) const { return Judge(left == right, "==", right); }
  Verdict operator!=(const auto& right) const { return Judge(left != right, "!=", right); }
  Verdict operator<(const auto& right) const { return Judge(left < right, "<", right); }
  Verdict operator<=(const auto& right) const { return Judge(left <= right, "<=", right); }
  Verdict operator>(const auto& right) const { return Judge(left > right, ">", right); }
  Verdict operator>=(const auto& right) const { return Judge(left >= right, ">=", right); }
};
#pragma GCC diagnostic pop

struct Capture {
  template <class Left>
  Captured<Left> operator<=(const Left& left) const {
    return {left};
  }
};

}  // namespace loopscope::test

#define VERIFY(...)                                                                            \
  do {                                                                                         \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wparentheses\"")         \
        const ::loopscope::test::Verdict judged = ::loopscope::test::Capture() <= __VA_ARGS__; \
    _Pragma("GCC diagnostic pop") if (!QTest::qVerify(judged.holds, #__VA_ARGS__,              \
                                                      judged.values.c_str(), __FILE__,         \
                                                      __LINE__)) return;                       \
  } while (false)
