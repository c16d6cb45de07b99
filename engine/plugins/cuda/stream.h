#pragma once

#include <memory>
#include <vector>

#include "backend/accelerator.h"
#include "plugins/cuda/driver.h"

namespace loopscope::cuda_backend {

/// A queue of work on the GPU, and what must be remembered until it has been waited for.
class Stream : public std::enable_shared_from_this<Stream> {
 public:
  /// It goes back to its stream's pool when the last copy is dropped.
  using Event = std::shared_ptr<CUevent_st>;

  /// Two events in the queue, and the launches between them.
  struct Interval {
    Event start;
    Event stop;
    std::vector<DeviceLaunch> launches;
    bool has_begun = false;
    int64_t queued_ns = 0;  ///< When `stop` was, on the host clock.
  };

  /// The context must be current.
  Stream();
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream();

  /// They count from 1, in the order in which they were made.
  int id() const { return id_; }

  /// `kernel` is the name that errors give.
  void Launch(CUfunction function, const DeviceLaunch& launch, void** parameters,
              const std::string& kernel);
  void Copy(const NDArray& from, const NDArray& to);
  /// A fault is a run error that names the kernels since the last wait.
  void Wait();

  Event TakeEvent();
  void Record(const Event& event);
  /// Its first event is queued only with the first work, so that an idle GPU's time does not
  /// include the host's preparations. It must stay where it is until it is ended or abandoned.
  void Begin(Interval& interval) { open_.push_back(&interval); }
  void End(Interval& interval);
  void Abandon(Interval& interval) { std::erase(open_, &interval); }

  struct Captured {
    std::shared_ptr<CUgraphExec_st> graph;
    std::vector<Interval> intervals;
    std::vector<std::string> kernels;
  };
  Captured Capture(const std::function<void()>& work);
  void Replay(const Captured& captured);

 private:
  void Suspect(const std::string& kernel);
  void RecordStarts();
  // A call that fails may be reporting the fault of an earlier kernel, which is then thrown.
  void Require(CUresult status, std::string_view doing, std::string_view subject = "");

  const Driver& driver_ = Driver::Get();
  CUstream handle_ = nullptr;
  int id_;
  std::vector<CUevent> free_events_;
  std::vector<Interval*> open_;
  Captured* capture_ = nullptr;
  // Since the last wait.
  std::vector<std::string> suspects_;
  std::vector<NDArray> copied_;
};

}  // namespace loopscope::cuda_backend
