#pragma once

#include <QCoreApplication>
#include <QStringList>

#include "attribution/backend_table.h"
#include "attribution/node_profile.h"

namespace loopscope::gui {

/// The tables of a model's nodes, in the words that the window and the command line both use.
class NodeText {
  Q_DECLARE_TR_FUNCTIONS(NodeText)

 public:
  static QStringList Header(const BackendTable& table);
  static QStringList Cells(const BackendTable& table, const BackendTable::Row& row);
  /// What a backend's time is made of, or why it has none.
  static QString Details(const BackendTable::Cell& cell);
  static QString Totals(const BackendTable& table);

  static QStringList ProfileHeader();
  static QStringList Cells(const ProgramRecord& model, const NodeProfile& profile,
                           const NodeProfile::Node& node);
  static QStringList AbsentCells(const DataflowNode& node);
  static QString Totals(const NodeProfile& profile);
};

}  // namespace loopscope::gui
