#include "native/describe_function.h"

#include <fmt/ranges.h>

#include <ranges>

#include "native/loops/symptoms.h"
#include "native/loops/vector_width.h"
#include "support/text.h"

namespace loopscope::native {
namespace {

// Finding lines takes most of the time, so a function whose code is not kept has only those of its
// start and of the ends of its loops' blocks.
std::vector<InlineStack> SourcesOf(const MachineFunction& function, Binary* binary, bool is_kept) {
  std::vector<InlineStack> sources(function.code.size());
  for (size_t index = 0; binary != nullptr && index < sources.size(); ++index) {
    const bool ends_block = function.graph[function.graph.BlockOf(index)].end == index + 1;
    if (is_kept || index == 0 || (ends_block && function.LoopOf(index) != kNoLoop))
      sources[index] = binary->SourceAt(function.code[index].address);
  }
  return sources;
}

std::vector<LoopContent> ContentsOfLoops(const MachineFunction& function, Callees& callees) {
  std::vector<LoopContent> contents;
  contents.reserve(function.nest.loops.size());
  for (int loop = 0; loop < std::ssize(function.nest.loops); ++loop)
    contents.emplace_back(function, loop, callees);
  return contents;
}

// Generated files are often named by a long hash.
std::string ShortFileName(std::string_view path) {
  constexpr size_t kLongest = 32;
  return ElideMiddle(path.substr(path.rfind('/') + 1), kLongest, kLongest / 2);
}

// "24 vfmadd231ps, 6 vbroadcastss". Vector instructions come first, as they say most.
std::string MixOf(const LoopContent& content, size_t kinds) {
  std::vector<std::pair<std::string, int>> mix(content.mnemonics.begin(), content.mnemonics.end());
  std::ranges::stable_sort(mix, std::greater(), [](const auto& one) {
    const std::string& name = one.first;
    const bool is_vector = name.starts_with('v') || name.ends_with("ps") || name.ends_with("ss") ||
                           name.ends_with("pd") || name.ends_with("sd") || name == "pause";
    return std::tuple(is_vector && name.find("mov") == name.npos, is_vector, one.second);
  });
  std::vector<std::string> parts;
  for (const auto& [name, count] : mix | std::views::take(kinds))
    parts.push_back(fmt::format("{} {}", count, name));
  return fmt::to_string(fmt::join(parts, ", "));
}

Property VersionProperty(const MachineFunction& function, int loop, const LoopContent& content) {
  constexpr size_t kKindsShown = 8;
  const std::vector<BlockId>& blocks = function.nest.loops[loop].blocks;
  return {"version",
          fmt::format("{:#x} to {:#x}", function.code[function.graph[blocks.front()].first].address,
                      function.code[function.graph[blocks.back()].end - 1].end()),
          "",
          {{"instructions", std::to_string(content.instructions)},
           {"loads", std::to_string(content.loads)},
           {"stores", std::to_string(content.stores)},
           {"vector_bits", std::to_string(content.vector_bits)},
           {"mix", MixOf(content, kKindsShown)}}};
}

}  // namespace

FrameId NextFrameId(const ProgramRecord& program) {
  if (program.frames.empty()) return 0;
  return program.frames.back().id + 1 + static_cast<FrameId>(program.frames.back().loops.size());
}

FunctionDescription::FunctionDescription(const SampledFunction& function, CodeImages& images,
                                         Callees& callees, SourceFiles& files, bool is_kept)
    : function_(function),
      is_kept_(is_kept),
      tools_(images.tools()),
      binary_(images.BinaryOf(function.image)),
      image_(images[function.image]),
      callees_(callees),
      files_(files),
      machine_(images.tools().Decode(function.bytes, function.begin, true), callees),
      sources_(SourcesOf(machine_, binary_, is_kept)),
      contents_(ContentsOfLoops(machine_, callees)),
      loops_(machine_, sources_, contents_,
             [this](const std::string& path) -> std::span<const std::string_view> {
               return files_.Read(files_.IdOf(path, image_)).lines;
             }),
      loop_frames_(loops_.loops.size(), kNoFrame) {
  const auto first = std::ranges::find_if(sources_, [](auto& one) { return !one.empty(); });
  if (first == sources_.end()) return;
  own_position_ = {first->front()};
  if (own_position_[0].function_line > 0) own_position_[0].line = own_position_[0].function_line;
}

const InlineStack& FunctionDescription::PositionOf(int loop) const {
  return loop == kNoLoop ? own_position_ : loops_.loops[loop].position;
}

FrameId FunctionDescription::FrameOf(size_t instruction) const {
  const int loop = loops_.loop_of[instruction];
  return loop == kNoLoop ? frame_ : loop_frames_[loop];
}

int FunctionDescription::LineOf(size_t instruction) const {
  const InlineStack& position = PositionOf(loops_.loop_of[instruction]);
  const InlineStack& source = sources_[instruction];
  if (position.empty() || source.size() < position.size()) return 0;
  const InlineFrame& own = source[position.size() - 1];
  return own.file == position.back().file && own.function == position.back().function ? own.line
                                                                                      : 0;
}

// A large loop that pauses somewhere has other work too.
bool FunctionDescription::MayWait(int loop) const {
  constexpr int kMostInstructions = 400;
  if (loop == kNoLoop) return false;
  bool pauses = false;
  for (const int version : loops_.loops[loop].versions) {
    const LoopContent& content = contents_[version];
    if (content.operations > 0 || content.instructions > kMostInstructions) return false;
    pauses |= content.pauses;
  }
  return pauses || MayWait(loops_.loops[loop].parent);
}

FrameId FunctionDescription::AddFrames(FrameId module, ProgramRecord& program,
                                       Recording& recording) {
  frame_ = NextFrameId(program);
  const size_t first = program.frames.size();
  program.frames.push_back({.id = frame_,
                            .parent = module,
                            .type_key = std::string(native_frame::kFunction),
                            .label = function_.name,
                            .function = function_.name,
                            .properties = {{"address", fmt::format("{:#x}", function_.begin)},
                                           {"bytes", std::to_string(function_.bytes.size())}}});
  if (!own_position_.empty()) {
    program.frames[first].file = files_.IdOf(own_position_[0].file, image_);
    program.frames[first].line = own_position_[0].line;
  }
  AddLoop(kNoLoop, frame_, program, recording);
  for (size_t index = 0; index < machine_.code.size(); ++index) {
    FrameRecord& frame = program.frames[program.IndexOf(FrameOf(index)).value_or(first)];
    frame.end_line = std::max({frame.end_line, frame.line, LineOf(index)});
  }
  for (size_t index = program.frames.size(); --index > first;) {
    const FrameRecord& inner = program.frames[index];
    FrameRecord& outer = program.frames[program.IndexOf(inner.parent).value_or(first)];
    if (outer.file == inner.file && outer.line <= inner.line)
      outer.end_line = std::max(outer.end_line, inner.end_line);
  }
  return frame_;
}

// With `kNoLoop` it adds only the loops inside.
void FunctionDescription::AddLoop(int loop, FrameId parent, ProgramRecord& program,
                                  Recording& recording) {
  if (loop != kNoLoop) {
    const auto& [outer, versions, position] = loops_.loops[loop];
    const int main = *std::ranges::max_element(versions, {}, [this](int version) {
      return std::pair(contents_[version].vector_bits, contents_[version].operations);
    });
    const uint64_t address =
        machine_.code[machine_.graph[machine_.nest.loops[main].blocks[0]].first].address;
    const FrameId id = NextFrameId(program);
    FrameRecord frame{id, parent, std::string(native_frame::kLoop),
                      fmt::format("loop at {:#x}: {}", address, MixOf(contents_[main], 1))};
    frame.loops = {{id + 1}};
    Recording::Loop facts{id, address, static_cast<int>(versions.size())};
    facts.operations = contents_[main].Operations();
    facts.calls = {contents_[main].calls.begin(), contents_[main].calls.end()};
    facts.is_waiting = MayWait(loop);
    if (!position.empty()) {
      const InlineFrame& own = position.back();
      if (position.size() > 1) facts.inlined_from = own.function;
      frame.file = files_.IdOf(own.file, image_);
      frame.line = own.line;
      frame.label = fmt::format("loop at {}:{}{}{}", ShortFileName(own.file), own.line,
                                position.size() > 1 ? " in " : "", facts.inlined_from);
    }
    if (is_kept_) {
      for (const InlineFrame& call : position | std::views::reverse | std::views::drop(1))
        frame.properties.push_back({"inlined_at", fmt::format("{}:{}", call.file, call.line)});
      for (const int version : versions)
        frame.properties.push_back(VersionProperty(machine_, version, contents_[version]));
    }
    program.frames.push_back(std::move(frame));
    recording.loops.push_back(std::move(facts));
    parent = loop_frames_[loop] = id;
  }
  std::vector<int> inner;
  for (int other = 0; other < std::ssize(loops_.loops); ++other) {
    if (loops_.loops[other].parent == loop) inner.push_back(other);
  }
  // In the order of the text, or else of the code.
  std::ranges::stable_sort(inner, {}, [this](int one) {
    std::vector<int> lines;
    for (const InlineFrame& frame : PositionOf(one)) lines.push_back(frame.line);
    return lines;
  });
  for (const int one : inner) AddLoop(one, parent, program, recording);
}

std::string FunctionDescription::OperandsOf(const Instruction& one) {
  if (one.target && InstructionAt(machine_.code, *one.target))
    return fmt::format(".L{:x}", *one.target);
  if (const std::string& name = callees_.Of(one).name; !name.empty()) return name;
  if (one.target) return fmt::format("{:#x}", *one.target);
  std::string operands = one.operands;
  for (size_t at = 0; (at = operands.find("mmword ptr ", 1)) != operands.npos;)
    operands.erase(at - 1, std::string_view("xmmword ptr ").size());
  return operands;
}

KernelRecord FunctionDescription::Code() {
  std::set<uint64_t> labels;
  for (const Instruction& one : machine_.code) {
    if (one.target) labels.insert(*one.target);
  }
  Listing listing{.title = "machine code", .language = std::string(language::kAssembly)};
  for (size_t index = 0; index < machine_.code.size(); ++index) {
    const Instruction& one = machine_.code[index];
    if (index == 0 || labels.contains(one.address))
      listing.Add(fmt::format(".L{:x}:", one.address), FrameOf(index));
    rows_.push_back(static_cast<int>(listing.frames.size()));
    const std::string operands = OperandsOf(one);
    listing.Add(
        operands.empty() ? "  " + one.mnemonic : fmt::format("  {:<7} {}", one.mnemonic, operands),
        FrameOf(index), LineOf(index));
  }
  return {.frame = frame_, .name = function_.name, .listings = {std::move(listing)}};
}

// A loop may have a vector path and a scalar one, so a block's own arithmetic comes first.
int FunctionDescription::VectorBitsAt(size_t instruction) const {
  const int loop = loops_.loop_of[instruction];
  if (loop == kNoLoop) return 0;
  const FlowGraph::Block& block = machine_.graph[machine_.graph.BlockOf(instruction)];
  VectorWidth width;
  for (size_t index = block.first; index < block.end; ++index) {
    if (loops_.loop_of[index] == loop)
      width.Add(machine_.code[index].mnemonic, machine_.code[index].operands);
  }
  const int version = machine_.LoopOf(instruction);
  const bool is_in_cycle = std::ranges::count(loops_.loops[loop].versions, version) > 0;
  return width.has_arithmetic() || !is_in_cycle ? width.bits().value_or(0)
                                                : contents_[version].vector_bits;
}

std::vector<Advice> FunctionDescription::Advise(const std::map<uint64_t, double>& shares,
                                                const ProgramRecord& program) {
  std::map<int, double> of_loops;
  std::map<int, double> in_maths;
  const auto callee = [&](size_t index) { return callees_.Of(machine_.code[index]).name; };
  for (const auto& [address, share] : shares) {
    const std::optional<size_t> index = InstructionAt(machine_.code, address);
    if (!index) continue;
    of_loops[machine_.LoopOf(*index)] += share;
    if (machine_.code[*index].flow == Instruction::Flow::kCall && IsScalarMaths(callee(*index)))
      in_maths[machine_.LoopOf(*index)] += share;
  }
  std::vector<Advice> advice;
  const std::vector<int> innermost = InnermostLoops(machine_.nest, of_loops);
  for (const auto& [loop, share] : of_loops) {
    if (loop == kNoLoop || (!in_maths.contains(loop) && std::ranges::count(innermost, loop) == 0))
      continue;
    if (share < kLeastAdvisedGain || contents_[loop].pauses) continue;
    const LoopBody body(machine_, loop, function_.bytes, tools_, callee);
    std::vector<Advice> own = FindSymptoms(body, {.maths_share = in_maths[loop] / share});
    RankSymptoms(own);
    for (Advice& one : own) {
      one.gain *= share;
      one.function = function_.name;
      one.frame = FrameOf(body.members.back());
      one.line = program.Find(one.frame)->line;
      if (one.gain >= kLeastAdvisedGain) advice.push_back(std::move(one));
    }
  }
  return advice;
}

Recording::Place FunctionDescription::PlaceAt(uint64_t address, bool is_call) {
  const std::optional<size_t> index = InstructionAt(machine_.code, address);
  if (!index) return {.frame = frame_};
  const Instruction& one = machine_.code[*index];
  // What a spinning loop calls through a pointer is the work that it has found.
  const bool may_wait = !is_call || one.target || one.slot;
  Recording::Place place{
      .frame = FrameOf(*index),
      .row = rows_.empty() ? -1 : rows_[*index],
      .vector_bits = VectorBitsAt(*index),
      .is_waiting = may_wait && (MayWait(loops_.loop_of[*index]) || OnlyPauses(machine_.code))};
  // A sample lands just after the instruction that took the time.
  const bool follows_pause = *index > 0 && machine_.code[*index - 1].is_pause;
  place.is_pause = is_call ? callees_.Of(one).only_waits : one.is_pause || follows_pause;
  if (binary_ == nullptr) return place;
  for (const InlineFrame& frame : binary_->SourceAt(one.address))
    place.lines.push_back({files_.IdOf(frame.file, image_), frame.line});
  return place;
}

}  // namespace loopscope::native
