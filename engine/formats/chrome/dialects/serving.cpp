#include <re2/re2.h>

#include "formats/chrome/dialects/dialect.h"

// vLLM and SGLang put a range around each step of a language model, whose name says what the batch
// holds:
//   execute_context_2(6144)_generation_3(3)          requests and tokens, for prefill and decode
//   execute_32_context_0(sq0...)_generation_32(...)  all tokens first, then the requests
//   step[EXTEND bs=15 toks=15360], step[DECODE bs=32], step[MIXED bs=9 toks=900]

namespace loopscope::inline formats {
namespace {

std::optional<int64_t> NumberIn(const std::string& name, const RE2& pattern) {
  int32_t number = 0;
  return RE2::PartialMatch(name, pattern, &number) ? std::optional<int64_t>(number) : std::nullopt;
}

// The detailed form sums, over the requests, the lengths of the queries (sq), those of the keys
// (sk), and their products. A prefill's causal mask hides half of the queries' own square.
std::optional<AttentionLoad> VllmAttention(const std::string& name) {
  static const RE2 kSums(R"(context_\d+\(sq\d+sk(\d+)sqsq(\d+)sqsk(\d+)\))"
                         R"(_generation_\d+\(sq\d+sk(\d+)sqsq\d+sqsk(\d+)\))");
  double prefill_keys = 0;
  double prefill_squares = 0;
  double prefill_pairs = 0;
  double decode_keys = 0;
  double decode_pairs = 0;
  if (!RE2::PartialMatch(name, kSums, &prefill_keys, &prefill_squares, &prefill_pairs, &decode_keys,
                         &decode_pairs))
    return std::nullopt;
  return AttentionLoad{prefill_pairs - prefill_squares / 2 + decode_pairs,
                       prefill_keys + decode_keys};
}

std::optional<StepPhase> VllmPhase(const std::string& name) {
  static const RE2 kBatch(R"(^execute_(?:\d+_)?context_(\d+)\(.*_generation_(\d+)\()");
  static const RE2 kAllTokens(R"(^execute_(\d+)_)");
  static const RE2 kPrefillTokens(R"(context_\d+\((\d+))");
  static const RE2 kDecodeTokens(R"(generation_\d+\((\d+))");
  int32_t prefill = 0;
  int32_t decode = 0;
  if (!RE2::PartialMatch(name, kBatch, &prefill, &decode) || (prefill == 0 && decode == 0))
    return std::nullopt;
  const std::string_view phase =
      prefill == 0 ? StepPhase::kDecode : (decode == 0 ? StepPhase::kPrefill : StepPhase::kMixed);
  const int64_t tokens = NumberIn(name, kAllTokens)
                             .value_or(NumberIn(name, kPrefillTokens).value_or(0) +
                                       NumberIn(name, kDecodeTokens).value_or(0));
  return StepPhase{kNoSlice, std::string(phase), prefill, decode, tokens, VllmAttention(name)};
}

std::optional<StepPhase> SglangPhase(const std::string& name) {
  static const RE2 kRequests(R"(\bbs=(\d+))");
  static const RE2 kTokens(R"(\btoks=(\d+))");
  const std::optional<int64_t> requests = NumberIn(name, kRequests);
  const std::optional<int64_t> tokens = NumberIn(name, kTokens);
  if (StartsWithAnyOf(name, {"step[EXTEND", "step[PREFILL", "step[SPLIT_PREFILL"}))
    return StepPhase{kNoSlice, std::string(StepPhase::kPrefill), requests, 0, tokens};
  if (StartsWithAnyOf(name, {"step[DECODE", "step[TARGET_VERIFY"}))
    return StepPhase{kNoSlice, std::string(StepPhase::kDecode), 0, requests,
                     tokens ? tokens : requests};
  if (name.starts_with("step[MIXED"))
    return StepPhase{kNoSlice, std::string(StepPhase::kMixed), {}, {}, tokens};
  return std::nullopt;
}

void DescribeServing(Trace& trace) {
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (trace.Kind(slice) != SliceKind::kAnnotation) continue;
    const std::string& name = trace.Name(slice);
    std::optional<StepPhase> phase;
    if (name.starts_with("execute_")) phase = VllmPhase(name);
    if (name.starts_with("step[")) phase = SglangPhase(name);
    if (!phase) continue;
    phase->slice = slice;
    trace.slices.purpose[slice] = Purpose::kStep;
    trace.meaning.phases.push_back(std::move(*phase));
  }
}

}  // namespace

// As in "capture_32_FULL".
std::optional<int64_t> CapturedTokensOf(std::string_view name) {
  static const RE2 kSize(R"(^capture_(\d+)(?:_|$))");
  return name.starts_with("capture_") ? NumberIn(std::string(name), kSize) : std::nullopt;
}

const Dialect kServingDialect{
    [](const Draft& draft) { return draft.HasCategory({"user_annotation", "cpu_op"}); }, nullptr,
    DescribeServing};

}  // namespace loopscope::inline formats
