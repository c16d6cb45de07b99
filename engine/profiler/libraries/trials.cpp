#include "profiler/libraries/trials.h"

#include <set>

#include "profiler/compare_results.h"
#include "profiler/libraries/recognise.h"
#include "vm/edit_bytecode.h"
#include "vm/placement.h"
#include "vm/release_registers.h"
#include "vm/virtual_machine.h"

namespace loopscope::inline profiler {
namespace {

// Beyond this a library has done something else, as with a NaN or a kernel that was misjudged.
// Sums of integers are exact, and an 8-bit result may be rounded the other way.
double LargestError(const NDArrayNode& expected) {
  constexpr double kOfFloats = 1e-3;
  if (expected.dtype().bits() > 8) return expected.dtype().is_float() ? kOfFloats : 0;
  double largest = 1;
  for (int64_t i = 0; i < expected.size(); ++i)
    largest = std::max(largest, std::abs(expected.Get(i)));
  return 1 / largest;
}

std::string Difference(double error) {
  return fmt::format("its result differs, with a relative error of {:.1e}", error);
}

struct BoundCall {
  BoundCall(PackedFunc code, PackedArgs given)
      : code(std::move(code)), owned(given.begin(), given.end()) {}

  int64_t Run() const {
    for (const auto& [tensor, original] : to_restore)
      std::ranges::copy(original->bytes(), tensor->data());
    std::vector<PackedValue> args;
    args.reserve(owned.size());
    for (const RetValue& one : owned) args.push_back(one.value());
    RetValue ignored;
    const int64_t start = HostClockNanos();
    code.CallPacked(args, &ignored);
    return HostClockNanos() - start;
  }

  PackedFunc code;
  std::vector<RetValue> owned;
  std::vector<std::pair<NDArray, NDArray>> to_restore;
};

// The calls take turns, so that a change in the machine's speed favours none.
std::vector<std::vector<int64_t>> TimeInTurns(std::span<const BoundCall> calls,
                                              int64_t nanos_each) {
  constexpr int kLeastRounds = 5;
  constexpr int kMaxRounds = 31;
  constexpr int64_t kPatienceNanos = 2'000'000'000;
  std::vector<std::vector<int64_t>> times(calls.size());
  int64_t spent = 0;
  for (int round = 0; round < kMaxRounds && spent < kPatienceNanos &&
                      (round < kLeastRounds || spent < nanos_each * std::ssize(calls));
       ++round) {
    for (size_t i = 0; i < calls.size(); ++i) spent += times[i].emplace_back(calls[i].Run());
  }
  return times;
}

int64_t MedianOf(std::vector<int64_t> times) {
  const auto middle = times.begin() + std::ssize(times) / 2;
  std::ranges::nth_element(times, middle);
  return *middle;
}

// A library's call with its tensors rearranged as it wants them.
class LibraryTrial {
 public:
  LibraryTrial(LibraryChoice choice, LayoutTimer& layouts)
      : choice_(std::move(choice)), layouts_(layouts) {}

  // `result` holds what the kernel's did before its call.
  BoundCall Bind(PackedArgs args, const std::vector<bool>& is_constant, const NDArray& result) {
    const Primitive& own = choice_.call.primitive;
    const Primitive& wanted = choice_.kernel.primitive;
    std::vector<NDArray> tensors;
    for (size_t i = 0; i < own.operands.size(); ++i) {
      const size_t position = choice_.call.positions[i];
      NDArray& tensor = tensors.emplace_back(args[position].As<NDArray>()->Loaded());
      if (!own.operands[i].HasSameBytes(wanted.operands[i]))
        tensor = Changed(tensor, Permutation(own.operands[i], wanted.operands[i], own.TypeOf(i)),
                         is_constant[position]);
      if (i == 0 && wanted.is_unfolded)
        tensor = Changed(tensor, wanted.Unfolding(), is_constant[position]);
    }
    const bool stays = own.result.HasSameBytes(wanted.result);
    tensors.push_back(stays ? CopyTensor(*result)
                            : Zeros(wanted.result.StoredShape(), result->dtype()));
    BoundCall call(choice_.kernel.compile(),
                   std::vector<PackedValue>(tensors.begin(), tensors.end()));
    call.Run();
    output_ = stays ? tensors.back()
                    : Changed(tensors.back(),
                              Permutation(wanted.result, own.result, own.result_type), false);
    return call;
  }

