// Operators that sample a signal: at the points of a grid, in regions of interest, or in windows.

#include <numbers>

#include "ops/library/common.h"
#include "ops/procedure.h"

namespace loopscope::ops {
namespace {

PrimExpr Floor(const PrimExpr& x) { return Apply(Intrinsic::kFloor, x); }

// The index of a whole number, which is inside the axis whatever the number is, NaN included.
PrimExpr InsideAxis(const PrimExpr& whole, int64_t extent) {
  return Cast(DataType::Int(32), Min(Max(whole, 0), extent - 1));
}

PrimExpr Reflected(const PrimExpr& x, double low, double high) {
  const double range = high - low;
  if (range == 0) return Like(x, low);
  const PrimExpr rest = Binary(BinaryOp::kMod, Abs(x - low), Like(x, 2 * range));
  return high - Abs(rest - range);
}

// Keys's cubic convolution, with a = -0.75.
PrimExpr CubicWeight(const PrimExpr& d) {
  return Choose(Greater(d, 1), ((d * -0.75 + 3.75) * d - 6) * d + 3, (d * 1.25 - 2.25) * d * d + 1);
}

Tensors GridSample(const Node& node) {
  const Tensor& x = node[0];
  const Tensor& grid = node[1];
  const int64_t spatial = x.rank() - 2;
  const std::string mode =
      node.Choice("mode", {"linear", "bilinear", "nearest", "cubic", "bicubic"});
  const std::string padding = node.Choice("padding_mode", {"zeros", "border", "reflection"});
  const double margin = node.Int("align_corners", 0) != 0 ? 0 : 0.5;
  if (spatial < 1 || grid.rank() != x.rank() || grid.extent(-1) != spatial ||
      grid.extent(0) != x.extent(0) || x.size() == 0 || !x.dtype().is_float())
    throw InputError("its grid does not fit {}", TensorTypeText(x.dtype(), x.shape()));
  const int64_t taps = mode == "nearest" ? 1 : (mode.ends_with("cubic") ? 4 : 2);
  const auto padded = [&](const PrimExpr& at, int64_t axis) {
    const auto last = static_cast<double>(x.extent(axis + 2) - 1);
    if (padding == "reflection") return Reflected(at, -margin, last + margin);
    return padding == "border" ? Clamp(at, 0, last) : at;
  };
  // In pixels. The grid has the last axis first.
  Tensors points;
  for (int64_t axis = 0; axis < spatial; ++axis) {
    points.push_back(Stored(Map(Part(grid.shape(), 0, spatial + 1), [&](const Index& i) {
      const double span = static_cast<double>(x.extent(axis + 2) - 1) + 2 * margin;
      const PrimExpr at =
          (Widened(grid(Joined(i, {IntImm(spatial - 1 - axis)}))) + 1) * (span / 2) - margin;
      return taps == 1 ? Apply(Intrinsic::kRoundTiesEven, at) : at;
    })));
  }
  const Tensor sum =
      Reduce(Reducer::kSum, Joined(Part(x.shape(), 0, 2), Part(grid.shape(), 1, spatial + 1)),
             Shape(spatial, taps), [&](const Index& i, const Index& k) {
               Index source = Part(i, 0, 2);
               PrimExpr is_inside = BoolImm(true);
               PrimExpr weight = FloatImm(1, WorkingType(x.dtype()));
               for (int64_t axis = 0; axis < spatial; ++axis) {
                 const PrimExpr at = points[axis](Joined({i[0]}, Part(i, 2)));
                 const PrimExpr tap = Floor(at) + Cast(at->dtype, k[axis] - (taps - 1) / 2);
                 if (taps > 1)
                   weight = weight * (taps == 2 ? 1 - Abs(at - tap) : CubicWeight(Abs(at - tap)));
                 if (padding == "zeros")
                   is_inside = And(is_inside, Within(tap, x.extent(axis + 2)));
                 source.push_back(InsideAxis(padded(tap, axis), x.extent(axis + 2)));
               }
               return Choose(is_inside, Widened(x(source)) * weight, 0);
             });
  return {Converted(sum, x.dtype())};
}

// Each bin of a region is the mean or the maximum of a grid of bilinear samples.
class RoiPooler {
 public:
  explicit RoiPooler(const Node& node)
      : x_(node[0]),
        regions_(node[1]),
        bins_{node.Int("output_height", 1), node.Int("output_width", 1)},
        ratio_(node.Int("sampling_ratio", 0)),
        scale_(node.Float("spatial_scale", 1)),
        takes_max_(node.Choice("mode", {"avg", "max"}) == "max") {
    const char* name = "coordinate_transformation_mode";
    is_centred_ = node.Choice(name, {"half_pixel", "output_half_pixel"}) == "half_pixel" &&
                  (node.opset >= 16 || node.Has(name));
    if (x_.rank() != 4 || x_.size() == 0 || regions_.shape() != Shape{node[2].size(), 4})
      throw InputError("it needs images of four dimensions, and four numbers for each region");
    const Tensor table = Map({x_.extent(0)}, [](const Index& i) { return i[0]; });
    images_ = Indexing(Map(node[2].shape(), [&](const Index& i) { return table({node[2](i)}); }),
                       table, node[2]);
  }

  Tensor Pool() const {
    const Shape shape = Joined({regions_.extent(0), x_.extent(1)}, bins_);
    return Computed(shape, x_.dtype(), {x_, regions_, images_},
                    [self = *this, shape](Procedure& steps) {
                      steps.ForEach(shape, [&](const Index& i) { self.PoolBin(steps, i); });
                    });
  }

 private:
  struct Span {
    PrimExpr start;
    PrimExpr size;
    PrimExpr samples;
  };

