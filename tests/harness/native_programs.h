#pragma once

#include <QProcess>

#include "native/binary.h"
#include "platform/libraries.h"
#include "platform/tree_sampler.h"
#include "tests/harness/harness.h"

// The C programs in tests/fixtures/native/, which tests build in the way that each needs.

namespace loopscope::test {

/// Returns the program's path.
inline std::string BuildNative(const Scratch& folder, const std::string& source,
                               const std::string& name, const QStringList& flags = {"-O3", "-g"}) {
  const std::string path =
      source.starts_with('/') ? source : ProjectFile("tests/fixtures/native/" + source);
  if (QProcess::execute("gcc", flags + QStringList{"-fopenmp", path.c_str(), "-lm", "-o",
                                                   folder.Path(name).c_str()}) != 0)
    throw MisuseError("gcc cannot build {}", source);
  return folder.Path(name);
}

inline bool CanReadBinaries() {
  return exists(platform::InstallationFolder() / "libloopscope_binaries.so");
}

}  // namespace loopscope::test

#define NEEDS_BINARY_TOOLS() \
  if (!::loopscope::test::CanReadBinaries()) QSKIP("the plugin that reads binaries was not built")

#define NEEDS_PERF_EVENTS() \
  if (const auto why = ::loopscope::platform::WhyNoPerfEvents()) QSKIP(why->c_str())
