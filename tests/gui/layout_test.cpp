#include <QClipboard>
#include <QHeaderView>
#include <QScrollBar>
#include <QToolBar>

#include "charts/plot_labels.h"
#include "code/code_view.h"
#include "support/file.h"
#include "tests/harness/traces.h"
#include "tests/harness/window_fixture.h"
#include "theme/item_views.h"
#include "views/summary/summary_model.h"

namespace loopscope::test {

// What each task shows, and what the user can change of that.
class LayoutTest : public WindowFixture {
  Q_OBJECT

  void Open(const char* file) const { Do("open", {{"file", ProjectFile(file)}}); }
  void OpenTraining() const { Open("tests/fixtures/h100/training.json.gz"); }
  Lines InFront() const {
    Lines names;
    for (const Panel* panel : Views().panels()) names.push_back(panel->front()->name);
    return names;
  }
  Panel& PanelOf(const char* view) const { return *Panel::Around(Views().PageOf(view).widget); }
  Lines Tools() const {
    Lines names;
    for (const QAction* action : window_->findChild<QToolBar*>()->actions()) {
      if (!action->isSeparator()) names.push_back(action->objectName().toStdString());
    }
    return names;
  }
  QTreeView& Inspector() const { return *Find<QTreeView>("inspector"); }

 private Q_SLOTS:
  void init() {
    ShowFirstWindow();
    Do("size", {{"width", 1366}, {"height", 768}});
  }
  void cleanup() {
    window_.reset();
    QSettings().clear();
  }

  void NoLayoutHasTooManyPanelsOrTabs() {
    std::set<std::string> placed;
    for (size_t kind = 0; kind < kLayoutKinds; ++kind) {
      size_t panels = 0;
      int hosts = 0;
      std::set<std::string> views;
      for (const gui::Layout::Band& band : LayoutOf(static_cast<LayoutKind>(kind)).bands) {
        panels += band.panels.size();
        for (const gui::Layout::Panel& panel : band.panels) {
          VERIFY(panel.tabs.size() <= 6);
          hosts += panel.takes_guests ? 1 : 0;
          for (const gui::Layout::Tab& tab : panel.tabs) {
            VERIFY(tab.views.size() <= 6);
            for (const std::string& view : tab.views)
              QVERIFY2(views.insert(view).second, view.c_str());
          }
        }
      }
      VERIFY(panels <= 4);
      QCOMPARE(hosts, 1);
      placed.merge(views);
    }
    std::set<std::string> known;
    for (const ViewEntry& view : Views().views()) known.insert(view.name);
    QCOMPARE(Lines(placed.begin(), placed.end()), Lines(known.begin(), known.end()));
  }

  void EachTaskOpensOnItsAnswer() {
    OpenTraining();
    QCOMPARE(InFront(), (Lines{"timeline", "overview"}));
    Do("compare_with", {{"file", ProjectFile("tests/fixtures/h100/compiled.json.gz")}});
    QCOMPARE(InFront(), (Lines{"baseline", "timeline", "compare"}));
    Do("pin_baseline", {{"on", false}});
    Open("tests/fixtures/h100/snapshot.pickle.gz");
    QCOMPARE(InFront(), Lines{"memory"});
    Open("tests/fixtures/saved_recording_v1.json");
    QCOMPARE(InFront(), (Lines{"source", "timeline", "loops"}));
    Do("hottest");
    QCOMPARE(InFront(), (Lines{"source", "assembly", "loops", "inspector"}));
    Do("open", {{"example", "keywords"}});
    QCOMPARE(InFront(), (Lines{"graph", "source", "frames"}));
    Do("run", {{"repeat", 1}});
    QCOMPARE(InFront(), (Lines{"timeline", "source", "layers"}));
    Do("open", {{"example", "naive_matmul"}});
    QCOMPARE(InFront(), (Lines{"frames", "source"}));
    Do("run", {{"repeat", 3}, {"threads", 1}});
    QCOMPARE(InFront(), (Lines{"advice", "source", "loops"}));
    Do("side_by_side");
    QCOMPARE(InFront(), (Lines{"source", "lowered", "llvm", "assembly"}));
  }

