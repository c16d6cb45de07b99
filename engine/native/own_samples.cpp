#include "native/own_samples.h"

#include "native/describe_samples.h"
#include "platform/clocks.h"
#include "platform/other_processes.h"

namespace loopscope::native {

Record DescribeOwnSamples(std::span<const OwnSample> samples, int64_t period_ns) {
  const std::unique_ptr<BinaryTools> tools = LoadBinaryTools();
  CodeImages images(*tools, true);
  const int64_t now = platform::WallNanos();
  SampleCollector collector(images, [now](int64_t /*time*/) { return now; });
  const int32_t pid = platform::OwnProcessId();
  for (platform::Mapping& mapping : platform::MappingsOf(pid))
    collector.Mapped(0, pid, std::move(mapping));
  for (const OwnSample& sample : samples)
    collector.Sampled({sample.time, {pid, pid}, sample.address, static_cast<uint64_t>(period_ns)});
  return DescribeSamples(std::move(collector).Finish(), images, {.started_at = now}, {});
}

}  // namespace loopscope::native
