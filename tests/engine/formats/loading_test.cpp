#include <future>
#include <thread>

#include "analysis/comparison.h"
#include "formats/trace_files.h"
#include "tests/harness/harness.h"
#include "tests/harness/traces.h"

namespace loopscope::test {

// All that several threads do to one trace. The `thread` preset runs this under the sanitizer.
class LoadingTest : public QObject {
  Q_OBJECT

  static constexpr int kEvents = 60'000;  // Several chunks.

  Scratch scratch_;
  std::vector<std::filesystem::path> files_;

 private Q_SLOTS:
  void initTestCase() {
    std::string text = "[";
    for (int i = 0; i < kEvents; ++i)
      text += fmt::format(
          R"({{"ph":"X","cat":"cpu_op","name":"op{}","ts":{},"dur":1,"pid":1,"tid":{},"args":{{"Input Dims":[[{}]]}}}},)"
          "\n",
          i % 50, 1 + 2 * i, i % 4, i % 7);
    text += "]";
    files_ = {scratch_.Write("a.json", text),
              scratch_.Write("b.json.gz", Compressed("gzip", text))};
  }

  void ACancelAtAnyReportEndsTheLoad() {
    std::atomic<int> reports = 0;
    QCOMPARE(ReadTraceFiles(files_, Progress([&](const Activity&) { ++reports; })).size(),
             2 * kEvents);
    VERIFY(reports > 4);
    for (int last = 1; last < reports - 1; last += 1 + reports / 8) {
      std::atomic<int> seen = 0;
      Progress progress([&](const Activity&) {
        if (++seen == last) std::jthread([&] { progress.Cancel(); }).join();
      });
      VERIFY_FAILS(ReadTraceFiles(files_, progress), "cancelled");
    }
  }

  void ViewsShareOneAnalysis() {
    const Trace trace = ReadTraceFiles(std::span(files_).first(1));
    const Analysis analysis(trace);
    const auto rows = [&] { return CompareTraces(analysis, analysis).rows.size(); };
    auto other = std::async(std::launch::async, rows);
    QCOMPARE(rows(), 50 * 7);
    QCOMPARE(other.get(), 50 * 7);
  }
};
LOOPSCOPE_TEST(LoadingTest);

}  // namespace loopscope::test

#include "loading_test.moc"
