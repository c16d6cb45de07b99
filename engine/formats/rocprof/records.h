#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "formats/args_text.h"
#include "trace/trace_builder.h"

namespace loopscope::inline formats {

/// What every record of rocprofv3 has, in whichever of its formats.
struct RocprofRecord {
  int64_t start = kNoTime;
  int64_t end = kNoTime;
  int64_t process = 0;
  int64_t thread = 0;
  int64_t correlation = 0;  ///< A call and the work that it starts share one, within a process.
  int64_t stream = 0;
};

struct RocprofDispatch {
  int64_t agent = 0;
  int64_t queue = 0;
  std::array<int64_t, 3> work_items{};
  std::array<int64_t, 3> workgroup{};
};

struct RocprofCopy {
  int64_t source = 0;  ///< Both are agents.
  int64_t destination = 0;
  std::optional<int64_t> bytes;
};

/// Turns rocprofv3's records into slices with PyTorch's categories, so that both are analysed
/// alike. An agent is a CPU or a GPU.
class RocprofRecords {
 public:
  explicit RocprofRecords(TraceBuilder& builder);

  /// It must come before the agent's work. A GPU that is not described keeps its agent's number.
  void DescribeGpu(int64_t agent, int64_t index, std::string_view model);
  void AddDispatch(const RocprofRecord& record, std::string_view kernel,
                   const RocprofDispatch& dispatch);
  /// `direction` is such as "MEMORY_COPY_HOST_TO_DEVICE".
  void AddCopy(const RocprofRecord& record, std::string_view direction, const RocprofCopy& copy);
  /// `domain` is such as "HIP_RUNTIME_API" or "MARKER_CORE_API".
  void AddCall(const RocprofRecord& record, std::string_view domain, std::string_view name);

 private:
  TrackId QueueOf(int64_t agent, const RocprofRecord& record, int64_t queue,
                  std::string_view title);
  SliceId Add(const RocprofRecord& record, TraceBuilder::Slice slice);
  void AddTriple(std::string_view key, const std::array<int64_t, 3>& numbers);

  TraceBuilder& builder_;
  std::map<int64_t, int64_t> gpu_of_agent_;
  Json devices_;
  std::map<std::tuple<int64_t, int64_t, int64_t, int64_t>, TrackId> queues_;
  std::map<std::pair<int64_t, int64_t>, TrackId> threads_;
  ArgsText args_;
};

}  // namespace loopscope::inline formats
