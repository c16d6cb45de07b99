#include <cmath>
#include <unordered_map>

#include "formats/chrome/dialects/dialect.h"
#include "formats/chrome/dialects/pytorch_inputs.h"

// The FLOPs and bytes of PyTorch's operators, from their recorded inputs. docs/efficiency.md gives
// the formulas. The positions of arguments are those of each operator's schema. A formula gives no
// figure that the inputs do not settle.

namespace loopscope::inline formats {
namespace {

using CostFormula = std::function<OperatorCost(const PyTorchInputs&, const StepPhase*)>;
using CostBasis = OperatorCost::Basis;
constexpr size_t kNoInput = SIZE_MAX;

struct MatmulSchema {
  size_t left = 0;
  size_t right = 1;
  size_t bias = kNoInput;
  size_t output_type = kNoInput;  // A ScalarType, or the output tensor itself.
  double output_bytes = 0;        // If the type of the output is always the same.
  bool sums_batch = false;
};

double OutputElementBytes(const PyTorchInputs& inputs, const MatmulSchema& schema) {
  if (schema.output_bytes > 0) return schema.output_bytes;
  const PyTorchInput& given = inputs[schema.output_type];
  if (given.has_dims()) return given.element_bytes();
  // These are the numbers of c10::ScalarType.
  if (given.value == "6") return 4;
  if (given.value == "5" || given.value == "15") return 2;
  return inputs[schema.left].element_bytes();
}

// [B, M, K] × [B, K, N], where a vector lacks M or N. In a grouped product only one side has B, and
// each row or column of the other meets one of its matrices.
CostFormula Matmul(MatmulSchema schema) {
  return [schema](const PyTorchInputs& inputs, const StepPhase*) -> OperatorCost {
    const PyTorchInput& left = inputs[schema.left];
    const PyTorchInput& right = inputs[schema.right];
    const PyTorchInput& bias = inputs[schema.bias];
    if (!left.has_dims() || !right.has_dims()) return {};
    const double k = left.dims.back();
    const double m = left.dims.size() > 1 ? left.dims.end()[-2] : 1;
    const double n = right.dims.size() > 1 ? right.dims.back() : 1;
    if (k != (right.dims.size() > 1 ? right.dims.end()[-2] : right.dims[0])) return {};
    const double batch = left.dims.size() == 3 && right.dims.size() == 3 ? left.dims[0] : 1;
    const double outputs = (schema.sums_batch ? 1 : batch) * m * n;
    // An element may hold two numbers, and a complex product is four real ones.
    const double products =
        left.type.starts_with("c10::complex") ? 4 : (left.type.starts_with("c10::Float4") ? 2 : 1);
    return {
        2 * batch * m * n * k * products + (bias.has_dims() ? outputs : 0),
        left.bytes() + right.bytes() + bias.bytes() + outputs * OutputElementBytes(inputs, schema),
        0, left.precision()};
  };
}

// With two matrices, the offsets split K, and each group has an output of its own.
CostFormula GroupedMatmul(size_t offsets, size_t output_type) {
  return [=](const PyTorchInputs& inputs, const StepPhase* step) {
    const MatmulSchema schema{.output_type = output_type};
    OperatorCost cost = Matmul(schema)(inputs, step);
    if (cost.bytes && inputs[0].dims.size() == 2 && inputs[1].dims.size() == 2)
      *cost.bytes += (inputs[offsets].elements() - 1) * inputs[0].dims[0] * inputs[1].dims[1] *
                     OutputElementBytes(inputs, schema);
    if (inputs[offsets].has_dims()) cost.basis = CostBasis::kEstimated;
    return cost;
  };
}

// A transposed convolution applies a filter to each input, where a plain one does to each output.
OperatorCost ConvolutionPass(const PyTorchInput& input, const PyTorchInput& weight, double outputs,
                             bool is_transposed) {
  const double filter = weight.elements() / weight.dims[0];
  return {2 * (is_transposed ? input.elements() : outputs) * filter,
          input.bytes() + weight.bytes() + outputs * input.element_bytes(), 0, input.precision()};
}

OperatorCost Convolution(const PyTorchInputs& inputs, const StepPhase* /*step*/) {
  const PyTorchInput& input = inputs[0];
  const PyTorchInput& weight = inputs[1];
  const std::optional<bool> is_transposed = inputs[6].Flag();
  if (!is_transposed || input.dims.size() < 3 || input.dims.size() != weight.dims.size()) return {};
  // A list of one number stands for all axes.
  const auto setting = [&](size_t index, size_t axis) {
    const std::vector<double> numbers = inputs[index].Numbers();
    return numbers.empty() ? NAN : numbers[std::min(axis, numbers.size() - 1)];
  };
  double outputs =
      input.dims[0] * (*is_transposed ? weight.dims[1] * setting(8, 0) : weight.dims[0]);
  for (size_t axis = 0; axis + 2 < input.dims.size(); ++axis) {
    const double size = input.dims[axis + 2];
    const double stride = setting(3, axis);
    const double padding = 2 * setting(4, axis);
    const double reach = setting(5, axis) * (weight.dims[axis + 2] - 1) + 1;
    outputs *= *is_transposed ? (size - 1) * stride - padding + reach + setting(7, axis)
                              : std::floor((size + padding - reach) / stride) + 1;
  }
  OperatorCost cost = ConvolutionPass(input, weight, outputs, *is_transposed);
  cost.flops = cost.flops.value_or(NAN) + (inputs[2].has_dims() ? outputs : 0);
  cost.bytes = cost.bytes.value_or(NAN) + inputs[2].bytes();
  return cost;
}

// The gradients of the input and of the weights each cost one forward pass, if the mask wants them.
OperatorCost ConvolutionBackward(const PyTorchInputs& inputs, const StepPhase* /*step*/) {
  const PyTorchInput& gradient = inputs[0];
  const std::optional<bool> is_transposed = inputs[7].Flag();
  const std::vector<double> mask = inputs[10].Numbers();
  if (!is_transposed || mask.size() != 3 || gradient.dims.size() < 3 || !inputs[2].has_dims())
    return {};
  OperatorCost cost = ConvolutionPass(inputs[1], inputs[2], gradient.elements(), *is_transposed);
  const double passes = mask[0] + mask[1];
  cost.flops = passes * cost.flops.value_or(NAN) + mask[2] * gradient.elements();
  cost.bytes = passes * cost.bytes.value_or(NAN) +
               mask[2] * (gradient.elements() + gradient.dims[1]) * gradient.element_bytes();
  return cost;
}

struct AttentionSchema {
  size_t causal = 0;
  bool is_backward = false;     // Then a gradient comes before the query.
  bool has_heads_last = false;  // [batch, tokens, heads, width], and not [batch, heads, tokens, …].
  // Whether a causal mask lets the last query see every key, rather than the first query see one.
  bool aligns_ends = false;
  size_t window = kNoInput;
};

double UnmaskedPairs(double queries, double keys, bool aligns_ends) {
  const double side = std::min(queries, keys);
  const bool keeps_rest = (keys > queries) == aligns_ends;
  return side * side / 2 + (keeps_rest ? side * std::abs(keys - queries) : 0);
}

// The forward pass has two products. The backward pass has four, and repeats the first.
CostFormula Attention(AttentionSchema schema) {
  return [schema](const PyTorchInputs& inputs, const StepPhase*) -> OperatorCost {
    const size_t first = schema.is_backward ? 1 : 0;
    const PyTorchInput& query = inputs[first];
    const PyTorchInput& key = inputs[first + 1];
    const PyTorchInput& value = inputs[first + 2];
    // With three axes, sequences of unknown lengths are packed together.
    if (query.dims.size() != 4 || key.dims.size() != 4 || value.dims.size() != 4) return {};
    const size_t tokens = schema.has_heads_last ? 1 : 2;
    const double outputs = query.elements() / query.dims[3] * value.dims[3];
    const double bytes =
        query.bytes() + key.bytes() + value.bytes() + outputs * query.element_bytes();
    const std::vector<double> mask = inputs[schema.causal].Numbers();
    const std::vector<double> window = inputs[schema.window].Numbers();
    if (mask.size() != 1 || (!window.empty() && window[0] >= 0 && window[0] < key.dims[tokens]))
      return {};
    const double pairs = mask[0] == 0 ? query.dims[tokens] * key.dims[tokens]
                                      : UnmaskedPairs(query.dims[tokens], key.dims[tokens],
                                                      schema.aligns_ends || mask[0] == 2);
    const double per_width = 2 * query.dims[0] * query.dims[3 - tokens] * pairs;
    const double forward = per_width * (query.dims[3] + value.dims[3]);
    if (!schema.is_backward) return {forward, bytes, 0, query.precision()};
    const double repeated = per_width * query.dims[3];
    return {2 * forward + repeated, 2 * bytes, repeated, query.precision()};
  };
}

// vLLM passes only the new tokens, as [tokens, heads, width]. The step says how long their contexts
// are, and the cache is taken to have the type of the query.
OperatorCost PagedAttention(const PyTorchInputs& inputs, const StepPhase* step) {
  const PyTorchInput& query = inputs[0];
  const PyTorchInput& value = inputs[2];
  if (step == nullptr || !step->attention || query.dims.size() != 3 || value.dims.size() != 3 ||
      inputs[1].dims.size() != 3)
    return {};
  const double widths = query.dims[2] + value.dims[2];
  return {2 * query.dims[1] * widths * step->attention->pairs,
          query.bytes() + inputs[3].bytes() +
              step->attention->keys * value.dims[1] * widths * query.element_bytes(),
          0, query.precision(), CostBasis::kWholeContext};
}

double StoredBytes(std::span<const PyTorchInput> inputs) {
  double bytes = 0;
  for (const PyTorchInput& input : inputs) {
    if (input.has_dims()) bytes += input.stored_elements() * input.element_bytes();
  }
  return bytes;
}

std::span<const PyTorchInput> FirstInputs(const PyTorchInputs& inputs, size_t count) {
  return std::span(inputs.all()).first(std::min(count, inputs.all().size()));
}

// It reads the first `arguments`. A tensor after those is where it writes.
CostFormula Elementwise(size_t arguments, bool gives_flags = false) {
  return [=](const PyTorchInputs& inputs, const StepPhase*) -> OperatorCost {
    std::vector<double> shape;  // Broadcast, and with its last axis first.
    double widest = 0;
    for (const PyTorchInput& input : FirstInputs(inputs, arguments)) {
      if (!input.has_dims()) continue;
      shape.resize(std::max(shape.size(), input.dims.size()), 1);
      for (size_t axis = 0; axis < input.dims.size(); ++axis) {
        if (shape[axis] == 1) shape[axis] = input.dims[input.dims.size() - 1 - axis];
      }
      widest = std::max(widest, input.element_bytes());
    }
    if (shape.empty()) return {};
    // With only a mask, the result has the type of the scalars.
    if (inputs[0].type == "bool" && !inputs[1].has_dims() && !inputs[2].has_dims() &&
        arguments == 3)
      widest = inputs[1].element_bytes();
    const double outputs = PyTorchInput{shape}.elements();
    return {outputs,
            StoredBytes(FirstInputs(inputs, arguments)) + outputs * (gives_flags ? 1 : widest), 0,
            Precision::kFloat32};
  };
}

OperatorCost CopyOrFill(const PyTorchInputs& inputs, const StepPhase* /*step*/) {
  if (!inputs[0].has_dims()) return {};
  return {0, StoredBytes(FirstInputs(inputs, 2)), 0, Precision::kFloat32};
}

// The second argument lists the axes. If it does not, the output is taken to be one number.
OperatorCost Reduction(const PyTorchInputs& inputs, const StepPhase* /*step*/) {
  const PyTorchInput& input = inputs[0];
  if (!input.has_dims() || inputs[1].has_dims()) return {};
  const auto rank = static_cast<double>(input.dims.size());
  const std::vector<double> axes = inputs[1].Numbers();
  double outputs = axes.empty() ? 1 : input.elements();
  for (const double axis : axes) {
    if (std::isnan(axis) || axis < -rank || axis >= rank) return {};
    outputs /= input.dims[static_cast<size_t>(axis < 0 ? axis + rank : axis)];
  }
  return {input.elements(), StoredBytes({&input, 1}) + outputs * input.element_bytes(), 0,
          Precision::kFloat32};
}

// One reduction and one element-wise pass. It reads every tensor, and writes one like the first.
CostFormula Normalisation(size_t arguments) {
  return [arguments](const PyTorchInputs& inputs, const StepPhase*) -> OperatorCost {
    if (!inputs[0].has_dims()) return {};
    return {2 * inputs[0].elements(),
            StoredBytes(FirstInputs(inputs, arguments)) + inputs[0].bytes(), 0,
            Precision::kFloat32};
  };
}

// A generated kernel's outputs are among its arguments, and the last are the sizes of its loops.
// It passes over each tensor once, unless the tensor is much larger than those loops, as the table
// of an embedding is.
OperatorCost InductorKernel(std::string_view name, const PyTorchInputs& inputs) {
  constexpr double kMostLoadsOfATensor = 4;
  const WorkClass work_class = KernelTypeOf(name).work_class;
  const std::string blocks = inputs.Text("kernel_kwargs");
  const size_t loops = (work_class == WorkClass::kElementwise ? 1 : 2) +
                       (Contains(blocks, "YBLOCK") ? 1 : 0) + (Contains(blocks, "ZBLOCK") ? 1 : 0);
  double iterations = 1;
  for (size_t loop = 1; loop <= loops; ++loop) {
    const std::vector<double> size = inputs[inputs.all().size() - loop].Numbers();
    iterations *= size.size() == 1 ? size[0] : NAN;
  }
  if (IsMatrixWork(work_class)) iterations = NAN;
  double bytes = inputs.all().empty() ? NAN : 0;
  for (const PyTorchInput& input : inputs.all()) {
    if (!input.has_dims()) continue;
    const double elements = input.stored_elements();
    bytes += (elements > kMostLoadsOfATensor * iterations ? iterations : elements) *
             input.element_bytes();
  }
  const std::optional<double> gigabytes = inputs.Positive("kernel_num_gb");
  return {inputs.Positive("kernel_flop").value_or(iterations), gigabytes ? 1e9 * *gigabytes : bytes,
          0, IsMatrixWork(work_class) ? inputs[0].precision() : Precision::kFloat32,
          gigabytes ? CostBasis::kExact : CostBasis::kEstimated};
}

struct KnownOperator {
  WorkClass work_class = WorkClass::kOther;
  CostFormula formula;
};

class OperatorFormulas {
 public:
  OperatorFormulas() {
    AddProducts();
    AddAttention();
    AddOthers();
  }

