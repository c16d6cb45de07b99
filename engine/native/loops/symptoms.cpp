#include "native/loops/symptoms.h"

#include <fmt/ranges.h>

namespace loopscope::native {
namespace {

class SymptomFinder {
 public:
  SymptomFinder(const LoopBody& body, const LoopTiming& timing) : body_(body), timing_(timing) {
    CheckMaths();
    if (!body.calls.empty()) return;
    CheckGathers();
    CheckScalar();
    if (!body.bound) return;
    CheckChain(*body.bound);
    CheckDivisions(*body.bound);
    CheckSpills(*body.bound);
  }

  std::vector<Advice> found;

 private:
  void Add(AdviceKind kind, double gain, std::string message, std::string remedy) {
    found.push_back(
        {.kind = kind, .message = std::move(message), .remedy = std::move(remedy), .gain = gain});
  }

  // What a trip takes at the least. LLVM's model can be slower than the processor, and a figure
  // that the measurement beats is no bound.
  double Least(const PipelineBound& bound) const {
    return std::min(bound.cycles, timing_.measured_cycles.value_or(bound.cycles));
  }

  // The share of the time that would go if the bound fell to `cycles`. The rest of a measured time,
  // above the bound, has other causes and stays.
  double GainAt(const PipelineBound& bound, double cycles) const {
    const double measured = timing_.measured_cycles.value_or(bound.cycles);
    return std::max(0.0, Least(bound) - std::max(cycles, timing_.memory_cycles)) / measured;
  }

  // What vectors would save, unless the loop waits for memory anyway.
  double GainOfVectors() const {
    constexpr double kUsualGain = 0.7;
    const std::optional<double>& measured = timing_.measured_cycles;
    return measured ? std::min(kUsualGain, 1 - timing_.memory_cycles / *measured) : kUsualGain;
  }

  // Two times of a trip, each for one iteration of the source where that is known.
  std::string Versus(const PipelineBound& bound, double fewer, std::string_view when) const {
    const auto iterations = static_cast<double>(timing_.iterations.value_or(1));
    if (Least(bound) < bound.cycles)
      return fmt::format(
          "An iteration was measured at {:.3g} cycles, and by LLVM's model it takes {:.3g} {}",
          Least(bound) / iterations, fewer / iterations, when);
    return fmt::format("By LLVM's model {} takes {:.3g} cycles, and {:.3g} {}",
                       timing_.iterations ? "an iteration" : "a trip", bound.cycles / iterations,
                       fewer / iterations, when);
  }

  void CheckMaths() {
    std::vector<std::string> names;
    std::ranges::copy_if(body_.calls, std::back_inserter(names), IsScalarMaths);
    if (names.empty() || timing_.maths_share < 0.2) return;
    Add(AdviceKind::kScalarMaths, 0.9 * timing_.maths_share,
        fmt::format(
            "{:.0f}% of this loop's time is in {}, which it calls for one element at a time",
            100 * timing_.maths_share, fmt::join(names, " and ")),
        "call a vector form of the function, as compilers do with -ffast-math and libmvec or "
        "SLEEF, or compute it less often");
  }

  void CheckGathers() {
    // A gather takes about a cycle for each lane, and so do the loads that stand in for one.
    const double lanes =
        body_.gathers * std::max(body_.vector_bits / 32, 4) + 1.3 * body_.lane_loads;
    const double gain = 0.85 * lanes / (lanes + 0.5 * std::max(body_.vector_operations, 2));
    if (body_.gathers == 0 && body_.lane_loads < 3) return;
    Add(AdviceKind::kGather, gain,
        body_.gathers > 0
            ? fmt::format("each trip has {} gather or scatter instructions, which move one element "
                          "at a time",
                          body_.gathers)
            : fmt::format("each trip builds its vectors from {} loads of single elements",
                          body_.lane_loads),
        "lay the data out so that neighbouring iterations use neighbouring elements, or vectorise "
        "along an axis that is contiguous");
  }

  void CheckScalar() {
    if (body_.scalar_operations == 0 || body_.vector_operations > 0) return;
    Add(AdviceKind::kNotVectorised, GainOfVectors(),
        fmt::format("the loop is scalar: each of its {} floating-point instructions works on one "
                    "number{}",
                    body_.scalar_operations, body_.branches ? ", and it branches" : ""),
        "make its iterations independent, contiguous and free of branches, and ask the compiler "
        "why it does not vectorise (-fopt-info-vec-missed, -Rpass-analysis=loop-vectorize)");
  }

