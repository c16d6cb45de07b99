#include "schedule/script/tvm_export.h"

#include <fmt/ranges.h>

#include "ir/make_expr.h"
#include "ir/printer/expr_printer.h"
#include "ir/printer/kernel_printer.h"
#include "ir/visit.h"
#include "schedule/script/raise_blocks.h"

namespace loopscope::schedule {
namespace {

constexpr std::string_view kReadIndex = R"(

def read_index(sch, block, buffer):
    return [region.source.name for region in sch.get(block).reads].index(buffer)
)";

constexpr std::string_view kMain = R"(

if __name__ == "__main__":
    sch = tvm.s_tir.Schedule(Module)
    apply_steps(sch)
    print(sch.mod.script())
)";

constexpr const char* kSharedByLanes = "in TVM the lanes of a vector would share one buffer";

// Replays the steps, and keeps beside each loop what TVM will have in its place.
class TvmTranslator {
 public:
  explicit TvmTranslator(const PrimFunc& original) : replay_(original) {}

  void Begin(const PrimFunc& raised) {
    arith::Context context;
    const std::function<void(const ObjectRef&)> visit = [&](const ObjectRef& node) {
      const auto* block = node.As<BlockNode>();
      if (block != nullptr && !context.path.empty()) return AddBlock(*block, context.path);
      if (node.As<StmtNode>() != nullptr) context.ForEachChild(node, visit);
    };
    visit(raised->body);
  }

  void Translate(const std::string& step) {
    const std::vector<std::string> words = Words(step);
    const std::string& name = words[0];
    const Draft before = replay_.draft();
    replay_.Apply(step);
    if (name == "noalias" || name == "vector_maths") return;
    const bool has_buffer = name.starts_with("cache_") || name.starts_with("compute_");
    const size_t first = has_buffer ? 2 : (name == "decompose_reduction" ? words.size() - 1 : 1);
    const std::vector<std::string> names(words.begin() + static_cast<ptrdiff_t>(first),
                                         name == "split" ? words.begin() + 2 : words.end());
    const std::vector<Var> loops = names.empty() ? std::vector<Var>() : before.Resolve(names);
    std::string obstacle;
    if (!std::ranges::all_of(loops, [&](const Var& one) { return loops_.contains(one.get()); })) {
      obstacle = "TVM has no such loop";
    } else if (has_buffer) {
      obstacle = OnBuffer(name, before.ResolveBuffer(words[1], before.kernel->body), loops);
    } else if (name == "split" || name == "fuse" || name == "reorder") {
      obstacle = Reshape(words, before, loops);
    } else {
      obstacle = OnLoop(name, before, loops[0]);
    }
    if (obstacle.empty()) return;
    omissions.push_back(fmt::format("'{}' is left out: {}", step, obstacle));
    lines.push_back(fmt::format("# {}.", omissions.back()));
  }

  /// TVM takes few steps on a reduction once it is decomposed, so those steps come last. If the
  /// loop has been reshaped since, the first loop of the reduction stands in for it.
  void End() {
    for (size_t index = 0; index < blocks_.size(); ++index) {
      const Block& block = blocks_[index];
      if (!block.decomposed_at) continue;
      for (const LoopSite& site : replay_.draft().Loops()) {
        const auto found = loops_.find(site.loop->loop_var.get());
        if (found == loops_.end() || !found->second.blocks.contains(index) ||
            !(found->second.reduces || site.loop->loop_var == block.decomposed_at))
          continue;
        lines.push_back(
            fmt::format("sch.decompose_reduction({}, {})", block.handle, found->second.handle));
        break;
      }
    }
  }

  const Schedule& replay() const { return replay_; }
  /// Applies a step that the embedded kernel has had already.
  void Skip(const std::string& step) { replay_.Apply(step); }

  std::vector<std::string> lines;
  std::vector<std::string> omissions;

 private:
  struct Block {
    std::string handle;
    const BlockNode* node = nullptr;
    Var decomposed_at;
  };
  struct Loop {
    std::string handle;
    std::set<size_t> blocks;
    bool reduces = false;
    bool branches = false;  // Its body has several statements.
    bool is_serial = true;
    bool starts_at_zero = true;
    bool is_vectorised = false;
    bool holds_scratch = false;  // A buffer has been moved into it.
  };

  std::string NewHandle(const std::string& name) {
    return names_.Define(StringImm(name),
                         name == "sch" || name == "read_index" ? name + "_" : name);
  }

