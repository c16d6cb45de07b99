#include <fmt/ranges.h>

#include <random>

#include "formats/chrome/event_scanner.h"
#include "formats/chrome/timestamps.h"
#include "support/json.h"
#include "support/text.h"
#include "tests/harness/harness.h"
#include "tests/harness/traces.h"
#include "trace/slice_args.h"

namespace loopscope::test {

class ChromeTest : public QObject {
  Q_OBJECT

  static std::string Event(std::string_view name, int ts, std::string_view more = "") {
    return fmt::format(R"({{"name":"{}","ph":"X","ts":{},"dur":1,"pid":1,"tid":1{}}})", name, ts,
                       more);
  }
  // A damaged event between two whole ones, a line each or all on one.
  static Trace Among(const std::string& event, const char* gap) {
    return TraceOf(fmt::format("[{1},{0}{2},{0}{3}]", gap, Event("a", 1), event, Event("z", 9)));
  }

 private Q_SLOTS:
  void TimestampsKeepEveryDigit() {
    VERIFY(MicrosToNanos("1700000000000000.123") == 1'700'000'000'000'000'123);
    VERIFY(MicrosToNanos("0.0005") == 1);
    VERIFY(MicrosToNanos("-0.0015") == -2);
    VERIFY(MicrosToNanos("1.5") == 1500);
    VERIFY(MicrosToNanos("1.5E+3") == 1'500'000);
    VERIFY(MicrosToNanos("25e-4") == 3);
    VERIFY(MicrosToNanos("4146.7299999999996") == 4'146'730);
    QVERIFY(!MicrosToNanos(""));
    QVERIFY(!MicrosToNanos("null"));
    QVERIFY(!MicrosToNanos("1e30"));
    QVERIFY(!MicrosToNanos("9999999999999999"));
    QCOMPARE(NanosToMicros(-7), "-0.007");
  }

  // More kinds of joint than the trie has room for, and values at each limit of the quick paths.
  void EventsOfAnyLayoutAreScannedAlikeAtBothWidths() {
    std::mt19937 random(7);
    const auto any = [&](const Lines& choices) { return choices[random() % choices.size()]; };
    const Lines spaces{"", "", "", " ", "\r\n\t", std::string(27, ' '), std::string(70, ' ')};
    const Lines numbers = SplitList(
        "0 7 0.5 10.25 12345678 123456789.001 1.0004 1700000000000000.123 9999999999999999 "
        "12345678901234567 1.00000000000000000000000000000000005 -3 2e3 2.5E-1 \"4.5\"",
        ' ');
    const Lines names{"",      "a",       "abcdefgh_1_stuvwxyz",      "abcdefgh_2_stuvwxyz",
                      "é\"\\", "1234567", std::string(31, 'n') + '"', std::string(64, 'n')};
    const Lines faults{"01", "1.", "1e", "1.e3", ".5", "1 2", "\"\t\"", "1,", "tru"};
    EventBatch batch;
    for (int round = 0; round < 400; ++round) {
      batch.width =
          round % 2 == 0 ? platform::VectorWidth::kNarrow : platform::VectorWidth::kWidest;
      const auto member = [&](const std::string& key, const std::string& value) {
        return fmt::format("{}\"{}\"{}:{}{}", any(spaces), key, any(spaces), any(spaces), value);
      };
      std::string text;
      std::vector<std::array<std::string, 4>> written(20);
      for (auto& [name, time, id, args] : written) {
        std::tie(name, time, id) = std::tuple(any(names), any(numbers), any(numbers));
        args = '{' + member(fmt::format("k{}", random() % 40), any(numbers)) + any(spaces) + '}';
        Lines members{member("name", JsonText(name)), member("ts", time), member("id", id),
                      member("args", args)};
        std::ranges::shuffle(members, random);
        text += fmt::format("{{{}}},", fmt::join(members, ","));
      }
      const auto scan = [&](const std::string& events) {
        text = Padded(events);
        batch.Scan({text.data(), events.size()}, ChunkEnd::kEndOfFile, true);
      };
      scan(std::string(text));
      QVERIFY(batch.problems.empty());
      QCOMPARE(batch.events.size(), written.size());
      std::map<uint32_t, std::string> name_of_label;
      for (size_t index = 0; const auto& [name, time, id, args] : written) {
        const ChromeEvent& event = batch.events[index++];
        QCOMPARE(std::string(event.name), name);
        QCOMPARE(event.time, MicrosToNanos(PlainText(time)).value_or(kNoTime));
        QCOMPARE(event.id, IdHash(PlainText(id)));
        QCOMPARE(std::string(event.args), args);
        QCOMPARE(name_of_label.try_emplace(event.label, name).first->second, name);
      }
      scan(fmt::format("{{{}}}]", member(any({"name", "ts", "id"}), any(faults))));
      QVERIFY(!batch.problems.empty());
    }
  }