  Option Judge(const NDArrayNode& expected) {
    const NDArray result = make_object<NDArrayNode>(expected.shape(), expected.dtype());
    std::ranges::copy(output_->bytes(), result->data());
    option_.error = RelativeError(*result, expected);
    option_.choice = choice_;
    return option_;
  }

 private:
  NDArray Changed(const NDArray& tensor, const Primitive& change, bool is_once) {
    if (!choice_.library->config().supportPermutation()) throw InputError("{}", kNoLayoutChanges);
    NDArray result = make_object<NDArrayNode>(change.result.StoredShape(), tensor->dtype());
    const int64_t nanos = BoundCall(choice_.library->Offer(change)[0].compile(),
                                    std::array{PackedValue(tensor), PackedValue(result)})
                              .Run();
    is_once ? option_.pack_ns += nanos
            : option_.layout_ns += layouts_.Nanos(*choice_.library, change);
    return result;
  }

  LibraryChoice choice_;
  LayoutTimer& layouts_;
  Option option_;
  NDArray output_;
};

// What the bytecode says of the calls of one kernel.
struct Calls {
  size_t argument_count = 0;
  int sites = 0;
  KernelTraits traits;
  std::vector<bool> is_constant;     // In all of them.
  std::vector<size_t> preparations;  // Of the first: kernels that a library would not need.
};

class Trials {
 public:
  Trials(Executable executable, const std::vector<KernelCode>& code,
         std::span<Library* const> libraries, LayoutTimer& layouts, const Progress& progress)
      : executable_(std::move(executable)),
        code_(code),
        libraries_(libraries),
        layouts_(layouts),
        progress_(progress) {
    for (VMFunction& function : executable_.functions) PassPrimitiveArgs(function);
  }

  std::map<size_t, Trial> Run(PackedArgs args) && {
    VirtualMachine(std::make_shared<Executable>(ReleaseRegisters(executable_)), [this](
                                                                                    size_t index) {
      if (!calls_.contains(index)) return code_[index].checked;
      return PackedFunc([this, index](PackedArgs given, RetValue* /*rv*/) { Call(index, given); });
    }).Run(args);
    for (auto& [index, trial] : trials_) {
      for (const size_t other : calls_[index].preparations) {
        trial.options[0].layout_ns += trials_.at(other).options[0].Median();
        trials_.at(other).is_preparation = true;
      }
    }
    return std::move(trials_);
  }

 private:
  void PassPrimitiveArgs(VMFunction& function) {
    std::set<Operand> packed;
    std::map<Operand, const Instruction*> writers;
    for (Instruction& call : function.code) {
      const VMFunction& callee = executable_.functions[call.callee.value()];
      if (CallsBuiltin(executable_, call, "pack_once"))
        packed.insert(Operand::Register(call.destination));
      if (callee.kind != VMFunction::Kind::kKernel) continue;
      const auto [known, is_first] = calls_.try_emplace(call.callee.value(), call.args.size());
      Calls& calls = known->second;
      ++calls.sites;
      for (const Operand arg : call.args) {
        if (is_first && callee.primitive && writers.contains(arg) &&
            std::ranges::count(call.primitive_args, arg) == 0)
          calls.preparations.push_back(writers[arg]->callee.value());
      }
      if (callee.writes_only_last_argument && !callee.primitive) writers[call.args.back()] = &call;
      call.args.insert(call.args.end(), call.primitive_args.begin(), call.primitive_args.end());
      calls.is_constant.resize(call.args.size(), true);
      for (size_t i = 0; i < call.args.size(); ++i) {
        if (call.args[i].kind() != Operand::Kind::kConstant && !packed.contains(call.args[i]))
          calls.is_constant[i] = false;
      }
    }
  }

