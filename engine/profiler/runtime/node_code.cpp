#include "profiler/runtime/node_code.h"

#include <cmath>
#include <set>
#include <sstream>

namespace loopscope::inline profiler {
namespace {

struct FunctionSamples {
  size_t function = 0;
  int64_t count = 0;
  std::vector<std::pair<const Recording::Place*, int64_t>> places;
};

class NodeCodeWriter {
 public:
  NodeCodeWriter(const OpenedRecording& recorded, std::vector<FrameRecord>& frames)
      : recorded_(recorded), frames_(frames), node_(frames.back()) {}

  KernelRecord Write(const std::map<uint64_t, int64_t>& places) && {
    constexpr double kLeastShare = 0.02;
    std::map<size_t, FunctionSamples> by_function;
    int64_t all = 0;
    for (const auto& [index, count] : places) {
      const Recording::Place& place = recorded_.recording.places[index];
      FunctionSamples& samples =
          by_function.try_emplace(place.function, place.function).first->second;
      samples.places.emplace_back(&place, count);
      samples.count += count;
      all += count;
    }
    std::vector<FunctionSamples> functions;
    functions.reserve(by_function.size());
    for (auto& [function, samples] : by_function) functions.push_back(std::move(samples));
    std::ranges::stable_sort(functions, std::greater(), &FunctionSamples::count);
    int64_t others = 0;
    for (const FunctionSamples& samples : functions) {
      const bool is_shown =
          recorded_.recording.functions[samples.function].frame != kNoFrame &&
          static_cast<double>(samples.count) >= kLeastShare * static_cast<double>(all);
      if (is_shown) AddFunction(samples);
      others += is_shown ? 0 : samples.count;
    }
    if (others > 0) AddRow("# Other functions", node_.id, others);
    kernel_.listings.push_back(std::move(listing_));
    return std::move(kernel_);
  }

 private:
  void AddRow(std::string_view text, FrameId frame, int64_t samples = 0, int vector_bits = 0) {
    listing_.Add(text, frame, node_.line);
    listing_.samples.push_back(samples);
    listing_.vector_bits.push_back(vector_bits);
  }

  // Copies a function's frame, and those of its loops that are `wanted`.
  std::map<FrameId, FrameId> CopyFrames(const Recording::Function& function,
                                        const std::set<FrameId>& wanted) {
    std::map<FrameId, FrameId> copies;
    for (const FrameId id : wanted) {
      FrameRecord frame = *recorded_.program.Find(id);
      frame.id = copies[id] =
          frames_.back().id + 1 + static_cast<FrameId>(frames_.back().loops.size());
      frame.parent = id == function.frame ? node_.id : copies.at(frame.parent);
      std::tie(frame.line, frame.end_line, frame.file) = std::tuple(node_.line, node_.line, -1);
      if (id == function.frame) {
        frame.type_key = runtime_frame::kFunction;
        frame.function.clear();
        frame.properties.push_back({"module", recorded_.recording.modules[function.module].name});
      }
      for (LoopRecord& loop : frame.loops) {
        loop.id = frame.id + 1;
        kernel_.loops.push_back({loop.id, LoopFate::kKept, NAN, NAN, NAN, NAN, 0, NAN});
      }
      frames_.push_back(std::move(frame));
    }
    return copies;
  }

  void AddFunction(const FunctionSamples& samples) {
    const Recording::Function& function = recorded_.recording.functions[samples.function];
    std::set<FrameId> wanted{function.frame};
    for (const auto& [place, count] : samples.places) {
      for (FrameId id = place->frame; wanted.insert(id).second;)
        id = recorded_.program.Find(id)->parent;
    }
    const std::map<FrameId, FrameId> copies = CopyFrames(function, wanted);
    AddRow("# " + function.name, copies.at(function.frame));
    const auto code =
        std::ranges::find(recorded_.recording.code, function.frame, &KernelRecord::frame);
    std::map<int, std::pair<int64_t, int>> rows;  // The samples and the width of each.
    for (const auto& [place, count] : samples.places) {
      if (place->row < 0 || code == recorded_.recording.code.end()) {
        AddRow("  ...", copies.at(place->frame), count, place->vector_bits);
      } else {
        rows[place->row] = {rows[place->row].first + count, place->vector_bits};
      }
    }
    if (!rows.empty()) AddExcerpts(code->listings.back(), rows, copies, copies.at(function.frame));
  }

  void AddExcerpts(const Listing& code, const std::map<int, std::pair<int64_t, int>>& sampled,
                   const std::map<FrameId, FrameId>& copies, FrameId function) {
    constexpr int kContextRows = 8;
    std::istringstream text(code.text);
    bool was_shown = true;
    int row = 0;
    for (std::string line; std::getline(text, line); ++row) {
      const auto near = sampled.lower_bound(row - kContextRows);
      const bool is_shown = near != sampled.end() && near->first <= row + kContextRows;
      if (std::exchange(was_shown, is_shown) && !is_shown) AddRow("  ...", function);
      if (!is_shown) continue;
      const auto own = sampled.find(row);
      const auto copy = copies.find(code.frames[row]);
      const auto [count, bits] = own != sampled.end() ? own->second : std::pair<int64_t, int>();
      AddRow(line, copy != copies.end() ? copy->second : function, count, bits);
    }
  }

  const OpenedRecording& recorded_;
  std::vector<FrameRecord>& frames_;
  FrameRecord node_;
  KernelRecord kernel_{node_.id, node_.function, std::string(RuntimeTimes::kBackend)};
  Listing listing_{.title = "machine code", .language = std::string(language::kAssembly)};
};

}  // namespace

KernelRecord DescribeNodeCode(const OpenedRecording& recorded,
                              const std::map<uint64_t, int64_t>& places,
                              std::vector<FrameRecord>& frames) {
  return NodeCodeWriter(recorded, frames).Write(places);
}

}  // namespace loopscope::inline profiler
