#include "backend/cuda_c/expr_writer.h"

#include <bit>
#include <cmath>

#include "ir/make_expr.h"
#include "runtime/scalar.h"

namespace loopscope::inline backend::cuda_c {
namespace {

// In an order in which each follows those that it calls. No header is included, so that NVRTC
// needs none.
constexpr auto kHelpers = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"floor_div",
      "template <class T> __device__ T floor_div(T a, T b) { return a / b - (a % b != 0 && (a % b "
      "< 0) != (b < 0)); }"},
     {"floor_mod",
      "template <class T> __device__ T floor_mod(T a, T b) { return a % b + (a % b != 0 && (a % b "
      "< 0) != (b < 0) ? b : 0); }"},
     {"lesser", "template <class T> __device__ T lesser(T a, T b) { return a < b ? a : b; }"},
     {"greater", "template <class T> __device__ T greater(T a, T b) { return a > b ? a : b; }"},
     {"differs", "template <class T> __device__ bool differs(T a, T b) { return a < b || a > b; }"},
     // A thread cannot stop, since others may wait for it. So it goes on with a harmless value.
     {"fail",
      "__device__ void fail(long long* fault, int check, long long value, long long limit) { if "
      "(atomicCAS((unsigned long long*)fault, 0, check) == 0) fault[1] = value, fault[2] = limit; "
      "}"},
     {"within",
      "template <class T> __device__ T within(long long* fault, int check, T i, long long n) { "
      "return (long long)i >= 0 && (long long)i < n ? i : (fail(fault, check, i, n), (T)0); }"},
     {"nonzero",
      "template <class T> __device__ T nonzero(long long* fault, int check, T x) { return x != 0 ? "
      "x : (fail(fault, check, 0, 0), (T)1); }"},
     {"bits_as",
      "template <class To, class From> __device__ To bits_as(From x) { To y; memcpy(&y, &x, sizeof "
      "y); return y; }"},
     {"from_half",
      "#ifdef __CUDA_ARCH__\n__device__ float from_half(unsigned short h) { float x; "
      "asm(\"cvt.f32.f16 %0, %1;\" : \"=f\"(x) : \"h\"(h)); return x; }\n#endif"},
     {"to_half",
      "#ifdef __CUDA_ARCH__\n__device__ unsigned short to_half(float x) { unsigned short h; "
      "asm(\"cvt.rn.f16.f32 %0, %1;\" : \"=h\"(h) : \"f\"(x)); return h; }\n#endif"},
     {"to_bfloat",
      "__device__ unsigned short to_bfloat(float x) { const unsigned u = __float_as_uint(x); "
      "return (x != x ? u | 0x400000 : u + 0x7FFF + (u >> 16 & 1)) >> 16; }"}});

bool IsHalf(DataType dtype) { return dtype == DataType::Float(16); }

}  // namespace

std::string Identifier(std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char c) { return c >= 0x80 || std::isalnum(c) == 0; }, '_');
  return name.empty() || std::isalpha(static_cast<unsigned char>(name[0])) == 0 ? "v" + name : name;
}

std::string ValueType(DataType dtype) {
  if (dtype.is_float()) return dtype.bits() == 64 ? "double" : "float";
  if (dtype.is_bool()) return "bool";
  static constexpr std::array kWidths{"char", "short", "int", "long long"};
  const char* sign = dtype.is_signed() ? (dtype.bits() == 8 ? "signed " : "") : "unsigned ";
  return sign + std::string(kWidths.at(std::countr_zero(static_cast<unsigned>(dtype.bytes()))));
}

std::string StorageType(DataType dtype) {
  return ValueType(dtype.is_bool() || (dtype.is_float() && dtype.bits() == 16)
                       ? DataType::UInt(8 * dtype.bytes())
                       : dtype);
}

// The number keeps it apart from C's own names too.
std::string ExprWriter::Define(const Var& var) {
  const std::string stem = Identifier(var->name);
  return names_[var.get()] = fmt::format("{}_{}", stem, counts_[stem]++);
}

std::string ExprWriter::DefineMemory(const Var& data, DataType dtype) {
  pointees_[data.get()] = dtype;
  return Define(data);
}

std::string ExprWriter::Helper(const std::string& name, const std::string& arguments) {
  helpers_.insert(name.substr(0, name.find('<')));
  return fmt::format("{}({})", name, arguments);
}

std::string ExprWriter::Helpers() const {
  std::string text;
  for (const auto& [name, definition] : kHelpers) {
    if (helpers_.contains(std::string(name))) text.append(definition).push_back('\n');
  }
  return text;
}

std::string ExprWriter::Write(const PrimExpr& expr) {
  return DispatchExpr(expr, [&](const auto& node) { return this->Visit(node); });
}

