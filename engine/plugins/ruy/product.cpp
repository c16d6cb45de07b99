#include "plugins/ruy/product.h"

#include <ruy/ruy.h>

#include <deque>

#include "plugins/ruy/copies.h"
#include "runtime/thread_pool.h"

namespace loopscope::ruy_backend {
namespace {

using Step = Primitive::Step;

template <class Scalar>
ruy::Matrix<float> MatrixAt(Scalar* data, int64_t rows, int64_t columns, ruy::Order order,
                            int64_t stride) {
  ruy::Matrix<float> matrix;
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
    std::vector<float*> data;
    for (const PackedValue& arg : args) data.push_back(FloatsOf(arg));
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
          Multiply(data, batch, by_row ? share(rows_, part) : Span{0, rows_},
                   by_batch || by_row ? Span{0, channels_} : share(channels_, part),
                   contexts_[part]);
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

  void Multiply(const std::vector<float*>& data, int64_t batch, Span rows, Span channels,
                ruy::Context& context) const {
    if (rows.size() == 0 || channels.size() == 0) return;
    const int64_t first = batch * rows_;
    const float* x = data[0] + (batches_ > 1 ? Offset(0, first) : 0) + rows.begin * depth_;
    const float* w = data[1] + (batches_ > 1 ? Offset(1, first) : 0) +
                     channels.begin * (is_by_channel_ ? depth_ : 1);
    float* y = data.back() + (first + rows.begin) * channels_ + channels.begin;
    ruy::Matrix<float> weights = MatrixAt(
        w, channels.size(), depth_, is_by_channel_ ? ruy::Order::kRowMajor : ruy::Order::kColMajor,
        is_by_channel_ ? depth_ : channels_);
    if (primitive_.has_constant_weights) weights.set_cache_policy(ruy::CachePolicy::kAlwaysCache);
    ruy::Matrix<float> result =
        MatrixAt(y, channels.size(), rows.size(), ruy::Order::kColMajor, channels_);

    ruy::MulParams<float, float> parameters;
    std::span<const Step> steps = primitive_.epilogue;
    size_t operand = 2;
    if (primitive_.starts_with_bias()) {
      parameters.set_bias(data[operand++] + channels.begin);
      steps = steps.subspan(1);
    }
    if (!steps.empty() && steps[0].kind == Step::Kind::kClip) {
      parameters.set_clamp_min(steps[0].a);
      parameters.set_clamp_max(steps[0].b);
      steps = steps.subspan(1);
    }
    ruy::Mul(weights, MatrixAt(x, depth_, rows.size(), ruy::Order::kColMajor, depth_), parameters,
             &context, &result);

    for (int64_t row = first + rows.begin; !steps.empty() && row < first + rows.end;
         ++row, y += channels_) {
      for (size_t next = operand; const Step& step : steps) {
        const int64_t stride =
            step.has_operand() ? strides_[next][primitive_.result.order.back()] : 0;
        ApplyStep(step, {y, y + channels.size()},
                  step.has_operand() ? data[next] + Offset(next, row) + channels.begin * stride : y,
                  stride);
        next += step.has_operand() ? 1 : 0;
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
