#include "document/schedule_controller.h"

#include <mutex>

#include "analysis/statistics.h"
#include "document/qt_text.h"
#include "schedule/legal_steps.h"
#include "schedule/script/extract.h"
#include "schedule/script/rewrite.h"
#include "schedule/script/tvm_export.h"
#include "support/file.h"
#include "worker/read_program.h"

namespace loopscope::gui {

struct ScheduleController::Chain {
  Chain(const session::ProgramFile& file, const std::string& function)
      : bytes(file.bytes),
        program(std::make_shared<Program>(worker::ReadProgram(file))),
        entry(schedule::FindKernel(*program, function)),
        schedule(Downcast<PrimFunc>(entry.function)) {}

  std::vector<std::string> LoopNames() const {
    std::vector<std::string> names;
    for (const schedule::LoopSite& site : schedule.draft().Loops())
      names.push_back(site.loop->loop_var->name);
    return names;
  }

  std::string bytes;
  std::shared_ptr<const Program> program;
  Entry entry;
  schedule::Schedule schedule;
};

struct ScheduleController::SearchState {
  std::mutex mutex;
  std::optional<Tuning> latest;
};

ScheduleController::ScheduleController(const Snapshot& shown, RunController& runs, TaskGroup& jobs)
    : shown_(shown), runs_(runs), jobs_(jobs), editing_(jobs), search_(jobs) {
  connect(&search_timer_, &QTimer::timeout, this, &ScheduleController::ShowSearch);
}

std::string ScheduleController::FunctionOf(FrameId id) const {
  const LoopTree& tree = shown_.times().loop_tree();
  const ProgramRecord& program = shown_.record().program;
  const size_t node = tree.IndexOf(id);
  if (node == kNoTreeNode || tree[node].function == kNoTreeNode) return "";
  const FrameRecord& function = program.frames[tree[tree[node].function].frame];
  if (function.kind() != FrameKind::kKernel) return "";
  const auto entry = std::ranges::find(program.entries, function.id, &EntryRecord::frame);
  return entry != program.entries.end() ? entry->name : function.function;
}

void ScheduleController::Try(const std::string& function, const std::vector<std::string>& steps,
                             Names names) {
  if (jobs_.is_busy() || !is_available()) return;
  if (runs_.is_outdated())
    return Q_EMIT jobs_.Failed(tr("The file has changed. Run it again before you try steps."));
  const auto apply = [this, function, steps, names, file = runs_.program(),
                      last = edits_.empty() ? nullptr : edits_.back().chain](const Progress&) {
    auto chain = std::make_shared<Chain>(file, function);
    const auto add_steps = [&steps](Chain& to) {
      for (const std::string& step : steps) to.schedule.Apply(step);
    };
    std::optional<Error> refusal;
    if (last && last->entry.name == chain->entry.name &&
        (names == Names::kOfSchedule || last->LoopNames() == chain->LoopNames())) {
      try {
        Chain longer = *last;
        add_steps(longer);
        *chain = std::move(longer);
      } catch (const Error& error) {
        refusal = error;  // The steps may still name a loop of a tail.
      }
    }
    try {
      if (chain->schedule.steps().empty()) add_steps(*chain);
    } catch (const Error& error) {
      throw refusal.value_or(error);
    }
    const Edit edit{
        chain->entry.name, steps,
        RewriteScript(*chain->program, chain->bytes, chain->entry, chain->schedule).bytes, chain};
    return [this, edit, before = file.bytes] {
      runs_.RunText(edit.script, edit.function, true, [this, edit, before] {
        if (edits_.empty()) KeepOriginal(before);
        edits_.push_back(edit);
        Q_EMIT Changed();
      });
    };
  };
  editing_.Start(apply, {tr("checking the steps")});
}

void ScheduleController::KeepOriginal(const std::string& script) {
  original_ = script;
  const std::optional<RunInfo>& run = shown_.record().run;
  original_ns_ = run && !run->disturbed ? std::optional(SpreadOf(run->unprofiled_wall_ns).median)
                                        : std::nullopt;
}

std::vector<std::string> ScheduleController::Notes() const {
  std::vector<std::string> notes;
  for (size_t i = 0; i < edits_.size(); ++i) {
    const Chain& chain = *edits_[i].chain;
    const bool goes_on = i + 1 < edits_.size() && edits_[i + 1].chain->program == chain.program;
    if (!goes_on) std::ranges::move(chain.schedule.Notes(), std::back_inserter(notes));
  }
  return notes;
}

void ScheduleController::GoBackTo(size_t edits) {
  if (jobs_.is_busy() || edits >= edits_.size()) return;
  runs_.RunText(edits > 0 ? edits_[edits - 1].script : original_, edits_[edits].function, edits > 0,
                [this, edits] {
                  edits_.resize(edits);
                  tuning_.reset();
                  Q_EMIT Changed();
                });
}

void ScheduleController::Undo() { GoBackTo(edits_.size() - 1); }

void ScheduleController::Discard() { GoBackTo(0); }

void ScheduleController::Apply() {
  if (jobs_.is_busy() || edits_.empty()) return;
  runs_.SaveText(original_);
  Forget();
}

void ScheduleController::Cancel() {
  editing_.Cancel();
  search_.Cancel();
}

void ScheduleController::Forget() {
  Cancel();
  search_timer_.stop();
  edits_.clear();
  tuning_.reset();
  Q_EMIT Changed();
}

void ScheduleController::ExportToTvm(const std::string& path) {
  if (edits_.empty()) return;
  session::CheckSavePath(path, runs_.program().path, {});
  const auto write = [path, chain = edits_.back().chain](const Progress&) {
    WriteFile(path, schedule::ExportToTvm(chain->schedule).text);
    return [] {};
  };
  editing_.Start(write, {tr("saving %1").arg(TitleOf({path}))});
}

void ScheduleController::SaveKernel(const std::string& function, const std::string& path) {
  session::CheckSavePath(path, runs_.program().path, {});
  const Bindings bindings{.dims = runs_.settings().dims, .inputs = runs_.settings().inputs};
  const auto write = [function, path, bindings, file = runs_.program()](const Progress&) {
    WriteFile(path, schedule::ExtractKernel(worker::ReadProgram(file, bindings), function));
    return [] {};
  };
  editing_.Start(write, {tr("saving %1").arg(TitleOf({path}))});
}

std::function<std::vector<ScheduleController::Offer>()> ScheduleController::OfferFinder(
    FrameId loop) const {
  return [loop, function = FunctionOf(loop), file = runs_.program(),
          last = edits_.empty() ? nullptr : edits_.back().chain] {
    const Chain shown(file, function);
    const Chain* chain = &shown;
    Var var;
    for (const schedule::LoopSite& site : shown.schedule.draft().Loops()) {
      if (site.loop->origin.frame() == loop) var = site.loop->loop_var;
    }
    std::vector<Offer> offers;
    if (!var) return offers;
    if (last && last->entry.name == shown.entry.name &&
        (std::ranges::count(last->LoopNames(), var->name) == 1 ||
         last->LoopNames() == shown.LoopNames())) {
      chain = last.get();
      const bool is_unique = std::ranges::count(last->LoopNames(), var->name) == 1;
      var = last->schedule.draft().Resolve(is_unique ? var->name
                                                     : shown.schedule.draft().NameOf(var));
    }
    for (auto& [step, refusal] : OfferSteps(chain->schedule, var))
      offers.push_back({std::move(step), std::move(refusal)});
    return offers;
  };
}

void ScheduleController::Tune(const std::string& function, const TuneSettings& limits) {
  constexpr int kMillisPerLook = 200;
  if (jobs_.is_busy() || !is_available()) return;
  RunSettings settings = runs_.settings();
  const std::string& entry =
      settings.function.empty() ? shown_.record().program.default_entry : settings.function;
  // The inputs that were chosen are those of another function.
  if (!function.empty() && function != entry)
    settings = {.function = function, .threads = settings.threads};
  tuning_.reset();
  budget_seconds_ = limits.budget_seconds;
  search_state_ = std::make_shared<SearchState>();
  const auto search = [this, settings, limits, state = search_state_,
                       file = runs_.program()](const Progress& progress) {
    TuneInWorker(file, settings, limits, progress, [&](const Tuning& tuning) {
      const std::scoped_lock lock(state->mutex);
      state->latest = tuning;
    });
    return [this] { EndSearch(); };
  };
  search_.Start(search);
  search_timer_.start(kMillisPerLook);
  Q_EMIT Changed();
}

void ScheduleController::ShowSearch() {
  if (!is_tuning()) search_timer_.stop();
  {
    const std::scoped_lock lock(search_state_->mutex);
    if (search_state_->latest) tuning_ = std::exchange(search_state_->latest, std::nullopt);
  }
  Q_EMIT TuningChanged();
}

void ScheduleController::StopTuning() {
  if (!is_tuning()) return;
  search_.Cancel();
  EndSearch();
  Q_EMIT jobs_.Changed();
}

void ScheduleController::EndSearch() {
  ShowSearch();
  if (tuning_ && !tuning_->steps.empty())
    Try(tuning_->function, tuning_->steps, Names::kOfShownText);
}

}  // namespace loopscope::gui

#include "moc_schedule_controller.cpp"
