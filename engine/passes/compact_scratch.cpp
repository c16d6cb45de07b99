// TVM's `compute_at` leaves a producer's buffer declared at the top of the kernel, at its full
// size, and relies on lowering to give each iteration of the consumer a small one of its own:
//
//     Pad = T.alloc_buffer((30,))             for o in T.parallel(7):
//     for o in T.parallel(7):                     Pad = T.decl_buffer((6,))
//         for i in range(6):                      for i in range(6):
//             Pad[o * 4 + i] = ...                    Pad[i] = ...
//         ... = Pad[o * 4 + 5]                    ... = Pad[5]
//
// The small buffer can stay in registers, and the threads no longer write each other's elements.

#include "arith/dependences.h"
#include "ir/make_expr.h"
#include "ir/visit.h"
#include "passes/lower.h"
#include "passes/relocate_buffers.h"

namespace loopscope::inline passes {
namespace {

// Calls `visit` with each buffer that may move, and all the accesses to its memory.
template <class Visit>
void WalkMovable(const PrimFunc& kernel, const Visit& visit) {
  std::optional<std::vector<arith::Access>> all;
  WalkNodes<DeclBufferNode>(kernel->body, [&](const DeclBufferNode& declaration) {
    if (!declaration.may_move) return;
    if (!all) all = arith::ListAccesses(kernel->body);
    std::vector<arith::Access> own;
    std::ranges::copy_if(*all, std::back_inserter(own), [&](const arith::Access& access) {
      return access.buffer->data == declaration.buffer->data;
    });
    if (!own.empty()) visit(declaration, own);
  });
}

// The places in the accesses' common path of the loops that the buffer could move into. Lanes share
// their memory, so a vectorised loop ends the list.
std::vector<size_t> LoopsAround(const DeclBufferNode& declaration,
                                std::span<const arith::Access> accesses) {
  const std::vector<Stmt>& path = accesses.front().path;
  const size_t common = arith::CommonDepth(accesses);
  std::vector<size_t> depths;
  for (size_t depth = std::ranges::find(path, &declaration, &Stmt::get) - path.begin();
       depth < common; ++depth) {
    const auto* loop = path[depth].As<ForNode>();
    if (loop == nullptr) continue;
    const auto is_in_body = [&](const arith::Access& one) { return one.path.size() > depth + 1; };
    if (loop->kind == ForKind::kVectorized || !std::ranges::all_of(accesses, is_in_body)) break;
    depths.push_back(depth);
  }
  return depths;
}

std::optional<Relocation> Compact(const DeclBufferNode& declaration,
                                  std::span<const arith::Access> accesses) {
  const Buffer& buffer = declaration.buffer;
  const auto is_plain = [&](const arith::Access& access) {
    return access.buffer == buffer && AccessType(buffer, access.indices).lanes() == 1;
  };
  if (!buffer->strides.empty() || buffer->elem_offset || !std::ranges::all_of(accesses, is_plain))
    return std::nullopt;
  const std::vector<size_t> depths = LoopsAround(declaration, accesses);
  const auto innermost = std::ranges::find_if(depths.rbegin(), depths.rend(), [&](size_t depth) {
    return arith::ReadsOnlyOwnWrites(accesses, depth);
  });
  if (innermost == depths.rend()) return std::nullopt;
  const size_t depth = *innermost;
  return Shrink(accesses, accesses.front().path[depth + 1],
                [&](const arith::Access& access, size_t axis) {
                  arith::Bounds bounds;
                  std::set<const VarNode*> varying;
                  for (size_t i = 0; i < access.path.size(); ++i) {
                    bounds.Enter(access.path[i]);
                    if (i <= depth) continue;
                    for (const Var& var : BoundVars(access.path[i])) varying.insert(var.get());
                  }
                  return Split(access.indices[axis], varying, bounds);
                });
}

class LoopSerialiser : public Rewriter {
 public:
  Stmt RewriteStmt(const Stmt& stmt) override {
    Stmt rewritten = Rewriter::RewriteStmt(stmt);
    if (!loops.contains(stmt.get())) return rewritten;
    auto serial = make_object<ForNode>(*rewritten.As<ForNode>());
    if (serial->kind == ForKind::kParallel) serial->kind = ForKind::kSerial;
    return serial;
  }

  std::set<const StmtNode*> loops;
};

}  // namespace

PrimFunc CompactScratch(const PrimFunc& kernel) {
  std::map<const DeclBufferNode*, Relocation> relocations;
  WalkMovable(kernel, [&](const DeclBufferNode& declaration, const auto& accesses) {
    if (std::optional<Relocation> relocation = Compact(declaration, accesses))
      relocations[&declaration] = *std::move(relocation);
  });
  return RelocateBuffers(kernel, relocations);
}

PrimFunc SerialiseScratchLoops(const PrimFunc& kernel) {
  LoopSerialiser serialiser;
  WalkMovable(kernel, [&](const DeclBufferNode& declaration, const auto& accesses) {
    for (const size_t depth : LoopsAround(declaration, accesses))
      serialiser.loops.insert(accesses.front().path[depth].get());
  });
  return serialiser.RewriteFunction(kernel);
}

}  // namespace loopscope::inline passes