  void Call(size_t index, PackedArgs given) {
    const PackedArgs args = PackedArgs(std::span(given.begin(), calls_[index].argument_count));
    std::string shapes;
    for (const PackedValue& arg : args) {
      const auto* tensor = arg.AsObject<NDArrayNode>();
      shapes +=
          tensor != nullptr ? TensorTypeText(tensor->dtype(), tensor->shape()) : arg.Describe();
    }
    if (const auto [first, is_first] = shapes_.emplace(index, shapes); is_first) {
      Try(index, given);
    } else if (Trial& trial = trials_[index]; first->second != shapes && trial.options.size() > 1) {
      trial.options.resize(1);
      for (Library* library : libraries_)
        trial.refusals[library->config().id()] = "the kernel is called with several shapes";
    } else if (trial.options.size() > 1) {
      CheckAgain(index, given);
    }
    BoundCall(code_[index].checked, args).Run();
  }

  // The program's own tensors are left for its own call.
  BoundCall OnCopies(const PackedFunc& code, size_t index, PackedArgs given) {
    const Calls& calls = calls_[index];
    BoundCall call(code, std::span(given.begin(), calls.argument_count));
    for (size_t i = 0; i < calls.argument_count; ++i) {
      if (!calls.traits.params[i].written) continue;
      const NDArray copy = CopyTensor(*given[i].As<NDArray>());
      call.owned[i] = copy;
      if (calls.traits.params[i].read) call.to_restore.emplace_back(copy, given[i].As<NDArray>());
    }
    return call;
  }

  // Other values may show a difference that those of the first call hid.
  void CheckAgain(size_t index, PackedArgs given) {
    const PrimFunc& kernel = executable_.functions[index].kernel;
    progress_.Report({Activity::Stage::kComparing, kernel->name, kernel->origin.position,
                      std::ssize(trials_) - 1, std::ssize(calls_)});
    const BoundCall checked = OnCopies(code_[index].checked, index, given);
    checked.Run();
    Trial& trial = trials_[index];
    std::vector<Option> kept;
    for (Option& option : trial.options) {
      if (option.choice) {
        const size_t result = option.choice->call.positions.back();
        const auto expected = checked.owned[result].As<NDArray>();
        LibraryTrial again(*option.choice, layouts_);
        again.Bind(given, calls_[index].is_constant, given[result].As<NDArray>());
        const double error = again.Judge(*expected).error;
        option.error = std::max(option.error, error);
        if (error > LargestError(*expected)) {
          trial.refusals[option.choice->library->config().id()] = Difference(error);
          continue;
        }
      }
      kept.push_back(std::move(option));
    }
    trial.options = std::move(kept);
    for (const Option& option : trial.options) {
      if (option.choice) trial.refusals.erase(option.choice->library->config().id());
    }
  }

  std::optional<PrimitiveCall> AsPrimitive(size_t index, const KernelTraits& traits,
                                           PackedArgs given) {
    const VMFunction& function = executable_.functions[index];
    const Calls& calls = calls_[index];
    if (function.primitive) {
      PrimitiveCall call{*function.primitive};
      for (size_t i = calls.argument_count; i < given.size(); ++i) call.positions.push_back(i);
      call.positions.push_back(calls.argument_count - 1);
      return call;
    }
    if (function.writes_only_last_argument) return std::nullopt;
    std::optional<PrimitiveCall> call = RecognisePrimitive(traits, code_[index].checked, given);
    if (call) call->primitive.has_constant_weights = calls.is_constant[call->positions[1]];
    return call;
  }

