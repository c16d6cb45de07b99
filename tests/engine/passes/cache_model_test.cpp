#include "passes/cache_model.h"

#include "tests/harness/harness.h"

namespace loopscope::test {

class CacheModelTest : public QObject {
  Q_OBJECT

  static constexpr double kCache = 32 << 10;
  static constexpr double kMatrix = 256 * 256 * 4;

  static CacheModel Model(const std::string& body, int size = 256) {
    return {
        ReadKernel(KernelText(
            fmt::format("A: T.Buffer(({0}, {0})), B: T.Buffer(({0}, {0})), C: T.Buffer(({0}, {0}))",
                        size),
            body)),
        {}};
  }

 private Q_SLOTS:
  void LoopOrderDecidesTheTraffic() {
    const std::string update = ":\n  C[i, j] += A[i, k] * B[k, j]";
    // A column of B lies in 4 of the 64 sets, so each of its elements costs a line.
    QCOMPARE(Model("for i, j, k in T.grid(256, 256, 256)" + update).Traffic(kCache),
             2 * kMatrix + 256.0 * 256 * 256 * 64);
    QCOMPARE(Model("for i, k, j in T.grid(256, 256, 256)" + update).Traffic(kCache),
             2 * kMatrix + 256 * kMatrix);
    QCOMPARE(Model("for i, k, j in T.grid(256, 256, 256)" + update).Traffic(1 << 20), 3 * kMatrix);
    // Eight rows share each pass over B.
    QCOMPARE(Model("for o, k, i, j in T.grid(32, 256, 8, 256):\n  C[o * 8 + i, j] += A[o * 8 + i, "
                   "k] * B[k, j]")
                 .Traffic(kCache),
             2 * kMatrix + 32 * kMatrix);
  }

  void AnOddStrideUsesAllTheSets() {
    const std::string columns = "for j, k in T.grid(256, 256):\n  C[0, 0] += B[k, j]";
    QCOMPARE(Model(columns, 272).Traffic(kCache), kMatrix + 64);
    QCOMPARE(Model(columns, 256).Traffic(kCache), 16 * kMatrix + 64);
  }

  void PointsOfAStencilShareTheirLines() {
    QCOMPARE(Model("for i, j in T.grid(254, 256):\n  C[i, j] = A[i, j] + A[i + 1, j] + A[i + 2, j]")
                 .Traffic(kCache),
             kMatrix + 254 * 256 * 4);
  }

  void BoundsFromDataAreNotGuessed() {
    QVERIFY(
        std::isnan(Model("for i in range(T.int32(A[0, 0])):\n  C[0, i] = 0.0").Traffic(kCache)));
    // Whether the row of C stays in the cache depends on how much of B passes by.
    const CacheModel rows = Model(
        "for i, j in T.grid(256, 256):\n  for p in range(T.int32(A[0, 0])):\n    A[1, 0] += B[p, "
        "j]\n  C[0, j] = 0.0");
    QVERIFY(std::isnan(rows.Traffic(rows.streams().back(), kCache)));
  }

  void NeighboursInAColumnUseOneElementOfEachLine() {
    const CacheModel model = Model("for j, i in T.grid(256, 255):\n  C[i + 1, j] = C[i, j]");
    const CacheModel::Footprint column = CacheModel::FootprintOf(model.streams().at(0), 1);
    QCOMPARE(column.bytes, 16 * column.used_bytes);
  }
};
LOOPSCOPE_TEST(CacheModelTest);

}  // namespace loopscope::test

#include "cache_model_test.moc"
