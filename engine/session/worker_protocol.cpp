#include "session/worker_protocol.h"

#include "record/record_file.h"
#include "support/json.h"
#include "support/overloaded.h"

namespace loopscope::session {

std::string EncodeMessage(const WorkerMessage& message) {
  const Overloaded to_json{
      [](const Activity& activity) -> Json {
        return {{"stage", activity.stage},        {"subject", activity.subject},
                {"line", activity.position.line}, {"column", activity.position.column},
                {"done", activity.done},          {"total", activity.total}};
      },
      [](const Error& error) -> Json {
        // A file's name need not be UTF-8, so it goes as a list of bytes.
        return {{"error", error.message()},
                {"kind", error.kind()},
                {"file", std::vector<char>(error.file().begin(), error.file().end())},
                {"line", error.position().line},
                {"column", error.position().column}};
      },
      [](const Tuning& tuning) -> Json {
        const std::string bytes = EncodeTuning(tuning);
        return {{"tuning", std::vector<char>(bytes.begin(), bytes.end())}};
      },
      [](const Result& result) -> Json { return {{"record", result.record_bytes}}; }};
  return JsonText(std::visit(to_json, message)) + '\n';
}

std::optional<WorkerMessage> DecodeMessage(std::string_view line) {
  const Json json = Json::parse(line, nullptr, false);
  if (json.contains("record")) return Result{json["record"]};
  if (json.contains("tuning")) {
    const std::vector<char> bytes = json["tuning"];
    return DecodeTuning({bytes.data(), bytes.size()});
  }
  if (!json.contains("line")) return std::nullopt;
  const SourcePosition position{json["line"], json["column"]};
  if (!json.contains("error"))
    return Activity{json["stage"], json["subject"], position, json["done"], json["total"]};
  const std::vector<char> file = json["file"];
  return Error(json["kind"], json["error"], position, {file.begin(), file.end()});
}

}  // namespace loopscope::session
