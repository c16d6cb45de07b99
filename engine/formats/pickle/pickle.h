#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "support/byte_source.h"
#include "support/progress.h"
#include "trace/string_table.h"

namespace loopscope::inline formats {

/// Whether the bytes start as a pickle of protocol 2 to 5 does.
bool IsPickle(std::string_view head);

/// The plain data in a Python pickle: numbers, strings, lists, tuples and dicts.
///
/// A pickle is a program for a stack machine, which can import and call anything. This runs only
/// the opcodes that build plain data, and any other is an input error.
///
/// Most of a memory snapshot is lists of references to the same few frames. A pickle adds items to
/// a list in runs, and runs that are equal are stored once, so the data takes less memory than the
/// file does.
class Pickle {
 public:
  /// One word: a tag in its lowest bits, and above that a small integer or an index. Equal strings
  /// have equal values.
  enum class Value : uint64_t { kNone = 0 };  // NOLINT(performance-enum-size)

  Pickle(ByteSource& bytes, const Progress& progress);

  Value root() const { return root_; }
  /// If the file is cut short, a root that is a dict has only the members that are whole.
  bool is_cut() const { return is_cut_; }

  Value StringValue(std::string_view text) { return Tagged(Tag::kString, strings_.Intern(text)); }
  /// "" if it is no string.
  std::string_view Text(Value value) const {
    return TagOf(value) == Tag::kString ? std::string_view(strings_[IndexOf(value)]) : "";
  }
  /// A bool is 0 or 1, and an integer of over 64 bits has only its lowest.
  std::optional<int64_t> Integer(Value value) const;
  bool IsList(Value value) const { return TagOf(value) == Tag::kList; }
  bool IsDict(Value value) const { return TagOf(value) == Tag::kDict; }
  /// The items of a list or a tuple, or a dict's keys and values in turn. Anything else has none.
  /// The result may point into `scratch`.
  std::span<const Value> Items(Value value, std::vector<Value>& scratch) const;
  /// Lists with the same identity have the same items.
  const void* IdentityOf(Value list) const;

 private:
  friend class PickleMachine;
  enum class Tag : uint8_t { kNone, kInteger, kWideInteger, kOther, kString, kList, kDict };
  static constexpr int kTagBits = 3;

  /// The last run of a container's items. The runs before it are in the container `earlier`.
  struct Container {
    const Value* run = nullptr;
    uint32_t size = 0;
    uint32_t earlier = 0;  ///< The first container is empty, and stands for none.
  };

  static constexpr Value Tagged(Tag tag, uint64_t index) {
    return Value{index << kTagBits | static_cast<uint64_t>(tag)};
  }
  static constexpr Tag TagOf(Value value) {
    return static_cast<Tag>(static_cast<uint64_t>(value) & ((1 << kTagBits) - 1));
  }
  static constexpr uint64_t IndexOf(Value value) {
    return static_cast<uint64_t>(value) >> kTagBits;
  }

  Value root_ = Value::kNone;
  bool is_cut_ = false;
  StringTable strings_;
  std::vector<int64_t> wide_integers_;
  std::deque<Container> containers_{1};
  std::vector<std::span<const Value>> key_runs_;
  std::vector<std::vector<Value>> runs_;  // Each has its final capacity from the start.
};

}  // namespace loopscope::inline formats
