#include "analysis/summary.h"
#include "formats/export_trace.h"
#include "formats/read_trace.h"
#include "tests/harness/harness.h"
#include "tests/harness/traces.h"

namespace loopscope::test {

class ReportsTest : public QObject {
  Q_OBJECT

  static Lines Totals(const Trace& trace, GroupBy group_by = GroupBy::kName) {
    Summary summary(group_by);
    summary.Add(trace);
    Lines lines;
    for (const SummaryRow& row : summary.Rows())
      lines.push_back(fmt::format("{}{} {} {}", row.name, row.shape, row.count, row.total_ns));
    return lines;
  }

  static constexpr const char* kTvmJson = R"json({"calls":[
    {"Name":{"string":"conv"},"Duration (us)":{"microseconds":12.5},"Count":{"count":1},"Argument Shapes":{"string":"f[1, 3]"}},
    {"Name":{"string":"conv"},"Duration (us)":{"microseconds":1e+03},"Count":{"count":1},"Argument Shapes":{"string":"f[2, 3]"}},
    {"Name":{"string":"=add"},"Duration (us)":{"microseconds":2},"Count":{"count":1},"Percent":{"percent":nan}}],
    "device_metrics":{},"configuration":{}})json";

 private Q_SLOTS:
  void TvmJsonIsATableAndNoTimeline() {
    const Trace trace = TraceOf(kTvmJson);
    QCOMPARE(Totals(trace), (Lines{"conv 2 1012500", "=add 1 2000"}));
    QCOMPARE(Totals(trace, GroupBy::kShape).at(0), "convf[2, 3] 1 1000000");
    QCOMPARE(trace.tables.at(0).rows.at(2).cells, (Lines{"=add", "2", "1", "", "nan"}));
    VERIFY(trace.size() == 0);
    QVERIFY(trace.tracks.empty());

    const std::string text = kTvmJson;
    QCOMPARE(Totals(TraceOf(text + text)), (Lines{"conv 4 2025000", "=add 2 4000"}));
    const Trace cut = TraceOf(text.substr(0, text.find("=add")));
    VERIFY(Totals(cut) == Lines{"conv 2 1012500"});
    VERIFY(ProblemLines(cut) == Lines{"cut_short 1"});
  }

  void TvmCsvAsASpreadsheetSavesIt() {
    for (const char* text : {"Argument Shapes,Count,Duration (us),Name\n\"f[1, "
                             "3]\",1,12.5,\"conv\"\n,1,1e+03,\"conv\"\n",
                             "\xEF\xBB\xBF"
                             "Argument Shapes;Count;Duration (us);Name\r\nf[1, "
                             "3];1;12,5;conv\r\n;1;1,00E+03;conv\r\n\r\n"})
      QCOMPARE(Totals(TraceOf(text)), Lines{"conv 2 1012500"});
    for (const char* text :
         {"Name , Count, Duration (us)\na, 2.0,\"1,200\"\n , \n",
          "Count, Name, Duration (us)\n2, a , 1200\n", "Name;Count;Duration (us)\na;2;1.200,00\n"})
      QCOMPARE(Totals(TraceOf(text)), Lines{"a 2 1200000"});
    QCOMPARE(SliceLines(TraceOf("name,start_ns,duration_ns\na,1.2E+06,\"1,500\"\n-,-,-\n")),
             SliceLines(TraceOf("name,start_ns,duration_ns\na,1200000,1500\n")));
    QCOMPARE(ProblemLines(TraceOf("Name,Duration (us)\na,soon\n")), Lines{"bad_rows 1"});
  }

  void GroupedThousandsKeepTheirValue() {
    const Lines plain = SliceLines(TraceOf("name,start_ns,duration_ns\na,22000,11783000\n"));
    for (const std::string row :
         {"a;22.000;11.783.000", "a;22\u00A0000;11\u202F783\u202F000", "a;22.000,00;11783000.000"})
      QCOMPARE(SliceLines(TraceOf("name;start_ns;duration_ns\n" + row + "\n")), plain);
    QCOMPARE(SliceLines(TraceOf("name,start_ns,duration_ns\na,22000.000,11783000\n")), plain);
    QCOMPARE(ProblemLines(TraceOf("name;start_ns;duration_ns\na;1.2.2024;5\n")),
             Lines{"missing_starts 1"});
    // A column of fractions keeps its one point as the decimal mark.
    QCOMPARE(Totals(TraceOf("Name;Count;Duration (us)\na;1.200;1.200\n")), Lines{"a 1200 1200"});
  }

  void OnertSummaryHasARowForEachOperator() {
    const Trace trace = TraceOf(R"({"Execution_Data":{"memory":{"Graph":{"Avg_Size":9}},
      "ruy":{"@0 Conv2D":{"Avg_Time":30,"Max_Time":40,"Min_Time":20}},"runtime":{"Graph":{"Avg_Time":35}}}})");
    QCOMPARE(Totals(trace), Lines{"@0 Conv2D 1 30000"});
    QCOMPARE(Totals(trace, GroupBy::kCategory), Lines{"ruy 1 30000"});
    QCOMPARE(trace.sources[0].metadata.at("whole_runs"),
             R"([{"Name":"Graph","Backend":"runtime","Avg_Time":35}])");
    QCOMPARE(Totals(ReadTraceFile(ProjectFile("tests/fixtures/traces/onert_trace.json"))),
             Lines{"$0 subg @0 Conv2D 1 95000"});
    QCOMPARE(Totals(TraceOf("Name,Backend,Avg_Time\nGraph,runtime,35\nAdd,cpu,30\n")),
             Lines{"Add 1 30000"});
    QCOMPARE(Totals(TraceOf(R"({"Execution_Data":{"cpu":{"a":{"Avg_Time":3},"b":{"Avg_Time":4)")),
             Lines{"a 1 3000"});
  }

  void EveryOnertSessionIsKept() {
    const Trace trace = ReadTraceFile(ProjectFile("tests/fixtures/traces/onert_two_sessions.json"));
    QCOMPARE(Totals(trace), (Lines{"$0 session $0 subgraph $0 Conv2D 1 900000",
                                   "$1 session $0 subgraph $0 Conv2D 1 100000"}));
    QCOMPARE(ProblemLines(trace), Lines());

    std::string unnamed;
    for (const int micros : {3, 2, 1})
      unnamed +=
          R"({"Execution_Data":{"cpu":{"Add":{"Avg_Time":)" + std::to_string(micros) + "}}}}";
    QCOMPARE(Totals(TraceOf(unnamed)),
             (Lines{"$0 session Add 1 3000", "$1 session Add 1 2000", "$2 session Add 1 1000"}));
    const Trace cut = TraceOf(unnamed.substr(0, unnamed.rfind("Add")));
    VERIFY(Totals(cut).size() == 2);
    VERIFY(ProblemLines(cut) == Lines{"cut_short 1"});
  }

  void ATableIsExportedOnlyAsCsv() {
    const Scratch scratch;
    const Trace trace = TraceOf(kTvmJson);
    ExportTrace(trace, scratch.Path("t.csv"), {});
    QCOMPARE(Totals(ReadTraceFile(scratch.Path("t.csv"))), Totals(trace));
    VERIFY_FAILS(ExportTrace(trace, scratch.Path("t.json"), {}), "is no timeline");
  }

  void ASpreadsheetsAdditionsChangeNothing() {
    const Lines clean{"Sum 1 5000", "conv 1 5000"};
    const std::string rows = "conv,cpu0,5\nSum,cpu0,5\n";
    for (const std::string& head : Lines{"sep=,\nName,Device,Duration (us)\n",
                                         "My report,,\n\n,,\nName,Device,Duration (us)\n",
                                         "NAME , device,duration(us) \r\n"}) {
      const Trace trace = TraceOf(head + rows);
      QCOMPARE(Totals(trace), clean);
      QCOMPARE(ProblemLines(trace), Lines());
    }
    for (const char* total : {"Total,,10", ",Total:,12", "Summe,,10", ",,10", "Grand total,cpu0,10",
                              "Mittelwert,,5", "-----\nSum,,10"}) {
      const Trace trace = TraceOf("Name,Device,Duration (us)\n" + rows + total);
      QCOMPARE(Totals(trace), clean);
      QCOMPARE(ProblemLines(trace), Lines{"total_rows 1"});
    }
    const Trace slices =
        TraceOf("sep=;\nExport;;\nName;Start NS;Duration_ns\nTotal;1;2\nb;4;3\nTotal;;5\n");
    QCOMPARE(SliceLines(slices), (Lines{"Total 1+2", "b 4+3"}));
    QCOMPARE(ProblemLines(slices), Lines{"total_rows 1"});
    QCOMPARE(ProblemLines(
                 TraceOf("name,start_ns,duration_ns\na,2.41367E+15,5\nb,2.413670000000512e15,5\n")),
             Lines{"rounded_starts 1"});
  }
};
LOOPSCOPE_TEST(ReportsTest);

}  // namespace loopscope::test

#include "reports_test.moc"
