#include "views/graph/dot_layout.h"

#include <QCoreApplication>
#include <QProcess>

#include "document/qt_text.h"
#include "support/json.h"

namespace loopscope::gui {
namespace {

constexpr double kPointsPerInch = 72;

// "x,y", with y upward.
QPointF DotPoint(const QString& text) {
  return {text.section(u',', -2, -2).toDouble(), -text.section(u',', -1).toDouble()};
}

// An empty table of this size.
std::string RoomForLabel(QSizeF size) {
  return fmt::format(R"(label=<<table border="0" cellspacing="0" cellpadding="0"><tr>)"
                     R"(<td fixedsize="true" width="{:.0f}" height="{:.0f}"></td></tr></table>>)",
                     size.width(), size.height());
}

GraphLayout ReadLayout(const Json& graph) {
  const auto text = [](const Json& object, const char* key) { return ToQt(object.value(key, "")); };
  GraphLayout layout;
  std::vector<size_t> boxes;
  for (const Json& object : graph.value("objects", Json::array())) {
    const size_t box = boxes.emplace_back(text(object, "name").section(u'_', -1).toULongLong());
    if (object.contains("bb")) {
      const QString corners = text(object, "bb");
      layout.boxes[box] =
          QRectF(DotPoint(corners.section(u',', 0, 1)), DotPoint(corners)).normalized();
    } else {
      QRectF& area = layout.boxes[box] = {
          {},
          QSizeF(text(object, "width").toDouble(), text(object, "height").toDouble()) *
              kPointsPerInch};
      area.moveCenter(DotPoint(text(object, "pos")));
    }
  }
  for (const Json& edge : graph.value("edges", Json::array())) {
    // The tip of the arrow, the start of the line, and three points for each curve.
    const QStringList points = text(edge, "pos").split(u' ');
    if (points.size() < 2) continue;
    QPainterPath line(DotPoint(points[1]));
    for (qsizetype i = 2; i + 2 < points.size(); i += 3)
      line.cubicTo(DotPoint(points[i]), DotPoint(points[i + 1]), DotPoint(points[i + 2]));
    layout.arrows.push_back({{boxes.at(edge.at("tail")), boxes.at(edge.at("head"))},
                             line,
                             DotPoint(points[0]),
                             DotPoint(text(edge, "lp"))});
  }
  return layout;
}

}  // namespace

std::string DotText(const ScopeGraph& graph, const std::set<size_t>& open,
                    const std::function<QSizeF(size_t)>& size_of,
                    const std::function<QSizeF(const std::string&)>& size_of_label) {
  std::string text =
      "digraph { rankdir=LR; ranksep=0.2; nodesep=0.14; newrank=true\n"
      "node [shape=box, fixedsize=true, label=\"\"]; edge [arrowsize=0.6]\n";
  const auto add = [&](const auto& self, size_t box) -> void {
    const QSizeF size = size_of(box);
    if (!open.contains(box)) {
      text += fmt::format("box_{} [width={:.3f}, height={:.3f}]\n", box,
                          size.width() / kPointsPerInch, size.height() / kPointsPerInch);
      return;
    }
    // The root's only scope would be a frame around everything.
    const bool has_frame =
        box != ScopeGraph::kRoot && graph[box].nodes < graph[ScopeGraph::kRoot].nodes;
    if (has_frame)
      text += fmt::format("subgraph cluster_{} {{ {}\n", box,
                          RoomForLabel({size.width(), size.height() / 4}));
    for (const size_t child : graph[box].children) self(self, child);
    if (has_frame) text += "}\n";
  };
  add(add, ScopeGraph::kRoot);
  for (const auto& [edge, label] : graph.Edges(open))
    text += fmt::format("box_{} -> box_{} [{}]\n", edge.first, edge.second,
                        label.empty() ? "" : RoomForLabel(size_of_label(label)));
  return text + "}\n";
}

GraphLayout RunDot(const std::string& text, const Progress& progress) {
  constexpr int kPollMillis = 50;
  QProcess dot;
  dot.start(QStringLiteral("dot"), {QStringLiteral("-Tjson0")});
  if (!dot.waitForStarted())
    throw TranslatedError(
        QCoreApplication::translate("Errors", "the program dot did not start; install Graphviz"));
  dot.write(QByteArray::fromStdString(text));
  dot.closeWriteChannel();
  try {
    while (dot.state() != QProcess::NotRunning && !dot.waitForFinished(kPollMillis))
      progress.Report({});
  } catch (const Error&) {
    dot.kill();
    dot.waitForFinished();
    throw;
  }
  const Json graph = Json::parse(dot.readAllStandardOutput().toStdString(), nullptr, false);
  if (!graph.is_object())
    throw InputError("dot failed: {}", dot.readAllStandardError().simplified().toStdString());
  return ReadLayout(graph);
}

}  // namespace loopscope::gui
