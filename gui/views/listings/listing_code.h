#pragma once

#include "analysis/line_diff.h"
#include "code/code_view.h"
#include "document/document.h"

namespace loopscope::gui {

/// The text of one pass, alone or as a diff against an earlier one, linked to the selection.
class ListingCode : public CodeView {
  Q_OBJECT

 public:
  explicit ListingCode(Document& document);

  /// `pass` is an index of the document's passes; any other shows nothing. With `before`, which is
  /// such an index too, it shows what has changed since that pass.
  void Show(size_t pass, std::optional<size_t> before);
  /// Scrolls to the hottest row of the selection, or without one, of all.
  void RevealSelection();
  /// Scrolls to the next or the previous run of changed rows.
  void RevealChange(int direction);

  Look LookOf(int row) const override;

 protected:
  void Pick(int row) override;
  int SourceLineOf(int row) const override { return OriginOf(row).first; }
  bool HasHeat() const override { return has_heat_; }
  int NumberDigits() const override;

 private:
  enum class Relation : uint8_t { kNone, kInside, kSameLine };

  /// The source line and the tree node of a row, if it has them.
  std::pair<int, size_t> OriginOf(int row) const;
  Relation RelationOf(int row) const;
  double HeatOf(int row) const;
  void FindHeat();

  Document& document_;
  std::shared_ptr<const Record> record_;  // Keeps what the members below point into.
  const Listing* listing_ = nullptr;
  std::vector<DiffRow> rows_;
  std::vector<double> heat_;
  bool has_heat_ = false;
  bool is_diff_ = false;
  bool is_picking_ = false;
};

}  // namespace loopscope::gui
