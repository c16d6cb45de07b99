#pragma once

#include <QCoreApplication>
#include <QList>
#include <QString>

#include "record/record.h"

namespace loopscope {

/// What was measured and how, in the words that the window and the command line both use.
class RunFacts {
  Q_DECLARE_TR_FUNCTIONS(RunFacts)

 public:
  struct Fact {
    QString name;
    QString value;
  };

  /// Empty if the record has no run.
  static QList<Fact> Of(const Record& record);
  /// The run in one sentence.
  static QString Headline(const RunInfo& run);
  static QString CheckText(const CheckResult& check);

 private:
  static QString SpreadText(const std::vector<int64_t>& samples);
  static QString InputsText(const RunInfo& run);
};

}  // namespace loopscope
