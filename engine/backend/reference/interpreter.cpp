#include "backend/reference/interpreter.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <unordered_map>
#include <utility>

#include "backend/reference/numbers.h"
#include "backend/run_errors.h"
#include "backend/signature.h"
#include "ir/make_expr.h"
#include "ir/visit.h"
#include "runtime/scalar.h"

namespace loopscope::inline backend {
namespace reference {
namespace {

// A variable or a constant: a number, or for a pointer the memory behind it.
struct Cell {
  Number number;
  std::span<std::byte> memory;
};
using Cells = std::vector<Cell>;

using Action = std::function<void(Cells&)>;
using Locator = std::function<std::byte*(Cells&)>;

// An expression, ready to evaluate. Most are a cell, which needs no call.
struct Formula {
  size_t cell = 0;
  std::function<Number(Cells&)> compute;

  Number operator()(Cells& cells) const { return compute ? compute(cells) : cells[cell].number; }
  int64_t Integer(Cells& cells) const { return (*this)(cells).integer; }
};

// A `break`, `continue` or `return` on its way out.
struct Jump {
  Intrinsic op;
};

thread_local IterationWatch* iteration_watch = nullptr;

// Runs one iteration, and returns whether the loop goes on.
bool Iterate(const Action& body, Cells& cells, bool is_while = false) {
  if (iteration_watch != nullptr) iteration_watch->Count(is_while);
  try {
    body(cells);
  } catch (const Jump& jump) {
    if (jump.op == Intrinsic::kReturn) throw;
    return jump.op == Intrinsic::kContinue;
  }
  return true;
}

// Translates each node once into a closure, so that running does no look-ups by name or type.
class Translator {
 public:
  size_t CellOf(const Var& var) {
    const auto [entry, is_new] = cell_of_.emplace(var.get(), cells_.size());
    if (is_new) cells_.emplace_back();
    return entry->second;
  }

  const Cells& initial_cells() const { return cells_; }

  Action Statement(const Stmt& stmt) {
    if (!stmt) return [](Cells& /*cells*/) {};
    if (stmt->origin.position.line > 0) position_ = stmt->origin.position;
    return DispatchStmt(stmt, [&](const auto& node) -> Action { return this->Translate(node); });
  }

 private:
  Formula Expression(const PrimExpr& expr) {
    return DispatchExpr(expr, [&](const auto& node) -> Formula { return this->Evaluate(node); });
  }

  std::vector<Formula> Expressions(const Array<PrimExpr>& exprs) {
    std::vector<Formula> formulas;
    for (const PrimExpr& expr : exprs) formulas.push_back(Expression(expr));
    return formulas;
  }

  Formula Literal(Number number) {
    cells_.push_back({number, {}});
    return {cells_.size() - 1};
  }

  static Formula Computed(std::function<Number(Cells&)> compute) { return {0, std::move(compute)}; }

  static Formula Evaluate(const PrimExprNode& node) {
    throw MisuseError("{} cannot be interpreted", node.GetTypeKey());
  }
  Formula Evaluate(const IntImmNode& node) { return Literal({.integer = node.value}); }
  Formula Evaluate(const FloatImmNode& node) {
    return Literal({.real = RoundFloat(node.value, node.dtype)});
  }
  Formula Evaluate(const VarNode& node) { return {CellOf(Var(&node))}; }

  Formula Evaluate(const CastNode& node) {
    return Computed([value = Expression(node.value), from = node.value->dtype,
                     to = node.dtype](Cells& cells) { return ApplyCast(value(cells), from, to); });
  }

  Formula Evaluate(const BinaryNode& node) {
    return Computed([a = Expression(node.a), b = Expression(node.b), op = node.op,
                     type = node.a->dtype, position = position_](Cells& cells) {
      const Number left = a(cells);
      if (IsLogical(op)) return (left.integer != 0) == (op == BinaryOp::kOr) ? left : b(cells);
      const Number right = b(cells);
      if (IsDivision(op) && type.is_integer() && right.integer == 0) throw DivisionByZero(position);
      return ApplyBinary(op, left, right, type);
    });
  }

  Formula Evaluate(const CallNode& node) {
    return Computed([args = Expressions(node.args), op = node.op, from = node.args[0]->dtype,
                     to = node.dtype](Cells& cells) {
      const Number first = args[0](cells);
      if (IsConditional(op)) return args[first.integer != 0 ? 1 : 2](cells);
      return ApplyIntrinsic(op, first, args.size() > 1 ? args[1](cells) : Number(), from, to);
    });
  }

  Formula Evaluate(const BufferLoadNode& node) {
    const SourcePosition position = node.position.line > 0 ? node.position : position_;
    return Computed([locate = Locate(node.buffer, Expressions(node.indices), position),
                     type = node.dtype](Cells& cells) { return LoadNumber(locate(cells), type); });
  }