  void PyTorchGivesTracksLinksAndCounters() {
    const Trace trace = TraceOf(PyTorchTrace(3));
    QCOMPARE(TrackLines(trace),
             (Lines{"python (90) / Thread 90", "python (90) / autograd",
                    "python (90) / GPU 0 bytes allocated 13000=2048", "GPU 0 / stream 7"}));
    QCOMPARE(
        LinkLines(trace, trace.launches),
        (Lines{"cudaLaunchKernel > gemm", "cudaGraphLaunch > gemm", "cudaGraphLaunch > <b>relu"}));
    QCOMPARE(LinkLines(trace, trace.flows), Lines{"aten::mm > MmBackward"});
    const SliceId relu = trace.launches.all().back().to;
    QCOMPARE(trace.slices.start[trace.OperatorOf(relu)], 60'000);
    QCOMPARE(trace.LaunchedBy(0).size(), 3);
    QCOMPARE(SliceArgs(trace).Shape(trace.OperatorOf(relu)), "[[8,3],[3,4]]");
    VERIFY(trace.sources[0].rank == 3);
    VERIFY(trace.sources[0].clock_base == 1'700'000'000'000'000'001);
    QVERIFY(trace.problems.empty());
  }

  void EveryPhaseInAnyOrder() {
    const Trace trace = TraceOf(R"([
      {"ph":"E","ts":"9","pid":"1","tid":1,"args":{"out":2}}, {"ph":"B","name":"outer","ts":1,"pid":1,"tid":"1","args":{"in":1}},
      {"ph":"B","name":"inner","ts":2,"pid":1,"tid":1}, {"ph":"E","ts":3e0,"pid":1,"tid":1}, {},
      {"ph":"e","name":"wait","cat":"io","id":"0x1","ts":8,"pid":1,"tid":2}, {"ph":"b","name":"wait","cat":"io","id":"0x1","ts":4,"pid":1,"tid":1},
      {"ph":"S","name":"old","cat":"io","id":1,"ts":5,"pid":1,"tid":1}, {"ph":"F","name":"old","cat":"io","id":1,"ts":6,"pid":1,"tid":1},
      {"ph":"I","name":"tick","ts":7,"pid":1,"tid":1}, {"ph":"N","name":"object","ts":7,"pid":1,"tid":1},
      {"ph":"C","name":"rss","ts":2,"pid":1,"args":{"value":"5"}}, {"ph":"C","name":"q","ts":1,"pid":1,"args":{"in":1.5,"out":"x"}}])");
    QCOMPARE(SliceLines(trace), (Lines{"outer 1000+8000", "inner 2000+1000", "wait 4000+4000 A",
                                       "old 5000+1000 A", "tick 7000+0 I"}));
    QCOMPARE(TrackLines(trace), (Lines{"Process 1 / Thread 1", "Process 1 / async io",
                                       "Process 1 / rss 2000=5", "Process 1 / q in 1000=1.5"}));
    QCOMPARE(std::string(SliceArgs(trace).Text(0)), R"({"in":1,"out":2})");
    QCOMPARE(ProblemLines(trace), (Lines{"bad_counters 1", "skipped_events 1"}));
  }

