#include "formats/rocprof/json_reader.h"

#include <charconv>
#include <deque>
#include <unordered_map>

#include "formats/json_cursor.h"
#include "formats/rocprof/records.h"
#include "support/regex.h"
#include "support/text.h"

// The file has an object for each process. Its records refer to tables of names, which may come
// before or after them, so they are held as numbers until the process ends.

namespace loopscope::inline formats {
namespace {

// Every kind of record has some of these.
struct RocprofJsonRecord : RocprofRecord {
  enum class List : uint8_t { kDispatches, kCopies, kCalls };

  List list = List::kCalls;
  int64_t kind = 0;
  int64_t operation = 0;
  int64_t kernel = 0;
  RocprofDispatch dispatch;
  int64_t source = 0;
  int64_t bytes = -1;

  const char* Scan(const char* at) {
    return ScanIfObject(at, [this](std::string_view key, const char* value) {
      if (key == "start_timestamp") return Number(value, start);
      if (key == "end_timestamp") return Number(value, end);
      if (key == "thread_id") return Number(value, thread);
      if (key == "kind") return Number(value, kind);
      if (key == "operation") return Number(value, operation);
      if (key == "correlation_id") return Member(value, "internal", correlation);
      if (key == "stream_id") return Member(value, "handle", stream);
      if (key == "dispatch_info") return ScanDispatch(value);
      if (key == "src_agent_id") return Member(value, "handle", source);
      if (key == "dst_agent_id") return Member(value, "handle", dispatch.agent);
      return key == "bytes" ? Number(value, bytes) : ScanValue(value, 1);
    });
  }

 private:
  template <class ScanMember>
  static const char* ScanIfObject(const char* at, const ScanMember& scan_member) {
    return *at == '{' ? ScanObject(at, scan_member) : ScanValue(at, 1);
  }

  static const char* Number(const char* at, int64_t& number) {
    const char* after = ScanValue(at, 1);
    if (after != nullptr) std::from_chars(at + (*at == '"' ? 1 : 0), after, number);
    return after;
  }

  static const char* Member(const char* at, std::string_view wanted, int64_t& number) {
    return ScanIfObject(at, [&](std::string_view key, const char* value) {
      return key == wanted ? Number(value, number) : ScanValue(value, 1);
    });
  }

  static const char* Triple(const char* at, std::array<int64_t, 3>& numbers) {
    return ScanIfObject(at, [&](std::string_view key, const char* value) {
      const bool is_axis = key.size() == 1 && key[0] >= 'x' && key[0] <= 'z';
      return is_axis ? Number(value, numbers[key[0] - 'x']) : ScanValue(value, 1);
    });
  }

  const char* ScanDispatch(const char* at) {
    return ScanIfObject(at, [this](std::string_view key, const char* value) {
      if (key == "agent_id") return Member(value, "handle", dispatch.agent);
      if (key == "queue_id") return Member(value, "handle", dispatch.queue);
      if (key == "kernel_id") return Number(value, kernel);
      if (key == "grid_size") return Triple(value, dispatch.work_items);
      return key == "workgroup_size" ? Triple(value, dispatch.workgroup) : ScanValue(value, 1);
    });
  }
};

class RocprofJsonProcess {
 public:
  RocprofJsonProcess(JsonCursor& cursor, TraceBuilder& builder, RocprofRecords& records)
      : cursor_(cursor), builder_(builder), records_(records) {}

  void Read() {
    cursor_.ForEachMember([this](const std::string& key) {
      if (key == "metadata") return ReadMetadata(cursor_.Value());
      if (key == "agents") return cursor_.ForEachElement([this] { ReadAgent(cursor_.Value()); });
      if (key == "kernel_symbols")
        return cursor_.ForEachElement([this] { ReadSymbol(cursor_.Value()); });
      if (key == "strings")
        return cursor_.ForEachMember([this](const std::string& name) { ReadStrings(name); });
      if (key == "buffer_records" || key == "callback_records")
        return cursor_.ForEachMember([this](const std::string& name) { ReadRecords(name); });
      cursor_.Skip();
    });
  }

  // Adds the records that have been read, if only some.
  void Flush() {
    using List = RocprofJsonRecord::List;
    for (; !held_.empty(); held_.pop_front()) {
      RocprofJsonRecord& record = held_.front();
      record.process = pid_;
      if (record.list == List::kDispatches) {
        records_.AddDispatch(record, NameIn(kernels_, record.kernel), record.dispatch);
      } else if (record.list == List::kCopies) {
        records_.AddCopy(record, OperationOf(record),
                         {record.source, record.dispatch.agent,
                          record.bytes >= 0 ? std::optional(record.bytes) : std::nullopt});
      } else {
        const std::string_view domain = DomainOf(record).name;
        const auto message = messages_.find(record.correlation);
        const bool has_message = message != messages_.end() && domain.starts_with("MARKER");
        records_.AddCall(record, domain, has_message ? message->second : OperationOf(record));
      }
    }
  }

