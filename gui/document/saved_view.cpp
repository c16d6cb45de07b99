#include "document/saved_view.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>

#include "document/qt_text.h"
#include "support/file.h"
#include "support/json.h"

namespace loopscope::gui {

// The size and both ends tell traces apart, and cost nothing to read however large the file is.
QString SavedView::PathFor(const std::vector<Source>& sources) {
  constexpr qint64 kEndBytes = 1 << 16;
  QCryptographicHash hash(QCryptographicHash::Sha256);
  for (const Source& source : sources) {
    QFile file(ToQt(source.path));
    if (!QFileInfo(file).isFile() || !file.open(QIODevice::ReadOnly)) return {};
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

void SavedView::Save(const QString& path) const {
  Json json{{"format_version", kFormatVersion},
            {"marks", Json::array()},
            {"pinned", pinned},
            {"folded", folded},
            {"order", order},
            {"offsets_ns", offsets}};
  for (const Mark& mark : marks) {
    if (mark.is_kept)
      json["marks"].push_back(
          {{"begin_ns", mark.begin}, {"end_ns", mark.end}, {"note", mark.note}});
  }
  QDir().mkpath(QFileInfo(path).path());
  WriteFile(path.toStdString(), JsonText(json, 2) + "\n");
}

}  // namespace loopscope::gui
