#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/options.h"
#include "record/record.h"
#include "report/report.h"
#include "trace/trace.h"

// What the subcommands print. Results go to standard output, and messages to standard error.

namespace loopscope::cli {

inline constexpr int kExitDone = 0;
inline constexpr int kExitCheckFailed = 1;
inline constexpr int kExitBadInput = 2;
inline constexpr int kExitRunFailed = 3;

/// To standard output. A failed write is an input error.
void Write(std::string_view text);

/// Adds `--json` and `--markdown`.
void AddFormatOptions(Options& options);
/// Refuses both at once, and says whether it is JSON.
bool WantsJson(const Options& options);
/// In the format that the options ask for.
void Print(const report::Report& report, const Options& options);
/// The same, with the problems as a key in JSON, and otherwise as messages.
void Print(report::Report report, const std::vector<Problem>& problems, const Options& options);

/// Adds `--no-source`.
void AddSourceOption(Options& options);
/// To the file that `-o` names. It then says what the file holds.
void SaveRecording(const Record& record, const Options& options);

void PrintMessage(const Message& message);
/// "path:line:column: kind: message".
void PrintRemark(const std::string& path, const Message& kind, const Remark& remark);
/// For the commands that read a saved run as they read any other trace.
void WarnOfDisturbedRuns(const Trace& trace);

}  // namespace loopscope::cli
