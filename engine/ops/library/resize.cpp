// Resizing goes axis by axis. Where each result is taken from, and with what weights, is a table.

#include <numeric>

#include "ops/library/common.h"

namespace loopscope::ops {
namespace {

struct AxisResize {
  int64_t axis = 0;
  int64_t from = 0;
  int64_t to = 0;
  double scale = 1;
  std::pair<double, double> crop{0, 1};
};

class Resizer {
 public:
  explicit Resizer(const Node& node)
      : mode_(node.Choice("mode", {"nearest", "linear", "bilinear", "cubic"})),
        rounding_(node.opset < 11
                      ? "floor"
                      : node.Choice("nearest_mode", {"round_prefer_floor", "round_prefer_ceil",
                                                     "floor", "ceil", "round_half_even"})),
        transform_(node.opset < 11
                       ? "asymmetric"
                       : node.Choice("coordinate_transformation_mode",
                                     {"half_pixel", "half_pixel_symmetric", "pytorch_half_pixel",
                                      "align_corners", "asymmetric", "tf_half_pixel_for_nn",
                                      "tf_crop_and_resize"})),
        cubic_(node.Float("cubic_coeff_a", -0.75)),
        outside_(node.Float("extrapolation_value", 0)),
        excludes_outside_(node.Int("exclude_outside", 0) != 0),
        rounds_up_to_shrink_(node.opset < 11) {
    if (node.Int("antialias", 0) != 0) throw InputError("antialiasing is not supported");
    node.Choice("keep_aspect_ratio_policy", {"stretch"});
  }

  bool crops() const { return transform_ == "tf_crop_and_resize"; }

  Tensor Along(const Tensor& x, const AxisResize& resize) const {
    const int64_t taps = mode_ == "nearest" ? 1 : (mode_ == "cubic" ? 4 : 2);
    Integers places;
    Reals weights;
    for (int64_t at = 0; at < resize.to; ++at) {
      const double source = Source(resize, static_cast<double>(at));
      const auto first =
          static_cast<int64_t>(taps == 1 ? Nearest(source, resize) : std::floor(source)) -
          (taps == 4 ? 1 : 0);
      for (int64_t place = first; place < first + taps; ++place) {
        places.push_back(std::clamp<int64_t>(place, 0, resize.from - 1));
        weights.push_back(excludes_outside_ && places.back() != place
                              ? 0
                              : Weight(std::abs(source - static_cast<double>(place))));
      }
      const double total = std::reduce(weights.end() - taps, weights.end());
      std::for_each(weights.end() - taps, weights.end(),
                    [total](double& weight) { weight /= total; });
    }
    const Tensor place = KnownIntegers(places, {resize.to, taps}, DataType::Int(32));
    const Tensor weight = Known(
        MakeTensor({resize.to, taps},
                   x.dtype().is_float() ? WorkingType(x.dtype()) : DataType::Float(32), weights));
    return Map(Replaced(x.shape(), resize.axis, resize.to), [&](const Index& i) {
      PrimExpr sum;
      for (int64_t tap = 0; tap < taps; ++tap) {
        const Index entry{i[resize.axis], IntImm(tap)};
        PrimExpr value = x(Replaced(i, resize.axis, Clamp(place(entry), 0, resize.from - 1)));
        if (taps == 1) return value;
        sum = sum ? sum + value * weight(entry) : value * weight(entry);
      }
      return sum;
    });
  }

  // What a crop takes from beyond the input has a value of its own.
  Tensor Extrapolated(const Tensor& y, const AxisResize& resize) const {
    Integers inside(resize.to);
    for (int64_t at = 0; at < resize.to; ++at) {
      const double source = Source(resize, static_cast<double>(at));
      inside[at] = source >= 0 && source <= static_cast<double>(resize.from - 1) ? 1 : 0;
    }
    const Tensor is_inside = KnownIntegers(inside, {resize.to}, DataType::Bool());
    return Map(y.shape(),
               [&](const Index& i) { return Choose(is_inside({i[resize.axis]}), y(i), outside_); });
  }