  // An operator that works in place has the name of its plain form, and an underscore.
  const KnownOperator* Find(std::string_view name) const {
    if (name.starts_with("aten::"))
      name.remove_prefix(std::string_view("aten::").size());
    else if (!Contains(name, "::"))
      return nullptr;
    if (name.ends_with('_')) name.remove_suffix(1);
    const auto found = by_name_.find(name);
    return found != by_name_.end() ? &found->second : nullptr;
  }

 private:
  void Add(WorkClass work_class, std::initializer_list<std::string_view> names,
           const CostFormula& formula) {
    for (const std::string_view name : names) by_name_[name] = {work_class, formula};
  }

  void AddProducts() {
    using enum WorkClass;
    Add(kGemm, {"mm", "bmm"}, Matmul({.output_type = 2}));
    Add(kGemm, {"mv", "dot"}, Matmul({}));
    Add(kGemm, {"addmm", "baddbmm", "addmv", "_addmm_activation"}, Matmul({1, 2, 0}));
    Add(kGemm, {"addbmm"}, Matmul({.left = 1, .right = 2, .bias = 0, .sums_batch = true}));
    Add(kGemm, {"_int_mm"}, Matmul({.output_bytes = 4}));
    Add(kGemm, {"_scaled_mm"}, Matmul({.bias = 4, .output_type = 6}));
    Add(kGemm, {"_scaled_mm_v2"}, Matmul({.bias = 8, .output_type = 9}));
    Add(kGemm, {"_C::cutlass_scaled_mm"}, Matmul({1, 2, 5, 0}));
    Add(kGemm, {"_grouped_mm"}, GroupedMatmul(2, 4));
    Add(kGemm, {"_scaled_grouped_mm"}, GroupedMatmul(4, 7));
    Add(kConvolution, {"convolution", "_convolution"}, Convolution);
    Add(kConvolution, {"convolution_backward"}, ConvolutionBackward);
  }

