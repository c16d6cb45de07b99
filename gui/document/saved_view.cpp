#include "document/saved_view.h"

#include <QDir>
#include <QFileInfo>
#include <QLockFile>

#include "document/qt_text.h"
#include "session/saved_marks.h"
#include "support/file.h"
#include "support/json.h"

namespace loopscope::gui {
namespace {

void WriteView(const SavedView& view, const QString& path) {
  Json json{{"format_version", session::kSavedViewVersion},
            {"marks", Json::array()},
            {"pinned", view.pinned},
            {"folded", view.folded},
            {"order", view.order},
            {"offsets_ns", view.offsets}};
  for (const Mark& mark : view.marks) {
    if (mark.is_kept)
      json["marks"].push_back(
          {{"begin_ns", mark.begin}, {"end_ns", mark.end}, {"note", mark.note}});
  }
  WriteFile(path.toStdString(), JsonText(json, 2) + "\n");
}

}  // namespace

QString SavedView::PathFor(const std::vector<Source>& sources) {
  return ToQt(session::SavedViewPath(sources).string());
}

SavedView SavedView::Load(const QString& path) {
  SavedView view;
  session::SavedMarks saved = session::ReadSavedMarks(path.toStdString(), [&](const Json& json) {
    json.at("pinned").get_to(view.pinned);
    json.at("folded").get_to(view.folded);
    json.at("order").get_to(view.order);
  });
  for (const auto& [begin, end, note] : saved.marks) view.marks.push_back({begin, end, note});
  view.offsets = std::move(saved.offsets);
  return view;
}

void SavedView::SaveChangesSince(const SavedView& before, const QString& path) {
  constexpr int kLockMillis = 2000;
  QDir().mkpath(QFileInfo(path).path());
  // Where no lock can be made, the write fails too, and says why.
  QLockFile lock(path + QStringLiteral(".lock"));
  lock.tryLock(kLockMillis);
  SavedView saved = Load(path);
  const auto has = [](const std::vector<Mark>& list, const Mark& mark) {
    return std::ranges::count(list, mark) > 0;
  };
  std::erase_if(saved.marks,
                [&](const Mark& mark) { return has(before.marks, mark) && !has(marks, mark); });
  for (const Mark& mark : marks) {
    const bool is_ours = !has(before.marks, mark) || !mark.is_kept;
    if (is_ours && !has(saved.marks, mark)) saved.marks.push_back(mark);
  }
  std::ranges::stable_sort(saved.marks, {}, &Mark::begin);
  if (pinned != before.pinned) saved.pinned = pinned;
  if (folded != before.folded) saved.folded = folded;
  if (order != before.order) saved.order = order;
  if (offsets != before.offsets) saved.offsets = offsets;
  WriteView(saved, path);
  marks = saved.marks;
}

}  // namespace loopscope::gui
