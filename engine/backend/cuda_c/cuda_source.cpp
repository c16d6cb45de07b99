#include "backend/cuda_c/cuda_source.h"

#include <cmath>
#include <set>

#include "backend/cuda_c/expr_writer.h"
#include "ir/make_expr.h"
#include "ir/visit.h"
#include "passes/gpu/lower_for_gpu.h"

namespace loopscope::inline backend::cuda_c {
namespace {

// What every architecture gives a kernel that does not ask for more.
constexpr int64_t kMaxThreads = 1024;
constexpr int64_t kMaxSharedBytes = 48 << 10;
constexpr int64_t kMaxThreadsOnZ = 64;
// The driver reserves this for each thread that a GPU can hold: 17 GB on an H100.
constexpr int64_t kMaxLocalBytes = 64 << 10;

constexpr int kArrayAlignment = 16;

// The memory that aligned arrays take. The assembler chooses their order, and the last needs no
// padding, so this is the least that any order takes. The limits are multiples of the alignment, so
// arrays that fit in one order fit in all.
class ArraySpace {
 public:
  ArraySpace(const char* owner, const char* memory, int64_t limit)
      : owner_(owner), memory_(memory), limit_(static_cast<double>(limit)) {}

  void Add(const AllocateNode& array, double bytes) {
    const double padded = std::ceil(bytes / kArrayAlignment) * kArrayAlignment;
    padded_bytes_ += padded;
    most_padding_ = std::max(most_padding_, padded - bytes);
    if (first_excess_ == nullptr && padded_bytes_ > limit_) first_excess_ = &array;
  }

  // Fails if the arrays do not fit, and otherwise starts again with none.
  void EndLaunch() {
    if (first_excess_ != nullptr)
      throw InputError(first_excess_->origin.position,
                       "with {}, a {} needs {:.0f} bytes of {} memory, and the limit is {:.0f}",
                       first_excess_->buffer_var->name, owner_, padded_bytes_ - most_padding_,
                       memory_, limit_);
    padded_bytes_ = most_padding_ = 0;
  }

 private:
  const char* owner_;
  const char* memory_;
  double limit_;
  double padded_bytes_ = 0;
  double most_padding_ = 0;
  const AllocateNode* first_excess_ = nullptr;
};

// What a kernel's threads may write for each other to read.
std::set<const VarNode*> ExchangedMemory(const PrimFunc& kernel) {
  std::set<const VarNode*> written;
  bool has_barrier = false;
  WalkNodes<CallNode>(kernel->body, [&](const CallNode& call) {
    has_barrier = has_barrier || call.op == Intrinsic::kStorageSync;
  });
  WalkNodes<BufferStoreNode>(kernel->body, [&](const BufferStoreNode& store) {
    if (has_barrier) written.insert(store.buffer->data.get());
  });
  return written;
}

class SourceWriter {
 public:
  SourceWriter(CudaSource& source, Checks checks)
      : source_(source),
        kernel_(source.steps.back().kernel),
        has_fault_(checks == Checks::kOn && (Contains<CheckNode>(kernel_->body) ||
                                             Contains<AssertStmtNode>(kernel_->body))) {}

  void Write() {
    for (size_t slot = 0; const Var& var : source_.signature.vars()) {
      const Buffer buffer = slot < kernel_->params.size() ? kernel_->params[slot]->buffer : nullptr;
      ++slot;
      buffer ? AddPointer(var, buffer->dtype)
             : parameters_.push_back(ValueType(var->dtype) + " " + exprs_.Define(var));
    }
    std::vector<Stmt> launches;
    gpu::MapLaunches(kernel_, [&](const Stmt& launch) { return launches.emplace_back(launch); });
    FindBuffers(kernel_->body, false);
    if (has_fault_) {
      source_.buffers.push_back({DataType::Int(64), {IntImm(3)}, Zeros({3}, DataType::Int(64))});
      parameters_.emplace_back("long long* fault");
    }
    for (const Stmt& launch : launches) WriteLaunch(gpu::Launch(launch));
    source_.checks = exprs_.checks();
    if (const std::string helpers = exprs_.Helpers(); !helpers.empty())
      source_.listing.Add(helpers);
    for (const auto& [text, origin] : rows_)
      source_.listing.Add(text, origin.frame(), origin.position.line);
  }

 private:
  // NVRTC keeps what it has read through a restricted pointer, even across a barrier.
  void AddPointer(const Var& data, DataType dtype) {
    parameters_.push_back(fmt::format("{}* {}{}", StorageType(dtype),
                                      exchanged_.contains(data.get()) ? "" : "__restrict__ ",
                                      exprs_.DefineMemory(data, dtype)));
  }

