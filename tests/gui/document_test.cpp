#include <QSemaphore>
#include <QXmlStreamReader>

#include "record/record_file.h"
#include "support/file.h"
#include "tests/harness/traces.h"
#include "tests/harness/window_fixture.h"

namespace loopscope::test {

// Background work, and jobs or windows that overlap.
class DocumentTest : public WindowFixture {
  Q_OBJECT

  static void Settle(const Document& document) {
    QVERIFY(QTest::qWaitFor([&] { return document.is_settled(); }, 120'000));
  }
  static Lines Notes(const Document& document) {
    Lines notes;
    for (const Mark& mark : document.view().marks) notes.push_back(mark.note);
    return notes;
  }
  static void AddNote(Document& document, int64_t time, const std::string& note) {
    SavedView view = document.view();
    view.marks.push_back({time, time, note});
    document.SetView(view);
  }

  Preferences preferences_{Preferences::Storage::kNone};

 private Q_SLOTS:
  void DestroyingAHandleStopsItsWorkAndDropsItsResult() {
    TaskGroup group(TaskGroup::Kind::kQueries);
    QSemaphore started;
    QSemaphore stopped;
    bool is_delivered = false;
    auto task = std::make_unique<Task>(group);
    task->Start([&](const Progress&) -> std::function<void()> {
      const QSemaphoreReleaser releaser(stopped);
      started.release();
      for (const QDeadlineTimer deadline(60'000); !deadline.hasExpired();) StopIfCancelled();
      return [&] { is_delivered = true; };
    });
    started.acquire();
    QVERIFY(group.is_busy());
    task.reset();
    QVERIFY(!group.is_busy());
    QVERIFY(stopped.tryAcquire(1, 30'000));
    QTest::qWait(20);
    QVERIFY(!is_delivered);
  }

  void TwoWindowsKeepEachOthersNotes() {
    const std::string trace = scratch_.Write("noted.json", PyTorchTrace(7));
    std::array<Document, 3> windows{Document(true), Document(true), Document(true)};
    auto& [first, second, later] = windows;
    for (Document* document : {&first, &second}) {
      document->Open({trace});
      Settle(*document);
    }
    AddNote(first, 10, "one");
    AddNote(second, 20, "two");
    QCOMPARE(Notes(second), (Lines{"one", "two"}));
    // A note that one window removes does not come back from the other.
    first.SetView({});
    AddNote(second, 30, "three");
    later.Open({trace});
    Settle(later);
    QCOMPARE(Notes(later), (Lines{"two", "three"}));
  }

  void ARunGoesThroughItsStatesAndCancelsNoComparison() {
    using enum RunController::State;
    Document document;
    document.Open({scratch_.Write("k.py", KernelText("A: T.Buffer(1)", "A[0] = 1.0"))});
    Settle(document);
    std::vector<RunController::State> states;
    connect(&document, &Document::StateChanged, &document, [&] {
      const RunController::State state = document.runs().state();
      if (!states.empty() && states.back() == state) return;
      states.push_back(state);
      if (state == kRunning)
        document.comparison().CompareWith({scratch_.Write("t.json", PyTorchTrace())});
    });
    document.runs().SetSettings({.repeat = 1});
    document.runs().Run();
    Settle(document);
    VERIFY(states == (std::vector{kReading, kRunning, kCollecting, kIdle}));
    QVERIFY(document.snapshot().has_run());
    QVERIFY(document.comparison().is_pinned());
  }

  void NeitherAReloadNorClosingStopsASave() {
    Document document;
    document.Open({ProjectFile("tests/fixtures/saved_run_v1.json")});
    Settle(document);
    int reloads = 0;
    connect(&document, &Document::RecordChanged, &document, [&] { ++reloads; });
    document.Save(scratch_.Path("first.json"));
    document.Open(document.paths());
    Settle(document);
    QCOMPARE(reloads, 1);
    QVERIFY(DecodeRecord(ReadFile(scratch_.Path("first.json"))).run.has_value());
    document.Save(scratch_.Path("second.json"));
    document.Close();
    QTRY_VERIFY(std::filesystem::exists(scratch_.Path("second.json")));
  }

  void AControlCharacterLeavesAPictureValid() {
    ShowWindow(preferences_);
    const Json events = Json::array({{{"ph", "X"},
                                      {"name", "a\x1b[31mb"},
                                      {"pid", "p\x01"},
                                      {"tid", 1},
                                      {"ts", 1},
                                      {"dur", 9}}});
    Do("open", {{"file", scratch_.Write("escape.json", JsonText(events))}});
    Do("save_timeline", {{"file", scratch_.Path("t.svg")}});
    const std::string picture = ReadFile(scratch_.Path("t.svg"));
    VERIFY_CONTAINS(picture, "a\\x1b[31mb");
    QXmlStreamReader reader(QByteArray::fromStdString(picture));
    while (!reader.atEnd()) reader.readNext();
    QCOMPARE(reader.error(), QXmlStreamReader::NoError);
    window_.reset();
  }
};
LOOPSCOPE_TEST(DocumentTest);

}  // namespace loopscope::test

#include "document_test.moc"
