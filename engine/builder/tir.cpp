#include "builder/tir.h"

#include <algorithm>

#include "support/text.h"

namespace loopscope::inline builder::tir {
namespace {

PrimFuncFrameNode& OpenFunction(const char* what) {
  auto* function = IRBuilder::Current().Innermost<PrimFuncFrameNode>();
  if (function == nullptr) throw InputError("{} must be inside a T.prim_func", what);
  return *function;
}

// What describes a block stands outside its body, so no let or loop may come between them.
BlockFrameNode& OpenBlock(const char* what) {
  auto* block = IRBuilder::Current().Top<BlockFrameNode>();
  if (block == nullptr) throw InputError("{} must be directly inside a block", what);
  return *block;
}

// Annotations do not run, so they may stand anywhere in their block.
BlockFrameNode& AnnotatedBlock(const char* what) {
  auto* block = IRBuilder::Current().Innermost<BlockFrameNode>();
  return block != nullptr ? *block : OpenBlock(what);
}

void AddParam(Var var, Buffer buffer) {
  auto param = make_object<ParamNode>();
  param->var = std::move(var);
  param->buffer = std::move(buffer);
  OpenFunction("a parameter").params.push_back(param);
}

// The type of a variable that takes these values: at least an int32.
DataType IndexType(std::initializer_list<PrimExpr> values) {
  int bits = 32;
  for (const PrimExpr& value : values)
    bits = std::max(bits, RequireInteger(value, "a bound")->dtype.bits());
  return DataType::Int(bits);
}

void AddLoop(ForFrameNode& frame, const std::string& name, const PrimExpr& begin,
             const PrimExpr& end) {
  const DataType type = IndexType({begin, end});
  frame.vars.push_back(MakeVar(name, type));
  frame.doms.push_back(MakeRange(Convert(type, begin), Convert(type, end)));
}

void Merge(Annotations& into, const Annotations& more) {
  for (const auto& [key, value] : more.items()) into.Set(key, value);
}

}  // namespace

Ref<PrimFuncFrameNode> Function(std::string name, bool is_private) {
  auto frame = make_object<PrimFuncFrameNode>();
  frame->name = std::move(name);
  frame->is_private = is_private;
  return frame;
}

Var Arg(const Var& var) {
  AddParam(var, nullptr);
  return var;
}

Buffer BufferArg(const Buffer& buffer) {
  AddParam(MakeVar(buffer->name, DataType::Handle()), buffer);
  return buffer;
}

Buffer MatchParam(const Var& param, const Buffer& buffer) {
  Array<Param>& params = OpenFunction("T.match_buffer").params;
  for (size_t i = 0; i < params.size(); ++i) {
    if (params[i]->var != param || params[i]->buffer || !param->dtype.is_handle()) continue;
    auto matched = make_object<ParamNode>(*params[i]);
    matched->buffer = buffer;
    params.Set(i, matched);
    return buffer;
  }
  throw InputError("{} is not a T.handle parameter that still lacks a buffer", param->name);
}

void FuncAttrs(const Annotations& attrs) { Merge(OpenFunction("T.func_attr").attrs, attrs); }

Ref<BlockFrameNode> Block(std::string name) {
  auto frame = make_object<BlockFrameNode>();
  frame->name = std::move(name);
  return frame;
}

Ref<BlockInitFrameNode> Init() {
  if (OpenBlock("T.init").init) throw InputError("the block has a T.init already");
  return make_object<BlockInitFrameNode>();
}

Var Axis(AxisKind kind, const std::string& name, const Range& domain, const PrimExpr& value) {
  const DataType type = IndexType({domain->begin, domain->end, value});
  auto axis = make_object<BlockAxisNode>();
  axis->var = MakeVar(name, type);
  axis->kind = kind;
  axis->domain = MakeRange(Convert(type, domain->begin), Convert(type, domain->end));
  axis->value = Convert(type, value);
  OpenBlock("an axis").axes.push_back(axis);
  return axis->var;
}

Var RemapAxis(AxisKind kind, const std::string& name, const PrimExpr& loop_var) {
  for (const IRBuilderFrame& frame : IRBuilder::Current().frames()) {
    const auto* loop = frame.As<ForFrameNode>();
    for (size_t i = 0; loop != nullptr && i < loop->vars.size(); ++i) {
      if (loop->vars[i] == loop_var) return Axis(kind, name, loop->doms[i], loop_var);
    }
  }
  throw InputError("T.axis.remap takes the variables of enclosing loops");
}

void Where(const PrimExpr& predicate) {
  BlockFrameNode& block = OpenBlock("T.where");
  if (block.predicate) throw InputError("the block has a T.where already");
  block.predicate = AsCondition(predicate);
}

void Reads(const Array<BufferRegion>& regions) {
  BlockFrameNode& block = AnnotatedBlock("T.reads");
  block.reads = regions;
  block.reads_given = true;
}

void Writes(const Array<BufferRegion>& regions) {
  BlockFrameNode& block = AnnotatedBlock("T.writes");
  block.writes = regions;
  block.writes_given = true;
}

void BlockAttrs(const Annotations& annotations) {
  Merge(AnnotatedBlock("T.block_attr").annotations, annotations);
}

Buffer AllocBuffer(const Buffer& buffer) {
  if (auto* function = IRBuilder::Current().Top<PrimFuncFrameNode>()) {
    function->root_alloc_buffers.push_back(buffer);
  } else {
    OpenBlock("T.alloc_buffer").alloc_buffers.push_back(buffer);
  }
  return buffer;
}

Buffer MatchRegion(const BufferRegion& source, const ObjectPtr<BufferNode>& buffer) {
  if (buffer->shape.size() > source->ranges.size() || buffer->dtype != source->buffer->dtype) {
    throw InputError("{} must have the element type of {}, and no more dimensions", buffer->name,
                     source->buffer->name);
  }
  buffer->source = source;
  buffer->data = source->buffer->data;
  OpenBlock("T.match_buffer on a region").match_buffers.push_back(buffer);
  return buffer;
}

Buffer BlockView(const ObjectPtr<BufferNode>& buffer, const Var& data) {
  buffer->data = data;
  OpenBlock("a block's view").match_buffers.push_back(buffer);
  return buffer;
}

Ref<ForFrameNode> Loop(ForKind kind, const std::string& name, const PrimExpr& begin,
                       const PrimExpr& end) {
  auto frame = make_object<ForFrameNode>();
  frame->kind = kind;
  AddLoop(*frame, name, begin, end);
  return frame;
}

Ref<ForFrameNode> Grid(const std::vector<std::string>& names, const Array<PrimExpr>& extents) {
  if (names.size() != extents.size()) {
    throw InputError("T.grid has {} extents for {} variables", extents.size(), names.size());
  }
  auto frame = make_object<ForFrameNode>();
  for (size_t i = 0; i < names.size(); ++i) AddLoop(*frame, names[i], IntImm(0), extents[i]);
  return frame;
}

Ref<WhileFrameNode> While(const PrimExpr& condition) {
  auto frame = make_object<WhileFrameNode>();
  frame->condition = AsCondition(condition);
  return frame;
}

Ref<LaunchThreadFrameNode> LaunchThread(const std::string& name, std::string thread,
                                        const PrimExpr& extent) {
  auto frame = make_object<LaunchThreadFrameNode>();
  frame->var = MakeVar(name, IndexType({extent}));
  frame->thread = std::move(thread);
  frame->extent = Convert(frame->var->dtype, extent);
  return frame;
}

Ref<IfFrameNode> If(const PrimExpr& condition) {
  auto frame = make_object<IfFrameNode>();
  frame->condition = AsCondition(condition);
  return frame;
}

Ref<ThenFrameNode> Then() { return make_object<ThenFrameNode>(); }

Ref<ElseFrameNode> Else() { return make_object<ElseFrameNode>(); }

Ref<LetFrameNode> Let(const std::string& name, const PrimExpr& value) {
  auto frame = make_object<LetFrameNode>();
  frame->var = MakeVar(name, value->dtype);
  frame->value = value;
  return frame;
}

Ref<AttrFrameNode> Attr(ObjectRef node, std::string key, ObjectRef value) {
  auto frame = make_object<AttrFrameNode>();
  frame->node = std::move(node);
  frame->attr_key = std::move(key);
  frame->value = std::move(value);
  return frame;
}

Ref<AssertFrameNode> Assert(const PrimExpr& condition, std::string message) {
  auto frame = make_object<AssertFrameNode>();
  frame->condition = AsCondition(condition);
  frame->message = std::move(message);
  return frame;
}

Ref<AllocateFrameNode> Allocate(const std::string& name, const Array<PrimExpr>& extents,
                                DataType dtype, std::string scope, Annotations annotations) {
  for (const PrimExpr& extent : extents) RequireInteger(extent, "an extent");
  auto frame = make_object<AllocateFrameNode>();
  frame->dtype = dtype;
  frame->extents = extents;
  frame->storage_scope = std::move(scope);
  frame->buffer_var = MakeVar(name, DataType::Handle());
  frame->annotations = std::move(annotations);
  return frame;
}

Ref<AllocateConstFrameNode> AllocateConst(const std::string& name, const NDArray& data,
                                          const Array<PrimExpr>& extents, Annotations annotations) {
  auto frame = make_object<AllocateConstFrameNode>();
  frame->dtype = data->dtype();
  frame->extents = extents;
  frame->data = data;
  frame->buffer_var = MakeVar(name, DataType::Handle());
  frame->annotations = std::move(annotations);

  Shape shape;
  double count = 1;
  for (const PrimExpr& extent : extents) {
    shape.push_back(ConstantInt(RequireInteger(extent, "an extent")).value_or(-1));
    count *= static_cast<double>(shape.back());
  }
  if (shape != data->shape() && count == static_cast<double>(data->size()) &&
      std::ranges::all_of(shape, [](int64_t n) { return n >= 0; })) {
    frame->data = make_object<NDArrayNode>(shape, data->dtype());
    std::ranges::copy(data->bytes(), frame->data->data());
  }
  return frame;
}

Ref<DeclBufferFrameNode> DeclBuffer(const ObjectPtr<BufferNode>& buffer, const Var& data) {
  if (data) buffer->data = data;
  auto frame = make_object<DeclBufferFrameNode>();
  frame->buffer = buffer;
  frame->allocates = !data;
  return frame;
}

void Store(const Buffer& buffer, const Array<PrimExpr>& indices, const PrimExpr& value) {
  CheckIndices(buffer, indices);
  auto store = make_object<BufferStoreNode>();
  store->origin = IRBuilder::Current().StatementOrigin();
  store->buffer = buffer;
  store->indices = indices;
  store->value = Convert(AccessType(buffer, indices), value);
  AddToParent(store);
}

void Evaluate(const PrimExpr& value) {
  auto evaluate = make_object<EvaluateNode>();
  evaluate->origin = IRBuilder::Current().StatementOrigin();
  evaluate->value = value;
  AddToParent(evaluate);
}

Ref<UnknownFrameNode> UnknownStatement(std::string text, std::string reason) {
  auto frame = make_object<UnknownFrameNode>();
  frame->text = std::move(text);
  frame->reason = std::move(reason);
  return frame;
}

PrimExpr UnknownExpression(std::string text, std::string reason) {
  auto unknown = make_object<UnknownExprNode>();
  unknown->text = std::move(text);
  unknown->reason = std::move(reason);
  IRBuilder::Current().RecordLeaf(unknown, Abbreviate(unknown->text, 60), unknown->origin);
  return unknown;
}

}  // namespace loopscope::inline builder::tir
