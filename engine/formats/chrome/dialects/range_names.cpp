#include <re2/re2.h>

#include "formats/chrome/dialects/dialect.h"
#include "support/text.h"

// The names that people give to their own ranges, such as `## forward ##` or `load_batch`.

namespace loopscope::inline formats {
namespace {

Purpose PurposeOfRangeName(std::string_view name) {
  using enum Purpose;
  // An `upload_batch` is a copy to the device, which no loader's workers would speed up.
  static const RE2 kData(
      R"(data[ _]?load|((^|[^p]|[^u]p)load|next|get|fetch|wait[ _]for)[ _]?(batch|data)|^\W*(data|loader)\W*$)");
  static const RE2 kSaving(R"((save|write)[ _]?(checkpoint|ckpt)|checkpoint[ _]?sav)");
  // FSDP's `RegisterPostBackwardFunction` and its like set up a hook for a phase, outside it.
  static const RE2 kHook(R"(register_?(pre|post|full)?_?(for|back)ward)");
  const std::string lower = Lowered(name);
  if (RE2::PartialMatch(lower, kHook)) return kNone;
  const bool is_forward = ContainsAnyOf(lower, {"forward", "fwd"});
  const bool is_backward = ContainsAnyOf(lower, {"backward", "bwd"});
  if (is_forward || is_backward)
    return is_forward == is_backward ? kNone : (is_forward ? kForward : kBackward);
  if (ContainsAnyOf(lower, {"optimizer", "optimiser", "zero_grad"})) return kOptimizer;
  if (RE2::PartialMatch(lower, kData)) return kDataLoading;
  return RE2::PartialMatch(lower, kSaving) ? kCheckpointing : kNone;
}

void LabelRangeName(SliceLabel& label, SliceArgs& args) {
  if (label.purpose != Purpose::kNone || Contains(label.name, "::")) return;
  if (label.kind == SliceKind::kAnnotation && label.category != "function") {
    label.purpose = PurposeOfRangeName(label.name);
  } else if (label.kind == SliceKind::kOperator && label.category.empty() &&
             !args.Value(label.example, "step_num").empty()) {
    label.kind = SliceKind::kAnnotation;
    label.purpose = Purpose::kStep;
  }
}

}  // namespace

const Dialect kRangeNamesDialect{[](const Draft&) { return true; }, LabelRangeName, nullptr};

}  // namespace loopscope::inline formats
