#pragma once

#include <QCoreApplication>

#include "document/qt_text.h"
#include "support/listing.h"

namespace loopscope::gui {

/// A launch on a GPU as a row, for the window and the command line.
struct LaunchText {
  Q_DECLARE_TR_FUNCTIONS(LaunchText)

 public:
  static QStringList Header() {
    return {tr("Launch"),    tr("Grid"),         tr("Block"),
            tr("Registers"), tr("Shared bytes"), tr("Local bytes")};
  }

  static QStringList Cells(const DeviceFunction& launch) {
    return {ToQt(launch.name),
            ToQt(fmt::to_string(fmt::join(launch.grid, " x "))),
            ToQt(fmt::to_string(fmt::join(launch.block, " x "))),
            QString::number(launch.registers),
            QString::number(launch.shared_bytes),
            QString::number(launch.local_bytes)};
  }
};

}  // namespace loopscope::gui