  void FindBuffers(const Stmt& stmt, bool is_in_launch) {
    if (const auto* constant = stmt.As<AllocateConstNode>()) {
      source_.buffers.push_back(
          {constant->dtype, {IntImm(constant->data->size())}, constant->data});
      AddPointer(constant->buffer_var, constant->dtype);
    } else if (const auto* memory = stmt.As<AllocateNode>(); memory != nullptr && !is_in_launch) {
      if (memory->scope.starts_with("global")) {
        Array<PrimExpr> extents = memory->extents;
        if (memory->dtype.lanes() > 1) extents.push_back(IntImm(memory->dtype.lanes()));
        source_.buffers.push_back({memory->dtype.element(), extents});
        AddPointer(memory->buffer_var, memory->dtype.element());
      } else {
        outer_arrays_.emplace_back(memory, 0);
      }
    }
    ForEachChild(stmt, [&](const ObjectRef& child) {
      if (child.As<StmtNode>() != nullptr)
        FindBuffers(Downcast<Stmt>(child), is_in_launch || stmt.As<LaunchThreadNode>() != nullptr);
    });
  }

  void Line(const std::string& text) {
    rows_.emplace_back(std::string(2 * depth_, ' ') + text, origin_);
  }

  void Braces(const std::string& head, const std::function<void()>& body) {
    const Origin origin = origin_;
    Line(head + " {");
    ++depth_;
    body();
    --depth_;
    origin_ = origin;
    Line("}");
  }

  void WriteLaunch(const gpu::Launch& launch) {
    CudaLaunch& result = source_.launches.emplace_back(
        fmt::format("{}_launch{}", Identifier(kernel_->name), source_.launches.size()));
    result.grid.fill(IntImm(1));
    for (const Ref<LaunchThreadNode>& thread : launch.threads) {
      const size_t axis = thread->thread.back() - 'x';
      const bool is_block = thread->thread.starts_with("blockIdx");
      if (const int64_t most = is_block ? kMaxBlocksOnYOrZ : kMaxThreadsOnZ;
          axis >= (is_block ? 1 : 2) && ConstantInt(thread->extent) > most)
        throw InputError(thread->origin.position, "{} cannot have an extent over {}",
                         thread->thread, most);
      if (is_block) {
        result.grid.at(axis) = thread->extent;
      } else {
        result.block.at(axis) = ConstantInt(thread->extent).value_or(1);
      }
    }
    origin_ = launch.threads.empty() ? launch.body->origin : launch.threads[0]->origin;
    const double threads = static_cast<double>(result.block[0]) *
                           static_cast<double>(result.block[1]) *
                           static_cast<double>(result.block[2]);
    if (threads > kMaxThreads)
      throw InputError(origin_.position, "a block of {} threads has more than {}", threads,
                       kMaxThreads);
    Line(fmt::format("extern \"C\" __global__ void __launch_bounds__({})", std::max(threads, 1.0)));
    Braces(fmt::format("{}({})", result.function, fmt::join(parameters_, ", ")), [&] {
      for (const Ref<LaunchThreadNode>& thread : launch.threads)
        Line(fmt::format("const int {} = {};", exprs_.Define(thread->var), thread->thread));
      DeclareOuterArrays(launch.body);
      Statement(launch.body);
    });
    shared_space_.EndLaunch();
    local_space_.EndLaunch();
  }

  void DeclareOuterArrays(const Stmt& body) {
    for (auto& [memory, launches] : outer_arrays_) {
      bool is_used = false;
      Walk(body, [&, data = memory->buffer_var](const ObjectRef& node) {
        const auto* load = node.As<BufferLoadNode>();
        const auto* store = node.As<BufferStoreNode>();
        is_used |= (load != nullptr && load->buffer->data == data) ||
                   (store != nullptr && store->buffer->data == data);
      });
      if (is_used && ++launches > 1)
        throw InputError(memory->origin.position,
                         "the {} buffer {} cannot last from one launch to the next", memory->scope,
                         memory->buffer_var->name);
      if (is_used) DeclareArray(*memory);
    }
  }

  void DeclareArray(const AllocateNode& memory) {
    const bool is_shared = memory.scope.starts_with("shared");
    const std::string& name = memory.buffer_var->name;
    if (!is_shared && memory.scope != "local" && !memory.scope.starts_with("global"))
      throw InputError(memory.origin.position, "the scope {} of {} is not supported", memory.scope,
                       name);
    // Vectors have been written out lane by lane, so the array is one of scalars.
    const DataType dtype = memory.dtype.element();
    double count = memory.dtype.lanes();
    for (const PrimExpr& extent : memory.extents) {
      if (!ConstantInt(extent))
        throw InputError(memory.origin.position, "{} is in a launch, so it needs a constant size",
                         name);
      count *= static_cast<double>(std::max<int64_t>(ConstantInt(extent).value_or(1), 1));
    }
    (is_shared ? shared_space_ : local_space_).Add(memory, count * dtype.bytes());
    Line(fmt::format("{}__align__({}) {} {}[{:.0f}];", is_shared ? "__shared__ " : "",
                     kArrayAlignment, StorageType(dtype),
                     exprs_.DefineMemory(memory.buffer_var, dtype), count));
  }

