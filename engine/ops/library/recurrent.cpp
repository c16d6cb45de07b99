// RNN, GRU and LSTM with their default activations. Each time step is written out, and all steps
// share their kernels.

#include "ops/library/common.h"

namespace loopscope::ops {
namespace {

PrimExpr Sigmoid(const PrimExpr& x) { return Apply(Intrinsic::kSigmoid, x); }
PrimExpr Tanh(const PrimExpr& x) { return Apply(Intrinsic::kTanh, x); }

enum class Cell : uint8_t {
  kPlain = 1,
  kGated = 3,
  kLongShortTerm = 4
};  // By their number of gates.

// One direction of a layer. Its input is [time, batch, features]. The gates and the state are in
// the working type.
class Recurrence {
 public:
  Recurrence(const Node& node, Cell cell, const Tensor& x, int64_t direction, bool is_batch_first)
      : node_(node),
        cell_(cell),
        direction_(IntImm(direction)),
        size_(node[2].extent(2)),
        batch_(x.extent(1)),
        steps_(x.extent(0)),
        from_input_(Stored(WideMatMul(Reshaped(x, {steps_ * batch_, x.extent(2)}), Matrix(1)))),
        recurrent_(Matrix(2), 1, {0}) {
    const auto initial = [&](size_t input) {
      return Map({batch_, size_}, [&](const Index& i) {
        if (!node.Has(input)) return FloatImm(0, WorkingType(x.dtype()));
        return Widened(node[input](is_batch_first ? Index{i[0], direction_, i[1]}
                                                  : Index{direction_, i[0], i[1]}));
      });
    };
    hidden = initial(5);
    memory = initial(6);
  }

  // Returns the output for this time. Past the end of a sequence that is zero, and its state stays.
  Tensor Step(int64_t time, const Tensor& lengths) {
    // The step is data, or each would have a kernel of its own.
    const Tensor at = KnownIntegers({time, time}, {2}, DataType::Int(32));
    const std::array old{hidden, memory};
    Advance(at);
    if (!lengths) return hidden;
    const auto within = [&](const Tensor& now, const Formula& otherwise) {
      return Stored(Map(now.shape(), [&](const Index& i) {
        return Choose(Less(at({IntImm(0)}), lengths({i[0]})), now(i), otherwise(i));
      }));
    };
    Tensor output = within(hidden, [&](const Index&) { return FloatImm(0, hidden.dtype()); });
    hidden = within(hidden, old[0]);
    if (cell_ == Cell::kLongShortTerm) memory = within(memory, old[1]);
    return output;
  }

  Tensor hidden;
  Tensor memory;

 private:
  void Advance(const Tensor& at) {
    const Tensor before = Stored(hidden);
    const Tensor from_state = Recur(before);
    const auto input = [&](const Index& i, int64_t gate) {
      return from_input_({Plus(Clamp(at({IntImm(0)}), 0, steps_ - 1) * batch_, i[0]),
                          i[1] + gate * size_}) +
             Vector(3, gate, i);
    };
    const auto state = [&](const Tensor& product, const Index& i, int64_t gate) {
      return product({i[0], i[1] + gate * size_}) +
             Vector(3, gate + static_cast<int64_t>(cell_), i);
    };
    const auto gate = [&](const Index& i, int64_t which) {
      return input(i, which) + state(from_state, i, which);
    };
    const auto each = [&](const Formula& formula) { return Stored(Map({batch_, size_}, formula)); };
    if (cell_ == Cell::kPlain) {
      hidden = each([&](const Index& i) { return Tanh(gate(i, 0)); });
    } else if (cell_ == Cell::kGated) {
      const bool resets_last = node_.Int("linear_before_reset", 0) != 0;
      const Tensor product = resets_last ? from_state : Recur(each([&](const Index& i) {
        return Sigmoid(gate(i, 1)) * before(i);
      }));
      hidden = each([&](const Index& i) {
        const PrimExpr fresh =
            Tanh(input(i, 2) +
                 (resets_last ? Sigmoid(gate(i, 1)) * state(product, i, 2) : state(product, i, 2)));
        return fresh + Sigmoid(gate(i, 0)) * (before(i) - fresh);
      });
    } else {
      const auto peeping = [&](const Index& i, int64_t which) {
        return Sigmoid(gate(i, which) + Vector(7, which, i) * memory(i));
      };
      memory = each([&](const Index& i) {
        return peeping(i, 2) * memory(i) + peeping(i, 0) * Tanh(gate(i, 3));
      });
      hidden = each([&](const Index& i) { return peeping(i, 1) * Tanh(memory(i)); });
    }
  }