  void AddAttention() {
    const auto add = [this](std::string_view name, AttentionSchema schema) {
      Add(WorkClass::kAttention, {name}, Attention(schema));
    };
    add("_scaled_dot_product_flash_attention", {.causal = 4, .aligns_ends = true});
    add("_scaled_dot_product_flash_attention_backward", {11, true, false, true});
    add("_scaled_dot_product_flash_attention_for_cpu", {4});
    add("_scaled_dot_product_flash_attention_for_cpu_backward", {7, true});
    add("_scaled_dot_product_efficient_attention", {6});
    add("_scaled_dot_product_efficient_attention_backward", {11, true});
    add("_scaled_dot_product_cudnn_attention", {6});
    add("_scaled_dot_product_cudnn_attention_backward", {14, true});
    add("_scaled_dot_product_fused_attention_overrideable", {5});
    add("_flash_attention_forward", {8, false, true, true, 11});
    add("_flash_attention_backward", {11, true, true, true, 15});
    add("_efficient_attention_forward", {9, false, true, false, 13});
    add("_efficient_attention_backward", {14, true, true, false, 18});
    add("flash_attn::_flash_attn_forward", {5, false, true, true, 6});
    add("flash_attn::_flash_attn_backward", {11, true, true, true, 12});
    Add(WorkClass::kAttention, {"vllm::unified_attention_with_output"}, PagedAttention);
  }

