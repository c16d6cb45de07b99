#include <QRegularExpression>

#include "attribution/frame_times.h"
#include "record/record_file.h"
#include "support/file.h"
#include "support/json.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

class RecordTest : public QObject {
  Q_OBJECT

  static std::string Saved() { return ReadFile(ProjectFile("tests/fixtures/saved_run_v1.json")); }
  static std::string SavedWith(const char* from, const char* to) {
    return QString::fromStdString(Saved()).replace(from, to).toStdString();
  }

 private Q_SLOTS:
  void SavingAndReopeningChangesNothing() {
    const Record record = RunOnce(ReadFile(ProjectFile("tests/fixtures/nested_calls.tvms")),
                                  {.repeat = 2, .check = true})
                              .record;
    const std::string bytes = EncodeRecord(record);
    const Record back = DecodeRecord(bytes);
    QCOMPARE(EncodeRecord(back), bytes);
    QCOMPARE(back.trace.slices.start, record.trace.slices.start);
    QCOMPARE(back.trace.slices.frame, record.trace.slices.frame);
    QCOMPARE(back.program.source, record.program.source);
  }

  void SamplesAreSavedWhereTheirSlicesAre() {
    Record record = DecodeRecord(Saved());
    QVERIFY(!record.samples);
    SampleTableBuilder table;
    table.Add({500, table.AddThread({1, 2, "Worker 0"}), 0x7FFF'FFFF'FFF1,
               table.AddStack(std::vector<uint64_t>{8, 9}), 250});
    record.samples = std::move(table).Finish();
    record.trace.sources.at(0).offset = 70;
    const std::string bytes = EncodeRecord(record);
    const SampleTable back = DecodeRecord(bytes).samples.value_or(SampleTable());
    QCOMPARE(back.time.at(0), 570);
    QCOMPARE(back.address.at(0), 0x7FFF'FFFF'FFF1);
    QCOMPARE(back.CallersOf(0), (std::vector<uint64_t>{8, 9}));
    const Record damaged = DecodeRecord(
        QString::fromStdString(bytes).replace(R"("thread":[0])", R"("thread":[5])").toStdString());
    VERIFY_CONTAINS(damaged.trace.problems.at(0).message, "a sample has no such thread");
  }

  void AdviceOfALaterKindIsNotTakenForAKnownOne() {
    const Record record =
        DecodeRecord(SavedWith("\"wall_ns\":[", R"("advice":[{"kind":"new"}],"wall_ns":[)"));
    QCOMPARE(ToString(record.run.value_or(RunInfo()).advice.at(0).kind), "unknown");
  }

  // The fixture was written by the first release. It must open in every later one.
  void FormatOneOpensWhole() {
    const Record record = DecodeRecord(Saved());
    const RunInfo run = record.run.value_or(RunInfo());
    VERIFY(run.wall_ns.size() == 2);
    VERIFY(run.settings.function == "main");
    QVERIFY(run.check && run.check->passed);
    QCOMPARE(record.program.Find(record.program.StartFrame())->label, "function main");
    QCOMPARE(record.program.frames.at(2).properties.at(3).children.at(2).value, "1.5, -2");
    QCOMPARE(record.program.builder_events.at(0).kind, "enter");
    QCOMPARE(CallSites(record).size(), 2);
    QCOMPARE(CallSites(record)[0].backend, "llvm");
  }

  // This one has samples, listings, trials and tensors too. A later release may only add to it.
  void NoValueOfFormatOneIsLost() {
    const std::string saved = ReadFile(ProjectFile("tests/fixtures/saved_loops_v1.json"));
    const Json before = Json::parse(saved).flatten();
    const Json after = Json::parse(EncodeRecord(DecodeRecord(saved))).flatten();
    QVERIFY(before.contains("/loopscope/run/kernels/1/parallel/0/workers"));
    for (const auto& [path, value] : before.items())
      QVERIFY2(after.contains(path) && after[path] == value, path.c_str());
  }

  void DamagedRunsKeepTheirSlicesAndSayWhy() {
    for (const auto& [bytes, reason] :
         {std::pair(Saved().substr(0, Saved().size() / 2), "it is missing"),
          std::pair(SavedWith("\"wall_ns\":[", "\"wall_ns\":[\"x\","), "type must be number"),
          std::pair(SavedWith("\"id\":0,\"parent\":-1", "\"id\":0,\"parent\":1"),
                    "frame 0 is out of place")}) {
      const Record record = DecodeRecord(bytes);
      QVERIFY(!record.has_program());
      VERIFY(record.trace.size() == DecodeRecord(Saved()).trace.size());
      VERIFY_CONTAINS(record.trace.problems.back().message, reason);
    }
    VERIFY_FAILS(DecodeRecord(SavedWith("\"format_version\":1", "\"format_version\":2")),
                 "saved in format 2 by a newer Loopscope");
  }

  void ByteOrderMarkAndCrlfAreHarmless() {
    QCOMPARE(EncodeRecord(DecodeRecord("\xEF\xBB\xBF" + SavedWith("\n", "\r\n"))),
             EncodeRecord(DecodeRecord(Saved())));
  }

  void IntegersWrittenAsFloatsKeepSlicesOnTheirFrames() {
    const QString floats =
        QString::fromStdString(Saved()).replace(QRegularExpression(R"(("frame":\d+))"), R"(\1.0)");
    QVERIFY(floats.contains(R"("frame":8.0)"));
    QCOMPARE(DecodeRecord(floats.toStdString()).trace.slices.frame,
             DecodeRecord(Saved()).trace.slices.frame);
  }

  void RequestKeepsBytesThatAreNotUtf8() {
    const RunRequest back =
        DecodeRequest(EncodeRequest({"caf\xe9.py", "# \xff", {.dims = {{"n", 4}}}}));
    VERIFY(back.path == "caf\xe9.py");
    VERIFY(back.source == "# \xff");
    VERIFY(back.settings.dims.at("n") == 4);
  }
};
LOOPSCOPE_TEST(RecordTest);

}  // namespace loopscope::test

#include "record_test.moc"