  void AViewWithNothingToShowHasATabOnlyWhileItIsAskedFor() {
    Open("resources/demos/convnet_trace.json");
    for (const char* view : {"gpu", "modules", "marks", "problems", "source"}) {
      QVERIFY2(!Views().HasTab(view), view);
      Show(view);
      QVERIFY2(Views().PageOf(view).widget->isVisible(), view);
      Show("overview");
      QVERIFY2(!Views().HasTab(view), view);
    }
    Do("select", {{"name", "conv_down"}});
    Do("mark");
    QVERIFY(Views().HasTab("marks"));
  }

  void TheToolbarHoldsWhatApplies() {
    QCOMPARE(Tools(), (Lines{"open", "record"}));
    OpenTraining();
    QCOMPARE(Tools(), (Lines{"open", "export", "saveReport", "compareWith", "showAll", "longestGap",
                             "criticalPath", "typicalStep"}));
    Do("open", {{"example", "naive_matmul"}});
    QCOMPARE(Tools(), (Lines{"open", "run", "runSettings", "tune"}));
    window_->commands().Run("run", {{"repeat", 1}});
    QCOMPARE(Tools(), (Lines{"open", "run", "runSettings", "tune", "cancel"}));
    Do("cancel");
  }

  void EachLayoutRemembersItsOwnChanges() {
    OpenTraining();
    QSplitterHandle* border = Views().findChild<PanelGrid*>()->handle(2);
    const int usual = PanelOf("timeline").height();
    QTest::mousePress(border, Qt::LeftButton, {}, {50, 1});
    QTest::mouseMove(border, {50, 101});
    QTest::mouseRelease(border, Qt::LeftButton, {}, {50, 1});
    VERIFY(PanelOf("timeline").height() == usual + 100);
    Views().Hide("whatif");
    Views().Move("efficiency", 1);
    Views().Move("gpu", LayoutChanges::kDetached);
    window_->close();

    ShowWindow(*stored_preferences_);
    OpenTraining();
    window_->resize(1366, 768);
    Show("efficiency");
    QVERIFY(!Views().HasTab("whatif"));
    QVERIFY(PanelOf("gpu").isWindow() && PanelOf("gpu").isVisible());
    QCOMPARE(PanelOf("efficiency").tabs().at(0).pages.at(0)->name, "timeline");
    VERIFY(std::abs(PanelOf("efficiency").height() - (usual + 100)) <= 1);
    Do("compare_with", {{"file", ProjectFile("tests/fixtures/h100/compiled.json.gz")}});
    QVERIFY(Views().HasTab("whatif"));
    Do("pin_baseline", {{"on", false}});
    Do("reset_layout");
    QCOMPARE(InFront(), (Lines{"timeline", "overview"}));
    VERIFY(PanelOf("timeline").height() == usual);
  }

  void AViewThatJoinsTheTimelineBringsTabsForBoth() {
    OpenTraining();
    Views().Move("modules", 1);
    Wait();
    const QList<QTabBar*> rows = PanelOf("modules").findChildren<QTabBar*>();
    const QTabBar& row = **std::ranges::find(rows, "Views", &QWidget::accessibleName);
    QCOMPARE(row.tabText(0), "Timeline");
    QVERIFY(row.isVisible());
    QVERIFY(row.rect().contains(row.tabRect(0).united(row.tabRect(1))));
  }

  void AViewThatGoesBehindLeavesNoFieldWithTheFocus() {
    Open("resources/examples/keywords.onnx");
    Views().PageOf("graph").widget->setFocus();
    Do("run", {{"repeat", 1}});
    QVERIFY(Views().IsInFront("timeline"));
    QVERIFY(!window_->focusWidget()->inherits("QLineEdit"));
  }

