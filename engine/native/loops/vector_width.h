#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace loopscope::native {

/// Tells from x86 or AArch64 instructions how wide a statement runs. Arithmetic decides, since
/// scalar code also copies and clears whole registers; a statement without any goes by its moves.
class VectorWidth {
 public:
  void Add(std::string_view mnemonic, std::string_view operands) {
    const auto uses = [operands](std::string_view text) {
      return operands.find(text) != operands.npos;
    };
    const int bits = uses("zmm") ? 512 : (uses("ymm") ? 256 : (uses("xmm") ? 128 : 0));
    if (bits == 0) return AddOfAArch64(mnemonic, operands);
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
  // A register's first letter gives its width: `v` with an arrangement such as `.4s` for NEON, `z`
  // for SVE, and `h`, `s`, `d` or `q` for 16 to 128 bits. No register of x86 is a letter of those
  // and a digit. SVE's width depends on the processor, and is counted as its least.
  void AddOfAArch64(std::string_view mnemonic, std::string_view operands) {
    if (operands.starts_with("{ ")) operands.remove_prefix(2);
    if (operands.size() < 2 || operands[1] < '0' || operands[1] > '9' ||
        std::string_view("vzhsdq").find(operands[0]) == operands.npos)
      return;
    const std::string_view first = operands.substr(0, operands.find_first_of(", "));
    int bits = operands[0] == 'q' || operands[0] == 'z' ? 128 : 0;
    for (const auto& [arrangement, width] :
         std::to_array<std::pair<std::string_view, int>>({{".2d", 128},
                                                          {".4s", 128},
                                                          {".8h", 128},
                                                          {".16b", 128},
                                                          {".2s", 64},
                                                          {".4h", 64},
                                                          {".8b", 64}})) {
      if (first.ends_with(arrangement)) bits = width;
    }
    if (mnemonic.starts_with("ld") || mnemonic.starts_with("st")) {
      moves_ = std::max(moves_, bits);
      return;
    }
    // Without the letter that says float, signed or unsigned.
    const std::string_view stem = mnemonic.substr(mnemonic.find_first_of("fsu") == 0 ? 1 : 0);
    static constexpr auto kArithmetic =
        std::to_array<std::string_view>({"add", "sub", "mul", "div", "sqrt", "min", "max", "ml",
                                         "mad", "msub", "nm", "dot", "rint", "abs"});
    if (std::ranges::any_of(kArithmetic, [&](std::string_view one) {
          return stem.starts_with(one) || mnemonic.starts_with(one);
        })) {
      arithmetic_ = std::max(arithmetic_, bits);
      ++operations_;
    }
  }

  static constexpr int kOperationsPerCall = 16;

  int operations_ = 0;  // Less what the calls are worth.
  int arithmetic_ = -1;
  int moves_ = -1;
  std::optional<int> calls_;
};

}  // namespace loopscope::native
