#include "app/start_page.h"

#include <QCommandLinkButton>
#include <QFileInfo>
#include <QMenu>

#include "app/menus.h"

namespace loopscope::gui {
namespace {

constexpr int kColumnLetters = 46;

QLabel* Heading(const QString& text, double scale) {
  auto* label = new QLabel(text);
  QFont font = label->font();
  font.setPointSizeF(font.pointSizeF() * scale);
  font.setBold(true);
  label->setFont(font);
  label->setIndent(6);
  return label;
}

}  // namespace

StartPage::StartPage(MainWindow& window) {
  constexpr qsizetype kMaxRecent = 5;
  setObjectName("startPage");
  setAccessibleName(tr("Start page"));
  setFrameShape(QFrame::NoFrame);
  setBackgroundRole(QPalette::Base);
  setAlignment(Qt::AlignCenter);
  setFocusPolicy(Qt::NoFocus);

  QVBoxLayout* files = AddColumn(tr("Your files"));
  AddEntries(files, {window.Action("open"), window.Action("openFolder"), window.Action("record")});
  for (const QString& path : window.preferences().recent_files().mid(0, kMaxRecent)) {
    const QFileInfo file(path);
    const auto fit = [this](const QString& text, int letters) {
      return fontMetrics().elidedText(text, Qt::ElideMiddle,
                                      letters * fontMetrics().averageCharWidth());
    };
    AddEntry(files, fit(file.fileName(), kColumnLetters * 3 / 4),
             fit(file.path(), kColumnLetters - 8),
             [&window, path] { window.Do("open", {{"file", path.toStdString()}}); });
  }
  AddEntries(AddColumn(tr("Examples")),
             window.findChild<QMenu*>(QStringLiteral("examples"))->actions());
  AddEntries(AddColumn(tr("Tours")), window.findChild<QMenu*>(QStringLiteral("tours"))->actions());

  auto* purpose =
      new QLabel(tr("Where does the time go, on which loop, and did your change help? "
                    "Open a trace, a TVMScript file or an ONNX model, or drop one here."));
  purpose->setIndent(6);
  purpose->setWordWrap(true);
  auto* page = new QWidget;
  auto* layout = new QVBoxLayout(page);
  layout->addWidget(Heading(tr("Loopscope"), 2.2));
  layout->addWidget(purpose);
  layout->addSpacing(fontMetrics().height());
  layout->addLayout(columns_);
  setWidget(page);
  setFocusProxy(findChild<QCommandLinkButton*>());
}

QVBoxLayout* StartPage::AddColumn(const QString& title) {
  auto* column = new QVBoxLayout;
  column->setSpacing(2);
  column->addWidget(Heading(title, 1.2));
  column->addStretch();
  columns_->addLayout(column);
  return column;
}

void StartPage::AddEntry(QVBoxLayout* column, const QString& title, const QString& description,
                         const std::function<void()>& choose) {
  // A lone ampersand would mark a shortcut.
  const auto literal = [](QString text) { return text.replace(u'&', QStringLiteral("&&")); };
  auto* button = new QCommandLinkButton(literal(title), literal(description));
  button->setIcon({});
  button->setIconSize({0, 0});
  button->setAutoDefault(true);
  button->setCursor(Qt::PointingHandCursor);
  button->setFixedWidth(kColumnLetters * fontMetrics().averageCharWidth());
  button->setFixedHeight(button->heightForWidth(button->width()));
  connect(button, &QCommandLinkButton::clicked, this, choose);
  column->insertWidget(column->count() - 1, button);
}

void StartPage::AddEntries(QVBoxLayout* column, const QList<QAction*>& actions) {
  for (QAction* action : actions)
    AddEntry(column, LabelOf(*action), action->statusTip(), [action] { action->trigger(); });
}

}  // namespace loopscope::gui

#include "moc_start_page.cpp"
