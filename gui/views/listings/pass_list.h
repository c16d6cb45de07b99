#pragma once

#include "document/document.h"
#include "record/pipeline.h"
#include "theme/item_views.h"

namespace loopscope::gui {

/// The passes of the selected kernel or of a folder of dumps, with their times and the lines that
/// each changed. Choosing one shows its diff. Among dumps, nested builds and passes that changed
/// nothing are folded away.
class PassList : public theme::Hinted<QTreeWidget> {
  Q_OBJECT

 public:
  explicit PassList(Document& document);

 Q_SIGNALS:
  /// The user wants a dump as a program of its own.
  void OpenRequested(const std::string& path);

 private:
  enum Column : uint8_t { kPass, kTime, kLines };

  void ListPasses();
  QTreeWidgetItem* AddPass(QTreeWidgetItem* parent, size_t pass);
  void AddPasses(QTreeWidgetItem* parent, std::span<const DumpLink> links,
                 std::span<const size_t> dumps);
  void AddNestedBuilds(std::span<const DumpLink> links, size_t pass);
  void CountChanges(std::vector<DumpLink> links);
  std::optional<size_t> PassOf(const QTreeWidgetItem* row) const;

  Document& document_;
  const Listing* listed_ = nullptr;
  std::vector<QTreeWidgetItem*> rows_;  // By pass.
  bool is_following_ = false;
  Task task_{document_.queries()};
};

}  // namespace loopscope::gui
