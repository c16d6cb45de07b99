#include "native/function_table.h"

#include <set>

#include "formats/limits.h"
#include "platform/files.h"
#include "platform/other_processes.h"
#include "support/file.h"

namespace loopscope::native {
namespace {

// Larger ones are data, or a symbol's size is wrong.
constexpr uint64_t kMaxFunctionBytes = 4 << 20;

// Empty if there is none, or it is older than `since`.
std::string ReadListOfNames(const std::string& path, int64_t since) {
  std::error_code missing;
  if (!platform::OpenPlainFile(path).is_open() ||
      std::filesystem::file_size(path, missing) - 1 >= kMaxHeldBytes ||
      platform::TimesOfFile(path).value_or(platform::FileTimes()).modified < since)
    return "";
  return ReadFile(path);
}

}  // namespace

FunctionTable::FunctionTable(const CollectedSamples& collected, CodeImages& images,
                             SamplingContext context)
    : collected_(collected), images_(images), context_(std::move(context)) {
  of_site_.resize(collected.sites.size(), Intern({.name = "[unknown callers]"}));
  std::map<ImageId, std::vector<size_t>> unbounded;
  for (size_t id = 1; id < collected.sites.size(); ++id) {
    StopIfCancelled();
    const CodeSite& site = collected.sites[id];
    Binary* binary = images.BinaryOf(site.image);
    const std::optional<FunctionBounds> bounds =
        binary != nullptr ? binary->FunctionAt(site.address) : std::nullopt;
    if (bounds) {
      of_site_[id] = Intern(
          {site.image, bounds->begin,
           bounds->name.empty() ? fmt::format("sub_{:x}", bounds->begin) : bounds->name,
           !bounds->name.empty(), BytesAt(site.image, bounds->begin, bounds->end - bounds->begin)});
    } else if (site.image == CodeImages::kKernel) {
      of_site_[id] = InKernel(site);
    } else if (std::vector<const NamedCode*> named = GeneratedAt(site); named.empty()) {
      unbounded[site.image].push_back(id);
    } else if (named.size() == 1) {
      of_site_[id] = InGeneratedCode(site, *named[0]);
    } else {
      reused_sites_[id] = std::move(named);
    }
  }
  for (auto& [image, sites] : unbounded) FindByExploring(image, std::move(sites));
}

size_t FunctionTable::FunctionOf(size_t site, int64_t time) {
  const auto reused = reused_sites_.find(site);
  if (reused == reused_sites_.end()) return of_site_[site];
  const CodeSite& where = collected_.sites[site];
  const NamedCode* latest = nullptr;
  for (const NamedCode* code : reused->second) {
    if (code->time <= time && (latest == nullptr || code->time >= latest->time)) latest = code;
  }
  if (latest != nullptr && GeneratedCodeOf(images_[where.image].pid).has_times)
    return InGeneratedCode(where, *latest);
  return Intern({.image = where.image, .name = "[one of several functions at one address]"});
}

size_t FunctionTable::Intern(SampledFunction function) {
  // Copies of memory overlap, and a function is the same in all that have its bytes.
  const bool is_copy = images_[function.image].kind == CodeImage::Kind::kCopy;
  const size_t origin = is_copy ? std::hash<std::string_view>()(function.bytes) : function.image;
  const auto [known, is_new] =
      ids_.try_emplace({origin, function.begin, function.name}, functions_.size());
  if (is_new) functions_.push_back(std::move(function));
  return known->second;
}

std::string_view FunctionTable::BytesAt(ImageId image, uint64_t address, uint64_t size) {
  if (size > kMaxFunctionBytes) return {};
  if (Binary* binary = images_.BinaryOf(image)) return binary->BytesAt(address, size);
  const std::string_view copy = images_[image].bytes;
  const uint64_t offset = address - images_[image].begin;
  return offset < copy.size() ? copy.substr(offset, size) : std::string_view();
}

const FunctionTable::GeneratedCode& FunctionTable::GeneratedCodeOf(int32_t pid) {
  const auto [known, is_new] = generated_.try_emplace(pid);
  GeneratedCode& code = known->second;
  if (!is_new) return code;
  if (const auto path = collected_.jit_dumps.find(pid); path != collected_.jit_dumps.end()) {
    JitDump dump = ReadJitDump(ReadListOfNames(path->second, 0));
    if (!dump.is_whole)
      notes_.push_back(
          fmt::format("The jitdump {} is missing or cut short, so some generated code "
                      "may have no name and no loops.",
                      path->second));
    code = {std::move(dump.functions), 0, dump.has_monotonic_times && context_.has_monotonic_times};
  }
  std::set<uint64_t> dumped;
  for (const NamedCode& function : code.functions) dumped.insert(function.begin);
  for (NamedCode& function :
       ReadPerfMap(ReadListOfNames(fmt::format("/tmp/perf-{}.map", pid), context_.started_at))) {
    if (dumped.insert(function.begin).second) code.functions.push_back(std::move(function));
  }
  std::ranges::stable_sort(code.functions, {}, &NamedCode::begin);
  for (const NamedCode& function : code.functions)
    code.longest = std::max(code.longest, function.end - function.begin);
  return code;
}

std::vector<const NamedCode*> FunctionTable::GeneratedAt(const CodeSite& site) {
  const CodeImage& image = images_[site.image];
  if (!image.path.empty() || image.kind == CodeImage::Kind::kUnmapped) return {};
  const GeneratedCode& code = GeneratedCodeOf(image.pid);
  std::vector<const NamedCode*> found;
  for (auto one = std::ranges::upper_bound(code.functions, site.address, {}, &NamedCode::begin);
       one != code.functions.begin() && site.address - std::prev(one)->begin < code.longest;) {
    --one;
    if (site.address < one->end) found.push_back(&*one);
  }
  return found;
}

size_t FunctionTable::InGeneratedCode(const CodeSite& site, const NamedCode& code) {
  const auto [known, is_new] = generated_ids_.try_emplace(&code, functions_.size());
  if (is_new) {
    functions_.push_back({site.image, code.begin, code.name, true,
                          code.bytes.empty() || code.bytes.size() > kMaxFunctionBytes
                              ? BytesAt(site.image, code.begin, code.end - code.begin)
                              : std::string_view(code.bytes)});
  }
  return known->second;
}

size_t FunctionTable::InKernel(const CodeSite& site) {
  if (!kernel_symbols_) {
    std::vector<NamedCode>& symbols = kernel_symbols_.emplace();
    const bool is_same_build = platform::IsRunningKernel(context_.kernel_build_id);
    if (is_same_build || (context_.kernel_build_id.empty() && context_.is_since_boot))
      symbols = ReadKernelSymbols(platform::KernelSymbolText());
    // The kernel lies at another address after each boot. Without a build id, that must be the
    // same.
    const auto text = std::ranges::find(symbols, "_text", &NamedCode::name);
    if (text != symbols.end()) kernel_shift_ = text->begin - collected_.kernel_text;
    if (text == symbols.end() || collected_.kernel_text == 0 ||
        (!is_same_build && kernel_shift_ != 0))
      symbols.clear();
  }
  const uint64_t address = site.address + kernel_shift_;
  const auto after = std::ranges::upper_bound(*kernel_symbols_, address, {}, &NamedCode::begin);
  if (after == kernel_symbols_->begin() || address >= std::prev(after)->end)
    return Intern({.image = site.image, .name = "[kernel]"});
  return Intern({site.image, std::prev(after)->begin, std::prev(after)->name, true});
}

// A sampled address is the start of an instruction, and so is all that can be reached from it. The
// result is the span of that code, which includes every loop around the address.
std::pair<uint64_t, uint64_t> FunctionTable::Explore(ImageId image, uint64_t start) {
  constexpr uint64_t kReach = 64 << 10;
  constexpr uint64_t kRunBytes = 256;
  constexpr uint64_t kLongestInstruction = 15;
  std::pair span(start, start);
  std::set<uint64_t> seen;
  for (std::vector<uint64_t> pending{start}; !pending.empty();) {
    const uint64_t from = pending.back();
    pending.pop_back();
    if (seen.contains(from) || from - start + kReach > 2 * kReach) continue;
    for (const Instruction& one :
         images_.tools().Decode(BytesAt(image, from, kRunBytes), from, false)) {
      if (one.address > from + kRunBytes - kLongestInstruction) {
        pending.push_back(one.address);
        break;
      }
      if (!seen.insert(one.address).second) break;
      span = {std::min(span.first, one.address), std::max(span.second, one.end())};
      if (one.target && one.flow != Instruction::Flow::kCall) pending.push_back(*one.target);
      if (one.flow > Instruction::Flow::kBranch) break;
    }
  }
  return span;
}

void FunctionTable::FindByExploring(ImageId image, std::vector<size_t> sites) {
  const auto start_of = [this](size_t site) {
    return collected_.sites[site].address + (collected_.sites[site].is_call ? 1 : 0);
  };
  std::ranges::sort(sites, {}, start_of);
  std::vector<std::pair<uint64_t, uint64_t>> spans;  // In order, and apart.
  for (const size_t site : sites) {
    if (!spans.empty() && start_of(site) < spans.back().second) continue;
    std::pair span = Explore(image, start_of(site));
    for (; !spans.empty() && span.first < spans.back().second; spans.pop_back())
      span.first = std::min(span.first, spans.back().first);
    if (span.first < span.second) spans.push_back(span);
  }
  auto span = spans.begin();
  for (const size_t site : sites) {
    while (span != spans.end() && span->second <= start_of(site)) ++span;
    of_site_[site] = span == spans.end() || start_of(site) < span->first
                         ? Intern({.image = image, .name = "[unknown]"})
                         : Intern({image, span->first, fmt::format("code_{:x}", span->first), false,
                                   BytesAt(image, span->first, span->second - span->first)});
  }
}

}  // namespace loopscope::native
