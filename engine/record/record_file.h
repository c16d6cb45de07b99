#pragma once

#include <string>
#include <string_view>

#include "record/record.h"
#include "support/progress.h"

// A saved run: a Chrome JSON trace with one more top-level key. docs/run-file.md describes it.

namespace loopscope {

inline constexpr int kRecordFormatVersion = 1;

std::string EncodeRecord(const Record& record);
Record DecodeRecord(std::string_view bytes, const Progress& progress = {});

/// Whether `bytes` begin as JSON does, which no TVMScript file does.
bool LooksLikeJson(std::string_view bytes);

/// What a child process needs for a run. It gets the text itself, so that it runs what is on
/// screen even if the file has changed.
struct RunRequest {
  std::string path;
  std::string source;
  RunSettings settings;
};

std::string EncodeRequest(const RunRequest& request);
RunRequest DecodeRequest(std::string_view bytes);

}  // namespace loopscope