  void OtherWaysToLinkAKernel() {
    const Trace runtime = TraceOf(
        R"([{"cat":"Node","name":"conv_kernel_time","ph":"X","ts":1,"dur":5,"pid":7,"tid":7},
      {"cat":"Kernel","name":"k","ph":"X","ts":3,"dur":9,"pid":-1,"tid":-1,"args":{"parent_name":"conv_kernel_time"}}])");
    QCOMPARE(runtime.Name(runtime.OperatorOf(1)), "conv_kernel_time");
    const Trace flows =
        TraceOf(R"([{"cat":"Runtime","name":"launch","ph":"X","ts":1,"dur":1,"pid":7,"tid":"7"},
      {"cat":"Kernel","name":"k","ph":"X","ts":3,"dur":9,"pid":0,"tid":"stream 7"},
      {"cat":"async","name":"launch","ph":"s","id":4,"ts":1,"pid":7,"tid":7},
      {"cat":"async","name":"launch","ph":"f","bp":"e","id":4,"ts":3,"pid":0,"tid":"stream 7"}])");
    QCOMPARE(LinkLines(flows, flows.launches), Lines{"launch > k"});
  }

  void AllWrappingsGiveOneResult() {
    const std::string a = Event(R"(gr\u00f6\u00dfe \ud83d\ude00)", 1);
    const std::string b = Event("b", 2);
    const std::string plain = fmt::format("[{},{}]", a, b);
    for (const std::string& text :
         {plain, "\xEF\xBB\xBF\r\n" + plain + "\r\n", fmt::format("{}\n{}\n", a, b),
          fmt::format("[{}]\n[{}]", a, b),
          fmt::format("{{\"name\":\"x\",\"meta\":[{{\"id\":0,\"name\":\"]\"}}],\"traceEvents\":[{}]"
                      ",\"traceEvents\":[{}],\"z\":1}}",
                      a, b),
          Compressed("gzip", plain), Compressed("zstd", plain),
          Compressed("gzip", plain.substr(0, 20)) + Compressed("gzip", plain.substr(20))}) {
      const Trace trace = TraceOf(text);
      QCOMPARE(SliceLines(trace), (Lines{"größe 😀 1000+1000", "b 2000+1000"}));
      QCOMPARE(ProblemLines(trace), Lines{});
    }
  }

  void UnescapedNamesComeBackAsWritten() {
    for (const std::string name :
         {R"x(f("x"))x", R"(d["a"]["b"])", R"(say "a", "b")", R"("quoted")", "5\" disk",
          R"x(g({"a": "b", "c": 1}))x", R"(C:\work\new\a.py)", R"(C:\Users\)", R"(dir\)",
          "two\nlines\tand a tab"}) {
      for (const char* gap : {"\n", ""}) {
        const Trace trace = Among(Event(name, 5), gap);
        QCOMPARE(SliceLines(trace), (Lines{"a 1000+1000", name + " 5000+1000", "z 9000+1000"}));
        QCOMPARE(ProblemLines(trace), Lines{"unescaped_text 1"});
      }
    }
    QCOMPARE(Among(Event("caf\xe9 \\udc80", 5), "").Name(1), "caf\uFFFD \uFFFD");
  }

  void BareValuesAndStrayCommasLoseNothing() {
    const Trace trace = Among(
        Event("b", 5, R"(,"args":{"w": NaN,"x": -inf,"y": N/A,"s":[1,2,],"t":"u" "v":1,})"), "\n");
    QCOMPARE(std::string(SliceArgs(trace).Text(1)),
             R"({"w":"NaN","x":"-inf","y":"N/A","s":[1,2],"t":"u","v":1})");
    QCOMPARE(ProblemLines(trace), (Lines{"bare_values 3", "misplaced_commas 3"}));
    QCOMPARE(ProblemLines(TraceOf(fmt::format("[,{0}{0},,{0},]", Event("a", 1)))),
             Lines{"misplaced_commas 4"});
  }

  void OnlyTheUnreadableEventIsLost() {
    for (const std::string& junk :
         {std::string("{\"name\":\"half of a na"), std::string(R"({"name":"b","ts":4)"),
          std::string("oops!"), std::string(40, '\0')}) {
      const Trace trace = Among(junk, "\n");
      QCOMPARE(SliceLines(trace), (Lines{"a 1000+1000", "z 9000+1000"}));
      QCOMPARE(ProblemLines(trace), Lines{"unreadable 1"});
    }
  }

  void BadTimesCountAndAddNothing() {
    const Trace trace = TraceOf(
        R"([{"ph":"X","name":"zero","ts":0,"dur":1}, {"ph":"X","name":"ok","ts":1700000000000000,"dur":5},
      {"ph":"X","name":"back","ts":1700000000000001,"dur":-1}, {"ph":"X","name":"huge","ts":1e300,"dur":2},
      {"ph":"B","name":"open","ts":1700000000000002}, {"ph":"E","ts":1700000000000001}, {"ph":"X","name":"nan","ts":1700000000000003,"dur":NaN}])");
    QCOMPARE(SliceLines(trace),
             (Lines{"huge 0+2000 S", "zero 0+1000 Y", "ok 1700000000000000000+5000",
                    "back 1700000000000001000+0 D", "open 1700000000000002000+0 U",
                    "nan 1700000000000003000+0 D"}));
    QCOMPARE(ProblemLines(trace),
             (Lines{"bare_values 1", "missing_durations 2", "missing_starts 1",
                    "stray_timestamps 1", "unfinished_slices 1", "unmatched_ends 1"}));
    QCOMPARE(trace.end_time - trace.start_time, 5000);
  }

  void ACutAnywhereKeepsEveryWholeEvent() {
    const std::string text = PyTorchTrace();
    int64_t whole = 0;
    for (size_t size = text.find("}},\n") + 2; size < text.size(); ++size) {
      const std::string_view line =
          std::string_view(text).substr(0, size).substr(text.rfind('\n', size - 1) + 1);
      if (line.ends_with('}') && Json::accept(line) &&
          (line.starts_with(R"({"ph":"X")") || line.starts_with(R"({"ph":"i")")))
        ++whole;
      const Trace trace = TraceOf(text.substr(0, size));
      QCOMPARE(trace.size(), whole);
      QCOMPARE(ProblemLines(trace).at(0), "cut_short 1");
    }
    QCOMPARE(whole, 10);
  }

  // Large enough for many chunks, with false starts of events and damage wherever they are cut.
  void ChunksDoNotShow() {
    std::mt19937 random(3);
    std::string text = R"({"before":[)";
    for (int i = 0; i < 40'000; ++i) text += R"({"id":1,"name":"x"},)";
    text += R"(0],"traceEvents":[)";
    Lines expected;
    int damaged = 0;
    for (int i = 1; i <= 30'000; ++i) {
      const bool is_damaged = random() % 4 == 0;
      damaged += is_damaged ? 1 : 0;
      const std::string name = fmt::format("n{}{}", i, is_damaged ? R"(("q"))" : "");
      const size_t padding = i == 777 ? 2'000'000 : random() % 200;
      text += (i > 1 ? "," : "") +
              Event(name, i,
                    fmt::format(R"(,"args":{{"i":{},"l":[{{"name":"{}"}},{{"ph":"X"}}]}})", i,
                                std::string(padding, 'p')));
      expected.push_back(fmt::format("{} {}+1000", name, i * 1000));
    }
    text += R"(],"after":7})";
    for (const std::string& bytes : {text, Compressed("gzip", text)}) {
      const Trace trace = TraceOf(bytes);
      VERIFY(SliceLines(trace) == expected);
      VERIFY(SliceLines(TraceOf(bytes, Detail::kTotals)) == expected);
      QCOMPARE(ProblemLines(trace), Lines{fmt::format("unescaped_text {}", damaged)});
      QCOMPARE(trace.sources[0].metadata.at("after"), "7");
      SliceArgs args(trace);
      for (SliceId slice = 0; slice < trace.size(); slice += 97)
        QCOMPARE(args.Value(slice, "i"), std::to_string(slice + 1));
    }
    const std::string packed = Compressed("gzip", text);
    const Trace half = TraceOf(packed.substr(0, packed.size() / 2));
    VERIFY(half.size() > 10'000);
    VERIFY(std::ranges::count(ProblemLines(half), "damaged_packing 1") == 1);
  }

  void RandomDamageNeverCrashes() {
    std::mt19937 random(5);
    int64_t kept = 0;
    constexpr int kTries = 1500;
    for (int i = 0; i < kTries; ++i) {
      std::string text = PyTorchTrace();
      for (int change = 0; change < 3; ++change)
        text[1 + random() % (text.size() - 1)] =
            "\"\\{}[],:\n\0\xff"
            "9e-"[random() % 14];
      ErrorOf([&] { kept += std::ssize(WholeSliceLines(TraceOf(text))); });
    }
    VERIFY(kept > int64_t{8} * kTries);
  }

  void WhatIsNoTraceIsRefusedWithTheReason() {
    VERIFY_FAILS(TraceOf(R"({"model": "x", "layers": [1]})"),
                 R"(Its keys include "layers", "model")");
    VERIFY_FAILS(TraceOf("[1, 2]"), "not a trace");
    VERIFY_FAILS(TraceOf(R"([{"a": 1}])"), "not a trace");
    VERIFY_FAILS(TraceOf(R"({"traceEvents":[{"ph":)"), "cut short before its first whole event");
    VERIFY_FAILS(TraceOf(std::string(2'000'000, '[')), "nested over 100 deep");
    VERIFY_FAILS(TraceOf(" \n"), "the file is empty");
    VERIFY_FAILS(TraceOf("\nimport tvm\n"), "not a trace");
    VERIFY_FAILS(TraceOf("\xFF\xFE["), "UTF-16");
    QCOMPARE(TraceOf(R"({"traceEvents": []})").size(), 0);
  }

  void AZeroAmongLateBeginsAddsNoTime() {
    std::string text = "[";
    for (const auto& [phase, time] : {std::pair('B', "5e9"), std::pair('B', "0"),
                                      std::pair('E', "5000000020"), std::pair('E', "5000001000")})
      text += fmt::format("{{\"ph\":\"{}\",\"name\":\"a\",\"ts\":{}}},", phase, time);
    text.back() = ']';
    const Trace trace = TraceOf(text);
    QVERIFY(std::ranges::equal(trace.slices.duration, std::array{0, 1'000'000}));
    QCOMPARE(ProblemLines(trace).at(0), "missing_durations 1");
  }

  void RawJsonInANameStaysInIt() {
    const std::string name = "cfg {\"lr\": \"0.1\", \"name\": \"x\", \"id\": \"3\"}";
    QCOMPARE(TraceOf("[{\"ph\":\"X\",\"name\":\"" + name + "\",\"ts\":1,\"dur\":1}]").Name(0),
             name);
  }
};
LOOPSCOPE_TEST(ChromeTest);

}  // namespace loopscope::test

#include "chrome_test.moc"
