#include "record/pipeline.h"

#include <random>

#include "analysis/line_diff.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

class PipelineTest : public QObject {
  Q_OBJECT

  static std::string Diff(std::string_view before, std::string_view after) {
    std::string text;
    for (const DiffRow& row : DiffLines(before, after))
      text += fmt::format("{}{}|", "=-+"[static_cast<int>(row.kind)], row.text);
    return text;
  }

 private Q_SLOTS:
  void DumpsAreInOrderOfNumber() {
    const Scratch folder;
    folder.Write("10_Late.py", "b\n");
    folder.Write("notes.py", "x");
    QVERIFY(ReadPipeline(folder.Path(), {}).empty());
    folder.Write("9_Early.py",
                 "\xEF\xBB\xBF"
                 "a\r\n");
    folder.Write("11_Cut.py", "");
    std::string found;
    for (const Listing& pass : ReadPipeline(folder.Path(), {}))
      found += pass.title + ":" + pass.text;
    QCOMPARE(found, "9_Early.py:a\n10_Late.py:b\n11_Cut.py:");
  }

  void DiffIgnoresIndentation() {
    QCOMPARE(Diff("a\nwith b:\n  c\nd\n", "a\nc\ne\n"), "=a|-with b:|=c|-d|+e|");
    QCOMPARE(Diff("", "a"), "+a|");
  }

  void DiffHoldsBothTextsWhole() {
    std::mt19937 random(4);
    for (int trial = 0; trial < 200; ++trial) {
      std::array<std::string, 2> texts;
      for (std::string& text : texts) {
        for (size_t lines = random() % 30; lines > 0; --lines)
          text += fmt::format("{}\n", random() % 5);
      }
      std::array<std::string, 2> back;
      for (const DiffRow& row : DiffLines(texts[0], texts[1])) {
        if (row.kind != DiffRow::Kind::kAdded) back[0] += fmt::format("{}\n", row.text);
        if (row.kind != DiffRow::Kind::kRemoved) back[1] += fmt::format("{}\n", row.text);
      }
      QVERIFY(back == texts);
    }
  }
};
LOOPSCOPE_TEST(PipelineTest);

}  // namespace loopscope::test

#include "pipeline_test.moc"
