#pragma once

#include <QComboBox>
#include <QPlainTextEdit>
#include <QToolButton>

#include "charts/analysis_view.h"
#include "theme/item_views.h"
#include "views/query/result_model.h"

namespace loopscope::gui {

/// Runs SQL on the open trace. Choosing a row of the result selects its slice.
class QueryView : public AnalysisView {
  Q_OBJECT

 public:
  explicit QueryView(Document& document);

  void Run(const QString& sql);

 protected:
  Question MakeQuestion() override;

 private:
  /// The tables of one analysis, with the indices that earlier queries have made.
  struct Tables {
    std::mutex mutex;
    std::optional<query::SqlSession> session;
  };

  void SetRunning(bool is_running);
  void RunOrStop();
  void Show(const std::shared_ptr<const query::SqlResult>& result, int64_t ns);

  QComboBox* examples_ = new QComboBox;
  QPlainTextEdit* editor_ = new QPlainTextEdit;
  QToolButton* run_;
  QLabel* status_;
  theme::Hinted<QTreeView>* rows_ = new theme::Hinted<QTreeView>;
  ResultModel* model_ = new ResultModel(this);
  std::shared_ptr<Tables> tables_ = std::make_shared<Tables>();
  std::string sql_;  // What was last run. It is empty once that has been stopped.
  bool is_running_ = false;
};

}  // namespace loopscope::gui
