#include "app/panel.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <algorithm>

#include "theme/theme.h"

namespace loopscope::gui {
namespace {

// Of pages that were never raised, the first.
Page* LastRaised(const std::vector<Page*>& pages) {
  return *std::ranges::max_element(pages, {}, &Page::raised_at);
}

// A lone ampersand would mark a shortcut.
QString TabText(QString title, int badge) {
  title.replace(u'&', QStringLiteral("&&"));
  return badge == 0 ? title : QStringLiteral("%1 (%2)").arg(title, QString::number(badge));
}

void FillRow(QTabBar& row, const QStringList& texts, qsizetype current) {
  const QSignalBlocker blocker(row);
  while (row.count() > texts.size()) row.removeTab(row.count() - 1);
  while (row.count() < texts.size()) row.addTab({});
  for (int index = 0; index < row.count(); ++index) row.setTabText(index, texts[index]);
  row.setCurrentIndex(static_cast<int>(current));
  row.updateGeometry();  // A row that is hidden does not tell its layout of the change.
}

}  // namespace

Panel::Panel(QWidget* parent) : QWidget(parent) {
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
  tab_row_->setAccessibleName(tr("Views"));
  group_row_->setAccessibleName(tr("Views of this group"));
  group_row_->setProperty(theme::kIsInnerTabs, true);
  for (QTabBar* row : {tab_row_, group_row_}) {
    row->setDocumentMode(true);
    row->setDrawBase(false);
    row->setExpanding(false);
    row->setFocusPolicy(Qt::NoFocus);  // The keyboard has a command that goes to any view.
  }
  auto* header = new QHBoxLayout(header_);
  header->setContentsMargins({});
  header->setSpacing(0);
  header->addWidget(tab_row_, 1);
  QToolButton* menu = AddButton(QStringLiteral("⋮"), tr("Move or hide this view"));
  close_ = AddButton(QStringLiteral("×"), tr("Close until the next selection"));

  // What a page needs at least must not hold the panel open while another is in front.
  auto* body = new QWidget;
  body->setLayout(pages_);
  body->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(header_);
  layout->addWidget(group_row_);
  layout->addWidget(body, 1);

  connect(tab_row_, &QTabBar::currentChanged, this,
          [this](int tab) { Q_EMIT PageChosen(LastRaised(tabs_.at(tab).pages)); });
  connect(group_row_, &QTabBar::currentChanged, this, [this](int page) {
    Q_EMIT PageChosen(tabs_.at(tab_row_->currentIndex()).pages.at(page));
  });
  connect(menu, &QToolButton::clicked, this,
          [this, menu] { Q_EMIT MenuRequested(menu->mapToGlobal(menu->rect().bottomLeft())); });
  for (QTabBar* row : {tab_row_, group_row_}) {
    row->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(row, &QWidget::customContextMenuRequested, this, [this, row](QPoint point) {
      if (const int tab = row->tabAt(point); tab >= 0) row->setCurrentIndex(tab);
      Q_EMIT MenuRequested(row->mapToGlobal(point));
    });
  }
  connect(close_, &QToolButton::clicked, this, &Panel::CloseRequested);
}

QToolButton* Panel::AddButton(const QString& glyph, const QString& title) {
  auto* button = new QToolButton;
  button->setText(glyph);
  button->setToolTip(title);
  button->setAccessibleName(title);
  button->setAutoRaise(true);
  button->setFocusPolicy(Qt::NoFocus);
  header_->layout()->addWidget(button);
  return button;
}

Panel* Panel::Around(QWidget* widget) {
  while (widget != nullptr && qobject_cast<Panel*>(widget) == nullptr)
    widget = widget->parentWidget();
  return static_cast<Panel*>(widget);
}

void Panel::SetTabs(std::vector<Tab> tabs) {
  tabs_ = std::move(tabs);
  front_ = nullptr;
  if (!tabs_.empty()) {
    const auto current = std::ranges::max_element(
        tabs_, {}, [](const Tab& tab) { return LastRaised(tab.pages)->raised_at; });
    front_ = LastRaised(current->pages);
    ShowTitles(current - tabs_.begin());
  }
  // The layout holds only the page in front, so the others are hidden and do no work.
  QWidget* wanted = front_ != nullptr ? front_->widget : nullptr;
  QWidget* shown = pages_->currentWidget();
  if (wanted == shown) return;
  if (shown != nullptr) {
    // Qt would pass the focus on to the next field, which would then swallow the keys of commands.
    if (shown->isAncestorOf(window()->focusWidget())) setFocus();
    pages_->removeWidget(shown);
    shown->hide();
  }
  if (wanted == nullptr) return;
  pages_->addWidget(wanted);
  // A command may use the view at once, before the next layout.
  if (const QRect room = pages_->parentWidget()->rect(); !room.isEmpty()) wanted->setGeometry(room);
}

void Panel::ShowTitles(size_t current) {
  QStringList texts;
  QStringList tips;
  for (const Tab& tab : tabs_) {
    int badge = 0;
    QStringList titles;
    for (const Page* page : tab.pages) {
      badge += page->badge;
      titles << TabText(page->title, page->badge);
    }
    texts << (titles.size() == 1 ? titles[0] : TabText(tab.title, badge));
    tips << (titles.size() == 1 ? QString() : theme::PlainTooltip(titles.join(u'\n')));
    if (&tab != &tabs_[current]) continue;
    FillRow(*group_row_, titles, std::ranges::find(tab.pages, front_) - tab.pages.begin());
    group_row_->setVisible(titles.size() > 1);
  }
  FillRow(*tab_row_, texts, static_cast<qsizetype>(current));
  for (int tab = 0; tab < tab_row_->count(); ++tab) tab_row_->setTabToolTip(tab, tips[tab]);
}

void Panel::closeEvent(QCloseEvent* event) {
  // When the application quits, it closes every window. That is not the user's choice of layout.
  if (event->spontaneous()) Q_EMIT CloseRequested();
}

}  // namespace loopscope::gui

#include "moc_panel.cpp"
