#include <QDir>
#include <QRegularExpression>
#include <filesystem>

#include "runtime/npy.h"
#include "support/file.h"
#include "tests/harness/harness.h"
#include "tests/harness/program.h"

namespace loopscope::test {
namespace {

// Twelve steps of training as PyTorch records them, in microseconds. In each the GPU copies a
// batch, multiplies, replays a graph, stands idle while the host prepares, and all-reduces.
struct ReleasedJob {
  int rank = 0;
  int world_size = 1;
  int late = 0;     // This rank prepares for so much longer in each step.
  int waiting = 0;  // Its all-reduce waits so long for another rank.
  int spike = 0;    // The seventh step prepares for so much longer.
  std::string activation = "relu";
  std::string model = "Test GPU";

  std::string Text() const {
    return JsonText({{"schemaVersion", 1},
                     {"distributedInfo", {{"rank", rank}, {"world_size", world_size}}},
                     {"deviceProperties", Json::array({{{"id", 0}, {"name", model}}})},
                     {"traceEvents", Events()}});
  }

  Json Events() const {
    Json events = Json::array();
    const auto host = [&](const char* category, const std::string& name, int start, int length,
                          const Json& args = Json::object()) {
      events.push_back({{"ph", "X"}, {"cat", category}, {"name", name}, {"args", args}});
      events.back().update({{"pid", 90 + rank}, {"tid", 90 + rank}});
      events.back().update({{"ts", start}, {"dur", length}});
    };
    int correlation = 0;
    const auto launch = [&](const std::string& op, const char* call, int start) {
      host("cpu_op", op, start, 20, {{"Input Dims", {{8, 4}, {4, 2}}}});
      host("cuda_runtime", call, start + 2, 4, {{"correlation", ++correlation}});
    };
    const auto device = [&](const char* category, const std::string& name, int start, int length,
                            Json args = Json::object()) {
      args.update({{"correlation", correlation}, {"device", 0}, {"stream", 7}});
      host(category, name, start, length, args);
      events.back().update({{"pid", 0}, {"tid", 7}});
    };
    int allocated = 1024;
    const auto allocate = [&](int time, int address, int bytes) {
      allocated += bytes;
      host("cpu_instant_event", "[memory]", time, 0,
           {{"Addr", address},
            {"Bytes", bytes},
            {"Total Allocated", allocated},
            {"Total Reserved", 1 << 20},
            {"Device Type", 1},
            {"Device Id", 0}});
      events.back()["ph"] = "i";
      events.back().erase("dur");
    };
    for (int step = 0, t = 1000; step < 12; ++step) {
      const int more = late + step * 7 % 5 + (step == 6 ? spike : 0);
      host("user_annotation", fmt::format("ProfilerStep#{}", step), t, 1000 + more + waiting);
      host("python_function", "nn.Module: Linear_0", t + 5, 95);
      launch("aten::copy_", "cudaMemcpyAsync", t + 10);
      device("gpu_memcpy", "Memcpy HtoD (Pinned -> Device)", t + 20, 50, {{"bytes", 1'000'000}});
      launch("aten::mm", "cudaLaunchKernel", t + 40);
      allocate(t + 50, 4096, 4096);
      device("kernel", "gemm", t + 71, 300);
      launch("replay", "cudaGraphLaunch", t + 70);
      device("kernel", "scale", t + 372, 20);
      device("kernel", "shift", t + 393, 20);
      host("cpu_op", "aten::item", t + 110, 310);
      host("cuda_runtime", "cudaStreamSynchronize", t + 112, 303);
      host("cpu_op", "prepare", t + 425, 210 + more);
      t += more;
      launch("aten::" + activation, "cudaLaunchKernel", t + 640);
      device("kernel", activation, t + 650, 30);
      allocate(t + 655, 4096, -4096);
      launch("c10d::allreduce_", "cudaLaunchKernel", t + 670);
      device("kernel", "ncclDevKernel_AllReduce_Sum_f32_RING_LL", t + 681, 300 + waiting,
             {{"Collective name", "allreduce"},
              {"In msg nelems", 1024},
              {"Out msg nelems", 1024},
              {"dtype", "Float"},
              {"Group size", world_size},
              {"Process Group Name", "0"}});
      host("cuda_runtime", "cudaDeviceSynchronize", t + 700, 285 + waiting);
      t += 1000 + waiting;
    }
    return events;
  }
};

// The values at a path such as `rows[].name`, and the number of objects that lack its last key.
struct ValuesAtPath {
  ValuesAtPath(const Json& root, const QString& path) : values{&root} {
    for (const QString& part : QString(path).replace("[]", ".[]").split(u'.')) {
      const std::string key = part.toStdString();
      if (key != "[]") missing = 0;
      for (const Json* parent : std::exchange(values, {})) {
        if (key == "[]" && parent->is_array()) {
          for (const Json& item : *parent) values.push_back(&item);
        } else if (parent->contains(key)) {
          values.push_back(&parent->at(key));
        } else if (parent->is_object()) {
          ++missing;
        }
      }
    }
  }

