#pragma once

#include <string>
#include <vector>

#include "builder/tir_frames.h"
#include "ir/make_expr.h"

/// TVMScript's `T.` namespace in C++. A function that returns a frame only makes it: enter it with
/// `With` or `EnterUntilParentExits`. The others act on the current builder at once.
///
///     IRBuilder builder;
///     {
///       With function(tir::Function("fill"));
///       const Buffer a = tir::BufferArg(MakeBuffer("A", {IntImm(8)}, DataType::Float(32)));
///       With loop(tir::Loop(ForKind::kSerial, "i", IntImm(0), IntImm(8)));
///       tir::Store(a, {loop->vars[0]}, FloatImm(1));
///     }
///     auto fill = Downcast<PrimFunc>(builder.results()[0]);
namespace loopscope::inline builder::tir {

// Functions.
Ref<PrimFuncFrameNode> Function(std::string name, bool is_private = false);
Var Arg(const Var& var);
Buffer BufferArg(const Buffer& buffer);
/// Gives the handle parameter `param` its buffer.
Buffer MatchParam(const Var& param, const Buffer& buffer);
void FuncAttrs(const Annotations& attrs);

// Blocks.
Ref<BlockFrameNode> Block(std::string name);
Ref<BlockInitFrameNode> Init();
Var Axis(AxisKind kind, const std::string& name, const Range& domain, const PrimExpr& value);
/// An axis over the whole range of the enclosing loop of `loop_var`.
Var RemapAxis(AxisKind kind, const std::string& name, const PrimExpr& loop_var);
void Where(const PrimExpr& predicate);
void Reads(const Array<BufferRegion>& regions);
void Writes(const Array<BufferRegion>& regions);
void BlockAttrs(const Annotations& annotations);
/// Gives `buffer` to the innermost block, or to the function's root block.
Buffer AllocBuffer(const Buffer& buffer);
/// Makes `buffer` a window on `source` for the innermost block.
Buffer MatchRegion(const BufferRegion& source, const ObjectPtr<BufferNode>& buffer);

/// Makes `buffer` a view of the memory at `data` for the whole innermost block, init included.
Buffer BlockView(const ObjectPtr<BufferNode>& buffer, const Var& data);

// Control flow.
Ref<ForFrameNode> Loop(ForKind kind, const std::string& name, const PrimExpr& begin,
                       const PrimExpr& end);
Ref<ForFrameNode> Grid(const std::vector<std::string>& names, const Array<PrimExpr>& extents);
Ref<WhileFrameNode> While(const PrimExpr& condition);
Ref<LaunchThreadFrameNode> LaunchThread(const std::string& name, std::string thread,
                                        const PrimExpr& extent);
Ref<IfFrameNode> If(const PrimExpr& condition);
Ref<ThenFrameNode> Then();
Ref<ElseFrameNode> Else();

// Other scopes.
Ref<LetFrameNode> Let(const std::string& name, const PrimExpr& value);
Ref<AttrFrameNode> Attr(ObjectRef node, std::string key, ObjectRef value);
Ref<AssertFrameNode> Assert(const PrimExpr& condition, std::string message);
Ref<AllocateFrameNode> Allocate(const std::string& name, const Array<PrimExpr>& extents,
                                DataType dtype, std::string scope = "global",
                                Annotations annotations = {});
Ref<AllocateConstFrameNode> AllocateConst(const std::string& name, const NDArray& data,
                                          const Array<PrimExpr>& extents,
                                          Annotations annotations = {});
/// A view of the memory at `data`, or with a null `data` a buffer with memory of its own.
Ref<DeclBufferFrameNode> DeclBuffer(const ObjectPtr<BufferNode>& buffer, const Var& data = nullptr);

// Statements.
void Store(const Buffer& buffer, const Array<PrimExpr>& indices, const PrimExpr& value);
void Evaluate(const PrimExpr& value);

// What could not be understood.
Ref<UnknownFrameNode> UnknownStatement(std::string text, std::string reason);
/// An expression of unknown type, recorded as a leaf of the frame tree.
PrimExpr UnknownExpression(std::string text, std::string reason);

}  // namespace loopscope::inline builder::tir