  void CheckChain(const PipelineBound& bound) {
    constexpr double kLeastRatio = 1.5;
    constexpr double kLeastRatioOfVectors = 2.5;
    const std::string& name = body_.bounding_mnemonic;
    const bool is_scalar = name.ends_with("ss") || name.ends_with("sd");
    if (!bound.chain || name.find("div") != name.npos ||
        Least(bound) < kLeastRatio * bound.resource_cycles ||
        bound.cycles < (is_scalar ? kLeastRatio : kLeastRatioOfVectors) * bound.resource_cycles)
      return;
    // A scalar chain also keeps the loop from using vectors.
    const double gain = GainAt(bound, bound.resource_cycles);
    Add(AdviceKind::kDependenceChain, is_scalar ? std::max(gain, GainOfVectors()) : gain,
        fmt::format("each {} waits for the one before. {}", name,
                    Versus(bound, bound.resource_cycles, "without that chain")),
        name.starts_with("mov")
            ? "each load gives the address of the next, so follow several such chains at once, or "
              "store the elements in the order in which they are visited"
            : std::string("keep several independent results, such as partial sums, and combine "
                          "them after the loop") +
                  (is_scalar || name.ends_with("ps") || name.ends_with("pd")
                       ? ". A compiler does so only if it may reorder floating-point operations"
                       : ""));
  }

  void CheckDivisions(const PipelineBound& bound) {
    if (body_.divisions.empty()) return;
    const bool is_integer = body_.divisions.contains("div") || body_.divisions.contains("idiv");
    // LLVM's tables give some processors no cost for the divider's integer work.
    const double gain =
        std::max(GainAt(bound, body_.cycles_without_divisions), is_integer ? 0.75 : 0);
    std::vector<std::string> parts;
    parts.reserve(body_.divisions.size());
    for (const auto& [name, count] : body_.divisions)
      parts.push_back(fmt::format("{} {}", count, name));
    Add(AdviceKind::kDivision, gain,
        fmt::format("each trip of the machine code has {}{}", fmt::join(parts, " and "),
                    Least(bound) > 1.2 * body_.cycles_without_divisions
                        ? ". " + Versus(bound, body_.cycles_without_divisions, "without them")
                        : ""),
        is_integer ? "make the divisor a constant, or count quotient and remainder with two loops; "
                     "integer division has no vector form"
                   : "multiply by a reciprocal that is computed outside the loop, or bring the "
                     "terms over one denominator; both change the rounding");
  }

  void CheckSpills(const PipelineBound& bound) {
    if (body_.spills < 2) return;
    // A value that goes through memory also lengthens chains, which the model does not see.
    const double by_count = body_.spills / (body_.spills + 0.6 * body_.vector_operations);
    Add(AdviceKind::kSpills, std::max(GainAt(bound, body_.cycles_without_spills), by_count),
        fmt::format(
            "each trip stores {} vector registers to the stack and reads {} back, beside {} "
            "vector operations",
            body_.spills, body_.reloads, body_.vector_operations),
        "keep fewer values alive at once: use a smaller tile, or unroll less");
  }

  const LoopBody& body_;
  const LoopTiming& timing_;
};

}  // namespace

std::vector<Advice> FindSymptoms(const LoopBody& body, const LoopTiming& timing) {
  return SymptomFinder(body, timing).found;
}

void RankSymptoms(std::vector<Advice>& advice) {
  constexpr double kLeastGain = 0.25;
  std::erase_if(advice, [](const Advice& one) { return one.gain < kLeastGain; });
  // Each of the others is a reason why a loop stays scalar.
  if (std::ranges::any_of(advice, [](const Advice& one) {
        return one.kind != AdviceKind::kNotVectorised && one.kind != AdviceKind::kCacheCapacity;
      }))
    std::erase_if(advice, [](const Advice& one) { return one.kind == AdviceKind::kNotVectorised; });
  std::ranges::stable_sort(advice, std::greater(), &Advice::gain);
}

}  // namespace loopscope::native
