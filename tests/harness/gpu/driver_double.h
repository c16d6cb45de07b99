#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace loopscope::test {

/// The settings and the log of a library that stands in for NVIDIA's driver, and for CUPTI.
///
/// It is as strict as their documentation allows. Work is done only when something waits for it,
/// and reads its memory only then. Device memory faults when the host touches it. A fault is
/// reported late, and by every call after. Kernels really run, as `CudaOnCpu` from the text that
/// NVRTC was given; but their times are made up, and the device's clock has a rate of its own.
///
/// A call that breaks one of the rules in CONTRIBUTING.md fails and is noted in `breaches`, since a
/// destructor would ignore its status. If device memory is left, the process ends with
/// `kLeakStatus`.
struct DriverDouble {
  static constexpr int kLeakStatus = 70;
  static constexpr size_t kQueueLength = 1024;  ///< A call that finds the queue full waits.

  /// On the host clock.
  struct Work {
    std::string name;
    int64_t start_ns = 0;
    int64_t end_ns = 0;
  };

  int version = 0;  ///< 0: that of the toolkit.
  int devices = 1;
  double clock_rate = 1.0001;
  int64_t event_resolution_ns = 512;
  int64_t nanos_per_thread = 100;
  size_t memory_bytes = size_t{1} << 30;
  std::string faulting_function;  ///< One whose name starts so makes an illegal access.
  std::string exhausted_call;     ///< The driver's function of this name finds no memory.
  std::string appended_source;    ///< NVRTC gets this after each text.

  std::vector<Work> log;             ///< Of kernels and copies that are done.
  std::map<std::string, int> calls;  ///< By the name of the driver's function.
  std::vector<std::string> breaches;
  size_t bytes_in_use = 0;
  size_t peak_bytes = 0;
  int fault = 0;
};

}  // namespace loopscope::test

extern "C" loopscope::test::DriverDouble* loopscope_driver_double();
