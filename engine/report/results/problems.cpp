#include "report/results/problems.h"

#include "report/from_english.h"

#include <fmt/format.h>

namespace loopscope::report {

Message ProblemSentence(const Problem& problem) {
  // `NoteProblem` writes "Sentence." or "Sentence (detail).", and no sentence has a bracket.
  const std::string& text = problem.message;
  const size_t bracket = text.find(" (");
  if (!text.ends_with(bracket == text.npos ? "." : ").")) return text;
  if (bracket == text.npos) return Tr("%1.").Arg(FromEnglish(text.substr(0, text.size() - 1)));
  const std::string detail = text.substr(bracket + 2, text.size() - bracket - 4);
  const bool quotes_file =
      problem.id == ProblemKind::kUnknownDevice || problem.id == ProblemKind::kProducerWarnings;
  return Tr("%1 (%2).")
      .Arg(FromEnglish(text.substr(0, bracket)),
           quotes_file ? Message(detail) : FromEnglish(detail));
}

Message ProblemText(const Problem& problem) {
  return Join({fmt::format("{} × {}", problem.kind, problem.count), ProblemSentence(problem)},
              ": ");
}

Field ProblemsField(const std::vector<Problem>& problems) {
  Table table;
  for (const Problem& problem : problems)
    table.Add({{"kind", problem.kind}, {"count", problem.count}, {"message", problem.message}});
  return {"problems", std::move(table)};
}

Message Doubt(const std::vector<Problem>& problems) {
  Messages reasons;
  for (const Problem& problem : problems) {
    if (!problem.casts_doubt()) continue;
    switch (problem.id) {
      case ProblemKind::kUnknownDevice:
        return Tr(
            "Loopscope does not understand the events of a device in this trace, so it draws "
            "no conclusion, and these figures cover only the rest.");
      case ProblemKind::kMissingWork:
        reasons.push_back(
            Tr("The work of %Ln launch(es) is not recorded, so idle time is unreliable.",
               problem.count));
        break;
      case ProblemKind::kImpossibleDurations:
        reasons.push_back(
            Tr("%Ln slice(s) with an impossible duration are suspect, and were left out.",
               problem.count));
        break;
      case ProblemKind::kProducerWarnings:
        reasons.push_back(
            Tr("The profiler itself warned that its recording may be incomplete or wrong."));
        break;
      case ProblemKind::kEventCap:
        reasons.push_back(Tr("The recording stops at its profiler's limit of events."));
        break;
      default:
        reasons.push_back(Tr("A part of the recording is missing."));
    }
  }
  reasons = WithoutRepeats(reasons);
  return reasons.empty() ? Message() : Tr("Read this with care. %1").Arg(Sentences(reasons));
}

}  // namespace loopscope::report
