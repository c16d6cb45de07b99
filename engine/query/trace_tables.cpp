// The tables beside `slice`. They are small, so each is listed as rows when it is first read.

#include "query/trace_tables.h"
#include "query/lazy.h"

#include "analysis/slice_places.h"
#include "formats/exported.h"

namespace loopscope::query {
namespace {

template <class Row>
class ListedTable {
 public:
  ListedTable(std::string name, std::function<std::vector<Row>()> list)
      : rows_(std::make_shared<Rows>(std::move(list))),
        table_{std::move(name), [rows = rows_] { return rows->Get().size(); }} {}

  ListedTable& Id() {
    table_.columns.emplace_back("id", [] { return Integers([](size_t row) { return row; }); });
    return *this;
  }
  // `get` takes a row. Its result is a number, a text, or an optional one of those.
  template <class Get>
  ListedTable& Integer(const char* name, const Get& get) {
    return Number<Integers>(name, get);
  }
  template <class Get>
  ListedTable& Real(const char* name, const Get& get) {
    return Number<Reals>(name, get);
  }
  ListedTable& Slice(const char* name, SliceId Row::* member) {
    return Integer(name, [member](const Row& row) {
      return row.*member != kNoSlice ? std::optional<int64_t>(row.*member) : std::nullopt;
    });
  }
  ListedTable& Text(const char* name, std::function<std::optional<std::string>(const Row&)> get) {
    table_.columns.emplace_back(name, [rows = rows_, get = std::move(get)] {
      const auto texts = std::make_shared<StringTable>();
      std::vector<int32_t> labels;
      for (const Row& row : rows->Get()) {
        const std::optional<std::string> text = get(row);
        labels.push_back(text ? static_cast<int32_t>(texts->Intern(*text)) : Labels::kNull);
      }
      return Labels{texts->size(),
                    [texts](int32_t label) -> std::string_view { return (*texts)[label]; },
                    [labels = std::move(labels)](size_t row) { return labels[row]; }};
    });
    return *this;
  }
  Table Finish() { return std::move(table_); }

 private:
  class Rows {
   public:
    explicit Rows(std::function<std::vector<Row>()> list) : list_(std::move(list)) {}
    const std::vector<Row>& Get() { return rows_.Get(list_); }

   private:
    std::function<std::vector<Row>()> list_;
    Lazy<std::vector<Row>> rows_;
  };

  template <class Getter, class Get>
  ListedTable& Number(const char* name, const Get& get) {
    table_.columns.emplace_back(name, [rows = rows_, get] {
      return Getter([&all = rows->Get(), get](size_t row) { return std::invoke(get, all[row]); });
    });
    return *this;
  }

