#include "report/results/recording_facts.h"

#include "report/from_english.h"

#include <fmt/ranges.h>

#include <numeric>

namespace loopscope::report {
namespace {

double SampledNanos(const SampleTable& samples) {
  return std::accumulate(samples.period.begin(), samples.period.end(), 0.0);
}

std::string CommandText(const Recording& recording) {
  return fmt::to_string(fmt::join(recording.command, " "));
}

Message NoSamplesText(const Recording& recording) {
  constexpr int64_t kSeveralTicks = 50'000'000;
  if (recording.method == "timer" && recording.user_ns > kSeveralTicks)
    return Tr(
        "There are no samples, although the program ran. The timer cannot be loaded into one that "
        "is linked statically or is setuid.");
  return Tr("There are no samples: the program ended at once, or only waited.");
}

// The system's own count of the command's time is a check of the samples.
Message MissingTimeText(const OpenedRecording& opened) {
  constexpr double kLeastNanos = 2e8;
  constexpr double kNotableShare = 0.15;
  const Recording& recording = opened.recording;
  const auto system_ns = static_cast<double>(recording.system_ns.value_or(0));
  const double counted = static_cast<double>(recording.user_ns.value_or(0)) + system_ns;
  const double missing =
      counted - SampledNanos(opened.samples) - (recording.method == "timer" ? 0 : system_ns);
  if (opened.samples.size() == 0 || counted < kLeastNanos || missing < kNotableShare * counted)
    return {};
  return Tr("%1 of the processor time has no samples. Threads and processes that end before their "
            "first "
            "sample are missed, so their code has too small a share.")
      .Arg(ShareText(missing / counted));
}

}  // namespace

Message RecordingHeadline(const OpenedRecording& opened) {
  return Tr("%1 in %2, for %3 of processor time over %4.")
      .Arg(Tr("%Ln sample(s)", opened.samples.size()),
           Tr("%Ln thread(s)", opened.samples.threads.size()),
           TimeText(SampledNanos(opened.samples)),
           TimeText(opened.trace.end_time - opened.trace.start_time));
}

Message RecordingMethod(const Recording& recording) {
  if (recording.method == "perf.data") return Tr("Recorded by perf.");
  if (recording.method == "perf") return Tr("Sampled with perf events.");
  return Tr("Sampled with a preloaded timer, which takes fewer samples than perf events: %1.")
      .Arg(FromEnglish(recording.why_not_perf));
}

Message RecordingContents(const Recording& recording, SourceText source) {
  const auto files = std::ranges::count_if(recording.files, [=](const Recording::File& file) {
    return source == SourceText::kKept && !file.text.empty();
  });
  return Tr("It holds the command line, paths, the machine code of %1 and the text of %2.")
      .Arg(Tr("%Ln function(s)", recording.code.size()), Tr("%Ln source file(s)", files));
}

Facts RecordingFacts(const OpenedRecording& opened) {
  const Recording& recording = opened.recording;
  Facts facts{{Tr("Command"), CommandText(recording)},
              {Tr("Samples"), RecordingHeadline(opened)},
              {Tr("Method"), RecordingMethod(recording)},
              {Tr("Contents"), RecordingContents(recording)}};
  if (!recording.folder.empty()) facts.push_back({Tr("Folder"), recording.folder});
  if (!recording.ending.empty()) facts.push_back({Tr("Ended with"), FromEnglish(recording.ending)});
  if (recording.system_ns) facts.push_back({Tr("In the kernel"), TimeText(*recording.system_ns)});
  if (recording.clock_error_ns) {
    facts.push_back(
        {Tr("Trace's clock"),
         Tr("fitted to the samples, to within %1").Arg(TimeText(*recording.clock_error_ns))});
  }
  facts.push_back({Tr("Processor"), recording.processor});
  return facts;
}

Messages RecordingCaveats(const OpenedRecording& opened) {
  constexpr size_t kFewSamples = 200;
  constexpr double kNotableShare = 0.05;
  constexpr int64_t kNotableClockError = 200'000;
  const Recording& recording = opened.recording;
  const size_t count = opened.samples.size();
  Messages caveats;
  if (!recording.ending.empty())
    caveats.push_back(Tr("The command ended with %1. The samples up to then are kept.")
                          .Arg(FromEnglish(recording.ending)));
  if (count == 0) {
    caveats.push_back(NoSamplesText(recording));
  } else if (count < kFewSamples) {
    caveats.push_back(
        Tr("With so few samples, shares are rough. Record for longer, or raise --rate."));
  }
  if (opened.samples.lost > 0) {
    caveats.push_back(
        Tr("%Ln sample(s) or mapping(s) were lost, because they came faster than they were read.",
           opened.samples.lost));
  }
  const auto system_ns = static_cast<double>(recording.system_ns.value_or(0));
  const double system_share =
      system_ns / std::max(1.0, system_ns + static_cast<double>(recording.user_ns.value_or(0)));
  if (system_share >= kNotableShare && count >= kFewSamples) {
    caveats.push_back(
        (recording.method == "timer"
             ? Tr("%1 of the processor time was in the kernel, as for page faults. It is charged "
                  "to the code that entered the kernel.")
             : Tr("%1 of the processor time was in the kernel, as for page faults. It is not "
                  "sampled, and is in no share."))
            .Arg(ShareText(system_share)));
  }
  caveats.push_back(MissingTimeText(opened));
  if (recording.clock_error_ns >= kNotableClockError) {
    caveats.push_back(Tr("The trace's clock is known only to within %1, so an operator that is not "
                         "much longer may have its neighbours' samples. Record more runs.")
                          .Arg(TimeText(recording.clock_error_ns.value_or(0))));
  }
  for (const std::string& note : recording.notes) caveats.push_back(FromEnglish(note));
  std::erase_if(caveats, [](const Message& caveat) { return caveat.empty(); });
  return caveats;
}

Message StackCaveat(const Attribution& times) {
  constexpr double kNotableShare = 0.02;
  const double share = times.Share(times.recording()->cut_ns);
  if (share < kNotableShare) return {};
  return Tr("%1 of the stacks do not reach the start of their thread, so the totals of outer "
            "callers are lower bounds.")
      .Arg(ShareText(share));
}

Message WorkerCaveat(const Attribution& times) {
  constexpr double kNotableShare = 0.03;
  const double share = times.Share(times.recording()->operators->unassigned_ns);
  if (times.is_of_range() || share < kNotableShare) return {};
  return Tr("%1 of the samples ran on other threads during operators, but do not look like work "
            "for "
            "them, and are under none.")
      .Arg(ShareText(share));
}

Message ChosenSamplesText(const Trace& trace, const RecordingTimes& times) {
  const SampleChoice& choice = times.choice;
  Messages parts;
  if (!choice.calls.empty()) {
    parts.push_back(Tr("Under %Ln call(s) of %1", choice.calls.size())
                        .Arg(ShortName(trace.Name(choice.calls[0]))));
  }
  if (choice.range) parts.push_back(parts.empty() ? Tr("In the range") : Tr("in the range"));
  return Tr("%1: %Ln sample(s), for %2 of processor time on all threads.", times.all.samples)
      .Arg(parts.empty() ? Tr("The recording") : Join(parts), TimeText(times.all.ns));
}

}  // namespace loopscope::report
