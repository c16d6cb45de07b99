#include "runtime/npy.h"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "runtime/scalar.h"

namespace loopscope::inline runtime {
namespace {

constexpr std::string_view kNpyMagic = "\x93NUMPY";

// The text between `open` and `close` after `key` in the header, which is a Python dict.
std::string_view HeaderField(std::string_view header, std::string_view key, char open,
                             const char* close) {
  const size_t colon = header.find(':', header.find(key));
  const size_t begin = header.find(open, colon);
  const size_t end =
      begin == std::string_view::npos ? begin : header.find_first_of(close, begin + 1);
  if (end == std::string_view::npos) throw InputError("the .npy header has no '{}'", key);
  return header.substr(begin + 1, end - begin - 1);
}

// NumPy's name for a type, less the byte order: "f4".
std::string NpyTypeCode(DataType type) {
  if (type.is_bool()) return "b1";
  if (type == DataType::BFloat16()) return "V2";  // As the ml_dtypes package saves it.
  const char integer_kind = type.is_signed() ? 'i' : 'u';
  return fmt::format("{}{}", type.is_float() ? 'f' : integer_kind, type.bytes());
}

DataType NpyType(std::string_view descr) {
  if (descr.ends_with("V2")) return DataType::BFloat16();
  for (const int bits : {1, 8, 16, 32, 64}) {
    for (const DataType type : {DataType::UInt(bits), DataType::Int(bits), DataType::Float(bits)}) {
      if (ToString(type) != "void" && !descr.empty() && descr.substr(1) == NpyTypeCode(type))
        return type;
    }
  }
  throw InputError("the .npy element type '{}' is not a bool, an integer or a float", descr);
}

Shape NpyShape(std::string_view text) {
  Shape shape;
  const char* end = text.data() + text.size();
  for (const char* at = text.data(); at != end;) {
    if (*at == ',' || *at == ' ') {
      ++at;
      continue;
    }
    const auto [stop, error] = std::from_chars(at, end, shape.emplace_back());
    if (error != std::errc() || shape.back() < 0)
      throw InputError("the .npy shape ({}) is not valid", text);
    at = stop;
  }
  return shape;
}

// Where the element with row-major index `index` lies in a column-major array.
int64_t ColumnMajorIndex(int64_t index, const Shape& shape) {
  int64_t result = 0;
  for (size_t axis = shape.size(); axis-- > 0;) {
    result = result * shape[axis] + index % shape[axis];
    index /= shape[axis];
  }
  return result;
}

}  // namespace

NDArray DecodeNpy(std::string_view bytes) {
  if (bytes.size() < 12 || !bytes.starts_with(kNpyMagic)) {
    throw InputError("this is not a .npy file; write it with numpy.save");
  }
  const DataType length_type = DataType::UInt(bytes[6] == 1 ? 16 : 32);
  const size_t header_start = 8 + length_type.bytes();
  const auto header_size = static_cast<size_t>(LoadInteger(&bytes[8], length_type));
  if (header_start + header_size > bytes.size()) throw InputError("the .npy header is cut short");
  const std::string_view header = bytes.substr(header_start, header_size);
  const std::string_view data = bytes.substr(header_start + header_size);

  const std::string_view descr = HeaderField(header, "descr", '\'', "'");
  const DataType dtype = NpyType(descr);
  const Shape shape = NpyShape(HeaderField(header, "shape", '(', ")"));
  const bool fortran = HeaderField(header, "fortran_order", ':', ",}").ends_with("True");

  NDArray tensor = TensorFromBytes(shape, dtype, data);
  if (!fortran && descr[0] != '>') return tensor;
  const int width = dtype.bytes();
  for (int64_t i = 0, count = tensor->size(); i < count; ++i) {
    std::byte* element = tensor->data() + i * width;
    std::memcpy(element, &data[(fortran ? ColumnMajorIndex(i, shape) : i) * width], width);
    if (descr[0] == '>') std::reverse(element, element + width);
  }
  return tensor;
}

std::string EncodeNpy(const NDArrayNode& tensor) {
  const DataType dtype = tensor.dtype();
  std::string header =
      fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}{}), }}",
                  dtype.bytes() == 1 ? '|' : '<', NpyTypeCode(dtype),
                  fmt::join(tensor.shape(), ", "), tensor.shape().size() == 1 ? "," : "");
  std::string bytes = std::string(kNpyMagic) + std::string("\1\0\0\0", 4);
  // The format pads the header so that the data starts at a multiple of 64.
  header.append(63 - (bytes.size() + header.size()) % 64, ' ').push_back('\n');
  StoreInteger(&bytes[8], DataType::UInt(16), std::ssize(header));
  bytes += header;
  return bytes.append(reinterpret_cast<const char*>(tensor.data()), tensor.bytes().size());
}

}  // namespace loopscope::inline runtime
