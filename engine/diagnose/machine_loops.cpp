#include "diagnose/machine_loops.h"

#include "analysis/line_diff.h"
#include "ir/visit.h"

namespace loopscope::diagnose {
namespace {

// For each loop and statement, the innermost loop around it, or itself, that is still a loop.
std::map<FrameId, FrameId> KeptLoops(const PrimFunc& source, const CompiledKernel& compiled) {
  const std::map<FrameId, LoopFate> fates = compiled.LoopFates();
  std::map<FrameId, FrameId> kept;
  WalkNodes<ForNode>(source->body, [&](const ForNode& loop) {
    const auto fate = fates.find(loop.origin.frame());
    if (fate == fates.end() || fate->second != LoopFate::kKept) return;
    WalkNodes<StmtNode>(Stmt(&loop), [&](const StmtNode& stmt) {
      kept[stmt.origin.frame()] = loop.origin.frame();
    });
  });
  return kept;
}

// The listing has a label before each function, and one that begins with a dot before a block.
std::vector<std::span<const AddressRange>> Functions(std::span<const AddressRange> instructions,
                                                     const std::vector<std::string_view>& rows) {
  std::vector<std::span<const AddressRange>> functions;
  for (size_t first = 0, i = 1; i <= instructions.size(); ++i) {
    const std::string_view above = i < instructions.size() ? rows.at(instructions[i].row - 1) : "";
    if (above.starts_with(' ') || above.starts_with('.')) continue;
    functions.push_back(instructions.subspan(first, i - first));
    first = i;
  }
  return functions;
}

// The jump back to a loop's start has that loop's line, even where its other instructions are those
// of an inner loop that was written out.
constexpr int kVotesOfBackEdge = 100'000;

bool ClosesLoop(const native::MachineFunction& function, size_t index) {
  const native::FlowGraph::Block& block = function.graph[function.graph.BlockOf(index)];
  return block.end == index + 1 &&
         function.code[index].flow == native::Instruction::Flow::kBranch &&
         std::ranges::count(block.successors, function.nest.loops[function.LoopOf(index)].header) >
             0;
}

}  // namespace

std::vector<MachineLoop> FindMachineLoops(const PrimFunc& source, const CompiledKernel& compiled,
                                          const Listing& code, const native::BinaryTools& tools,
                                          int64_t least_samples) {
  const std::vector<AddressRange> instructions = compiled.AddressMap();
  const std::vector<std::string_view> rows = SplitLines(code.text);
  const std::map<FrameId, FrameId> kept = KeptLoops(source, compiled);
  native::Callees callees(tools, nullptr);
  std::vector<MachineLoop> loops;
  for (const std::span<const AddressRange> own : Functions(instructions, rows)) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the code is loaded in this process.
    const std::string_view bytes(reinterpret_cast<const char*>(own.front().begin),
                                 own.back().end - own.front().begin);
    const native::MachineFunction function(tools.Decode(bytes, own.front().begin, true), callees);
    if (function.code.size() != own.size()) continue;
    const auto callee = [&](size_t index) {
      const std::string_view row = rows.at(own[index].row);
      return std::string(row.substr(row.rfind(' ') + 1));
    };
    std::map<int, double> own_samples;
    for (size_t index = 0; index < own.size() && !code.samples.empty(); ++index)
      own_samples[function.LoopOf(index)] += static_cast<double>(code.samples.at(own[index].row));
    const std::vector<int> innermost = native::InnermostLoops(function.nest, own_samples);
    for (int loop = 0; loop < std::ssize(function.nest.loops); ++loop) {
      int64_t samples = 0;
      int64_t maths_samples = 0;
      std::map<FrameId, int> votes;
      for (size_t index = 0; index < own.size(); ++index) {
        if (function.LoopOf(index) != loop) continue;
        const int64_t count = code.samples.empty() ? 0 : code.samples.at(own[index].row);
        samples += count;
        if (own[index].is_call && native::IsScalarMaths(callee(index))) maths_samples += count;
        if (const auto found = kept.find(own[index].origin.frame()); found != kept.end())
          votes[found->second] += ClosesLoop(function, index) ? kVotesOfBackEdge : 1;
      }
      if (samples < least_samples ||
          (maths_samples == 0 && std::ranges::count(innermost, loop) == 0))
        continue;
      const auto winner = std::ranges::max_element(votes, {}, [](auto& one) { return one.second; });
      loops.push_back({native::LoopBody(function, loop, bytes, tools, callee),
                       winner != votes.end() ? winner->first : kNoFrame, samples, maths_samples});
    }
  }
  return loops;
}

std::optional<int64_t> IterationsPerTrip(const native::LoopBody& body, const CacheModel& model,
                                         const ForNode* loop) {
  std::set<int64_t> strides;
  for (const CacheModel::Stream& stream : model.streams()) {
    const std::optional<size_t> level = stream.LevelOf(loop);
    if (level && stream.walk.levels[*level].stride.bytes != 0)
      strides.insert(std::abs(stream.walk.levels[*level].stride.bytes));
  }
  if (body.advances.empty()) return std::nullopt;
  for (const int64_t stride : strides) {
    const int64_t iterations = *body.advances.begin() / stride;
    const auto agrees = [&](int64_t advance) {
      return advance % iterations == 0 && strides.contains(advance / iterations);
    };
    if (iterations > 0 && std::ranges::all_of(body.advances, agrees)) return iterations;
  }
  return std::nullopt;
}

}  // namespace loopscope::diagnose
