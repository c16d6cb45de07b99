#include "plugins/onednn/calls.h"

#include "plugins/onednn/layouts.h"
#include "plugins/onednn/versions.h"

namespace loopscope::onednn_backend {
namespace {

using Description = dnnl::memory::desc;
using Kind = Primitive::Kind;
using StepKind = Primitive::Step::Kind;

// oneDNN's name for each argument of a call, in our order.
using Arguments = std::vector<std::pair<int, Description>>;

std::string WithVersion(const char* implementation) {
  return fmt::format("oneDNN {}, {}", VersionText(), implementation);
}

std::function<PackedFunc()> Compiler(const dnnl::engine& engine,
                                     const dnnl::primitive_desc_base& plan,
                                     const Arguments& arguments) {
  return [=] {
    std::unordered_map<int, dnnl::memory> memories;
    for (const auto& [name, description] : arguments)
      memories[name] = dnnl::memory(description, engine, DNNL_MEMORY_NONE);
    return PackedFunc([=, call = dnnl::primitive(plan.get()), stream = dnnl::stream(engine)](
                          PackedArgs args, RetValue* /*rv*/) {
      for (size_t i = 0; i < args.size(); ++i)
        memories.at(arguments[i].first).set_data_handle(DataOf(args[i]));
      call.execute(stream, memories);
    });
  };
}

bool IsRelu(const Primitive::Step& step) {
  return step.kind == StepKind::kClip && step.a == 0 && std::isinf(step.b);
}

void AppendActivation(dnnl::post_ops& chain, const Primitive::Step& step) {
  using enum dnnl::algorithm;
  static const std::map<StepKind, dnnl::algorithm> kAlgorithms{
      {StepKind::kLinear, eltwise_linear},      {StepKind::kClip, eltwise_clip},
      {StepKind::kLeakyRelu, eltwise_relu},     {StepKind::kSigmoid, eltwise_logistic},
      {StepKind::kTanh, eltwise_tanh},          {StepKind::kGelu, eltwise_gelu_erf},
      {StepKind::kGeluTanh, eltwise_gelu_tanh}, {StepKind::kHardSwish, eltwise_hardswish}};
  if (step.kind == StepKind::kAccumulate) return chain.append_sum(1);
  if (IsRelu(step)) return AppendElementwise(chain, eltwise_relu, 0, 0);
  AppendElementwise(chain, kAlgorithms.at(step.kind), step.a, step.b);
}

// A sum is pooled as a mean. Linear steps in a row become one, since oneDNN 2.6 gives each later
// step of one kind the numbers of the first.
std::vector<Primitive::Step> StepsOf(const Primitive& primitive) {
  std::vector<Primitive::Step> steps;
  if (primitive.kind == Kind::kSumPool) {
    steps.push_back({StepKind::kLinear, 1, 0});
    for (const int64_t extent : primitive.window) steps[0].a *= static_cast<float>(extent);
  }
  for (Primitive::Step step : primitive.epilogue) {
    if (!steps.empty() && step.kind == StepKind::kLinear && steps.back().kind == step.kind) {
      step = {step.kind, step.a * steps.back().a, step.a * steps.back().b + step.b};
      steps.pop_back();
    }
    steps.push_back(step);
  }
  return steps;
}

bool RepeatsAnActivation(const std::vector<Primitive::Step>& steps) {
  std::map<StepKind, std::pair<float, float>> seen;
  return std::ranges::any_of(steps, [&](Primitive::Step step) {
    if (IsRelu(step)) step = {StepKind::kLeakyRelu};
    const std::pair numbers(step.a, step.b);
    return seen.try_emplace(step.kind, numbers).first->second != numbers;
  });
}

// oneDNN adds a bias in float32, which holds a sum of at most so many 8-bit products exactly.
bool WouldRoundIntegers(const Primitive& primitive) {
  constexpr double kMostExactTerms = 512;
  double results = 1;
  for (const int64_t extent : primitive.result.shape) results *= static_cast<double>(extent);
  return primitive.result_type == DataType::Int(32) &&
         primitive.Flops() / results > 2 * kMostExactTerms + 1;
}

class CallPlanner {
 public:
  CallPlanner(const dnnl::engine& engine, Primitive primitive)
      : engine_(engine), wanted_(std::move(primitive)), steps_(StepsOf(wanted_)) {}

