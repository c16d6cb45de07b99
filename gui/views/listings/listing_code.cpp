#include "views/listings/listing_code.h"

#include <QScopedValueRollback>

#include "attribution/heat.h"
#include "document/qt_text.h"
#include "theme/theme.h"

namespace loopscope::gui {

ListingCode::ListingCode(Document& document) : document_(document) {
  ScrollWithOthers(document.selection());
  connect(&document.selection(), &SelectionModel::LoopTimesChanged, this, [this] {
    // A listing of another kernel is about to be replaced.
    const std::span<const Listing> passes = document_.selection().passes();
    if (std::ranges::none_of(passes, [this](const Listing& one) { return &one == listing_; }))
      return;
    FindHeat();
    Refresh();
  });
}

void ListingCode::FindHeat() {
  if (const KernelRecord* kernel = document_.selection().kernel())
    heat_ = HeatOfListing(*kernel, *listing_, document_.selection().loop_times());
  has_heat_ = std::ranges::any_of(heat_, [](double share) { return share > 0; });
}

void ListingCode::Show(size_t pass, std::optional<size_t> before) {
  const std::span<const Listing> passes = document_.selection().passes();
  const Listing* listing = pass < passes.size() ? &passes[pass] : nullptr;
  const bool as_diff = before && listing != nullptr;
  if (listing == listing_ && as_diff == is_diff_ && record_ == document_.snapshot().shared_record())
    return;
  record_ = document_.snapshot().shared_record();
  listing_ = listing;
  is_diff_ = as_diff;
  rows_.clear();
  heat_.clear();
  if (listing == nullptr) return SetCode("", "");
  FindHeat();
  if (before) {
    rows_ = DiffLines(passes[*before].text, listing->text);
  } else {
    for (const std::string_view text : SplitLines(listing->text))
      rows_.push_back({DiffRow::Kind::kSame, text, rows_.size()});
  }
  constexpr size_t kLongestRow = 4096;  // A dump may hold weights.
  std::string text;
  for (const DiffRow& row : rows_) text.append(Abbreviate(row.text, kLongestRow)).push_back('\n');
  SetCode(text, listing->language);
  as_diff ? RevealChange(1) : RevealSelection();
}

int ListingCode::NumberDigits() const {
  if (is_diff_) return 1;
  return listing_ != nullptr && listing_->lines.empty() ? CodeView::NumberDigits() : 0;
}

std::pair<int, size_t> ListingCode::OriginOf(int row) const {
  if (row >= std::ssize(rows_) || rows_[row].kind == DiffRow::Kind::kRemoved)
    return {0, kNoTreeNode};
  const size_t at = rows_[row].row;
  if (at >= std::min(listing_->frames.size(), listing_->lines.size())) return {0, kNoTreeNode};
  return {listing_->lines[at], document_.loop_tree().OfCode(listing_->frames[at])};
}

double ListingCode::HeatOf(int row) const {
  return OriginOf(row).second != kNoTreeNode && rows_[row].row < heat_.size()
             ? heat_[rows_[row].row]
             : 0;
}

ListingCode::Relation ListingCode::RelationOf(int row) const {
  const auto [line, tree_node] = OriginOf(row);
  const size_t selected = document_.selection().tree_node();
  if (!document_.loop_tree().Holds(selected, tree_node)) return Relation::kNone;
  // The first line of a recorded function has only its prologue, and code without lines has line 0.
  const int own_line =
      document_.record().program.frames[document_.loop_tree()[selected].frame].line;
  const bool says_nothing =
      Holds<OpenedRecording>(document_.record()) &&
      (line == 0 || (line == own_line && document_.loop_tree()[selected].function == selected));
  if (line == document_.selection().current().line && !says_nothing) return Relation::kSameLine;
  // With a whole kernel selected, marking every row would say nothing.
  return document_.loop_tree()[selected].function == selected ? Relation::kNone : Relation::kInside;
}

CodeView::Look ListingCode::LookOf(int row) const {
  if (row >= std::ssize(rows_)) return {};
  Look look{.number = is_diff_ || NumberDigits() == 0 ? QString() : QString::number(row + 1),
            .heat = HeatOf(row)};
  if (const int line = OriginOf(row).first; line > 0) look.tooltip = tr("From line %1").arg(line);
  // In LLVM IR, every row of a statement has that statement's time.
  if (listing_->language == language::kLlvm)
    look.tells_heat = row == 0 || OriginOf(row - 1) != OriginOf(row);
  const Relation relation = RelationOf(row);
  if (relation != Relation::kNone)
    look.background = relation == Relation::kInside ? Faint() : Strong();
  if (rows_[row].kind == DiffRow::Kind::kSame) return look;
  const bool is_added = rows_[row].kind == DiffRow::Kind::kAdded;
  look.number = is_added ? QStringLiteral("+") : QStringLiteral("−");
  if (relation != Relation::kSameLine)
    look.background = theme::Blend(palette().color(QPalette::Base),
                                   is_added ? theme::GoodText() : theme::ErrorText(), 0.16);
  return look;
}

void ListingCode::Pick(int row) {
  const QScopedValueRollback guard(is_picking_, true);
  if (const auto [line, tree_node] = OriginOf(row); tree_node != kNoTreeNode)
    document_.selection().SelectTreeNode(tree_node, line);
}

void ListingCode::RevealSelection() {
  Refresh();
  if (is_picking_) return;
  const bool is_script = listing_ != nullptr && listing_->language == language::kScript;
  int best = -1;
  std::tuple<bool, bool, double> best_rank(false, false, 0);
  for (int row = 0; row < std::ssize(rows_); ++row) {
    const Relation relation = RelationOf(row);
    // In a script a loop has a row of its own. In the rest, its hot code matters more than its
    // head.
    const std::tuple rank(relation != Relation::kNone && (is_script || HeatOf(row) > 0),
                          is_script && relation == Relation::kSameLine,
                          HeatOf(row) + (relation != Relation::kNone ? 1 : 0));
    if (rank > best_rank) std::tie(best, best_rank) = std::pair(row, rank);
  }
  Reveal(best);
}

void ListingCode::RevealChange(int direction) {
  const auto count = static_cast<int>(rows_.size());
  const auto is_changed = [&](int row) {
    return row >= 0 && rows_[row].kind != DiffRow::Kind::kSame;
  };
  for (int step = 1; step <= count; ++step) {
    const int row = ((textCursor().blockNumber() + direction * step) % count + count) % count;
    if (is_changed(row) && !is_changed(row - 1)) return Reveal(row);
  }
}

}  // namespace loopscope::gui

#include "moc_listing_code.cpp"
