#pragma once

#include <deque>
#include <map>
#include <tuple>

#include "native/binary.h"
#include "platform/descriptor.h"

namespace loopscope::native {

using ImageId = uint32_t;

/// Where the bytes of sampled code come from.
struct CodeImage {
  enum class Kind : uint8_t {
    kFile,
    kAnonymous,  ///< Memory of one process, into which it generated code.
    kCopy,       ///< A part of a process's memory, as it was while the process ran.
    kKernel,
    kUnmapped,
  };

  Kind kind = Kind::kUnmapped;
  std::string path;
  std::string build_id;  ///< As it was recorded, which may be not at all.
  int32_t pid = 0;

  // Of a file.
  platform::Descriptor file;
  int64_t mapped_at = 0;  ///< On the wall clock. The file must not have been written since.
  int64_t modified_at = 0;
  bool is_checked = false;
  std::unique_ptr<Binary> binary;
  std::string problem;  ///< Why it has no binary, or why that is a copy.

  // Of a copy.
  uint64_t begin = 0;
  std::string bytes;
};

/// The images of a recording. It never gives a binary that is not the one that ran.
class CodeImages {
 public:
  static constexpr ImageId kUnmapped = 0;
  static constexpr ImageId kKernel = 1;

  /// If the processes are still running, their files are held open and their memory can be copied.
  CodeImages(const BinaryTools& tools, bool is_live);

  const BinaryTools& tools() const { return tools_; }
  bool is_live() const { return is_live_; }
  const std::deque<CodeImage>& all() const { return images_; }
  const CodeImage& operator[](ImageId id) const { return images_[id]; }

  ImageId OfMapping(int32_t pid, const platform::Mapping& mapping, int64_t mapped_at);
  /// Null unless it is a file that can be used.
  Binary* BinaryOf(ImageId id);
  /// A copy of the memory around an address of a mapping that has no binary. If there can be none,
  /// it is the mapping's own image.
  ImageId CopyAround(int32_t pid, uint64_t address, const platform::Mapping& mapping, ImageId own);
  /// Gives up the binaries that were written to while they were held.
  void DropRewritten();

 private:
  void Check(CodeImage& image, platform::Descriptor file) const;

  const BinaryTools& tools_;
  bool is_live_;
  std::deque<CodeImage> images_{2};
  // By path, build id, and the time of the last change; or for anonymous memory, by process.
  std::map<std::tuple<std::string, std::string, int64_t>, ImageId> known_;
  std::map<int32_t, std::vector<ImageId>> copies_;
  size_t copied_bytes_ = 0;
};

std::string Hexadecimal(std::string_view bytes);

}  // namespace loopscope::native
