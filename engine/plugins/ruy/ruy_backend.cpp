#include <algorithm>
#include <cstdlib>

#include "plugins/ruy/copies.h"
#include "plugins/ruy/product.h"

#if !__GLIBC_PREREQ(2, 38)
// Debian 13's ruy was compiled against a C library that has this name for `strtol`.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::visibility("hidden")]] long __isoc23_strtol(const char* text, char** end,
                                                              int base) {
  return std::strtol(text, end, base);
}
#endif

namespace loopscope::ruy_backend {
namespace {

using Kind = Primitive::Kind;

Primitive InOwnLayouts(Primitive primitive) {
  Layout& x = primitive.operands[0];
  Layout& weights = primitive.operands[1];
  if (primitive.kind == Kind::kMatMul) {
    x = Layout::RowMajor(x.shape);
    Layout transposed = Layout::RowMajor(weights.shape);
    std::iter_swap(transposed.order.rbegin(), transposed.order.rbegin() + 1);
    weights = weights.HasSameBytes(transposed) ? transposed : Layout::RowMajor(weights.shape);
    primitive.result = Layout::RowMajor(primitive.result.shape);
    return primitive;
  }
  x = Layout::ChannelsLast(x.shape);
  weights = Layout::ChannelsLast(weights.shape);
  primitive.result = Layout::ChannelsLast(primitive.result.shape);
  primitive.is_unfolded = primitive.Unfolding().result.shape != x.shape ||
                          std::ranges::max(primitive.strides) > 1 ||
                          std::ranges::max(primitive.pads) > 0;
  return primitive;
}

// The config is that of onert's backend of this name.
class RuyBackend final : public Library, public BackendConfig {
 public:
  std::string id() override { return "ruy"; }
  bool initialize() override { return true; }
  bool supportPermutation() override { return true; }
  bool supportDynamicTensor() override { return true; }
  bool supportFP16() override { return false; }
  Timer timer() override { return make_object<CpuTimerNode>(); }

  BackendConfig& config() override { return *this; }

  std::vector<LibraryKernel> Offer(const Primitive& primitive) override {
    if (primitive.kind >= Kind::kPermute) {
      const auto copy = [primitive](PackedArgs args, RetValue* /*rv*/) {
        Copy(primitive, DataOf(args[0]), DataOf(args[1]));
      };
      return {{primitive, "a copy for ruy", [copy] { return PackedFunc(copy); }}};
    }
    const bool is_dense = primitive.kind == Kind::kConvolution && primitive.Groups() == 1;
    if (primitive.kind != Kind::kMatMul && !is_dense)
      throw InputError("it runs only products, and plain convolutions without groups");
    for (const Primitive::Step& step : primitive.epilogue) {
      using enum Primitive::Step::Kind;
      if (step.kind == kAccumulate) throw InputError("it cannot add to a result");
      if (step.kind > kClip) throw InputError("it has no activation but clipping");
    }
    const Primitive wanted = InOwnLayouts(primitive);
    return {{wanted, "ruy, " + path_, [wanted] { return CompileProduct(wanted); }}};
  }

 private:
  std::string path_ = PathName();
};

}  // namespace
}  // namespace loopscope::ruy_backend

loopscope::Backend* loopscope_backend_create() { return new loopscope::ruy_backend::RuyBackend; }
