#include "passes/blockers.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

class ThreadHazardsTest : public QObject {
  Q_OBJECT

  static std::string Source(const std::string& body) {
    return KernelText("Y: T.Buffer(4, 'int32')",
                      "S = T.alloc_buffer(4, 'int32', scope='shared')\n"
                      "L = T.alloc_buffer(4, 'int32', scope='local')\n" +
                          QString::fromStdString(body)
                              .replace("THREADS", "T.thread_binding(4, thread='threadIdx.x')")
                              .toStdString());
  }
  static Numbers Result(const std::string& body) {
    return Values(RunOnce(Source(body)).outputs[0]);
  }

 private Q_SLOTS:
  void WhatKeepsItsMeaningRuns() {
    // An exchange between two loops, where a GPU has its barrier.
    QCOMPARE(Result("for t in THREADS: S[t] = t\nfor t in THREADS: Y[t] = S[3 - t]"),
             (Numbers{3, 2, 1, 0}));
    // A cooperative load, which every thread then repeats.
    QCOMPARE(Result("for t in THREADS:\n  for u in THREADS: S[u] = u * 2\n  Y[t] = S[3 - t]"),
             (Numbers{6, 4, 2, 0}));
    // A register that each thread is done with before the next starts.
    QCOMPARE(Result("for t in THREADS:\n  L[0] = t\n  Y[t] = L[0] + 1"), (Numbers{1, 2, 3, 4}));
  }

  void WhatWouldNotIsANamedBlocker() {
    VERIFY_FAILS(Result("for t in THREADS:\n  S[t] = t\n  Y[t] = S[3 - t]"),
                 "threads exchange values through the shared buffer S");
    VERIFY_FAILS(Result("for t in THREADS: L[0] = t\nfor t in THREADS: Y[t] = L[0]"),
                 "each thread needs its own copy of the local buffer L");
    VERIFY_FAILS(Result("for t in THREADS:\n  for u in THREADS: Y[u] = Y[u] + 1"),
                 "nested loops on threadIdx.x are one thread");
    VERIFY_FAILS(Result("for t in THREADS: T.tvm_storage_sync('shared')"), "GPU");
  }

  void TheRunSaysThatThreadsWereLoops() {
    const RunInfo run =
        RunOnce(Source("for t in THREADS: Y[t] = t")).record.run.value_or(RunInfo());
    VERIFY_CONTAINS(run.notes.at(0).message, "its times say nothing of a GPU");
  }
};
LOOPSCOPE_TEST(ThreadHazardsTest);

}  // namespace loopscope::test

#include "thread_hazards_test.moc"