  Span SpanOf(const Index& i, int64_t axis) const {
    const auto corner = [&](int64_t which) {
      return Widened(regions_({i[0], IntImm(2 * which + 1 - axis)})) * scale_ -
             (is_centred_ ? 0.5 : 0);
    };
    const PrimExpr length = corner(1) - corner(0);
    const PrimExpr size = (is_centred_ ? length : Max(length, 1)) / bins_[axis];
    constexpr int kMostSamples = INT16_MAX;  // Keeps a wild region from overflowing the count.
    return {corner(0) + Cast(size->dtype, i[axis + 2]) * size, size,
            ratio_ > 0 ? IntImm(ratio_) : InsideAxis(Apply(Intrinsic::kCeil, size), kMostSamples)};
  }

  PrimExpr Sample(const Index& i, const Index& at) const {
    PrimExpr result;
    for (const int corner : {0, 1, 2, 3}) {
      Index source{images_({i[0]}), i[1]};
      PrimExpr weight = Like(at[0], 1);
      for (const int axis : {0, 1}) {
        const int64_t extent = x_.extent(axis + 2);
        const int step = corner >> axis & 1;
        const PrimExpr inside = Clamp(at[axis], 0, extent - 1);
        const PrimExpr fraction = inside - Floor(inside);
        weight = weight * (step == 1 ? fraction : 1 - fraction);
        source.push_back(InsideAxis(Floor(inside) + step, extent));
      }
      const PrimExpr term = Widened(x_(source)) * weight;
      result = !result ? term : (takes_max_ ? Max(result, term) : result + term);
    }
    const auto is_far = [&](int axis) {
      return Or(Less(at[axis], -1), Greater(at[axis], x_.extent(axis + 2)));
    };
    return Choose(Not(Or(is_far(0), is_far(1))), result, 0);
  }

  void PoolBin(Procedure& steps, const Index& i) const {
    const std::array spans{SpanOf(i, 0), SpanOf(i, 1)};
    const auto along = [&](int axis, const Procedure::Body& body) {
      const Span& span = spans[axis];
      steps.For(axis == 0 ? "row" : "column", span.samples, [&](const PrimExpr& k) {
        steps.WithVariable(
            axis == 0 ? "down" : "across",
            span.start + (Cast(span.size->dtype, k) + 0.5) * span.size / span.samples, body);
      });
    };
    const DataType dtype = WorkingType(x_.dtype());
    const PrimExpr count = spans[0].samples * spans[1].samples;
    steps.WithVariable(
        "pooled", Identity(takes_max_ ? Reducer::kMax : Reducer::kSum, dtype),
        [&](const PrimExpr& pooled) {
          along(0, [&](const PrimExpr& down) {
            along(1, [&](const PrimExpr& across) {
              const PrimExpr sample = Sample(i, {down, across});
              steps.Assign(pooled, takes_max_ ? Max(pooled, sample) : pooled + sample);
            });
          });
          steps.Assign(steps.Result(i),
                       Choose(Greater(count, 0), takes_max_ ? pooled : pooled / count, 0));
        });
  }

  Tensor x_;
  Tensor regions_;
  Tensor images_;
  Shape bins_;
  int64_t ratio_;
  double scale_;
  bool takes_max_;
  bool is_centred_ = true;
};

// The frames are multiplied by the matrix of the Fourier transform.
Tensors ShortTimeFourierTransform(const Node& node) {
  const Tensor& signal = node[0];
  const int64_t step = node.IntsOf(1).at(0);
  const int64_t length = node.Has(3) ? node.IntsOf(3).at(0) : node[2].size();
  if (signal.rank() != 3 || signal.extent(2) > 2 || !signal.dtype().is_float() || step < 1 ||
      length < 1 || length > signal.extent(1) || (node.Has(2) && node[2].shape() != Shape{length}))
    throw InputError("its frames do not fit {}", TensorTypeText(signal.dtype(), signal.shape()));
  const int64_t parts = signal.extent(2);
  const int64_t bins = node.Int("onesided", 1) != 0 ? length / 2 + 1 : length;
  const Tensor frames =
      Map({signal.extent(0), (signal.extent(1) - length) / step + 1, length * parts},
          [&](const Index& i) {
            const PrimExpr at = FloorDiv(i[2], parts);
            const PrimExpr value =
                Widened(signal({i[0], Plus(i[1] * step, at), FloorMod(i[2], parts)}));
            return node.Has(2) ? value * node[2]({at}) : value;
          });
  const Tensor transform = Map({length * parts, 2 * bins}, [&](const Index& i) {
    const auto wide = [](const PrimExpr& x) { return Cast(DataType::Int(64), x); };
    const PrimExpr turns = FloorMod(wide(FloorDiv(i[0], parts)) * wide(FloorDiv(i[1], 2)), length);
    // An imaginary input turns the phase by a quarter, and an imaginary output turns it back.
    const PrimExpr quarters = Cast(DataType::Float(64), FloorMod(i[1], 2) - FloorMod(i[0], parts));
    const PrimExpr angle = Cast(DataType::Float(64), turns) / length + quarters / 4;
    return Cast(frames.dtype(), Apply(Intrinsic::kCos, angle * (2 * std::numbers::pi)));
  });
  const Tensor spectra = WideMatMul(frames, transform);
  spectra->caveat = "it multiplies by a matrix, where an engine would use a fast Fourier transform";
  return {
      Converted(Reshaped(spectra, {frames.extent(0), frames.extent(1), bins, 2}), signal.dtype())};
}

}  // namespace

void AddSampling(OperatorTable& table) {
  table.insert({{"GridSample", GridSample}, {"STFT", ShortTimeFourierTransform}});
  table["RoiAlign"] = [](const Node& n) -> Tensors { return {RoiPooler(n).Pool()}; };
}

}  // namespace loopscope::ops
