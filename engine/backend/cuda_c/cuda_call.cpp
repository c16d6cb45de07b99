#include "backend/cuda_c/cuda_call.h"

#include <bit>

#include "backend/run_errors.h"
#include "ir/make_expr.h"

namespace loopscope::inline backend::cuda_c {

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

bool GridMayNotFit(const CudaSource& source) {
  return std::ranges::any_of(source.launches, [](const CudaLaunch& launch) {
    return !ConstantInt(launch.grid[1]) || !ConstantInt(launch.grid[2]);
  });
}

std::optional<std::string> GridRefusal(const CudaSource& source, PackedArgs args) {
  const std::vector<Var>& vars = source.signature.vars();
  std::vector<int64_t> slots(vars.size());
  source.signature.Bind(args, slots);
  SizeBindings sizes;
  for (size_t i = 0; i < vars.size(); ++i) sizes[vars[i].get()] = slots[i];
  for (const CudaLaunch& launch : source.launches) {
    for (const size_t axis : {1, 2}) {
      if (const int64_t extent = EvaluateSize(launch.grid[axis], sizes); extent > kMaxBlocksOnYOrZ)
        return fmt::format("blockIdx.{} has the extent {}, and cannot have one over {}",
                           "xyz"[axis], extent, kMaxBlocksOnYOrZ);
    }
  }
  return std::nullopt;
}

void ThrowAnyFault(const CudaSource& source, const NDArrayNode& fault) {
  const auto* words = reinterpret_cast<const int64_t*>(fault.data());
  if (words[0] != 0) throw FailureOf(source.checks.at(words[0] - 1), words[1], words[2]);
}

}  // namespace loopscope::inline backend::cuda_c
