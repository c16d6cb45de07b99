#include <filesystem>
#include <random>

#include "support/bucket_index.h"
#include "support/file.h"
#include "support/progress.h"
#include "support/text.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

class SupportTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void ErrorNamesItsPlace() {
    QCOMPARE(InputError({3, 7}, "bad {}", 1).InFile("a.py").InFile("b.py").what(),
             "a.py:3:7: bad 1");
    QCOMPARE(InputError("bad").what(), "bad");
  }

  void ABucketIndexFindsWhatAWholeSearchDoes() {
    std::mt19937_64 random(3);
    for (int round = 0; round < 640; ++round) {
      const auto key = [&] { return static_cast<int64_t>(random()) >> (round % 64); };
      std::vector<int64_t> keys(random() % 20);
      std::ranges::generate(keys, key);
      std::ranges::sort(keys);
      const BucketIndex index(keys, std::identity());
      std::vector<int64_t> wanted = keys;
      wanted.insert(wanted.end(), {key(), key(), INT64_MIN, INT64_MAX});
      for (const int64_t one : wanted) {
        const std::span<const int64_t> near = std::ranges::equal_range(index.Near(keys, one), one);
        const std::span<const int64_t> whole = std::ranges::equal_range(keys, one);
        QVERIFY(near.data() == whole.data() && near.size() == whole.size());
      }
    }
  }

  void UnreadableFilesSayWhy() {
    const Scratch scratch;
    VERIFY_FAILS(ReadFile(scratch.Path("none")), "none: cannot read the file: No such file");
    VERIFY_FAILS(ReadFile(scratch.Path()), "Is a directory");
    VERIFY_FAILS(ReadFile(scratch.Write("empty", "")), "empty: the file is empty");
  }

  void FailedWriteLeavesNothingBehind() {
    const Scratch scratch;
    std::filesystem::create_directory(scratch.Path("taken"));
    VERIFY_FAILS(WriteFile(scratch.Path("taken"), "text"), "cannot write the file");
    QCOMPARE(std::distance(std::filesystem::directory_iterator(scratch.Path()), {}), 1);
  }

  void UnitsHaveThreeDigits() {
    QCOMPARE(FormatDuration(1'240'000), "1.24 ms");
    QCOMPARE(FormatDuration(999), "999 ns");
    QCOMPARE(FormatDuration(999'700), "1.00 ms");
    QCOMPARE(FormatDuration(9'996), "10.0 µs");
    QCOMPARE(FormatBytes(1536), "1.50 KiB");
    QCOMPARE(FormatShare(0.0001), "<0.1%");
  }

  void AbbreviationKeepsCharactersWhole() { QCOMPARE(Abbreviate("aé b", 2), "a…"); }

  void CancelledProgressThrows() {
    Progress progress;
    progress.Report({});
    progress.Cancel();
    VERIFY_FAILS(progress.Report({}), "cancelled");
  }
};
LOOPSCOPE_TEST(SupportTest);

}  // namespace loopscope::test

#include "support_test.moc"
