#include "formats/chrome/dialects/pytorch_inputs.h"

#include <cmath>
#include <numeric>

#include "formats/chrome/dialects/dialect.h"
#include "support/json_scanner.h"
#include "support/text.h"

namespace loopscope::inline formats {
namespace {

// A list of tensors has a list of shapes, which gives no numbers here.
std::vector<double> NumbersOfList(const Json& list) {
  std::vector<double> numbers;
  if (!list.is_array()) return numbers;
  for (const Json& number : list) {
    if (!number.is_number() || number < 0) return {};
    numbers.push_back(number.get<double>());
  }
  return numbers;
}

Json ItemOf(const Json& args, const char* key, size_t index) {
  const auto list = args.find(key);
  return list != args.end() && list->is_array() && index < list->size() ? (*list)[index] : Json("");
}

}  // namespace

double PyTorchInput::elements() const {
  return std::accumulate(dims.begin(), dims.end(), 1.0, std::multiplies());
}

double PyTorchInput::stored_elements() const {
  if (strides.size() != dims.size() || elements() == 0) return elements();
  double count = 1;
  for (size_t axis = 0; axis < dims.size(); ++axis) count *= strides[axis] == 0 ? 1 : dims[axis];
  return count;
}

double PyTorchInput::element_bytes() const {
  if (type == "c10::complex<double>") return 16;
  if (IsAnyOf(type, {"double", "long", "long int", "long long", "__int64", "c10::complex<float>"}))
    return 8;
  if (IsAnyOf(type, {"float", "int", "unsigned int"})) return 4;
  if (IsAnyOf(type, {"c10::Half", "c10::BFloat16", "short", "short int"})) return 2;
  if (IsAnyOf(type, {"bool", "signed char", "unsigned char"}) ||
      StartsWithAnyOf(type, {"c10::Float8", "c10::Float4"}))
    return 1;
  return NAN;
}

Precision PyTorchInput::precision() const {
  using enum Precision;
  if (type == "double") return kFloat64;
  if (type == "float") return kFloat32;
  if (type == "c10::Half") return kFloat16;
  if (type == "c10::BFloat16") return kBfloat16;
  if (type.starts_with("c10::Float8")) return kFloat8;
  return type == "signed char" ? kInt8 : kUnknown;
}

std::optional<bool> PyTorchInput::Flag() const {
  if (value != "True" && value != "False") return std::nullopt;
  return value == "True";
}

std::vector<double> PyTorchInput::Numbers() const {
  std::string list = value;
  std::erase_if(list, [](char c) { return c == '[' || c == ']'; });
  std::vector<double> numbers;
  for (const std::string& item : SplitList(list, ',')) {
    const std::optional<double> number =
        IsAnyOf(item, {"True", "False"}) ? (item == "True" ? 1 : 0) : ParseNumber(item);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

PyTorchInputs::PyTorchInputs(std::string_view args, std::string_view dims)
    : args_(Json::parse(args, nullptr, false)) {
  if (!args_.is_object()) args_ = Json::object();
  const Json shapes =
      args_.value("Input Dims", args_.value("Input dims", Json::parse(dims, nullptr, false)));
  if (!shapes.is_array()) return;
  dims_ = JsonText(shapes);
  for (size_t index = 0; index < shapes.size(); ++index) {
    inputs_.push_back({NumbersOfList(shapes[index]),
                       NumbersOfList(ItemOf(args_, "Input Strides", index)),
                       ValueText(ItemOf(args_, "Input type", index)),
                       ValueText(ItemOf(args_, "Concrete Inputs", index))});
  }
}

const PyTorchInput& PyTorchInputs::operator[](size_t index) const {
  static const PyTorchInput kMissing;
  return index < inputs_.size() ? inputs_[index] : kMissing;
}

std::optional<double> PyTorchInputs::Positive(const std::string& key) const {
  const std::optional<double> number = ParseNumber(Text(key));
  return number > 0 ? number : std::nullopt;
}

std::string PyTorchInputs::Text(const std::string& key) const {
  return ValueText(args_.value(key, Json("")));
}

std::string ReadPyTorchSignature(std::string_view args) {
  std::string signature;
  if (!Contains(args, "Input ") && !Contains(args, "kernel_")) return signature;
  ForEachMember(args, [&](std::string_view key, std::string_view value) {
    if (StartsWithAnyOf(key, {"Input ", "Concrete ", "kernel_flop", "kernel_num_gb"}))
      signature += value;
  });
  return signature;
}

}  // namespace loopscope::inline formats
