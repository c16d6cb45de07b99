// Operators that make a tensor, or rearrange one in a way that its values do not decide.

#include "ops/library/common.h"

namespace loopscope::ops {
namespace {

Tensors MakeConstant(const Node& node) {
  if (const Tensor value = node.TensorAttribute("value")) return {value};
  if (const Tensor value = node.TensorAttribute("sparse_value")) return {value};
  if (node.Has("value_int")) return {KnownIntegers({node.Int("value_int")}, {})};
  if (node.Has("value_ints"))
    return {KnownIntegers(node.Ints("value_ints"), {std::ssize(node.Ints("value_ints"))})};
  const bool is_list = node.Has("value_floats");
  const Reals values = node.Floats(is_list ? "value_floats" : "value_float");
  node.RequireAllRead();
  if (!is_list && values.size() != 1) throw InputError("it has no value");
  return {Known(
      MakeTensor(is_list ? Shape{std::ssize(values)} : Shape(), DataType::Float(32), values))};
}

Tensors ShapeOf(const Node& node) {
  const auto bound = [&](int64_t axis) { return axis < 0 ? axis + node[0].rank() : axis; };
  const Shape part =
      Part(node[0].shape(), bound(node.Int("start", 0)), bound(node.Int("end", INT64_MAX)));
  return {KnownIntegers(part, {std::ssize(part)})};
}

Tensors MakeRange(const Node& node) {
  const Tensors bounds{Reshaped(node[0], {}), Reshaped(node[1], {}), Reshaped(node[2], {})};
  const double count = std::ceil((node.FloatsOf(1)[0] - node.FloatsOf(0)[0]) / node.FloatsOf(2)[0]);
  if (!(count < INT32_MAX)) throw InputError("it would have {} elements", count);
  return {Map({static_cast<int64_t>(std::max(count, 0.0))}, [&](const Index& i) {
    const PrimExpr step = Widened(bounds[2]({}));
    return Cast(node[0].dtype(), bounds[0]({}) + Cast(step->dtype, i[0]) * step);
  })};
}

Tensors Reshape(const Node& node) {
  Shape shape = node.IntsOf(1, "shape");
  const bool copies = node.Int("allowzero", 0) == 0;
  for (int64_t axis = 0; axis < std::ssize(shape); ++axis) {
    if (shape[axis] == 0 && copies) shape[axis] = node[0].extent(axis);
  }
  const int64_t others = -Product(shape);
  if (const auto free = std::ranges::find(shape, -1);
      free != shape.end() && others > 0 && node[0].size() % others == 0)
    *free = node[0].size() / others;
  return {Reshaped(node[0], shape)};
}

Tensors Flatten(const Node& node) {
  const int64_t given = node.Int("axis", 1);
  const int64_t axis = given == node[0].rank() ? given : node[0].Axis(given);
  return {Reshaped(
      node[0], {Product(Part(node[0].shape(), 0, axis)), Product(Part(node[0].shape(), axis))})};
}

Tensors Squeeze(const Node& node) {
  const Axes axes = NormalAxes(node.IntsOf(1, "axes", Axes()), node[0].rank());
  Shape shape;
  for (int64_t axis = 0; axis < node[0].rank(); ++axis) {
    if (axes.empty() ? node[0].extent(axis) != 1 : std::ranges::count(axes, axis) == 0)
      shape.push_back(node[0].extent(axis));
  }
  return {Reshaped(node[0], shape)};
}

Tensors Unsqueeze(const Node& node) {
  const Axes axes = node.IntsOf(1, "axes");
  Shape shape = node[0].shape();
  for (const int64_t axis : NormalAxes(axes, node[0].rank() + std::ssize(axes)))
    shape.insert(shape.begin() + axis, 1);
  return {Reshaped(node[0], shape)};
}

Tensors Slice(const Node& node) {
  const Tensor& x = node[0];
  const Integers starts = node.IntsOf(1, "starts");
  const Integers ends = node.IntsOf(2, "ends");
  const Axes axes = node.IntsOf(3, "axes", PlainOrder(std::ssize(starts)));
  const Integers steps = node.IntsOf(4, "steps", Integers(starts.size(), 1));
  if (ends.size() != starts.size() || axes.size() != starts.size() ||
      steps.size() != starts.size() || std::ranges::count(steps, 0) > 0)
    throw InputError("it needs a start, an end and a step other than 0 for each axis");
  Shape shape = x.shape();
  Integers first(shape.size(), 0);
  Integers stride(shape.size(), 1);
  for (size_t i = 0; i < axes.size(); ++i) {
    const int64_t axis = x.Axis(axes[i]);
    const int64_t extent = x.extent(axis);
    const int64_t step = stride[axis] = std::clamp(steps[i], -extent - 1, extent + 1);
    const auto bound = [&](int64_t at, int64_t least) {
      return std::min(std::max(at < 0 ? at + extent : at, least), extent - (step < 0 ? 1 : 0));
    };
    first[axis] = bound(starts[i], 0);
    const int64_t length = bound(ends[i], step < 0 ? -1 : 0) - first[axis];
    shape[axis] = std::max<int64_t>((length + step - (step < 0 ? -1 : 1)) / step, 0);
  }
  return {Map(shape, [&](Index index) {
    for (size_t axis = 0; axis < index.size(); ++axis)
      index[axis] = index[axis] * stride[axis] + first[axis];
    return x(index);
  })};
}

Tensors Split(const Node& node) {
  const Tensor& x = node[0];
  const int64_t axis = x.Axis(node.Int("axis", 0));
  const auto count = static_cast<int64_t>(node.output_count);
  const int64_t each = (x.extent(axis) + count - 1) / std::max<int64_t>(count, 1);
  node.Int("num_outputs", count);
  const Integers sizes = node.IntsOf(1, "split",
                                     Joined(Integers(std::max<int64_t>(count - 1, 0), each),
                                            {x.extent(axis) - (count - 1) * each}));
  Tensors parts;
  int64_t start = 0;
  for (const int64_t size : sizes) {
    if (size > x.extent(axis) - start) break;
    parts.push_back(Sliced(x, axis, start, start + size));
    start += size;
  }
  if (start != x.extent(axis) || parts.size() != sizes.size())
    throw InputError("the parts [{}] do not add up to {}", fmt::join(sizes, ", "), x.extent(axis));
  return parts;
}

Tensors Tile(const Node& node) {
  const Tensor& x = node[0];
  Shape shape = node.IntsOf(1);
  if (std::ssize(shape) != x.rank()) throw InputError("it needs a count for each axis");
  for (int64_t axis = 0; axis < x.rank(); ++axis)
    shape[axis] = Product(Shape{shape[axis], x.extent(axis)});
  return {Map(shape, [&](Index index) {
    for (int64_t axis = 0; axis < x.rank(); ++axis) {
      if (shape[axis] != x.extent(axis)) index[axis] = FloorMod(index[axis], x.extent(axis));
    }
    return x(index);
  })};
}

// Where index `at` of a padded axis is taken from, in a mode other than "constant". A negative pad
// crops the axis first, and the padding repeats only what is left.
PrimExpr RepeatedIndex(const std::string& mode, const PrimExpr& at, int64_t extent, int64_t before,
                       int64_t after) {
  const int64_t first = std::max<int64_t>(-before, 0);
  const int64_t kept = extent - first + std::min<int64_t>(after, 0);
  if (kept < 1 && extent + before + after > 0)
    throw InputError("no element is left for its mode '{}' to repeat", mode);
  const PrimExpr offset = at - std::max<int64_t>(before, 0);
  if (mode == "edge") return Clamp(offset, 0, kept - 1) + first;
  if (mode == "wrap") return FloorMod(offset, kept) + first;
  return (first + kept - 1) - Abs(FloorMod(offset, 2 * kept - 2) - (kept - 1));
}

Tensors Pad(const Node& node) {
  const Tensor& x = node[0];
  const std::string mode = node.Choice("mode", {"constant", "reflect", "edge", "wrap"});
  Integers pads = node.IntsOf(1, "pads");
  for (int64_t& pad : pads) pad = std::clamp<int64_t>(pad, INT32_MIN, INT32_MAX);
  const Axes axes = node.IntsOf(3, "axes", PlainOrder(x.rank()));
  if (pads.size() != 2 * axes.size()) throw InputError("it needs two pads for each axis");
  const Tensor fill = node.Has(2) && node[2].size() > 0
                          ? Reshaped(node[2], {})
                          : Known(MakeTensor({}, x.dtype(), Reals{node.Float("value", 0)}));
  Shape shape = x.shape();
  for (size_t i = 0; i < axes.size(); ++i)
    shape[x.Axis(axes[i])] += pads[i] + pads[i + axes.size()];
  return {Map(shape, [&](Index index) {
    PrimExpr is_inside = BoolImm(true);
    for (size_t i = 0; i < axes.size(); ++i) {
      const int64_t extent = x.extent(axes[i]);
      PrimExpr& at = index[x.Axis(axes[i])];
      const int64_t after = pads[i + axes.size()];
      const bool grows = pads[i] > 0 || after > 0;
      at = grows && mode != "constant" ? RepeatedIndex(mode, at, extent, pads[i], after)
                                       : at - pads[i];
      if (grows && mode == "constant") is_inside = And(is_inside, Within(at, extent));
    }
    return Choose(is_inside, x(index), fill({}));
  })};
}

int64_t BlockSize(const Node& node) {
  const int64_t block = node.Int("blocksize");
  if (node[0].rank() != 4 || block < 1 || block > INT16_MAX)
    throw InputError("it needs four dimensions and a positive block size");
  return block;
}

Tensors DepthToSpace(const Node& node) {
  const int64_t block = BlockSize(node);
  const Shape& s = node[0].shape();
  const int64_t depth = s[1] / block / block;
  const Tensor moved = node.Choice("mode", {"DCR", "CRD"}) == "DCR"
                           ? Transposed(Reshaped(node[0], {s[0], block, block, depth, s[2], s[3]}),
                                        {0, 3, 4, 1, 5, 2})
                           : Transposed(Reshaped(node[0], {s[0], depth, block, block, s[2], s[3]}),
                                        {0, 1, 4, 2, 5, 3});
  return {Reshaped(moved, {s[0], depth, s[2] * block, s[3] * block})};
}

Tensors SpaceToDepth(const Node& node) {
  const int64_t block = BlockSize(node);
  const Shape& s = node[0].shape();
  const Tensor moved =
      Transposed(Reshaped(node[0], {s[0], s[1], s[2] / block, block, s[3] / block, block}),
                 node.Choice("mode", {"DCR", "CRD"}) == "DCR" ? Axes{0, 3, 5, 1, 2, 4}
                                                              : Axes{0, 1, 3, 5, 2, 4});
  return {Reshaped(moved, {s[0], s[1] * block * block, s[2] / block, s[3] / block})};
}

// How far above the main diagonal an element is.
PrimExpr Diagonal(const Tensor& x, const Index& index) {
  return Cast(DataType::Int(64), index[x.Axis(-1)] - index[x.Axis(-2)]);
}

Tensors Trilu(const Node& node) {
  const Tensor offset = node.Has(1) ? Reshaped(node[1], {}) : KnownIntegers({0}, {});
  const BinaryOp keeps = node.Int("upper", 1) != 0 ? BinaryOp::kGe : BinaryOp::kLe;
  return {Map(node[0].shape(), [&](const Index& i) {
    return Choose(Binary(keeps, Diagonal(node[0], i), offset({})), node[0](i), 0);
  })};
}

}  // namespace

void AddShapes(OperatorTable& table) {
  table.insert({{"Constant", MakeConstant},
                {"Shape", ShapeOf},
                {"Range", MakeRange},
                {"Reshape", Reshape},
                {"Flatten", Flatten},
                {"Squeeze", Squeeze},
                {"Unsqueeze", Unsqueeze},
                {"Slice", Slice},
                {"Split", Split},
                {"Tile", Tile},
                {"Pad", Pad},
                {"DepthToSpace", DepthToSpace},
                {"SpaceToDepth", SpaceToDepth},
                {"Trilu", Trilu}});
  table["Size"] = [](const Node& n) -> Tensors { return {KnownIntegers({n[0].size()}, {})}; };
  table["ConstantOfShape"] = [](const Node& n) -> Tensors {
    const Tensor value = Reshaped(
        n.Has("value") ? n.TensorAttribute("value") : Known(Zeros({}, DataType::Float(32))), {});
    return {Map(n.IntsOf(0), [&](const Index&) { return value({}); })};
  };
  table["EyeLike"] = [](const Node& n) -> Tensors {
    const DataType dtype = n.Has("dtype") ? ElementType(n.Int("dtype")) : n[0].dtype();
    return {Map(n[0].shape(), [&](const Index& i) {
      return Cast(dtype, Equal(Diagonal(n[0], i), n.Int("k", 0)));
    })};
  };
  table["Expand"] = [](const Node& n) -> Tensors {
    const Shape shape = BroadcastShape(n[0].shape(), n.IntsOf(1));
    return {shape == n[0].shape() ? n[0]
                                  : Map(shape, [&](const Index& i) { return n[0].Spread(i); })};
  };
  table["Transpose"] = [](const Node& n) -> Tensors {
    const Axes plain = PlainOrder(n[0].rank());
    return {Transposed(n[0], n.Ints("perm", Axes(plain.rbegin(), plain.rend())))};
  };
  table["Concat"] = [](const Node& n) -> Tensors {
    Tensors parts{n[0]};
    for (size_t i = 1; i < n.inputs.size(); ++i) parts.push_back(n[i]);
    return {Concatenated(parts, n.Int("axis"))};
  };
}

}  // namespace loopscope::ops
