#include "plugins/binaries/pipeline_model.h"

#include <llvm/MCA/Context.h>
#include <llvm/MCA/CustomBehaviour.h>
#include <llvm/MCA/HWEventListener.h>
#include <llvm/MCA/InstrBuilder.h>
#include <llvm/MCA/Pipeline.h>
#include <llvm/MCA/SourceMgr.h>
#include <llvm/MCA/Support.h>

#include <bit>
#include <map>
#include <numeric>

namespace loopscope::binaries {
namespace {

using ModelledCode = std::vector<std::unique_ptr<llvm::mca::Instruction>>;

// Notes when each trip ends, and when each instruction of the last trip was issued.
class TripListener final : public llvm::mca::HWEventListener {
 public:
  explicit TripListener(size_t length) : issued(length) {}

  void onCycleEnd() override { ++cycle_; }
  void onEvent(const llvm::mca::HWInstructionEvent& event) override {
    const size_t index = event.IR.getSourceIndex() % issued.size();
    if (event.Type == llvm::mca::HWInstructionEvent::Retired && index == issued.size() - 1)
      ends.push_back(cycle_);
    if (event.Type == llvm::mca::HWInstructionEvent::Issued) issued[index] = cycle_;
  }

  std::vector<int64_t> ends;
  std::vector<int64_t> issued;

 private:
  int64_t cycle_ = 0;
};

// Whether the next trip reads a register that this instruction has written.
bool IsCarried(const ModelledCode& code, size_t index, const llvm::MCRegisterInfo& registers) {
  for (const llvm::mca::WriteState& result : code[index]->getDefs()) {
    const auto is_it = [&](const auto& operand) {
      return operand.getRegisterID() != 0 &&
             registers.regsOverlap(operand.getRegisterID(), result.getRegisterID());
    };
    for (size_t later = index + 1; later <= index + code.size(); ++later) {
      const llvm::mca::Instruction& other = *code[later % code.size()];
      if (later >= code.size() && std::ranges::any_of(other.getUses(), is_it)) return true;
      if (std::ranges::any_of(other.getDefs(), is_it)) break;
    }
  }
  return false;
}

// The busiest resource, or else the width of the front end.
void FindBusiestResource(const ModelledCode& code, const llvm::MCSchedModel& model,
                         native::PipelineBound& bound) {
  llvm::SmallVector<uint64_t> masks(model.getNumProcResourceKinds());
  llvm::mca::computeProcResourceMasks(model, masks);
  for (const auto& one : code)
    bound.resource_cycles += static_cast<double>(one->getDesc().NumMicroOps) / model.IssueWidth;
  for (unsigned kind = 1; kind < masks.size(); ++kind) {
    const llvm::MCProcResourceDesc& resource = *model.getProcResource(kind);
    std::vector<double> uses(code.size());  // Of each opcode, at the first instruction that has it.
    std::map<unsigned, size_t> firsts;
    for (size_t index = 0; index < code.size(); ++index) {
      const auto& one = code[index];
      double& cycles = uses[firsts.try_emplace(one->getOpcode(), index).first->second];
      for (const auto& [mask, usage] : one->getDesc().Resources) {
        // The highest bit of a group's mask is its own, and the others are those of its units.
        const uint64_t units = std::has_single_bit(mask) ? mask : mask ^ std::bit_floor(mask);
        if ((units & ~masks[kind]) == 0) cycles += usage.size();
      }
    }
    double units = resource.NumUnits;
    if (resource.SubUnitsIdxBegin != nullptr) {
      units = 0;
      for (unsigned i = 0; i < resource.NumUnits; ++i)
        units += model.getProcResource(resource.SubUnitsIdxBegin[i])->NumUnits;
    }
    const double cycles = std::reduce(uses.begin(), uses.end()) / units;
    if (cycles <= bound.resource_cycles) continue;
    bound.resource_cycles = cycles;
    bound.resource_user = std::ranges::max_element(uses) - uses.begin();
  }
}

}  // namespace

std::optional<native::PipelineBound> SimulateLoop(std::span<const llvm::MCInst> body,
                                                  const llvm::MCSubtargetInfo& processor,
                                                  const llvm::MCInstrInfo& instructions,
                                                  const llvm::MCRegisterInfo& registers,
                                                  const llvm::MCInstrAnalysis& analysis) {
  constexpr unsigned kCallLatency = 100;
  const llvm::MCSchedModel& model = processor.getSchedModel();
  if (body.empty() || !model.hasInstrSchedModel() || !model.isOutOfOrder()) return std::nullopt;
  const llvm::mca::InstrumentManager no_instruments(processor, instructions);
  llvm::mca::InstrBuilder builder(processor, instructions, registers, &analysis, no_instruments,
                                  kCallLatency);
  ModelledCode code;
  for (const llvm::MCInst& one : body) {
    auto modelled = builder.createInstruction(one, {});
    if (!modelled) {
      llvm::consumeError(modelled.takeError());
      return std::nullopt;
    }
    code.push_back(std::move(*modelled));
  }
  // Only the second half of the trips counts, by when the pipeline is full.
  const size_t trips = std::clamp<size_t>(2000 / body.size(), 6, 100);
  llvm::mca::CircularSourceMgr source(code, trips);
  llvm::mca::CustomBehaviour behaviour(processor, source, instructions);
  llvm::mca::Context context(registers, processor);
  const std::unique_ptr<llvm::mca::Pipeline> pipeline = context.createDefaultPipeline(
      {0, 0, model.IssueWidth, 0, 0, 0, /*NoAlias=*/true}, source, behaviour);
  TripListener listener(body.size());
  pipeline->addEventListener(&listener);
  if (llvm::errorToBool(pipeline->run().takeError()) || listener.ends.size() != trips)
    return std::nullopt;
  const size_t half = trips / 2;
  native::PipelineBound bound{.processor = processor.getCPU().str()};
  bound.cycles = static_cast<double>(listener.ends.back() - listener.ends[trips - 1 - half]) /
                 static_cast<double>(half);
  FindBusiestResource(code, model, bound);
  bound.cycles = std::max(bound.cycles, bound.resource_cycles);
  constexpr double kClearlyLonger = 1.25;
  if (bound.cycles <= kClearlyLonger * bound.resource_cycles) return bound;
  // The loop's counter is carried too, but it runs far ahead of the chain that sets the pace.
  for (size_t index = 0; index < code.size(); ++index) {
    if ((!bound.chain || listener.issued[index] > listener.issued[*bound.chain]) &&
        IsCarried(code, index, registers))
      bound.chain = index;
  }
  return bound;
}

}  // namespace loopscope::binaries
