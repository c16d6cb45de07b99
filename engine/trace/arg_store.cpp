#include "trace/arg_store.h"

#include <lz4.h>

#include <algorithm>
#include <cstring>
#include <utility>
#include "support/json_scanner.h"

namespace loopscope::inline trace {

ArgsId ArgStore::Add(std::string_view json) {
  constexpr size_t kBlockBytes = 1 << 17;
  if (open_.size() >= kBlockBytes) Seal();
  open_.append(json).push_back('\0');
  return size_++;
}

ArgsId ArgStore::Append(const ArgStore& other) {
  Seal();
  const ArgsId base = size_;
  for (const Block& block : other.blocks_)
    blocks_.push_back({base + block.first, block.compressed});
  sealed_ = size_ += other.size_;
  return base;
}

// A block starts with its decompressed size, which LZ4 does not record.
void ArgStore::Seal() {
  if (open_.empty()) return;
  const auto size = static_cast<int>(open_.size());
  const int room = LZ4_compressBound(size);
  const auto buffer = std::make_unique_for_overwrite<char[]>(sizeof size + room);
  std::memcpy(buffer.get(), &size, sizeof size);
  const int compressed = LZ4_compress_default(open_.data(), buffer.get() + sizeof size, size, room);
  blocks_.push_back(
      {sealed_, std::make_shared<std::string>(buffer.get(), sizeof size + compressed)});
  sealed_ = size_;
  open_.clear();
}

std::string_view ArgReader::Text(ArgsId id) {
  if (id == kNoArgs) return "";
  if (latest_ == nullptr || id - latest_->block->first >= latest_->starts.size() - 1)
    latest_ = &BlockOf(id);
  const uint32_t* start = &latest_->starts[id - latest_->block->first];
  return {latest_->text.data() + start[0], start[1] - start[0] - 1};
}

const ArgReader::Decompressed& ArgReader::BlockOf(ArgsId id) {
  const auto block = std::ranges::upper_bound(store_.blocks_, id, {}, &ArgStore::Block::first) - 1;
  Decompressed& decompressed = cache_[(block - store_.blocks_.begin()) % cache_.size()];
  if (decompressed.block != &*block) {
    const std::string& compressed = *block->compressed;
    int size = 0;
    std::memcpy(&size, compressed.data(), sizeof size);
    decompressed.block = &*block;
    decompressed.text.resize(size + kScanPadding);
    LZ4_decompress_safe(compressed.data() + sizeof size, decompressed.text.data(),
                        static_cast<int>(compressed.size() - sizeof size), size);
    decompressed.starts.clear();
    for (size_t at = 0; std::cmp_less(at, size); at = decompressed.text.find('\0', at) + 1)
      decompressed.starts.push_back(static_cast<uint32_t>(at));
    decompressed.starts.push_back(size);
  }
  return decompressed;
}

}  // namespace loopscope::inline trace
