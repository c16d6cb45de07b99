#pragma once

#include <cstdint>
#include <functional>

#include "ir/module.h"
#include "object/packed_func.h"

namespace loopscope::inline backend {

/// A function that runs `kernel` as it was written, on one thread. It needs no lowering but that
/// of vectors, so it judges the passes as well as the code generators. Scratch memory starts as
/// zeros.
PackedFunc Interpret(const PrimFunc& kernel);

/// While one exists, it counts the iterations of the loops that its thread interprets.
class IterationWatch {
 public:
  /// `listener` is called after every few thousand iterations. It may throw to end the kernel.
  explicit IterationWatch(std::function<void()> listener);
  IterationWatch(const IterationWatch&) = delete;
  IterationWatch& operator=(const IterationWatch&) = delete;
  ~IterationWatch();

  void Count(bool is_while);

  int64_t iterations() const { return iterations_; }
  /// Those of them that belong to a `while`, which need not end.
  int64_t while_iterations() const { return while_iterations_; }

 private:
  std::function<void()> listener_;
  IterationWatch* outer_;
  int64_t iterations_ = 0;
  int64_t while_iterations_ = 0;
};

}  // namespace loopscope::inline backend