  Locator Locate(const Buffer& buffer, std::vector<Formula> indices, SourcePosition position) {
    if (buffer->source)
      return Locate(buffer->source->buffer, SourceIndices(buffer, indices, position), position);
    return [buffer, position, indices = std::move(indices), shape = Expressions(buffer->shape),
            strides = Expressions(buffer->strides), data = CellOf(buffer->data),
            offset =
                buffer->elem_offset ? Expression(buffer->elem_offset) : Literal({})](Cells& cells) {
      uint64_t element = 0;  // Unsigned, so that an absurd stride wraps and fails the last check.
      for (size_t axis = 0; axis < indices.size(); ++axis) {
        const int64_t extent = shape[axis].Integer(cells);
        const uint64_t index =
            Checked(indices[axis].Integer(cells), extent, *buffer, axis, position);
        element = strides.empty() ? element * extent + index
                                  : element + index * strides[axis].Integer(cells);
      }
      element += offset.Integer(cells);
      const std::span<std::byte> memory = cells[data].memory;
      const size_t width = buffer->dtype.bytes();
      if (element > memory.size() || (element + 1) * width > memory.size()) {
        throw OutOfBounds(buffer->name, CheckNode::kWholeStorage, static_cast<int64_t>(element),
                          static_cast<int64_t>(memory.size() / width), position);
      }
      return memory.data() + element * width;
    };
  }

  static int64_t Checked(int64_t index, int64_t extent, const BufferNode& buffer, size_t axis,
                         SourcePosition position) {
    if (index < 0 || index >= extent)
      throw OutOfBounds(buffer.name, static_cast<int>(axis), index, extent, position);
    return index;
  }

  std::vector<Formula> SourceIndices(const Buffer& window, const std::vector<Formula>& indices,
                                     SourcePosition position) {
    std::vector<Formula> result;
    for (const Range& range : window->source->ranges) result.push_back(Expression(range->begin));
    for (size_t axis = 0; axis < indices.size(); ++axis) {
      Formula& slot = result[result.size() - indices.size() + axis];
      slot = Computed([begin = slot, index = indices[axis],
                       extent = Expression(window->shape[axis]), window, axis,
                       position](Cells& cells) {
        return Number{begin.Integer(cells) + Checked(index.Integer(cells), extent.Integer(cells),
                                                     *window, axis, position)};
      });
    }
    return result;
  }

  static Action Translate(const UnknownStmtNode& node) {
    throw MisuseError("'{}' cannot be interpreted", node.text);
  }
  Action Translate(const AttrStmtNode& node) { return Statement(node.body); }

  Action Translate(const SeqStmtNode& node) {
    std::vector<Action> steps;
    for (const Stmt& stmt : node.stmts) steps.push_back(Statement(stmt));
    return [steps = std::move(steps)](Cells& cells) {
      for (const Action& step : steps) step(cells);
    };
  }

  Action Translate(const BufferStoreNode& node) {
    return [value = Expression(node.value), type = node.buffer->dtype,
            locate = Locate(node.buffer, Expressions(node.indices), position_)](Cells& cells) {
      const Number number = value(cells);
      StoreNumber(locate(cells), type, number);
    };
  }

  Action Translate(const EvaluateNode& node) {
    if (const auto* call = node.value.As<CallNode>(); call != nullptr && IsJump(call->op))
      return [op = call->op](Cells& /*cells*/) { throw Jump{op}; };
    return [value = Expression(node.value)](Cells& cells) { value(cells); };
  }

  Action Translate(const IfThenElseNode& node) {
    const Formula condition = Expression(node.condition);
    return [condition, then_case = Statement(node.then_case),
            else_case = Statement(node.else_case)](Cells& cells) {
      (condition.Integer(cells) != 0 ? then_case : else_case)(cells);
    };
  }

  Action Loop(const Var& var, const Formula& begin, const Formula& end, int64_t step,
              const Stmt& body) {
    return [cell = CellOf(var), begin, end, step, body = Statement(body)](Cells& cells) {
      for (int64_t i = begin.Integer(cells), stop = end.Integer(cells); i < stop; i += step) {
        cells[cell].number.integer = i;
        if (!Iterate(body, cells)) break;
      }
    };
  }

  Action Translate(const ForNode& node) {
    return Loop(node.loop_var, Expression(node.begin), Expression(node.end), node.step, node.body);
  }

  Action Translate(const LaunchThreadNode& node) {
    return Loop(node.var, Literal({}), Expression(node.extent), 1, node.body);
  }

  Action Translate(const WhileNode& node) {
    const Formula condition = Expression(node.condition);
    return [condition, body = Statement(node.body)](Cells& cells) {
      while (condition.Integer(cells) != 0 && Iterate(body, cells, true)) {
      }
    };
  }

  Action Binding(const Var& var, const Formula& value, Action body) {
    return [cell = CellOf(var), value, body = std::move(body)](Cells& cells) {
      cells[cell].number = value(cells);
      body(cells);
    };
  }

