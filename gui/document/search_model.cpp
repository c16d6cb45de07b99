#include "document/search_model.h"

#include "analysis/search.h"

namespace loopscope::gui {

void SearchModel::Search(const QString& text) {
  text_ = text;
  task_.Start([this, text, record = shown_.shared_record()](const Progress& progress) {
    const auto matches = std::make_shared<std::vector<SliceId>>(
        loopscope::Search(record->trace, text.toStdString(), progress));
    return [this, matches] {
      matches_ = matches;
      Q_EMIT Changed();
    };
  });
}

void SearchModel::ForgetRecord(bool keeps_text) {
  task_.Cancel();
  matches_ = std::make_shared<std::vector<SliceId>>();
  if (!keeps_text) text_.clear();
}

}  // namespace loopscope::gui

#include "moc_search_model.cpp"
