#include "views/explorer/breadcrumbs.h"

#include "document/qt_text.h"

namespace loopscope::gui {

Breadcrumbs::Breadcrumbs(Document& document) : document_(document) {
  setAccessibleName(tr("Path to the selection"));
  setTextFormat(Qt::RichText);
  setTextInteractionFlags(Qt::LinksAccessibleByMouse);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  setFixedHeight(fontMetrics().height() + 4);
  setIndent(4);
  connect(&document.selection(), &SelectionModel::Changed, this, &Breadcrumbs::ShowSelection);
  // Later, because it replaces the text that is being clicked.
  connect(
      this, &QLabel::linkActivated, this,
      [this](const QString& id) { document_.selection().SelectFrame(id.toInt()); },
      Qt::QueuedConnection);
}

void Breadcrumbs::ShowSelection() {
  const ProgramRecord& program = document_.record().program;
  const LoopTree& loop_tree = document_.loop_tree();
  const QString separator = QStringLiteral(" › ");
  QStringList links;
  int room = width() - fontMetrics().horizontalAdvance(separator) * 2;
  for (size_t index = document_.selection().tree_node(); index != kNoTreeNode;
       index = loop_tree[index].parent) {
    const LoopTreeNode& tree_node = loop_tree[index];
    const FrameRecord& frame = program.frames[tree_node.frame];
    if (tree_node.loop < 0 && !frame.loops.empty() && !links.empty())
      continue;  // Its loops stand for it.
    std::string name = tree_node.loop >= 0 && !frame.loops[tree_node.loop].var.empty()
                           ? "for " + frame.loops[tree_node.loop].var
                           : Abbreviate(frame.label, 24);
    if (tree_node.function == index) name = frame.function;
    room -= fontMetrics().horizontalAdvance(ToQt(name) + separator);
    if (room < 0 && !links.empty()) {
      links.prepend(QStringLiteral("…"));
      break;
    }
    links.prepend(QStringLiteral("<a href='%1' style='text-decoration:none'>%2</a>")
                      .arg(tree_node.id)
                      .arg(ToQt(name).toHtmlEscaped()));
  }
  setText(links.join(separator));
}

void Breadcrumbs::resizeEvent(QResizeEvent* event) {
  QLabel::resizeEvent(event);
  ShowSelection();
}

}  // namespace loopscope::gui

#include "moc_breadcrumbs.cpp"
