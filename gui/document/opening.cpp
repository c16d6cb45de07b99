#include "document/opening.h"

#include <QThreadPool>

#include "document/qt_text.h"
#include "profiler/describe_program.h"
#include "report/from_english.h"
#include "trace/combine.h"
#include "worker/read_program.h"

namespace loopscope::gui {
namespace {

// Freeing a large model takes a tenth as long as reading it, and nobody need wait for that.
ProgramRecord DescribeAndFreeLater(const session::ProgramFile& file) {
  auto program = std::make_shared<Program>(worker::ReadProgram(file));
  ProgramRecord record = DescribeProgram(*program);
  if (program->is_model) QThreadPool::globalInstance()->start([program = std::move(program)] {});
  return record;
}

}  // namespace

OpenedFiles OpenForWindow(const session::Paths& paths, bool with_saved_view,
                          const Progress& progress) {
  OpenedFiles files{paths};
  const auto apply_saved_view = [&](Trace trace) {
    try {
      if (with_saved_view) files.view_path = SavedView::PathFor(trace.sources);
      files.view = SavedView::Load(files.view_path);
    } catch (const Error& error) {
      files.view_path.clear();  // What cannot be read must not be written over.
      files.view_failure = ToQt(report::ErrorText(error));
    }
    if (std::ranges::none_of(files.view.offsets, std::identity())) return trace;
    return WithOffsets(trace, files.view.offsets, progress);
  };
  session::Opened opened = session::Open(paths, {DescribeAndFreeLater, apply_saved_view}, progress);
  files.snapshot = Snapshot(opened.record);
  files.program = std::move(opened.program);
  return files;
}

}  // namespace loopscope::gui
