#include <unistd.h>

#include <QDir>
#include <QProcess>
#include <csignal>
#include <filesystem>
#include <fstream>

#include "formats/read_trace.h"
#include "support/file.h"
#include "tests/harness/harness.h"
#include "tests/harness/program.h"
#include "tests/harness/traces.h"

namespace loopscope::test {

// Input past every limit, and a machine that fails under the program.
class HardeningTest : public QObject {
  Q_OBJECT

  static std::vector<std::string> After(const std::string& shell_commands) {
    return {"sh", "-c", shell_commands + "; exec \"$@\"", "sh"};
  }
  static std::string Repeated(std::string_view text, size_t times) {
    std::string all;
    for (size_t i = 0; i < times; ++i) all += text;
    return all;
  }
  static Outcome WithLittleMemory(const std::vector<std::string>& arguments) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    return Loopscope(arguments);  // They reserve terabytes.
#else
    return LoopscopeUnder(After("ulimit -d 1000000"), arguments);
#endif
  }
  static QStringList FilesIn(const Scratch& folder) {
    return QDir(folder.Path().c_str()).entryList(QDir::Files);
  }
  // Each command that writes a file, less the file's name.
  std::vector<std::pair<std::vector<std::string>, std::string>> Writers() const {
    const std::string trace = ProjectFile("resources/demos/convnet_trace.json");
    const std::string kernel = scratch_.Write("k.py", KernelText("A: T.Buffer(1)", "A[0] = 1.0"));
    return {{{"export", trace, "-o"}, "old.json"},
            {{"export", trace, "-o"}, "old.csv"},
            {{"export", trace, "-o"}, "old.sqlite"},
            {{"screenshot", trace, "-o"}, "old.png"},
            {{"profile", kernel, "--backend", "reference", "--repeat", "50", "-o"}, "old.json"}};
  }

  Scratch scratch_;

