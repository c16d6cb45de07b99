#include "ir/make_expr.h"

#include <algorithm>

#include "ir/integer_ops.h"
#include "runtime/scalar.h"

namespace loopscope::inline ir {
namespace {

PrimExpr MakeCall(Intrinsic op, DataType dtype, Array<PrimExpr> args) {
  auto call = make_object<CallNode>();
  call->dtype = dtype;
  call->op = op;
  call->args = std::move(args);
  return call;
}

// The type in which a function of real numbers takes an argument.
DataType RealType(DataType type) {
  return type.is_integer() ? CommonType(type, DataType::Float(32)) : CommonType(type, type);
}

int LaneCount(const PrimExpr& count) {
  constexpr int kMaxLanes = 1024;
  const int64_t lanes = ConstantInt(count).value_or(0);
  if (lanes < 1 || lanes > kMaxLanes)
    throw InputError("a vector needs a fixed number of lanes, from 1 to {}", kMaxLanes);
  return static_cast<int>(lanes);
}

PrimExpr VectorCall(Intrinsic op, Array<PrimExpr> args) {
  const DataType type = CommonType(args[0]->dtype, args[args.size() - 2]->dtype);
  if (type.lanes() > 1) throw InputError("T.{} takes scalars", ToString(op));
  for (size_t i = 0; i + 1 < args.size(); ++i) args.Set(i, Convert(type, args[i]));
  const int lanes = LaneCount(args.back());
  return MakeCall(op, type.WithLanes(lanes), std::move(args));
}

}  // namespace

PrimExpr IntImm(int64_t value, DataType dtype) {
  auto imm = make_object<IntImmNode>();
  imm->dtype = dtype;
  imm->value = WrapInteger(value, dtype);
  return imm;
}

PrimExpr IntImm(int64_t value) {
  return IntImm(value, DataType::Int(std::in_range<int32_t>(value) ? 32 : 64));
}

PrimExpr IntLimit(DataType dtype, bool highest) {
  const auto lowest =
      static_cast<int64_t>(dtype.is_signed() ? ~uint64_t{0} << (dtype.bits() - 1) : 0);
  return IntImm(highest ? ~lowest : lowest, dtype);
}

PrimExpr FloatImm(double value, DataType dtype) {
  auto imm = make_object<FloatImmNode>();
  imm->dtype = dtype;
  imm->value = value;
  return imm;
}

PrimExpr BoolImm(bool value) { return IntImm(value ? 1 : 0, DataType::Bool()); }

PrimExpr StringImm(std::string value) {
  auto imm = make_object<StringImmNode>();
  imm->dtype = DataType::Handle();
  imm->value = std::move(value);
  return imm;
}

PrimExpr Verbatim(std::string text) {
  auto verbatim = make_object<VerbatimNode>();
  verbatim->text = std::move(text);
  return verbatim;
}

Var MakeVar(std::string name, DataType dtype) {
  auto var = make_object<VarNode>();
  var->dtype = dtype;
  var->name = std::move(name);
  return var;
}

DataType CommonType(DataType a, DataType b) {
  if (a.is_void() || b.is_void()) return {};
  if (a.is_handle() || b.is_handle()) throw InputError("a handle or a string is not a number");
  if (a.lanes() != b.lanes()) {
    if (a.lanes() > 1 && b.lanes() > 1)
      throw InputError("{} and {} have different lanes", ToString(a), ToString(b));
    return CommonType(a.element(), b.element()).WithLanes(std::max(a.lanes(), b.lanes()));
  }
  if (a.is_float() != b.is_float()) return a.is_float() ? a : b;
  if (a.bits() != b.bits()) return a.bits() > b.bits() ? a : b;
  return a.is_signed() ? b : a;
}

PrimExpr Cast(DataType dtype, const PrimExpr& value) {
  if (value->dtype == dtype) return value;
  if (CommonType(dtype, value->dtype).lanes() > dtype.lanes())
    throw InputError("{} has too many lanes for {}", ToString(value->dtype), ToString(dtype));
  if (dtype.lanes() == 1) {
    if (const auto* imm = value.As<IntImmNode>()) {
      if (dtype.is_float()) return FloatImm(IntegerToReal(imm->value, imm->dtype), dtype);
      return dtype.is_bool() ? BoolImm(imm->value != 0) : IntImm(imm->value, dtype);
    }
    if (const auto* imm = value.As<FloatImmNode>()) {
      return dtype.is_float() ? FloatImm(imm->value, dtype)
                              : IntImm(RealToInteger(imm->value, dtype), dtype);
    }
  }
  auto cast = make_object<CastNode>();
  cast->dtype = dtype;
  cast->value = value;
  return cast;
}

PrimExpr Convert(DataType dtype, const PrimExpr& value) {
  return dtype.is_void() || value->dtype.is_void() ? value : Cast(dtype, value);
}

PrimExpr Reinterpret(DataType dtype, const PrimExpr& value) {
  const DataType from = value->dtype;
  if (!from.is_void() && from.bits() * from.lanes() != dtype.bits() * dtype.lanes()) {
    throw InputError("{} cannot be reinterpreted as {}: their sizes differ", ToString(from),
                     ToString(dtype));
  }
  return MakeCall(Intrinsic::kReinterpret, dtype, {value});
}

PrimExpr AsCondition(const PrimExpr& value) {
  if (value->dtype.element().is_bool() || value->dtype.is_void()) return value;
  return Binary(BinaryOp::kNe, value, IntImm(0));
}

PrimExpr Binary(BinaryOp op, const PrimExpr& a, const PrimExpr& b) {
  auto node = make_object<BinaryNode>();
  const DataType truth =
      DataType::Bool().WithLanes(std::max({1, a->dtype.lanes(), b->dtype.lanes()}));
  const DataType type = IsLogical(op) ? truth : CommonType(a->dtype, b->dtype);
  if (IsBitwise(op) && type.is_float()) {
    throw InputError("T.{} needs integers, but got {}", ToString(op), ToString(type));
  }
  node->op = op;
  node->a = IsLogical(op) ? AsCondition(a) : Convert(type, a);
  node->b = IsLogical(op) ? AsCondition(b) : Convert(type, b);
  node->dtype = IsComparison(op) ? truth : type;
  const auto left = ConstantInt(node->a);
  const auto right = ConstantInt(node->b);
  if (left && right && (!IsDivision(op) || *right != 0)) {
    return IntImm(ApplyToIntegers(op, *left, *right, type), node->dtype);
  }
  return node;
}

PrimExpr Call(Intrinsic op, Array<PrimExpr> args) {
  const IntrinsicInfo& info = Info(op);
  if (IsCollective(op)) return MakeCall(op, DataType::Handle(), std::move(args));
  if (info.arity != static_cast<int>(args.size())) {
    throw InputError("T.{} takes {} arguments, but got {}", info.name, info.arity, args.size());
  }
  if (IsJump(op)) return MakeCall(op, DataType::Int(32), std::move(args));
  if (op == Intrinsic::kRamp || op == Intrinsic::kBroadcast) return VectorCall(op, std::move(args));
  if (IsConditional(op)) {
    DataType type = CommonType(args[1]->dtype, args[2]->dtype);
    if (args[0]->dtype.lanes() > 1) type = CommonType(type, type.WithLanes(args[0]->dtype.lanes()));
    return MakeCall(op, type,
                    {AsCondition(args[0]), Convert(type, args[1]), Convert(type, args[2])});
  }
  if (op == Intrinsic::kNot)
    return MakeCall(op, DataType::Bool().WithLanes(std::max(1, args[0]->dtype.lanes())),
                    {AsCondition(args[0])});

  DataType type = CommonType(args[0]->dtype, args.back()->dtype);
  if (op >= Intrinsic::kBitNot && op <= Intrinsic::kClz && type.is_float())
    throw InputError("T.{} needs an integer", info.name);
  const bool rounds = op >= Intrinsic::kFloor && op <= Intrinsic::kRoundTiesEven;
  if (rounds && type.is_integer()) return args[0];
  if (IsMathFunction(op)) type = RealType(type);
  for (size_t i = 0; i < args.size(); ++i) args.Set(i, Convert(type, args[i]));
  return MakeCall(op, type, std::move(args));
}

PrimExpr Shuffle(const Array<PrimExpr>& vectors, const Array<PrimExpr>& picks) {
  if (vectors.empty()) throw InputError("T.Shuffle needs a vector");
  Array<PrimExpr> args{IntImm(std::ssize(vectors))};
  int64_t lanes = 0;
  for (const PrimExpr& vector : vectors) {
    if (vector->dtype.element() != vectors[0]->dtype.element())
      throw InputError("the vectors of T.Shuffle must have one element type");
    lanes += vector->dtype.lanes();
    args.push_back(vector);
  }
  for (const PrimExpr& pick : picks) {
    if (const int64_t lane = ConstantInt(pick).value_or(-1); lane < 0 || lane >= lanes)
      throw InputError("T.Shuffle needs fixed lanes, from 0 to {}", lanes - 1);
    args.push_back(pick);
  }
  return MakeCall(Intrinsic::kShuffle,
                  vectors[0]->dtype.WithLanes(LaneCount(IntImm(std::ssize(picks)))),
                  std::move(args));
}

PrimExpr RequireInteger(const PrimExpr& value, std::string_view role) {
  if (!value->dtype.is_integer() && !value->dtype.is_void()) {
    throw InputError("{} must be an integer, but is {}", role, ToString(value->dtype));
  }
  return value;
}

void CheckIndices(const Buffer& buffer, const Array<PrimExpr>& indices) {
  if (indices.size() != buffer->shape.size()) {
    throw InputError("{} has {} dimensions, but is given {} indices", buffer->name,
                     buffer->shape.size(), indices.size());
  }
  for (size_t axis = 0; axis < indices.size(); ++axis) {
    if (RequireInteger(indices[axis], "an index")->dtype.lanes() > 1 && axis + 1 < indices.size())
      throw InputError("only the last index of {} can be a vector", buffer->name);
  }
}

DataType AccessType(const Buffer& buffer, const Array<PrimExpr>& indices) {
  const int lanes = indices.empty() ? 1 : std::max(1, indices.back()->dtype.lanes());
  return lanes == 1 ? buffer->dtype
                    : buffer->dtype.WithLanes(LaneCount(IntImm(lanes * buffer->dtype.lanes())));
}

PrimExpr BufferLoad(const Buffer& buffer, const Array<PrimExpr>& indices, SourcePosition position) {
  CheckIndices(buffer, indices);
  auto load = make_object<BufferLoadNode>();
  load->dtype = AccessType(buffer, indices);
  load->buffer = buffer;
  load->indices = indices;
  load->position = position;
  return load;
}

Range MakeRange(PrimExpr begin, PrimExpr end) {
  auto range = make_object<RangeNode>();
  range->begin = std::move(begin);
  range->end = std::move(end);
  return range;
}

PrimExpr Extent(const PrimExpr& begin, const PrimExpr& end) {
  return IsConstant(begin, 0) ? end : end - begin;
}

BufferRegion MakeRegion(Buffer buffer, Array<Range> ranges) {
  if (ranges.size() != buffer->shape.size()) {
    throw InputError("{} has {} dimensions, but is given {} ranges", buffer->name,
                     buffer->shape.size(), ranges.size());
  }
  auto region = make_object<BufferRegionNode>();
  region->buffer = std::move(buffer);
  region->ranges = std::move(ranges);
  return region;
}

ObjectPtr<BufferNode> MakeBuffer(const std::string& name, Array<PrimExpr> shape, DataType dtype) {
  for (const PrimExpr& extent : shape) RequireInteger(extent, "an extent");
  auto buffer = make_object<BufferNode>();
  buffer->name = name;
  buffer->data = MakeVar(name, DataType::Handle());
  buffer->dtype = dtype;
  buffer->shape = std::move(shape);
  return buffer;
}

Array<PrimExpr> StorageExtents(const Buffer& buffer) {
  if (buffer->strides.empty() && !buffer->elem_offset) return buffer->shape;
  const PrimExpr one = IntImm(1, DataType::Int(64));
  PrimExpr elements = one;
  for (size_t axis = 0; axis < buffer->shape.size(); ++axis) {
    const PrimExpr extent = buffer->shape[axis];
    elements = buffer->strides.empty() ? elements * extent
                                       : elements + (extent - one) * buffer->strides[axis];
  }
  return {buffer->elem_offset ? elements + buffer->elem_offset : elements};
}

bool SameInteger(const PrimExpr& a, const PrimExpr& b) {
  if (a->type_index() != b->type_index() || a->dtype != b->dtype) return false;
  if (const auto* imm = a.As<IntImmNode>()) return IsConstant(b, imm->value);
  if (const auto* cast = a.As<CastNode>()) return SameInteger(cast->value, b.As<CastNode>()->value);
  if (const auto* left = a.As<BinaryNode>()) {
    const auto* right = b.As<BinaryNode>();
    return left->op == right->op && SameInteger(left->a, right->a) &&
           SameInteger(left->b, right->b);
  }
  return a.As<VarNode>() != nullptr && a == b;
}

std::optional<int64_t> ConstantInt(const PrimExpr& expr) {
  const auto* imm = expr.As<IntImmNode>();
  return imm != nullptr ? std::optional(imm->value) : std::nullopt;
}

}  // namespace loopscope::inline ir
