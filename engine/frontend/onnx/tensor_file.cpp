#include "frontend/onnx/tensor_file.h"

#include <onnx/onnx_pb.h>

#include <algorithm>

namespace loopscope {
namespace {

DataType OnnxElementType(int code) {
  switch (code) {
    case onnx::TensorProto::BOOL:
      return DataType::Bool();
    case onnx::TensorProto::INT8:
      return DataType::Int(8);
    case onnx::TensorProto::INT16:
      return DataType::Int(16);
    case onnx::TensorProto::INT32:
      return DataType::Int(32);
    case onnx::TensorProto::INT64:
      return DataType::Int(64);
    case onnx::TensorProto::UINT8:
      return DataType::UInt(8);
    case onnx::TensorProto::UINT16:
      return DataType::UInt(16);
    case onnx::TensorProto::UINT32:
      return DataType::UInt(32);
    case onnx::TensorProto::UINT64:
      return DataType::UInt(64);
    case onnx::TensorProto::FLOAT16:
      return DataType::Float(16);
    case onnx::TensorProto::FLOAT:
      return DataType::Float(32);
    case onnx::TensorProto::DOUBLE:
      return DataType::Float(64);
    default:
      throw InputError("ONNX's element type {} is not supported", code);
  }
}

// The elements as they lie in memory. A type is stored in a field at least as wide as itself, so
// on this little-endian machine each element is the first bytes of its stored value.
std::string OnnxElementBytes(const onnx::TensorProto& proto, DataType dtype) {
  std::string bytes = proto.raw_data();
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
  const DataType dtype = OnnxElementType(proto.data_type());
  const Shape shape(proto.dims().begin(), proto.dims().end());
  return TensorFromBytes(shape, dtype, OnnxElementBytes(proto, dtype));
}

}  // namespace loopscope
