#include "views/replay/replay_view.h"

#include <QBoxLayout>
#include <QScopedValueRollback>
#include <QSplitter>
#include <QToolButton>

#include "document/qt_text.h"

namespace loopscope::gui {

// The whole listing, with what is not yet built hidden, and the heads of open frames marked.
class ReplayView::BuiltCode : public CodeView {
 public:
  explicit BuiltCode(const ReplayView& view) : view_(view) {}

  Look LookOf(int row) const override {
    const Replay::Step step = view_.Current();
    const ProgramRecord& program = view_.document_.record().program;
    const LoopTree& loop_tree = view_.document_.loop_tree();
    Look look{.is_hidden = row >= step.rows};
    const size_t tree_node =
        look.is_hidden ? kNoTreeNode : loop_tree.IndexOf(program.built.frames[row]);
    if (tree_node == kNoTreeNode ||
        program.built.lines[row] != program.frames[loop_tree[tree_node].frame].line)
      return look;
    const size_t frame = loop_tree.OfFrame(loop_tree[tree_node].frame);
    if (loop_tree.Holds(frame, step.top)) look.background = frame == step.top ? Strong() : Faint();
    return look;
  }

 protected:
  int NumberDigits() const override { return 0; }
  void Pick(int row) override {
    const Listing& built = view_.document_.record().program.built;
    if (row < view_.Current().rows)
      view_.document_.selection().SelectFrame(built.frames[row], built.lines[row]);
  }

 private:
  const ReplayView& view_;
};

ReplayView::ReplayView(Document& document) : document_(document), code_(new BuiltCode(*this)) {
  constexpr int kStepMillis = 400;
  slider_->setObjectName("replay");
  slider_->setAccessibleName(tr("Builder event"));
  slider_->setRange(0, 0);
  caption_->setObjectName("replayCaption");
  caption_->setTextFormat(Qt::PlainText);
  caption_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  caption_->setIndent(4);
  stack_->setObjectName("replayStack");
  stack_->setAccessibleName(tr("Open frames"));
  stack_->setHeaderLabel(tr("Open frames"));
  stack_->setRootIsDecorated(false);
  code_->setObjectName("replayCode");
  code_->setAccessibleName(tr("The IR so far"));
  code_->SetHint(tr("Step through how a program's IR was built."));

  auto* bar = new QHBoxLayout;
  const auto add_button = [&](const QString& text) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setAutoRaise(true);
    bar->addWidget(button);
    return button;
  };
  QToolButton* play = add_button(tr("Play"));
  play->setCheckable(true);
  connect(add_button(tr("Back")), &QToolButton::clicked, this,
          [this] { GoTo(slider_->value() - 1); });
  connect(add_button(tr("Step")), &QToolButton::clicked, this,
          [this] { GoTo(slider_->value() + 1); });
  bar->addWidget(slider_, 1);
  auto* halves = new QSplitter;
  halves->addWidget(code_);
  halves->addWidget(stack_);
  halves->setSizes({2 * width(), width()});
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  layout->addLayout(bar);
  layout->addWidget(caption_);
  layout->addWidget(halves, 1);

  connect(play, &QToolButton::toggled, this, [this](bool plays) {
    if (plays && slider_->value() == slider_->maximum()) GoTo(1);
    plays ? player_.start(kStepMillis) : player_.stop();
  });
  connect(&player_, &QTimer::timeout, this, [this, play] {
    GoTo(slider_->value() + 1);
    play->setChecked(slider_->value() < slider_->maximum());
  });
  connect(slider_, &QSlider::valueChanged, this, &ReplayView::ShowEvent);
  connect(&document.selection(), &SelectionModel::Changed, this, &ReplayView::FollowSelection);
  connect(&document, &Document::RecordChanged, this, [this, play] {
    const QScopedValueRollback guard(is_linking_, true);
    play->setChecked(false);
    replay_ = Replay(document_.record().program, document_.loop_tree());
    has_text_ = false;
    slider_->setRange(replay_.steps().empty() ? 0 : 1, static_cast<int>(replay_.steps().size()));
    slider_->setValue(slider_->maximum());
    ShowEvent();
    update();
  });
}

// A second copy of a long program is laid out only if someone looks at it.
void ReplayView::paintEvent(QPaintEvent* /*event*/) {
  if (std::exchange(has_text_, true)) return;
  code_->SetCode(document_.record().program.built.text, language::kScript);
  code_->Reveal(Current().rows - 1);
}

Replay::Step ReplayView::Current() const {
  const size_t index = slider_->value() - 1;
  return index < replay_.steps().size() ? replay_.steps()[index] : Replay::Step();
}

void ReplayView::ShowEvent() {
  const ProgramRecord& program = document_.record().program;
  const LoopTree& loop_tree = document_.loop_tree();
  const Replay::Step step = Current();
  stack_->clear();
  caption_->clear();
  code_->Refresh();
  if (step.subject == kNoTreeNode) return;
  for (size_t tree_node = step.top; tree_node != kNoTreeNode;
       tree_node = loop_tree[tree_node].parent) {
    if (loop_tree[tree_node].loop < 0)
      stack_->insertTopLevelItem(
          0, new QTreeWidgetItem({ToQt(program.frames[loop_tree[tree_node].frame].label)}));
  }
  stack_->scrollToBottom();
  const std::string& kind = program.builder_events[slider_->value() - 1].kind;
  QString sentence = kind == "enter" ? tr("%1 of %2: enters %3") : tr("%1 of %2: exits %3");
  if (kind == "callback") sentence = tr("%1 of %2: runs a callback of %3");
  caption_->setText(sentence.arg(slider_->value())
                        .arg(slider_->maximum())
                        .arg(ToQt(program.frames[loop_tree[step.subject].frame].label)));
  code_->Reveal(step.rows - 1);
  if (is_linking_) return;
  const QScopedValueRollback guard(is_linking_, true);
  document_.selection().SelectTreeNode(step.subject);
}

void ReplayView::FollowSelection() {
  const size_t tree_node = document_.loop_tree().IndexOf(document_.selection().current().frame);
  if (is_linking_ || tree_node == kNoTreeNode || code_->hasFocus()) return;
  const QScopedValueRollback guard(is_linking_, true);
  const auto enter = std::ranges::find(replay_.steps(), tree_node, &Replay::Step::subject);
  if (enter != replay_.steps().end()) GoTo(static_cast<int>(enter - replay_.steps().begin()) + 1);
}

}  // namespace loopscope::gui

#include "moc_replay_view.cpp"