 private:
  struct Domain {
    std::string name;
    std::vector<std::string> operations;
  };
  using Names = std::unordered_map<int64_t, std::string>;

  static int64_t IntegerIn(std::string_view object, std::string_view key) {
    return ParseInteger(MemberText(object, key)).value_or(0);
  }

  static const std::string& NameIn(Names& names, int64_t id) {
    std::string& name = names[id];
    if (name.empty()) name = fmt::format("kernel {}", id);
    return name;
  }

  const Domain& DomainOf(const RocprofJsonRecord& record) const {
    return record.kind >= 0 && record.kind < std::ssize(domains_) ? domains_[record.kind]
                                                                  : unknown_;
  }

  std::string_view OperationOf(const RocprofJsonRecord& record) const {
    const std::vector<std::string>& names = DomainOf(record).operations;
    const bool is_known = record.operation >= 0 && record.operation < std::ssize(names);
    return is_known ? std::string_view(names[record.operation]) : "unknown call";
  }

  void ReadMetadata(std::string_view metadata) {
    pid_ = IntegerIn(metadata, "pid");
    const std::string host = MemberText(Padded(MemberText(metadata, "node")), "hostname");
    if (!host.empty()) builder_.source().metadata["host_name"] = JsonText(host);
  }

  void ReadAgent(std::string_view agent) {
    constexpr int64_t kGpuType = 2;
    if (IntegerIn(agent, "type") != kGpuType) return;
    const std::string index = MemberText(agent, "gpu_index");
    int64_t handle = 0;
    ForEachMember(agent, [&](std::string_view key, std::string_view id) {
      if (key == "id") handle = IntegerIn(id, "handle");
    });
    records_.DescribeGpu(handle,
                         ParseInteger(index).value_or(IntegerIn(agent, "logical_node_type_id")),
                         MemberText(agent, "product_name"));
  }

  void ReadSymbol(std::string_view symbol) {
    std::string name = MemberText(symbol, "formatted_kernel_name");
    kernels_[IntegerIn(symbol, "kernel_id")] =
        name.empty() ? MemberText(symbol, "kernel_name") : std::move(name);
  }

  void ReadStrings(const std::string& table) {
    if (table != "buffer_records" && table != "marker_api") return cursor_.Skip();
    cursor_.ForEachElement([&] {
      const std::string_view entry = cursor_.Value();
      if (table == "marker_api") {
        messages_[IntegerIn(entry, "key")] = MemberText(entry, "value");
        return;
      }
      Domain& domain = domains_.emplace_back(Domain{MemberText(entry, "kind")});
      ForEachMember(entry, [&](std::string_view key, std::string_view list) {
        if (key != "operations") return;
        ForEachElement(
            list, [&](std::string_view name) { domain.operations.push_back(PlainText(name)); });
      });
    });
  }

  void ReadRecords(const std::string& name) {
    using enum RocprofJsonRecord::List;
    const auto list =
        name == "kernel_dispatch" ? kDispatches : (name == "memory_copy" ? kCopies : kCalls);
    const bool is_drawn = list != kCalls || name.ends_with("_api");
    cursor_.ForEachElement([&] {
      RocprofJsonRecord record;
      cursor_.Take([&](const char* at) { return record.Scan(at); });
      record.list = list;
      if (is_drawn) return held_.push_back(record);
      builder_.Note(ProblemKind::kSkippedEvents, 1, name);
    });
  }

  JsonCursor& cursor_;
  TraceBuilder& builder_;
  RocprofRecords& records_;
  int64_t pid_ = 0;
  Names kernels_;
  Names messages_;  // Of markers, by their correlation.
  std::vector<Domain> domains_;
  Domain unknown_;
  std::deque<RocprofJsonRecord> held_;
};

}  // namespace

bool IsRocprofJson(std::string_view head) {
  static const RE2 kRoot(R"(^(?:\xEF\xBB\xBF)?\s*\{\s*"rocprofiler-sdk-tool")", RE2::Latin1);
  return RE2::PartialMatch(ForRe2(head), kRoot);
}

void ReadRocprofJson(ByteSource& bytes, TraceBuilder& builder, const Progress& progress) {
  JsonCursor cursor(bytes, progress);
  RocprofRecords records(builder);
  std::optional<RocprofJsonProcess> process;
  try {
    cursor.ForEachMember([&](const std::string& key) {
      if (key != "rocprofiler-sdk-tool") return cursor.Skip();
      cursor.ForEachElement([&] {
        RocprofJsonProcess& next = process.emplace(cursor, builder, records);
        next.Read();
        next.Flush();
      });
    });
  } catch (const JsonCursor::Stop& stop) {
    if (process) process->Flush();
    if (builder.size() == 0)
      throw InputError("rocprofv3's JSON is {} before its first record",
                       stop.is_at_end ? "cut short" : "damaged");
    builder.Note(stop.is_at_end ? ProblemKind::kCutShort : ProblemKind::kUnreadable, 1,
                 stop.is_at_end ? "" : "all that follows some invalid JSON");
  }
}

}  // namespace loopscope::inline formats
