#pragma once

#include <exception>
#include <string>
#include <vector>

#include "builder/frame_tree.h"
#include "ir/module.h"
#include "object/packed_func.h"

namespace loopscope::inline builder {

/// One open scope of the IR under construction. It collects what is built while it is on top of
/// the builder's stack, and on exit turns that into a node of its parent.
class IRBuilderFrameNode : public Object {
 public:
  std::vector<TypedPackedFunc<void()>> callbacks;
  /// Set on entry: the builder's position, and this frame's id.
  Origin origin;

  virtual ~IRBuilderFrameNode() = default;

  /// Pushes this frame on the current builder and records it in the frame tree.
  virtual void EnterWithScope();
  /// Runs the callbacks, last added first, and pops this frame. Subclasses then build their node.
  virtual void ExitWithScope();
  /// Attaches `callback` to the frame on top of the stack, which need not be this one.
  void AddCallback(TypedPackedFunc<void()> callback);

  /// What the frame tree calls this frame.
  virtual std::string Label() const { return GetTypeKey(); }
  /// The loops that this frame stands for.
  virtual std::vector<RecordedLoop> Loops() const { return {}; }

  void VisitAttrs(AttrVisitor* /*v*/) const {}  // Callbacks are code, not data.

  static constexpr bool _type_mutable = true;
  static constexpr uint32_t _type_child_slots = 47;
  LOOPSCOPE_BASE_OBJECT("script.ir_builder.IRBuilderFrame", IRBuilderFrameNode, Object);
};
using IRBuilderFrame = Ref<IRBuilderFrameNode>;

/// A stack of open frames, and the record of all that have been opened. A builder is the current
/// one of its thread from its construction to its destruction; builders may nest.
class IRBuilder {
 public:
  /// Passes and views recurse over frames, so their depth is limited.
  static constexpr size_t kMaxDepth = 1000;

  IRBuilder();
  IRBuilder(const IRBuilder&) = delete;
  IRBuilder& operator=(const IRBuilder&) = delete;
  ~IRBuilder();

  static IRBuilder& Current();

  /// Where in the source the next frames and nodes are. `end_line` closes a frame's extent.
  void SetPosition(SourcePosition position, int end_line);
  SourcePosition position() const { return position_; }
  int end_line() const { return end_line_; }
  /// The origin of a statement that is added now.
  Origin StatementOrigin() const;
  FrameId NewId() { return next_id_++; }

  const std::vector<IRBuilderFrame>& frames() const { return frames_; }

  /// The frame on top of the stack if it is a `Frame`, else null.
  template <class Frame>
  Frame* Top() const {
    return frames_.empty() ? nullptr : frames_.back().As<Frame>();
  }

  /// The innermost open `Frame`, or null.
  template <class Frame>
  Frame* Innermost() const {
    for (size_t i = frames_.size(); i-- > 0;) {
      if (auto* frame = frames_[i].As<Frame>()) return frame;
    }
    return nullptr;
  }

  /// Records a node that is no frame, such as a graph call, under the frame on top.
  /// `origin` receives its id and position.
  void RecordLeaf(ObjectRef node, std::string label, Origin& origin);

  /// Pops `frame` and everything above it. Nothing is built and no callback runs.
  void Abandon(const IRBuilderFrameNode& frame) noexcept;

  /// Takes what an outermost frame built.
  void AddResult(ObjectRef result) { results_.push_back(std::move(result)); }
  const Array<ObjectRef>& results() const { return results_; }
  const FrameTree& tree() const { return tree_; }

 private:
  friend class IRBuilderFrameNode;

  IRBuilder* outer_;
  std::vector<IRBuilderFrame> frames_;
  Array<ObjectRef> results_;
  FrameTree tree_;
  SourcePosition position_;
  int end_line_ = 0;
  FrameId next_id_ = 0;
};

/// Enters a frame, and exits it at the end of the C++ scope. While an exception unwinds, the
/// frame is abandoned instead, so a second error can never end the process.
template <class Frame>
class With {
 public:
  explicit With(Ref<Frame> frame) : frame_(std::move(frame)), builder_(IRBuilder::Current()) {
    frame_->EnterWithScope();
  }
  With(const With&) = delete;
  With& operator=(const With&) = delete;

  // NOLINTNEXTLINE(bugprone-exception-escape): it throws only when nothing else is unwinding.
  ~With() noexcept(false) {
    if (std::uncaught_exceptions() > exceptions_) {
      builder_.Abandon(*frame_);
      return;
    }
    try {
      frame_->ExitWithScope();
    } catch (...) {
      builder_.Abandon(*frame_);
      throw;
    }
  }

  Frame* operator->() const { return frame_.get(); }

 private:
  Ref<Frame> frame_;
  IRBuilder& builder_;
  int exceptions_ = std::uncaught_exceptions();
};

/// Enters `frame` so that it encloses the rest of its parent, as `x = T.allocate(...)` does.
void EnterUntilParentExits(const IRBuilderFrame& frame);

}  // namespace loopscope::inline builder
