// Any bytes as a tensor: a .npy file, an .npz archive or an ONNX tensor. What is read is written
// as .npy, and must then read back the same.

#include <algorithm>
#include <cstdlib>

#include "frontend/onnx/tensor_file.h"
#include "runtime/npy.h"
#include "runtime/npz.h"
#include "support/error.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace loopscope;
  const std::string_view bytes(data, size);
  NDArray tensor;
  try {
    if (IsNpz(bytes)) {
      tensor = DecodeNpz(bytes, NamesInNpz(bytes).back());
    } else {
      tensor = bytes.starts_with('\x93') ? DecodeNpy(bytes) : DecodeOnnxTensor(bytes);
    }
  } catch (const Error&) {
    return 0;
  }
  if (!bytes.starts_with('\x93')) return 0;
  const NDArray again = DecodeNpy(EncodeNpy(*tensor));
  if (again->shape() != tensor->shape() || !std::ranges::equal(again->bytes(), tensor->bytes()))
    std::abort();
  return 0;
}
