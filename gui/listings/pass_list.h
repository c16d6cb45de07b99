#pragma once

#include "document/document.h"
#include "theme/item_views.h"

namespace loopscope {

/// The passes of the selected kernel or of a folder of dumps, with their times and the lines that
/// each changed. Choosing one shows its diff.
class PassList : public theme::Hinted<QTreeWidget> {
  Q_OBJECT

 public:
  explicit PassList(Document& document);

 Q_SIGNALS:
  /// The user wants a dump as a program of its own.
  void OpenRequested(const QString& path);

 private:
  enum Column : uint8_t { kPass, kTime, kLines };

  void ListPasses();
  void CountChanges();

  Document& document_;
  const Listing* listed_ = nullptr;
  bool is_following_ = false;
};

}  // namespace loopscope
