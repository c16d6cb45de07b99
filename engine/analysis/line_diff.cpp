#include "analysis/line_diff.h"

#include <array>
#include <dtl/dtl.hpp>
#include <unordered_map>

namespace loopscope::inline analysis {
namespace {

// The lines that both texts have, as numbers. The others can match nothing, and leaving them out
// keeps the search short when a pass rewrites everything.
struct SharedLines {
  std::vector<int> ids;
  std::vector<size_t> rows;
};

std::array<SharedLines, 2> Shared(const std::array<std::vector<std::string_view>, 2>& texts) {
  struct Seen {
    int id = 0;
    std::array<bool, 2> in{};
  };
  std::unordered_map<std::string_view, Seen> seen;
  const auto entry = [&](std::string_view line) -> Seen& {
    line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
    return seen.try_emplace(line, static_cast<int>(seen.size())).first->second;
  };
  std::array<SharedLines, 2> shared;
  for (const size_t side : {0, 1}) {
    for (const std::string_view line : texts[side]) entry(line).in[side] = true;
  }
  for (const size_t side : {0, 1}) {
    for (size_t row = 0; row < texts[side].size(); ++row) {
      const Seen& line = entry(texts[side][row]);
      if (!line.in[1 - side]) continue;
      shared[side].ids.push_back(line.id);
      shared[side].rows.push_back(row);
    }
  }
  return shared;
}

}  // namespace

std::vector<std::string_view> SplitLines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

std::vector<DiffRow> DiffLines(std::string_view before, std::string_view after) {
  const std::array texts{SplitLines(before), SplitLines(after)};
  const std::array<SharedLines, 2> shared = Shared(texts);
  dtl::Diff<int> diff(shared[0].ids, shared[1].ids);
  diff.compose();
  std::vector<DiffRow> rows;
  std::array<size_t, 2> next{};  // The first row of each text that is not in `rows`.
  const auto catch_up = [&](size_t old_row, size_t new_row) {
    for (; next[0] < old_row; ++next[0])
      rows.push_back({DiffRow::Kind::kRemoved, texts[0][next[0]], next[0]});
    for (; next[1] < new_row; ++next[1])
      rows.push_back({DiffRow::Kind::kAdded, texts[1][next[1]], next[1]});
  };
  std::array<size_t, 2> at{};  // In the shared lines.
  for (const auto& [id, edit] : diff.getSes().getSequence()) {
    if (edit.type == dtl::SES_COMMON) {
      catch_up(shared[0].rows.at(at[0]), shared[1].rows.at(at[1]));
      rows.push_back({DiffRow::Kind::kSame, texts[1][next[1]], next[1]});
      ++next[0], ++next[1];
    }
    at[0] += edit.type != dtl::SES_ADD ? 1 : 0;
    at[1] += edit.type != dtl::SES_DELETE ? 1 : 0;
  }
  catch_up(texts[0].size(), texts[1].size());
  return rows;
}

}  // namespace loopscope::inline analysis
