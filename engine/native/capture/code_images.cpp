#include "native/capture/code_images.h"

#include <fmt/format.h>

#include <ranges>

#include "platform/files.h"
#include "platform/other_processes.h"
#include "support/error.h"

namespace loopscope::native {
namespace {

int64_t ModifiedAt(const platform::Descriptor& file) {
  return platform::TimesOfFile(platform::PathOf(file)).value_or(platform::FileTimes()).modified;
}

// Older versions of perf pad a short id with zeros.
bool IsSameBuild(std::string_view recorded, std::string_view own) {
  return !own.empty() && recorded.starts_with(own) &&
         recorded.find_first_not_of('\0', own.size()) == recorded.npos;
}

// perf keeps a copy of each binary that it has sampled.
platform::Descriptor OpenCopyOfPerf(const std::string& build_id) {
  const char* home = std::getenv("HOME");
  const std::string hex = Hexadecimal(build_id);
  if (home == nullptr || build_id.size() < 2) return platform::Descriptor();
  return platform::OpenPlainFile(
      fmt::format("{}/.debug/.build-id/{}/{}/elf", home, hex.substr(0, 2), hex.substr(2)));
}

}  // namespace

std::string Hexadecimal(std::string_view bytes) {
  std::string digits;
  for (const uint8_t byte : bytes) digits += fmt::format("{:02x}", byte);
  return digits;
}

CodeImages::CodeImages(const BinaryTools& tools, bool is_live) : tools_(tools), is_live_(is_live) {
  images_[kKernel].kind = CodeImage::Kind::kKernel;
}

ImageId CodeImages::OfMapping(int32_t pid, const platform::Mapping& mapping, int64_t mapped_at) {
  const bool is_vdso = mapping.path == "[vdso]";
  const bool is_file =
      is_vdso || (mapping.path.starts_with('/') && !mapping.path.starts_with("/memfd:") &&
                  !mapping.path.starts_with("/dev/zero"));
  CodeImage image{is_file ? CodeImage::Kind::kFile : CodeImage::Kind::kAnonymous,
                  is_file ? mapping.path : "", mapping.build_id, pid};
  image.mapped_at = mapped_at;
  // A file that is held open can be read even if the program deletes it later.
  if (is_file && is_live_ && !is_vdso) {
    image.file = platform::OpenMappedFile(pid, mapping.path);
    image.modified_at = ModifiedAt(image.file);
  }
  if (image.path.ends_with(platform::kDeletedMark))
    image.path.resize(image.path.size() - platform::kDeletedMark.size());
  const auto [known, is_new] =
      known_.try_emplace({image.path, image.build_id, is_file ? image.modified_at : pid},
                         static_cast<ImageId>(images_.size()));
  if (is_new) images_.push_back(std::move(image));
  return known->second;
}

void CodeImages::Check(CodeImage& image, platform::Descriptor file) const {
  if (!file.is_open()) throw InputError("it has been deleted, or cannot be read");
  std::unique_ptr<Binary> binary = tools_.Open(file.get(), image.path);
  if (!image.build_id.empty() && !IsSameBuild(image.build_id, binary->build_id()))
    throw InputError("it has been rebuilt since it ran, and its build id differs");
  if (image.build_id.empty() && image.path != "[vdso]" && ModifiedAt(file) > image.mapped_at)
    throw InputError("it has been written to since it ran, and no build id was recorded");
  image.modified_at = ModifiedAt(file);
  image.file = std::move(file);
  image.binary = std::move(binary);
}

Binary* CodeImages::BinaryOf(ImageId id) {
  CodeImage& image = images_[id];
  if (image.kind != CodeImage::Kind::kFile || std::exchange(image.is_checked, true))
    return image.binary.get();
  try {
    if (image.path == "[vdso]") {
      Check(image, platform::OpenVdso());
    } else {
      Check(image, is_live_ ? std::move(image.file) : platform::OpenPlainFile(image.path));
    }
  } catch (const Error& error) {
    image.problem = error.message();
  }
  if (image.binary) return image.binary.get();
  if (platform::Descriptor copy = OpenCopyOfPerf(image.build_id); copy.is_open()) {
    try {
      Check(image, std::move(copy));
    } catch (const Error& error) {
      image.problem += "; as for perf's copy, " + error.message();
    }
  }
  return image.binary.get();
}

ImageId CodeImages::CopyAround(int32_t pid, uint64_t address, const platform::Mapping& mapping,
                               ImageId own) {
  constexpr uint64_t kReach = 128 << 10;
  constexpr size_t kComparedBytes = 64;
  constexpr size_t kMostBytes = size_t{256} << 20;
  if (!is_live_) return own;
  const uint64_t begin = address - std::min(address - mapping.begin, kReach);
  const uint64_t end = address + std::min(mapping.end - address, kReach);
  // Nothing is read once the process has ended, and then the newest copy counts as current.
  const std::string current = platform::ReadMemory(pid, address, kComparedBytes);
  std::vector<ImageId>& copies = copies_[pid];
  for (const ImageId id : copies | std::views::reverse) {
    const CodeImage& copy = images_[id];
    const bool has_room = copy.begin <= address - (address - begin) / 2 &&
                          copy.begin + copy.bytes.size() > address + (end - address) / 2;
    if (has_room && std::string_view(copy.bytes).substr(address - copy.begin).starts_with(current))
      return id;
  }
  if (current.empty() || copied_bytes_ > kMostBytes) return own;
  CodeImage copy{CodeImage::Kind::kCopy, images_[own].path, "", images_[own].pid};
  copy.begin = begin;
  copy.bytes = platform::ReadMemory(pid, begin, end - begin);
  if (copy.bytes.size() <= address - begin) return own;
  copied_bytes_ += copy.bytes.size();
  images_.push_back(std::move(copy));
  return copies.emplace_back(images_.size() - 1);
}

void CodeImages::DropRewritten() {
  for (CodeImage& image : images_) {
    if (!image.binary || ModifiedAt(image.file) == image.modified_at) continue;
    image.binary.reset();
    image.problem = "it was overwritten during the recording";
  }
}

}  // namespace loopscope::native
