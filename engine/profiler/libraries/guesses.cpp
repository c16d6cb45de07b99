#include "profiler/libraries/guesses.h"

#include <algorithm>
#include <numeric>

namespace loopscope::inline profiler {
namespace {

using Order = std::vector<int64_t>;

// A row-major tensor, whose axes are those of `order`.
Layout SeenAs(const Shape& stored, const Order& order) {
  Layout layout{stored, order};
  for (size_t i = 0; i < order.size(); ++i) layout.shape[order[i]] = stored[i];
  return layout;
}

Shape WithRank(Shape shape, size_t rank) {
  shape.insert(shape.begin(), rank - shape.size(), 1);
  return shape;
}

void GuessProducts(const Shape& x, const Shape& weights, const Shape& y,
                   std::vector<Primitive>& guesses) {
  const size_t rank = y.size();
  if (std::min(x.size(), weights.size()) < 2 || std::max(x.size(), weights.size()) > rank) return;
  const Order plain = Layout::RowMajor(y).order;
  Order swapped = plain;
  std::swap(swapped[rank - 2], swapped[rank - 1]);
  for (const Order& x_order : {plain, swapped}) {
    for (const Order& weights_order : {plain, swapped}) {
      const Layout a = SeenAs(WithRank(x, rank), x_order);
      const Layout b = SeenAs(WithRank(weights, rank), weights_order);
      bool fits = a.shape[rank - 2] == y[rank - 2] && a.shape[rank - 1] == b.shape[rank - 2] &&
                  b.shape[rank - 1] == y[rank - 1];
      for (size_t axis = 0; axis + 2 < rank; ++axis) {
        const auto [least, most] = std::minmax(a.shape[axis], b.shape[axis]);
        fits = fits && most == y[axis] && (least == 1 || least == most);
      }
      if (fits) guesses.push_back({Primitive::Kind::kMatMul, {a, b}, {y, plain}});
    }
  }
}

// With the same step and dilation on each axis, and padding that is none, even, "same" or full.
void GuessWindows(Primitive convolution, std::vector<Primitive>& guesses) {
  constexpr int64_t kLargestStep = 8;
  const size_t rank = convolution.window.size();
  for (int64_t choice = 0; choice < kLargestStep * kLargestStep * 4; ++choice) {
    const int64_t stride = choice / 4 % kLargestStep + 1;
    const int64_t dilation = choice / 4 / kLargestStep + 1;
    convolution.strides.assign(rank, stride);
    convolution.dilations.assign(rank, dilation);
    convolution.pads.clear();
    for (size_t axis = 0; axis < rank; ++axis) {
      const int64_t span = (convolution.window[axis] - 1) * dilation + 1;
      const int64_t total = (convolution.result.shape[axis + 2] - 1) * stride + span -
                            convolution.operands[0].shape[axis + 2];
      const int64_t pad =
          std::array<int64_t, 4>{0, (std::max<int64_t>(total, 0) + 1) / 2,
                                 std::max<int64_t>(total, 0) / 2, (span - 1) / 2}[choice % 4];
      if (pad < span && total - pad < span && total - pad > -stride)
        convolution.pads.push_back(pad);
    }
    if (convolution.pads.size() == rank) guesses.push_back(convolution);
  }
}

Layout InGroups(Layout weights, int64_t groups) {
  if (groups == 1) return weights;
  weights.shape[0] /= groups;
  weights.shape.insert(weights.shape.begin(), groups);
  for (int64_t& axis : weights.order) ++axis;
  weights.order.insert(std::ranges::find(weights.order, 1), 0);
  return weights;
}

void GuessConvolutions(const Shape& x, const Shape& weights, const Shape& y,
                       std::vector<Primitive>& guesses) {
  if (y.size() < 3 || x.size() != y.size() || weights.size() != y.size()) return;
  const Order first = Layout::RowMajor(y).order;
  const Order last = Layout::ChannelsLast(y).order;
  Order window_first = first;
  std::ranges::rotate(window_first, window_first.begin() + 2);
  Order outputs_last = window_first;
  std::swap(outputs_last[y.size() - 2], outputs_last[y.size() - 1]);
  for (const Order& order : {first, last}) {
    for (const Order& weights_order : {first, last, window_first, outputs_last}) {
      const Layout input = SeenAs(x, order);
      const Layout result = SeenAs(y, order);
      const Layout filters = SeenAs(weights, weights_order);
      const int64_t groups = input.shape[1] / filters.shape[1];
      if (input.shape[0] == result.shape[0] && filters.shape[0] == result.shape[1] &&
          input.shape[1] % filters.shape[1] == 0 && filters.shape[0] % groups == 0)
        GuessWindows({Primitive::Kind::kConvolution,
                      {input, InGroups(filters, groups)},
                      result,
                      Shape(filters.shape.begin() + 2, filters.shape.end())},
                     guesses);
    }
  }
}

}  // namespace

std::vector<Primitive> GuessPrimitives(const Shape& x, const Shape& weights, const Shape& y) {
  std::vector<Primitive> guesses;
  GuessProducts(x, weights, y, guesses);
  GuessConvolutions(x, weights, y, guesses);
  GuessConvolutions(WithRank(x, x.size() + 1), weights, WithRank(y, y.size() + 1), guesses);
  return guesses;
}

std::optional<Layout> GuessOperand(const Primitive& primitive, const Shape& shape) {
  const Layout& result = primitive.result;
  if (shape.size() > result.shape.size()) return std::nullopt;
  Layout layout = SeenAs(WithRank(shape, result.shape.size()), result.order);
  if (primitive.kind == Primitive::Kind::kConvolution && shape == Shape{result.shape[1]}) {
    std::ranges::fill(layout.shape, 1);
    layout.shape[1] = shape[0];
  }
  for (size_t axis = 0; axis < result.shape.size(); ++axis) {
    if (layout.shape[axis] != 1 && layout.shape[axis] != result.shape[axis]) return std::nullopt;
  }
  return layout;
}

}  // namespace loopscope::inline profiler
