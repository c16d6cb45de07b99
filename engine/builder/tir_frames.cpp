#include "builder/tir_frames.h"

#include "builder/infer_regions.h"
#include "builder/module_frame.h"
#include "ir/make_expr.h"
#include "ir/printer/script.h"
#include "ir/visit.h"
#include "support/text.h"

namespace loopscope::inline builder {
namespace {

std::string ShortText(const ObjectRef& node) { return Abbreviate(BriefText(node), 60); }

IfFrameNode& EnclosingIf(const char* branch) {
  auto* frame = IRBuilder::Current().Top<IfFrameNode>();
  if (frame == nullptr) throw InputError("{} must be directly inside T.If", branch);
  return *frame;
}

}  // namespace

void AddToParent(const Stmt& stmt) {
  auto* parent = IRBuilder::Current().Top<TIRFrameNode>();
  if (parent == nullptr) throw InputError("a loop-level statement must be inside a T.prim_func");
  if (parent->IsInstance<IfFrameNode>())
    throw InputError("a statement inside T.If must be in T.Then or T.Else");
  parent->stmts.push_back(stmt);
}

void PrimFuncFrameNode::ExitWithScope() {
  IRBuilderFrameNode::ExitWithScope();
  auto function = make_object<PrimFuncNode>();
  function->params = params;
  function->body = Sequence(stmts);
  if (NeedsRootBlock(function->body, root_alloc_buffers)) {
    auto root = MakeScope<BlockNode>(origin, function->body);
    root->name = "root";
    root->alloc_buffers = root_alloc_buffers;
    function->body = root;
  }
  FinishFunction(*function, origin, name, attrs, is_private);
}

void BlockFrameNode::ExitWithScope() {
  auto block = ExitAs<BlockNode>();
  block->name = name;
  block->axes = axes;
  block->predicate = predicate;
  block->alloc_buffers = alloc_buffers;
  block->match_buffers = match_buffers;
  block->annotations = annotations;
  block->init = init;
  if (!reads_given || !writes_given) {
    const AccessedRegions accessed = InferRegions(*block);
    if (!reads_given) reads = accessed.reads;
    if (!writes_given) writes = accessed.writes;
  }
  block->reads = reads;
  block->writes = writes;
}

void BlockInitFrameNode::ExitWithScope() {
  IRBuilderFrameNode::ExitWithScope();
  IRBuilder::Current().Innermost<BlockFrameNode>()->init = Sequence(stmts);
}

void ForFrameNode::EnterWithScope() {
  IRBuilderFrameNode::EnterWithScope();
  for (size_t i = 0; i < vars.size(); ++i) loop_ids_.push_back(IRBuilder::Current().NewId());
}

ObjectPtr<ForNode> ForFrameNode::MakeLoop(size_t index, const Stmt& body) const {
  auto loop = MakeScope<ForNode>({origin.position, {loop_ids_.at(index)}}, body);
  loop->loop_var = vars[index];
  loop->begin = doms[index]->begin;
  loop->end = doms[index]->end;
  loop->step = step;
  loop->kind = kind;
  loop->thread = thread;
  loop->annotations = annotations;
  return loop;
}

void ForFrameNode::ExitWithScope() {
  IRBuilderFrameNode::ExitWithScope();
  Stmt nest = Sequence(stmts);
  for (size_t i = vars.size(); i-- > 0;) nest = MakeLoop(i, nest);
  AddToParent(nest);
}

std::vector<RecordedLoop> ForFrameNode::Loops() const {
  std::vector<RecordedLoop> loops;
  loops.reserve(vars.size());
  for (size_t i = 0; i < vars.size(); ++i) {
    loops.push_back({loop_ids_.at(i), vars[i]->name, MakeLoop(i, nullptr)->TripCount(),
                     std::string(ToString(kind))});
  }
  return loops;
}

std::string ForFrameNode::Label() const {
  std::vector<std::string> names;
  std::vector<std::string> ranges;
  for (const Var& var : vars) names.push_back(var->name);
  for (const Range& dom : doms) {
    ranges.push_back(IsConstant(dom->begin, 0) ? ShortText(dom->end) : ShortText(dom));
  }
  std::string label = fmt::format("for {} in {}", fmt::join(names, ", "), fmt::join(ranges, " × "));
  if (step != 1) label += fmt::format(" step {}", step);
  if (kind != ForKind::kSerial)
    label += fmt::format(" ({})", thread.empty() ? ToString(kind) : thread);
  return label;
}

void WhileFrameNode::ExitWithScope() { ExitAs<WhileNode>()->condition = condition; }

std::string WhileFrameNode::Label() const { return "while " + ShortText(condition); }

void LaunchThreadFrameNode::ExitWithScope() {
  auto launch = ExitAs<LaunchThreadNode>();
  launch->var = var;
  launch->thread = thread;
  launch->extent = extent;
}

std::string LaunchThreadFrameNode::Label() const {
  return fmt::format("launch {} in {} ({})", var->name, ShortText(extent), thread);
}

void IfFrameNode::ExitWithScope() {
  IRBuilderFrameNode::ExitWithScope();
  if (!then_case) throw InputError(origin.position, "T.If needs a T.Then");
  AddToParent(IfThenElse(origin, condition, then_case, else_case));
}

std::string IfFrameNode::Label() const { return "if " + ShortText(condition); }

void ThenFrameNode::ExitWithScope() {
  IRBuilderFrameNode::ExitWithScope();
  IfFrameNode& parent = EnclosingIf("T.Then");
  if (parent.then_case) throw InputError(origin.position, "T.If has a T.Then already");
  parent.then_case = Sequence(stmts);
}

void ElseFrameNode::ExitWithScope() {
  IRBuilderFrameNode::ExitWithScope();
  IfFrameNode& parent = EnclosingIf("T.Else");
  if (!parent.then_case || parent.else_case)
    throw InputError(origin.position, "one T.Else may follow T.Then");
  parent.else_case = Sequence(stmts);
}

void LetFrameNode::ExitWithScope() {
  auto let = ExitAs<LetStmtNode>();
  let->var = var;
  let->value = value;
}

void AttrFrameNode::ExitWithScope() {
  auto attr = ExitAs<AttrStmtNode>();
  attr->node = node;
  attr->key = attr_key;
  attr->value = value;
}

void AssertFrameNode::ExitWithScope() {
  auto check = ExitAs<AssertStmtNode>();
  check->condition = condition;
  check->message = message;
}

std::string AssertFrameNode::Label() const { return "assert " + ShortText(condition); }

void AllocateFrameNode::ExitWithScope() {
  auto allocation = ExitAs<AllocateNode>();
  allocation->buffer_var = buffer_var;
  allocation->dtype = dtype;
  allocation->extents = extents;
  allocation->scope = storage_scope;
  allocation->annotations = annotations;
}

std::string AllocateFrameNode::Label() const {
  return fmt::format("allocate {}: {}{}", buffer_var->name, ToString(dtype), ShortText(extents));
}

void AllocateConstFrameNode::ExitWithScope() {
  auto constant = ExitAs<AllocateConstNode>();
  constant->buffer_var = buffer_var;
  constant->dtype = dtype;
  constant->extents = extents;
  constant->data = data;
  constant->annotations = annotations;
}

std::string AllocateConstFrameNode::Label() const {
  return fmt::format("allocate_const {}: {}{}", buffer_var->name, ToString(dtype),
                     ShortText(extents));
}

void DeclBufferFrameNode::ExitWithScope() {
  auto declaration = ExitAs<DeclBufferNode>();
  declaration->buffer = buffer;
  declaration->allocates = allocates;
}

std::string DeclBufferFrameNode::Label() const { return "buffer " + ShortText(buffer); }

void UnknownFrameNode::EnterWithScope() {
  IRBuilderFrameNode::EnterWithScope();
  for (const std::string& var : loop_vars) {
    loops_.push_back({IRBuilder::Current().NewId(), var, Verbatim("?"), "unknown"});
  }
}

void UnknownFrameNode::ExitWithScope() {
  IRBuilderFrameNode::ExitWithScope();
  if (IRBuilder::Current().Top<TIRFrameNode>() == nullptr) return;
  auto unknown = MakeScope<UnknownStmtNode>(origin, has_body ? Sequence(stmts) : nullptr);
  unknown->text = text;
  unknown->reason = reason;
  AddToParent(unknown);
}

std::string UnknownFrameNode::Label() const { return Abbreviate(text, 60); }

}  // namespace loopscope::inline builder
