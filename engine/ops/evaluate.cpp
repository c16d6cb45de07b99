#include "ops/evaluate.h"

#include "object/registry.h"
#include "ops/schedule.h"

namespace loopscope::ops {

void FoldIfSmall(const Tensor& tensor) {
  constexpr int64_t kMaxWork = 4096;
  if (static_cast<double>(tensor.size()) *
              static_cast<double>(std::max<int64_t>(Product(tensor->reduced_shape), 1)) >
          kMaxWork ||
      !std::ranges::all_of(tensor->inputs, [&](const Tensor& input) {
        // A procedure's work follows its inputs too.
        return input->value && (!tensor->procedure || input.size() <= kMaxWork);
      }))
    return;
  const IRBuilder builder;
  SourceWriter source = SourceWriter::Silent();
  BuildKernel({.result = tensor, .loops = tensor, .body = tensor->body, .inputs = tensor->inputs},
              "constant", source);
  const NDArray value = Zeros(tensor.shape(), tensor.dtype());
  std::vector<PackedValue> args{PackedValue(builder.results()[0])};
  for (const Tensor& input : tensor->inputs) args.emplace_back(input->value);
  args.emplace_back(value);
  RetValue ignored;
  Registry::Get(kInterpretFunction).CallPacked(args, &ignored);
  tensor->value = value;
}

}  // namespace loopscope::ops
