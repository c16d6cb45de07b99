#pragma once

#include <functional>

#include "charts/analysis_view.h"
#include "report/report.h"

namespace loopscope::gui {

/// The paragraphs that have this key, as one text.
QString ParagraphsOf(const report::Report& report, std::string_view key);

/// Shows any report: its paragraphs at the top, and below them its tables side by side, whose rows
/// lead to their slices. A report without tables is shown as a hint. An analysis needs a view of
/// its own only for charts or controls.
class ReportView : public AnalysisView {
  Q_OBJECT

 public:
  /// `make_report` runs in the background.
  ReportView(Document& document, const char* name, const QString& title,
             std::function<report::Report(const Analysis&)> make_report);

 protected:
  /// A view that needs more than the analysis overrides this, and has no `make_report`.
  Question MakeQuestion() override;
  void Show(const report::Report& report);

 private:
  std::function<report::Report(const Analysis&)> make_report_;
  QWidget* contents_ = nullptr;
};

}  // namespace loopscope::gui