  void Try(size_t index, PackedArgs given) {
    const PrimFunc& kernel = executable_.functions[index].kernel;
    progress_.Report({Activity::Stage::kComparing, kernel->name, kernel->origin.position,
                      std::ssize(trials_), std::ssize(calls_)});
    const KernelTraits& traits = calls_[index].traits = AnalyseKernel(kernel);
    const BoundCall checked = OnCopies(code_[index].checked, index, given);
    checked.Run();

    Trial& trial = trials_[index] = {{Option()}};
    std::vector<BoundCall> calls{OnCopies(code_[index].timed, index, given)};
    if (const std::optional<PrimitiveCall> call = AsPrimitive(index, traits, given)) {
      const size_t result = call->positions.back();
      for (Library* library : libraries_) {
        std::optional<std::string> refusal = RefusalByFlags(library->config(), traits);
        if (!refusal)
          refusal = AddOptions({*call, library}, index, given, *checked.owned[result].As<NDArray>(),
                               calls);
        if (refusal) trial.refusals[library->config().id()] = *refusal;
      }
    }
    // A choice that holds for many calls is worth more care.
    const int64_t nanos_each = int64_t{6'000'000} * std::min(calls_[index].sites, 6);
    std::vector<std::vector<int64_t>> times = TimeInTurns(calls, calls.size() > 1 ? nanos_each : 0);
    for (size_t i = 0; i < times.size(); ++i) trial.options[i].call_ns = std::move(times[i]);
  }

  // Adds each way in which the library can do the call. If it adds none, it returns the reason.
  std::optional<std::string> AddOptions(LibraryChoice choice, size_t index, PackedArgs given,
                                        const NDArrayNode& expected,
                                        std::vector<BoundCall>& calls) {
    const size_t before = calls.size();
    std::string reason;
    const auto noting = [&](const auto& work) {
      try {
        work();
      } catch (const Error& error) {
        if (error.kind() != ErrorKind::kInput || !error.file().empty()) throw;
        reason = error.message();
      }
    };
    std::vector<LibraryKernel> offered;
    noting([&] { offered = choice.library->Offer(choice.call.primitive); });
    for (const LibraryKernel& kernel : offered) {
      noting([&] {
        choice.kernel = kernel;
        LibraryTrial trial(choice, layouts_);
        BoundCall call = trial.Bind(given, calls_[index].is_constant,
                                    given[choice.call.positions.back()].As<NDArray>());
        const Option option = trial.Judge(expected);
        if (option.error > LargestError(expected)) throw InputError("{}", Difference(option.error));
        trials_[index].options.push_back(option);
        calls.push_back(std::move(call));
      });
    }
    return calls.size() == before ? std::optional(reason) : std::nullopt;
  }

  Executable executable_;
  const std::vector<KernelCode>& code_;
  std::span<Library* const> libraries_;
  LayoutTimer& layouts_;
  const Progress& progress_;
  // By function.
  std::map<size_t, Calls> calls_;
  std::map<size_t, std::string> shapes_;
  std::map<size_t, Trial> trials_;
};

}  // namespace

int64_t Option::Median() const { return MedianOf(call_ns); }

int64_t LayoutTimer::Nanos(Library& library, const Primitive& change) {
  const auto [known, is_new] = known_.try_emplace({&library, ToString(change)});
  if (!is_new) return known->second;
  const NDArray from = Zeros(change.operands[0].StoredShape(), change.result_type);
  const NDArray to = Zeros(change.result.StoredShape(), change.result_type);
  const BoundCall call(library.Offer(change)[0].compile(),
                       std::array{PackedValue(from), PackedValue(to)});
  return known->second = MedianOf(TimeInTurns({&call, 1}, 0)[0]);
}

std::map<size_t, Trial> RunTrials(const Executable& executable, const std::vector<KernelCode>& code,
                                  PackedArgs args, std::span<Library* const> libraries,
                                  LayoutTimer& layouts, const Progress& progress) {
  return Trials(executable, code, libraries, layouts, progress).Run(args);
}

}  // namespace loopscope::inline profiler
