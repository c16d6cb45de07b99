#include "analysis/names.h"

#include <algorithm>

#include "support/parallel.h"
#include "trace/slice_args.h"

namespace loopscope::inline analysis {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kSizes = ", sizes = ";

// Takes off `mark` and a number, if the text ends with them.
std::string_view WithoutNumber(std::string_view text, std::string_view mark) {
  const std::string_view head = text.substr(0, text.find_last_not_of(kDigits) + 1);
  return head.size() < text.size() && head.size() > mark.size() && head.ends_with(mark)
             ? head.substr(0, head.size() - mark.size())
             : text;
}

}  // namespace

std::string PlainName(std::string_view name) {
  for (const std::string_view mark : {std::string_view(", seq = "), {", op_id = "}, kSizes})
    name = name.substr(0, name.find(mark));
  if (const size_t address = name.rfind(" at 0x"); address != name.npos && name.ends_with('>'))
    return std::string(name.substr(0, address)) + '>';
  return std::string(WithoutNumber(name, "#"));
}

std::string VersionIndependentName(std::string_view name) {
  std::string plain = PlainName(name);
  if (const size_t file = plain.find(".py("); file != plain.npos) {
    const size_t line = file + std::string_view(".py").size();
    if (const size_t end = plain.find("):", line); end != plain.npos)
      plain.erase(line, end + 1 - line);
  }
  if ((plain.starts_with("cu") || plain.starts_with("hip")) &&
      plain.find("LaunchKernel") != plain.npos)
    return "cudaLaunchKernel";
  for (const std::string_view vendor : {"cuda", "hip"}) {
    if (plain.starts_with(vendor) && std::isupper(static_cast<uint8_t>(plain[vendor.size()])) != 0)
      return "cuda" + std::string(WithoutNumber(plain, "_v").substr(vendor.size()));
  }
  return plain;
}

std::string_view ShapeInName(std::string_view name) {
  const size_t mark = name.find(kSizes);
  if (mark == name.npos) return "";
  name.remove_prefix(mark + kSizes.size());
  return name.substr(0, name.find(", input_op_ids = "));
}

NameTable::NameTable(const Trace& trace, std::string (*simplify)(std::string_view))
    : names_(trace.slices.name) {
  ids_.reserve(trace.strings.size());
  for (StringId id = 0; id < trace.strings.size(); ++id)
    ids_.push_back(texts_.Intern(simplify(trace.strings[id])));
}

// Each core reads the arguments of a part of the trace, into a table of its own.
ShapeTable::ShapeTable(const Trace& trace) : ids_(trace.size()) {
  texts_.Intern("");
  std::vector<StringId> named(trace.strings.size());
  for (StringId id = 0; id < named.size(); ++id)
    named[id] = texts_.Intern(ShapeInName(trace.strings[id]));
  std::vector<StringTable> tables(WorkerCount());
  const auto first_of = [&](size_t part) {
    return static_cast<SliceId>(ids_.size() * part / tables.size());
  };
  InParallel(tables.size(), [&](size_t part) {
    SliceArgs args(trace);
    std::unordered_map<const char*, StringId> seen;  // `args` keeps each shape at one address.
    tables[part].Intern("");
    for (SliceId slice = first_of(part), end = first_of(part + 1); slice < end; ++slice) {
      if (trace.Has(slice, slice_flag::kInstant)) continue;
      const std::string_view shape = args.Shape(slice);
      if (shape.empty()) continue;
      StringId& id = seen[shape.data()];
      if (id == 0) id = tables[part].Intern(shape);
      ids_[slice] = id;
    }
  });
  for (size_t part = 0; part < tables.size(); ++part) {
    std::vector<StringId> joined(tables[part].size());
    for (StringId id = 0; id < joined.size(); ++id) joined[id] = texts_.Intern(tables[part][id]);
    for (SliceId slice = first_of(part), end = first_of(part + 1); slice < end; ++slice)
      ids_[slice] = ids_[slice] != 0 ? joined[ids_[slice]] : named[trace.slices.name[slice]];
  }
}

}  // namespace loopscope::inline analysis
