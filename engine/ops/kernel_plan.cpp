#include "ops/kernel_plan.h"

#include <set>
#include <unordered_map>

#include "ir/substitute.h"

namespace loopscope::ops {
namespace {

struct Use {
  Tensor tensor;
  size_t position = 0;
  bool is_needed = false;
  bool is_output = false;
  int loads = 0;
  Use* reader = nullptr;  // Its only reader, or itself if it has several.
  bool is_inlined = false;
  int weight = 0;  // The nodes of its formula, with what is written into that.
  Use* reduction =
      nullptr;  // The one that it is an element-wise function of, if nothing else reads that.
  std::optional<LibraryForm> library_form;  // Of a reduction, with its epilogue.
  Use* epilogue = nullptr;                  // Of a reduction: what its kernel stores instead.
};

bool HasFormula(const Tensor& tensor) { return tensor->body && !tensor->value; }

class Planner : public Rewriter {
 public:
  Planner(const Graph& graph, const std::vector<Tensor>& outputs) : uses_(graph.tensors.size()) {
    for (size_t i = 0; i < uses_.size(); ++i) {
      uses_[i] = {graph.tensors[i], i};
      by_buffer_[graph.tensors[i]->buffer.get()] = &uses_[i];
    }
    for (const Tensor& output : outputs)
      Of(output->buffer).is_needed = Of(output->buffer).is_output = true;
    for (size_t i = uses_.size(); i-- > 0;) CountLoads(uses_[i]);
    for (Use& use : uses_) {
      if (use.is_needed && use.tensor->reducer != Reducer::kNone && HasFormula(use.tensor))
        FindEpilogue(use);
    }
    for (Use& use : uses_) {
      if (use.is_needed && HasFormula(use.tensor)) ChooseInlining(use);
    }
  }

  std::vector<KernelPlan> Plans() {
    std::vector<KernelPlan> plans;
    for (const Use& use : uses_) {
      if (!use.is_needed || !HasFormula(use.tensor) || use.is_inlined || use.reduction != nullptr)
        continue;
      plan_ = {.result = use.epilogue != nullptr ? use.epilogue->tensor : use.tensor,
               .loops = use.tensor,
               .library_form = use.library_form};
      owners_.clear();
      AddOwnerOf(use.tensor);
      plan_.body = RewriteExpr(use.tensor->body);
      if (use.tensor->procedure) plan_.inputs = use.tensor->inputs;
      if (use.epilogue != nullptr)
        plan_.epilogue = Expand(plan_.result, {use.tensor->vars.begin(), use.tensor->vars.end()});
      plan_.owners.assign(owners_.begin(), owners_.end());
      plans.push_back(std::move(plan_));
    }
    return plans;
  }

  PrimExpr RewriteExpr(const PrimExpr& expr) override {
    PrimExpr rewritten = Rewriter::RewriteExpr(expr);
    const auto* load = rewritten.As<BufferLoadNode>();
    if (load == nullptr) return rewritten;
    const Use& use = Of(load->buffer);
    if (use.is_inlined) return Expand(use.tensor, {load->indices.begin(), load->indices.end()});
    if (use.tensor.get() != plan_.loops.get() &&
        std::ranges::count(plan_.inputs, use.tensor.get(), &Tensor::get) == 0)
      plan_.inputs.push_back(use.tensor);
    return rewritten;
  }

 private:
  Use& Of(const Buffer& buffer) const { return *by_buffer_.at(buffer.get()); }

  void AddOwnerOf(const Tensor& tensor) {
    owners_.insert(tensor->owner);
    if (tensor->indexed != nullptr) plan_.indexers[tensor->indexed].insert(tensor->owner);
  }

  PrimExpr Expand(const Tensor& tensor, const Index& index) {
    AddOwnerOf(tensor);
    Substituter substituter;
    for (size_t axis = 0; axis < index.size(); ++axis)
      substituter.Set(tensor->vars[axis], Cast(DataType::Int(32), index[axis]));
    return substituter.RewriteExpr(RewriteExpr(tensor->body));
  }

  static void SetLibraryForm(Use& reduction, const LibraryForm& form) {
    reduction.library_form = form;
    for (const Tensor& operand : form.operands) operand->is_stored = true;
  }

