#include <QCoreApplication>

#include "app/commands/command_set.h"
#include "document/qt_text.h"
#include "views/graph/graph_view.h"
#include "views/listings/cuda_view.h"
#include "views/replay/replay_view.h"
#include "views/tensors/tensor_view.h"

namespace loopscope::gui {
namespace {

void SelectByLabel(Document& document, const Arguments& given) {
  const ProgramRecord& program = document.record().program;
  if (given.Has("line") && !Holds<OpenedRecording>(document.record())) {
    const auto lines = static_cast<int>(std::ranges::count(program.source, '\n')) + 1;
    return document.selection().SelectLine(given.Integer("line", 1, lines));
  }
  const LoopTree& loop_tree = document.loop_tree();
  const std::string label = given.Text("label");
  for (size_t index = 0; index < loop_tree.size(); ++index) {
    const LoopTreeNode& tree_node = loop_tree[index];
    if (tree_node.loop < 0 && !program.frames[tree_node.frame].loops.empty()) continue;
    const bool is_in_function =
        !given.Has("function") ||
        (tree_node.function != kNoTreeNode &&
         program.frames[loop_tree[tree_node.function].frame].function == given.Text("function"));
    if (is_in_function && LabelOf(program, tree_node).starts_with(label))
      return document.selection().SelectTreeNode(index);
  }
  throw InputError("no frame's label starts with '{}'", label);
}

// Used again and again, it goes down the list. Another selection or another run starts it anew.
class HottestLoops {
 public:
  explicit HottestLoops(MainWindow& window) : window_(&window) {}

  void operator()(const Arguments& /*given*/) {
    Document& document = window_->document();
    const std::vector<size_t> hot = document.selection().loop_times().Hottest();
    if (hot.empty())
      throw TranslatedError(QCoreApplication::translate("Errors", "nothing has been measured"));
    const bool goes_on = record_.lock() == document.snapshot().shared_record() &&
                         document.selection().tree_node() == last_;
    const auto current = goes_on ? std::ranges::find(hot, last_) : hot.end();
    last_ = current == hot.end() || current + 1 == hot.end() ? hot[0] : current[1];
    record_ = document.snapshot().shared_record();
    document.selection().SelectTreeNode(last_);
    if (Holds<OpenedRecording>(document.record()) && window_->workspace().HasTab("assembly"))
      window_->workspace().Show("assembly");
  }

 private:
  MainWindow* window_;
  std::weak_ptr<const Record> record_;
  size_t last_ = kNoTreeNode;
};

void ChoosePass(Document& document, const Arguments& given) {
  const std::span<const Listing> passes = document.selection().passes();
  const std::string name = given.Text("name");
  const auto pass = std::ranges::find_if(
      passes, [&](const Listing& one) { return one.title.find(name) != std::string::npos; });
  if (pass == passes.end()) throw InputError("no pass has '{}' in its name", name);
  document.selection().ChoosePass(pass - passes.begin(), given.Flag("diff", true));
}

}  // namespace

void AddExplorerCommands(MainWindow& window, Commands& commands) {
  Document& document = window.document();
  Workspace& workspace = window.workspace();
  const auto needs_program = [&document] {
    return document.record().has_program() ? nullptr : "a program";
  };
  const auto needs_times = [&document] {
    return document.snapshot().has_loop_times() || Holds<OpenedModelProfile>(document.record())
               ? nullptr
               : "a run";
  };
  const auto replay = [&](const Arguments& given) {
    workspace.findChild<ReplayView*>()->GoTo(given.Integer(
        "event", 1, static_cast<int>(document.record().program.builder_events.size())));
    workspace.Show("builder");
  };
  const auto tensor = [&](const Arguments& given) {
    workspace.findChild<TensorView*>()->Choose(given.Text("name"));
    workspace.Show("tensors");
  };
  const auto rerun_on_save = [&](const Arguments& given) {
    window.preferences().SetRerunsOnSave(given.Flag("on", true));
    document.runs().SetRerunOnSave(given.Flag("on", true));
  };
  const auto pin = [&](const Arguments& given) {
    if (given.Flag("on", true) && !document.snapshot().has_times())
      throw TranslatedError(
          QCoreApplication::translate("Errors", "there is no run or trace to pin"));
    given.Flag("on", true) ? document.comparison().PinShown(document.paths())
                           : document.comparison().Unpin();
  };
  commands.Add("select_frame", {{"label", "function", "line"},
                                [&](const Arguments& given) { SelectByLabel(document, given); },
                                needs_program});
  commands.Add("hottest", {{}, HottestLoops(window), needs_times});
  commands.Add("pin_baseline", {{"on"}, pin, [&document] {
                                  return document.snapshot().has_times() ||
                                                 document.comparison().is_pinned()
                                             ? nullptr
                                             : "a run or a trace";
                                }});
  commands.Add("rerun_on_save", {{"on"}, rerun_on_save});
  commands.Add("side_by_side",
               {{"on"},
                [&](const Arguments& given) { workspace.SetSideBySide(given.Flag("on", true)); },
                needs_program});
  commands.Add("pass",
               {{"name", "diff"}, [&](const Arguments& given) { ChoosePass(document, given); }});
  commands.Add("open_scope", {{"on"},
                              [&](const Arguments& given) {
                                workspace.Show("graph");
                                workspace.findChild<GraphView*>()->SetOpen(given.Flag("on", true));
                              },
                              needs_program});
  commands.Add("compile_for_gpu",
               {{"architecture"},
                [&](const Arguments& given) {
                  workspace.findChild<CudaView*>()->Compile(
                      given.Has("architecture") ? ToQt(given.Text("architecture")) : QString());
                },
                [&] {
                  return document.runs().can_run() && !document.is_busy()
                             ? nullptr
                             : "a program, and no other job";
                }});
  commands.Add("replay", {{"event"}, replay, needs_program});
  commands.Add("tensor", {{"name"}, tensor, needs_program});
}

}  // namespace loopscope::gui
