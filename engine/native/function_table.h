#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "formats/perf/named_code.h"
#include "native/capture/sample_collector.h"

namespace loopscope::native {

struct SampledFunction {
  ImageId image = CodeImages::kUnmapped;
  uint64_t begin = 0;
  std::string name;
  bool has_symbol = false;
  std::string_view bytes;  ///< Empty if its code is not known. They last as long as the table.
};

/// What else is known of the machine and the time at which the samples were taken.
struct SamplingContext {
  int64_t started_at = 0;  ///< On the wall clock. A list of names that is older is of another run.
  bool has_monotonic_times = true;
  std::string kernel_build_id;
  bool is_since_boot = false;  ///< Whether the samples were written since this machine started.
};

/// Finds the function of each site: from a binary's symbols or unwind tables, from a jitdump or a
/// perf map, or else by following the code from the sampled addresses.
class FunctionTable {
 public:
  FunctionTable(const CollectedSamples& collected, CodeImages& images, SamplingContext context);

  /// `time` decides where generated code has replaced other code.
  size_t FunctionOf(size_t site, int64_t time);
  const SampledFunction& operator[](size_t function) const { return functions_[function]; }
  size_t size() const { return functions_.size(); }
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  /// In order of address.
  struct GeneratedCode {
    std::vector<NamedCode> functions;
    uint64_t longest = 0;
    bool has_times = false;
  };

  size_t Intern(SampledFunction function);
  const GeneratedCode& GeneratedCodeOf(int32_t pid);
  std::vector<const NamedCode*> GeneratedAt(const CodeSite& site);
  std::string_view BytesAt(ImageId image, uint64_t address, uint64_t size);
  size_t InGeneratedCode(const CodeSite& site, const NamedCode& code);
  size_t InKernel(const CodeSite& site);
  std::pair<uint64_t, uint64_t> Explore(ImageId image, uint64_t start);
  void FindByExploring(ImageId image, std::vector<size_t> sites);

  const CollectedSamples& collected_;
  CodeImages& images_;
  SamplingContext context_;
  std::deque<SampledFunction> functions_;
  std::map<std::tuple<size_t, uint64_t, std::string>, size_t> ids_;
  std::map<const NamedCode*, size_t> generated_ids_;
  std::vector<size_t> of_site_;
  std::map<size_t, std::vector<const NamedCode*>> reused_sites_;
  std::map<int32_t, GeneratedCode> generated_;
  std::optional<std::vector<NamedCode>> kernel_symbols_;
  uint64_t kernel_shift_ = 0;
  std::vector<std::string> notes_;
};

}  // namespace loopscope::native