  Tensor Matrix(size_t input) const {
    const Tensor& weights = node_[input];
    if (weights.extent(1) != static_cast<int64_t>(cell_) * size_)
      throw InputError("its weights do not fit a hidden size of {}", size_);
    return Map({weights.extent(2), weights.extent(1)},
               [&](const Index& i) { return weights({direction_, i[1], i[0]}); });
  }

  PrimExpr Vector(size_t input, int64_t gate, const Index& i) const {
    return node_.Has(input) ? Widened(node_[input]({direction_, i[1] + gate * size_}))
                            : FloatImm(0, WorkingType(node_[0].dtype()));
  }

  Tensor Recur(const Tensor& state) const {
    Tensor product = Reduce(Reducer::kSum, {batch_, static_cast<int64_t>(cell_) * size_}, {size_},
                            [&](const Index& i, const Index& k) {
                              return state({i[0], k[0]}) * Widened(recurrent_({k[0], i[1]}));
                            });
    product->terms = static_cast<double>(size_);
    return product;
  }

  const Node& node_;
  Cell cell_;
  PrimExpr direction_;
  int64_t size_;
  int64_t batch_;
  int64_t steps_;
  Tensor from_input_;  // A row for each step and sequence.
  PackedWeights recurrent_;
};

Tensors Recurrent(const Node& node, Cell cell) {
  constexpr int64_t kMaxSteps = 10'000;
  const bool is_batch_first = node.Int("layout", 0) != 0;
  const Tensor x = Transposed(node[0], is_batch_first ? Axes{1, 0, 2} : Axes{0, 1, 2});
  const int64_t steps = x.extent(0);
  const std::string way = node.Choice("direction", {"forward", "reverse", "bidirectional"});
  node.Int("hidden_size", 0);
  const bool has_tanh = cell == Cell::kPlain &&
                        std::ranges::all_of(node.Texts("activations"),
                                            [](const std::string& name) { return name == "Tanh"; });
  if (node.Int("input_forget", 0) != 0) throw InputError("input_forget is not supported");
  if (node.Has("activations") && !has_tanh)
    throw InputError("only its default activations are supported");
  if (steps < 1 || steps > kMaxSteps)
    throw InputError("it has {} steps, and from 1 to {} are supported", steps, kMaxSteps);
  if (node.Has(4) && node[4].shape() != Shape{x.extent(1)})
    throw InputError("it needs one length for each sequence");
  const bool are_full =
      !node.Has(4) || (node[4]->value && node.IntsOf(4) == Integers(x.extent(1), steps));
  std::array<Tensors, 3> parts;
  for (int64_t direction = 0; direction < (way == "bidirectional" ? 2 : 1); ++direction) {
    Recurrence recurrence(node, cell, x, direction, is_batch_first);
    const Shape last = Joined({1}, recurrence.hidden.shape());
    Tensors all(steps);
    for (int64_t step = 0; step < steps; ++step) {
      const int64_t time = way == "reverse" || direction == 1 ? steps - 1 - step : step;
      all[time] = Reshaped(recurrence.Step(time, are_full ? Tensor() : node[4]), Joined({1}, last));
    }
    parts[0].push_back(Concatenated(all, 0));
    parts[1].push_back(Reshaped(recurrence.hidden, last));
    parts[2].push_back(Reshaped(recurrence.memory, last));
  }
  Tensors results{Concatenated(parts[0], 1), Concatenated(parts[1], 0), Concatenated(parts[2], 0)};
  for (Tensor& result : results) result = Converted(result, x.dtype());
  if (!is_batch_first) return results;
  return {Transposed(results[0], {2, 0, 1, 3}), Transposed(results[1], {1, 0, 2}),
          Transposed(results[2], {1, 0, 2})};
}

}  // namespace

void AddRecurrent(OperatorTable& table) {
  for (const auto& [name, cell] :
       {std::pair("RNN", Cell::kPlain), {"GRU", Cell::kGated}, {"LSTM", Cell::kLongShortTerm}})
    table[name] = [kind = cell](const Node& node) { return Recurrent(node, kind); };
}

}  // namespace loopscope::ops
