#include "backend/accelerator.h"

#include "passes/kernel_traits.h"

namespace loopscope::inline backend {

NDArray Accelerator::Upload(const NDArray& tensor, std::shared_ptr<MemoryPool> into) {
  NDArray copy = make_object<NDArrayNode>(tensor->shape(), tensor->dtype(), std::move(into));
  Copy(tensor, copy);
  config().sync();
  return copy;
}

NDArray Accelerator::Download(const NDArray& tensor) {
  NDArray copy = make_object<NDArrayNode>(tensor->shape(), tensor->dtype());
  Copy(tensor, copy);
  config().sync();
  return copy;
}

PackedFunc Accelerator::OnHostTensors(const PrimFunc& kernel, PackedFunc code) {
  return PackedFunc([this, name = kernel->name, code = std::move(code),
                     uses = AnalyseKernel(kernel).params](PackedArgs args, RetValue* rv) {
    std::vector<PackedValue> values(args.begin(), args.end());
    std::vector<NDArray> copies(args.size());
    for (size_t i = 0; i < args.size(); ++i) {
      if (args[i].Is<NDArray>())
        values[i] = copies[i] =
            AllocatingFor(name, [&] { return Upload(args[i].As<NDArray>(), pool()); });
    }
    code.CallPacked(values, rv);
    for (size_t i = 0; i < args.size(); ++i) {
      if (uses[i].written) Copy(copies[i], args[i].As<NDArray>());
    }
    config().sync();
  });
}

}  // namespace loopscope::inline backend