  void AddBlock(const BlockNode& block, const std::vector<Stmt>& path) {
    blocks_.push_back({NewHandle("block_" + block.name), &block});
    lines.push_back(
        fmt::format("{} = sch.get_sblock({})", blocks_.back().handle, Quote(block.name)));
    std::vector<std::string> handles;
    for (const Stmt& stmt : path) {
      const auto* loop = stmt.As<ForNode>();
      if (loop == nullptr) continue;
      Loop& own = loops_[loop->loop_var.get()];
      if (own.handle.empty()) own.handle = NewHandle(loop->loop_var->name);
      own.blocks.insert(blocks_.size() - 1);
      own.branches = loop->body.As<SeqStmtNode>() != nullptr;
      own.is_serial = loop->kind == ForKind::kSerial;
      own.starts_at_zero = IsConstant(loop->begin, 0);
      for (const BlockAxis& axis : block.axes)
        own.reduces |= axis->kind != AxisKind::kSpatial && Uses(axis->value, loop->loop_var);
      handles.push_back(own.handle);
    }
    if (!handles.empty())
      lines.push_back(
          fmt::format("{} = sch.get_loops({})", TupleText(handles), blocks_.back().handle));
  }

  std::string Handles(std::span<const Var> loops) const {
    std::vector<std::string> handles;
    for (const Var& loop : loops) handles.push_back(loops_.at(loop.get()).handle);
    return fmt::to_string(fmt::join(handles, ", "));
  }

  // The loops of the replay that are around this one, and it, as far as TVM has them.
  std::vector<Var> Chain(const Draft& draft, const Var& loop) const {
    std::vector<Var> chain;
    for (const Stmt& stmt : draft.Find(loop).Inside().path) {
      const auto* one = stmt.As<ForNode>();
      if (one != nullptr && loops_.contains(one->loop_var.get())) chain.push_back(one->loop_var);
    }
    return chain;
  }

  // The loops that the last step has made, except for those of its copies.
  std::vector<Var> NewLoops(const Draft& before) const {
    std::set<const VarNode*> old;
    for (const LoopSite& site : before.Loops()) old.insert(site.loop->loop_var.get());
    for (const auto& [follower, leader] : replay_.draft().followers) old.insert(follower.get());
    std::vector<Var> made;
    for (const LoopSite& site : replay_.draft().Loops()) {
      if (!old.contains(site.loop->loop_var.get())) made.push_back(site.loop->loop_var);
    }
    return made;
  }

  std::string Reshape(const std::vector<std::string>& words, const Draft& before,
                      const std::vector<Var>& loops) {
    std::vector<Var> band;
    for (const Var& loop : loops)
      band = std::ranges::max(band, Chain(before, loop), {}, &std::vector<Var>::size);
    band.erase(band.begin(), std::ranges::find_first_of(band, loops));
    Loop whole = loops_.at(band.back().get());
    for (const Var& var : band) {
      const Loop& loop = loops_.at(var.get());
      if (loop.branches && var != band.back())
        return "TVM does not divide a loop with several statements";
      if (!loop.starts_at_zero) return "TVM reshapes only loops that start at 0";
      if (words[0] != "reorder" && !loop.is_serial) return "TVM splits and fuses only serial loops";
      if (words[0] == "fuse" && loop.reduces != whole.reduces)
        return "TVM does not fuse a reduction with another axis";
    }
    const std::string operands = Handles(loops);
    if (words[0] == "reorder") {
      const auto is_opaque = [&](size_t block) {
        return std::ranges::count(blocks_[block].node->axes, AxisKind::kOpaque,
                                  &BlockAxisNode::kind) > 0;
      };
      if (std::ranges::any_of(whole.blocks, is_opaque))
        return "TVM reorders only spatial axes and reductions";
      loops_.at(band.back().get()).branches = false;
      loops_.at((std::ranges::count(loops, band.back()) > 0 ? loops : band).back().get()).branches =
          whole.branches;
      lines.push_back(fmt::format("sch.reorder({})", operands));
      return "";
    }
    const std::vector<Var> made = NewLoops(before);
    for (const Var& var : made) {
      Loop& loop = loops_[var.get()] = whole;
      loop.handle = NewHandle(var->name);
      loop.branches = whole.branches && var == made.back();
    }
    lines.push_back(words[0] == "fuse"
                        ? fmt::format("{} = sch.fuse({})", Handles(made), operands)
                        : fmt::format("{} = sch.split({}, factors=[None, {}])", Handles(made),
                                      operands, fmt::join(std::span(words).subspan(2), ", ")));
    return "";
  }

