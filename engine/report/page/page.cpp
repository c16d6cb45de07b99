#include "report/page/page.h"

#include "analysis/line_diff.h"
#include "analysis/stack_profiles.h"
#include "attribution/heat.h"
#include "attribution/sampled_paths.h"
#include "formats/anonymiser.h"
#include "platform/libraries.h"
#include "report/page/charts.h"
#include "report/results/compare.h"
#include "report/results/efficiency.h"
#include "report/results/gpu.h"
#include "report/results/memory_history.h"
#include "report/results/modules.h"
#include "report/results/overview.h"
#include "report/results/problems.h"
#include "report/results/ranks.h"
#include "report/results/recording_changes.h"
#include "report/results/recording_loops.h"
#include "report/results/run.h"
#include "report/results/stacks.h"
#include "report/results/steps.h"
#include "report/results/summary.h"
#include "support/file.h"
#include "support/text.h"
#include "support/version.h"

namespace loopscope::report {
namespace {

constexpr RowLimit kPageRows{25, 25};

// A record as the page may show it. Reports shorten names, after which the rules of anonymising
// might not know a path for one. So a trace is anonymised before it is analysed, and every text
// again.
class Subject {
 public:
  Subject(const AnalysedRecord& given, bool anonymise) : given_(given) {
    if (!anonymise) return;
    const Trace& trace = given.record.trace;
    anonymiser_ = MakeAnonymiser(trace);
    if (given.record.run || trace.size() == 0) return;
    analysis_.emplace(trace_.emplace(Extracted(trace, {}, anonymiser_.get())),
                      given.analysis.choice());
  }

  const Record& record() const { return given_.record; }
  const Analysis& analysis() const { return analysis_ ? *analysis_ : given_.analysis; }
  bool has_stacks() const {
    return record().trace.is_of_stacks() || record().trace.is_of_snapshots();
  }
  bool has_timeline() const {
    return record().trace.has_traced_work() && !analysis().steps().empty();
  }
  std::string Filtered(std::string_view text) const {
    return anonymiser_ ? anonymiser_->Text(text) : std::string(text);
  }
  // The names of its files, which may say much, unless it is anonymised.
  Message Title() const {
    const std::vector<Source>& sources = record().trace.sources;
    if (anonymiser_) return {};
    const std::filesystem::path path = sources.empty() ? "" : sources[0].path;
    const std::string name = (path.empty() ? record().program.path : path.string());
    const Message first = std::filesystem::path(name).filename().string();
    return sources.size() > 1 ? Tr("%1 and %n more", sources.size() - 1).Arg(first) : first;
  }

 private:
  const AnalysedRecord& given_;
  std::unique_ptr<TraceRewriter> anonymiser_;
  std::optional<Trace> trace_;
  std::optional<Analysis> analysis_;
};

class PageWriter {
 public:
  PageWriter(const Subject& shown, const Subject* baseline) : shown_(shown), baseline_(baseline) {}

  std::string Write() && {
    AddProblems();
    if (baseline_ != nullptr) AddComparison(*baseline_);
    if (record_.run) AddSection(Tr("Run"), ProfileReport(record_, *record_.run, nullptr));
    if (const std::optional<OpenedRecording> opened = AsRecording(record_))
      AddSection(Tr("Loops"), RecordingLoopsReport(*opened, times_));
    AddSources();
    if (shown_.has_stacks()) AddStacks();
    if (shown_.has_timeline()) AddTimelineAnalyses();
    AddFlameGraph();
    if (shown_.has_timeline() && Holds<OpenedTraces>(record_)) AddTraceTables();
    if (!record_.trace.tables.empty()) AddSummary();
    if (links_.empty()) throw InputError("there are no times to report");
    return Document();
  }

 private:
  std::string Escaped(const Message& message) const { return HtmlText(filter_(message.Text())); }

  void OpenSection(const Message& title) {
    const std::string id = fmt::format("s{}", ++sections_);
    links_ += fmt::format(R"(<a href="#{}">{}</a>)", id, Escaped(title));
    body_ += fmt::format("<h2 id=\"{}\">{}</h2>\n", id, Escaped(title));
  }
  void AddSection(const Message& title, const Report& report) {
    OpenSection(title);
    body_ += RenderHtml(report, filter_);
  }
  void AddChart(const Message& title, const Messages& caption, const Chart& chart) {
    OpenSection(title);
    body_ += fmt::format(
        R"(<p>{}</p>
<div class="chart"><div class="controls"><input type="search" placeholder="{}"><label><input type="checkbox">{}</label><button>{}</button><span class="hint">{}</span></div>
<script type="application/json">{}</script></div>
)",
        Escaped(Sentences(caption)), Escaped(Tr("Find a name")), Escaped(Tr("Python frames")),
        Escaped(Tr("Show all")),
        Escaped(Tr("Click a box to zoom to it. Drag to pan, and hold Ctrl and scroll to zoom.")),
        chart.Text());
  }

