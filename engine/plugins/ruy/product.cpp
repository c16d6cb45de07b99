#include "plugins/ruy/product.h"

#include <ruy/ruy.h>

#include <deque>

#include "plugins/ruy/copies.h"
#include "runtime/thread_pool.h"

namespace loopscope::ruy_backend {
namespace {

using Step = Primitive::Step;

template <class Scalar>
auto MatrixAt(Scalar* data, int64_t rows, int64_t columns, ruy::Order order, int64_t stride) {
  ruy::Matrix<std::remove_const_t<Scalar>> matrix;
  ruy::MakeSimpleLayout(static_cast<int>(rows), static_cast<int>(columns), order,
                        matrix.mutable_layout());
  matrix.mutable_layout()->set_stride(static_cast<int>(stride));
  matrix.set_data(data);
  return matrix;
}

void ApplyStep(const Step& step, std::span<float> values, const float* operand, int64_t stride) {
  const auto each = [&](const auto& function) {
    for (int64_t i = 0; i < std::ssize(values); ++i) values[i] = function(values[i], i * stride);
  };
  switch (step.kind) {
    case Step::Kind::kAdd:
      return each([&](float x, int64_t at) { return x + operand[at]; });
    case Step::Kind::kSubtract:
      return each([&](float x, int64_t at) { return x - operand[at]; });
    case Step::Kind::kMultiply:
      return each([&](float x, int64_t at) { return x * operand[at]; });
    case Step::Kind::kDivide:
      return each([&](float x, int64_t at) { return x / operand[at]; });
    case Step::Kind::kLinear:
      return each([a = step.a, b = step.b](float x, int64_t) { return a * x + b; });
    default:
      return each(
          [a = step.a, b = step.b](float x, int64_t) { return std::min(std::max(x, a), b); });
  }
}

// Adding and taking away this number rounds any 8-bit value to the nearest even, and vectorises.
template <class Byte>
void StoreRounded(std::span<const float> values, std::byte* to) {
  constexpr float kRounder = 0x1.8p23F;
  constexpr float kLow = std::numeric_limits<Byte>::min();
  constexpr float kHigh = std::numeric_limits<Byte>::max();
  std::ranges::transform(values, reinterpret_cast<Byte*>(to), [=](float x) {
    return static_cast<Byte>(std::min(kHigh, std::max(kLow, x)) + kRounder - kRounder);
  });
}

// The transposed result, [channels, rows], is the weights, [channels, depth], by [depth, rows].
// That is the form in which ruy adds a bias and keeps weights packed.
class Product {
 public:
  explicit Product(const Primitive& primitive)
      : primitive_(primitive), channels_(primitive.result.shape[primitive.result.order.back()]) {
    const Layout& weights = primitive.operands[1];
    rows_ = RowCount(primitive.result);
    if (primitive.kind == Primitive::Kind::kMatMul) {
      depth_ = primitive.operands[0].shape.back();
      is_by_channel_ = weights.order.back() != std::ssize(weights.shape) - 1;
      if (RowCount(weights) * weights.shape[weights.order.back()] > depth_ * channels_)
        batches_ = rows_ / primitive.result.shape[primitive.result.shape.size() - 2];
      rows_ /= batches_;
    } else {
      depth_ = RowCount(weights) * weights.shape[1] / channels_;
    }
    for (const Layout& operand : primitive.operands) strides_.push_back(BroadcastStrides(operand));
    contexts_.resize(ThreadCount());
  }

  // ruy's own threads would fight OpenMP's for the cores, so each of those multiplies one part.
  void Run(PackedArgs args) {
    std::vector<std::byte*> data;
    for (const PackedValue& arg : args) data.push_back(DataOf(arg));
    if (primitive_.has_constant_weights) HoldWeights(args[1].As<NDArray>());
    const int64_t parts = std::ssize(contexts_);
    const auto share = [parts](int64_t count, int64_t part) {
      return Span{count * part / parts, count * (part + 1) / parts};
    };
    ParallelFor(kNoFrame, parts, [&](int64_t begin, int64_t end) {
      for (int64_t part = begin; part < end; ++part) {
        const bool by_batch = batches_ >= parts;
        const bool by_row = !by_batch && rows_ >= channels_;
        const Span batches = by_batch ? share(batches_, part) : Span{0, batches_};
        for (int64_t batch = batches.begin; batch < batches.end; ++batch)
          Multiply({data, batch, by_row ? share(rows_, part) : Span{0, rows_},
                    by_batch || by_row ? Span{0, channels_} : share(channels_, part),
                    contexts_[part]});
      }
    });
  }

