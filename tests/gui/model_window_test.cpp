#include <QTreeWidget>

#include <QComboBox>
#include "app/run_dialog.h"
#include "tests/harness/window_fixture.h"
#include "views/graph/graph_view.h"

namespace loopscope::test {

// Drives the real window through choosing a backend for a model.
class ModelWindowTest : public WindowFixture {
  Q_OBJECT

  GraphView& Graph() const { return *Find<GraphView>("graph"); }
  std::string Selected() const {
    const FrameRecord* frame = Doc().record().program.Find(Doc().selection().current().frame);
    return frame != nullptr ? frame->label : "";
  }

  Preferences preferences_{Preferences::Storage::kNone};

 private Q_SLOTS:
  void init() { ShowWindow(preferences_); }
  void cleanup() { window_.reset(); }

  void TheGraphStartsFoldedAndIsPartOfTheSelection() {
    Do("open", {{"example", "keywords"}});
    QTRY_VERIFY(Graph().isVisible() && !Graph().RectOf("blocks").isEmpty());
    VERIFY(Graph().RectOf("stem").right() < Graph().RectOf("widen").left());
    QVERIFY(Graph().RectOf("Conv").isEmpty());
    QTest::mouseClick(Graph().viewport(), Qt::LeftButton, {}, Graph().RectOf("widen").center());
    QCOMPARE(Selected(), "widen");
    QTest::keyClick(&Graph(), Qt::Key_Return);
    Wait();
    QVERIFY(Graph().RectOf("widen").contains(Graph().RectOf("Conv")));
    QTest::keyClick(&Graph(), Qt::Key_Right);
    QCOMPARE(Selected(), "Conv");
    QTest::keyClick(&Graph(), Qt::Key_Right);
    QCOMPARE(Selected(), "BatchNormalization (folded into the weights)");
    QTest::keyClick(&Graph(), Qt::Key_Backspace);
    Wait();
    VERIFY(Selected() == "widen");
    QVERIFY(Graph().RectOf("Conv").isEmpty());
    // It opens down to what is selected elsewhere.
    Do("select_frame", {{"label", "LayerNormalization"}});
    Wait();
    QVERIFY(!Graph().RectOf("query").isEmpty());
  }

  void WithoutGraphvizTheRestWorks() {
    const QByteArray path = qgetenv("PATH");
    qputenv("PATH", "/nowhere");
    Do("open", {{"example", "keywords"}});
    Do("show", {{"view", "graph"}});
    qputenv("PATH", path);
    QVERIFY(Graph().RectOf("blocks").isEmpty());
    QVERIFY(Banner().empty());
    QVERIFY(Doc().runs().can_run());
  }

  void ComparingBackendsFillsTheTable() {
    Do("open", {{"example", "keywords"}});
    QTest::keyClick(window_.get(), Qt::Key_F6);
    Wait();
    QTreeWidget& table = *Find<QTreeWidget>("backends");
    QTRY_VERIFY(table.isVisible());
    VERIFY(table.headerItem()->text(2) == u"llvm");
    QVERIFY(table.headerItem()->text(3).contains(QRegularExpression(R"(^onednn \d+\.\d+)")));
    QVERIFY(Cell(table, "/widen/Conv", 3).endsWith(u's'));
    VERIFY(Cell(table, "/head/Softmax", 3) == u"–");
    const int ran_on = table.columnCount() -
                       (table.headerItem()->text(table.columnCount() - 1) == u"Note" ? 2 : 1);
    QCOMPARE(Cell(table, "/widen/Conv", ran_on), "llvm");
    Click(table, "/widen/Conv");
    QCOMPARE(Doc().selection().kernel()->name, Cell(table, "/widen/Conv", 1).toStdString());
    Do("select_frame", {{"label", "MaxPool"}});
    QCOMPARE(table.currentItem()->text(0), "/tokens/MaxPool");
  }

  void TheRunDialogSaysWhyABackendIsMissing() {
    const BackendStatus cuda = Backends().Load("cuda");
    if (cuda.loaded == nullptr || cuda.backend != nullptr) QSKIP("it needs a toolkit and no GPU");
    const RunDialog dialog({}, {.backends = {"cuda"}}, nullptr);
    const auto* reason = dialog.findChild<QLabel*>("unavailable");
    QTRY_VERIFY_WITH_TIMEOUT(!reason->isHidden(), 60'000);
    VERIFY_CONTAINS(reason->text().toStdString(), "cuda will be skipped: " + cuda.reason);
    dialog.findChild<QComboBox*>("backend")->setCurrentText("llvm");
    QVERIFY(reason->isHidden());
  }

  void KernelsAreShownAsCudaWithNoGpu() {
    if (Backends().Load("cuda").loaded == nullptr) QSKIP("this build has no CUDA toolkit");
    Do("open", {{"example", "matmul"}});
    Do("compile_for_gpu", {{"architecture", "sm_80"}});
    const auto* launches = Find<QTreeWidget>("launches");
    QVERIFY(launches->isVisible());
    VERIFY(launches->topLevelItem(0)->text(3).toInt() > 0);
    VERIFY_CONTAINS(Doc().selection().passes().back().text, ".target sm_80");
    QVERIFY(!Doc().record().run);
    VERIFY(Doc().trace().size() == 0);
    VERIFY_FAILS(Do("compile_for_gpu", {{"architecture", "sm_7"}}), "no architecture sm_7");
  }

  void AProfileLandsOnTheTree() {
    Do("open", {{"file", ProjectFile("resources/examples/keywords.onnx")}});
    VERIFY_FAILS(Do("lay_profile", {{"file", ProjectFile("tests/fixtures/saved_run_v1.json")}}),
                 "not a profile from ONNX Runtime");
    Do("lay_profile", {{"file", ProjectFile("resources/examples/keywords_profile.json")}});
    QTreeWidget& table = *Find<QTreeWidget>("profile");
    QTRY_VERIFY(table.isVisible());
    QCOMPARE(Cell(table, "/widen/Relu", 5), "/widen/Conv, fused with BatchNormalization, Relu");
    QCOMPARE(Cell(table, "Reorder", 4), "unmatched");
    const QModelIndex main = Row(Tree(), "function main");
    QCOMPARE(main.model()->index(2, 2, main).data().toString(), Cell(table, "/widen/Relu", 2));
    Click(table, "/widen/Relu");
    VERIFY(Selected() == "Conv");
    VERIFY(Doc().selection().current().lit.size() == 4);
  }
};
LOOPSCOPE_TEST(ModelWindowTest);

}  // namespace loopscope::test

#include "model_window_test.moc"