  std::optional<LibraryKernel> Plan(Layouts layouts) {
    // The operands of the steps must lie as the result does, so that is settled without them.
    if (layouts == Layouts::kItsOwn && !AdoptOwnLayouts()) return std::nullopt;
    const bool is_plain_product = wanted_.kind == Kind::kMatMul && !wanted_.has_constant_weights;
    dnnl::primitive_attr attributes;
    attributes.set_post_ops(Chain());
    if (RepeatsAnActivation(steps_) || WouldRoundIntegers(wanted_)) return std::nullopt;
    const dnnl::primitive_desc plan =
        Ask(Describe(wanted_.operands[0], wanted_.TypeOf(0)), !is_plain_product,
            Describe(wanted_.result, wanted_.result_type), attributes);
    if (!plan || std::string_view(plan.impl_info_str()).find("ref") != std::string_view::npos)
      return std::nullopt;

    // In oneDNN 2.6, convolutions by way of a product get some broadcast operands wrong.
    if (wanted_.kind != Kind::kMatMul &&
        std::string_view(plan.impl_info_str()).find("gemm:") != std::string_view::npos &&
        std::ssize(step_arguments_) > (wanted_.starts_with_bias() ? 1 : 0))
      return std::nullopt;

    Arguments arguments{{DNNL_ARG_SRC, plan.src_desc(0)}};
    if (wanted_.has_weights()) {
      const std::optional<Layout> weights = LayoutOf(plan.weights_desc(0), wanted_.TypeOf(1));
      if (!weights) return std::nullopt;
      wanted_.operands[1] = *weights;
      arguments.emplace_back(DNNL_ARG_WEIGHTS, plan.weights_desc(0));
    }
    arguments.insert(arguments.end(), step_arguments_.begin(), step_arguments_.end());
    arguments.emplace_back(DNNL_ARG_DST, plan.dst_desc(0));
    return LibraryKernel{wanted_, WithVersion(plan.impl_info_str()),
                         Compiler(engine_, plan, arguments)};
  }

 private:
  bool AdoptOwnLayouts() {
    Layout& x = wanted_.operands[0];
    Layout& y = wanted_.result;
    if (wanted_.kind == Kind::kMatMul) {
      x = Layout::RowMajor(x.shape);
      return true;
    }
    if (!wanted_.has_weights()) {
      // Pooling has no preference, so it gets that of convolutions.
      constexpr Layout::Block kChannels{1, 8};
      const auto isa = static_cast<int>(dnnl::get_effective_cpu_isa());
      for (Layout* one : {&x, &y}) {
        *one = (isa & dnnl_cpu_isa_avx512_core) == dnnl_cpu_isa_avx512_core
                   ? Layout::ChannelsLast(one->shape)
                   : Layout{one->shape, Layout::RowMajor(one->shape).order, {kChannels}};
      }
      return true;
    }
    const dnnl::primitive_desc plan = Ask(AnyLayout(x.shape, wanted_.TypeOf(0)), true,
                                          AnyLayout(y.shape, wanted_.result_type), {});
    const std::optional<Layout> source =
        plan ? LayoutOf(plan.src_desc(0), wanted_.TypeOf(0)) : std::nullopt;
    const std::optional<Layout> result =
        plan ? LayoutOf(plan.dst_desc(0), wanted_.result_type) : std::nullopt;
    if (source && result) std::tie(x, y) = std::pair(*source, *result);
    return source && result;
  }