 private:
  double Source(const AxisResize& resize, double at) const {
    const auto from = static_cast<double>(resize.from);
    const auto to = static_cast<double>(resize.to);
    const auto [begin, end] = resize.crop;
    if (transform_ == "asymmetric") return at / resize.scale;
    if (transform_ == "align_corners") return to > 1 ? at * (from - 1) / (to - 1) : 0;
    if (transform_ == "tf_half_pixel_for_nn") return (at + 0.5) / resize.scale;
    if (crops())
      return (from - 1) * (to > 1 ? begin + at * (end - begin) / (to - 1) : (begin + end) / 2);
    if (transform_ == "pytorch_half_pixel" && resize.to == 1) return 0;
    const double offset =
        transform_ == "half_pixel_symmetric" ? from / 2 * (1 - to / (resize.scale * from)) : 0;
    return offset + (at + 0.5) / resize.scale - 0.5;
  }

  double Nearest(double source, const AxisResize& resize) const {
    constexpr double kSlack = 1e-6;  // A scale such as 10 / 3 must not round a whole number down.
    if (rounding_ == "ceil" || (rounds_up_to_shrink_ && resize.scale < 1))
      return std::ceil(source - kSlack);
    if (rounding_ == "round_half_even") return std::nearbyint(source);  // Only Relax has it.
    if (rounding_ == "floor") return std::floor(source + kSlack);
    return rounding_ == "round_prefer_ceil" ? std::floor(source + 0.5 + kSlack)
                                            : std::ceil(source - 0.5 - kSlack);
  }

  double Weight(double distance) const {
    if (mode_ != "cubic") return mode_ == "nearest" ? 1 : 1 - distance;
    if (distance <= 1) return ((cubic_ + 2) * distance - (cubic_ + 3)) * distance * distance + 1;
    return (((distance - 5) * distance + 8) * distance - 4) * cubic_;
  }

  std::string mode_;
  std::string rounding_;
  std::string transform_;
  double cubic_;
  double outside_;
  bool excludes_outside_;
  bool rounds_up_to_shrink_;
};

Tensors Resize(const Node& node) {
  constexpr double kLongest = 1 << 24;
  const Resizer resizer(node);
  const Axes axes = node.Ints("axes", PlainOrder(node[0].rank()));
  const bool has_sizes = node.Has(3) && node[3].size() > 0;
  const Reals given = node.Has("scales") ? node.Floats("scales")
                                         : node.FloatsOf(has_sizes ? 3 : (node.opset < 11 ? 1 : 2));
  const Reals crop =
      resizer.crops() ? node.FloatsOf(1) : Joined(Reals(axes.size(), 0), Reals(axes.size(), 1));
  if (given.size() != axes.size() || crop.size() != 2 * axes.size())
    throw InputError("it needs a size or a scale for each axis");
  std::vector<AxisResize> resizes;
  Tensor y = node[0];
  for (size_t i = 0; i < axes.size(); ++i) {
    const auto from = static_cast<double>(y.extent(axes[i]));
    const double to = has_sizes ? given[i] : static_cast<float>(from * given[i]);
    if (std::isnan(to) || to < 0 || to >= kLongest || (from == 0 && to > 0))
      throw InputError("an axis of {} cannot be resized to {}", from, to);
    const AxisResize resize{y.Axis(axes[i]),
                            y.extent(axes[i]),
                            static_cast<int64_t>(to),
                            has_sizes ? to / from : given[i],
                            {crop[i], crop[i + axes.size()]}};
    if (to != from || resize.crop != std::pair(0.0, 1.0))
      y = resizer.Along(y, resizes.emplace_back(resize));
  }
  for (const AxisResize& resize : resizes) {
    if (resizer.crops()) y = resizer.Extrapolated(y, resize);
  }
  return {Converted(y, node[0].dtype())};
}

}  // namespace

void AddResize(OperatorTable& table) { table.insert({{"Resize", Resize}, {"Upsample", Resize}}); }

}  // namespace loopscope::ops