  void AddProblems() {
    for (const Subject* subject : {baseline_, &shown_}) {
      if (subject == nullptr) continue;
      const Message side = baseline_ == nullptr ? Message() : SideName(subject == baseline_);
      for (const Problem& problem : subject->record().trace.problems)
        body_ += fmt::format("<p class=\"problem\">{}</p>\n",
                             Escaped(Join({side, ProblemText(problem)}, ": ")));
    }
  }
  static Message SideName(bool is_baseline) { return is_baseline ? Tr("Before") : Tr("After"); }

  void AddComparison(const Subject& before) {
    if (before.has_stacks() != shown_.has_stacks())
      throw InputError("only one of the two has a timeline");
    if (shown_.has_stacks())
      return AddSection(Tr("Comparison"), StackChangesReport(StacksOf(before.record().trace),
                                                             StacksOf(record_.trace), kPageRows));
    const std::optional<OpenedRecording> was = AsRecording(before.record());
    const std::optional<OpenedRecording> is = AsRecording(record_);
    const bool lacks_trace = (was && !before.has_timeline()) || (is && !shown_.has_timeline());
    if (lacks_trace && !(was && is))
      throw InputError("a recording without a trace can be compared only with another recording");
    Report report;
    if (!lacks_trace)
      report = CompareReport({before.record(), before.analysis()}, {record_, analysis_})
                   .ToReport(kPageRows);
    if (was && is)
      AddRecordingChanges(*was, Attribution(before.record()), *is, times_, kPageRows, report);
    AddSection(Tr("Comparison"), report);
    body_ +=
        fmt::format("<p>{}</p>\n",
                    Escaped(Tr("Unless they show both, the sections below are of the later one.")));
  }

  void AddStacks() {
    Report report;
    if (record_.trace.is_of_stacks()) report = FunctionsReport(StacksOf(record_.trace), kPageRows);
    for (const auto& [name, history] : SnapshotDevices(record_.trace)) {
      const Moment peak = PeakOf(*history);
      AddSnapshotDevice(*history, name, peak, peak, kPageRows, report);
    }
    AddSection(record_.trace.is_of_stacks() ? Tr("Functions") : Tr("Memory"), report);
  }

  void AddTimelineAnalyses() {
    constexpr size_t kTopRows = 10;
    if (!record_.run || !analysis_.devices().empty())
      AddSection(Tr("Findings"), OverviewReport(analysis_, MakeOverview(analysis_, kTopRows)));
    Chart chart(filter_);
    const bool has_both = baseline_ != nullptr && baseline_->has_timeline();
    if (has_both) chart.AddMedianStep(baseline_->analysis(), SideName(true));
    chart.AddMedianStep(analysis_, has_both ? SideName(false) : Message());
    const TraceStep& step = analysis_.steps()[analysis_.MedianStep()];
    Messages caption{Tr("The whole recording, since it has no steps.")};
    if (analysis_.has_steps())
      caption = {has_both ? Tr("The median step of each side, at one scale.")
                          : Tr("The median step, %1, until its work ends.")
                                .Arg(analysis_.trace().Name(step.slice))};
    if (const std::string rank = analysis_.LabelAmongRanks(step.rank); !rank.empty())
      caption.push_back(Tr("That is on %1.").Arg(rank));
    if (chart.left_out() > 0)
      caption.push_back(Tr("The shortest %Ln slice(s) are left out, so a gap here may not be one.",
                           chart.left_out()));
    AddChart(Tr("Timeline"), caption, chart);
  }

  std::optional<FlameTree> MakeFlameTree(Messages& caption) const {
    if (shown_.has_stacks()) {
      const StackProfile own = StacksOf(record_.trace);
      caption = {StacksText(own)};
      if (baseline_ == nullptr) return FlameTree(own, false);
      const auto [was, is] = OnOneTree(StacksOf(baseline_->record().trace), own);
      return FlameTree(is, false, &was);
    }
    if (const std::optional<OpenedRecording> opened = AsRecording(record_)) {
      caption = {Tr("The processor time, by function and loop.")};
      return FlameTree(SampledPaths(*opened, times_), false);
    }
    if (!shown_.has_timeline()) return std::nullopt;
    const bool has_device = !analysis_.devices().empty();
    caption = {has_device ? Tr("The device's time, under the calls that launched it.")
                          : Tr("The host's time."),
               analysis_.has_steps() ? Tr("It is that of an average step.") : Message()};
    const bool can_compare = baseline_ != nullptr && baseline_->has_timeline() &&
                             CanCompareParts(baseline_->record(), record_);
    return FlameTree(analysis_, {.of_gpu = has_device},
                     can_compare ? &baseline_->analysis() : nullptr);
  }

  void AddFlameGraph() {
    Messages caption;
    const std::optional<FlameTree> tree = MakeFlameTree(caption);
    if (!tree || tree->nodes()[0].total_ns <= 0) return;
    if (tree->has_baseline()) caption.push_back(Tr("Orange has grown, and blue has shrunk."));
    Chart chart(filter_);
    chart.AddFlameGraph(*tree);
    AddChart(Tr("Flame graph"), caption, chart);
  }