  dnnl::post_ops Chain() {
    using enum dnnl::algorithm;
    static constexpr std::array kBinary{binary_add, binary_sub, binary_mul, binary_div};
    dnnl::post_ops chain;
    size_t next = wanted_.has_weights() ? 2 : 1;
    for (const Primitive::Step& step : steps_) {
      if (!step.has_operand()) {
        AppendActivation(chain, step);
        continue;
      }
      const DataType dtype = wanted_.TypeOf(next);
      Layout& operand = wanted_.operands[next++];
      const bool is_bias = &step == steps_.data() && wanted_.starts_with_bias();
      operand = operand.shape == wanted_.result.shape && !is_bias ? wanted_.result
                                                                  : Layout::RowMajor(operand.shape);
      if (is_bias) {
        bias_ = Describe(
            wanted_.kind == Kind::kMatMul ? operand : Layout::RowMajor({operand.shape[1]}), dtype);
        step_arguments_.emplace_back(DNNL_ARG_BIAS, bias_);
        continue;
      }
      step_arguments_.emplace_back(DNNL_ARG_ATTR_MULTIPLE_POST_OP(chain.len()) | DNNL_ARG_SRC_1,
                                   Describe(operand, dtype));
      chain.append_binary(kBinary.at(static_cast<size_t>(step.kind)), Describe(operand, dtype));
    }
    return chain;
  }

  // Empty if oneDNN has no implementation.
  dnnl::primitive_desc Ask(const Description& x, bool may_pack, const Description& y,
                           const dnnl::primitive_attr& attributes) const {
    using enum dnnl::algorithm;
    constexpr auto kInference = dnnl::prop_kind::forward_inference;
    const Primitive& p = wanted_;
    Shape gaps = p.dilations;
    for (int64_t& gap : gaps) --gap;
    if (!p.has_weights())
      return PlanOf<Pooling>(engine_, attributes, kInference,
                             p.kind == Kind::kMaxPool ? pooling_max : pooling_avg_include_padding,
                             x, y, p.strides, p.window, gaps, p.pads, p.PadsAtEnd());
    const Description weights = may_pack ? AnyLayout(p.operands[1].shape, p.TypeOf(1))
                                         : Describe(p.operands[1], p.TypeOf(1));
    if (p.kind == Kind::kMatMul)
      return PlanOf<dnnl::matmul>(engine_, attributes, x, weights, bias_, y);
    if (p.kind == Kind::kConvolution)
      return PlanOf<dnnl::convolution_forward>(engine_, attributes, kInference, convolution_direct,
                                               x, weights, bias_, y, p.strides, gaps, p.pads,
                                               p.PadsAtEnd());
    return PlanOf<dnnl::deconvolution_forward>(engine_, attributes, kInference,
                                               deconvolution_direct, x, weights, bias_, y,
                                               p.strides, gaps, p.pads, p.PadsAtEnd());
  }

  const dnnl::engine& engine_;
  Primitive wanted_;
  std::vector<Primitive::Step> steps_;
  Description bias_;
  Arguments step_arguments_;
};

}  // namespace

std::string VersionText() {
  const dnnl::version_t& version = *dnnl::version();
  return fmt::format("{}.{}.{}", version.major, version.minor, version.patch);
}

std::optional<LibraryKernel> PlanCall(const dnnl::engine& engine, const Primitive& primitive,
                                      Layouts layouts) {
  try {
    return CallPlanner(engine, primitive).Plan(layouts);
  } catch (const dnnl::error&) {
    return std::nullopt;  // As for too many dimensions.
  }
}

LibraryKernel PlanPermutation(const dnnl::engine& engine, const Primitive& primitive) {
  const Description from = Describe(primitive.operands[0], primitive.TypeOf(0));
  const Description to = Describe(primitive.result, primitive.result_type);
  const dnnl::reorder::primitive_desc plan(engine, from, engine, to);
  return {primitive, WithVersion(plan.impl_info_str()),
          Compiler(engine, plan, {{DNNL_ARG_FROM, from}, {DNNL_ARG_TO, to}})};
}

}  // namespace loopscope::onednn_backend
