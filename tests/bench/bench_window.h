#pragma once

#include <QApplication>
#include <QTemporaryDir>
#include <algorithm>
#include <vector>

#include "app/main_window.h"
#include "demo/script.h"
#include "tests/bench/side_by_side.h"

namespace loopscope::bench {

using namespace gui;

/// The real window, with no display and none of the user's settings.
class BenchWindow {
 public:
  BenchWindow() { window_.show(); }

  Document& document() { return window_.document(); }
  MainWindow& window() { return window_; }
  /// In a folder that is deleted with the window.
  std::string Path(const char* name) const {
    return folder_.filePath(QLatin1String(name)).toStdString();
  }

  /// Returns the milliseconds until its work was done and drawn.
  double Run(const std::string& command, const Json& arguments = Json::object()) {
    return NanosEach(1,
                     [&](int) { RunAndWait(window_.commands(), document(), command, arguments); }) /
           1e6;
  }

 private:
  QTemporaryDir folder_;
  Preferences preferences_{Preferences::Storage::kNone};
  MainWindow window_{preferences_};
};

/// Must outlive every window.
class BenchApplication {
 public:
  BenchApplication() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    application_.emplace(argc_, &argv_);
    theme::Apply(theme::Mode::kLight);
  }

 private:
  int argc_ = 1;
  std::string name_ = "loopscope_bench";
  char* argv_ = name_.data();
  std::optional<QApplication> application_;
};

inline double Percentile(std::vector<double> samples, size_t percent) {
  std::ranges::sort(samples);
  return samples[std::min(samples.size() * percent / 100, samples.size() - 1)];
}

}  // namespace loopscope::bench
