#include "builder/ir_builder.h"

#include <algorithm>

namespace loopscope::inline builder {
namespace {

thread_local IRBuilder* current_builder = nullptr;

}  // namespace

void IRBuilderFrameNode::EnterWithScope() {
  IRBuilder& builder = IRBuilder::Current();
  if (builder.frames_.size() >= IRBuilder::kMaxDepth) {
    throw InputError(builder.position_, "scopes, lets and allocations are nested more than {} deep",
                     IRBuilder::kMaxDepth);
  }
  const IRBuilderFrame self(this);
  builder.RecordLeaf(self, Label(), origin);
  builder.frames_.push_back(self);
  builder.tree_.events.push_back({BuilderEvent::Kind::kEnter, origin.frame()});
}

void IRBuilderFrameNode::ExitWithScope() {
  IRBuilder& builder = IRBuilder::Current();
  while (!callbacks.empty()) {
    const TypedPackedFunc<void()> callback = std::move(callbacks.back());
    callbacks.pop_back();
    builder.tree_.events.push_back({BuilderEvent::Kind::kCallback, origin.frame()});
    callback();
  }
  if (builder.Top<IRBuilderFrameNode>() != this) {
    throw MisuseError("{} cannot exit, because it is not the innermost open frame", GetTypeKey());
  }
  builder.frames_.pop_back();
  builder.tree_.events.push_back({BuilderEvent::Kind::kExit, origin.frame()});
}

void IRBuilderFrameNode::AddCallback(TypedPackedFunc<void()> callback) {
  auto* top = IRBuilder::Current().Top<IRBuilderFrameNode>();
  if (top == nullptr)
    throw MisuseError("{} needs an open frame to add a callback to", GetTypeKey());
  top->callbacks.push_back(std::move(callback));
}

IRBuilder::IRBuilder() : outer_(std::exchange(current_builder, this)) {}

IRBuilder::~IRBuilder() {
  if (!frames_.empty()) Abandon(*frames_.front());
  current_builder = outer_;
}

IRBuilder& IRBuilder::Current() {
  if (current_builder == nullptr) throw MisuseError("no IRBuilder exists on this thread");
  return *current_builder;
}

void IRBuilder::SetPosition(SourcePosition position, int end_line) {
  position_ = position;
  end_line_ = end_line;
}

Origin IRBuilder::StatementOrigin() const {
  return {position_, frames_.empty() ? std::vector<FrameId>() : frames_.back()->origin.frames};
}

void IRBuilder::RecordLeaf(ObjectRef node, std::string label, Origin& origin) {
  origin = {position_, {NewId()}};
  tree_.nodes.push_back({.id = origin.frame(),
                         .parent = frames_.empty() ? kNoFrame : frames_.back()->origin.frame(),
                         .object = std::move(node),
                         .label = std::move(label),
                         .position = position_,
                         .end_line = end_line_});
}

void IRBuilder::Abandon(const IRBuilderFrameNode& frame) noexcept {
  const auto first = std::ranges::find(frames_, &frame, &IRBuilderFrame::get);
  // A callback may hold its own frame, so dropping callbacks also breaks cycles.
  std::for_each(first, frames_.end(), [](const IRBuilderFrame& open) { open->callbacks.clear(); });
  frames_.erase(first, frames_.end());
}

void EnterUntilParentExits(const IRBuilderFrame& frame) {
  frame->AddCallback([frame] { frame->ExitWithScope(); });
  try {
    frame->EnterWithScope();
  } catch (const Error&) {
    IRBuilder::Current().Top<IRBuilderFrameNode>()->callbacks.pop_back();
    throw;
  }
}

}  // namespace loopscope::inline builder