  std::vector<const Json*> values;
  int missing = 0;
};

}  // namespace

// Holds the program to tests/fixtures/released_interface.txt, which explains its own notation.
class ReleasedInterfaceTest : public QObject {
  Q_OBJECT

  static QStringList Words(const QString& line) { return line.split(u' ', Qt::SkipEmptyParts); }

  static std::string DriverDouble() {
    return QCoreApplication::applicationDirPath().toStdString() + "/../tests/double/libcuda.so.1";
  }

  // The words before `loopscope` set environment variables.
  static Outcome Run(const QString& command) {
    std::vector<std::string> words{"env"};
    for (QString word : Words(command))
      words.push_back(word.replace("$DRIVER_DOUBLE", DriverDouble().c_str()).toStdString());
    const auto program = std::ranges::find(words, "loopscope");
    return LoopscopeUnder({words.begin(), program}, {program + 1, words.end()});
  }

  static bool IsAvailable(const QString& need) {
    if (need != "driver_double") return Backends().Load(need.toStdString()).loaded != nullptr;
#ifdef __SANITIZE_ADDRESS__
    return false;  // The sanitizer refuses to start after a preloaded library.
#else
    return std::filesystem::exists(DriverDouble());
#endif
  }

  // How the output breaks one line of the list, or "" if it does not.
  static std::string Breach(const Json& output, const QStringList& words) {
    const ValuesAtPath found(output, words[0]);
    if (found.values.empty()) return "it is missing";
    if (words.value(1) == "=") {
      const Json wanted = Json::parse(words.mid(2).join(u' ').toStdString());
      const auto is_wanted = [&](const Json* value) { return *value == wanted; };
      return std::ranges::any_of(found.values, is_wanted) ? "" : "it never has this value";
    }
    if (found.missing > 0 && words.value(2) != "sometimes") return "some objects lack it";
    const QStringList types = words.value(1).split(u'|');
    for (const Json* value : found.values) {
      if (!types.contains(value->type_name()) &&
          !(value->is_number_integer() && types.contains("integer")))
        return "it is " + JsonText(*value).substr(0, 60);
    }
    return "";
  }

  void WriteTraces() const {
    const std::string train = ReleasedJob().Text();
    scratch_.Write("train.json", train);
    scratch_.Write("cut.json", train.substr(0, train.size() - 30));
    scratch_.Write("slower.json", ReleasedJob{.late = 2000, .activation = "gelu"}.Text());
    scratch_.Write("other_gpu.json", ReleasedJob{.model = "Other GPU"}.Text());
    scratch_.Write("spike.json", ReleasedJob{.spike = 20'000}.Text());
    std::filesystem::create_directory(scratch_.Path("ranks"));
    for (int rank = 0; rank < 4; ++rank) {
      const int late = rank == 2 ? 2000 : 0;
      scratch_.Write(fmt::format("ranks/{}.json", rank),
                     ReleasedJob{rank, 4, late, 2000 - late}.Text());
    }
    scratch_.Write("host.json", R"({"schemaVersion": 1, "traceEvents": [
{"ph": "X", "cat": "cpu_op", "name": "aten::mm", "pid": 1, "tid": 1, "ts": 1, "dur": 500}]})");
  }

