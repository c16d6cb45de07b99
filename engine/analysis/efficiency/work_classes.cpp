#include "analysis/efficiency/work_classes.h"

namespace loopscope::inline analysis {
namespace {

// A kernel's name usually decides. But libraries run a convolution or attention as a GEMM, and a
// copy or a normalisation as a generic loop, and then the operator knows better.
WorkClass CombinedClass(WorkClass of_kernel, WorkClass of_operator) {
  using enum WorkClass;
  const bool is_generic_loop = of_kernel == kElementwise || of_kernel == kReduction;
  const bool operator_decides =
      of_kernel == kOther || (IsMatrixWork(of_kernel) && IsMatrixWork(of_operator)) ||
      (is_generic_loop && (of_operator == kNormalisation || of_operator == kCopy));
  return operator_decides ? of_operator : of_kernel;
}

}  // namespace

const char* ClassKey(WorkClass work_class) {
  constexpr std::array kKeys{"gemm",          "attention",   "convolution",
                             "normalisation", "elementwise", "reduction",
                             "communication", "copy",        "other"};
  return kKeys.at(static_cast<size_t>(work_class));
}

WorkClassifier::WorkClassifier(const Analysis& analysis)
    : analysis_(analysis),
      trace_(analysis.trace()),
      kernels_(analysis.names().size()),
      operators_(analysis.names().size()) {
  for (SliceId slice = 0; analysis.devices().empty() && !knows_operators_ && slice < trace_.size();
       ++slice)
    knows_operators_ =
        analysis.Kind(slice) == SliceKind::kOperator && TypeOfOperator(slice).has_formula;
}

KernelType WorkClassifier::TypeOfKernel(SliceId slice) {
  std::optional<KernelType>& known = kernels_[analysis_.names().IdOf(slice)];
  if (known) return *known;
  const FactReaders* facts = trace_.meaning.facts;
  return known.emplace(facts != nullptr ? facts->kernel_type(trace_.Name(slice)) : KernelType());
}

OperatorType WorkClassifier::TypeOfOperator(SliceId slice) {
  const FactReaders* facts = trace_.meaning.facts;
  if (slice == kNoSlice || facts == nullptr) return {};
  std::optional<OperatorType>& known = operators_[analysis_.names().IdOf(slice)];
  return known ? *known : known.emplace(facts->operator_type(analysis_.names().Of(slice)));
}

// A range that launches work is not its operator, unless it is named as one, as NVTX ranges are.
SliceId WorkClassifier::CallerOf(SliceId origin) {
  SliceId caller = analysis_.OperatorAround(origin);
  if (caller == kNoSlice) return kNoSlice;
  const bool is_operator = trace_.Kind(caller) == SliceKind::kOperator ||
                           TypeOfOperator(caller).work_class != WorkClass::kOther;
  if (!is_operator) return kNoSlice;
  for (SliceId around = caller; around != kNoSlice && trace_.Kind(around) <= SliceKind::kAnnotation;
       around = trace_.slices.parent[around]) {
    if (TypeOfOperator(around).has_formula) caller = around;
  }
  return caller;
}

ClassifiedWork WorkClassifier::Classify(Link work) {
  const SliceId origin = analysis_.OriginOf(work);
  const SliceKind kind = analysis_.Kind(work.to);
  ClassifiedWork one{work.to, work.from, origin, CallerOf(origin), trace_.slices.self[work.to]};
  const WorkClass of_operator = TypeOfOperator(one.caller).work_class;
  if (kind == SliceKind::kCommunication || trace_.PurposeOf(work.to) == Purpose::kCollective) {
    one.work_class = WorkClass::kCommunication;
  } else if (kind == SliceKind::kCopy) {
    one.work_class = WorkClass::kCopy;
  } else {
    const bool is_kernel = kind == SliceKind::kCompute || !knows_operators_;
    const KernelType kernel = is_kernel ? TypeOfKernel(work.to) : KernelType();
    one.work_class = CombinedClass(kernel.work_class, of_operator);
    one.uses_tf32 = kernel.uses_tf32;
  }
  return one;
}

void WorkClassifier::ForEach(const std::function<void(const ClassifiedWork&)>& visit) {
  for (size_t device = 0; device < analysis_.devices().size(); ++device) {
    StopIfCancelled();
    for (const Link& link : analysis_.devices()[device].work) {
      ClassifiedWork one = Classify(link);
      one.device = device;
      visit(one);
    }
  }
  if (!analysis_.devices().empty()) return;
  for (const SliceId slice : trace_.ids()) {
    const SliceKind kind = analysis_.Kind(slice);
    if (kind == SliceKind::kOperator ||
        (IsHostWork(kind) && trace_.PurposeOf(slice) == Purpose::kCollective))
      visit(Classify({slice, slice}));
  }
}

}  // namespace loopscope::inline analysis