  void Statement(const Stmt& stmt) {
    if (!stmt->origin.frames.empty()) origin_ = stmt->origin;
    DispatchStmt(stmt, [this](const auto& node) { this->Visit(node); });
  }

  void Visit(const ScopeNode& node) { Statement(node.body); }
  void Visit(const SeqStmtNode& node) {
    for (const Stmt& stmt : node.stmts) Statement(stmt);
  }
  void Visit(const AllocateNode& node) {
    DeclareArray(node);
    Statement(node.body);
  }
  void Visit(const BufferStoreNode& node) {
    Line(fmt::format("{} = {};", exprs_.Element(node.buffer, node.indices[0]),
                     exprs_.ToStorage(exprs_.Write(node.value), node.buffer->dtype)));
  }
  void Visit(const LetStmtNode& node) {
    const std::string value = exprs_.Write(node.value);
    Line(fmt::format("const {} {} = {};", ValueType(node.var->dtype), exprs_.Define(node.var),
                     value));
    Statement(node.body);
  }
  void Visit(const AssertStmtNode& node) {
    const std::string condition = exprs_.Write(node.condition);
    Line(fmt::format("if (!{}) {};", condition,
                     has_fault_ ? exprs_.Fail(ObjectRef(&node)) : "__trap()"));
    Statement(node.body);
  }
  void Visit(const IfThenElseNode& node) {
    Braces(fmt::format("if ({})", exprs_.Write(node.condition)),
           [&] { Statement(node.then_case); });
    if (node.else_case) Braces("else", [&] { Statement(node.else_case); });
  }
  void Visit(const WhileNode& node) {
    Braces(fmt::format("while ({})", exprs_.Write(node.condition)), [&] { Statement(node.body); });
  }
  void Visit(const ForNode& node) {
    const std::string begin = exprs_.Write(node.begin);
    const std::string end = exprs_.Write(node.end);
    const std::string var = exprs_.Define(node.loop_var);
    if (node.kind == ForKind::kUnrolled || node.kind == ForKind::kVectorized)
      Line("#pragma unroll");
    // The end is worked out once, as the body may change what it reads.
    const bool is_fixed = !Contains<BufferLoadNode>(node.end);
    Braces(fmt::format("for ({0} {1} = {2}{3}; {1} < {4}; {1} += {5})",
                       ValueType(node.loop_var->dtype), var, begin,
                       is_fixed ? "" : fmt::format(", {}_end = {}", var, end),
                       is_fixed ? end : var + "_end", node.step),
           [&] { Statement(node.body); });
  }
  void Visit(const EvaluateNode& node) {
    const auto* call = node.value.As<CallNode>();
    if (call == nullptr) return;
    if (call->op == Intrinsic::kStorageSync) Line("__syncthreads();");
    if (call->op == Intrinsic::kBreak || call->op == Intrinsic::kContinue)
      Line(call->op == Intrinsic::kBreak ? "break;" : "continue;");
    if (call->op == Intrinsic::kReturn)
      throw InputError(origin_.position, "a kernel cannot return early on a GPU");
  }

  CudaSource& source_;
  PrimFunc kernel_;
  bool has_fault_;
  std::set<const VarNode*> exchanged_ = ExchangedMemory(kernel_);
  ExprWriter exprs_;
  std::vector<std::string> parameters_;
  std::vector<std::pair<const AllocateNode*, int>>
      outer_arrays_;  // With the launches that use each.
  std::vector<std::pair<std::string, Origin>> rows_;
  Origin origin_;
  size_t depth_ = 0;
  ArraySpace shared_space_{"block", "shared", kMaxSharedBytes};
  ArraySpace local_space_{"thread", "local", kMaxLocalBytes};
};

}  // namespace

CudaSource WriteCudaSource(const PrimFunc& kernel, Checks checks) try {
  const std::vector<LoweringStep> steps = gpu::LoweringSteps(kernel, checks);
  CudaSource source{steps, KernelSignature(steps.back().kernel)};
  source.listing = {.title = "Write CUDA C", .language = std::string(language::kCuda)};
  SourceWriter(source, checks).Write();
  return source;
} catch (const Error& error) {
  if (error.position().line != 0) throw;
  // Expressions and generated statements have no line of their own.
  throw Error(error.kind(), error.message(), kernel->origin.position);
}

}  // namespace loopscope::inline backend::cuda_c