 private Q_SLOTS:
  void DeepNestingIsRefusedByName() {
    const std::string script = scratch_.Write(
        "deep.py", KernelText("A: T.Buffer(1)", "A[0] = " + std::string(200'000, '(') + "1.0" +
                                                    std::string(200'000, ')')));
    const std::string brackets = scratch_.Write("deep.json", std::string(2'000'000, '['));
    for (const auto& [command, file] : {std::pair("frames", script), std::pair("frames", brackets),
                                        std::pair("summary", brackets)}) {
      const Outcome outcome = WithLittleMemory({command, file});
      QCOMPARE(outcome.status, 2);
      VERIFY_CONTAINS(outcome.err, "nest");
    }
  }

  // moc cannot read a raw string whose quotes or braces do not pair up.
  void ACompressedBombIsRefusedByName() {
    for (const char* packer : {"gzip", "zstd"}) {
      for (const auto& [command, start, filling] :
           {std::tuple("summary", "{\"traceEvents\":[", " "),
            std::tuple("summary", "{\"traceEvents\":[", R"({"ph":"X","ts":1,"dur":1},)"),
            std::tuple("summary", "{\"traceName\":\"", "a"), std::tuple("frames", "# ", "a")}) {
        const std::string piece =
            Compressed(packer, Repeated(filling, (8 << 20) / strlen(filling)));
        const std::string bomb =
            scratch_.Write("bomb", Compressed(packer, start) + Repeated(piece, 1024));
        const Outcome outcome = WithLittleMemory({command, bomb});
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, "bomb: the file decompresses to over 250 times its size");
      }
    }
  }

  void TooLargeAFileOrTensorIsRefusedByName() {
    const std::string script = scratch_.Write("large.py", std::string(2 << 20, '#'));
    std::filesystem::resize_file(script, uintmax_t{2} << 30);
    for (const char* command : {"frames", "profile"})
      VERIFY_CONTAINS(WithLittleMemory({command, script}).err, "more than 1.00 GiB");
    std::filesystem::resize_file(script, uintmax_t{33} << 30);
    VERIFY_CONTAINS(WithLittleMemory({"summary", script}).err, "more than 32.0 GiB");
    const Outcome outcome = WithLittleMemory(
        {"profile",
         scratch_.Write("k.py", KernelText("A: T.Buffer((1000000, 1000000))", "A[0, 0] = 1.0"))});
    QCOMPARE(outcome.status, 3);
    VERIFY_CONTAINS(outcome.err, "cannot allocate 3.64 TiB");
  }

  void RunningOutOfMemoryIsSaid() {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    QSKIP("the sanitizers cannot start under a limit on memory");
#endif
    const std::string script = scratch_.Write("long.py", Repeated("x = [1, 2, 3, 4]\n", 1'000'000));
    const Outcome outcome = LoopscopeUnder(After("ulimit -d 300000"), {"frames", script});
    QCOMPARE(outcome.failure(), "2 loopscope: there is not enough memory\n");
  }

  // Past its limit on a file's size, a write fails as on a full disk, or else kills the writer.
  void AFullDiskOrAKillLeavesTheOldFile() {
    for (auto [command, name] : Writers()) {
      const Scratch folder;
      command.push_back(folder.Write(name, "old"));
      const Outcome full = LoopscopeUnder(After("trap '' XFSZ; ulimit -f 4"), command);
      QCOMPARE(full.status, 2);
      VERIFY_CONTAINS(full.err, name);
      QCOMPARE(FilesIn(folder), QStringList{name.c_str()});
      QCOMPARE(LoopscopeUnder(After("ulimit -c 0; ulimit -f 4"), command).status, -1);
      QCOMPARE(ReadFile(command.back()), "old");
    }
  }

  void AReadOnlyFolderIsNamed() {
    using std::filesystem::perms;
    std::vector<std::string> as_a_user;
    if (geteuid() == 0) as_a_user = {"setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"};
    for (auto [command, name] : Writers()) {
      const Scratch folder;
      command.push_back(folder.Write(name, "old"));
      std::filesystem::permissions(folder.Path(), perms::owner_read | perms::owner_exec);
      const Outcome outcome = LoopscopeUnder(as_a_user, command);
      std::filesystem::permissions(folder.Path(), perms::owner_all);
      QCOMPARE(outcome.status, 2);
      VERIFY_CONTAINS(outcome.err, name + ": cannot write the file: Permission denied");
      QCOMPARE(ReadFile(command.back()), "old");
    }
  }

  void AFileThatChangesWhileItIsReadSaysSo() {
    const std::string event = R"({"ph":"i","name":"a","ts":1,"pid":1,"tid":1})";
    const std::string path = scratch_.Write("t.json", "[" + event + "]");
    QCOMPARE(ProblemLines(ReadTraceFile(path)), Lines{});
    std::filesystem::last_write_time(
        path, std::filesystem::last_write_time(path) - std::chrono::hours(1));
    const Trace trace = ReadTraceFile(
        path, Detail::kAll, Progress([&](const Activity&) { std::ofstream(path) << "[]"; }));
    QCOMPARE(ProblemLines(trace), Lines{"changed_while_read 1"});
  }

  void AKilledProgramLeavesNoChild() {
    const std::string endless =
        scratch_.Write("k.py", KernelText("A: T.Buffer(1)", "while True: A[0] += 1.0"));
    QProcess parent;
    parent.start(QCoreApplication::applicationDirPath() + "/loopscope",
                 {"profile", endless.c_str(), "--backend", "reference"});
    QVERIFY(parent.waitForStarted());
    QTRY_COMPARE_WITH_TIMEOUT(ChildrenOf(parent.processId()).size(), 1, 60'000);
    const int64_t child = ChildrenOf(parent.processId())[0];
    QTest::qWait(500);
    QVERIFY(IsRunning(child));
    parent.kill();
    parent.waitForFinished();
    QTRY_VERIFY(!IsRunning(child));
  }

  void TheLanguageChangesWordsButNotJson() {
    const std::string trace = scratch_.Write("t.json", PyTorchTrace());
    for (const auto& [language, word] :
         {std::pair("ko", "트레이스"), std::pair("zh_CN", "用法"), std::pair("fr", "Usage")}) {
      const std::vector<std::string> in_it{"env", fmt::format("LANGUAGE={}", language)};
      VERIFY_CONTAINS(LoopscopeUnder(in_it, {"--help"}).out, word);
      for (const char* command :
           {"summary", "steps", "gpu", "overview", "memory", "ranks", "flame"})
        QCOMPARE(LoopscopeUnder(in_it, {command, trace, "--json"}).out,
                 Loopscope({command, trace, "--json"}).out);
    }
  }

  void CausesAreInTheReadersLanguage() {
    const auto in = [](const std::string& language, const std::vector<std::string>& arguments) {
      return LoopscopeUnder({"env", "LANGUAGE=" + language}, arguments);
    };
    const std::string empty = scratch_.Write("the file is empty", "");
    QCOMPARE(in("zh_CN", {"summary", empty}).failure(), "2 loopscope: " + empty + ": 文件为空\n");
    QCOMPARE(in("ko", {"summary", empty, "--json"}).failure(),
             in("en", {"summary", empty, "--json"}).failure());
    VERIFY_CONTAINS(in("ko", {"summary", "--nope"}).err, "알 수 없는 옵션 'nope'.");
    const std::string cut = scratch_.Write("cut.json", PyTorchTrace().substr(0, 1150));
    VERIFY_CONTAINS(in("zh_CN", {"summary", cut}).out, "cut_short × 1: 文件被截断。");

    // These come from the worker.
    const std::string blocked =
        scratch_.Write("blocked.py", KernelText("A: T.Buffer(4)", "A[0] = x\nA[1] = y"));
    const Outcome refused = in("zh_CN", {"profile", blocked});
    QCOMPARE(refused.status, 2);
    VERIFY_CONTAINS(refused.err, "f 无法运行：x 未定义\n" + blocked);
    VERIFY_CONTAINS(refused.err, ": y 未定义\n");
    VERIFY_CONTAINS(in("zh_CN", {"frames", blocked}).err, ": y 未定义\n");
    const std::string racing =
        scratch_.Write("racing.py", KernelText("A: T.Buffer(64), B: T.Buffer(1)",
                                               "for i in T.parallel(64):\n    B[0] = B[0] + A[i]"));
    VERIFY_CONTAINS(in("zh_CN", {"schedule", racing, "--step", "split q 4"}).err,
                    "无法应用 'split q 4'：没有循环 q；循环有 i\n");

    // A run is saved in English, whoever saves it.
    const std::string run = scratch_.Path("racing.json");
    VERIFY_CONTAINS(in("ko", {"profile", racing, "--repeat", "1", "-o", run}).out,
                    "병렬 루프 i에 경쟁 상태가");
    VERIFY_CONTAINS(ReadFile(run), "the parallel loop i races");
    VERIFY_CONTAINS(in("zh_CN", {"loops", run}).out, "并行循环 i 存在数据竞争");
    VERIFY_CONTAINS(in("zh_CN", {"loops", run, "--json"}).out, "the parallel loop i races");
  }
};
LOOPSCOPE_TEST(HardeningTest);

}  // namespace loopscope::test

#include "hardening_test.moc"