  std::string OnLoop(const std::string& name, const Draft& before, const Var& var) {
    Loop& loop = loops_.at(var.get());
    const std::vector<Var> chain = Chain(before, var);
    const auto has_init = [&](size_t block) {
      return static_cast<bool>(blocks_[block].node->init);
    };
    const auto reducer = std::ranges::find_if(loop.blocks, has_init);
    if (name == "serial") return "TVM has no such step";
    if (name == "rfactor" || name == "decompose_reduction") {
      if (reducer == loop.blocks.end()) return "TVM needs a block with an init for it";
      return name == "rfactor" ? Factor(*reducer, var, before) : Decompose(*reducer, chain);
    }
    if (name != "unroll" && loop.reduces) return "in TVM the loop is still a reduction";
    if (name != "unroll" && !IsSelfContained(loop))
      return "TVM refuses it for a block that updates a buffer in place";
    if (name == "vectorize" && loop.holds_scratch) return kSharedByLanes;
    loop.is_serial = false;
    loop.is_vectorised = name == "vectorize";
    lines.push_back(fmt::format("sch.{}({})", name, loop.handle));
    return "";
  }

  std::string Decompose(size_t block, const std::vector<Var>& chain) {
    const auto reduces = [&](const Var& one) { return loops_.at(one.get()).reduces; };
    if (std::any_of(chain.begin(), chain.end() - 1, reduces))
      return "TVM initialises only outside the whole reduction";
    blocks_[block].decomposed_at = chain.back();
    return "";
  }

  // TVM gives the partial results a whole nest of their own, with copies of all the loops.
  std::string Factor(size_t block, const Var& var, const Draft& before) {
    std::vector<Var> nest;
    for (const LoopSite& site : before.Loops()) {
      const auto found = loops_.find(site.loop->loop_var.get());
      if (found == loops_.end() || !found->second.blocks.contains(block)) continue;
      if (found->second.branches || !found->second.is_serial)
        return "TVM factors only a block that is alone in a nest of serial loops";
      nest.push_back(site.loop->loop_var);
    }
    blocks_[block].handle = NewHandle(blocks_[block].handle + "_rf");
    lines.push_back(fmt::format("{} = sch.rfactor({}, factor_axis=-1)", blocks_[block].handle,
                                Handles({&var, 1})));
    lines.push_back(fmt::format("({},) = sch.get_loops({})", Handles(nest), blocks_[block].handle));
    loops_.at(var.get()).reduces = false;
    return "";
  }

  // Notes that a buffer moves into the loop, unless that is in a vectorised one.
  bool MakeRoom(const Var& loop) {
    const std::vector<Var> chain = Chain(replay_.draft(), loop);
    if (std::ranges::any_of(chain,
                            [&](const Var& one) { return loops_.at(one.get()).is_vectorised; }))
      return false;
    for (const Var& one : chain) loops_.at(one.get()).holds_scratch = true;
    return true;
  }

  bool IsReadIn(const Var& loop, const Buffer& buffer) const {
    return std::ranges::any_of(
        replay_.draft().Find(loop).Accesses(),
        [&](const arith::Access& one) { return !one.writes && one.buffer->name == buffer->name; });
  }

  // TVM runs a block's iterations together only if it alone makes its output, from other buffers.
  bool IsSelfContained(const Loop& loop) const {
    const auto has = [](const Array<BufferRegion>& regions, const BufferRegion& wanted) {
      return std::ranges::count(regions, wanted->buffer, &BufferRegionNode::buffer) > 0;
    };
    for (const size_t index : loop.blocks) {
      const BlockNode& block = *blocks_[index].node;
      if (std::ranges::count(block.axes, AxisKind::kOpaque, &BlockAxisNode::kind) > 0) return false;
      for (const BufferRegion& written : block.writes) {
        const auto also_writes = [&](size_t other) {
          return other != index && has(blocks_[other].node->writes, written);
        };
        if ((!block.init && has(block.reads, written)) ||
            std::ranges::any_of(loop.blocks, also_writes))
          return false;
      }
    }
    return true;
  }