  void AddTraceTables() {
    constexpr double kLeastShare = 0.005;
    constexpr size_t kGaps = 10;
    const Message doubt = Doubt(record_.trace.problems);
    AddSection(Tr("Efficiency"),
               EfficiencyReport(analysis_, MeasureEfficiency(analysis_), kPageRows));
    AddSection(Tr("Modules"), ModulesReport(analysis_, kLeastShare));
    if (!analysis_.devices().empty()) {
      GpuTables tables;
      tables.AddAll(analysis_, kGaps, false);
      AddSection(Tr("GPU"), tables.ToReport(doubt));
    }
    if (analysis_.ranks().size() < 2) return;
    RankSummary ranks;
    ranks.Add(analysis_);
    AddSection(Tr("Ranks"), RanksReport(ranks.Report(), kPageRows, doubt));
  }

  void AddSummary() {
    Summary summary(GroupBy::kName, false);
    summary.Add(record_.trace);
    AddSection(Tr("Summary"), SummaryReport(summary, {.max_rows = 4 * kPageRows.for_people}));
  }

  void AddSources() {
    constexpr size_t kMostFiles = 5;
    constexpr double kLeastShare = 0.02;
    // A model's source is only a listing that was made from it.
    if (record_.run && !record_.program.HasFrameOf(FrameKind::kOperator))
      AddSource(record_.program.path, record_.program.source, HeatOfSource(record_, times_));
    if (!record_.recording) return;
    size_t files = 0;
    for (int index = 0; const Recording::File& file : record_.recording->files) {
      const std::map<int, double> heat = HeatOfFile(record_.program, times_, index++);
      const bool is_hot =
          std::ranges::any_of(heat, [](const auto& line) { return line.second >= kLeastShare; });
      if (is_hot && !file.text.empty() && files++ < kMostFiles)
        AddSource(file.path, file.text, heat);
    }
  }

  // Of a long file, only the lines around those that have time.
  void AddSource(const std::string& path, const std::string& text,
                 const std::map<int, double>& heat) {
    constexpr int kLongFile = 1000;
    constexpr int kContext = 5;
    constexpr size_t kLongestLine = 400;
    const bool is_long = std::ranges::count(text, '\n') > kLongFile;
    OpenSection(std::filesystem::path(filter_(path)).filename().string());
    body_ += "<div class=\"table source\"><table>\n";
    int number = 0;
    for (std::string_view line : SplitLines(text)) {
      const auto near = heat.lower_bound(++number - kContext);
      if (is_long && (near == heat.end() || near->first > number + kContext)) continue;
      if (line.ends_with('\r')) line.remove_suffix(1);
      const double share = heat.contains(number) ? heat.at(number) : 0;
      body_ += fmt::format(
          R"(<tr><td class="number" style="--share:{:.1f}%">{}</td><td class="number line">{}</td><td>{}</td></tr>)"
          "\n",
          100 * share, share > 0 ? HtmlText(FormatShare(share)) : "", number,
          HtmlText(ElideMiddle(filter_(std::string(line)), kLongestLine, kLongestLine / 2)));
    }
    body_ += "</table></div>\n";
  }

  std::string Document() const {
    const std::filesystem::path parts = platform::ResourceFolder() / "report";
    Message title = shown_.Title();
    if (baseline_ != nullptr && !title.empty())
      title = Tr("%1 against %2").Arg(title, baseline_->Title());
    if (title.empty()) title = Tr("Performance report");
    std::string language(CurrentLanguage().code);
    std::ranges::replace(language, '_', '-');
    return fmt::format(
        R"(<!doctype html>
<html lang="{0}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{1}</title>
<style>
{2}{3}</style>
</head>
<body>
<nav>{4}</nav>
<main class="loopscope">
<h1>{1}</h1>
{5}<footer>Loopscope {6}</footer>
</main>
<script>
{7}</script>
</body>
</html>
)",
        language, Escaped(title), ReadFile(parts / "tables.css"), ReadFile(parts / "page.css"),
        links_, body_, LoopscopeVersion(), ReadFile(parts / "chart.js"));
  }

  const Subject& shown_;
  const Subject* baseline_;
  const Record& record_ = shown_.record();
  const Analysis& analysis_ = shown_.analysis();
  const Attribution times_{record_};
  const TextFilter filter_ = [this](std::string_view text) {
    return shown_.Filtered(baseline_ != nullptr ? baseline_->Filtered(text) : std::string(text));
  };
  int sections_ = 0;
  std::string links_;
  std::string body_;
};

}  // namespace

std::string ReportPage(const AnalysedRecord& shown, const PageOptions& options) {
  const Subject subject(shown, options.anonymise);
  std::optional<Subject> baseline;
  if (options.baseline != nullptr) baseline.emplace(*options.baseline, options.anonymise);
  return PageWriter(subject, baseline ? &*baseline : nullptr).Write();
}

void CheckPageName(const std::filesystem::path& path) {
  const std::string extension = Lowered(path.extension().string());
  if (extension != ".html" && extension != ".htm")
    throw InputError("the name must end in .html").InFile(path);
}

}  // namespace loopscope::report
