#include "frontend/tvmscript/value.h"

#include "frontend/tvmscript/arithmetic.h"
#include "ir/make_expr.h"
#include "runtime/scalar.h"

namespace loopscope::inline frontend::tvmscript {
namespace {

void FlattenLiteral(const Value& value, const Shape& shape, size_t axis,
                    std::vector<PrimExpr>& elements) {
  const auto* list = value.If<List>();
  const auto* text = value.If<std::string>();  // As TVM prints an infinity.
  if (axis == shape.size())
    return elements.push_back(text != nullptr ? FloatImm(ParseReal(*text)) : value.ToExpr());
  if (list == nullptr || std::ssize(*list) != shape[axis])
    throw InputError("the constant's rows differ in length");
  for (const Value& item : *list) FlattenLiteral(item, shape, axis + 1, elements);
}

}  // namespace

void Value::Reject(std::string_view expected) const {
  std::string found = "something else";
  if (If<std::monostate>() != nullptr) found = "None";
  if (If<int64_t>() != nullptr || If<double>() != nullptr || If<bool>() != nullptr)
    found = "a number";
  if (If<List>() != nullptr) found = "a list";
  if (If<Thread>() != nullptr) found = "a thread that has not been launched";
  if (const auto* text = If<std::string>()) found = fmt::format("the string \"{}\"", *text);
  if (const auto* symbol = If<Symbol>()) found = symbol->name;
  if (const auto* buffer = IfNode<BufferNode>()) found = "the buffer " + buffer->name;
  if (IfNode<BufferRegionNode>() != nullptr || IfNode<RangeNode>() != nullptr) found = "a slice";
  if (const auto* expr = IfNode<PrimExprNode>()) {
    found =
        expr->dtype.is_void() ? "an unknown value" : "an expression of " + ToString(expr->dtype);
  }
  // What is wrong with an unknown part says more than that it is unknown.
  if (const auto* unknown = IfNode<UnknownExprNode>()) throw InputError("{}", unknown->reason);
  throw InputError("expected {}, but found {}", expected, found);
}

PrimExpr Value::ToExpr() const {
  if (const auto* expr = IfNode<PrimExprNode>()) return PrimExpr(expr);
  if (const auto* flag = If<bool>()) return BoolImm(*flag);
  if (const auto* integer = If<int64_t>()) return IntImm(*integer);
  if (const auto* real = If<double>()) return FloatImm(*real);
  if (const auto* text = If<std::string>()) return StringImm(*text);
  if (const auto* region = IfNode<BufferRegionNode>()) return VectorLoad(BufferRegion(region));
  Reject("a scalar");
}

PrimExpr VectorLoad(const BufferRegion& region, int64_t step) {
  Array<PrimExpr> indices;
  for (const Range& range : region->ranges) {
    if (!range->end) {
      indices.push_back(range->begin);
      continue;
    }
    const std::optional<int64_t> extent = ConstantDifference(range->end, range->begin);
    if (!extent || step <= 0) throw InputError("a slice that is a value needs a fixed length");
    indices.push_back(
        Call(Intrinsic::kRamp, {range->begin, IntImm(step), IntImm((*extent - 1) / step + 1)}));
  }
  return BufferLoad(region->buffer, indices);
}

List Value::ToList() const { return If<List>() != nullptr ? *If<List>() : List{*this}; }

Array<PrimExpr> Value::ToExprs() const {
  Array<PrimExpr> exprs;
  for (const Value& item : ToList()) exprs.push_back(item.ToExpr());
  return exprs;
}

int64_t Value::ToInteger() const {
  if (const auto* integer = If<int64_t>()) return *integer;
  if (const auto* imm = IfNode<IntImmNode>()) return imm->value;
  Reject("a constant integer");
}

bool Value::ToBool() const { return If<bool>() != nullptr ? *If<bool>() : ToInteger() != 0; }

const std::string& Value::ToText() const {
  if (const auto* text = If<std::string>()) return *text;
  Reject("a string");
}

DataType Value::ToDataType() const {
  if (const auto* declaration = If<Declaration>()) return declaration->dtype;
  const auto* symbol = If<Symbol>();
  const std::string name =
      symbol != nullptr ? symbol->name.substr(symbol->name.find('.') + 1) : ToText();
  if (const auto dtype = DataType::Parse(name)) return *dtype;
  throw InputError("{} is not a known data type", name);
}

BufferRegion Value::ToRegion() const {
  if (const auto* region = IfNode<BufferRegionNode>()) return BufferRegion(region);
  Array<Range> ranges;
  if (const auto* load = IfNode<BufferLoadNode>()) {
    for (const PrimExpr& index : load->indices) ranges.push_back(MakeRange(index));
    return MakeRegion(load->buffer, ranges);
  }
  const auto* buffer = IfNode<BufferNode>();
  if (buffer == nullptr) Reject("a part of a buffer");
  for (const PrimExpr& extent : buffer->shape) ranges.push_back(MakeRange(IntImm(0), extent));
  return MakeRegion(Buffer(buffer), ranges);
}

ObjectRef Value::ToAnnotation() const {
  if (const auto* text = If<std::string>()) return String(*text);
  if (If<Dict>() != nullptr) return ToAnnotations();
  if (If<std::monostate>() != nullptr) return Verbatim("None");
  if (const auto* buffer = IfNode<BufferNode>()) return Buffer(buffer);
  if (const auto* list = If<List>()) {
    Array<ObjectRef> items;
    for (const Value& item : *list) items.push_back(item.ToAnnotation());
    return items;
  }
  return ToExpr();
}

Annotations Value::ToAnnotations() const {
  const auto* dict = If<Dict>();
  if (dict == nullptr) Reject("a dictionary");
  Annotations annotations;
  for (size_t i = 0; i < dict->keys.size(); ++i)
    annotations.Set(dict->keys[i], dict->values[i].ToAnnotation());
  return annotations;
}

NDArray Value::ToTensor(DataType dtype) const {
  Shape shape;
  for (const List* list = If<List>(); list != nullptr;
       list = list->empty() ? nullptr : list->front().If<List>()) {
    shape.push_back(std::ssize(*list));
  }
  std::vector<PrimExpr> elements;
  FlattenLiteral(*this, shape, 0, elements);
  if (dtype.is_void()) {
    dtype = elements.empty() ? DataType::Float(32) : DataType::Bool();
    for (const PrimExpr& element : elements) dtype = CommonType(dtype, element->dtype);
  }
  NDArray tensor = make_object<NDArrayNode>(shape, dtype);
  for (int64_t i = 0; i < std::ssize(elements); ++i) {
    const PrimExpr element = Cast(dtype, elements[i]);
    if (const auto* real = element.As<FloatImmNode>()) {
      tensor->Set(i, real->value);
    } else {
      StoreInteger(tensor->data() + i * dtype.bytes(), dtype, Value(element).ToInteger());
    }
  }
  return tensor;
}

const Value* Arguments::Optional(size_t position, std::string_view keyword) {
  for (size_t i = 0; i < items_.size(); ++i) {
    Item& item = items_[i];
    if (item.keyword.empty() ? i != position : item.keyword != keyword) continue;
    item.used = true;
    return item.value.If<std::monostate>() != nullptr ? nullptr : &item.value;
  }
  return nullptr;
}

const Value& Arguments::Required(size_t position, std::string_view keyword) {
  const Value* value = Optional(position, keyword);
  if (value == nullptr) throw InputError("{} needs its argument '{}'", callee_, keyword);
  return *value;
}

List Arguments::Positional() {
  List values;
  for (Item& item : items_) {
    if (!item.keyword.empty()) continue;
    item.used = true;
    values.push_back(item.value);
  }
  return values;
}

Annotations Arguments::RemainingKeywords() {
  Annotations keywords;
  for (Item& item : items_) {
    if (item.used || item.keyword.empty()) continue;
    item.used = true;
    keywords.Set(item.keyword, item.value.ToAnnotation());
  }
  return keywords;
}

void Arguments::RequireAllUsed() const {
  for (const Item& item : items_) {
    if (item.used) continue;
    if (item.keyword.empty()) throw InputError("{} has too many arguments", callee_);
    throw InputError("the argument '{}' of {} is not supported", item.keyword, callee_);
  }
}

}  // namespace loopscope::inline frontend::tvmscript
