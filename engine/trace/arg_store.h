#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace loopscope::inline trace {

using ArgsId = uint32_t;
inline constexpr ArgsId kNoArgs = std::numeric_limits<ArgsId>::max();

/// The arguments of slices, each set as the text of a valid JSON object. Arguments are half of a
/// trace's bytes and are rarely looked at, so they are kept in compressed blocks.
class ArgStore {
 public:
  ArgsId Add(std::string_view json);
  /// Shares all of `other`, which must be sealed. Returns what to add to its ids.
  ArgsId Append(const ArgStore& other);
  /// Makes all that was added readable.
  void Seal();

 private:
  friend class ArgReader;
  struct Block {
    ArgsId first = 0;
    std::shared_ptr<const std::string> compressed;  // Texts, each ended by a zero byte.
  };

  std::vector<Block> blocks_;
  std::string open_;
  ArgsId sealed_ = 0;
  ArgsId size_ = 0;
};

/// Reads from a store, and keeps the blocks that it has decompressed last. Each thread needs its
/// own.
class ArgReader {
 public:
  explicit ArgReader(const ArgStore& store) : store_(store) {}
  ArgReader(const ArgReader&) = delete;
  ArgReader& operator=(const ArgReader&) = delete;

  /// "" for `kNoArgs`. The view lasts until the next call, and can be scanned.
  std::string_view Text(ArgsId id);

 private:
  struct Decompressed {
    const ArgStore::Block* block = nullptr;
    std::string text;
    std::vector<uint32_t> starts;  // And then the end.
  };

  const Decompressed& BlockOf(ArgsId id);

  const ArgStore& store_;
  std::array<Decompressed, 61> cache_;
  const Decompressed* latest_ = nullptr;
};

}  // namespace loopscope::inline trace
