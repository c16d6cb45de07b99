#include <sys/stat.h>

#include <QDir>
#include <QProcess>
#include <csignal>
#include <filesystem>

#include "runtime/npy.h"
#include "support/file.h"
#include "tests/harness/harness.h"
#include "tests/harness/program.h"
#include "tests/harness/traces.h"

namespace loopscope::test {

// What people do with files and shells every day, which must lose nothing and need no care.
class OrdinaryUseTest : public QObject {
  Q_OBJECT

  // In `script`, "$0" is the program and "$@" are the arguments.
  static Outcome InShell(const std::string& script, const std::vector<std::string>& arguments) {
    return LoopscopeUnder({"sh", "-c", script}, arguments);
  }
  static int ModeOf(const std::string& path) {
    return static_cast<int>(std::filesystem::status(path).permissions());
  }
  std::string Kernel(const std::string& body) const {
    return scratch_.Write("k.py",
                          KernelText("A: T.Buffer(4), B: T.Buffer(4), C: T.Buffer(4)", body));
  }

  Scratch scratch_;
  const std::string trace_ = scratch_.Write("t.json", PyTorchTrace());

 private Q_SLOTS:
  void TheCommandLinksOnlyTheTraceHalf() {
    const std::string libraries = LoopscopeUnder({"ldd"}, {}).out;
    VERIFY_CONTAINS(libraries, "libloopscope_traces");
    for (const char* heavy :
         {"Qt", "X11", "libGL", "LLVM", "onnx", "protobuf", "gomp", "libomp", "loopscope_engine"})
      QVERIFY2(libraries.find(heavy) == std::string::npos, heavy);
  }

  void AnExportKeepsTheModeAndTheLink() {
    const std::string target = scratch_.Write("private.sqlite", "old");
    const std::string link = scratch_.Path("link.sqlite");
    std::filesystem::create_symlink("private.sqlite", link);
    for (const int mode : {0600, 0664}) {
      chmod(target.c_str(), mode);
      QCOMPARE(Loopscope({"export", trace_, "-o", link}).failure(), "0 ");
      QVERIFY(std::filesystem::is_symlink(link));
      QCOMPARE(ModeOf(target), mode);
      QVERIFY(ReadFile(target).starts_with("SQLite"));
    }
    std::filesystem::create_symlink("not_yet.csv", scratch_.Path("dangling.csv"));
    QCOMPARE(Loopscope({"export", trace_, "-o", scratch_.Path("dangling.csv")}).status, 0);
    VERIFY_CONTAINS(ReadFile(scratch_.Path("not_yet.csv")), "start_ns");
  }

