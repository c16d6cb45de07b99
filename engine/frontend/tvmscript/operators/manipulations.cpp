// Operators that make tensors, or move their elements.

#include "frontend/tvmscript/operators/call.h"
#include "ops/library/common.h"

namespace loopscope::inline frontend::tvmscript {
namespace {

Tensor IntegerList(const Integers& values) {
  return ops::KnownIntegers(values, {std::ssize(values)});
}

Tensors SplitAt(OperatorCall& c) {
  const Tensor x = c.First();
  const int64_t axis = c.Int(2, "axis", 0);
  Integers ends = c.Ints(1, "indices_or_sections");
  if (c.Find(1, "indices_or_sections")->If<List>() == nullptr) {
    if (ends[0] < 1 || ends[0] > x.extent(axis))
      throw InputError("an axis of {} has no {} sections", x.extent(axis), ends[0]);
    return ApplyAll("Split", {x}, {{"axis", Integers{axis}}}, ends[0]);
  }
  ends.push_back(x.extent(axis));
  Tensors parts;
  for (int64_t start = 0; const int64_t end : ends) {
    parts.push_back(Apply("Slice", {x},
                          {{"starts", Integers{std::exchange(start, end)}},
                           {"ends", Integers{end}},
                           {"axes", Integers{axis}}}));
  }
  return parts;
}

Tensors StridedSlice(OperatorCall& c) {
  const Integers axes = c.Ints(1, "axes");
  c.Int(5, "assume_inbound", 0);
  return ApplyAll("Slice", {c.First()},
                  {{"axes", axes},
                   {"starts", c.Ints(2, "begin")},
                   {"ends", c.Ints(3, "end")},
                   {"steps", c.Ints(4, "strides", Integers(axes.size(), 1))}});
}

Tensors Take(OperatorCall& c) {
  Tensor x = c.First();
  if (c.Find(2, "axis") == nullptr) x = ops::Reshaped(x, {x.size()});
  const int64_t axis = c.Int(2, "axis", 0);
  const std::string mode = c.Text(3, "mode", "fast");
  if (mode != "fast" && mode != "clip" && mode != "wrap")
    throw InputError("its mode '{}' is not supported", mode);
  Tensor indices = c.InputOrNumber(1, "indices", DataType::Int(64));
  if (mode != "fast") {
    indices = ops::Elementwise({indices}, [&](const ops::Index& at) {
      return mode == "clip" ? ops::Clamp(at[0], 0, x.extent(axis) - 1)
                            : ops::FloorMod(at[0], x.extent(axis));
    });
  }
  return ApplyAll("Gather", {x, indices}, {{"axis", Integers{axis}}});
}

Tensors Repeat(OperatorCall& c) {
  Tensor x = c.First();
  if (c.Find(2, "axis") == nullptr) x = ops::Reshaped(x, {x.size()});
  const int64_t axis = x.Axis(c.Int(2, "axis", 0));
  const int64_t repeats = c.Int(1, "repeats");
  return {ops::Map(ops::Replaced(x.shape(), axis, ops::Product(Shape{x.extent(axis), repeats})),
                   [&](const ops::Index& i) {
                     return x(ops::Replaced(i, axis, ops::FloorDiv(i[axis], repeats)));
                   })};
}

Tensors TileAny(OperatorCall& c) {
  const Tensor x = c.First();
  const Integers repeats = c.Ints(1, "repeats");
  const size_t rank = std::max(repeats.size(), x.shape().size());
  const auto padded = [rank](const Shape& some) {
    return ops::Joined(Shape(rank - some.size(), 1), some);
  };
  return ApplyAll("Tile", {ops::Reshaped(x, padded(x.shape())), IntegerList(padded(repeats))});
}

// Only a map that reorders its indices.
Tensors LayoutTransform(OperatorCall& c) {
  const Value* map = c.Find(1, "index_map");
  const auto* const* lambda = map != nullptr ? map->If<const python::Expr*>() : nullptr;
  if (lambda == nullptr) throw InputError("its index_map must be a lambda");
  const std::vector<python::Expr>& parts = (*lambda)->children;
  ops::Axes axes;
  for (const python::Expr& index : parts.back().children) {
    const auto name =
        std::ranges::find(parts.begin(), parts.end() - 1, index.source, &python::Expr::text);
    if (name == parts.end() - 1) throw InputError("its index_map may only reorder the axes");
    axes.push_back(name - parts.begin());
  }
  for (size_t position = 2;
       const char* keyword : {"pad_value", "axis_separators", "input_axis_separators"})
    c.Find(position++, keyword);
  return {ops::Transposed(c.First(), axes)};
}

Tensors Arange(OperatorCall& c) {
  const bool has_end = c.Find(1, "end") != nullptr;
  const Reals bounds{has_end ? c.Real(0, "start") : 0,
                     has_end ? c.Real(1, "end") : c.Real(0, "start"), c.Real(2, "step", 1)};
  bool is_real = false;
  for (size_t position = 0; const char* keyword : {"start", "end", "step"}) {
    const Value* value = c.Find(position++, keyword);
    is_real |=
        value != nullptr && value->If<int64_t>() == nullptr && value->ToExpr()->dtype.is_float();
  }
  const DataType dtype = c.Type(3, "dtype", is_real ? DataType::Float(32) : DataType::Int(64));
  return ApplyAll("Range",
                  {Scalar(bounds[0], dtype), Scalar(bounds[1], dtype), Scalar(bounds[2], dtype)});
}

void AddCreators(GraphOperators& table) {
  const auto filled = [](const Shape& shape, const Tensor& value) -> Tensors {
    return {ops::Map(
        shape, [scalar = ops::Reshaped(value, {})](const ops::Index&) { return scalar({}); })};
  };
  for (const auto& [name, number] : {std::pair<std::string, double>("zeros", 0), {"ones", 1}}) {
    table[name] = {[filled, value = number](OperatorCall& c) {
      return filled(c.Ints(0, "shape"), Scalar(value, c.Type(1, "dtype", DataType::Float(32))));
    }};
    table[name + "_like"] = {[filled, value = number](OperatorCall& c) {
      const Tensor x = c.First();
      return filled(x.shape(), Scalar(value, c.Type(1, "dtype", x.dtype())));
    }};
  }
  table["full"] = {[filled](OperatorCall& c) {
    const Tensor value = c.InputOrNumber(1, "fill_value", c.Type(2, "dtype", DataType::Float(32)));
    return filled(c.Ints(0, "shape"), ops::Converted(value, c.Type(2, "dtype", value.dtype())));
  }};
  table["full_like"] = {[filled](OperatorCall& c) {
    const Tensor x = c.First();
    return filled(x.shape(),
                  ops::Converted(c.Input(1, "fill_value"), c.Type(2, "dtype", x.dtype())));
  }};
  table["arange"] = {Arange};
  for (const auto& [name, upper] : {std::pair<const char*, int64_t>("tril", 0), {"triu", 1}}) {
    table[name] = {[is_upper = upper](OperatorCall& c) {
      return ApplyAll("Trilu", {c.First(), IntegerList({c.Int(1, "k", 0)})},
                      {{"upper", Integers{is_upper}}});
    }};
  }
}

}  // namespace

void AddManipulations(GraphOperators& table) {
  using C = OperatorCall&;
  table.insert({{"split", {SplitAt, true}},
                {"strided_slice", {StridedSlice}},
                {"take", {Take}},
                {"repeat", {Repeat}},
                {"tile", {TileAny}},
                {"layout_transform", {LayoutTransform}}});
  table["reshape"] = {
      [](C c) { return ApplyAll("Reshape", {c.First()}, {{"shape", c.Ints(1, "shape")}}); }};
  table["flatten"] = {
      [](C c) { return ApplyAll("Reshape", {c.First()}, {{"shape", Integers{-1}}}); }};
  table["nn.batch_flatten"] = {[](C c) { return ApplyAll("Flatten", {c.First()}); }};
  table["permute_dims"] = {[](C c) {
    const Tensor x = c.First();
    if (c.Find(1, "axes") == nullptr) return ApplyAll("Transpose", {x});
    ops::Axes axes = c.Ints(1, "axes");
    for (int64_t& axis : axes) axis = x.Axis(axis);
    return Tensors{ops::Transposed(x, axes)};
  }};
  table["expand_dims"] = {
      [](C c) { return ApplyAll("Unsqueeze", {c.First()}, {{"axes", c.Ints(1, "axis")}}); }};
  table["squeeze"] = {[](C c) {
    const Integers axes = c.Ints(1, "axis", Integers());
    return ApplyAll(axes.empty() && c.Find(1, "axis") != nullptr ? "Identity" : "Squeeze",
                    {c.First()}, {{"axes", axes}});
  }};
  table["broadcast_to"] = {
      [](C c) { return ApplyAll("Expand", {c.First(), IntegerList(c.Ints(1, "shape"))}); }};
  table["concat"] = {[](C c) {
    return ApplyAll("Concat", c.Inputs(0, "tensors"), {{"axis", Integers{c.Int(1, "axis", 0)}}});
  }};
  table["stack"] = {[](C c) {
    const Integers axis{c.Int(1, "axis", 0)};
    Tensors parts = c.Inputs(0, "tensors");
    for (Tensor& part : parts) part = Apply("Unsqueeze", {part}, {{"axes", axis}});
    return ApplyAll("Concat", parts, {{"axis", axis}});
  }};
  table["flip"] = {[](C c) {
    return ApplyAll("Slice", {c.First()},
                    {{"axes", Integers{c.Int(1, "axis")}},
                     {"starts", Integers{-1}},
                     {"ends", Integers{INT32_MIN}},
                     {"steps", Integers{-1}}});
  }};
  table["gather_elements"] = {[](C c) {
    return ApplyAll("GatherElements", {c.First(), c.Input(1, "indices")},
                    {{"axis", Integers{c.Int(2, "axis", 0)}}});
  }};
  table["scatter_elements"] = {[](C c) {
    const std::string reduction = c.Text(4, "reduction", "update");
    return ApplyAll("ScatterElements", {c.First(), c.Input(1, "indices"), c.Input(2, "updates")},
                    {{"axis", Integers{c.Int(3, "axis", 0)}},
                     {"reduction", std::vector{reduction == "update" ? "none" : reduction}}});
  }};
  AddCreators(table);
}

}  // namespace loopscope::inline frontend::tvmscript