  void TheProfilersOwnSpanHasNoShare() {
    OpenTraining();
    Show("summary");
    const QTreeView& summary = *Find<QTreeView>("summary");
    QCOMPARE(Cell(summary, "PyTorch Profiler", SummaryModel::kCount), "1");
    QCOMPARE(Cell(summary, "PyTorch Profiler", SummaryModel::kShare), "");
    VERIFY(Row(summary, "PyTorch Profiler").row() > 10);
  }

  void TheInspectorComesAndGoesWithTheSelection() {
    OpenTraining();
    const QSize timeline = Views().timeline().size();
    Do("select", {{"name", "aten::addmm"}});
    QVERIFY(Inspector().isVisible());
    QCOMPARE(Views().timeline().size(), timeline);
    QCOMPARE(Inspector().model()->index(0, 0, Row(Inspector(), "aten::addmm")).data(), "Duration");
    QVERIFY(!Inspector().isExpanded(Row(Inspector(), "Arguments")));
    Inspector().expand(Row(Inspector(), "Arguments"));
    Do("go", {{"to", "parent"}});
    QVERIFY(Inspector().isExpanded(Row(Inspector(), "Arguments")));
    Do("clear_selection");
    QVERIFY(!Inspector().isVisible());

    Click(*Find<QTreeView>("topOperators"), "aten::mm");
    Wait();
    QVERIFY(Inspector().isVisible());
    QCOMPARE(Cell(Inspector(), "Calls", 1), "6");
    VERIFY_CONTAINS(theme::TableText(Inspector(), true).toStdString(), "Slices\t12, with 1.14 ms");
    Do("efficiency");
    Click(*Find<QTreeView>("efficiency_rows"),
          "aten::_scaled_dot_product_cudnn_attention_backward");
    VERIFY(Doc().trace().slices.duration[Doc().selection().current().slice] > 200'000);

    // Such a row has no slice behind it.
    Open("tests/fixtures/profilers/leak.pickle");
    Click(*Find<QTreeView>("memoryOwners"), "forward");
    QVERIFY(Inspector().isVisible());
    QCOMPARE(Cell(Inspector(), "Size", 1), "20.0 MiB");
  }

  void APredictionTakesItsRoomFromTheTimeline() {
    OpenTraining();
    Show("whatif");
    const int height = PanelOf("whatif").height();
    Do("whatif", {{"class", "gemm"}});
    QVERIFY(Views().IsInFront("baseline"));
    VERIFY(std::abs(PanelOf("whatif").height() - height) <= 3);
  }

  void AQueryCanBeTypedAtOnce() {
    OpenTraining();
    window_->GoToView("query");
    QTRY_COMPARE(QApplication::focusWidget(), Find<QWidget>("queryText"));
  }

  void ANameIsShortenedToFitAndCopiedWhole() {
    const QFontMetrics metrics(QApplication::font());
    const auto fit = [&](const char* name, const char* room) {
      return theme::FitName(metrics, name, metrics.horizontalAdvance(room), Qt::ElideRight);
    };
    QCOMPARE(fit("torch/nn/modules/linear.py(124): forward", "…/modules/linear.py(124): forward"),
             "…/modules/linear.py(124): forward");
    QCOMPARE(fit("[[30522],[141,512]]", "[[30522],[141,51…"), "[[30522],[141,…");

    const std::string mangled = "_ZN2at6native6kernelILi4EfEEvPT0_";
    Do("open", {{"file", scratch_.Write("t.json",
                                        fmt::format(R"([{{"ph":"X","name":"{}","ts":0,"dur":5}}])",
                                                    mangled))}});
    Show("summary");
    const QTreeView& summary = *Find<QTreeView>("summary");
    QCOMPARE(summary.model()->index(0, 0).data(), "kernel<4, float>");
    VERIFY_CONTAINS(theme::TableText(summary, true).toStdString(),
                    "\nvoid at::native::kernel<4, float>(float*)\t");
  }

  void AColumnGrowsToHoldItsNumbers() {
    OpenTraining();
    QTreeView& table = *Find<QTreeView>("stepSplit");
    table.setColumnWidth(1, 20);
    table.grab();
    VERIFY(table.columnWidth(1) > table.fontMetrics().horizontalAdvance(Cell(table, "Compute", 1)));
    // A GPU that computes for most of a step is good news.
    QVERIFY(!Row(table, "Compute").siblingAtColumn(2).data(theme::kHeatRole).isValid());
    VERIFY(Row(table, "Compute").siblingAtColumn(2).data(theme::kShareRole).toDouble() > 0.8);
  }

  void ALabelGivesWayToThoseBeforeIt() {
    QImage picture(300, 40, QImage::Format_RGB32);
    QPainter painter(&picture);
    PlotLabels labels(painter, picture.rect());
    labels.AvoidPoint({200, 20}, 30);
    QVERIFY(!labels.Draw("covers a point", {150, 20}, {Qt::AlignRight}));
    QVERIFY(labels.Draw("takes the left", {150, 20}, {Qt::AlignRight, Qt::AlignLeft}));
    QVERIFY(!labels.Draw("covers a label", {150, 24}, {Qt::AlignLeft}));
    QVERIFY(!labels.Draw("leaves the plot", {290, 20}, {Qt::AlignRight}));
  }

  void CodePanesScrollTogetherAndWrap() {
    std::string body;
    for (int nest = 0; nest < 40; ++nest)
      body += fmt::format(
          "for i{0} in range(64):\n  A[i{0}] = A[i{0}] * {0}.5 + A[0] + A[1] + A[2] + A[3] + A[4] "
          "+ A[5]\n",
          nest);
    Do("open", {{"file", scratch_.Write("k.py", KernelText("A: T.Buffer(64)", body))}});
    Do("run", {{"repeat", 1}});
    Do("side_by_side");
    auto& source = *Find<CodeView>("source");
    auto& lowered = *Find<CodeView>(std::string(language::kScript).c_str());
    const auto row_with = [](const CodeView& view, const char* text) {
      return view.document()->find(text).blockNumber();
    };
    for (const auto& [action, seen, unseen] :
         {std::tuple(QScrollBar::SliderToMaximum, "* 37.5", "* 2.5"),
          {QScrollBar::SliderToMinimum, "* 2.5", "* 37.5"}}) {
      source.verticalScrollBar()->triggerAction(action);
      Wait();
      QVERIFY2(lowered.IsInView(row_with(lowered, seen)), seen);
      QVERIFY2(!lowered.IsInView(row_with(lowered, unseen)), unseen);
    }
    const QTextLayout& wrapped = *source.document()->find("* 2.5").block().layout();
    VERIFY(wrapped.lineCount() == 2);
    VERIFY(wrapped.lineAt(1).x() > wrapped.lineAt(0).x());
    VERIFY(wrapped.lineAt(1).naturalTextRect().right() <= source.viewport()->width());
  }

  void HottestStartsAgainAfterAnEdit() {
    const auto text = [](int trips) {
      return KernelText("A: T.Buffer(1)",
                        fmt::format("for long in range({}):\n  A[0] = A[0] * 0.5 + 1.0\nfor short "
                                    "in range(1000000):\n  A[0] = A[0] * 0.5 + 2.0",
                                    trips));
    };
    const std::string path = scratch_.Write("k.py", text(4'000'000));
    Do("open", {{"file", path}});
    Do("run", {{"repeat", 5}});
    Do("hottest");
    const int hottest = Doc().selection().current().line;
    WriteFile(path, text(5'000'000));
    Do("run", {{"repeat", 5}});
    VERIFY(Doc().selection().current().line == hottest);
    Do("hottest");
    VERIFY(Doc().selection().current().line == hottest);
    Do("hottest");
    VERIFY(Doc().selection().current().line == hottest + 2);
  }
};
LOOPSCOPE_TEST(LayoutTest);

}  // namespace loopscope::test

#include "layout_test.moc"
