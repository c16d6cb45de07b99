#pragma once

#include <QLabel>
#include <QStackedLayout>

#include "document/document.h"

namespace loopscope::gui {

/// A view of an analysis. It asks in the background, and only while it can be seen.
class AnalysisView : public QWidget {
  Q_OBJECT

 protected:
  AnalysisView(Document& document, const char* name, const QString& title);

  /// Takes what the question needs from the window. The answer shows the body, or a hint.
  virtual Question MakeQuestion() = 0;
  /// The last answer stays in view until there is another.
  void AskAgain();
  /// For an answer that may refer to what is gone.
  void Discard();
  void ShowBody() { pages_->setCurrentWidget(body_); }
  void ShowHint(const QString& hint);
  std::function<void()> HintAnswer(const QString& hint) {
    return [this, hint] { ShowHint(hint); };
  }
  /// If not, what the body holds must not be used.
  bool has_answer() const { return pages_->currentWidget() == body_; }

  Document& document() const { return document_; }
  QWidget* body() const { return body_; }

  void showEvent(QShowEvent* event) override;

 private:
  void AskOnceLaidOut();

  Document& document_;
  QStackedLayout* pages_ = new QStackedLayout(this);
  QLabel* hint_;
  QWidget* body_ = new QWidget;
  bool is_stale_ = true;
  Task task_{document_.queries()};
};

}  // namespace loopscope::gui
