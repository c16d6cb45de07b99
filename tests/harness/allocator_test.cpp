// Tensors are aligned, and share the allocator's pages with small objects. No block may overlap
// another. This is a program of its own, since the other tests replace `new` to count its calls.

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <new>
#include <random>
#include <span>
#include <vector>

int main() {
  constexpr std::align_val_t kTensorAlignment{64};
  constexpr int kReplacements = 1'000'000;
  std::vector<std::span<uint8_t>> blocks(20'000);
  const auto is_tensor = [](size_t index) { return index % 8 == 0; };
  int overwritten = 0;
  const auto release = [&](size_t index) {
    const auto is_intact = [index](uint8_t byte) { return byte == static_cast<uint8_t>(index); };
    overwritten += std::ranges::all_of(blocks[index], is_intact) ? 0 : 1;
    if (is_tensor(index)) {
      operator delete(blocks[index].data(), kTensorAlignment);
    } else {
      operator delete(blocks[index].data());
    }
  };

  std::mt19937 random(1);
  for (int step = 0; step < kReplacements; ++step) {
    const size_t index = random() % blocks.size();
    release(index);
    // With the room that its alignment takes, a tensor is as large as the other blocks.
    const size_t size = (is_tensor(index) ? 80 : 144) + random() % 17;
    void* block = is_tensor(index) ? operator new(size, kTensorAlignment) : operator new(size);
    std::memset(block, static_cast<uint8_t>(index), size);
    blocks[index] = {static_cast<uint8_t*>(block), size};
  }
  for (size_t index = 0; index < blocks.size(); ++index) release(index);
  std::printf("%d blocks were overwritten\n", overwritten);
  return overwritten == 0 ? 0 : 1;
}
