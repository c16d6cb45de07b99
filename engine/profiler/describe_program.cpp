#include "profiler/describe_program.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "builder/ir_builder.h"
#include "frontend/tvmscript/reader.h"
#include "ir/visit.h"
#include "passes/blockers.h"
#include "profiler/describe_tensor.h"
#include "profiler/inputs.h"
#include "profiler/inspect.h"
#include "support/parallel.h"

namespace loopscope::inline profiler {
namespace {

FrameRecord DescribeNode(const RecordedNode& node, int64_t most_values) {
  FrameRecord frame{.id = node.id,
                    .parent = node.parent,
                    .type_key = node.object->GetTypeKey(),
                    .label = node.label,
                    .line = node.position.line,
                    .column = node.position.column,
                    .end_line = node.end_line,
                    .properties = Inspect(node.object, most_values)};
  if (const auto* scope = node.object.As<IRBuilderFrameNode>()) {
    for (const RecordedLoop& loop : scope->Loops())
      frame.loops.push_back({loop.id, loop.var, BriefText(loop.extent), loop.kind});
  }
  return frame;
}

// Names the frames of a function and of its calls, and links each call to what it calls.
void LinkCalls(const IRModule& module, const BaseFunc& function, ProgramRecord& record) {
  const auto frame_of = [&](const Origin& origin) -> FrameRecord& {
    return record.frames.at(record.IndexOf(origin.frame()).value_or(-1));
  };
  frame_of(function->origin).function = function->name;
  const auto* graph = function.As<GraphFuncNode>();
  if (graph == nullptr) return;
  WalkBindings(graph->body, [&](const Binding& binding) {
    const auto* call = binding->value.As<GraphCallNode>();
    if (call == nullptr) return;
    frame_of(call->origin).function = call->callee;
    if (const BaseFunc callee = module->Find(call->callee))
      frame_of(call->origin).callee = callee->origin.frame();
  });
}

class ConstantLister {
 public:
  ConstantLister(ProgramRecord& record, Weights weights) : record_(record), weights_(weights) {}

  void AddThoseOf(const BaseFunc& function) {
    if (const auto* kernel = function.As<PrimFuncNode>()) {
      return WalkNodes<AllocateConstNode>(kernel->body, [&](const AllocateConstNode& node) {
        Add(node.data, node.origin.frame(), node.buffer_var->name);
      });
    }
    WalkBindings(function.As<GraphFuncNode>()->body, [&](const Binding& binding) {
      int count = 0;
      WalkOperands(binding->value, [&](const GraphExpr& operand) {
        if (const auto* constant = operand.As<ConstantNode>())
          Add(constant->data, binding->origin.frame(),
              operand == binding->value ? binding->var->name : fmt::format("constant {}", ++count));
      });
    });
  }

 private:
  void Add(const NDArray& data, FrameId frame, const std::string& name) {
    if (weights_ == Weights::kSummarise || !data->is_deferred())
      return record_.constants.push_back(DescribeTensor(*data->Loaded(), frame, name, room_));
    record_.constants.push_back({frame, name, ToString(data->dtype()), data->shape()});
    record_.constants.back().read = [=] {
      int64_t room = TensorRecord::kMaxValues;
      return DescribeTensor(*data->Loaded(), frame, name, room);
    };
  }

  ProgramRecord& record_;
  Weights weights_;
  int64_t room_ = weights_ == Weights::kShow ? TensorRecord::kMaxValues : -1;
};

// Each call, with those whose results it reads by way of any names and tuples.
void AddDataflow(const GraphFuncNode& graph, ProgramRecord& record) {
  std::unordered_map<const Object*, std::vector<FrameId>> makers;
  WalkBindings(graph.body, [&](const Binding& binding) {
    std::vector<FrameId> inputs;
    const auto add = [&](const GraphExpr& operand) {
      for (const FrameId maker : makers[operand.get()]) {
        if (std::ranges::count(inputs, maker) == 0) inputs.push_back(maker);
      }
    };
    WalkOperands(binding->value, add);
    if (const auto* branch = binding->value.As<GraphIfNode>()) {
      add(branch->then_branch->result);
      add(branch->else_branch->result);
    }
    const auto* call = binding->value.As<GraphCallNode>();
    const auto* op = binding->value.As<OperatorCallNode>();
    if (call != nullptr || op != nullptr) {
      const FrameId frame = (call != nullptr ? call->origin : op->origin).frame();
      const std::string& callee = call != nullptr ? call->callee : op->op;
      record.dataflow.push_back(
          {frame, binding->var->name + " = " + callee, callee, std::exchange(inputs, {frame})});
    }
    makers[binding->var.get()] = inputs;
  });
}

EntryRecord DescribeEntry(const Entry& entry) {
  EntryRecord record{.name = entry.name, .frame = entry.function->origin.frame()};
  for (const InputSpec& input : ListInputs(entry.function))
    record.inputs.push_back({input.name, input.TypeText()});
  for (const Var& size : ListSizes(entry.function)) record.sizes.push_back(size->name);
  return record;
}

}  // namespace

ProgramRecord DescribeProgram(const Program& program, Weights weights) {
  ProgramRecord record{
      .path = program.path,
      .source = program.is_model ? program.source : WithoutWeights(program.source)};
  record.source_is_whole = !program.is_model && record.source == program.source;
  // A large model leaves the listing of its weights to the tensor view.
  const int64_t most_values = program.tree.nodes.size() < 10'000 ? kMaxInspectedValues : 0;
  record.frames.resize(program.tree.nodes.size());
  InParallel(record.frames.size() + 1, [&](size_t job) {
    if (job == 0) {
      record.built = PrintListing(program.roots, program.dialect);
    } else {
      record.frames[job - 1] = DescribeNode(program.tree.nodes[job - 1], most_values);
    }
  });
  static constexpr std::array kEventNames{"enter", "exit", "callback"};
  for (const BuilderEvent& event : program.tree.events) {
    record.builder_events.push_back({kEventNames[static_cast<size_t>(event.kind)], event.frame});
  }
  record.dataflow = program.nodes;
  ConstantLister constants(record, weights);
  for (const IRModule& module : program.Modules()) {
    for (const BaseFunc& function : module->functions) {
      LinkCalls(module, function, record);
      constants.AddThoseOf(function);
      if (const auto* graph = function.As<GraphFuncNode>(); graph != nullptr && !program.is_model)
        AddDataflow(*graph, record);
      for (const Blocker& blocker : FindBlockers(module, function)) {
        record.blockers.push_back(
            {blocker.position.line, blocker.position.column, blocker.frame, blocker.message});
      }
    }
  }
  std::ranges::stable_sort(record.blockers, {}, &Remark::line);
  for (const Entry& entry : program.Entries()) record.entries.push_back(DescribeEntry(entry));
  if (const std::vector<Entry> defaults = program.Candidates(""); defaults.size() == 1)
    record.default_entry = defaults[0].name;
  return record;
}

}  // namespace loopscope::inline profiler
