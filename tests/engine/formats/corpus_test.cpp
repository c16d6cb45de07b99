#include "analysis/summary.h"
#include "formats/export_trace.h"
#include "formats/read_trace.h"
#include "support/file.h"
#include "support/json.h"
#include "tests/harness/harness.h"
#include "tests/harness/traces.h"

namespace loopscope::test {

// Real traces, in the folder that LOOPSCOPE_CORPUS names. CONTRIBUTING.md has its layout.
class CorpusTest : public QObject {
  Q_OBJECT

  static void CheckRows(const std::vector<SummaryRow>& rows, const Json& expected) {
    for (const Json& wanted : expected) {
      SummaryRow both;  // The expected values add the host's side and the device's.
      for (const SummaryRow& row : rows) {
        if (row.name == wanted["name"].get<std::string>()) both.Add(row);
      }
      QCOMPARE(both.count, wanted["count"].get<int64_t>());
      QCOMPARE(both.total_ns, wanted["total_ns"].get<int64_t>());
      if (wanted.contains("self_ns")) QCOMPARE(both.self_ns, wanted["self_ns"].get<int64_t>());
    }
  }

  static void CheckNsight(const Trace& trace, const Json& expected) {
    std::map<std::string, int64_t> counts;
    for (SliceId slice = 0; slice < trace.size(); ++slice) {
      ++counts[trace.Category(slice)];
      if (trace.Category(slice) == "kernel" && trace.LaunchOf(slice) != kNoSlice)
        ++counts["launched"];
    }
    for (const auto& [table, category] :
         {std::pair("KERNEL", "kernel"), std::pair("RUNTIME", "cuda_runtime"),
          std::pair("MEMCPY", "gpu_memcpy"), std::pair("MEMSET", "gpu_memset"),
          std::pair("SYNCHRONIZATION", "cuda_sync")})
      QCOMPARE(counts[category],
               expected["rows"][std::string("CUPTI_ACTIVITY_KIND_") + table].get<int64_t>());
    QCOMPARE(counts["user_annotation"], expected["rows"]["NVTX_EVENTS"].get<int64_t>());
    QCOMPARE(counts["launched"], expected["kernels_with_launch"].get<int64_t>());
  }

 private Q_SLOTS:
  void GivesItsValuesAndSurvivesExport_data() {
    const std::filesystem::path folder = qgetenv("LOOPSCOPE_CORPUS").toStdString();
    if (folder.empty()) QSKIP("LOOPSCOPE_CORPUS is not set");
    QTest::addColumn<QString>("path");
    QTest::addColumn<QString>("values");
    int files = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (!entry.path().filename().string().starts_with("expected")) continue;
      const Json all = Json::parse(ReadFile(entry.path()));
      for (const auto& [name, values] : all.items()) {
        QTest::newRow(name.c_str()) << QString((entry.path().parent_path() / name).c_str())
                                    << QString(JsonText(values).c_str());
        ++files;
      }
    }
    VERIFY(files > 0);
  }

  void GivesItsValuesAndSurvivesExport() {
    QFETCH(const QString, path);
    QFETCH(const QString, values);
    const Json expected = Json::parse(values.toStdString());
    const Trace trace = ReadTraceFile(path.toStdString());
    const Trace totals = ReadTraceFile(path.toStdString(), Detail::kTotals);
    VERIFY(SliceLines(totals) == SliceLines(trace));
    VERIFY(totals.slices.self == trace.slices.self);
    VERIFY(ProblemLines(totals) == ProblemLines(trace));
    Summary summary(GroupBy::kName);
    summary.Add(trace);
    for (const char* key : {"slices", "TYPE_SLICE_BEGIN"}) {
      if (expected.contains(key)) QCOMPARE(summary.slices(), expected[key].get<int64_t>());
    }
    for (const char* key : {"top", "top_kernels_by_short_name"})
      CheckRows(summary.Rows(), expected.value(key, Json::array()));
    if (expected.contains("has_problems"))
      QCOMPARE(!trace.problems.empty(), expected["has_problems"].get<bool>());
    if (expected.contains("rows")) CheckNsight(trace, expected);

    const Scratch scratch;
    const Lines whole = WholeSliceLines(trace);
    for (const char* name : {"t.json", "t.csv", "t.sqlite"}) {
      ExportTrace(trace, scratch.Path(name), {});
      const Lines back = WholeSliceLines(ReadTraceFile(scratch.Path(name)));
      QCOMPARE(back.size(), whole.size());
      for (size_t i = 0; i < whole.size(); ++i) QCOMPARE(name + back[i], name + whole[i]);
    }
  }
};
LOOPSCOPE_TEST(CorpusTest);

}  // namespace loopscope::test

#include "corpus_test.moc"
