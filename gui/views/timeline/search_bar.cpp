#include "views/timeline/search_bar.h"

#include <QHBoxLayout>
#include <QKeyEvent>
#include <QToolButton>

namespace loopscope::gui {

SearchBar::SearchBar(Document& document) : document_(document) {
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(2, 2, 2, 2);
  layout->setSpacing(4);
  const auto add_input = [&](QLineEdit* input, const char* name, const QString& hint, int share) {
    input->setObjectName(name);
    input->setPlaceholderText(hint);
    input->setAccessibleName(hint);
    input->setClearButtonEnabled(true);
    input->installEventFilter(this);
    layout->addWidget(input, share);
  };
  add_input(filter_, "trackFilter", tr("Filter tracks"), 1);
  add_input(search_, "search", tr("Search slices (/), or arg:text"), 2);
  for (const int direction : {-1, 1}) {
    auto* button = new QToolButton;
    button->setArrowType(direction < 0 ? Qt::LeftArrow : Qt::RightArrow);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    button->setAccessibleName(direction < 0 ? tr("Previous match (Shift+Enter)")
                                            : tr("Next match (Enter)"));
    button->setToolTip(button->accessibleName());
    connect(button, &QToolButton::clicked, this,
            [this, direction] { Q_EMIT StepRequested(direction); });
    layout->addWidget(button);
  }
  count_->setObjectName("matchCount");
  layout->addWidget(count_);

  connect(search_, &QLineEdit::textEdited, this, [this](const QString& text) {
    is_searching_ = true;
    waiting_step_ = 0;
    document_.search().Search(text);
  });
  connect(&document.selection(), &SelectionModel::Changed, this, &SearchBar::ShowCount);
  connect(&document.search(), &SearchModel::Changed, this, [this] {
    is_searching_ = false;
    if (search_->text() != document_.search().text()) search_->setText(document_.search().text());
    ShowCount();
    if (waiting_step_ != 0) Q_EMIT StepRequested(std::exchange(waiting_step_, 0));
  });
}

void SearchBar::FocusSearch() {
  search_->setFocus();
  search_->selectAll();
}

void SearchBar::ShowCount() {
  const std::vector<SliceId>& matches = *document_.search().matches();
  const auto current = std::ranges::lower_bound(matches, document_.selection().current().slice);
  if (document_.search().text().isEmpty()) {
    count_->clear();
  } else if (current != matches.end() && *current == document_.selection().current().slice) {
    count_->setText(tr("%L1 of %L2").arg(current - matches.begin() + 1).arg(matches.size()));
  } else {
    count_->setText(tr("%Ln match(es)", nullptr, static_cast<int>(matches.size())));
  }
}

bool SearchBar::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() != QEvent::KeyPress) return false;
  const auto& key = *static_cast<QKeyEvent*>(event);
  const bool is_enter = key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter;
  if (is_enter && watched == search_) {
    const int direction = key.modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1;
    if (is_searching_) {
      waiting_step_ = direction;
    } else {
      Q_EMIT StepRequested(direction);
    }
    return true;
  }
  if (!is_enter && key.key() != Qt::Key_Escape) return false;
  Q_EMIT Left();
  return true;
}

}  // namespace loopscope::gui

#include "moc_search_bar.cpp"
