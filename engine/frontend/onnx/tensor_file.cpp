#include "frontend/onnx/tensor_file.h"

#include <onnx/onnx_pb.h>

#include <algorithm>
#include <fstream>

#include "ops/library/common.h"
#include "runtime/npy.h"
#include "runtime/npz.h"
#include "support/file.h"
#include "support/text.h"

namespace loopscope::inline frontend {
namespace {

NDArray ReadExternal(const onnx::TensorProto& proto, const Shape& shape, DataType dtype,
                     const std::filesystem::path& folder) {
  std::map<std::string, std::string> entries{{"offset", "0"}};
  for (const onnx::StringStringEntryProto& entry : proto.external_data())
    entries[entry.key()] = entry.value();
  // By its text, since caches such as Hugging Face's link every file of a model to elsewhere.
  const std::filesystem::path name = std::filesystem::path(entries["location"]).lexically_normal();
  if (folder.empty() || name.empty() || name.is_absolute() || *name.begin() == "..")
    throw InputError("the data of {} is in '{}', which is outside the model's folder", proto.name(),
                     entries["location"]);
  const std::filesystem::path path = folder / name;
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error)
    throw InputError("the data of {} should be in {}: {}", proto.name(), path.string(),
                     error.message());
  const auto offset = static_cast<uintmax_t>(ParseInteger(entries["offset"]).value_or(-1));
  const auto bytes = static_cast<uintmax_t>(CheckedByteCount(shape, dtype.bytes(), proto.name()));
  if (offset > size || bytes > size - offset)
    throw InputError("{} ends before the data of {} does", path.string(), proto.name());
  if (entries.contains("length") && entries["length"] != std::to_string(bytes))
    throw InputError("the data of {} has {} bytes, but {} needs {}", proto.name(),
                     entries["length"], TensorTypeText(dtype, shape), bytes);
  const auto read = [path, offset, written = std::filesystem::last_write_time(path, error)](
                        const NDArrayNode& tensor) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw FileError(path, "read");
    file.seekg(static_cast<std::streamoff>(offset))
        .read(reinterpret_cast<char*>(tensor.data()), std::ssize(tensor.bytes()));
    if (std::error_code ignored;
        !file || std::filesystem::last_write_time(path, ignored) != written)
      throw InputError("the file has changed since it was opened").InFile(path);
  };
  return make_object<NDArrayNode>(read, shape, dtype);
}

// The elements as they lie in memory. A type is stored in a field at least as wide as itself, so
// on this little-endian machine each element is the first bytes of its stored value.
std::string OnnxElementBytes(const onnx::TensorProto& proto, DataType dtype) {
  std::string bytes;
  const auto append = [&](const auto& field) {
    for (const auto& value : field) {
      bytes.append(reinterpret_cast<const char*>(&value),
                   std::min<size_t>(dtype.bytes(), sizeof value));
    }
  };
  append(proto.float_data());
  append(proto.double_data());
  append(proto.int32_data());
  append(proto.int64_data());
  append(proto.uint64_data());
  return bytes;
}

}  // namespace

NDArray DecodeOnnxTensor(std::string_view bytes) {
  onnx::TensorProto proto;
  if (!proto.ParseFromString(std::string(bytes)) || !proto.has_data_type()) {
    throw InputError("this is not an ONNX tensor");
  }
  return DecodeOnnxTensor(proto, {});
}

NDArray DecodeOnnxTensor(const onnx::TensorProto& proto, const std::filesystem::path& folder) {
  const DataType dtype = ops::ElementType(proto.data_type());
  const Shape shape(proto.dims().begin(), proto.dims().end());
  if (proto.data_location() == onnx::TensorProto::EXTERNAL ||
      (!proto.external_data().empty() && proto.raw_data().empty()))
    return ReadExternal(proto, shape, dtype, folder);
  if (!proto.raw_data().empty()) return TensorFromBytes(shape, dtype, proto.raw_data());
  return TensorFromBytes(shape, dtype, OnnxElementBytes(proto, dtype));
}

// An index is a position in the flattened tensor, or has a number for each axis.
NDArray DecodeSparseTensor(const onnx::SparseTensorProto& proto,
                           const std::filesystem::path& folder) {
  const NDArray values = DecodeOnnxTensor(proto.values(), folder);
  const NDArray indices = DecodeOnnxTensor(proto.indices(), folder);
  NDArray dense = Zeros({proto.dims().begin(), proto.dims().end()}, values->dtype());
  const Shape extents = indices->shape().size() == 1 ? Shape{dense->size()} : dense->shape();
  if (indices->size() != values->size() * std::ssize(extents))
    throw InputError("the sparse {} needs an index for each value", proto.values().name());
  const int64_t bytes = values->dtype().bytes();
  for (int64_t value = 0, next = 0; value < values->size(); ++value) {
    int64_t position = 0;
    for (const int64_t extent : extents) {
      const double index = indices->Get(next++);
      if (index < 0 || index >= static_cast<double>(extent))
        throw InputError("the sparse {} has the index {}, which is outside an axis of {}",
                         proto.values().name(), index, extent);
      position = position * extent + static_cast<int64_t>(index);
    }
    std::copy_n(values->data() + value * bytes, bytes, dense->data() + position * bytes);
  }
  return dense;
}

NDArray ReadTensorFile(const std::string& path, const std::string& name) {
  return NamingFile(path, [&] {
    const std::string bytes = ReadFile(path);
    if (IsNpz(bytes)) return DecodeNpz(bytes, name);
    return path.ends_with(".pb") ? DecodeOnnxTensor(bytes) : DecodeNpy(bytes);
  });
}

}  // namespace loopscope::inline frontend
