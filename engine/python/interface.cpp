// The C functions that the Python package calls through ctypes. So one library serves every version
// of Python, and the interpreter's lock is free during each call. Requests and answers are JSON.
// exports.map hides every other symbol.

#include "cli/command_line.h"
#include "cli/embedding.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "platform/libraries.h"
#include "python/arrow_stream.h"
#include "query/examples.h"
#include "query/trace_tables.h"
#include "report/render.h"
#include "report/results/problems.h"
#include "report/results/query.h"
#include "session/lazy_analysis.h"
#include "support/version.h"

namespace loopscope::python {
namespace {

class OpenTrace {
 public:
  OpenTrace(std::shared_ptr<const Record> record, const StepChoice& choice)
      : record_(std::move(record)), analysis_(record_, choice) {
    if (choice != StepChoice()) analysis_.Get();  // A choice that does not fit fails here.
  }

  const std::shared_ptr<const Record>& record() const { return record_; }
  query::Table Slices() const { return query::SliceTable(record_->trace, source_); }
  query::SqlSession& sql() {
    const std::scoped_lock lock(mutex_);
    return sql_ ? *sql_ : sql_.emplace(query::TraceTables(record_->trace, source_));
  }

 private:
  std::shared_ptr<const Record> record_;
  session::LazyAnalysis analysis_;
  query::AnalysisSource source_ = [this]() -> const Analysis& { return analysis_.Get(); };
  std::mutex mutex_;
  std::optional<query::SqlSession> sql_;
};

// One request, and then its answer. A call that makes a trace or a table is the handle of that.
struct Call {
  Progress progress;
  std::string answer;
  std::unique_ptr<OpenTrace> trace;
  std::shared_ptr<const ArrowTable> table;
  std::shared_ptr<const query::SqlResult> result;  // If the table is of a query.
};

struct Request {
  Call& call;
  std::vector<const Call*> inputs;
  std::vector<std::string> words;
};

Json ForPeople(const report::Report& report) {
  return {{"text", RenderText(report)}, {"html", RenderHtml(report)}};
}

// The first word is the choice of steps, and the others are files.
Json Open(const Request& request) {
  const Json given = Json::parse(request.words.at(0));
  StepChoice choice{.communication = given["communication"]};
  if (!given["step"].is_null()) choice.marker = given["step"];
  if (!given["phase"].is_null()) choice.phase = given["phase"];
  if (!given["warm_up"].is_null()) choice.warm_up = given["warm_up"].get<int>();
  if (choice.warm_up.value_or(0) < 0) throw InputError("warm_up cannot be negative");
  const std::vector<std::filesystem::path> files(request.words.begin() + 1, request.words.end());
  request.call.trace =
      std::make_unique<OpenTrace>(cli::ReadFiles(files, request.call.progress), choice);
  const Trace& trace = request.call.trace->record()->trace;
  report::Report problems;
  problems.Set({report::ProblemsField(trace.problems)});
  Json messages = Json::array();
  for (const Problem& problem : trace.problems) {
    if (problem.casts_doubt()) messages.push_back(report::ProblemText(problem).Text());
  }
  return {{"slices", trace.size()},
          {"problems", RenderJson(problems)["problems"]},
          {"messages", messages}};
}

Json RunCommand(const Request& request) {
  std::vector<std::shared_ptr<const Record>> records;
  std::ranges::transform(request.inputs, std::back_inserter(records),
                         [](const Call* input) { return input->trace->record(); });
  const cli::Embedding embedding(std::move(records));
  const int status = cli::RunSubcommand(request.words);
  const report::Report report = embedding.report.value_or(report::Report());
  Json answer = ForPeople(report);
  answer.update(
      {{"status", status}, {"messages", embedding.messages}, {"data", RenderJson(report)}});
  return answer;
}

Json KeepTable(const query::Table& table, Call& call) {
  call.table = ToArrow(table);
  Json columns = Json::array();
  for (const query::Column& column : table.columns) columns.push_back(column.name);
  return {{"rows", table.rows()}, {"columns", std::move(columns)}};
}

Json Slices(const Request& request) {
  query::Table table = request.inputs.at(0)->trace->Slices();
  std::vector<query::Column> all = std::exchange(table.columns, {});
  for (const std::string& name : request.words) {
    const auto column = std::ranges::find(all, name, &query::Column::name);
    if (column == all.end()) throw InputError("a slice has no column '{}'", name);
    table.columns.push_back(*column);
  }
  if (request.words.empty()) {
    std::erase_if(all, [](const query::Column& column) { return column.name == "args"; });
    table.columns = std::move(all);
  }
  return KeepTable(table, request.call);
}

Json Query(const Request& request) {
  constexpr size_t kShownRows = 20;
  const auto result = request.call.result =
      request.inputs.at(0)->trace->sql().Run(request.words.at(0));
  Json answer = KeepTable(query::TableOf(result), request.call);
  answer.update(ForPeople(report::QueryReport(*result, kShownRows, false)));
  return answer;
}

Json Rows(const Request& request) {
  return RenderJson(report::QueryReport(*request.inputs.at(0)->result, 0, true));
}

Json Describe(const Request& /*request*/) {
  Json examples = Json::object();
  for (const query::Example& example : query::Examples()) examples[example.name] = example.sql;
  return {{"version", LoopscopeVersion()},
          {"resources", platform::ResourceFolder().string()},
          {"examples", std::move(examples)}};
}

Json Answer(const std::string& verb, const Request& request) {
  static const std::map<std::string, Json (*)(const Request&)> kVerbs{
      {"open", Open},   {"run", RunCommand}, {"slices", Slices},
      {"query", Query}, {"rows", Rows},      {"describe", Describe}};
  try {
    const CancellationScope scope(&request.call.progress);
    return kVerbs.at(verb)(request);
  } catch (const Error& error) {
    return {{"error", error.what()},
            {"kind", error.kind() == ErrorKind::kInput ? "input" : "other"}};
  } catch (const std::bad_alloc&) {
    return {{"error", "there is not enough memory"}, {"kind", "memory"}};
  } catch (const std::exception& failure) {
    return {{"error", failure.what()}, {"kind", "other"}};
  }
}

// Python's own PyCapsule_GetPointer.
using CapsulePointer = void* (*)(void* capsule, const char* name);
std::atomic<CapsulePointer> capsule_pointer = nullptr;

}  // namespace
}  // namespace loopscope::python

