#include "charts/report_view.h"

#include "charts/parts.h"
#include "charts/table_view.h"
#include "document/qt_text.h"

namespace loopscope::gui {

QString ParagraphsOf(const report::Report& report, std::string_view key) {
  report::Messages texts;
  for (const report::Report::Item& item : report.items()) {
    if (const auto* paragraph = std::get_if<report::Report::Paragraph>(&item);
        paragraph != nullptr && paragraph->key == key)
      texts.push_back(paragraph->text);
  }
  return ToQt(report::Sentences(std::move(texts)));
}

ReportView::ReportView(Document& document, const char* name, const QString& title,
                       std::function<report::Report(const Analysis&)> make_report)
    : AnalysisView(document, name, title), make_report_(std::move(make_report)) {
  (new QVBoxLayout(body()))->setContentsMargins({});
}

Question ReportView::MakeQuestion() {
  return [this, make_report = make_report_](const AnalysedRecord& one) {
    return [this, report = make_report(one.analysis)] { Show(report); };
  };
}

void ReportView::Show(const report::Report& report) {
  QStringList paragraphs;
  QList<std::pair<QWidget*, int>> tables;
  for (const report::Report::Item& item : report.items()) {
    if (const auto* paragraph = std::get_if<report::Report::Paragraph>(&item)) {
      paragraphs << ToQt(paragraph->text);
    } else if (const auto* table = std::get_if<report::Table>(&item)) {
      if (!table->has_shown_rows()) {
        paragraphs << ToQt(table->when_empty);
        continue;
      }
      auto* view = new TableView(document(), (table->key + "Table").c_str());
      view->Show(*table);
      tables.append({view, static_cast<int>(table->ShownColumns().size())});
    }
  }
  paragraphs.removeAll(QString());
  if (tables.empty()) return ShowHint(paragraphs.join(u'\n'));
  QLabel* text = PlainLabel(objectName().toStdString() + "Text");
  text->setText(paragraphs.join(u'\n'));
  delete std::exchange(contents_, InColumn({InRow({text}), InSplitter(Qt::Horizontal, tables)}, 1));
  body()->layout()->addWidget(contents_);
  ShowBody();
}

}  // namespace loopscope::gui

#include "moc_report_view.cpp"
