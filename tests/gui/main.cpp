#include <QApplication>

#include "tests/harness/harness.h"

// NOLINTNEXTLINE(bugprone-exception-escape): a test that throws should end the process.
int main(int argc, char** argv) {
  return loopscope::test::RunTest(argc, argv,
                                  [&] { return std::make_unique<QApplication>(argc, argv); });
}
