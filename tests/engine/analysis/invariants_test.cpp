#include <QRegularExpression>
#include <filesystem>
#include <numeric>

#include "analysis/critical_path.h"
#include "analysis/efficiency/efficiency.h"
#include "analysis/overview.h"
#include "analysis/ownership/module_times.h"
#include "analysis/replay/prediction.h"
#include "formats/export_trace.h"
#include "formats/trace_files.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

// What must hold of the conclusions from any trace. It is checked on the small traces among the
// fixtures, and on the real ones in the folder that LOOPSCOPE_CORPUS names.
class InvariantsTest : public QObject {
  Q_OBJECT

  using Kind = Finding::Kind;
  static constexpr double kRounding = 2;

  static void AddTraces(const std::filesystem::path& folder) {
    QTest::addColumn<QString>("path");
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      static const QRegularExpression kNoTrace(QStringLiteral(
          R"(^(expected|conclusions|flops_|LICENSES$|more$|awkward$)|\.(md|onnx)$)"));
      const QString name(entry.path().filename().c_str());
      if (!name.contains(kNoTrace))
        QTest::newRow(qPrintable(name)) << QString(entry.path().c_str());
    }
  }

  static Trace Read(const std::filesystem::path& path) { return ReadTraceFiles({&path, 1}); }

  static void CheckSteps(const Analysis& analysis) {
    for (const TraceStep& step : analysis.steps()) {
      QCOMPARE(step.split.total_ns(), step.span.length());
      VERIFY(std::ranges::min(step.split.parts()) >= 0);
    }
    for (const GpuReport& report : ReportGpus(analysis, 0)) {
      int64_t explained = 0;
      for (const GapTotals& cause : report.idle) explained += cause.ns;
      QCOMPARE(explained, report.split.idle_ns);
    }
    if (analysis.devices().empty()) return;
    const std::vector<PathPart> path = CriticalPath(analysis, analysis.MedianStep());
    for (size_t part = 1; part < path.size(); ++part)
      QCOMPARE(path[part].span.begin, path[part - 1].span.end);
  }

  static void CheckShares(const Analysis& analysis, const Overview& overview) {
    const double step = static_cast<double>(overview.steps.mean.total_ns()) + kRounding;
    for (const NameCost& row : overview.kernels) QVERIFY2(row.self_ns <= step, row.name.c_str());
    for (const NameCost& row : overview.operators)
      QVERIFY2((analysis.devices().empty() ? row.self_ns : row.gpu_ns) <= step, row.name.c_str());
    double idle = 0;
    for (const Finding& finding : overview.findings) {
      QVERIFY2(finding.ns <= step || finding.kind == Kind::kBetweenSteps, finding.subject.c_str());
      if (finding.kind <= Kind::kCapture || finding.kind == Kind::kOutsideGpuWork)
        idle += finding.ns;
    }
    // Gaps are cut to a step's time, and its idle time is what its own work leaves.
    VERIFY(idle <= static_cast<double>(overview.steps.mean.idle_ns) + step / 50);
  }

  // The time that a finding's slices account for. Device work stands for the gap before it, if the
  // finding is about gaps.
  static double EvidenceOf(const Analysis& analysis, const Finding& finding) {
    const Trace& trace = analysis.trace();
    double ns = 0;
    if (finding.kind < Kind::kCapture && !finding.activity) {
      for (const GpuDevice& device : analysis.devices()) {
        for (const GpuGap& gap : device.gaps) {
          if (std::ranges::binary_search(finding.slices, gap.next))
            ns += static_cast<double>(gap.span.length());
        }
      }
      return ns;
    }
    for (const SliceId slice : finding.slices) {
      const auto step = std::ranges::find(analysis.steps(), slice, &TraceStep::slice);
      const bool is_gap = finding.activity == HostActivity::kUnrecorded && trace.IsOfDevice(slice);
      ns += static_cast<double>(step != analysis.steps().end() ? step->span.length()
                                : is_gap                       ? GapBefore(analysis, slice)
                                                               : trace.slices.duration[slice]);
    }
    return ns;
  }

  static int64_t GapBefore(const Analysis& analysis, SliceId work) {
    for (const GpuDevice& device : analysis.devices()) {
      const auto gap = std::ranges::find(device.gaps, work, &GpuGap::next);
      if (gap != device.gaps.end()) return gap->span.length();
    }
    return 0;
  }

  static void CheckEvidence(const Analysis& analysis, const Overview& overview) {
    for (const Finding& finding : overview.findings) {
      const std::string name =
          fmt::format("{} {}", static_cast<int>(finding.kind), finding.subject);
      QVERIFY2(!finding.slices.empty() && finding.slices.front() != kNoSlice, name.c_str());
      QVERIFY2(finding.span || finding.slice != kNoSlice, name.c_str());
      // These lead to an event, or to the edge of a time in which nothing is recorded.
      if (finding.is_about_memory() || finding.kind == Kind::kCapture ||
          finding.kind == Kind::kOutsideGpuWork)
        continue;
      if (finding.kind == Kind::kBetweenSteps) {
        VERIFY(static_cast<double>(finding.span.value_or(TimeSpan()).length()) >= finding.ns);
        continue;
      }
      // A straggler's cost is that of one rank's steps, and every other cost is a mean over all.
      const size_t steps = analysis.steps().size() /
                           (finding.kind == Kind::kStraggler ? analysis.ranks().size() : 1);
      QVERIFY2(EvidenceOf(analysis, finding) / static_cast<double>(steps) + kRounding >= finding.ns,
               name.c_str());
    }
  }

  static void CheckEfficiencyAndReplay(const Analysis& analysis) {
    const Efficiency efficiency = MeasureEfficiency(analysis);
    int64_t in_rows = 0;
    for (const OperatorRow& row : efficiency.operators) {
      in_rows += row.ns;
      VERIFY(row.share_of_peak().value_or(0) <= 1);
    }
    for (const KernelRow& row : efficiency.kernels) in_rows += row.ns;
    QCOMPARE(in_rows, efficiency.total_ns);
    const ModuleTimes times(analysis);
    int64_t owned = std::reduce(times.unowned_ns().begin(), times.unowned_ns().end());
    for (size_t index = 0; const ModuleTime& time : times.modules()) {
      if (analysis.ownership().modules()[index++].parent < 0)
        owned += time.forward_ns + time.backward_ns;
    }
    if (!analysis.devices().empty()) QCOMPARE(owned, efficiency.total_ns);
    const Prediction prediction = Predict(ReplayGraph(analysis), {});
    VERIFY(std::abs(prediction.replayed_ns - prediction.measured_ns) <=
           0.02 * prediction.measured_ns);
  }

  // Our own exports have only slices and arguments, from which the dialects read the same again.
  static void CheckExport(const Analysis& analysis) {
    if (analysis.trace().sources.size() > 1) return;
    const Scratch scratch;
    ExportTrace(analysis.trace(), scratch.Path("t.json"), {});
    const Trace back = Read(scratch.Path("t.json"));
    const Analysis again(back);
    QCOMPARE(again.devices().size(), analysis.devices().size());
    QCOMPARE(again.ranks().size(), analysis.ranks().size());
    VERIFY(StatisticsOf(again.steps()).mean.parts() == StatisticsOf(analysis.steps()).mean.parts());
  }

  static void CheckTrace() {
    QFETCH(const QString, path);
    const Trace trace = Read(path.toStdString());
    const Analysis analysis(trace);
    if (analysis.steps().empty()) {
      VERIFY(trace.size() == 0);
      return;
    }
    const Overview overview = MakeOverview(analysis, 1000);
    CheckSteps(analysis);
    CheckEfficiencyAndReplay(analysis);
    CheckShares(analysis, overview);
    CheckEvidence(analysis, overview);
    CheckExport(analysis);
  }

 private Q_SLOTS:
  void OnSmallTraces_data() { AddTraces(ProjectFile("tests/fixtures/traces")); }
  void OnSmallTraces() { CheckTrace(); }

  void OnRealTraces_data() {
    const std::filesystem::path folder = qgetenv("LOOPSCOPE_CORPUS").toStdString();
    if (folder.empty()) QSKIP("LOOPSCOPE_CORPUS is not set");
    AddTraces(folder);
  }
  void OnRealTraces() { CheckTrace(); }
};
LOOPSCOPE_TEST(InvariantsTest);

}  // namespace loopscope::test

#include "invariants_test.moc"
