#pragma once

#include <functional>
#include <map>
#include <set>
#include <unordered_map>

#include "native/capture/code_images.h"
#include "trace/sample_table.h"

namespace loopscope::native {

/// An address that was sampled, or that lies in a call which led to a sample.
struct CodeSite {
  ImageId image = CodeImages::kUnmapped;
  uint64_t address = 0;  ///< In the file if the image has a binary, and otherwise in the process.
  bool is_call = false;  ///< Then the address is the last byte of the instruction.
  int64_t first_time = 0;
};

/// Samples whose addresses are indices into `sites`. Site 0 stands for callers that are not known.
struct CollectedSamples {
  SampleTable samples;
  std::vector<CodeSite> sites{1};
  std::map<int32_t, std::string> jit_dumps;  ///< The path of each process's, if it has one.
  uint64_t kernel_text = 0;                  ///< Where the kernel's code began.
};

/// Follows the address space of each process, and unwinds each sample as it arrives. Only a few
/// words are kept of it, so memory does not grow with the copies of stacks.
class SampleCollector final : public platform::ProcessObserver {
 public:
  /// `wall_time_of` tells, from the time of a mapping, since when its file must be unchanged.
  /// `build_ids` gives them by path, for mappings that have none of their own.
  SampleCollector(CodeImages& images, std::function<int64_t(int64_t)> wall_time_of,
                  std::map<std::string, std::string> build_ids = {})
      : images_(images), wall_time_of_(std::move(wall_time_of)), build_ids_(std::move(build_ids)) {}

  void Mapped(int64_t time, int32_t pid, platform::Mapping mapping) override;
  void Started(platform::ThreadOfProcess parent, platform::ThreadOfProcess child) override;
  void Executed(int32_t pid) override { spaces_[pid] = {}; }
  void Named(platform::ThreadOfProcess thread, std::string_view name) override {
    names_[thread] = name;
  }
  void Sampled(const platform::ThreadSample& sample) override;
  void Lost(int64_t count) override { table_.AddLost(count); }

  CollectedSamples Finish() &&;

 private:
  struct MappedImage {
    platform::Mapping mapping;
    ImageId image = 0;
  };
  struct AddressSpace {
    std::map<uint64_t, MappedImage> mappings;  // By their start.
    std::unordered_map<uint64_t, uint32_t> sites;
  };

  /// Nothing for an address that no mapping has.
  std::optional<uint32_t> SiteOf(const platform::ThreadSample& sample, AddressSpace& space,
                                 uint64_t address, bool is_call);
  uint32_t Intern(const CodeSite& site);
  void Unwind(const platform::ThreadSample& sample, platform::Registers registers,
              AddressSpace& space);

  CodeImages& images_;
  std::function<int64_t(int64_t)> wall_time_of_;
  std::map<std::string, std::string> build_ids_;
  std::map<int32_t, AddressSpace> spaces_;
  std::map<platform::ThreadOfProcess, std::string> names_;
  std::map<std::pair<ImageId, uint64_t>, uint32_t> site_ids_;
  std::vector<uint64_t> frames_;  // Of the sample in hand, innermost first.
  SampleTableBuilder table_;
  CollectedSamples collected_;
};

}  // namespace loopscope::native