  std::string OnBuffer(const std::string& name, const Buffer& buffer,
                       const std::vector<Var>& loops) {
    Loop* loop = loops.empty() ? nullptr : &loops_.at(loops[0].get());
    std::vector<size_t> users;
    for (size_t index = 0; index < blocks_.size(); ++index) {
      const BlockNode& node = *blocks_[index].node;
      const auto is_it = [&](const BufferRegion& one) { return one->buffer->name == buffer->name; };
      if (std::ranges::any_of(name == "cache_read" ? node.reads : node.writes, is_it) &&
          (loop == nullptr || name == "compute_at" || loop->blocks.contains(index)))
        users.push_back(index);
    }
    if (users.size() != 1) return "TVM needs exactly one block for it";
    const Block& block = blocks_[users[0]];
    if (!loops.empty() && !MakeRoom(loops[0])) return kSharedByLanes;
    if (name == "cache_read" && !cached_.emplace(users[0], buffer->name).second)
      return "in TVM the block already reads a copy";
    if (name.starts_with("compute_")) return Move(users[0], buffer, loops);

    if (name == "cache_write" && !block.node->init && IsReadIn(loops[0], buffer))
      return "TVM would not fill the copy with what the buffer held before";
    const std::string copy = NewHandle(buffer->name + "_local");
    lines.push_back(
        name == "cache_write"
            ? fmt::format("{} = sch.cache_write({}, 0, \"local\")", copy, block.handle)
            : fmt::format("{0} = sch.cache_read({1}, read_index(sch, {1}, {2}), \"global\", [{1}])",
                          copy, block.handle, Quote(buffer->name)));
    if (loop == nullptr) return "";
    loop->branches = true;
    lines.push_back(fmt::format("sch.{}compute_at({}, {})", name == "cache_write" ? "reverse_" : "",
                                copy, loop->handle));
    return "";
  }

  // TVM makes the producer's loops anew, and drops those of one iteration, as the replay does.
  std::string Move(size_t block, const Buffer& buffer, const std::vector<Var>& loops) {
    const std::string& handle = blocks_[block].handle;
    std::erase_if(loops_, [&](const auto& one) { return one.second.blocks == std::set{block}; });
    if (loops.empty()) {
      lines.push_back(fmt::format("sch.compute_inline({})", handle));
      return "";
    }
    lines.push_back(fmt::format("sch.compute_at({}, {})", handle, Handles(loops)));
    loops_.at(loops[0].get()).branches = true;
    for (const Var& outer : Chain(replay_.draft(), loops[0]))
      loops_.at(outer.get()).blocks.insert(block);
    const LoopSite home = replay_.draft().Find(loops[0]);
    std::vector<Var> own;
    for (const arith::Access& access : home.Accesses()) {
      if (!access.writes || access.buffer->name != buffer->name) continue;
      own.clear();
      for (const Stmt& stmt : std::span(access.path).subspan(home.around.path.size() + 1)) {
        const auto* loop = stmt.As<ForNode>();
        if (loop == nullptr) continue;
        const auto moves = [&](const PrimExpr& index) { return Uses(index, loop->loop_var); };
        loops_[own.emplace_back(loop->loop_var).get()] = {
            NewHandle(loop->loop_var->name), {block}, std::ranges::none_of(access.indices, moves)};
      }
    }
    if (!own.empty())
      lines.push_back(fmt::format("*_, {} = sch.get_loops({})", Handles(own), handle));
    return "";
  }

  Schedule replay_;
  ExprPrinter names_{Dialect::kCurrent, ExprPrinter::Style::kExact};
  std::vector<Block> blocks_;
  std::set<std::pair<size_t, std::string>> cached_;  // Each block, and a buffer that it read.
  std::map<const VarNode*, Loop> loops_;
};

}  // namespace

TvmScript ExportToTvm(const Schedule& schedule) {
  TvmTranslator translator(schedule.original());
  std::span<const std::string> steps = schedule.steps();
  // TVM cannot make a loop serial, so the kernel that it starts from has had those steps.
  for (; !steps.empty() && steps[0].starts_with("serial "); steps = steps.subspan(1))
    translator.Skip(steps[0]);
  auto raised = make_object<PrimFuncNode>(*RaiseBlocks(translator.replay().draft().kernel));
  raised->name = "main";
  raised->attrs = schedule.draft().kernel->attrs;
  raised->attrs.Set("global_symbol", String("main"));
  translator.Begin(raised);
  for (const std::string& step : steps) translator.Translate(step);
  translator.End();

  ScriptWriter writer;
  writer.Line(fmt::format("\"\"\"A schedule of {} for TVM 0.27, from Loopscope.\n\n{}\n\"\"\"\n",
                          schedule.original()->name, fmt::join(schedule.steps(), "\n")));
  writer.Line(
      "import tvm\nfrom tvm.script import ir as I\nfrom tvm.script import tirx as "
      "T\n\n\n@I.ir_module");
  writer.Suite("class Module", [&] { PrintKernel(*raised, Dialect::kCurrent, writer); });
  writer.Line(fmt::format("{}\n", kReadIndex));
  writer.Suite("def apply_steps(sch)", [&] {
    for (const std::string& line : translator.lines) writer.Line(line);
  });
  return {std::move(writer).Take().text + std::string(kMain), translator.omissions};
}

}  // namespace loopscope::schedule