  void AddOthers() {
    using enum WorkClass;
    Add(kNormalisation,
        {"native_layer_norm", "native_group_norm", "native_batch_norm", "cudnn_batch_norm",
         "miopen_batch_norm", "_native_batch_norm_legit", "_native_batch_norm_legit_no_training",
         "_fused_rms_norm", "native_layer_norm_backward", "native_group_norm_backward",
         "native_batch_norm_backward", "cudnn_batch_norm_backward", "miopen_batch_norm_backward",
         "_fused_rms_norm_backward"},
        Normalisation(5));
    Add(kNormalisation,
        {"_softmax", "_log_softmax", "_softmax_backward_data", "_log_softmax_backward_data"},
        Normalisation(2));
    Add(kElementwise,
        {"abs",        "neg",       "exp",         "log",      "sqrt",      "rsqrt",
         "reciprocal", "sin",       "cos",         "tanh",     "erf",       "sigmoid",
         "relu",       "gelu",      "silu",        "mish",     "elu",       "leaky_relu",
         "hardtanh",   "hardswish", "hardsigmoid", "softplus", "threshold", "bitwise_not"},
        Elementwise(1));
    Add(kElementwise,
        {"add",
         "sub",
         "rsub",
         "mul",
         "div",
         "pow",
         "maximum",
         "minimum",
         "clamp_min",
         "clamp_max",
         "masked_fill",
         "bitwise_and",
         "bitwise_or",
         "threshold_backward",
         "gelu_backward",
         "silu_backward",
         "sigmoid_backward",
         "tanh_backward",
         "hardtanh_backward",
         "hardswish_backward",
         "leaky_relu_backward",
         "native_dropout_backward"},
        Elementwise(2));
    Add(kElementwise, {"where", "clamp", "addcmul", "addcdiv", "lerp"}, Elementwise(3));
    Add(kElementwise, {"eq", "ne", "lt", "le", "gt", "ge"}, Elementwise(2, true));
    Add(kReduction,
        {"sum", "mean", "amax", "amin", "max", "min", "argmax", "argmin", "all", "any", "prod"},
        Reduction);
    Add(kCopy, {"copy", "fill"}, CopyOrFill);
    Add(kCopy, {"cat", "index_select", "index", "gather"}, nullptr);
  }