  // Whether a kernel at `position` can read it.
  bool IsReady(const Use& use, size_t position) const {
    if (use.position < position || use.tensor->value) return true;
    const Tensor viewed = ViewedTensor(use.tensor);
    return viewed && !use.tensor->is_constant && !use.tensor->is_stored && !use.is_output &&
           IsReady(Of(viewed->buffer), position);
  }

  void CountLoads(Use& use) {
    if (!use.is_needed || !HasFormula(use.tensor)) return;
    if (const auto& form = use.tensor->library_form) {
      SetLibraryForm(use, *form);
      for (const Tensor& operand : form->operands) Of(operand->buffer).is_needed = true;
    }
    const auto count = [&](const Buffer& buffer) {
      Use& input = Of(buffer);
      input.is_needed = true;
      ++input.loads;
      input.reader = input.reader == nullptr || input.reader == &use ? &use : &input;
    };
    WalkNodes<BufferLoadNode>(use.tensor->body,
                              [&](const BufferLoadNode& load) { count(load.buffer); });
    if (!use.tensor->procedure) return;
    for (const Tensor& input : use.tensor->inputs) count(input->buffer);
  }

  // Whether `reader` is an element-wise function of `use`, and of what is known before `position`.
  bool ContinuesElementwise(const Use& use, const Use& reader, size_t position) const {
    const Tensor& next = reader.tensor;
    bool continues = &reader != &use && next->reducer == Reducer::kNone &&
                     next.shape() == use.tensor.shape() && next->order == use.tensor->order &&
                     next->is_constant == use.tensor->is_constant;
    WalkNodes<BufferLoadNode>(next->body, [&](const BufferLoadNode& load) {
      const Use& input = Of(load.buffer);
      if (&input != &use) continues = continues && IsReady(input, position);
      for (size_t axis = 0; continues && &input == &use && axis < next->vars.size(); ++axis)
        continues = next.shape()[axis] == 1 || load.indices[axis] == next->vars[axis];
    });
    return continues;
  }

  void FindEpilogue(Use& reduction) {
    constexpr int kMaxCopies = 4;
    constexpr int kLongest = 8;
    Use* last = &reduction;
    for (int copies = 1, length = 0;
         length < kLongest && !last->is_output && !last->tensor->is_stored; ++length) {
      Use& next = *last->reader;
      if (last != &reduction) copies *= last->loads;
      if (copies > kMaxCopies || next.reduction != nullptr ||
          !ContinuesElementwise(*last, next, reduction.position))
        break;
      if (reduction.library_form) {
        const std::optional<LibraryForm> longer =
            Continued(*reduction.library_form, last->tensor, next.tensor);
        if (!longer) break;
        SetLibraryForm(reduction, *longer);
      }
      last->is_inlined = last != &reduction;
      next.reduction = &reduction;
      last = reduction.epilogue = &next;
    }
  }

  void ChooseInlining(Use& use) {
    constexpr int kHeaviest = 200;
    const Tensor& tensor = use.tensor;
    Walk(tensor->body, [&](const ObjectRef& node) {
      const auto* load = node.As<BufferLoadNode>();
      use.weight += load != nullptr && Of(load->buffer).is_inlined ? Of(load->buffer).weight : 1;
    });
    if (use.is_output || tensor->is_stored || tensor->reducer != Reducer::kNone ||
        use.reduction != nullptr || use.weight > kHeaviest)
      return;
    const auto* load = tensor->body.As<BufferLoadNode>();
    const bool is_free = tensor->inputs.empty() ||
                         (load != nullptr && !Of(load->buffer).is_inlined && !tensor->is_constant);
    const Tensor& reader = use.reader->tensor;
    const bool is_read_once =
        use.loads == 1 && reader->is_constant == tensor->is_constant &&
        static_cast<double>(reader.size()) * static_cast<double>(Product(reader->reduced_shape)) <=
            2.0 * static_cast<double>(tensor.size());
    use.is_inlined = is_free || is_read_once;
  }

  std::vector<Use> uses_;
  std::unordered_map<const BufferNode*, Use*> by_buffer_;
  KernelPlan plan_;
  std::set<size_t> owners_;
};

}  // namespace

std::vector<KernelPlan> PlanKernels(const Graph& graph, const std::vector<Tensor>& outputs) {
  return outputs.empty() ? std::vector<KernelPlan>() : Planner(graph, outputs).Plans();
}

}  // namespace loopscope::ops