  void WritePrograms() const {
    for (const char* name : {"keywords.onnx", "keywords_profile.json"})
      scratch_.Write(name, ReadFile(ProjectFile(std::string("resources/examples/") + name)));
    for (const char* name : {"chain.onnx", "partition_profile.json"})
      scratch_.Write(name, ReadFile(ProjectFile(std::string("tests/fixtures/traces/") + name)));
    scratch_.Write("product.py", KernelText("A: T.Buffer((96, 96)), B: T.Buffer((96, 96))", R"(
for i in T.parallel(96):
  for j, k in T.grid(96, 96):
    B[i, j] = B[i, j] + A[i, k] * A[k, j])"));
    scratch_.Write("symbolic.py", KernelText("a: T.handle", R"(n = T.int64()
A = T.match_buffer(a, (n,))
for i in range(n): A[i] = A[i] * 2.0)"));
    scratch_.Write("small.py", KernelText("A: T.Buffer(2)", "for i in range(2): A[i] = 1.0"));
    scratch_.Write("blocked.py", KernelText("A: T.Buffer(2)", "A[0] = T.mystery()"));
    scratch_.Write("outside.py", KernelText("A: T.Buffer(2)", "for i in range(3): A[i] = 0.0"));
    scratch_.Write("endless.py",
                   KernelText("A: T.Buffer(2)", "A[0] = 0.0\nwhile A[0] < 1.0: A[1] += 1.0"));
    scratch_.Write("graph.py",
                   GraphText({{"x", {8, 8}}}, "y = R.matmul(x, x)\nz = R.exp(y)\nreturn z"));
    scratch_.Write("syntax.py", "@T.prim_func\ndef f(:\n");
    scratch_.Write("script.json", R"({"steps": [{"command": "open", "file": "small.py"}]})");
    scratch_.Write("a.npy", EncodeNpy(*Tensor("float32", {1, 2})));
    scratch_.InstallPlugins({"wrong", "crashing"});
  }

  Scratch scratch_;
  QStringList lines_;

 private Q_SLOTS:
  void initTestCase() {
    lines_ = QString::fromStdString(ReadFile(ProjectFile("tests/fixtures/released_interface.txt")))
                 .split(u'\n', Qt::SkipEmptyParts);
    lines_.removeIf([](const QString& line) { return line.trimmed().startsWith(u'#'); });
    WriteTraces();
    WritePrograms();
    QVERIFY(QDir::setCurrent(scratch_.Path().c_str()));
    const Outcome saved = Run("loopscope profile product.py --threads 1 -o run.json");
    QVERIFY2(saved.status == 0, saved.err.c_str());
  }
  void cleanupTestCase() { QDir::setCurrent(QDir::rootPath()); }

  void EachFlagIsInTheHelpAndInACommand_data() {
    QTest::addColumn<QString>("subcommand");
    QTest::addColumn<QStringList>("flags");
    for (const QString& line : lines_.filter(QRegularExpression("^flags "))) {
      const QStringList words = Words(line);
      QTest::newRow(qPrintable(words[1])) << words[1] << words.mid(2);
    }
  }

  void EachFlagIsInTheHelpAndInACommand() {
    QFETCH(const QString, subcommand);
    QFETCH(const QStringList, flags);
    VERIFY_CONTAINS(Run("loopscope --help").out, " " + subcommand.toStdString() + " ");
    const QString start = "loopscope " + subcommand + " ";
    const Outcome help = Run(start + "--help");
    QCOMPARE(help.status, 0);
    QCOMPARE(Run(start + "-h").failure(), help.failure());
    QCOMPARE(Run(start + "--version").failure(), Run("loopscope --version").failure());
    const QStringList offered =
        QString::fromStdString(help.out).split(QRegularExpression("[\\s,]"));
    const QStringList used = Words(lines_.filter(start).join(u' '));
    for (const QString& flag : flags) {
      QVERIFY2(offered.contains(flag), qPrintable("the help lacks " + flag));
      QVERIFY2(used.contains(flag), qPrintable("no command of the list uses " + flag));
    }
  }

  void EachCommandKeepsItsStatusAndKeys_data() {
    QTest::addColumn<QString>("command");
    QTest::addColumn<QStringList>("promises");
    for (qsizetype line = 0; line < lines_.size();) {
      const QString head = lines_[line++];
      if (head.startsWith("flags ")) continue;
      QVERIFY2(head.startsWith("$ "), qPrintable(head));
      QStringList promises;
      while (lines_.value(line).startsWith(u' ')) promises << lines_[line++].simplified();
      QTest::newRow(qPrintable(head.mid(2))) << head.mid(2) << promises;
    }
  }

  void EachCommandKeepsItsStatusAndKeys() {
    QFETCH(const QString, command);
    QFETCH(QStringList, promises);
    while (promises.value(0).startsWith("needs ")) {
      const QString need = Words(promises.takeFirst())[1];
      if (!IsAvailable(need)) QSKIP(qPrintable("this build cannot use " + need));
    }
    QVERIFY(promises.value(0).startsWith("exit "));
    const Outcome outcome = Run(command);
    QVERIFY2(outcome.status == Words(promises.takeFirst())[1].toInt(),
             fmt::format("it exits {}: {}", outcome.status, outcome.err).c_str());
    if (promises.empty()) return;
    const Json output = outcome.json();
    std::string breaches;
    for (const QString& promise : promises) {
      if (const std::string breach = Breach(output, Words(promise)); !breach.empty())
        breaches += fmt::format("\n{}: {}", promise.toStdString(), breach);
    }
    QVERIFY2(breaches.empty(), breaches.c_str());
  }

  void OnlyALostOrChangedKeyIsABreach() {
    const Json output =
        Json::parse(R"({"new": 1, "none": [], "rows": [{"a": 1, "b": 0.5}, {"a": null}]})");
    const auto breach = [&](const char* line) { return Breach(output, Words(line)); };
    QCOMPARE(breach("rows[].a integer|null"), "");
    QCOMPARE(breach("rows[].b number sometimes"), "");
    QCOMPARE(breach("rows[].a = 1"), "");
    QCOMPARE(breach("rows[].a = 2"), "it never has this value");
    QCOMPARE(breach("rows[].a integer"), "it is null");
    QCOMPARE(breach("rows[].b integer sometimes"), "it is 0.5");
    QCOMPARE(breach("rows[].b number"), "some objects lack it");
    QCOMPARE(breach("rows[].c number sometimes"), "it is missing");
    QCOMPARE(breach("none[].a integer"), "it is missing");
  }
};
LOOPSCOPE_TEST(ReleasedInterfaceTest);

}  // namespace loopscope::test

#include "released_interface_test.moc"
