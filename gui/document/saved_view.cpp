#include "document/saved_view.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>
#include <QLockFile>
#include <QStandardPaths>

#include "document/qt_text.h"
#include "support/file.h"
#include "support/json.h"

namespace loopscope::gui {
namespace {

void WriteView(const SavedView& view, const QString& path) {
  Json json{{"format_version", SavedView::kFormatVersion},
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

// The size and both ends tell traces apart, and cost nothing to read however large the file is.
QString SavedView::PathFor(const std::vector<Source>& sources) {
  constexpr qint64 kEndBytes = 1 << 16;
  QCryptographicHash hash(QCryptographicHash::Sha256);
  for (const Source& source : sources) {
    // Through the C library, since Qt cannot name a file whose name is not UTF-8.
    std::error_code missing;
    const FileHandle handle(std::filesystem::is_regular_file(source.path, missing)
                                ? std::fopen(source.path.c_str(), "rb")
                                : nullptr);
    QFile file;
    if (!handle || !file.open(fileno(handle.get()), QIODevice::ReadOnly)) return {};
    hash.addData(QByteArray::number(file.size()));
    hash.addData(file.read(kEndBytes));
    file.seek(std::max<qint64>(0, file.size() - kEndBytes));
    hash.addData(file.read(kEndBytes));
  }
  return QStringLiteral("%1/loopscope/views/%2.json")
      .arg(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation),
           QString::fromLatin1(hash.result().toHex()));
}

SavedView SavedView::Load(const QString& path) {
  SavedView view;
  if (!QFileInfo::exists(path)) return view;
  try {
    const Json json = Json::parse(ReadFile(path.toStdString()));
    if (json.at("format_version") > kFormatVersion)
      throw InputError("they were saved in format {} by a newer Loopscope",
                       JsonText(json["format_version"]))
          .InFile(path.toStdString());
    for (const Json& mark : json.at("marks"))
      view.marks.push_back({mark.at("begin_ns"), mark.at("end_ns"), mark.at("note")});
    json.at("pinned").get_to(view.pinned);
    json.at("folded").get_to(view.folded);
    json.at("order").get_to(view.order);
    json.at("offsets_ns").get_to(view.offsets);
  } catch (const Json::exception& error) {
    throw InputError("{}", error.what()).InFile(path.toStdString());
  }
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
