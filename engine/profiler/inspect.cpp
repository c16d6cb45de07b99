#include "profiler/inspect.h"

#include <algorithm>

#include "ir/printer/script.h"
#include "support/text.h"

namespace loopscope::inline profiler {
namespace {

constexpr int kInspectedDepth = 3;
constexpr size_t kInspectedItems = 200;
constexpr int64_t kValuesPerRow = 4;
constexpr size_t kCaptionBytes = 200;

std::vector<Property> Fields(const ObjectRef& object, int depth, int64_t most_values);

std::string ValuesText(const NDArrayNode& tensor, int64_t begin, int64_t end) {
  std::vector<std::string> values;
  for (int64_t i = begin; i < std::min(end, tensor.size()); ++i)
    values.push_back(tensor.ElementText(i));
  return fmt::to_string(fmt::join(values, ", "));
}

Property TensorValues(const NDArrayNode& tensor, int64_t most_values) {
  Property values{"values", ValuesText(tensor, 0, kValuesPerRow)};
  if (tensor.size() <= kValuesPerRow) return values;
  values.value += ", …";
  if (most_values == 0) return values;
  for (int64_t row = 0; row < std::min(tensor.size(), most_values); row += kValuesPerRow) {
    values.children.push_back(
        {fmt::format("[{}]", row), ValuesText(tensor, row, row + kValuesPerRow)});
  }
  if (tensor.size() > most_values)
    values.children.push_back({"…", fmt::format("+{}", tensor.size() - most_values)});
  return values;
}

// Whether the caption says all, or the object has a frame of its own to be inspected through.
bool IsLeaf(const ObjectRef& object) {
  if (const auto* array = object.As<ArrayNode>()) {
    return std::ranges::all_of(
        array->items, [](const ObjectRef& item) { return item.As<PrimExprNode>() != nullptr; });
  }
  return object.As<PrimExprNode>() != nullptr || object.As<StringNode>() != nullptr ||
         object.As<RangeNode>() != nullptr || object.As<BufferRegionNode>() != nullptr ||
         object.As<GraphTypeNode>() != nullptr || object.As<ParamNode>() != nullptr ||
         object.As<StmtNode>() != nullptr || object.As<BaseFuncNode>() != nullptr ||
         object.As<BindingNode>() != nullptr;
}

Property Describe(const Attr& attr, int depth, int64_t most_values) {
  const auto describe = [&]<class T>(const T& value) -> Property {
    if constexpr (!std::is_same_v<T, ObjectRef>) {
      return {attr.key, Abbreviate(fmt::format("{}", value), kCaptionBytes)};
    } else if (!value) {
      return {attr.key, "None"};
    } else {
      const bool expand = depth < kInspectedDepth && !IsLeaf(value);
      return {attr.key, Abbreviate(BriefText(value), kCaptionBytes), value->GetTypeKey(),
              expand ? Fields(value, depth + 1, most_values) : std::vector<Property>()};
    }
  };
  return std::visit(describe, attr.value);
}

std::vector<Property> Fields(const ObjectRef& object, int depth, int64_t most_values) {
  const std::vector<Attr> attrs = ListAttrs(*object);
  std::vector<Property> fields;
  for (size_t i = 0; i < std::min(attrs.size(), kInspectedItems); ++i)
    fields.push_back(Describe(attrs[i], depth, most_values));
  if (attrs.size() > kInspectedItems)
    fields.push_back({"…", fmt::format("+{}", attrs.size() - kInspectedItems)});
  if (const auto* tensor = object.As<NDArrayNode>(); tensor != nullptr && !tensor->is_deferred())
    fields.push_back(TensorValues(*tensor, most_values));
  return fields;
}

}  // namespace

std::vector<Property> Inspect(const ObjectRef& object, int64_t most_values) {
  return Fields(object, 1, most_values);
}

}  // namespace loopscope::inline profiler
