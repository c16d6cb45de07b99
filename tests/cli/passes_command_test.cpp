#include "tests/harness/harness.h"
#include "tests/harness/program.h"

namespace loopscope::test {

class PassesCommandTest : public QObject {
  Q_OBJECT

  Scratch dumps_;

 private Q_SLOTS:
  void initTestCase() {
    const std::string graph = "@R.function\ndef main(x):\n    y = R.add(x, x)\n    return y\n";
    dumps_.Write("000_LegalizeOps.py", graph);
    dumps_.Write("001_Annotate.py", graph);
    dumps_.Write("002_tirx.BindTarget.py", KernelText("A: T.Buffer(1)", "A[0] = 1.0"));
    dumps_.Write("003_FoldConstant.py", "@R.function\ndef main(x):\n    return y\n");
  }

  void EachPassIsComparedWithItsOwnModule() {
    const Json result = Loopscope({"passes", dumps_.Path(), "--json"}).json();
    VERIFY(result["files"] == 4);
    VERIFY(result["nested"] == 1);
    VERIFY(result["unchanged"] == 1);
    QCOMPARE(result["passes"].size(), 2);
    const Json& fold = result["passes"][1];
    VERIFY(fold["before"] == "001_Annotate.py");
    VERIFY(fold["added"] == 0);
    VERIFY(fold["removed"] == 1);
    VERIFY(Loopscope({"passes", dumps_.Path(), "--json", "--all"}).json()["passes"][2]["inside"] ==
           "003_FoldConstant.py");
    VERIFY_CONTAINS(Loopscope({"passes", dumps_.Path()}).out,
                    "Folded away: 1 in nested builds, and 1 unchanged.");
    QCOMPARE(Loopscope({"passes", dumps_.Path(), "--diff", "Fold"}).out,
             "--- 001_Annotate.py\n+++ 003_FoldConstant.py\n@@\n @R.function\n def main(x):\n"
             "-    y = R.add(x, x)\n     return y\n");
  }

  void BadInputIsNamed() {
    VERIFY_CONTAINS(Loopscope({"passes", dumps_.Path("none")}).failure(),
                    "not a folder with two or more files");
    VERIFY_CONTAINS(Loopscope({"passes", dumps_.Path(), "--diff", "Bind"}).failure(),
                    "is the first dump of its module");
    QCOMPARE(Loopscope({"passes", dumps_.Path(), "--diff", "Fuse"}).status, 2);
    VERIFY_CONTAINS(Loopscope({"frames", dumps_.Path()}).failure(), "use loopscope passes");
  }
};
LOOPSCOPE_TEST(PassesCommandTest);

}  // namespace loopscope::test

#include "passes_command_test.moc"
