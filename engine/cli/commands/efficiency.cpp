#include "report/results/efficiency.h"

#include "cli/analysis_command.h"
#include "cli/subcommands.h"
#include "report/results/kernel_metrics.h"
#include "support/text.h"

namespace loopscope::cli {
namespace {

std::optional<double> PeakFrom(const Options& options, const std::string& name) {
  constexpr double kAbsurd = 1e12;
  if (!options.Has(name)) return std::nullopt;
  const std::optional<double> number = ParseNumber(options.Text(name));
  if (!(number > 1 / kAbsurd && number < kAbsurd))
    throw InputError("--{} takes a positive number, not '{}'", name, options.Text(name));
  return number;
}

}  // namespace

int EfficiencyCommand(Options& options) {
  options.Add("peak-tflops", Tr("The device's peak in TFLOP/s, for every precision."), "X");
  options.Add("peak-gbps", Tr("The peak of the device's memory in GB/s."), "Y");
  AnalysisCommand command(options, 15);
  const PeakOverride peaks{PeakFrom(options, "peak-tflops"), PeakFrom(options, "peak-gbps")};
  return command.ReportOnAll([&](const Analysis& analysis) {
    report::Report report =
        report::EfficiencyReport(analysis, MeasureEfficiency(analysis, peaks), command.top());
    report::AddKernelMetrics(analysis.trace(), command.top(), report);
    return report;
  });
}

}  // namespace loopscope::cli
