#include <sstream>

#include "ops/library/quantised.h"
#include "ops/library_form.h"

namespace loopscope::ops {
namespace {

Tensors Gemm(const Node& node) {
  const auto operand = [&](size_t input, const char* name) {
    return Transposed(node[input], node.Int(name, 0) != 0 ? Axes{1, 0} : Axes{0, 1});
  };
  const Tensor a =
      node.Int("transA", 0) != 0 || node[0].rank() != 2 ? operand(0, "transA") : node[0];
  const Tensor b = operand(1, "transB");
  const double alpha = node.Float("alpha", 1);
  const double beta = node.Float("beta", 1);
  node.Int("broadcast", 0);
  const bool adds = node.Has(2) && beta != 0;
  if (alpha == 1 && (!adds || beta == 1)) {
    if (const Tensor result = QuantisedMatMul(a, b, adds ? node[2] : Tensor()))
      return {Converted(result, a.dtype())};
  }
  const Tensor product = WideMatMul(a, b);
  // Integers are scaled by a fraction in float64, and only the result is truncated.
  const bool has_fraction = alpha != std::trunc(alpha) || (adds && beta != std::trunc(beta));
  const auto scaled = [&](const PrimExpr& x, double factor) {
    return (has_fraction && !x->dtype.is_float() ? Cast(DataType::Float(64), x) : x) * factor;
  };
  const DataType dtype = node[0].dtype();
  if (!adds)
    return {RoundedOnce(dtype, {product}, [&](const Index& v) { return scaled(v[0], alpha); })};
  return {RoundedOnce(dtype, {product, node[2]},
                      [&](const Index& v) { return scaled(v[0], alpha) + scaled(v[1], beta); })};
}

// One character for each axis, with digits for those of an ellipsis, counted from the last.
std::string AxisLabels(std::string term, int64_t ellipsis) {
  const size_t dots = term.find("...");
  if (dots == term.npos) return term;
  std::string digits;
  for (int64_t axis = ellipsis; axis-- > 0;) digits += static_cast<char>('0' + axis);
  return term.replace(dots, 3, digits);
}

Tensors Einsum(const Node& node) {
  std::string equation = fmt::to_string(fmt::join(node.Texts("equation"), ""));
  std::erase(equation, ' ');
  const size_t arrow = equation.find("->");
  std::istringstream terms(equation.substr(0, arrow));
  std::vector<std::string> labels;
  std::map<char, int64_t> extents;
  int64_t ellipsis = 0;
  for (std::string term; std::getline(terms, term, ',');) {
    const Tensor& x = node[labels.size()];
    const int64_t spare = term.find("...") != term.npos ? x.rank() + 3 - std::ssize(term) : 0;
    ellipsis = std::max(ellipsis, spare);
    const std::string& own = labels.emplace_back(AxisLabels(term, spare));
    if (std::ssize(own) != x.rank())
      throw InputError("'{}' does not fit {} dimensions", term, x.rank());
    for (int64_t axis = 0; axis < x.rank(); ++axis) {
      int64_t& extent = extents.try_emplace(own[axis], 1).first->second;
      extent = BroadcastShape({extent}, {x.extent(axis)})[0];
    }
  }
  std::string kept =
      AxisLabels(arrow == equation.npos ? "..." : equation.substr(arrow + 2), ellipsis);
  std::string summed;
  for (const auto& [label, extent] : extents) {
    if (kept.find(label) == kept.npos)
      (arrow == equation.npos && std::ranges::count(equation, label) == 1 ? kept : summed) += label;
  }
  if (labels.size() != node.inputs.size())
    throw InputError("its equation does not have a term for each input");
  const auto shape_of = [&](const std::string& some) {
    Shape shape;
    for (const char label : some) shape.push_back(extents.at(label));
    return shape;
  };
  const Tensor sum =
      Reduce(Reducer::kSum, shape_of(kept), shape_of(summed), [&](const Index& i, const Index& k) {
        PrimExpr product;
        for (size_t input = 0; input < labels.size(); ++input) {
          Index index;
          for (const char label : labels[input])
            index.push_back(Joined(i, k)[(kept + summed).find(label)]);
          const PrimExpr factor = Widened(node[input].Spread(index));
          product = product ? product * factor : factor;
        }
        return product;
      });
  if (labels.size() == 2) sum->terms = static_cast<double>(Product(sum->reduced_shape));
  return {Converted(sum, node[0].dtype())};
}

// With so few rows, each weight is used about once. Reading it is then all the cost, so it is not
// first widened or rearranged.
constexpr int64_t kFewRows = 2;

Tensor MultiplyMatrices(const Tensor& first, const Tensor& second) {
  const Shape shape = ProductShape(first, second);
  const int64_t row = std::ssize(shape) - 2;
  const bool has_few_rows =
      (second.rank() == 2 ? Product(Part(shape, 0, row + 1)) : shape[row]) <= kFewRows;
  const Tensor left = Stored(first->unrounded ? first->unrounded : Widened(first));
  const Tensor b = has_few_rows ? second : Widened(second);
  const bool is_packed = b->is_constant && b.rank() == 2;
  const bool is_read_in_place =
      has_few_rows && !b->is_constant && b->body && !b->is_stored && b->reducer == Reducer::kNone;
  const Tensor stored = is_packed || is_read_in_place ? b : Stored(b);
  Formula right = [stored](const Index& i) { return stored.Spread(i); };
  if (is_packed) {
    right = [packed = PackedWeights(b, 1, {0})](const Index& i) {
      return packed(Part(i, std::ssize(i) - 2));
    };
  }
  Tensor sum = Reduce(Reducer::kSum, shape, {left.extent(-1)}, [&](const Index& i, const Index& k) {
    return left.Spread(Replaced(i, row + 1, k[0])) * Widened(right(Replaced(i, row, k[0])));
  });
  sum->terms = static_cast<double>(left.extent(-1));
  if (is_read_in_place && !ViewedTensor(b)) return sum;
  LibraryForm form;
  AddMatrix(form, left, std::ssize(shape));
  AddMatrix(form, ViewedTensor(b) ? b : stored, std::ssize(shape));
  return WithLibraryForm(sum, form);
}

}  // namespace

Shape ProductShape(const Tensor& a, const Tensor& b) {
  return Joined(BroadcastShape(Part(a.shape(), 0, a.rank() - 2), Part(b.shape(), 0, b.rank() - 2)),
                {a.extent(-2), b.extent(-1)});
}

Tensor OnMatrices(const Tensor& a, const Tensor& b,
                  const std::function<Tensor(const Tensor&, const Tensor&)>& multiply) {
  const bool are_bytes = a.dtype().bits() == 8 && b.dtype().bits() == 8;
  if (a.extent(-1) != b.extent(b.rank() == 1 ? 0 : -2) || (a.dtype() != b.dtype() && !are_bytes))
    throw InputError("{} and {} cannot be multiplied", TensorTypeText(a.dtype(), a.shape()),
                     TensorTypeText(b.dtype(), b.shape()));
  if (a.rank() > 1 && b.rank() > 1) return multiply(a, b);
  const Tensor product = a.rank() == 1 ? OnMatrices(Reshaped(a, {1, a.size()}), b, multiply)
                                       : OnMatrices(a, Reshaped(b, {b.size(), 1}), multiply);
  Shape shape = product.shape();
  shape.erase(shape.end() - (a.rank() == 1 && b.rank() > 1 ? 2 : 1));
  return Reshaped(product, shape);
}

Tensor WideMatMul(const Tensor& a, const Tensor& b) {
  const Tensor in_integers = QuantisedMatMul(a, b);
  return in_integers ? in_integers : OnMatrices(a, b, MultiplyMatrices);
}

Tensor MatMul(const Tensor& a, const Tensor& b) { return Converted(WideMatMul(a, b), a.dtype()); }

void AddProducts(OperatorTable& table) {
  table.insert({{"Gemm", Gemm}, {"Einsum", Einsum}});
  table["MatMul"] = [](const Node& n) -> Tensors { return {MatMul(n[0], n[1])}; };
}

}  // namespace loopscope::ops