  Action Translate(const LetStmtNode& node) {
    const Formula value = Expression(node.value);
    return Binding(node.var, value, Statement(node.body));
  }

  Action Translate(const AssertStmtNode& node) {
    const Formula condition = Expression(node.condition);
    return [&node, condition, body = Statement(node.body)](Cells& cells) {
      if (condition.Integer(cells) == 0) throw AssertionFailed(node);
      body(cells);
    };
  }

  Action Allocation(const Var& data, const Array<PrimExpr>& extents, DataType dtype,
                    SourcePosition position, Action body) {
    return [cell = CellOf(data), extents = Expressions(extents), dtype, position, name = data->name,
            body = std::move(body)](Cells& cells) {
      Shape shape;
      for (const Formula& extent : extents) shape.push_back(extent.Integer(cells));
      const HostMemory memory(CheckedByteCount(shape, dtype.bytes(), name, position), name,
                              position);
      cells[cell].memory = {memory.data(), memory.size()};
      std::ranges::fill(cells[cell].memory, std::byte{0});
      body(cells);
    };
  }

  Action Translate(const AllocateNode& node) {
    return Allocation(node.buffer_var, node.extents, node.dtype, node.origin.position,
                      Statement(node.body));
  }

  Action Translate(const AllocateConstNode& node) {
    const size_t cell = CellOf(node.buffer_var);
    cells_[cell].memory = node.data->bytes();
    return Statement(node.body);
  }

  Action Translate(const DeclBufferNode& node) {
    if (!node.allocates) return Statement(node.body);
    return Allocation(node.buffer->data, StorageExtents(node.buffer), node.buffer->dtype,
                      node.origin.position, Statement(node.body));
  }

  Action InitAndBody(const BlockNode& node) {
    if (!node.init) return Statement(node.body);
    std::vector<std::pair<Formula, Formula>> reductions;
    for (const BlockAxis& axis : node.axes) {
      if (axis->kind == AxisKind::kReduce)
        reductions.emplace_back(Expression(axis->var), Expression(axis->domain->begin));
    }
    return [reductions = std::move(reductions), init = Statement(node.init),
            body = Statement(node.body)](Cells& cells) {
      const auto at_start = [&](const auto& axis) {
        return axis.first.Integer(cells) == axis.second.Integer(cells);
      };
      if (std::ranges::all_of(reductions, at_start)) init(cells);
      body(cells);
    };
  }

  Action Translate(const BlockNode& node) {
    Action action = InitAndBody(node);
    position_ = node.origin.position;
    const auto guard = [&] {
      action = [predicate = Expression(node.predicate), inner = std::move(action)](Cells& cells) {
        if (predicate.Integer(cells) != 0) inner(cells);
      };
    };
    for (const Buffer& buffer : node.alloc_buffers) {
      action = Allocation(buffer->data, StorageExtents(buffer), buffer->dtype, buffer->position,
                          std::move(action));
    }
    const bool guard_inside = PredicateUsesAxes(node);
    if (guard_inside) guard();
    for (size_t i = node.axes.size(); i-- > 0;)
      action = Binding(node.axes[i]->var, Expression(node.axes[i]->value), std::move(action));
    if (node.predicate && !guard_inside) guard();
    return action;
  }

  std::unordered_map<const VarNode*, size_t> cell_of_;
  Cells cells_;
  SourcePosition position_;
};

}  // namespace
}  // namespace reference

IterationWatch::IterationWatch(std::function<void()> listener)
    : listener_(std::move(listener)), outer_(std::exchange(reference::iteration_watch, this)) {}

IterationWatch::~IterationWatch() { reference::iteration_watch = outer_; }

void IterationWatch::Count(bool is_while) {
  constexpr int64_t kIterationsPerCall = 4096;
  if (is_while) ++while_iterations_;
  if (++iterations_ % kIterationsPerCall == 0) listener_();
}

PackedFunc Interpret(const PrimFunc& kernel) {
  KernelSignature signature(kernel);
  reference::Translator translator;
  for (const Var& var : signature.vars()) translator.CellOf(var);  // Cell i is slot i.
  reference::Action body = translator.Statement(kernel->body);
  return PackedFunc([signature = std::move(signature), body = std::move(body),
                     initial = translator.initial_cells()](PackedArgs args, RetValue* /*rv*/) {
    std::vector<int64_t> slots(signature.vars().size());
    signature.Bind(args, slots);
    reference::Cells cells = initial;
    for (size_t i = 0; i < slots.size(); ++i) {
      cells[i].number = {slots[i], std::bit_cast<double>(slots[i])};
      if (signature.vars()[i]->dtype.is_handle())
        cells[i].memory = args[i].AsObject<NDArrayNode>()->bytes();
    }
    try {
      body(cells);
    } catch (const reference::Jump&) {
      return;
    }
  });
}

}  // namespace loopscope::inline backend
