#include "formats/perf/perf_data.h"

#include <linux/perf_event.h>

#include "formats/limits.h"
#include "formats/perf/named_code.h"
#include "tests/harness/harness.h"
#include "tests/harness/traces.h"

namespace loopscope::test {

class PerfDataTest : public QObject {
  Q_OBJECT

  struct EventLog final : platform::ProcessObserver {
    void Mapped(int64_t time, int32_t pid, platform::Mapping mapping) override {
      lines.push_back(fmt::format("{} map {} {:x}-{:x} {}", time, pid, mapping.begin, mapping.end,
                                  mapping.path));
    }
    void Started(platform::ThreadOfProcess, platform::ThreadOfProcess) override {}
    void Executed(int32_t) override {}
    void Named(platform::ThreadOfProcess, std::string_view) override {}
    void Sampled(const platform::ThreadSample& one) override {
      lines.push_back(fmt::format("{} sample {} {:x} for {}", one.time, one.thread.tid, one.address,
                                  one.period));
    }
    void Lost(int64_t count) override { lines.push_back(fmt::format("lost {}", count)); }

    Lines lines;
  };

  template <class... Plain>
  static std::string Packed(const Plain&... values) {
    return (std::string(reinterpret_cast<const char*>(&values), sizeof values) + ...);
  }
  static std::string Words(std::initializer_list<uint64_t> words) {
    std::string bytes;
    for (const uint64_t word : words) bytes += Packed(word);
    return bytes;
  }
  static std::string PerfRecord(uint32_t type, const std::string& fields) {
    return Packed(type, uint16_t{PERF_RECORD_MISC_USER}, static_cast<uint16_t>(8 + fields.size())) +
           fields;
  }
  static std::string Attributes(uint64_t config) {
    perf_event_attr event{.type = PERF_TYPE_SOFTWARE, .size = sizeof event, .config = config};
    event.sample_period = 250;
    event.sample_type =
        PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME;
    event.sample_id_all = 1;
    return Packed(event);
  }
  // Event 1 counts page faults, and event 2 is the clock. The records are not in order of time.
  static std::string Records() {
    constexpr uint64_t kThread = uint64_t{8} << 32 | 7;
    return PerfRecord(PERF_RECORD_SAMPLE, Words({2, 0x1010, kThread, 30})) +
           PerfRecord(PERF_RECORD_SAMPLE, Words({1, 0x1020, kThread, 25})) +
           PerfRecord(PERF_RECORD_MMAP, Words({kThread, 0x1000, 0x100, 0}) +
                                            std::string("/bin/x\0\0", 8) +
                                            Words({kThread, 10, 2})) +
           PerfRecord(PERF_RECORD_LOST, Words({2, 5, kThread, 40, 2})) +
           PerfRecord(PERF_RECORD_SAMPLE, Words({2, 0x1030, kThread, 20}));
  }
  static std::string File(uint64_t data_bytes = Records().size()) {
    constexpr uint64_t kHeader = 104;
    constexpr uint64_t kEntry = sizeof(perf_event_attr) + 16;
    return "PERFILE2" +
           Words({kHeader, kEntry, kHeader + 16, 2 * kEntry, kHeader + 16 + 2 * kEntry, data_bytes,
                  0, 0, 0, 0, 0, 0}) +
           Words({1, 2}) + Attributes(PERF_COUNT_SW_PAGE_FAULTS) + Words({kHeader, 8}) +
           Attributes(PERF_COUNT_SW_CPU_CLOCK) + Words({kHeader + 8, 8}) + Records();
  }
  static std::string Stream(const std::string& records) {
    return "PERFILE2" + Words({16}) +
           PerfRecord(64, Attributes(PERF_COUNT_SW_PAGE_FAULTS) + Words({1})) +
           PerfRecord(64, Attributes(PERF_COUNT_SW_CPU_CLOCK) + Words({2})) + records;
  }
  static Lines Replayed(const std::string& bytes) {
    ByteSource source = ByteSource::InMemory(bytes, kMaxTraceBytes);
    PerfData data(source);
    EventLog log;
    data.Replay(log);
    for (const Problem& problem : data.problems()) log.lines.push_back(problem.kind);
    return log.lines;
  }

  const Lines whole_{"10 map 7 1000-1100 /bin/x", "20 sample 8 1030 for 250",
                     "30 sample 8 1010 for 250", "lost 5"};

 private Q_SLOTS:
  void EveryFormGivesTheClocksSamplesInOrderOfTime() {
    QCOMPARE(Replayed(File()), whole_);
    QCOMPARE(Replayed(Stream(Records())), whole_);
    QCOMPARE(Replayed(Compressed("gzip", File())), whole_);
    // A record may lie across two compressed ones.
    const std::string packed = Compressed("zstd", Records());
    QCOMPARE(
        Replayed(Stream(PerfRecord(81, packed.substr(0, 20)) + PerfRecord(81, packed.substr(20)))),
        whole_);
  }

  void ACutAnywhereIsNamedAndKeepsWhatIsWhole() {
    const std::string file = File();
    const size_t first_record = file.size() - Records().size();
    for (size_t size = 1; size < file.size(); ++size) {
      Lines lines;
      const std::string error = ErrorOf([&] { lines = Replayed(file.substr(0, size)); });
      if (size < first_record && lines.empty()) {
        VERIFY_CONTAINS(error, "perf.data");
        continue;
      }
      QCOMPARE(lines.back(), "cut_short");
      QCOMPARE(std::ranges::count(lines, whole_[2]), size >= first_record + 40 ? 1 : 0);
    }
    // A perf that is killed has not written the size.
    QCOMPARE(Replayed(File(0)).size(), whole_.size() + 1);
    QCOMPARE(Replayed(Stream(Records() + Words({0, 0}))).back(), "unreadable");
  }

  void AJitdumpHasNamesBytesAndTimes() {
    const auto load = [](uint64_t time, uint64_t address, const std::string& name) {
      const std::string fields =
          Words({time, 0, address, address, 2, 0}) + name + '\0' + "\x90\xC3";
      return Packed(uint32_t{0}, static_cast<uint32_t>(8 + fields.size())) + fields;
    };
    const std::string bytes = Packed(0x4A695444U, 1U, 40U, 62U) + Words({0, 0, 0}) +
                              load(5, 0x10, "f") + load(9, 0x10, "g");
    const JitDump dump = ReadJitDump(bytes);
    QVERIFY(dump.is_whole && dump.has_monotonic_times);
    const NamedCode& last = dump.functions.at(1);
    QCOMPARE(fmt::format("{} {} {} {} {}", last.name, last.begin, last.end, last.time,
                         last.bytes.size()),
             "g 16 18 9 2");
    const JitDump cut = ReadJitDump(bytes.substr(0, bytes.size() - 1));
    QVERIFY(!cut.is_whole && cut.functions.size() == 1);
  }

  void APerfMapKeepsSpacesInNamesAndSkipsWhatIsNoEntry() {
    Lines lines;
    for (const NamedCode& code : ReadPerfMap("7f00 1a py::f:a b.py\r\nnonsense\n0x10 0x2 g"))
      lines.push_back(fmt::format("{:x} {:x} {}", code.begin, code.end, code.name));
    QCOMPARE(lines, (Lines{"7f00 7f1a py::f:a b.py", "10 12 g"}));
  }
};

LOOPSCOPE_TEST(PerfDataTest);

}  // namespace loopscope::test

#include "perf_data_test.moc"
