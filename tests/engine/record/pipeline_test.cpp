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

  // Each word is a function. One in capitals is a graph function, and one that ends in "!" is
  // packed.
  static std::string ModuleText(const QString& functions) {
    std::string text = "@I.ir_module\nclass Module:\n";
    for (QString name : functions.split(' ', Qt::SkipEmptyParts)) {
      const char* body = name.endsWith('!') ? "T.func_attr({\"calling_conv\": 1})" : "pass";
      text += fmt::format("    @{}\n    def {}():\n        {}\n",
                          name[0].isUpper() ? "R.function" : "T.prim_func",
                          name.remove('!').toLower().toStdString(), body);
    }
    return text;
  }
  // For each dump: the one before it, "=" if it is unchanged, and after "^" the pass that ran it.
  static std::string Links(const std::vector<std::pair<const char*, const char*>>& passes) {
    std::vector<Listing> dumps;
    dumps.reserve(passes.size());
    for (const auto& [pass, functions] : passes)
      dumps.push_back(
          {.title = fmt::format("{:03}_{}.py", dumps.size(), pass), .text = ModuleText(functions)});
    std::string text;
    for (const DumpLink& link : LinkDumps(dumps))
      text += fmt::format("{}{}{} ", link.before ? std::to_string(*link.before) : "-",
                          link.is_unchanged ? "=" : "",
                          link.inside ? fmt::format("^{}", *link.inside) : "");
    return text;
  }

 private Q_SLOTS:
  void APassIsComparedAcrossTheBuildsNestedInIt() {
    QCOMPARE(Links({{"LegalizeOps", "add MAIN"},
                    {"tirx.BindTarget", "tir_function"},
                    {"tirx.MakePackedAPI", "tir_function!"},
                    {"tirx.BindTarget", "tir_function"},
                    {"FoldConstant", "MAIN"},
                    {"NormalizeGlobalVar", ""},
                    {"ComputePrimValue", "MAIN"}}),
             "- -^4 1^4 -^4 0 -^6 4= ");
    QCOMPARE(Links({{"tirx.BindTarget", "tir_function"}, {"FoldConstant", "MAIN"}}), "-^1 - ");
    QCOMPARE(
        Links({{"LegalizeOps", "main MAIN"}, {"tirx.BindTarget", "main"}, {"Tune", "main MAIN"}}),
        "- 0 0= ");
  }

  void TheHostAndTheDeviceEachGoOnFromTheirFilter() {
    QCOMPARE(Links({{"_pipeline", "f MAIN"},
                    {"tirx.SplitHostDevice", "f! f_kernel"},
                    {"tirx.Filter", "f!"},
                    {"tirx.Filter", "f_kernel"},
                    {"tirx.LowerTVMBuiltin", "f!"},
                    {"tirx.LowerWarpMemory", "f_kernel"}}),
             "- 0 1 1 2= 3= ");
    QCOMPARE(Links({{"_pipeline", "f!"},
                    {"tirx.Filter", "f!"},
                    {"tirx.Filter", ""},
                    {"tirx.LowerIntrin", "f!"}}),
             "- 0= 0 1= ");
  }

  void ABuildAfterAnotherIsNeitherComparedWithItNorNested() {
    QCOMPARE(Links({{"A", "f"}, {"B", "f!"}, {"A", "f"}, {"A", "g"}}), "- 0 - - ");
  }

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
      VERIFY(back == texts);
    }
  }
};
LOOPSCOPE_TEST(PipelineTest);

}  // namespace loopscope::test

#include "pipeline_test.moc"
