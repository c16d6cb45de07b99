#include "record/pipeline.h"

#include <map>
#include <set>

#include "formats/limits.h"
#include "support/file.h"
#include "support/text.h"

namespace loopscope::inline record {
namespace {

// How far a function has been lowered. No pass takes it back.
enum class Lowering : uint8_t {
  kNone,
  kWithoutBlocks,
  kFinal,  // A kernel has TVM's calling convention, or a graph function allocates its own tensors.
};

struct DumpedModule {
  // By whether it is a graph function, and by its name.
  std::map<std::pair<bool, std::string_view>, Lowering> functions;

  bool has_graph() const { return !functions.empty() && functions.rbegin()->first.first; }
};

Lowering LoweringOf(std::string_view text, bool is_graph) {
  const auto has = [text](std::string_view part) { return text.find(part) != text.npos; };
  if (is_graph) return has(".alloc_tensor(") ? Lowering::kFinal : Lowering::kNone;
  if (has("\"calling_conv\"")) return Lowering::kFinal;
  return has("block(") ? Lowering::kNone : Lowering::kWithoutBlocks;
}

// TVM's printer starts each function with a decorator on a line of its own, so this needs no parser
// and takes a file that was cut short.
DumpedModule ScanModule(std::string_view text) {
  DumpedModule module;
  for (size_t start = text.find('@'), end = 0; start != text.npos; start = end) {
    end = text.find('@', start + 1);
    const std::string_view function = text.substr(start, end - start);
    const bool is_graph = function.starts_with("@R.function");
    const size_t keyword = function.find("def ");
    if (keyword == text.npos ||
        (!is_graph && function.substr(0, keyword).find("prim_func") == text.npos))
      continue;
    const std::string_view name = function.substr(keyword + 4);
    module.functions[{is_graph, name.substr(0, name.find_first_of("(["))}] =
        LoweringOf(function, is_graph);
  }
  return module;
}

// Whether a pass could have made `after` from `before`. They must share a function. Two builds may
// use the same names, but the second then starts less lowered than the first ended.
bool CanFollow(const DumpedModule& before, const DumpedModule& after) {
  if (after.has_graph() && !before.has_graph()) return false;
  bool goes_on = false;
  for (const auto& [function, lowering] : after.functions) {
    const auto earlier = before.functions.find(function);
    if (earlier == before.functions.end()) continue;
    if (earlier->second == Lowering::kFinal && lowering != Lowering::kFinal) return false;
    goes_on = goes_on || lowering >= earlier->second;
  }
  return goes_on;
}

bool IsOfPass(const Listing& dump, std::string_view pass) {
  return dump.title.ends_with(fmt::format("{}.py", pass));
}

// Each dump follows the latest module that it can. A module is used up by the pass that follows it,
// unless that pass took only a part: the kernels of a graph, or the host's or the device's side.
void FindPredecessors(std::span<const Listing> dumps, std::span<const DumpedModule> modules,
                      std::span<DumpLink> links) {
  std::vector<size_t> open;  // From the earliest to the latest.
  for (size_t index = 0; index < dumps.size(); ++index) {
    const DumpedModule& module = modules[index];
    const bool is_filter = IsOfPass(dumps[index], ".Filter");
    std::optional<size_t> before;
    const auto found = std::ranges::find_if(open.rbegin(), open.rend(), [&](size_t earlier) {
      return CanFollow(modules[earlier], module);
    });
    if (found != open.rend()) before = *found;
    if (index > 0 && module.functions.empty() && !dumps[index].text.empty()) {
      // A filter may leave nothing. The second of a pair is given the same module as the first.
      const bool is_second = is_filter && IsOfPass(dumps[index - 1], ".Filter");
      if (is_second) {
        before = links[index - 1].before;
      } else if (is_filter || modules[index - 1].functions.empty()) {
        before = index - 1;
      }
    }
    links[index] = {.before = before,
                    .build = before ? links[*before].build : index,
                    .is_unchanged = before && dumps[*before].text == dumps[index].text};
    if (before && !is_filter && modules[*before].has_graph() == module.has_graph())
      std::erase(open, *before);
    if (!module.functions.empty()) open.push_back(index);
  }
}

// A dump is written when its pass ends, so a nested build comes before the pass that ran it. That
// is the next pass of a build which had begun earlier. If `FoldConstant` is the first pass of all,
// there is no such build, but the name that it gives its kernels shows that they are its own.
void FindNesting(std::span<const Listing> dumps, std::span<const DumpedModule> modules,
                 std::span<DumpLink> links) {
  std::map<size_t, size_t> last_of_build;
  for (size_t index = 0; index < links.size(); ++index) last_of_build[links[index].build] = index;
  std::map<size_t, std::optional<size_t>> outer_pass;
  for (const auto& [build, last] : last_of_build) {
    if (dumps[build].text.empty()) continue;  // TVM failed to write it.
    const bool is_folding = modules[build].functions.contains({false, "tir_function"});
    for (size_t next = last + 1; next < links.size() && !outer_pass[build]; ++next) {
      if (links[next].build < build || (is_folding && IsOfPass(dumps[next], "FoldConstant")))
        outer_pass[build] = next;
    }
  }
  for (DumpLink& link : links) link.inside = outer_pass[link.build];
}

}  // namespace

std::vector<Listing> ReadPipeline(const std::filesystem::path& folder, const Progress& progress) {
  std::set<std::pair<int64_t, std::string>> names;
  uintmax_t bytes = 0;
  std::error_code ignored;  // What cannot be listed is then refused as a folder of traces.
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    const std::optional<int64_t> number = ParseInteger(name.substr(0, name.find_first_of("_-")));
    if (!number || entry.path().extension() != ".py" || !entry.is_regular_file(ignored)) continue;
    names.emplace(*number, name);
    bytes += entry.file_size(ignored);
  }
  if (names.size() < 2) return {};
  if (bytes > kMaxHeldBytes)
    throw InputError("the dumps hold more than {}, which is the limit", FormatBytes(kMaxHeldBytes))
        .InFile(folder);
  std::vector<Listing> pipeline;
  for (const auto& [number, name] : names) {
    progress.Report({.done = std::ssize(pipeline), .total = std::ssize(names)});
    // A compile that was interrupted may leave an empty one.
    std::string text =
        std::filesystem::file_size(folder / name, ignored) == 0 ? "" : ReadFile(folder / name);
    std::erase(text, '\r');
    if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
    pipeline.push_back({.title = name, .text = std::move(text)});
  }
  return pipeline;
}

std::vector<DumpLink> LinkDumps(std::span<const Listing> dumps) {
  std::vector<DumpedModule> modules;
  modules.reserve(dumps.size());
  for (const Listing& dump : dumps) modules.push_back(ScanModule(dump.text));
  std::vector<DumpLink> links(dumps.size());
  FindPredecessors(dumps, modules, links);
  FindNesting(dumps, modules, links);
  return links;
}

}  // namespace loopscope::inline record
