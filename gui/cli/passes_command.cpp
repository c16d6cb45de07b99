#include "analysis/line_diff.h"
#include "cli/commands.h"
#include "cli/table.h"
#include "record/pipeline.h"

namespace loopscope::gui {
namespace {

class PassLister {
 public:
  explicit PassLister(std::vector<Listing> dumps)
      : dumps_(std::move(dumps)), links_(LinkDumps(dumps_)) {}

  void PrintAsJson(bool with_folded) const {
    const auto name = [this](std::optional<size_t> dump) {
      return dump ? Json(dumps_[*dump].title) : Json();
    };
    Json passes = Json::array();
    for (const size_t dump : Shown(with_folded)) {
      const auto changes = Changes(dump);
      passes.push_back({{"file", dumps_[dump].title},
                        {"before", name(links_[dump].before)},
                        {"inside", name(links_[dump].inside)},
                        {"lines", SplitLines(dumps_[dump].text).size()},
                        {"added", changes ? Json(changes->first) : Json()},
                        {"removed", changes ? Json(changes->second) : Json()},
                        {"unchanged", links_[dump].is_unchanged}});
    }
    PrintJson({{"files", dumps_.size()},
               {"nested", NestedCount()},
               {"unchanged", UnchangedCount()},
               {"passes", std::move(passes)}});
  }

  void PrintAsTable(bool with_folded) const {
    QList<QStringList> rows{{Cli::tr("Pass"), Cli::tr("Lines"), Cli::tr("Compared with")}};
    for (const size_t dump : Shown(with_folded)) {
      const DumpLink& link = links_[dump];
      QString lines = QString::number(SplitLines(dumps_[dump].text).size());
      if (const auto changes = Changes(dump))
        lines = link.is_unchanged ? Cli::tr("no change")
                                  : Cli::tr("+%1 −%2").arg(changes->first).arg(changes->second);
      rows.append({QString(link.inside ? 2 : 0, u' ') + ToQt(dumps_[dump].title), lines,
                   link.before ? ToQt(dumps_[*link.before].title) : QString()});
    }
    PrintTable("lrl", rows);
    if (with_folded || NestedCount() + UnchangedCount() == 0) return;
    Print(Cli::tr("Folded away: %1 in nested builds, and %2 unchanged. --all lists them.")
              .arg(NestedCount())
              .arg(UnchangedCount()));
  }

  // Each changed line with two lines around it, as in a unified diff.
  void PrintDiff(const std::string& name) const {
    constexpr size_t kContext = 2;
    const size_t dump = Find(name);
    const std::optional<size_t> before = links_[dump].before;
    if (!before) throw InputError("{} is the first dump of its module", dumps_[dump].title);
    fmt::print("--- {}\n+++ {}\n", dumps_[*before].title, dumps_[dump].title);
    const std::vector<DiffRow> rows = DiffLines(dumps_[*before].text, dumps_[dump].text);
    bool follows_gap = true;
    for (size_t i = 0; i < rows.size(); ++i) {
      const bool is_shown =
          std::any_of(rows.begin() + (i - std::min(i, kContext)),
                      rows.begin() + std::min(rows.size(), i + kContext + 1),
                      [](const DiffRow& row) { return row.kind != DiffRow::Kind::kSame; });
      if (is_shown && follows_gap) fmt::print("@@\n");
      if (is_shown) fmt::print("{}{}\n", " -+"[static_cast<int>(rows[i].kind)], rows[i].text);
      follows_gap = !is_shown;
    }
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

  std::vector<Listing> dumps_;
  std::vector<DumpLink> links_;
};

}  // namespace

int PassesCommand(Usage& usage) {
  usage.AddOption("all", Cli::tr("Also lists nested builds, and passes that changed nothing."));
  usage.AddOption("diff", Cli::tr("Prints the changes of the first pass with this in its name."),
                  "NAME");
  usage.AddJsonOption();
  const std::string folder =
      usage.Parse("FOLDER", Cli::tr("A folder that TVM's DumpIR wrote."))[0].toStdString();
  if (usage.Has("diff") && usage.Has("json")) throw InputError("--diff has no JSON form");
  std::vector<Listing> dumps = ReadPipeline(folder, {});
  if (dumps.empty())
    throw InputError("this is not a folder with two or more files such as 012_FuseOps.py")
        .InFile(folder);
  const PassLister lister(std::move(dumps));
  if (usage.Has("diff")) {
    lister.PrintDiff(usage.Text("diff").toStdString());
  } else {
    usage.Has("json") ? lister.PrintAsJson(usage.Has("all"))
                      : lister.PrintAsTable(usage.Has("all"));
  }
  return kExitDone;
}

}  // namespace loopscope::gui
