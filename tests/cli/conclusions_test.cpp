#include <QRegularExpression>
#include <filesystem>

#include "support/file.h"
#include "tests/harness/harness.h"
#include "tests/harness/program.h"
#include "tests/harness/traces.h"

// Runs commands on traces whose right values are known without Loopscope, and checks their JSON.
//
// A case has the command line under "run", and perhaps an exit "status". Each other key is a path
// into the JSON, with "|" between its parts. In a list, a part is an index, "#" for the length, or
// conditions such as "name=gemm" and "name~gem,side=host". A whole number must be met exactly, any
// other within half a percent, and a pair is a range. A text that starts with "~" must occur in the
// value, and one that starts with "!" must not.

namespace loopscope::test {

class ConclusionsTest : public QObject {
  Q_OBJECT

  static bool Meets(const Json& row, const QString& conditions) {
    static const QRegularExpression kCondition(QStringLiteral(R"((\w+)([=~])(.*?)(?=,\w+[=~]|$))"));
    for (const QRegularExpressionMatch& one : kCondition.globalMatch(conditions)) {
      const QString value = QString::fromStdString(row.value(one.captured(1).toStdString(), ""));
      if (one.captured(2) == u"=" ? value != one.captured(3) : !value.contains(one.captured(3)))
        return false;
    }
    return true;
  }

  static Json Follow(Json value, const std::string& path) {
    for (const QString& part : QString::fromStdString(path).split(u'|')) {
      if (value.is_object()) {
        value = Json(value.at(part.toStdString()));
      } else if (part == u"#") {
        value = value.size();
      } else if (part[0].isDigit()) {
        value = Json(value.at(part.toUInt()));
      } else {
        const auto row =
            std::ranges::find_if(value, [&](const Json& one) { return Meets(one, part); });
        value = Json(value.at(row - value.begin()));
      }
    }
    return value;
  }

  static bool IsAsWanted(const Json& value, const Json& wanted) {
    if (wanted.is_array()) return value.is_number() && wanted[0] <= value && value <= wanted[1];
    if (wanted.is_number_float())
      return value.is_number() && std::abs(value.get<double>() / wanted.get<double>() - 1) <= 0.005;
    const std::string text = wanted.is_string() ? wanted.get<std::string>() : "";
    if (!text.starts_with('~') && !text.starts_with('!')) return value == wanted;
    return (value.dump().find(text.substr(1)) != std::string::npos) == text.starts_with('~');
  }

  static void AddCases(const std::string& list, const std::filesystem::path& folder) {
    QTest::addColumn<QString>("folder");
    QTest::addColumn<QString>("wanted");
    for (const Json& one : Json::parse(ReadFile(ProjectFile(list))))
      QTest::newRow(one["run"].get<std::string>().c_str())
          << QString(folder.c_str()) << QString::fromStdString(one.dump());
  }

  static void CheckCase() {
    QFETCH(const QString, folder);
    QFETCH(const QString, wanted);
    const Json checks = Json::parse(wanted.toStdString());
    std::vector<std::string> arguments;
    for (const QString& word : QString::fromStdString(checks["run"]).split(u' '))
      arguments.push_back(word.toStdString());
    arguments.emplace_back("--json");
    if (arguments[0] == "frames" && qEnvironmentVariableIsSet("QEMU_LD_PREFIX"))
      QSKIP("under qemu-user, a program cannot start its helper");
    const Outcome outcome = LoopscopeUnder({"env", "-C", folder.toStdString()}, arguments);
    QVERIFY2(outcome.status == checks.value("status", 0), outcome.failure().c_str());
    for (const auto& [path, value] : checks.items()) {
      if (path == "run" || path == "status") continue;
      Json found;
      try {
        found = Follow(outcome.json(), path);
      } catch (const Json::exception& error) {
        QFAIL(fmt::format("{}: {}", path, error.what()).c_str());
      }
      QVERIFY2(IsAsWanted(found, value),
               fmt::format("{} is {}, not {}", path, found.dump(), value.dump()).c_str());
    }
  }

  // Both producers stop after this many events, and leave no mark.
  static std::string Capped(const std::string& head, const std::string& event, int events) {
    std::string text = "[" + head;
    for (int i = 0; i < events; ++i)
      fmt::format_to(std::back_inserter(text),
                     R"({}{{"ph":"X","pid":1,"tid":1,"ts":{},"dur":1,{}}})", i > 0 ? "," : "",
                     2 * i + 1, event);
    return text + "]";
  }

 private Q_SLOTS:
  void OnSmallTraces_data() {
    AddCases("tests/fixtures/traces/conclusions.json", ProjectFile("tests/fixtures/traces"));
  }
  void OnSmallTraces() { CheckCase(); }

