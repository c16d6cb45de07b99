#include "formats/perf/named_code.h"

#include <re2/re2.h>

#include <algorithm>
#include <ranges>

#include "platform/byte_cursor.h"
#include "support/regex.h"

namespace loopscope::inline formats {
namespace {

uint64_t EndOfCode(uint64_t begin, uint64_t size) {
  return begin + std::min(size, UINT64_MAX - begin);
}

}  // namespace

JitDump ReadJitDump(std::string_view bytes) {
  constexpr uint32_t kMagic = 0x4A695444;
  constexpr uint32_t kLoad = 0;
  constexpr uint32_t kMove = 1;
  constexpr uint64_t kCountsCycles = 1;
  struct FileHeader {
    uint32_t magic, version, size, machine, padding, pid;
    uint64_t time, flags;
  };
  struct RecordHeader {
    uint32_t kind, size;
    int64_t time;
  };
  const auto header = platform::ByteCursor(bytes).Read<FileHeader>();
  if (header.magic != kMagic) return {};
  JitDump dump{.has_monotonic_times = (header.flags & kCountsCycles) == 0};
  platform::ByteCursor records(bytes);
  records.Skip(header.size);
  while (!records.rest().empty()) {
    const auto record = records.Read<RecordHeader>();
    platform::ByteCursor fields(records.Bytes(uint64_t{record.size} - sizeof record));
    fields.Skip(2, sizeof(uint64_t));  // The process, the thread, and a copy of the address.
    const uint64_t address = fields.U64();
    if (record.kind == kLoad) {
      const uint64_t size = fields.U64();
      fields.U64();
      const std::string_view name = fields.Text();
      const std::string_view code = fields.Bytes(size);
      if (!fields.is_whole()) return dump;
      dump.functions.push_back(
          {address, EndOfCode(address, size), std::string(name), std::string(code), record.time});
    } else if (record.kind == kMove) {
      const auto newest_first = std::views::reverse(dump.functions);
      const auto old = std::ranges::find(newest_first, address, &NamedCode::begin);
      if (old == newest_first.end()) continue;
      const uint64_t moved_to = fields.U64();
      // Its bytes hold offsets from the old address, so only its name moves.
      dump.functions.push_back(
          {moved_to, EndOfCode(moved_to, old->end - old->begin), old->name, "", record.time});
    }
  }
  dump.is_whole = records.is_whole();
  return dump;
}

std::vector<NamedCode> ReadPerfMap(std::string_view text) {
  static const RE2 kLine(R"((?m)^(?:\xEF\xBB\xBF)?(?:0x)?([[:xdigit:]]{1,16}) +)"
                         R"((?:0x)?([[:xdigit:]]{1,16}) +([^\r\n]*[^\s]))",
                         RE2::Latin1);
  std::vector<NamedCode> functions;
  re2::StringPiece rest = ForRe2(text);
  NamedCode code;
  for (uint64_t size = 0;
       RE2::FindAndConsume(&rest, kLine, RE2::Hex(&code.begin), RE2::Hex(&size), &code.name);) {
    code.end = EndOfCode(code.begin, size);
    functions.push_back(code);
  }
  return functions;
}

std::vector<NamedCode> ReadKernelSymbols(std::string_view text) {
  static const RE2 kLine(R"(([[:xdigit:]]{16}) [tTwW] (\S+))");
  std::vector<NamedCode> functions;
  re2::StringPiece rest = ForRe2(text);
  for (NamedCode code; RE2::FindAndConsume(&rest, kLine, RE2::Hex(&code.begin), &code.name);) {
    if (code.begin != 0) functions.push_back(code);
  }
  std::ranges::stable_sort(functions, {}, &NamedCode::begin);
  for (size_t index = 0; index < functions.size(); ++index)
    functions[index].end = functions[std::min(index + 1, functions.size() - 1)].begin;
  return functions;
}

}  // namespace loopscope::inline formats
