#include "backend/cuda_c/cuda_call.h"

#include <bit>

#include "backend/run_errors.h"

namespace loopscope::cuda_c {

// A narrow parameter is the first bytes of its word.
static_assert(std::endian::native == std::endian::little);

CudaCall::CudaCall(const CudaSource& source, PackedArgs args, std::span<const NDArray> constants,
                   const std::shared_ptr<MemoryPool>& pool) {
  const std::vector<Var>& vars = source.signature.vars();
  words_.reserve(vars.size() + source.buffers.size());
  words_.resize(vars.size());
  source.signature.Bind(args, words_);
  for (size_t i = 0; i < vars.size(); ++i) {
    const DataType dtype = vars[i]->dtype;
    if (dtype.is_integer()) sizes_[vars[i].get()] = words_[i];
    if (dtype.is_float() && dtype.bits() < 64)
      words_[i] = std::bit_cast<uint32_t>(static_cast<float>(std::bit_cast<double>(words_[i])));
  }
  for (size_t i = 0; i < source.buffers.size(); ++i) {
    NDArray tensor = constants[i];
    if (!tensor) {
      Shape shape;
      for (const PrimExpr& extent : source.buffers[i].extents)
        shape.push_back(EvaluateSize(extent, sizes_));
      tensor = scratch_.emplace_back(
          make_object<NDArrayNode>(std::move(shape), source.buffers[i].dtype, pool));
    }
    words_.push_back(std::bit_cast<int64_t>(tensor->data()));
  }
  addresses_.reserve(words_.size());
  for (int64_t& word : words_) addresses_.push_back(&word);
}

std::optional<std::array<int64_t, 3>> CudaCall::Grid(const CudaLaunch& launch) const {
  std::array<int64_t, 3> grid{};
  for (size_t axis = 0; axis < grid.size(); ++axis) {
    grid[axis] = EvaluateSize(launch.grid[axis], sizes_);
    if (grid[axis] <= 0 || launch.block[axis] <= 0) return std::nullopt;
  }
  return grid;
}

void ThrowAnyFault(const CudaSource& source, const NDArrayNode& fault) {
  const auto* words = reinterpret_cast<const int64_t*>(fault.data());
  if (words[0] != 0) throw FailureOf(source.checks.at(words[0] - 1), words[1], words[2]);
}

}  // namespace loopscope::cuda_c
