#include "plugins/ruy/copies.h"

#include <algorithm>

#include "runtime/thread_pool.h"

namespace loopscope::ruy_backend {

int64_t RowOffset(const Layout& layout, int64_t row, const Shape& strides) {
  int64_t offset = 0;
  for (size_t i = layout.order.size() - 1; i-- > 0; row /= layout.shape[layout.order[i]])
    offset += row % layout.shape[layout.order[i]] * strides[layout.order[i]];
  return offset;
}

Shape BroadcastStrides(const Layout& layout) {
  Shape strides = layout.Strides();
  for (size_t axis = 0; axis < strides.size(); ++axis) {
    if (layout.shape[axis] == 1) strides[axis] = 0;
  }
  return strides;
}

int64_t RowCount(const Layout& layout) {
  int64_t rows = 1;
  for (size_t i = 0; i + 1 < layout.order.size(); ++i) rows *= layout.shape[layout.order[i]];
  return rows;
}

namespace {

template <class Element>
void Permute(const Primitive& permutation, const Element* from, Element* to) {
  const Layout& result = permutation.result;
  const Shape strides = permutation.operands[0].Strides();
  const int64_t width = result.shape[result.order.back()];
  const int64_t step = strides[result.order.back()];
  ParallelFor(kNoFrame, RowCount(result), [&](int64_t begin, int64_t end) {
    for (int64_t row = begin; row < end; ++row) {
      const Element* source = from + RowOffset(result, row, strides);
      for (int64_t i = 0; i < width; ++i) to[row * width + i] = source[i * step];
    }
  });
}

template <class Element>
void Unfold(const Primitive& unfolding, const Element* from, Element* to) {
  const Shape& input = unfolding.operands[0].shape;
  const Shape& output = unfolding.result.shape;
  const Shape strides = unfolding.operands[0].Strides();
  const int64_t channels = input[1];
  ParallelFor(kNoFrame, RowCount(unfolding.result), [&](int64_t begin, int64_t end) {
    // Where each place of the window is in the input, or -1 for padding. It grows axis by axis.
    std::vector<int64_t> places;
    std::vector<int64_t> outer;
    Shape index(input.size());
    for (int64_t row = begin; row < end; ++row) {
      index[0] = row;
      for (size_t axis = input.size(); axis-- > 2; index[0] /= output[axis])
        index[axis] = index[0] % output[axis];
      places.assign(1, index[0] * strides[0]);
      for (size_t axis = 0; axis < unfolding.window.size(); ++axis) {
        outer.swap(places);
        places.clear();
        const int64_t first = index[axis + 2] * unfolding.strides[axis] - unfolding.pads[axis];
        for (const int64_t base : outer) {
          for (int64_t k = 0; k < unfolding.window[axis]; ++k) {
            const int64_t at = first + k * unfolding.dilations[axis];
            const bool is_inside = base >= 0 && at >= 0 && at < input[axis + 2];
            places.push_back(is_inside ? base + at * strides[axis + 2] : -1);
          }
        }
      }
      Element* next = to + row * output[1];
      for (const int64_t place : places)
        next = place < 0 ? std::fill_n(next, channels, Element{0})
                         : std::copy_n(from + place, channels, next);
    }
  });
}

template <class Element>
void CopyAs(const Primitive& change, const std::byte* from, std::byte* to) {
  (change.kind == Primitive::Kind::kPermute
       ? Permute<Element>
       : Unfold<Element>)(change, reinterpret_cast<const Element*>(from),
                          reinterpret_cast<Element*>(to));
}

}  // namespace

void Copy(const Primitive& change, const std::byte* from, std::byte* to) {
  (change.result_type.bytes() == 1 ? CopyAs<uint8_t> : CopyAs<uint32_t>)(change, from, to);
}

}  // namespace loopscope::ruy_backend