 private:
  struct Span {
    int64_t begin = 0;
    int64_t end = 0;

    int64_t size() const { return end - begin; }
  };

  // ruy finds packed weights by the address of their source, so no other tensor may get that
  // address while they are cached. One product serves all layers of its shape, and may outlive the
  // VM that owns their weights. It therefore shares in owning them. When new weights arrive, it
  // lets go of those that have no other owner, and empties the caches, which cannot drop a single
  // entry.
  void HoldWeights(const NDArray& weights) {
    if (std::ranges::count(held_weights_, weights) > 0) return;
    if (std::erase_if(held_weights_, [](const NDArray& held) { return held->unique(); }) > 0) {
      for (ruy::Context& context : contexts_) context.ClearPrepackedCache();
    }
    held_weights_.push_back(weights);
  }

  int64_t Offset(size_t operand, int64_t row) const {
    return RowOffset(primitive_.result, row, strides_[operand]);
  }

  // What one call of ruy works out.
  struct Part {
    const std::vector<std::byte*>& data;
    int64_t batch;
    Span rows;
    Span channels;
    ruy::Context& context;

    template <class Scalar>
    Scalar* At(size_t operand) const {
      return reinterpret_cast<Scalar*>(data[operand]);
    }
  };

  // In elements, of the first channel of a part in one of its rows.
  int64_t ResultOffset(const Part& part, int64_t row) const {
    return (part.batch * rows_ + row) * channels_ + part.channels.begin;
  }

  template <class Input, class Weight, class Sum>
  void Sums(const Part& part, ruy::MulParams<Sum, Sum> parameters, Sum* sums,
            int64_t stride) const {
    const int64_t first = part.batch * rows_;
    const Input* x =
        part.At<Input>(0) + (batches_ > 1 ? Offset(0, first) : 0) + part.rows.begin * depth_;
    const Weight* w = part.At<Weight>(1) + (batches_ > 1 ? Offset(1, first) : 0) +
                      part.channels.begin * (is_by_channel_ ? depth_ : 1);
    ruy::Matrix<Weight> weights =
        MatrixAt(w, part.channels.size(), depth_,
                 is_by_channel_ ? ruy::Order::kRowMajor : ruy::Order::kColMajor,
                 is_by_channel_ ? depth_ : channels_);
    if (primitive_.has_constant_weights) weights.set_cache_policy(ruy::CachePolicy::kAlwaysCache);
    if (primitive_.starts_with_bias() &&
        primitive_.TypeOf(2).is_float() == std::is_same_v<Sum, float>)
      parameters.set_bias(part.At<Sum>(2) + part.channels.begin);
    ruy::Matrix<Sum> result =
        MatrixAt(sums, part.channels.size(), part.rows.size(), ruy::Order::kColMajor, stride);
    ruy::Mul(weights, MatrixAt(x, depth_, part.rows.size(), ruy::Order::kColMajor, depth_),
             parameters, &part.context, &result);
  }

  // Applies the steps from `first` on to one row.
  void FinishRow(const Part& part, int64_t row, size_t first, std::span<float> values) const {
    size_t operand = 2;
    for (size_t index = 0; const Step& step : primitive_.epilogue) {
      const size_t own = step.has_operand() ? operand++ : 0;
      if (index++ < first) continue;
      const int64_t stride = own > 0 ? strides_[own][primitive_.result.order.back()] : 0;
      ApplyStep(step, values,
                own > 0 ? part.At<float>(own) + Offset(own, part.batch * rows_ + row) +
                              part.channels.begin * stride
                        : values.data(),
                stride);
    }
  }

