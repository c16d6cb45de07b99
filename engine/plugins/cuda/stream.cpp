#include "plugins/cuda/stream.h"

#include <atomic>
#include <bit>
#include <climits>

namespace loopscope::cuda_backend {
namespace {

constexpr size_t kMaxSuspects = 4;

std::string SuspectsText(const std::vector<std::string>& kernels) {
  if (kernels.size() == 1) return kernels[0];
  return fmt::format(
      "one of {}{}; a serialised run names the kernel",
      fmt::join(std::span(kernels).first(std::min(kernels.size(), kMaxSuspects)), ", "),
      kernels.size() > kMaxSuspects ? " and those after" : "");
}

// The driver refuses the largest, and so says what is wrong with a larger one.
unsigned Dimension(int64_t extent) {
  return static_cast<unsigned>(std::min<int64_t>(extent, UINT_MAX));
}

}  // namespace

Stream::Stream() {
  static std::atomic<int> count = 0;
  id_ = ++count;
  Check(driver_.cuStreamCreate(&handle_, CU_STREAM_NON_BLOCKING), "making a stream");
}

// After a fault every call fails, and the fault has been reported.
Stream::~Stream() {
  driver_.cuStreamSynchronize(handle_);
  for (CUevent event : free_events_) driver_.cuEventDestroy(event);
  driver_.cuStreamDestroy(handle_);
}

void Stream::Suspect(const std::string& kernel) {
  std::vector<std::string>& kernels = capture_ != nullptr ? capture_->kernels : suspects_;
  if (kernels.size() <= kMaxSuspects && std::ranges::count(kernels, kernel) == 0)
    kernels.push_back(kernel);
}

void Stream::Require(CUresult status, std::string_view doing, std::string_view subject) {
  if (status == CUDA_SUCCESS) return;
  if (capture_ == nullptr) Wait();
  ThrowFailure(status, doing, subject);
}

void Stream::Launch(CUfunction function, const DeviceLaunch& launch, void** parameters,
                    const std::string& kernel) {
  const auto& [x, y, z] = launch.grid;
  const std::array<int64_t, 3>& block = launch.function->block;
  RecordStarts();
  const CUresult status = driver_.cuLaunchKernel(
      function, Dimension(x), Dimension(y), Dimension(z), Dimension(block[0]), Dimension(block[1]),
      Dimension(block[2]), 0, handle_, parameters, nullptr);
  if (status != CUDA_SUCCESS) {
    Require(status, "launching",
            fmt::format("{} with a grid of {} and blocks of {}", kernel,
                        fmt::join(launch.grid, " x "), fmt::join(block, " x ")));
  }
  Suspect(kernel);
  for (Interval* interval : open_) interval->launches.push_back(launch);
}

void Stream::Copy(const NDArray& from, const NDArray& to) {
  const size_t bytes = from->bytes().size();
  if (from->is_on_host() == to->is_on_host() || to->bytes().size() != bytes)
    throw MisuseError("a copy needs two tensors of one size, of which one is on the host");
  if (bytes == 0) return;
  copied_.push_back(from->is_on_host() ? from : to);
  RecordStarts();
  const CUresult status =
      from->is_on_host()
          ? driver_.cuMemcpyHtoDAsync(std::bit_cast<CUdeviceptr>(to->data()), from->data(), bytes,
                                      handle_)
          : driver_.cuMemcpyDtoHAsync(to->data(), std::bit_cast<CUdeviceptr>(from->data()), bytes,
                                      handle_);
  if (status != CUDA_SUCCESS)
    Require(status, "copying", TensorTypeText(from->dtype(), from->shape()));
}

void Stream::Wait() {
  const CUresult status = driver_.cuStreamSynchronize(handle_);
  copied_.clear();
  if (status != CUDA_SUCCESS && !suspects_.empty())
    ThrowFailure(status, "running", SuspectsText(suspects_));
  Check(status, "waiting for the GPU");
  suspects_.clear();
}

Stream::Event Stream::TakeEvent() {
  CUevent event = nullptr;
  if (free_events_.empty()) {
    Require(driver_.cuEventCreate(&event, CU_EVENT_DEFAULT), "making an event");
  } else {
    event = free_events_.back();
    free_events_.pop_back();
  }
  return {event, [self = shared_from_this()](CUevent used) { self->free_events_.push_back(used); }};
}

void Stream::Record(const Event& event) {
  // In a capture, a plain record only orders the graph's nodes, and takes no time stamp.
  const CUresult status = driver_.cuEventRecordWithFlags(
      event.get(), handle_,
      capture_ != nullptr ? CU_EVENT_RECORD_EXTERNAL : CU_EVENT_RECORD_DEFAULT);
  Require(status, "recording an event");
}

void Stream::RecordStarts() {
  for (Interval* interval : open_) {
    if (!std::exchange(interval->has_begun, true)) Record(interval->start);
  }
}

void Stream::End(Interval& interval) {
  RecordStarts();
  Record(interval.stop);
  interval.queued_ns = HostClockNanos();
  Abandon(interval);
  if (capture_ != nullptr) capture_->intervals.push_back(interval);
}

Stream::Captured Stream::Capture(const std::function<void()>& work) {
  Captured captured;
  RecordStarts();
  // Only this mode lets the work allocate.
  Check(driver_.cuStreamBeginCapture(handle_, CU_STREAM_CAPTURE_MODE_RELAXED),
        "starting a capture");
  capture_ = &captured;
  std::exception_ptr failure;
  try {
    work();
  } catch (...) {
    failure = std::current_exception();
  }
  capture_ = nullptr;
  CUgraph graph = nullptr;
  const CUresult status = driver_.cuStreamEndCapture(handle_, &graph);
  const std::unique_ptr<CUgraph_st, decltype(driver_.cuGraphDestroy)> owner(graph,
                                                                            driver_.cuGraphDestroy);
  if (failure) std::rethrow_exception(failure);
  Check(status, "ending a capture");
  CUgraphExec ready = nullptr;
  Check(driver_.cuGraphInstantiateWithFlags(&ready, graph, 0), "instantiating a graph");
  captured.graph = {ready, driver_.cuGraphExecDestroy};
  return captured;
}

void Stream::Replay(const Captured& captured) {
  RecordStarts();
  Require(driver_.cuGraphLaunch(captured.graph.get(), handle_), "launching a graph");
  for (const std::string& kernel : captured.kernels) Suspect(kernel);
}

}  // namespace loopscope::cuda_backend
