#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace loopscope::native {

/// Tells from x86 instructions how wide a statement runs. Arithmetic decides, since scalar code
/// also copies and clears whole registers; a statement without any goes by its moves.
class VectorWidth {
 public:
  void Add(std::string_view mnemonic, std::string_view operands) {
    const auto uses = [operands](std::string_view text) {
      return operands.find(text) != operands.npos;
    };
    const int bits = uses("zmm") ? 512 : (uses("ymm") ? 256 : (uses("xmm") ? 128 : 0));
    if (bits == 0) return;
    if (mnemonic.starts_with('v')) mnemonic.remove_prefix(1);
    const bool is_integer = mnemonic.starts_with('p');
    if (is_integer) mnemonic.remove_prefix(1);
    const bool is_packed = is_integer || mnemonic.ends_with("ps") || mnemonic.ends_with("pd") ||
                           mnemonic.ends_with("ph");
    static constexpr auto kArithmetic =
        std::to_array<std::string_view>({"add", "sub", "mul", "div", "sqrt", "min", "max", "fm",
                                         "fnm", "madd", "dp", "rndscale", "round", "abs", "avg"});
    if (std::ranges::any_of(kArithmetic,
                            [&](std::string_view stem) { return mnemonic.starts_with(stem); })) {
      arithmetic_ = std::max(arithmetic_, is_packed ? bits : 0);
      ++operations_;
    } else if (mnemonic.starts_with("mov") && uses("[")) {
      moves_ = std::max(moves_, uses("mmword") ? bits : 0);
    }
  }

  /// The time of a statement that calls a function goes to that function, so its width decides,
  /// unless one call serves a long run of arithmetic.
  void AddCall(int bits) {
    calls_ = std::min(calls_.value_or(bits), bits);
    operations_ -= kOperationsPerCall;
  }

  bool has_arithmetic() const { return arithmetic_ >= 0; }
  /// 0 for scalar code. Nothing if these instructions do not tell, as those that count a loop.
  std::optional<int> bits() const {
    if (calls_ && operations_ <= 0) return calls_;
    if (arithmetic_ >= 0) return arithmetic_;
    return moves_ >= 0 ? std::optional(moves_) : std::nullopt;
  }

 private:
  static constexpr int kOperationsPerCall = 16;

  int operations_ = 0;  // Less what the calls are worth.
  int arithmetic_ = -1;
  int moves_ = -1;
  std::optional<int> calls_;
};

}  // namespace loopscope::native
