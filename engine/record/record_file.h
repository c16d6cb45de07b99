#pragma once

#include <string>
#include <string_view>

#include "record/record.h"
#include "record/tuning.h"
#include "support/progress.h"

// A saved run: a Chrome JSON trace with one more top-level key. docs/run-file.md describes it.

namespace loopscope::inline record {

inline constexpr int kRecordFormatVersion = 1;

/// Of a recording's source files. Their names and the numbers of lines always stay.
enum class SourceText : uint8_t { kKept, kLeftOut };

std::string EncodeRecord(const Record& record, SourceText source = SourceText::kKept);
Record DecodeRecord(std::string_view bytes, const Progress& progress = {});

/// The run that `trace` was read from. Any other trace gives a record without a program, and so
/// does a run whose program is damaged, with a problem that says so.
Record RecordOf(Trace trace);

/// What a child process needs for a run. It gets the text itself, so that it runs what is on
/// screen even if the file has changed.
struct RunRequest {
  std::string path;
  std::string source;  ///< Or a model's bytes. Empty for a model that it reads from `path`.
  RunSettings settings;
  std::optional<TuneSettings> tune;  ///< If it is set, the child searches for a schedule.
};

std::string EncodeRequest(const RunRequest& request);
RunRequest DecodeRequest(std::string_view bytes);
std::string EncodeTuning(const Tuning& tuning);
Tuning DecodeTuning(std::string_view bytes);

/// As a saved run spells it.
std::string ToString(LoopFate fate);

}  // namespace loopscope::inline record
