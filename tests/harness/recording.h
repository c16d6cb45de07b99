#pragma once

#include <string>

#include "support/json.h"

namespace loopscope::test {

/// Writes a trace as PyTorch's profiler does. Times are in microseconds.
class Recording {
 public:
  explicit Recording(int rank = 0) : rank_(rank) {}

  void Add(const std::string& category, const std::string& name, double start, double length,
           const Json& args = Json::object());
  /// What is added from now on is on this thread of the host.
  void OnThread(int thread) { thread_ = thread; }
  void Step(int number, double start, double length);
  void Operator(const std::string& name, double start, double length, const Json& shape = nullptr);

  struct Work {
    std::string name;
    double launch = 0;  ///< The call takes two microseconds. A negative time leaves it out.
    double start = 0;
    double length = 0;
    int stream = 7;
    int64_t bytes = 0;  ///< Makes it a copy.
    int device = 0;
  };
  void Launch(const Work& work);
  /// Negative `bytes` free the block.
  void Allocate(double time, int64_t address, int64_t bytes);

  std::string Text() const;

 private:
  int rank_;
  int thread_ = 90;
  int launches_ = 0;
  int64_t allocated_ = 1000;  // Before the recording began.
  Json events_ = Json::array();
};

/// Steps of a millisecond, after a slow one and before one that is cut off. On the GPU, each has
///
///     20-70 copy, 75-375 gemm, 375-425 relu, 375-525 all-reduce on a second stream, 580-600 add
///     after the host has waited for that, and 910-950 mul after the host has loaded a batch.
struct Training {
  int steps = 8;
  int rank = 0;
  double loading_more = 0;
  double noise = 0;  ///< Loading takes this much longer in each step than in the one before.
  double all_reduce = 150;
  std::string gemm = "gemm";

  std::string Text() const;
};

}  // namespace loopscope::test