  void OnOtherProfilersFiles_data() {
    AddCases("tests/fixtures/profilers/conclusions.json", ProjectFile("tests/fixtures/profilers"));
  }
  void OnOtherProfilersFiles() { CheckCase(); }

  // tests/gpu/record_traces.py made these. The right values are PyTorch's own counts, and the mean
  // step of the recording that was made after each change.
  void OnRecordingsFromAGpu_data() {
    AddCases("tests/fixtures/h100/conclusions.json", ProjectFile("tests/fixtures/h100"));
  }
  void OnRecordingsFromAGpu() { CheckCase(); }

  void OnRealTraces_data() {
    const std::filesystem::path folder = qgetenv("LOOPSCOPE_CORPUS").toStdString();
    if (folder.empty()) QSKIP("LOOPSCOPE_CORPUS is not set");
    AddCases("tests/fixtures/corpus_conclusions.json", folder);
  }
  void OnRealTraces() { CheckCase(); }

  void AProducersCapIsNamed() {
    constexpr int kCap = 1'000'000;
    const Scratch scratch;
    const auto problems = [&](const std::string& text) {
      return Loopscope({"overview", scratch.Write("t.json", text), "--json"}).json()["problems"];
    };
    const std::string node = R"("cat":"Node","name":"a_kernel_time")";
    const std::string host =
        R"({"ph":"M","pid":1,"name":"process_name","args":{"name":"/host:CPU"}},)";
    VERIFY(problems(Capped("", node, kCap)).at(0)["kind"] == "event_cap");
    VERIFY(problems(Capped(host, R"("name":"a")", kCap)).at(0)["kind"] == "event_cap");
    QVERIFY(problems(Capped("", node, kCap / 2)).empty());
  }

  void TheProfilersOwnSpanIsCalledNoWork() {
    VERIFY_CONTAINS(
        Loopscope({"summary", ProjectFile("tests/fixtures/h100/training.json.gz"), "--top", "5"})
            .out,
        "which are not work: PyTorch Profiler (0)\n");
  }

  void PeopleReadARemedyOnceAndProgramsGetEachWhole() {
    const std::string path = ProjectFile("tests/fixtures/h100/training.json.gz");
    const auto remedies = [](const Outcome& outcome) {
      return QString::fromStdString(outcome.out).count(u"Remove aten::item");
    };
    QCOMPARE(remedies(Loopscope({"overview", path})), 1);
    QCOMPARE(remedies(Loopscope({"overview", path, "--json"})), 2);
  }

  void RemediesFitTheProducer() {
    const auto overview = [](const char* path) {
      return QString::fromStdString(Loopscope({"overview", ProjectFile(path)}).out);
    };
    const QRegularExpression of_pytorch(
        QStringLiteral(R"([tT]orch|\.item\(\)|cudnn\.|channels_last)"));
    const QString own = overview("resources/examples/convnet_on_gpu.json.gz");
    QVERIFY(own.contains(u"--cuda-graph"));
    QVERIFY(!own.contains(of_pytorch));
    const QString jax = overview("tests/fixtures/h100/jax.xplane.pb.gz");
    QVERIFY(jax.contains(u"device_get()"));
    QVERIFY(!jax.contains(of_pytorch));
    QVERIFY(overview("tests/fixtures/h100/training.json.gz").contains(u".item()"));
  }

  // The program spends 3 ms of each step in that range, which has no operator in it.
  void TheCriticalPathNamesARangeOnTheHost() {
    const QString text = QString::fromStdString(
        Loopscope({"gpu", ProjectFile("tests/fixtures/h100/item_before.json.gz")}).out);
    QVERIFY(text.contains(
        QRegularExpression(QStringLiteral(R"(\nHost +3\.10 ms.*\n  prepare_batch +3\.0\d ms)"))));
  }

  void FlowsOfOneIdAreToldApartByName() {
    const Scratch scratch;
    QCOMPARE(Loopscope({"export", ProjectFile("tests/fixtures/traces/chrome_flow_names.json"), "-o",
                        scratch.Path("out.json")})
                 .status,
             0);
    const Trace trace = TraceOf(ReadFile(scratch.Path("out.json")));
    QCOMPARE(LinkLines(trace, trace.flows), (Lines{"a1 > a2", "b1 > b2"}));
    VERIFY_CONTAINS(ReadFile(scratch.Path("out.json")), "queue[0x1f]");
  }
};
LOOPSCOPE_TEST(ConclusionsTest);

}  // namespace loopscope::test

#include "conclusions_test.moc"
