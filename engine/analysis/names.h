#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "trace/trace.h"

// What makes slices calls of one thing: a name without its counters, and a shape.

namespace loopscope::inline analysis {

/// Without what differs from call to call: a step's number, the `op_id`, `seq` and `sizes` of
/// PyTorch's NVTX ranges, and the address of a Python object.
std::string PlainName(std::string_view name);

/// Also without what differs from version to version: the line of a Python function, and the
/// vendor and version of a runtime call.
std::string VersionIndependentName(std::string_view name);

/// A trace's strings, made alike by one of the functions above.
class NameTable {
 public:
  NameTable(const Trace& trace, std::string (*simplify)(std::string_view));

  StringId IdOf(SliceId slice) const { return ids_[names_[slice]]; }
  StringId IdOfString(StringId text) const { return ids_[text]; }
  const std::string& Of(SliceId slice) const { return texts_[IdOf(slice)]; }
  const std::string& operator[](StringId id) const { return texts_[id]; }
  size_t size() const { return texts_.size(); }

 private:
  const std::vector<StringId>& names_;
  std::vector<StringId> ids_;
  StringTable texts_;
};

/// The shapes of each slice's inputs. Id 0 is "", for none.
class ShapeTable {
 public:
  explicit ShapeTable(const Trace& trace);

  StringId IdOf(SliceId slice) const { return ids_[slice]; }
  const std::string& Of(SliceId slice) const { return texts_[ids_[slice]]; }
  bool empty() const { return texts_.size() == 1; }

 private:
  std::vector<StringId> ids_;
  StringTable texts_;
};

/// The shapes that PyTorch writes into the name of an NVTX range, or "".
std::string_view ShapeInName(std::string_view name);

/// A key for a hash table.
constexpr uint64_t PairKey(uint32_t a, uint32_t b) { return uint64_t{a} << 32 | b; }

}  // namespace loopscope::inline analysis
