#include "record/program_record.h"

#include <algorithm>
#include <array>

#include "record/recording.h"

namespace loopscope::inline record {

std::string FrameRecord::PropertyValue(std::string_view name) const {
  const auto found = std::ranges::find(properties, name, &Property::name);
  return found != properties.end() ? found->value : "";
}

FrameKind FrameRecord::kind() const {
  using enum FrameKind;
  constexpr std::string_view kPrefix = "script.ir_builder.";
  static constexpr auto kKinds = std::to_array<std::pair<std::string_view, FrameKind>>(
      {{"tir.PrimFuncFrame", kKernel},
       {"relax.FunctionFrame", kGraphFunction},
       {"tir.BlockFrame", kBlock},
       {"relax.BlockFrame", kBindingBlock},
       {"tir.WhileFrame", kWhile},
       {"tir.LaunchThreadFrame", kThreadLaunch},
       {"relax.NameScopeFrame", kNameScope},
       {"relax.OperatorFrame", kOperator},
       {"tir.LetFrame", kDeclaration},
       {"tir.DeclBufferFrame", kDeclaration},
       {"tir.AllocateFrame", kDeclaration},
       {"tir.AllocateConstFrame", kDeclaration},
       {"tir.AttrFrame", kDeclaration},
       {"tir.AssertFrame", kDeclaration}});
  if (type_key == native_frame::kFunction || type_key == runtime_frame::kNode) return kKernel;
  if (!type_key.starts_with(kPrefix)) return kOther;
  const std::string_view name = std::string_view(type_key).substr(kPrefix.size());
  for (const auto& [key, kind] : kKinds) {
    if (key == name) return kind;
  }
  return kOther;
}

FrameId ProgramRecord::StartFrame() const {
  const auto entry = std::ranges::find(entries, default_entry, &EntryRecord::name);
  return entry == entries.end() ? kNoFrame : entry->frame;
}

std::optional<size_t> ProgramRecord::IndexOf(FrameId id) const {
  // A frame's loops take the ids that follow its own.
  const auto after = std::ranges::upper_bound(frames, id, {}, &FrameRecord::id);
  if (after == frames.begin() || id > std::prev(after)->id + std::ssize(std::prev(after)->loops))
    return std::nullopt;
  return std::prev(after) - frames.begin();
}

const FrameRecord* ProgramRecord::Find(FrameId id) const {
  const std::optional<size_t> index = IndexOf(id);
  return index ? &frames[*index] : nullptr;
}

const FrameRecord* ProgramRecord::FrameAtLine(int line) const {
  const FrameRecord* innermost = nullptr;
  for (const FrameRecord& frame : frames) {
    if (frame.line <= line && line <= frame.end_line) innermost = &frame;
  }
  return innermost;
}

std::vector<std::vector<size_t>> ProgramRecord::Children() const {
  std::vector<std::vector<size_t>> children(frames.size() + 1);
  for (size_t i = 0; i < frames.size(); ++i)
    children[IndexOf(frames[i].parent).value_or(frames.size())].push_back(i);
  return children;
}

}  // namespace loopscope::inline record