  void Multiply(const Part& part) const {
    if (part.rows.size() == 0 || part.channels.size() == 0) return;
    if (primitive_.is_integer()) return MultiplyIntegers(part);
    const std::vector<Step>& steps = primitive_.epilogue;
    size_t done = primitive_.starts_with_bias() ? 1 : 0;
    ruy::MulParams<float, float> parameters;
    if (done < steps.size() && steps[done].kind == Step::Kind::kClip) {
      parameters.set_clamp_min(steps[done].a);
      parameters.set_clamp_max(steps[done++].b);
    }
    auto* result = part.At<float>(part.data.size() - 1);
    Sums<float, float>(part, parameters, result + ResultOffset(part, part.rows.begin), channels_);
    for (int64_t row = part.rows.begin; done < steps.size() && row < part.rows.end; ++row)
      FinishRow(part, row, done,
                {result + ResultOffset(part, row), static_cast<size_t>(part.channels.size())});
  }

  // ruy's own requantisation is in fixed point, and rounds twice. So it gives the sums of a few
  // rows at a time, which are scaled while they are in the cache.
  void MultiplyIntegers(const Part& whole) const {
    constexpr int64_t kRowsAtOnce = 128;
    const DataType dtype = primitive_.result_type;
    const auto result = [&](int64_t row) {
      return whole.data.back() + ResultOffset(whole, row) * dtype.bytes();
    };
    if (dtype == DataType::Int(32))
      return Sums<uint8_t, int8_t>(whole, {}, reinterpret_cast<int32_t*>(result(whole.rows.begin)),
                                   channels_);
    const int64_t width = whole.channels.size();
    const size_t done = primitive_.starts_with_bias() && primitive_.TypeOf(2).is_integer() ? 1 : 0;
    std::vector<int32_t> sums(std::min(kRowsAtOnce, whole.rows.size()) * width);
    std::vector<float> values(width);
    for (Part part = whole; part.rows.begin < whole.rows.end; part.rows.begin = part.rows.end) {
      part.rows.end = std::min(part.rows.begin + kRowsAtOnce, whole.rows.end);
      Sums<uint8_t, int8_t>(part, {}, sums.data(), width);
      for (int64_t row = part.rows.begin; row < part.rows.end; ++row) {
        std::ranges::transform(std::span(sums).subspan((row - part.rows.begin) * width, width),
                               values.begin(), [](int32_t sum) { return static_cast<float>(sum); });
        FinishRow(part, row, done, values);
        if (dtype.is_float()) {
          std::ranges::copy(std::as_bytes(std::span(values)), result(row));
        } else {
          (dtype.is_signed() ? StoreRounded<int8_t> : StoreRounded<uint8_t>)(values, result(row));
        }
      }
    }
  }

  Primitive primitive_;
  int64_t channels_;
  int64_t batches_ = 1;  // Of weights.
  int64_t rows_ = 0;     // In a batch.
  int64_t depth_ = 0;
  bool is_by_channel_ = true;  // The weights of one channel lie together.
  std::vector<Shape> strides_;
  std::deque<ruy::Context> contexts_;  // Each keeps the packed weights of its part.
  std::vector<NDArray> held_weights_;  // The sources of those.
};

}  // namespace

PackedFunc CompileProduct(const Primitive& primitive) {
  return PackedFunc([product = std::make_shared<Product>(primitive)](
                        PackedArgs args, RetValue* /*rv*/) { product->Run(args); });
}

std::string PathName() {
  ruy::Context context;
  const float one = 1;
  float product = 0;
  ruy::Matrix<float> result = MatrixAt(&product, 1, 1, ruy::Order::kColMajor, 1);
  const ruy::Matrix<float> operand = MatrixAt(&one, 1, 1, ruy::Order::kColMajor, 1);
  ruy::Mul(operand, operand, ruy::MulParams<float, float>(), &context, &result);
  switch (context.last_used_path()) {
    case ruy::Path::kAvx512:
      return "AVX-512";
    case ruy::Path::kAvx2Fma:
      return "AVX2";
    case ruy::Path::kAvx:
      return "AVX";
    default:
      return "plain C++";
  }
}

}  // namespace loopscope::ruy_backend
