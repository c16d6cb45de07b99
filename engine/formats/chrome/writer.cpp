#include "formats/chrome/writer.h"

#include <fmt/format.h>

#include "formats/chrome/timestamps.h"
#include "formats/exported.h"
#include "support/text.h"
#include "trace/slice_args.h"

namespace loopscope::inline formats {
namespace {

std::string IdJson(const std::string& id) {
  const std::optional<int64_t> number = ParseInteger(id);
  return number && std::to_string(*number) == id ? id : JsonText(id);
}

class ChromeWriter {
 public:
  ChromeWriter(const Trace& trace, const std::function<void(std::string_view)>& write)
      : trace_(trace), write_(write), quoted_(trace.strings.size()) {}

  void WriteTracks() {
    std::vector<std::string> pids;
    for (uint32_t index = 0; index < trace_.processes.size(); ++index) {
      const Process process = ExportedProcess(trace_, index);
      const std::string& pid = pids.emplace_back(fmt::format(R"("pid":{})", IdJson(process.pid)));
      if (!process.name.empty()) Metadata("process_name", pid, {{"name", process.name}});
      if (!process.label.empty()) Metadata("process_labels", pid, {{"labels", process.label}});
      if (process.sort_index)
        Metadata("process_sort_index", pid, {{"sort_index", *process.sort_index}});
    }
    for (const Track& track : trace_.tracks) {
      const std::string& place = places_.emplace_back(
          fmt::format(R"({},"tid":{})", pids[track.process], IdJson(track.tid)));
      if (track.counter) {
        for (const Counter::Sample& sample : track.counter->samples()) {
          Event(R"("ph":"C","name":{},{},"ts":{},"args":{{"value":{}}})", JsonText(track.name),
                pids[track.process], NanosToMicros(sample.time), sample.value);
        }
        continue;
      }
      if (!track.name.empty()) Metadata("thread_name", place, {{"name", track.name}});
      if (track.sort_index)
        Metadata("thread_sort_index", place, {{"sort_index", *track.sort_index}});
    }
  }

  void WriteSlice(SliceId slice) {
    using namespace slice_flag;
    const std::string common =
        fmt::format(R"("name":{},"cat":{},{})", Quoted(trace_.slices.name[slice]),
                    Quoted(trace_.slices.category[slice]), PlaceOf(slice));
    std::string rest;
    if (!trace_.Has(slice, kNoStart))
      rest += R"(,"ts":)" + NanosToMicros(trace_.slices.start[slice]);
    const bool is_async =
        trace_.Has(slice, kAsync) && !trace_.tracks[trace_.slices.track[slice]].is_sampled();
    char phase = is_async ? 'b' : (trace_.Has(slice, kUnfinished) ? 'B' : 'X');
    if (trace_.Has(slice, kInstant)) phase = is_async ? 'n' : 'i';
    if (phase == 'X' && !trace_.Has(slice, kNoDuration))
      rest += R"(,"dur":)" + NanosToMicros(trace_.slices.duration[slice]);
    if (is_async) rest += fmt::format(R"(,"id":{})", slice);
    if (const SliceId launch = trace_.LaunchOf(slice); launch != kNoSlice) {
      rest += fmt::format(R"(,"bind_id":{},"flow_in":true)", launch + 1);
    } else if (!trace_.launches.From(slice).empty()) {
      rest += fmt::format(R"(,"bind_id":{},"flow_out":true)", slice + 1);
    }
    if (const std::string_view args = args_.Text(slice); !args.empty()) {
      std::string& line = rest.append(R"(,"args":)").append(args);
      std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    }
    Event(R"("ph":"{}",{}{})", phase, common, rest);
    if (phase != 'b' || trace_.Has(slice, kUnfinished)) return;
    const bool has_end = !trace_.Has(slice, kNoDuration | kNoStart);
    Event(R"("ph":"e",{},"id":{}{})", common, slice,
          has_end ? R"(,"ts":)" + NanosToMicros(trace_.End(slice)) : "");
  }

  void WriteFlows() {
    for (size_t id = 0; const auto [from, to] : trace_.flows.all()) {
      ++id;
      Event(R"("ph":"s","name":"flow","cat":"flow","id":{},{},"ts":{})", id, PlaceOf(from),
            NanosToMicros(trace_.slices.start[from]));
      Event(R"("ph":"f","name":"flow","cat":"flow","id":{},{},"ts":{},"bp":"e")", id, PlaceOf(to),
            NanosToMicros(trace_.slices.start[to]));
    }
  }

 private:
  template <class... Args>
  void Event(fmt::format_string<Args...> members, Args&&... args) {
    line_ = std::exchange(is_first_, false) ? "\n{" : ",\n{";
    fmt::format_to(std::back_inserter(line_), members, std::forward<Args>(args)...);
    write_(line_ += '}');
  }

  void Metadata(std::string_view name, const std::string& place, const Json& args) {
    Event(R"("ph":"M","name":"{}",{},"args":{})", name, place, JsonText(args));
  }

  const std::string& PlaceOf(SliceId slice) const { return places_[trace_.slices.track[slice]]; }

  const std::string& Quoted(StringId id) {
    if (quoted_[id].empty()) quoted_[id] = JsonText(trace_.strings[id]);
    return quoted_[id];
  }

  const Trace& trace_;
  const std::function<void(std::string_view)>& write_;
  SliceArgs args_{trace_};
  std::vector<std::string> quoted_;
  std::vector<std::string> places_;  // The pid and tid of each track.
  std::string line_;
  bool is_first_ = true;
};

}  // namespace

void WriteChromeTrace(const Trace& trace, const std::map<std::string, std::string>& members,
                      const std::function<void(std::string_view)>& write,
                      const Progress& progress) {
  write(R"({"traceEvents":[)");
  ChromeWriter writer(trace, write);
  writer.WriteTracks();
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    progress.ReportEvery(Activity::Stage::kWriting, slice, trace.size());
    writer.WriteSlice(slice);
  }
  writer.WriteFlows();
  write("\n],\n\"displayTimeUnit\":\"ns\"");
  for (const auto& [key, json] : members) {
    if (key != "displayTimeUnit") write(fmt::format(",\n{}:{}", JsonText(key), json));
  }
  write("}\n");
}

}  // namespace loopscope::inline formats
