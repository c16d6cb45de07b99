#include "views/listings/listing_view.h"

#include <QBoxLayout>

#include "document/qt_text.h"
#include "report/from_english.h"

namespace loopscope::gui {

ListingView::ListingView(Document& document, std::string_view language, const QString& title,
                         QString hint)
    : document_(document),
      language_(language),
      hint_(std::move(hint)),
      code_(new ListingCode(document)) {
  code_->setObjectName(ToQt(language));
  code_->setAccessibleName(title);
  pass_->setAccessibleName(tr("Pass"));
  pass_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  auto* bar = new QHBoxLayout;
  bar->setSpacing(4);
  bar->addWidget(pass_, 1);
  bar->addWidget(diff_);
  for (QToolButton* button : {previous_, next_}) {
    button->setArrowType(button == next_ ? Qt::DownArrow : Qt::UpArrow);
    button->setAccessibleName(button == next_ ? tr("Next change") : tr("Previous change"));
    button->setToolTip(button->accessibleName());
    button->setAutoRaise(true);
    bar->addWidget(button);
    connect(button, &QToolButton::clicked, this,
            [this, button] { code_->RevealChange(button == next_ ? 1 : -1); });
  }
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  layout->addLayout(bar);
  layout->addWidget(code_);

  connect(pass_, &QComboBox::activated, this, [this] {
    document_.selection().ChoosePass(pass_->currentData().toUInt(), diff_->isChecked());
  });
  connect(diff_, &QCheckBox::toggled, this, &ListingView::ShowPass);
  connect(&document.selection(), &SelectionModel::PassChosen, this,
          [this](size_t pass, bool as_diff) {
            const int index = pass_->findData(static_cast<uint>(pass));
            if (index < 0) return;
            chosen_ = ToQt(document_.selection().passes()[pass].title);
            pass_->setCurrentIndex(index);
            diff_->setChecked(as_diff);
            ShowPass();
          });
  connect(&document, &Document::RecordChanged, this, [this] {
    if (!document_.is_reloaded()) chosen_.clear();
    ListPasses();
    if (!document_.is_reloaded()) diff_->setChecked(false);
  });
  connect(&document.selection(), &SelectionModel::Changed, this, [this] {
    if (document_.selection().passes().data() != listed_) ListPasses();
    code_->RevealSelection();
  });
  ListPasses();
}

void ListingView::ListPasses() {
  const std::span<const Listing> passes = document_.selection().passes();
  const KernelRecord* kernel = document_.selection().kernel();
  listed_ = passes.data();
  pass_->clear();
  int chosen = -1;
  for (uint index = 0; index < passes.size(); ++index) {
    if (passes[index].language != language_) continue;
    const QString title = ToQt(passes[index].title);
    if (title == chosen_) chosen = pass_->count();
    pass_->addItem(kernel != nullptr ? tr("%1: %2").arg(ToQt(kernel->name), title) : title, index);
  }
  links_ = kernel == nullptr && pass_->count() > 0 ? LinkDumps(passes) : std::vector<DumpLink>();
  const auto outermost =
      std::ranges::find_if(links_, [](const DumpLink& link) { return !link.inside; });
  const int usual =
      kernel != nullptr ? pass_->count() - 1 : static_cast<int>(outermost - links_.begin());
  pass_->setCurrentIndex(chosen >= 0 ? chosen : usual);
  pass_->setEnabled(pass_->count() > 0);
  if (kernel == nullptr) {
    code_->SetHint(Holds<OpenedRecording>(document_.record())
                       ? tr("The recording holds the code\nof its hottest functions only.")
                       : hint_);
  } else {
    code_->SetHint(
        kernel->blocker
            ? tr("%1 cannot be compiled: %2")
                  .arg(ToQt(kernel->name), ToQt(report::FromEnglish(kernel->blocker->message)))
            : tr("The backend %1 makes no such code.").arg(ToQt(kernel->backend)));
  }
  ShowPass();
}

std::optional<size_t> ListingView::PassBefore() const {
  if (pass_->currentIndex() <= 0) return std::nullopt;
  const size_t pass = pass_->currentData().toUInt();
  return pass < links_.size() ? links_[pass].before : pass - 1;
}

void ListingView::ShowPass() {
  const size_t pass =
      pass_->count() > 0 ? pass_->currentData().toUInt() : document_.selection().passes().size();
  const std::optional<size_t> before = PassBefore();
  const bool can_diff = before.has_value();
  diff_->setToolTip(before && *before < document_.selection().passes().size()
                        ? tr("Show what changed since %1")
                              .arg(ToQt(document_.selection().passes()[*before].title))
                        : QString());
  diff_->setVisible(pass_->count() > 1);
  diff_->setEnabled(can_diff);
  for (QToolButton* button : {previous_, next_}) button->setVisible(can_diff && diff_->isChecked());
  code_->Show(pass, diff_->isChecked() ? before : std::nullopt);
}

}  // namespace loopscope::gui

#include "moc_listing_view.cpp"