  void ACopyOfADatabaseIsPrivateAndASignalRemovesIt() {
    const Scratch temporary;
    QProcess process;
    process.start("env", {("TMPDIR=" + temporary.Path()).c_str(),
                          QCoreApplication::applicationDirPath() + "/loopscope", "summary", "-"});
    // The pipe stays open, so the copy is never finished.
    process.write(QByteArray("SQLite format 3\0", 16) + QByteArray(1 << 20, 'x'));
    const auto files = [&] { return QDir(temporary.Path().c_str()).entryList(QDir::Files); };
    QTRY_COMPARE_WITH_TIMEOUT(files().size(), 1, 60'000);
    QCOMPARE(ModeOf(temporary.Path(files()[0].toStdString())), 0600);
    kill(static_cast<pid_t>(process.processId()), SIGTERM);
    QVERIFY(process.waitForFinished());
    QCOMPARE(process.exitStatus(), QProcess::CrashExit);
    QCOMPARE(files(), QStringList());
  }

  void EveryCommandReportsAFailedWrite() {
    const std::string kernel = Kernel("C[0] = A[0]");
    for (const std::vector<std::string>& command : std::vector<std::vector<std::string>>{
             {"frames", kernel, "--script"},
             {"frames", kernel},
             {"summary", trace_},
             {"overview", trace_, "--json"},
             {"backends"},
             {"--help"},
             {"--version"},
             {"gpu", "--help"},
             {"profile", kernel, "--repeat", "1", "-o", scratch_.Path("kept.json")}}) {
      QCOMPARE(InShell("exec \"$0\" \"$@\" >/dev/full", command).failure(),
               "2 loopscope: cannot write to standard output: No space left on device\n");
    }
    QCOMPARE(Loopscope({"loops", scratch_.Path("kept.json")}).status, 0);
  }

  void NamesNeedNotBeUtf8AndFilesMayBePipes() {
    const std::string model = ProjectFile("resources/examples/keywords.onnx");
    const std::string frames = Loopscope({"frames", model}).out;
    const std::string summary = Loopscope({"summary", trace_}).out;
    const std::string piped = "file=$1; shift; cat \"$file\" | \"$0\" \"$@\"";
    QCOMPARE(InShell(piped, {trace_, "summary", "-"}).out, summary);
    QCOMPARE(InShell(piped, {model, "frames", "-"}).out, frames);
    VERIFY_CONTAINS(InShell(piped, {model, "profile", "-", "--repeat", "1"}).out, "Wall time");
    VERIFY_CONTAINS(InShell("\"$0\" profile - --repeat 1 <\"$1\"", {model}).out, "Wall time");
    const std::string renamed =
        "name=$2$(printf 'caf\\351'); cp \"$1\" \"$name\"; shift 2; \"$0\" \"$@\" \"$name\"";
    QCOMPARE(InShell(renamed, {trace_, scratch_.Path(), "summary"}).out, summary);
    QCOMPARE(InShell(renamed, {trace_, scratch_.Path(), "screenshot", "-o", scratch_.Path("t.png")})
                 .failure(),
             "0 ");
    VERIFY_CONTAINS(InShell(renamed, {model, scratch_.Path(), "profile", "--repeat", "1"}).out,
                    "Wall time");
  }

  void InputsMayBeInAnArchive() {
    const std::string kernel = Kernel("for i in range(4): C[i] = B[i] - A[i]");
    const auto result = [&](std::vector<std::string> inputs) {
      inputs.insert(inputs.begin(),
                    {"profile", kernel, "--repeat", "1", "--outputs", scratch_.Path("out")});
      return Loopscope(inputs).status == 0 ? Values(DecodeNpy(ReadFile(scratch_.Path("out/0.npy"))))
                                           : Numbers();
    };
    const std::string plain = ProjectFile("tests/fixtures/arrays/plain.npz");
    const std::string compressed = ProjectFile("tests/fixtures/arrays/compressed.npz");
    QCOMPARE(result({"--input", plain}), (Numbers{10, 19, 28, 37}));
    QCOMPARE(result({"--input", "A=" + compressed, "--input=B=" + plain}),
             (Numbers{10, 19, 28, 37}));
    const std::string ones =
        scratch_.Write("ones.npy", EncodeNpy(*Tensor("float32", {1, 1, 1, 1})));
    QCOMPARE(result({"--input", compressed, "--input", "A=" + ones}), (Numbers{9, 19, 29, 39}));
    VERIFY_CONTAINS(Loopscope({"profile", kernel, "--input", "C=" + plain}).err,
                    "it has no array called C; it has A, B");
  }

  void EachLimitIsTheManuals() {
    const auto nested = [&](size_t depth) {
      return Loopscope({"frames", Kernel("C[0] = " + std::string(depth, '(') + "1.0" +
                                         std::string(depth, ')'))});
    };
    QCOMPARE(nested(200).status, 0);
    VERIFY_CONTAINS(nested(201).err, "nested more than 200 deep");
    const std::string model = scratch_.Write("huge.onnx", "\x08\x07");
    std::filesystem::resize_file(model, uintmax_t{1} << 31);
    for (const char* command : {"frames", "profile"})
      VERIFY_CONTAINS(Loopscope({command, model}).err, "more than 2.00 GiB, which is the limit");
  }

  void OptionsMayBeSpeltInEachUsualWay() {
    const std::string expected = Loopscope({"summary", trace_, "--top", "2"}).out;
    QCOMPARE(Loopscope({"summary", "--top=2", "--", trace_}).out, expected);
    QCOMPARE(Loopscope({"summary", "--top", "9", trace_, "--top", " 2"}).out, expected);
    const std::string out = scratch_.Path("[a,b].csv");
    for (const std::string& option : {"-o" + out, "-o=" + out, "--o=" + out}) {
      QCOMPARE(Loopscope({"export", trace_, option}).failure(), "0 ");
      QVERIFY(std::filesystem::remove(out));
    }
    VERIFY_CONTAINS(Loopscope({"summary", trace_, "--tops=2"}).failure(),
                    "2 loopscope: Unknown option 'tops'.");
    QCOMPARE(Loopscope({"summary", trace_, "--top"}).status, 2);
  }
};
LOOPSCOPE_TEST(OrdinaryUseTest);

}  // namespace loopscope::test

#include "ordinary_use_test.moc"
