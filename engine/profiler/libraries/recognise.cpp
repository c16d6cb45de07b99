#include "profiler/libraries/recognise.h"

#include <random>

#include "profiler/libraries/guesses.h"

namespace loopscope::inline profiler {
namespace {

double ElementAt(const NDArrayNode& tensor, const Layout& layout, const Shape& index) {
  int64_t offset = 0;
  for (const int64_t axis : layout.order)
    offset = offset * layout.shape[axis] + (layout.shape[axis] == 1 ? 0 : index[axis]);
  return tensor.Get(offset);
}

// By the definition, and without the epilogue.
double ResultAt(const Primitive& primitive, const NDArrayNode& x, const NDArrayNode& weights,
                const Shape& index) {
  const Layout& filters = primitive.operands[1];
  Shape at = index;
  double sum = 0;
  if (primitive.kind == Primitive::Kind::kMatMul) {
    Shape from = index;
    for (int64_t k = 0; k < primitive.operands[0].shape.back(); ++k) {
      at.back() = from[from.size() - 2] = k;
      sum += ElementAt(x, primitive.operands[0], at) * ElementAt(weights, filters, from);
    }
    return sum;
  }
  const size_t channel = filters.shape.size() - primitive.window.size() - 1;
  const int64_t group = index[1] / filters.shape[channel - 1];
  Shape from(filters.shape.size(), group);
  from[channel - 1] = index[1] % filters.shape[channel - 1];
  for (int64_t k = 0; k < weights.size() / primitive.result.shape[1]; ++k) {
    bool is_inside = true;
    from[channel] = k;
    for (size_t axis = 0; axis < primitive.window.size();
         from[channel] /= primitive.window[axis++]) {
      from[channel + 1 + axis] = from[channel] % primitive.window[axis];
      at[axis + 2] = index[axis + 2] * primitive.strides[axis] - primitive.pads[axis] +
                     from[channel + 1 + axis] * primitive.dilations[axis];
      is_inside =
          is_inside && at[axis + 2] >= 0 && at[axis + 2] < primitive.operands[0].shape[axis + 2];
    }
    at[1] = group * filters.shape[channel] + from[channel];
    if (is_inside)
      sum += ElementAt(x, primitive.operands[0], at) * ElementAt(weights, filters, from);
  }
  return sum;
}

// Small whole numbers, so that the order of a sum makes no difference.
class Probe {
 public:
  Probe(PackedArgs args, size_t output) : args_(args.begin(), args.end()), output_(output) {
    constexpr int kLargest = 7;
    for (PackedValue& arg : args_) {
      const auto* tensor = arg.AsObject<NDArrayNode>();
      tensors_.push_back(tensor != nullptr ? Zeros(tensor->shape(), tensor->dtype()) : nullptr);
      if (tensor == nullptr) continue;
      arg = tensors_.back();
      for (float& value : std::span(FloatsOf(arg), tensor->size()))
        value = static_cast<float>(static_cast<int>(random_() % (2 * kLargest + 1)) - kLargest);
    }
    before_ = CopyTensor(*tensors_[output]);
  }

  void Run(const PackedFunc& code) const {
    RetValue ignored;
    code.CallPacked(args_, &ignored);
  }

  // `inputs` are the positions of the input, the weights and perhaps something to add.
  std::optional<PrimitiveCall> Identify(std::vector<size_t> inputs) {
    using Kind = Primitive::Step::Kind;
    const auto shape_of = [&](size_t position) { return tensors_[position]->shape(); };
    const bool adds = inputs.size() > 2;
    inputs.push_back(output_);
    for (Primitive guess :
         GuessPrimitives(shape_of(inputs[0]), shape_of(inputs[1]), shape_of(output_))) {
      if (adds) {
        const std::optional<Layout> operand = GuessOperand(guess, shape_of(inputs[2]));
        if (!operand) continue;
        guess.operands.push_back(*operand);
        guess.epilogue.push_back({Kind::kAdd});
      }
      PrimitiveCall call{guess, inputs};
      if (Agrees(call)) return call;
      call.primitive.epilogue.push_back({Kind::kClip, 0, INFINITY});
      if (Agrees(call)) return call;
      call.primitive.epilogue.back() = {Kind::kAccumulate};
      if (guess.kind == Primitive::Kind::kMatMul && Agrees(call)) return call;
    }
    return std::nullopt;
  }

 private:
  // At two corners and at random places. A trial then compares whole results.
  bool Agrees(const PrimitiveCall& call) {
    constexpr int kPlaces = 64;
    const Primitive& guess = call.primitive;
    const auto operand = [&](size_t i) -> const NDArrayNode& {
      return *tensors_[call.positions[i]];
    };
    for (int place = 0; place < kPlaces; ++place) {
      Shape index = guess.result.shape;
      for (int64_t& at : index)
        at = place < 2 ? place * (at - 1) : static_cast<int64_t>(random_() % at);
      double value = ResultAt(guess, operand(0), operand(1), index);
      for (const Primitive::Step& step : guess.epilogue) {
        if (step.kind == Primitive::Step::Kind::kClip) {
          value = std::max(value, 0.0);
        } else {
          value += step.has_operand() ? ElementAt(operand(2), guess.operands[2], index)
                                      : ElementAt(*before_, guess.result, index);
        }
      }
      if (value != ElementAt(*tensors_[output_], guess.result, index)) return false;
    }
    return true;
  }

  std::vector<PackedValue> args_;
  size_t output_;
  std::vector<NDArray> tensors_;  // Null for a number.
  NDArray before_;
  std::mt19937_64 random_;
};

}  // namespace

std::optional<PrimitiveCall> RecognisePrimitive(const KernelTraits& traits, const PackedFunc& code,
                                                PackedArgs args) {
  std::vector<size_t> inputs;
  std::vector<size_t> outputs;
  for (size_t i = 0; i < args.size(); ++i) {
    const auto* tensor = args[i].AsObject<NDArrayNode>();
    if (tensor == nullptr) continue;
    if (tensor->dtype() != DataType::Float(32) || tensor->size() == 0) return std::nullopt;
    (traits.params[i].written ? outputs : inputs).push_back(i);
  }
  if (outputs.size() != 1 || inputs.size() < 2 || inputs.size() > 3) return std::nullopt;
  Probe probe(args, outputs[0]);
  try {
    probe.Run(code);
  } catch (const Error&) {
    return std::nullopt;  // A product accepts any values.
  }
  do {
    if (std::optional<PrimitiveCall> call = probe.Identify(inputs)) return call;
  } while (std::ranges::next_permutation(inputs).found);
  return std::nullopt;
}

}  // namespace loopscope::inline profiler
