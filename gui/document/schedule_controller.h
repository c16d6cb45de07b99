#pragma once

#include <QObject>
#include <QTimer>
#include <memory>
#include <optional>

#include "document/run_controller.h"

namespace loopscope::gui {

/// Tries steps on the kernels of the script that is shown. Each try is measured, and then its text
/// is what the window shows and runs. The user's file changes only on `Apply`.
class ScheduleController : public QObject {
  Q_OBJECT

 public:
  struct Chain;
  /// One try, which `Undo` takes back as a whole.
  struct Edit {
    std::string function;
    std::vector<std::string> steps;
    std::string script;
    /// The schedule that made it, which later steps go on with, so that they see no tails.
    std::shared_ptr<const Chain> chain;
  };
  struct Offer {
    std::string step;
    std::string refusal;
  };
  /// Which loops the names in some steps mean.
  enum class Names : uint8_t { kOfSchedule, kOfShownText };

  ScheduleController(const Snapshot& shown, RunController& runs, TaskGroup& jobs);

  bool is_available() const { return runs_.can_run() && !runs_.is_model(); }
  const std::vector<Edit>& edits() const { return edits_; }
  /// The script before the first edit.
  const std::string& original() const { return original_; }
  /// What a run of it took, if that was measured on a quiet machine.
  std::optional<int64_t> original_ns() const { return original_ns_; }
  /// What the edits may change besides the speed.
  std::vector<std::string> Notes() const;
  /// The name of the kernel that a frame or a loop is in. It is empty if it is in none.
  std::string FunctionOf(FrameId id) const;

  /// These do nothing while any job is in progress.
  void Try(const std::string& function, const std::vector<std::string>& steps, Names names);
  void Undo();
  void Discard();
  /// Writes the user's own file, unless that has been changed meanwhile.
  void Apply();
  void ExportToTvm(const std::string& path);
  void SaveKernel(const std::string& function, const std::string& path);

  /// For background work that finds the steps on a loop of the shown text.
  std::function<std::vector<Offer>()> OfferFinder(FrameId loop) const;

  void Tune(const std::string& function, const TuneSettings& limits);
  /// Ends a search early, and tries its best schedule.
  void StopTuning();
  bool is_tuning() const { return search_.is_running(); }
  /// The search that is going on, or the last. Nothing until the original has been timed.
  const std::optional<Tuning>& tuning() const { return tuning_; }
  double budget_seconds() const { return budget_seconds_; }

  void Cancel();
  /// The document calls this when it opens a file, or opens it again.
  void Forget();

 Q_SIGNALS:
  void Changed();
  void TuningChanged();

 private:
  struct SearchState;

  void KeepOriginal(const std::string& script);
  void GoBackTo(size_t edits);
  void ShowSearch();
  void EndSearch();

  const Snapshot& shown_;
  RunController& runs_;
  TaskGroup& jobs_;
  std::string original_;
  std::optional<int64_t> original_ns_;
  std::vector<Edit> edits_;
  std::optional<Tuning> tuning_;
  double budget_seconds_ = 0;
  std::shared_ptr<SearchState> search_state_;
  QTimer search_timer_;
  Task editing_;
  Task search_;
};

}  // namespace loopscope::gui
