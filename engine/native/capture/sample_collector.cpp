#include "native/capture/sample_collector.h"

#include <filesystem>

#include "record/recording.h"

namespace loopscope::native {
namespace {

constexpr size_t kMaxStackDepth = 256;

}  // namespace

void SampleCollector::Mapped(int64_t time, int32_t pid, platform::Mapping mapping) {
  if (mapping.path.starts_with("[kernel.kallsyms]")) collected_.kernel_text = mapping.file_offset;
  // A compiler announces its jitdump by mapping it as if it were code.
  if (const std::filesystem::path path = mapping.path;
      path.filename().string().starts_with("jit-") && path.extension() == ".dump") {
    collected_.jit_dumps[pid] = mapping.path;
    return;
  }
  if (pid < 0 || mapping.begin == mapping.end) return;
  if (const auto id = build_ids_.find(mapping.path);
      id != build_ids_.end() && mapping.build_id.empty())
    mapping.build_id = id->second;
  const ImageId image = images_.OfMapping(pid, mapping, wall_time_of_(time));

  // It replaces whatever lay there, and the parts on either side stay.
  AddressSpace& space = spaces_[pid];
  auto old = space.mappings.lower_bound(mapping.begin);
  if (old != space.mappings.begin() && std::prev(old)->second.mapping.end > mapping.begin) --old;
  while (old != space.mappings.end() && old->first < mapping.end) {
    if (!space.sites.empty()) space.sites = {};
    if (MappedImage after = old->second; after.mapping.end > mapping.end) {
      after.mapping.file_offset += mapping.end - std::exchange(after.mapping.begin, mapping.end);
      space.mappings.emplace(mapping.end, std::move(after));
    }
    old->second.mapping.end = mapping.begin;
    old = old->first < mapping.begin ? std::next(old) : space.mappings.erase(old);
  }
  const uint64_t begin = mapping.begin;
  space.mappings[begin] = {std::move(mapping), image};
}

void SampleCollector::Started(platform::ThreadOfProcess parent, platform::ThreadOfProcess child) {
  names_[child] = names_[parent];
  if (child.pid != parent.pid) spaces_[child.pid] = {spaces_[parent.pid].mappings};
}

uint32_t SampleCollector::Intern(const CodeSite& site) {
  const auto [known, is_new] = site_ids_.try_emplace(
      {site.image, site.address}, static_cast<uint32_t>(collected_.sites.size()));
  if (is_new) collected_.sites.push_back(site);
  return known->second;
}

std::optional<uint32_t> SampleCollector::SiteOf(const platform::ThreadSample& sample,
                                                AddressSpace& space, uint64_t address,
                                                bool is_call) {
  if (is_call) --address;
  if (const auto known = space.sites.find(address); known != space.sites.end())
    return known->second;
  const auto after = space.mappings.upper_bound(address);
  if (after == space.mappings.begin() || address >= std::prev(after)->second.mapping.end)
    return std::nullopt;
  const auto& [mapping, image] = std::prev(after)->second;
  CodeSite site{image, address, is_call, sample.time};
  if (const Binary* binary = images_.BinaryOf(image)) {
    const std::optional<uint64_t> own =
        binary->AddressOfOffset(address - mapping.begin + mapping.file_offset);
    if (!own) return std::nullopt;
    site.address = *own;
  } else {
    site.image = images_.CopyAround(sample.thread.pid, address, mapping, image);
  }
  return space.sites[address] = Intern(site);
}

void SampleCollector::Unwind(const platform::ThreadSample& sample, platform::Registers registers,
                             AddressSpace& space) {
  const StackCopy stack{registers[platform::kStackPointer], sample.stack};
  for (bool is_call = false; frames_.size() < kMaxStackDepth; is_call = true) {
    const std::optional<uint32_t> id =
        SiteOf(sample, space, registers[platform::kProgramCounter], is_call);
    if (!id) break;
    if (is_call || sample.is_in_kernel) frames_.push_back(*id);
    const CodeSite& site = collected_.sites[*id];
    Binary* binary = images_.BinaryOf(site.image);
    const Binary::Step step =
        binary != nullptr ? binary->Unwind(site.address, registers, stack) : Binary::Step::kFailed;
    if (step == Binary::Step::kOutermost) return;
    if (step == Binary::Step::kFailed) break;
  }
  frames_.push_back(Recording::kUnknownCallers);
}

void SampleCollector::Sampled(const platform::ThreadSample& sample) {
  constexpr uint64_t kLongestPeriod = uint64_t{1} << 36;
  AddressSpace& space = spaces_[sample.thread.pid];
  const std::optional<uint32_t> site = sample.is_in_kernel
                                           ? Intern({CodeImages::kKernel, sample.address})
                                           : SiteOf(sample, space, sample.address, false);
  frames_.clear();
  if (sample.registers && !sample.stack.empty()) {
    Unwind(sample, *sample.registers, space);
  } else {
    // A chain starts where the thread was in user space. Without frame pointers it soon goes
    // astray.
    for (size_t depth = sample.is_in_kernel ? 0 : 1;
         depth < std::min(sample.call_chain.size(), kMaxStackDepth); ++depth) {
      const std::optional<uint32_t> caller =
          SiteOf(sample, space, sample.call_chain[depth], depth > 0);
      if (!caller) break;
      frames_.push_back(*caller);
    }
    if (frames_.empty()) frames_.push_back(Recording::kUnknownCallers);
  }
  table_.Add({sample.time, table_.AddThread({sample.thread.pid, sample.thread.tid}),
              site ? *site : Intern({}), table_.AddStack(frames_),
              static_cast<int64_t>(std::clamp<uint64_t>(sample.period, 1, kLongestPeriod))});
}

CollectedSamples SampleCollector::Finish() && {
  collected_.samples = std::move(table_).Finish();
  for (SampleTable::Thread& thread : collected_.samples.threads)
    thread.name = names_[{static_cast<int32_t>(thread.pid), static_cast<int32_t>(thread.tid)}];
  return std::move(collected_);
}

}  // namespace loopscope::native
