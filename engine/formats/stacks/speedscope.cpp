#include "formats/stacks/speedscope.h"

#include <charconv>
#include <cmath>
#include <map>
#include <set>

#include "formats/stacks/known_stacks.h"
#include "formats/stacks/profile_builder.h"
#include "support/json_scanner.h"
#include "support/text.h"

namespace loopscope::inline formats {
namespace {

struct SpeedscopeThread {
  std::string name;
  WeightUnit unit;
  std::string_view samples;
  std::string_view weights;
  std::string_view events;
};

// A sampler may write a frame for each line of a function, and those become one. Functions of one
// name in different files stay apart.
std::vector<StringId> SpeedscopeNames(std::string_view shared, CallTree& calls) {
  std::vector<std::pair<std::string, std::string>> frames;
  std::map<std::string, std::set<std::string>> files_of_name;
  ForEachMember(shared, [&](std::string_view key, std::string_view list) {
    if (key != "frames") return;
    ForEachElement(list, [&](std::string_view frame) {
      const std::string path = MemberText(frame, "file");
      const auto& [name, file] =
          frames.emplace_back(MemberText(frame, "name"),
                              path == "null" ? "" : path.substr(path.find_last_of("/\\") + 1));
      files_of_name[name].insert(file);
    });
  });
  std::vector<StringId> names;
  names.reserve(frames.size());
  for (const auto& [name, file] : frames) {
    const bool is_plain = file.empty() || files_of_name[name].size() == 1;
    names.push_back(calls.Intern(is_plain ? name : fmt::format("{} ({})", name, file)));
  }
  return names;
}

std::vector<SpeedscopeThread> SpeedscopeThreads(std::string_view profiles) {
  std::vector<SpeedscopeThread> threads;
  if (!profiles.starts_with('[')) return threads;
  // One pass finds the members of a profile and its end, since the samples are most of the file.
  for (const char* at = SkipSpace(profiles.data() + 1); *at != ']';) {
    SpeedscopeThread& thread = threads.emplace_back();
    const auto take = [&](std::string_view key, const char* start) {
      const std::string_view value(start, ScanValue(start));
      if (key == "name") thread.name = PlainText(value);
      if (key == "unit") thread.unit = WeightUnit::Named(PlainText(value));
      if (key == "samples") thread.samples = value;
      if (key == "weights") thread.weights = value;
      if (key == "events") thread.events = value;
      return value.data() + value.size();
    };
    at = SkipSpace(*at == '{' ? ScanObject(at, take) : ScanValue(at));
    if (*at == ',') at = SkipSpace(at + 1);
  }
  return threads;
}

class SpeedscopeReader {
 public:
  SpeedscopeReader(std::string_view shared, TraceBuilder& builder, const Progress& progress)
      : profile_(builder), names_(SpeedscopeNames(shared, profile_.calls())), progress_(progress) {}

  void Read(const std::vector<SpeedscopeThread>& threads) && {
    const Quantity quantity = threads.empty() ? Quantity::kCount : threads[0].unit.quantity;
    bool counts_samples = true;
    for (const SpeedscopeThread& thread : threads) {
      if (thread.unit.quantity != quantity) {
        profile_.NoteBadStack("a profile has another unit than the first");
        continue;
      }
      outermost_.clear();
      if (threads.size() > 1) outermost_.push_back(profile_.calls().Intern(thread.name));
      ReadSamples(thread);
      ReadEvents(thread);
      counts_samples = counts_samples && thread.events.empty();
    }
    std::move(profile_).Finish("speedscope stacks", quantity,
                               counts_samples ? std::optional(samples_) : std::nullopt);
  }

 private:
  // Returns false if there is no such frame.
  bool Push(std::string_view index) {
    size_t frame = names_.size();
    std::from_chars(index.data(), index.data() + index.size(), frame);
    if (frame < names_.size()) stack_.push_back(names_[frame]);
    return frame < names_.size();
  }

  void ReadSamples(const SpeedscopeThread& thread) {
    std::vector<double> weights;
    ForEachElement(thread.weights, [&](std::string_view weight) {
      weights.push_back(ParseNumber(weight).value_or(NAN) * thread.unit.scale);
    });
    KnownStacks known;
    size_t index = 0;
    ForEachElement(thread.samples, [&](std::string_view sample) {
      progress_.ReportEvery(Activity::Stage::kIndexing, ++samples_, 0);
      const double weight = index < weights.size() ? weights[index++] : NAN;
      const CallId stack = known.StackOf(sample, [&] {
        stack_ = outermost_;
        bool is_valid = true;
        ForEachElement(sample, [&](std::string_view frame) { is_valid = Push(frame) && is_valid; });
        return is_valid ? profile_.calls().Add(stack_) : KnownStacks::kInvalid;
      });
      if (stack == KnownStacks::kInvalid)
        return profile_.NoteBadStack("a sample has a frame that the file lacks");
      profile_.Add(stack, weight);
    });
  }

  // The time from one event to the next belongs to the stack that is open.
  void ReadEvents(const SpeedscopeThread& thread) {
    CallTree& calls = profile_.calls();
    const CallId outside = calls.Add(outermost_);
    CallId open = outside;
    double latest = 0;
    ForEachElement(thread.events, [&](std::string_view event) {
      const double time = ParseNumber(MemberText(event, "at")).value_or(NAN) * thread.unit.scale;
      stack_.clear();
      if (!std::isfinite(time) || !Push(MemberText(event, "frame")))
        return profile_.NoteBadStack("an event lacks its time or its frame");
      if (open != outside) profile_.Add(open, time - latest);
      latest = time;
      if (MemberText(event, "type") == "O") {
        open = calls.Callee(open, stack_[0]);
      } else if (open != outside && calls.NameIdOf(open) == stack_[0]) {
        open = calls.CallerOf(open);
      } else {
        profile_.NoteBadStack("an event closes a frame that is not the innermost");
      }
    });
  }

  StackProfileBuilder profile_;
  std::vector<StringId> names_;  // Of the file's frames.
  const Progress& progress_;
  std::vector<StringId> outermost_;
  std::vector<StringId> stack_;
  int64_t samples_ = 0;
};

}  // namespace

bool ReadSpeedscope(TraceBuilder& builder, const Progress& progress) {
  std::map<std::string, std::string>& members = builder.source().metadata;
  const auto schema = members.find("$schema");
  const bool is_named =
      schema != members.end() && schema->second.find("speedscope") != std::string::npos;
  if (!is_named && !(members.contains("profiles") && members.contains("shared"))) return false;
  const auto take = [&](const char* key) {
    const auto member = members.extract(key);
    if (!member)
      throw InputError(R"(this speedscope file has no "{}", so it may be cut short)", key);
    return std::move(member.mapped().append(kScanPadding, '\0'));
  };
  const std::string shared = take("shared");
  const std::string profiles = take("profiles");
  SpeedscopeReader(shared, builder, progress).Read(SpeedscopeThreads(profiles));
  return true;
}

}  // namespace loopscope::inline formats