// A GPU's registers have 32 bits, so an index into a small buffer is worked out in those.
std::string ExprWriter::Narrow(const PrimExpr& index) {
  if (const std::optional<int64_t> number = ConstantInt(index);
      number && std::abs(*number) < INT32_MAX)
    return std::to_string(*number);
  if (const auto* cast = index.As<CastNode>();
      cast != nullptr && cast->value->dtype.is_signed() && cast->dtype.bits() >= 32)
    return Narrow(cast->value);
  const auto* binary = index.As<BinaryNode>();
  if (binary != nullptr && binary->op <= BinaryOp::kMul && index->dtype == DataType::Int(64))
    return fmt::format("({} {} {})", Narrow(binary->a), Info(binary->op).symbol, Narrow(binary->b));
  return index->dtype == DataType::Int(32) ? Write(index) : "(int)" + Write(index);
}

std::string ExprWriter::Element(const Buffer& buffer, const PrimExpr& index) {
  std::string memory = Visit(*buffer->data);
  if (StorageType(pointees_.at(buffer->data.get())) != StorageType(buffer->dtype))
    memory = fmt::format("(({}*){})", StorageType(buffer->dtype), memory);
  const bool is_small = ConstantInt(buffer->shape[0]).value_or(INT64_MAX) < INT32_MAX;
  return fmt::format("{}[{}]", memory, is_small ? Narrow(index) : Write(index));
}

std::string ExprWriter::ToStorage(const std::string& value, DataType dtype) {
  if (IsHalf(dtype)) return Helper("to_half", value);
  return dtype == DataType::BFloat16() ? Helper("to_bfloat", value) : value;
}

std::string ExprWriter::FromStorage(const std::string& stored, DataType dtype) {
  if (IsHalf(dtype)) return Helper("from_half", stored);
  if (dtype == DataType::BFloat16())
    return fmt::format("__uint_as_float((unsigned){} << 16)", stored);
  return dtype.is_bool() ? fmt::format("({} != 0)", stored) : stored;
}

// C would widen the narrow types, and keep them so.
std::string ExprWriter::Rounded(const std::string& value, DataType dtype) {
  if (IsHalf(dtype)) return FromStorage(ToStorage(value, dtype), dtype);
  if (dtype.is_bool()) return fmt::format("(bool)({} & 1)", value);
  return dtype.is_integer() && dtype.bits() < 32 ? fmt::format("({}){}", ValueType(dtype), value)
                                                 : value;
}

std::string ExprWriter::Visit(const PrimExprNode& node) {
  throw MisuseError("{} cannot be compiled", node.GetTypeKey());
}

std::string ExprWriter::Visit(const IntImmNode& node) {
  if (node.dtype == DataType::Int(32) && node.value >= 0) return std::to_string(node.value);
  if (node.dtype == DataType::Int(64) && node.value >= 0) return fmt::format("{}LL", node.value);
  if (node.value < INT32_MIN)
    return fmt::format("({}){}ULL", ValueType(node.dtype), static_cast<uint64_t>(node.value));
  return fmt::format("({})({})", ValueType(node.dtype), node.value);
}

std::string ExprWriter::Visit(const FloatImmNode& node) {
  const double value = RoundFloat(node.value, node.dtype);
  if (!std::isfinite(value))
    return fmt::format("({})__uint_as_float({:#x}U)", ValueType(node.dtype),
                       std::bit_cast<uint32_t>(static_cast<float>(value)));
  const std::string digits =
      node.dtype.bits() == 64 ? fmt::to_string(value) : fmt::to_string(static_cast<float>(value));
  const std::string text = digits + (digits.find_first_of(".e") == std::string::npos ? ".0" : "") +
                           (node.dtype.bits() == 64 ? "" : "f");
  return std::signbit(value) ? "(" + text + ")" : text;
}

std::string ExprWriter::Visit(const VarNode& node) {
  const auto found = names_.find(&node);
  if (found == names_.end())
    throw InputError("a buffer's layout may not depend on {} on a GPU", node.name);
  return found->second;
}

std::string ExprWriter::Visit(const BufferLoadNode& node) {
  return FromStorage(Element(node.buffer, node.indices[0]), node.dtype);
}

std::string ExprWriter::Visit(const CastNode& node) {
  std::string value = Write(node.value);
  if (node.dtype.is_bool()) return fmt::format("({} != 0)", value);
  // A GPU would saturate where a CPU wraps.
  if (node.value->dtype.is_float() && node.dtype.is_integer() && node.dtype != DataType::Int(32) &&
      node.dtype.bits() <= 32)
    value = "(long long)" + value;
  value = fmt::format("({}){}", ValueType(node.dtype), value);
  return IsHalf(node.dtype) ? Rounded(value, node.dtype) : value;
}

std::string ExprWriter::Fail(const ObjectRef& check) {
  checks_.push_back(check);
  return Helper("fail", fmt::format("fault, {}, 0, 0", checks_.size()));
}

std::string ExprWriter::Visit(const CheckNode& node) {
  const std::string operands = Write(node.value) + (node.limit ? ", " + Write(node.limit) : "");
  Fail(ObjectRef(&node));
  return Helper(node.limit ? "within" : "nonzero",
                fmt::format("fault, {}, {}", checks_.size(), operands));
}

