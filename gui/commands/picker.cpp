#include "commands/picker.h"

#include <QApplication>

#include <QHeaderView>
#include <QKeyEvent>
#include <QTimer>
#include <QVBoxLayout>
#include <algorithm>

#include "theme/item_views.h"
#include "theme/theme.h"

namespace loopscope::gui {

Picker::Picker(const QString& title, std::vector<Choice> choices, QWidget* parent)
    : QDialog(parent), choices_(std::move(choices)) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(title);
  auto* list = new theme::Hinted<QTreeWidget>;
  list_ = list;
  list_->setAccessibleName(title);
  list_->setColumnCount(2);
  list_->setHeaderHidden(true);
  list_->setRootIsDecorated(false);
  list_->setFocusPolicy(Qt::NoFocus);
  list_->header()->setStretchLastSection(false);
  list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  list_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
  list->SetHint(tr("Nothing has these words in it."));
  input_->setPlaceholderText(tr("Type to filter, and press Enter"));
  input_->setAccessibleName(title);
  input_->installEventFilter(this);
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(input_);
  layout->addWidget(list_);
  resize(80 * fontMetrics().horizontalAdvance(u'0'), 28 * fontMetrics().height());

  connect(input_, &QLineEdit::textChanged, this, &Picker::Filter);
  connect(input_, &QLineEdit::returnPressed, this, &Picker::Pick);
  connect(list_, &QTreeWidget::itemClicked, this, &Picker::Pick);
  Filter({});
}

void Picker::Filter(const QString& text) {
  list_->clear();
  const QStringList words = text.split(u' ', Qt::SkipEmptyParts);
  for (int index = 0; const Choice& choice : choices_) {
    const auto has = [&](const QString& word) {
      return choice.text.contains(word, Qt::CaseInsensitive);
    };
    if (std::ranges::all_of(words, has)) {
      QTreeWidgetItem* row = theme::AddRow(list_->invisibleRootItem(), {choice.text, choice.keys});
      row->setData(0, Qt::UserRole, index);
      row->setForeground(1, theme::MutedText());
    }
    ++index;
  }
  list_->setCurrentItem(list_->topLevelItem(0));
}

void Picker::Pick() {
  if (list_->currentItem() == nullptr) return;
  const Choice& choice = choices_[list_->currentItem()->data(0, Qt::UserRole).toInt()];
  // After this has closed, so that the act can take the focus or open another dialog.
  if (choice.act) QTimer::singleShot(0, parentWidget(), choice.act);
  accept();
}

bool Picker::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() != QEvent::KeyPress) return false;
  const int key = static_cast<QKeyEvent*>(event)->key();
  const bool moves =
      key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
  return moves && QCoreApplication::sendEvent(list_, event);
}

}  // namespace loopscope::gui

#include "moc_picker.cpp"
