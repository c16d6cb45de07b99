#include "formats/chrome/writer.h"

#include <fmt/format.h>

#include "formats/chrome/timestamps.h"

namespace loopscope {

std::string WriteChromeTrace(const Trace& trace, const Json& other) {
  std::string text = R"({"traceEvents":[)";
  const auto add_event = [&](const std::string& event) {
    text += (text.back() == '[' ? "\n" : ",\n") + event;
  };
  for (const Track& track : trace.tracks) {
    for (const auto& [kind, name] :
         {std::pair("process_name", track.process), std::pair("thread_name", track.name)}) {
      add_event(JsonText({{"ph", "M"},
                          {"name", kind},
                          {"pid", track.pid},
                          {"tid", track.tid},
                          {"args", {{"name", name}}}}));
    }
  }
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    Json args = Json::object();
    for (const SliceArg& arg : trace.Args(slice))
      args[trace.strings[arg.key]] = trace.strings[arg.value];
    if (trace.slices.frame[slice] != kNoFrame) args["frame"] = trace.slices.frame[slice];
    const Track& track = trace.tracks[trace.slices.track[slice]];
    add_event(fmt::format(
        R"({{"ph":"X","name":{},"cat":{},"pid":{},"tid":{},"ts":{},"dur":{},"args":{}}})",
        JsonText(trace.Name(slice)), JsonText(trace.Category(slice)), track.pid, track.tid,
        NanosToMicros(trace.slices.start[slice]), NanosToMicros(trace.slices.duration[slice]),
        JsonText(args)));
  }
  text += "\n],\n\"displayTimeUnit\":\"ns\"";
  for (const auto& [key, value] : other.items())
    text += fmt::format(",\n{}:{}", JsonText(key), JsonText(value));
  return text + "}\n";
}

}  // namespace loopscope