  std::shared_ptr<Rows> rows_;
  Table table_;
};

std::optional<std::string> UnlessEmpty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

Table FlowTable(const Trace& trace) {
  const auto list = [&trace] {
    return std::vector<Link>(trace.flows.all().begin(), trace.flows.all().end());
  };
  return ListedTable<Link>("flow", list)
      .Slice("from_id", &Link::from)
      .Slice("to_id", &Link::to)
      .Finish();
}

Table CounterTable(const Trace& trace) {
  struct Row {
    const Track* track;
    int64_t time;
    double value;
  };
  const auto list = [&trace] {
    std::vector<Row> rows;
    for (const Track& track : trace.tracks) {
      if (!track.counter) continue;
      for (const auto& [time, value] : track.counter->samples())
        rows.push_back({&track, time, value});
    }
    return rows;
  };
  return ListedTable<Row>("counter", list)
      .Text("name", [](const Row& row) { return row.track->name; })
      .Integer("time_ns", &Row::time)
      .Real("value", &Row::value)
      .Text("pid",
            [&trace](const Row& row) { return ExportedProcess(trace, row.track->process).pid; })
      .Text("process", [&trace](const Row& row) { return trace.ProcessTitle(row.track->process); })
      .Finish();
}

Table MetadataTable(const Trace& trace) {
  using Row = std::pair<std::string, std::string>;
  const auto list = [&trace] {
    const std::map<std::string, std::string> members = ExportedMetadata(trace);
    return std::vector<Row>(members.begin(), members.end());
  };
  return ListedTable<Row>("metadata", list)
      .Text("key", &Row::first)
      .Text("json", &Row::second)
      .Finish();
}

Table StepTable(const Trace& trace, const AnalysisSource& analysis) {
  using Row = TraceStep;
  return ListedTable<Row>("step", [analysis] { return analysis().marked().steps; })
      .Id()
      .Text("name", [&trace](const Row& step) { return trace.Name(step.slice); })
      .Slice("slice_id", &Row::slice)
      .Integer("rank", [analysis](const Row& step) { return analysis().ranks()[step.rank].number; })
      .Text("phase", [](const Row& step) { return UnlessEmpty(step.phase); })
      .Integer("steady", [](const Row& step) { return step.is_steady() ? 1 : 0; })
      .Integer("start_ns", [](const Row& step) { return step.span.begin; })
      .Integer("duration_ns", [](const Row& step) { return step.span.length(); })
      .Integer("compute_ns", [](const Row& step) { return step.split.compute_ns; })
      .Integer("copy_ns", [](const Row& step) { return step.split.copy_ns; })
      .Integer("communication_ns", [](const Row& step) { return step.split.communication_ns; })
      .Integer("idle_ns", [](const Row& step) { return step.split.idle_ns; })
      .Finish();
}

Table GapTable(const AnalysisSource& analysis) {
  struct Row {
    const GpuDevice* device;
    GapPart part;
    SliceId next;
    SliceId sync;
    std::optional<int64_t> rank;
    std::optional<int64_t> step;
  };
  const auto list = [analysis] {
    const Analysis& known = analysis();
    const SlicePlaces places(known);
    std::vector<Row> rows;
    for (const GpuDevice& device : known.devices()) {
      for (const GpuGap& gap : device.gaps) {
        for (const GapPart& part : {gap.late(), gap.rest()}) {
          if (part.span.length() == 0) continue;
          rows.push_back({&device, part, gap.next, gap.sync,
                          known.ranks()[known.RankOf(gap.next)].number,
                          places.StepOf({known.trace().LaunchOf(gap.next), gap.next})});
        }
      }
    }
    return rows;
  };
  return ListedTable<Row>("gap", list)
      .Text("device", [](const Row& row) { return row.device->name; })
      .Integer("rank", &Row::rank)
      .Integer("step", &Row::step)
      .Integer("start_ns", [](const Row& row) { return row.part.span.begin; })
      .Integer("duration_ns", [](const Row& row) { return row.part.span.length(); })
      .Text("cause", [](const Row& row) { return GapCauseKey(row.part.cause); })
      .Slice("slice_id", &Row::next)
      .Slice("sync_id", &Row::sync)
      .Finish();
}

Table CollectiveTable(const Trace& trace) {
  using Row = Collective;
  return ListedTable<Row>("collective", [&trace] { return trace.meaning.collectives; })
      .Slice("slice_id", &Row::slice)
      .Text("name", [](const Row& row) { return PlainName(row.name); })
      .Text("process_group", [](const Row& row) { return UnlessEmpty(row.group); })
      .Integer("group_size", &Row::group_size)
      .Integer("bytes", &Row::bytes)
      .Integer("peer", &Row::peer)
      .Finish();
}

}  // namespace

std::vector<Table> TraceTables(const Trace& trace, const AnalysisSource& analysis) {
  return {SliceTable(trace, analysis), StepTable(trace, analysis), GapTable(analysis),
          CollectiveTable(trace),      FlowTable(trace),           CounterTable(trace),
          MetadataTable(trace)};
}

}  // namespace loopscope::query