  std::unordered_map<std::string_view, KnownOperator> by_name_;
};

const KnownOperator* FindOperator(std::string_view name) {
  static const OperatorFormulas kFormulas;
  return kFormulas.Find(name);
}

bool IsInductorKernel(std::string_view name) {
  return StartsWithAnyOf(name, {"triton_poi", "triton_red", "triton_per", "triton_tem"});
}

}  // namespace

OperatorType PyTorchOperatorType(std::string_view name) {
  if (IsInductorKernel(name)) return {KernelTypeOf(name).work_class, true};
  if (const KnownOperator* known = FindOperator(name))
    return {known->work_class, known->formula != nullptr};
  if (!Contains(name, "::") || name.starts_with("autograd::")) return {};
  if (name.starts_with("c10d::")) return {WorkClass::kCommunication};
  if (ContainsAnyOf(name, {"_rnn", "rnn_layer"})) return {WorkClass::kGemm};
  if (Contains(name, "convolution")) return {WorkClass::kConvolution};
  // The "math" form of attention is a chain of ordinary operators.
  const bool is_attention =
      ContainsAnyOf(name, {"attention", "attn", "mha_"}) && !name.starts_with("aten::");
  return {is_attention ? WorkClass::kAttention : WorkClass::kOther};
}

OperatorCall ReadPyTorchCall(std::string_view name, std::string_view args, std::string_view dims,
                             const StepPhase* step) {
  const PyTorchInputs inputs(args, dims);
  OperatorCall call{inputs.dims(), inputs[0].type};
  if (IsInductorKernel(name)) {
    call.cost = InductorKernel(name, inputs);
  } else if (const KnownOperator* known = FindOperator(name); known != nullptr && known->formula) {
    call.cost = known->formula(inputs, step);
  }
  // Whatever was not known has made its figure NaN.
  constexpr double kAbsurd = 1e18;
  for (std::optional<double>* figure : {&call.cost.flops, &call.cost.bytes}) {
    if (!(*figure >= 0 && *figure < kAbsurd)) figure->reset();
  }
  return call;
}

}  // namespace loopscope::inline formats
