#pragma once

#include <memory>

#include "attribution/changes.h"

namespace loopscope {

/// A record, with where its time went.
struct Measured {
  Measured() = default;
  explicit Measured(std::shared_ptr<const Record> from)
      : record(std::move(from)), times(std::make_shared<Attribution>(*record)) {}

  bool has_run() const { return record->run.has_value(); }

  std::shared_ptr<const Record> record = std::make_shared<Record>();
  std::shared_ptr<const Attribution> times = std::make_shared<Attribution>();
};

}  // namespace loopscope