// NOLINTBEGIN(readability-identifier-naming): these are C's names.
extern "C" {

/// A capsule keeps this pointer, and may outlast every object of Python's.
const char* loopscope_capsule_name = "arrow_array_stream";

void* loopscope_call_new() { return new loopscope::python::Call; }
void loopscope_call_free(void* call) { delete static_cast<loopscope::python::Call*>(call); }
/// From any thread.
void loopscope_call_cancel(void* call) {
  static_cast<loopscope::python::Call*>(call)->progress.Cancel();
}

/// Both lists end with null. The answer lasts as long as the call.
const char* loopscope_call_run(void* handle, const char* verb, void* const* inputs,
                               const char* const* words) {
  using namespace loopscope::python;
  Request request{*static_cast<Call*>(handle)};
  for (; *inputs != nullptr; ++inputs) request.inputs.push_back(static_cast<const Call*>(*inputs));
  for (; *words != nullptr; ++words) request.words.emplace_back(*words);
  request.call.answer = loopscope::JsonText(Answer(verb, request));
  return request.call.answer.c_str();
}

/// What a capsule of Arrow's holds. `loopscope_capsule_free` is that capsule's destructor.
void* loopscope_call_stream(void* call, loopscope::python::CapsulePointer pointer_of) {
  using namespace loopscope::python;
  capsule_pointer = pointer_of;
  return new ArrowArrayStream(StreamOf(static_cast<Call*>(call)->table));
}

void loopscope_capsule_free(void* capsule) {
  const std::unique_ptr<ArrowArrayStream> stream(static_cast<ArrowArrayStream*>(
      loopscope::python::capsule_pointer.load()(capsule, loopscope_capsule_name)));
  if (stream->release != nullptr) stream->release(stream.get());
}

int loopscope_main(int argc, char** argv) { return loopscope::cli::RunCommandLine(argc, argv); }
}
// NOLINTEND(readability-identifier-naming)
