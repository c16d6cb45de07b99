#include <protozero/pbf_writer.hpp>
#include <random>

#include "tests/harness/harness.h"
#include "tests/harness/traces.h"
#include "trace/slice_args.h"

namespace loopscope::test {

class PerfettoTest : public QObject {
  Q_OBJECT

  static std::string Int(uint32_t field, uint64_t value) {
    std::string bytes;
    protozero::pbf_writer(bytes).add_uint64(field, value);
    return bytes;
  }
  static std::string Fixed(uint32_t field, uint64_t value) {
    std::string bytes;
    protozero::pbf_writer(bytes).add_fixed64(field, value);
    return bytes;
  }
  static std::string Of(uint32_t field, const std::string& content) {
    std::string bytes;
    protozero::pbf_writer(bytes).add_bytes(field, content);
    return bytes;
  }
  static std::string Packet(uint32_t sequence, const std::string& fields) {
    return Of(1, Int(10, sequence) + fields);
  }
  static std::string Event(uint32_t sequence, uint64_t time, int type, const std::string& fields,
                           const std::string& more = "") {
    return Packet(sequence, Int(8, time) + Of(11, Int(9, type) + fields) + more);
  }
  static std::string Name(uint64_t id, const std::string& text) {
    return Of(12, Of(2, Int(1, id) + Of(2, text)));
  }
  static std::string Thread(uint64_t uuid, int tid, const std::string& name) {
    return Packet(1, Of(60, Int(1, uuid) + Of(4, Int(1, 5) + Int(2, tid) + Of(5, name))));
  }

  // Two writers that use one id for different names, one of them on a clock of its own.
  static std::string TwoWriters() {
    const std::string own_clock =
        Of(6, Of(1, Int(1, 3) + Int(2, 500)) +
                  Of(1, Int(1, 64) + Int(2, 10) + Int(3, 1) + Int(4, 1000)));
    return Packet(1, Of(6, Of(1, Int(1, 6) + Int(2, 1000)) + Of(1, Int(1, 3) + Int(2, 400)) +
                               Of(1, Int(1, 1) + Int(2, 9000)))) +
           Thread(7, 1, "main") +
           Packet(2, Int(13, 1) + Of(59, Int(58, 64) + Of(11, Int(11, 8))) + own_clock) +
           Event(1, 2000, 1,
                 Int(11, 7) + Int(10, 1) + Fixed(47, 9) + Of(4, Of(10, "n") + Of(12, Int(4, 3))),
                 Name(1, "send")) +
           Event(2, 2, 1, Int(10, 1) + Fixed(48, 9), Int(13, 2) + Name(1, "receive")) +
           Event(1, 2500, 2, Int(11, 7)) + Event(2, 3, 2, "", Int(13, 2)) + Thread(8, 2, "worker");
  }

 private Q_SLOTS:
  void InterningClocksAndLateTracks() {
    const Trace trace = TraceOf(TwoWriters());
    QCOMPARE(SliceLines(trace), (Lines{"send 2000+500", "receive 3100+3000"}));
    QCOMPARE(TrackLines(trace), (Lines{"Process 5 / main", "Process 5 / worker"}));
    QCOMPARE(LinkLines(trace, trace.flows), Lines{"send > receive"});
    QCOMPARE(std::string(SliceArgs(trace).Text(0)), R"({"n":[3]})");
    QVERIFY(trace.problems.empty() && trace.sources[0].clock_base == 8000);
  }

  void PackedPacketsAreRead() {
    const std::string zlib =
        qCompress(QByteArray::fromStdString(TwoWriters())).mid(4).toStdString();
    for (const std::string& bytes :
         {Of(1, Of(50, zlib)), Of(1, Of(133, Packed("zstd", TwoWriters()))),
          Packed("gzip", TwoWriters())})
      QCOMPARE(SliceLines(TraceOf(bytes)), (Lines{"send 2000+500", "receive 3100+3000"}));
  }

  void CountersAddUpTheirSteps() {
    const Trace trace =
        TraceOf(Packet(1, Of(60, Int(1, 4) + Of(2, "bytes") + Of(8, Int(4, 10) + Int(5, 1)))) +
                Event(1, 1, 4, Int(11, 4) + Int(30, 2)) + Event(1, 2, 4, Int(11, 4) + Int(30, 3)));
    QCOMPARE(TrackLines(trace), Lines{"Global / bytes 1=20 2=50"});
  }

  void PacketsAfterALossWaitForAReset() {
    const Trace trace = TraceOf(Event(1, 1, 3, Int(10, 1), Int(13, 3) + Name(1, "a")) +
                                Event(1, 2, 3, Int(10, 1), Int(13, 2) + Int(42, 1)) +
                                Event(1, 3, 3, Int(10, 1), Int(13, 3) + Name(1, "b")));
    QCOMPARE(SliceLines(trace), (Lines{"a 1+0 I", "b 3+0 I"}));
    QCOMPARE(ProblemLines(trace), Lines{"lost_packets 1"});
  }

  void DamageLosesOnlyItsPackets() {
    const std::string more = Event(1, 7000, 3, Of(23, "late"));
    QCOMPARE(ProblemLines(TraceOf(TwoWriters() + more.substr(0, more.size() - 2))),
             Lines{"cut_short 1"});
    const Trace trace = TraceOf(TwoWriters() + "not a packet at all" + more);
    QVERIFY(trace.size() == 3 && ProblemLines(trace) == Lines{"unreadable 1"});

    std::mt19937 random(7);
    int read = 0;
    for (int i = 0; i < 2000; ++i) {
      std::string bytes = TwoWriters();
      bytes[random() % bytes.size()] = static_cast<char>(random());
      read += ErrorOf([&] { WholeSliceLines(TraceOf(bytes)); }) == "no error" ? 1 : 0;
    }
    QVERIFY(read > 1500);
  }
};
LOOPSCOPE_TEST(PerfettoTest);

}  // namespace loopscope::test

#include "perfetto_test.moc"