std::string ExprWriter::Division(const BinaryNode& node, const std::string& a,
                                 const std::string& b) {
  const bool is_quotient = node.op == BinaryOp::kDiv || node.op == BinaryOp::kFloorDiv;
  const bool floors = node.op >= BinaryOp::kFloorDiv;
  const char* suffix = node.dtype.bits() == 64 ? "" : "f";
  if (node.dtype.is_float()) {
    if (!floors)
      return is_quotient ? fmt::format("({} / {})", a, b)
                         : fmt::format("fmod{}({}, {})", suffix, a, b);
    const std::string floored =
        fmt::format("floor{}({})", suffix, Rounded(a + " / " + b, node.dtype));
    return is_quotient ? floored : fmt::format("({} - {} * {})", a, floored, b);
  }
  if (!floors || !node.dtype.is_signed())
    return fmt::format("({} {} {})", a, is_quotient ? '/' : '%', b);
  if (const int64_t by = ConstantInt(node.b).value_or(0);
      by > 0 && std::has_single_bit(static_cast<uint64_t>(by)))
    return is_quotient ? fmt::format("({} >> {})", a, std::countr_zero(static_cast<uint64_t>(by)))
                       : fmt::format("({} & ({} - 1))", a, b);
  return Helper(is_quotient ? "floor_div" : "floor_mod", a + ", " + b);
}

std::string ExprWriter::Visit(const BinaryNode& node) {
  using enum BinaryOp;
  const std::string a = Write(node.a);
  const std::string b = Write(node.b);
  if (node.op == kMin || node.op == kMax)
    return Helper(node.op == kMin ? "lesser" : "greater", a + ", " + b);
  if (node.op == kNe && node.a->dtype.is_float()) return Helper("differs", a + ", " + b);
  if (IsLogical(node.op)) return fmt::format("({} {} {})", a, node.op == kAnd ? "&&" : "||", b);
  if (IsDivision(node.op)) return Rounded(Division(node, a, b), node.dtype);
  if (node.op == kShiftLeft || node.op == kShiftRight)
    return Rounded(fmt::format("({} {} ({} & {}))", a, node.op == kShiftLeft ? "<<" : ">>", b,
                               node.dtype.bits() - 1),
                   node.dtype);
  const std::string_view symbol =
      IsBitwise(node.op)
          ? std::string_view("&|^").substr(static_cast<int>(node.op) - static_cast<int>(kBitAnd), 1)
          : Info(node.op).symbol;
  const std::string text = fmt::format("({} {} {})", a, symbol, b);
  return IsComparison(node.op) ? text : Rounded(text, node.dtype);
}

std::string ExprWriter::Maths(const CallNode& node) {
  const char* suffix = node.dtype.bits() == 64 ? "" : "f";
  std::string arguments = Write(node.args[0]);
  if (node.args.size() > 1) arguments += ", " + Write(node.args[1]);
  if (node.op == Intrinsic::kSigmoid)
    return fmt::format("(1 / (1 + exp{}(-{})))", suffix, arguments);
  std::string_view name = ToString(node.op);
  if (node.op == Intrinsic::kRoundTiesAway) name = "round";
  if (node.op == Intrinsic::kRoundTiesEven) name = "nearbyint";
  if (node.op == Intrinsic::kAbs) name = "fabs";
  return fmt::format("{}{}({})", name, suffix, arguments);
}

std::string ExprWriter::Visit(const CallNode& node) {
  if (IsMathFunction(node.op) || (node.op == Intrinsic::kAbs && node.dtype.is_float()))
    return Rounded(Maths(node), node.dtype);
  std::string x = Write(node.args[0]);
  if (IsConditional(node.op))
    return fmt::format("({} ? {} : {})", x, Write(node.args[1]), Write(node.args[2]));
  const DataType from = node.args[0]->dtype;
  const auto as_unsigned = [&] {
    return fmt::format("({}){}", StorageType(DataType::UInt(8 * from.bytes())), x);
  };
  switch (node.op) {
    case Intrinsic::kAbs:
      return Rounded(fmt::format("({0} < 0 ? -{0} : {0})", x), node.dtype);
    case Intrinsic::kNot:
    case Intrinsic::kBitNot:
      return from.is_bool() ? "(!" + x + ")" : Rounded("(~" + x + ")", node.dtype);
    case Intrinsic::kReinterpret:
      return FromStorage(
          Helper(fmt::format("bits_as<{}, {}>", StorageType(node.dtype), StorageType(from)),
                 ToStorage(x, from)),
          node.dtype);
    case Intrinsic::kPopcount:
      return fmt::format("({})__popcll({})", ValueType(node.dtype), as_unsigned());
    case Intrinsic::kClz:
      return fmt::format("({})(__clzll({}) - {})", ValueType(node.dtype), as_unsigned(),
                         64 - from.bits());
    case Intrinsic::kAssume:
    case Intrinsic::kLikely:
      return x;
    default:
      throw InputError("T.{} is not supported on a GPU", ToString(node.op));
  }
}

}  // namespace loopscope::inline backend::cuda_c
