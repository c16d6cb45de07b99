#include "report/results/passes.h"

#include <algorithm>

#include "analysis/line_diff.h"
#include "record/pipeline.h"
#include "support/error.h"

namespace loopscope::report {
namespace {

class PassLister {
 public:
  explicit PassLister(const std::vector<Listing>& dumps)
      : dumps_(dumps), links_(LinkDumps(dumps)) {}

  Report List(bool with_folded) const {
    const auto name = [this](std::optional<size_t> dump) {
      return dump ? Value(dumps_[*dump].title) : nullptr;
    };
    Table passes{.key = "passes", .layout = Table::Layout::kWhole};
    for (const size_t dump : Shown(with_folded)) {
      const DumpLink& link = links_[dump];
      const auto changes = Changes(dump);
      Value lines = SplitLines(dumps_[dump].text).size();
      if (changes) {
        lines = lines.ShownAs(
            Value::Figure(link.is_unchanged ? Tr("no change")
                                            : Tr("+%1 −%2").Arg(changes->first, changes->second)));
      }
      passes.Add({{"file", Tr("Pass"), dumps_[dump].title},
                  {"lines", Tr("Lines"), lines},
                  {"before", Tr("Compared with"), name(link.before)},
                  {"inside", name(link.inside)},
                  {"added", changes ? Value(changes->first) : nullptr},
                  {"removed", changes ? Value(changes->second) : nullptr},
                  {"unchanged", link.is_unchanged}},
                 {.depth = link.inside ? 1 : 0});
    }
    Report report;
    report.Set(
        {{"files", dumps_.size()}, {"nested", NestedCount()}, {"unchanged", UnchangedCount()}});
    report.Add(std::move(passes));
    if (!with_folded && NestedCount() + UnchangedCount() > 0) {
      report.AddLine(Tr("Folded away: %1 in nested builds, and %2 unchanged. --all lists them.")
                         .Arg(NestedCount(), UnchangedCount()));
    }
    return report;
  }

  // Each changed line with two lines around it, as in a unified diff.
  std::string Diff(const std::string& name) const {
    constexpr size_t kContext = 2;
    const size_t dump = Find(name);
    const std::optional<size_t> before = links_[dump].before;
    if (!before) throw InputError("{} is the first dump of its module", dumps_[dump].title);
    std::string text = fmt::format("--- {}\n+++ {}\n", dumps_[*before].title, dumps_[dump].title);
    const std::vector<DiffRow> rows = DiffLines(dumps_[*before].text, dumps_[dump].text);
    bool follows_gap = true;
    for (size_t i = 0; i < rows.size(); ++i) {
      const bool is_shown =
          std::any_of(rows.begin() + (i - std::min(i, kContext)),
                      rows.begin() + std::min(rows.size(), i + kContext + 1),
                      [](const DiffRow& row) { return row.kind != DiffRow::Kind::kSame; });
      if (is_shown && follows_gap) text += "@@\n";
      if (is_shown)
        text += fmt::format("{}{}\n", " -+"[static_cast<int>(rows[i].kind)], rows[i].text);
      follows_gap = !is_shown;
    }
    return text;
  }

 private:
  std::vector<size_t> Shown(bool with_folded) const {
    std::vector<size_t> shown;
    for (size_t dump = 0; dump < dumps_.size(); ++dump) {
      if (with_folded || !(links_[dump].inside || links_[dump].is_unchanged)) shown.push_back(dump);
    }
    return shown;
  }

  int64_t NestedCount() const {
    return std::ranges::count_if(links_,
                                 [](const DumpLink& link) { return link.inside.has_value(); });
  }
  int64_t UnchangedCount() const {
    return std::ranges::count_if(
        links_, [](const DumpLink& link) { return link.is_unchanged && !link.inside; });
  }

  // The lines that were added, and those that were removed.
  std::optional<std::pair<int64_t, int64_t>> Changes(size_t dump) const {
    const std::optional<size_t> before = links_[dump].before;
    if (!before) return std::nullopt;
    if (links_[dump].is_unchanged) return std::pair(0, 0);
    const std::vector<DiffRow> rows = DiffLines(dumps_[*before].text, dumps_[dump].text);
    return std::pair(std::ranges::count(rows, DiffRow::Kind::kAdded, &DiffRow::kind),
                     std::ranges::count(rows, DiffRow::Kind::kRemoved, &DiffRow::kind));
  }

  // A pass that the table shows comes before one that is folded away.
  size_t Find(const std::string& name) const {
    for (const bool with_folded : {false, true}) {
      for (const size_t dump : Shown(with_folded)) {
        if (dumps_[dump].title.find(name) != std::string::npos) return dump;
      }
    }
    throw InputError("no pass has '{}' in its name", name);
  }

  const std::vector<Listing>& dumps_;
  std::vector<DumpLink> links_;
};

}  // namespace

Report PassesReport(const std::vector<Listing>& dumps, bool lists_all) {
  return PassLister(dumps).List(lists_all);
}

Report PassDiffReport(const std::vector<Listing>& dumps, const std::string& name) {
  Report report;
  report.AddCode(PassLister(dumps).Diff(name));
  return report;
}

}  // namespace loopscope::report
