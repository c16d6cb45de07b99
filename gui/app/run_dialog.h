#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProcess>
#include <QScrollArea>
#include <QSpinBox>
#include <map>

#include "record/record.h"

namespace loopscope::gui {

/// The settings of a run: those of `loopscope profile`.
class RunDialog : public QDialog {
  Q_OBJECT

 public:
  RunDialog(const ProgramRecord& program, RunSettings settings, QWidget* parent);
  ~RunDialog() override;

  /// Whether a run would fail for want of a function or a size.
  static bool IsNeeded(const ProgramRecord& program, const RunSettings& settings);

  RunSettings Settings() const;

 private:
  void ListBackends();
  void ShowUnavailable();
  void ShowEntry(int index);
  QLineEdit* FileField(const QString& path);

  std::vector<EntryRecord> entries_;
  RunSettings initial_;
  QProcess lister_;
  QComboBox* function_ = new QComboBox;
  QComboBox* backend_ = new QComboBox;
  QLabel* unavailable_ = new QLabel;
  std::map<std::string, std::string> reasons_;  // Of the backends that cannot be used.
  QSpinBox* threads_ = new QSpinBox;
  QSpinBox* repeat_ = new QSpinBox;
  QLineEdit* seed_ = new QLineEdit;
  QDoubleSpinBox* timeout_ = new QDoubleSpinBox;
  QCheckBox* check_ = new QCheckBox(tr("Check the results against the reference backend"));
  QCheckBox* serialised_ = new QCheckBox(tr("Wait for the backend after each call"));
  QCheckBox* cuda_graph_ = new QCheckBox(tr("Replay the launches on a GPU as a graph"));
  QCheckBox* cold_cache_ = new QCheckBox(tr("Empty the caches before each run"));
  QCheckBox* pin_threads_ = new QCheckBox(tr("Keep each thread on one processor"));
  QScrollArea* arguments_ = new QScrollArea;
  std::map<std::string, QLineEdit*> sizes_;
  std::map<std::string, QLineEdit*> inputs_;
};

}  // namespace loopscope::gui
