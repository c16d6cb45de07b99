#include "frontend/tvmscript/kernel_calls.h"

#include <functional>
#include <unordered_map>

#include "frontend/tvmscript/windows.h"
#include "support/text.h"

namespace loopscope::inline frontend::tvmscript {
namespace {

using Fallback = Evaluator::Fallback;

// One call being built.
struct Site {
  const python::Expr& call;
  Arguments arguments;
  const std::vector<std::string>& names;
  Evaluator& evaluator;

  std::string name(size_t index = 0) const { return index < names.size() ? names[index] : "_"; }
};

Annotations OptionalAnnotations(const Value* value) {
  return value != nullptr ? value->ToAnnotations() : Annotations();
}

// The arguments from `first` on are shape and dtype, and then keywords.
ObjectPtr<BufferNode> DescribeBuffer(Arguments& arguments, size_t first, const std::string& name,
                                     Evaluator& evaluator,
                                     DataType default_dtype = DataType::Float(32)) {
  const Array<PrimExpr> shape = evaluator.Extents(arguments.Required(first, "shape"));
  const Value* dtype = arguments.Optional(first + 1, "dtype");
  auto buffer = MakeBuffer(name, shape, dtype != nullptr ? dtype->ToDataType() : default_dtype);
  buffer->position = IRBuilder::Current().position();
  if (const Value* strides = arguments.Optional("strides"))
    buffer->strides = evaluator.Extents(*strides);
  if (!buffer->strides.empty() && buffer->strides.size() != shape.size()) {
    throw InputError("{} needs one stride for each dimension", name);
  }
  for (const PrimExpr& stride : buffer->strides) RequireInteger(stride, "a stride");
  if (const Value* offset = arguments.Optional("elem_offset"))
    buffer->elem_offset = RequireInteger(offset->ToExpr(), "an offset");
  if (const Value* scope = arguments.Optional("scope");
      scope != nullptr && !scope->ToText().empty())
    buffer->scope = scope->ToText();
  buffer->hints = arguments.RemainingKeywords();
  if (buffer->hints.Get("data"))
    throw InputError("the argument 'data' of {} is not supported", arguments.callee());
  return buffer;
}

Built MatchBuffer(Site& site) {
  const Value& source = site.arguments.Required(0, "param");
  if (const auto* handle = source.IfNode<VarNode>()) {
    return {.values = {tir::MatchParam(
                Var(handle), DescribeBuffer(site.arguments, 1, site.name(), site.evaluator))}};
  }
  const BufferRegion region = source.ToRegion();
  const auto window =
      DescribeBuffer(site.arguments, 1, site.name(), site.evaluator, region->buffer->dtype);
  const Buffer matched = tir::MatchRegion(region, window);
  // A name in the window's layout takes its value from the region.
  const auto bind = [&](const PrimExpr& part, const PrimExpr& value) {
    const auto* var = part.As<VarNode>();
    if (var == nullptr || !site.evaluator.IsSize(*var) || part == value) return part;
    PrimExpr known = Cast(var->dtype, value);
    site.evaluator.Define(var->name, known);
    return known;
  };
  for (size_t axis = 0; axis < window->shape.size(); ++axis) {
    const Range range = region->ranges[axis + region->ranges.size() - window->shape.size()];
    window->shape.Set(
        axis, bind(window->shape[axis], range->end ? Extent(range->begin, range->end) : IntImm(1)));
    if (!window->strides.empty())
      window->strides.Set(axis, bind(window->strides[axis], StrideOf(matched, axis)));
  }
  window->elem_offset = bind(window->elem_offset, OffsetOf(matched));
  return {.values = {matched}};
}

// The buffer that `call` is a `view` of, or null.
Buffer ViewedBuffer(const python::Expr& call, const Evaluator& evaluator) {
  const python::Expr& callee = call.children[0];
  if (callee.kind != python::Expr::Kind::kAttribute || callee.text != "view" ||
      callee.children[0].kind != python::Expr::Kind::kName)
    return nullptr;
  const Value* object = evaluator.Find(callee.children[0].text);
  return Buffer(object != nullptr ? object->IfNode<BufferNode>() : nullptr);
}

// TVM prints a flattened parameter as `A.view(660)`.
Built Reshape(Site& site) {
  const Buffer whole = ViewedBuffer(site.call, site.evaluator);
  if (whole->source || !whole->strides.empty()) throw InputError("only a dense buffer has a view");
  const auto view =
      MakeBuffer(site.name(), Value(site.arguments.Positional()).ToExprs(), whole->dtype);
  for (const PrimExpr& extent : view->shape) RequireInteger(extent, "an extent");
  view->elem_offset = whole->elem_offset;
  view->scope = whole->scope;
  const auto frame = tir::DeclBuffer(view, whole->data);
  return {frame, {frame->buffer}};
}

Var DataPointer(Site& site) {
  const Value* data = site.arguments.Optional(2, "data");
  if (data == nullptr) return nullptr;
  const auto* pointer = data->IfNode<VarNode>();
  if (pointer == nullptr || !(pointer->dtype.is_handle() || pointer->dtype.is_void()))
    data->Reject("a pointer");
  return Var(pointer);
}

Built DeclareBuffer(Site& site) {
  const Var data = DataPointer(site);
  const auto frame =
      tir::DeclBuffer(DescribeBuffer(site.arguments, 0, site.name(), site.evaluator), data);
  return {frame, {frame->buffer}};
}

// TVM prints an allocation in one of its usual scopes with the scope in the name.
Built AllocateInScope(Site& site, const char* scope) {
  const auto buffer = DescribeBuffer(site.arguments, 0, site.name(), site.evaluator);
  buffer->scope = scope;
  const auto frame = tir::DeclBuffer(buffer);
  return {frame, {frame->buffer}};
}

// TVM prints a view of a constant at the top of each block that reads it, even above `T.init`.
Built ViewBuffer(Site& site) {
  const Var data = DataPointer(site);
  if (!data || IRBuilder::Current().Top<BlockFrameNode>() == nullptr) return DeclareBuffer(site);
  return {.values = {tir::BlockView(DescribeBuffer(site.arguments, 0, site.name(), site.evaluator),
                                    data)}};
}

Built AllocateForBlock(Site& site) {
  const IRBuilder& builder = IRBuilder::Current();
  // Below a let or a loop, no block can own the buffer: it is a statement, as in later dialects.
  const bool owned =
      builder.Top<BlockFrameNode>() != nullptr || builder.Top<PrimFuncFrameNode>() != nullptr;
  if (!owned || site.arguments.Optional(2, "data") != nullptr) return DeclareBuffer(site);
  return {
      .values = {tir::AllocBuffer(DescribeBuffer(site.arguments, 0, site.name(), site.evaluator))}};
}

Built Allocate(Site& site) {
  Arguments& a = site.arguments;
  const Value* scope = a.Optional(2, "scope");
  if (const Value* condition = a.Optional(3, "condition");
      condition != nullptr && !condition->ToBool()) {
    throw InputError("a conditional allocation is not supported");
  }
  const auto frame = tir::Allocate(site.name(), a.Required(0, "extents").ToExprs(),
                                   a.Required(1, "dtype").ToDataType(),
                                   scope != nullptr ? scope->ToText() : "global",
                                   OptionalAnnotations(a.Optional(4, "annotations")));
  return {frame, {frame->buffer_var}};
}

Built AllocateConstant(Site& site) {
  Arguments& a = site.arguments;
  const NDArray data = a.Required(0, "data").ToTensor(a.Required(1, "dtype").ToDataType());
  const auto frame = tir::AllocateConst(site.name(), data, a.Required(2, "extents").ToExprs(),
                                        OptionalAnnotations(a.Optional(3, "annotations")));
  return {frame, {frame->buffer_var}};
}

Built DeclareAxis(Site& site, AxisKind kind) {
  const Array<PrimExpr> bounds = site.arguments.Required(0, "dom").ToExprs();
  if (bounds.empty() || bounds.size() > 2)
    throw InputError("an axis needs an extent, or a start and an end");
  site.arguments.Optional(2, "dtype");
  const Range domain = MakeRange(bounds.size() == 2 ? bounds[0] : IntImm(0), bounds.back());
  return {.values = {tir::Axis(kind, site.name(), domain,
                               site.arguments.Required(1, "binding").ToExpr())}};
}

Built RemapAxes(Site& site) {
  const std::string kinds = site.arguments.Required(0, "kinds").ToText();
  const Array<PrimExpr> loops = site.arguments.Required(1, "bindings").ToExprs();
  site.arguments.Optional(2, "dtype");
  if (kinds.size() != loops.size() || kinds.find_first_not_of("SR") != std::string::npos) {
    throw InputError("T.axis.remap needs an S or an R for each of its {} loops", loops.size());
  }
  Built built;
  for (size_t i = 0; i < kinds.size(); ++i) {
    built.values.emplace_back(tir::RemapAxis(
        kinds[i] == 'S' ? AxisKind::kSpatial : AxisKind::kReduce, site.name(i), loops[i]));
  }
  return built;
}

Array<BufferRegion> Regions(Site& site) {
  Array<BufferRegion> regions;
  for (const Value& argument : site.arguments.Positional()) {
    for (const Value& region : argument.ToList()) regions.push_back(region.ToRegion());
  }
  return regions;
}

Built Launch(Site& site) {
  const Value& thread = site.arguments.Required(0, "thread");
  const PrimExpr extent = site.arguments.Required(1, "extent").ToExpr();
  if (thread.If<Thread>() == nullptr) {
    const auto frame = tir::LaunchThread(site.name(), thread.ToText(), extent);
    return {frame, {frame->var}};
  }
  // From its launch to the end of the scope, the thread's name stands for its index.
  const std::string name(site.call.children[1].source);
  const auto frame = tir::LaunchThread(name, thread.If<Thread>()->tag, extent);
  site.evaluator.Define(name, frame->var);
  return {frame, {frame->var}};
}

Built Attribute(Site& site) {
  Arguments& a = site.arguments;
  // `T.attr({...})` gives several attributes of nothing in particular, and is kept without a key.
  if (const Value* first = a.Optional(0, "");
      first != nullptr && first->If<Dict>() != nullptr && a.Optional(1, "attr_key") == nullptr) {
    return {tir::Attr(nullptr, "", first->ToAnnotations())};
  }
  const auto kept = [&](size_t position, const char* keyword) -> ObjectRef {
    const Value* value = a.Optional(position, keyword);
    return value != nullptr ? value->ToAnnotation() : Verbatim("None");
  };
  return {tir::Attr(kept(0, "node"), a.Required(1, "attr_key").ToText(), kept(2, "value"))};
}

// The `T.Buffer` that it names has its memory already, so this only says which part is used.
Built Realize(Site& site) {
  const Value* scope = site.arguments.Optional(1, "storage_scope");
  if (const Value* condition = site.arguments.Optional(2, "condition");
      condition != nullptr && !condition->ToBool())
    throw InputError("a conditional T.realize is not supported");
  return {tir::Attr(site.arguments.Required(0, "buffer_slice").ToRegion(), "realize",
                    String(scope != nullptr ? scope->ToText() : ""))};
}

Built Hint(Site& site) {
  const Value* message = site.arguments.Optional(0, "message");
  return {tir::Attr(site.arguments.RemainingKeywords(), "hint",
                    String(message != nullptr ? message->ToText() : ""))};
}

struct BuildingCall {
  std::function<Built(Site&)> build;
  Fallback fallback = Fallback::kUnknown;
};

// Wraps a call that acts on the open frame and gives nothing.
BuildingCall Acting(void (*act)(Site&), Fallback fallback = Fallback::kUnknown) {
  return {[act](Site& site) {
            act(site);
            return Built();
          },
          fallback};
}

const std::unordered_map<std::string, BuildingCall>& BuildingCalls() {
  static const std::unordered_map<std::string, BuildingCall> kCalls{
      {"T.func_attr",
       Acting([](Site& s) { tir::FuncAttrs(FunctionAttrs(s.arguments.Required(0, "attrs"))); },
              Fallback::kVerbatim)},
      {"T.block_attr",
       Acting([](Site& s) { tir::BlockAttrs(s.arguments.Required(0, "attrs").ToAnnotations()); },
              Fallback::kVerbatim)},
      {"T.reads", Acting([](Site& s) { tir::Reads(Regions(s)); }, Fallback::kVerbatim)},
      {"T.writes", Acting([](Site& s) { tir::Writes(Regions(s)); }, Fallback::kVerbatim)},
      {"T.where",
       Acting([](Site& s) { tir::Where(s.arguments.Required(0, "predicate").ToExpr()); })},
      {"T.evaluate",
       Acting([](Site& s) { tir::Evaluate(s.arguments.Required(0, "value").ToExpr()); })},
      {"T.block", {[](Site& s) {
         const Value* name = s.arguments.Optional(0, "name");
         return Built{tir::Block(name != nullptr ? name->ToText() : ""), {}, true};
       }}},
      {"T.init", {[](Site&) { return Built{tir::Init(), {}, true}; }}},
      {"T.axis.spatial", {[](Site& s) { return DeclareAxis(s, AxisKind::kSpatial); }}},
      {"T.axis.reduce", {[](Site& s) { return DeclareAxis(s, AxisKind::kReduce); }}},
      {"T.axis.scan", {[](Site& s) { return DeclareAxis(s, AxisKind::kScan); }}},
      {"T.axis.opaque", {[](Site& s) { return DeclareAxis(s, AxisKind::kOpaque); }}},
      {"T.axis.remap", {RemapAxes}},
      {"T.match_buffer", {MatchBuffer}},
      {"T.sblock_alloc_buffer", {AllocateForBlock}},
      {"T.alloc_buffer", {[](Site& s) {
         return s.evaluator.dialect() == Dialect::kClassic ? AllocateForBlock(s) : DeclareBuffer(s);
       }}},
      {"T.alloc_local", {[](Site& s) { return AllocateInScope(s, "local"); }}},
      {"T.alloc_shared", {[](Site& s) { return AllocateInScope(s, "shared"); }}},
      {"T.decl_buffer", {DeclareBuffer}},
      {"T.Buffer", {ViewBuffer}},
      {"T.allocate", {Allocate}},
      {"T.allocate_const", {AllocateConstant, Fallback::kFail}},
      {"T.launch_thread", {Launch}},
      {"T.attr", {Attribute, Fallback::kVerbatim}},
      {"T.realize", {Realize, Fallback::kVerbatim}},
      {"T.hint", {Hint, Fallback::kVerbatim}},
      {"T.If", {[](Site& s) {
         return Built{tir::If(s.arguments.Required(0, "condition").ToExpr()), {}, true};
       }}},
      {"T.Then", {[](Site&) { return Built{tir::Then(), {}, true}; }}},
      {"T.Else", {[](Site&) { return Built{tir::Else(), {}, true}; }}},
      {"T.While", {[](Site& s) {
         return Built{tir::While(s.arguments.Required(0, "condition").ToExpr()), {}, true};
       }}},
      {"T.LetStmt", {[](Site& s) {
         const auto frame = tir::Let(s.name(), s.arguments.Required(0, "value").ToExpr());
         return Built{frame, {frame->var}};
       }}},
      {"T.Assert", {[](Site& s) {
         return Built{tir::Assert(s.arguments.Required(0, "condition").ToExpr(),
                                  s.arguments.Required(1, "message").ToText())};
       }}},
  };
  return kCalls;
}

Ref<ForFrameNode> SingleLoop(ForKind kind, Arguments& arguments, const std::string& name) {
  const Value& first = arguments.Required(0, "start");
  const Value* second = arguments.Optional(1, "stop");
  const Value* thread = kind == ForKind::kThreadBinding ? arguments.Optional(2, "thread") : nullptr;
  if (kind == ForKind::kThreadBinding && thread == nullptr) thread = std::exchange(second, nullptr);
  auto frame = second != nullptr ? tir::Loop(kind, name, first.ToExpr(), second->ToExpr())
                                 : tir::Loop(kind, name, IntImm(0), first.ToExpr());
  if (kind == ForKind::kThreadBinding) {
    frame->thread = (thread != nullptr ? *thread : arguments.Required(2, "thread")).ToText();
  } else if (const Value* step = arguments.Optional(2, "step")) {
    frame->step = step->ToInteger();
    if (frame->step <= 0) throw InputError("a loop's step must be positive");
  }
  frame->annotations = OptionalAnnotations(arguments.Optional("annotations"));
  return frame;
}

}  // namespace

bool IsBuildingCall(const python::Expr& expr, const Evaluator& evaluator) {
  return expr.kind == python::Expr::Kind::kCall &&
         (BuildingCalls().contains(evaluator.SymbolOf(expr)) || ViewedBuffer(expr, evaluator));
}

Built BuildCall(const python::Expr& call, const std::vector<std::string>& names,
                Evaluator& evaluator) {
  const BuildingCall known = ViewedBuffer(call, evaluator)
                                 ? BuildingCall{Reshape}
                                 : BuildingCalls().at(evaluator.SymbolOf(call));
  Site site{call, evaluator.EvaluateArguments(call, known.fallback), names, evaluator};
  Built built = known.build(site);
  site.arguments.RequireAllUsed();
  return built;
}

Ref<ForFrameNode> BuildLoop(const python::Expr& iterator, const std::vector<std::string>& names,
                            Evaluator& evaluator) {
  static const std::unordered_map<std::string, ForKind> kKinds{
      {"range", ForKind::kSerial},
      {"T.serial", ForKind::kSerial},
      {"T.grid", ForKind::kSerial},
      {"T.parallel", ForKind::kParallel},
      {"T.vectorized", ForKind::kVectorized},
      {"T.unroll", ForKind::kUnrolled},
      {"T.thread_binding", ForKind::kThreadBinding}};
  const std::string callee =
      iterator.kind == python::Expr::Kind::kCall ? evaluator.SymbolOf(iterator) : "";
  const auto kind = kKinds.find(callee);
  if (kind == kKinds.end() || names.empty()) {
    throw InputError("a loop over {} needs Python, which is never run",
                     Abbreviate(iterator.source, 40));
  }
  Arguments arguments = evaluator.EvaluateArguments(iterator, Fallback::kUnknown);
  Ref<ForFrameNode> frame;
  if (callee == "T.grid") {
    const Array<PrimExpr> extents = Value(arguments.Positional()).ToExprs();
    // One name for a whole grid is a list of its variables.
    std::vector<std::string> each = names;
    if (names.size() == 1 && extents.size() > 1) {
      each.clear();
      for (size_t i = 0; i < extents.size(); ++i) each.push_back(fmt::format("{}_{}", names[0], i));
    }
    frame = tir::Grid(each, extents);
  } else {
    if (names.size() != 1) throw InputError("{} gives one variable", callee);
    frame = SingleLoop(kind->second, arguments, names[0]);
  }
  arguments.RequireAllUsed();
  return frame;
}

Buffer BuildParameterBuffer(const python::Expr& annotation, const std::string& name,
                            Evaluator& evaluator) {
  Arguments arguments("T.Buffer");
  if (annotation.kind == python::Expr::Kind::kCall) {
    arguments = evaluator.EvaluateArguments(annotation, Fallback::kUnknown);
  } else {
    List parts = evaluator.Evaluate(annotation.children[1], Fallback::kUnknown).ToList();
    const bool typed = parts.size() == 2 && parts[1].If<std::string>() != nullptr;
    arguments.Add("", typed ? parts[0] : Value(parts));
    if (typed) arguments.Add("", parts[1]);
  }
  Buffer buffer = DescribeBuffer(arguments, 0, name, evaluator);
  arguments.RequireAllUsed();
  return buffer;
}

Annotations FunctionAttrs(const Value& dict) {
  Annotations attrs;
  for (const auto& [key, value] : dict.ToAnnotations().items()) {
    attrs.Set(key.view().starts_with("tirx.") ? String("tir" + key.str().substr(4)) : key, value);
  }
  return attrs;
}

}  // namespace loopscope::inline frontend::tvmscript
