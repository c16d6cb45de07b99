#include "formats/stacks/pprof.h"

#include <ranges>
#include <unordered_map>

#include "formats/limits.h"
#include "formats/protobuf_fields.h"
#include "formats/stacks/known_stacks.h"
#include "formats/stacks/profile_builder.h"
#include "support/json.h"

namespace loopscope::inline formats {
namespace {

namespace pprof_field {
constexpr uint32_t kSampleType = 1;
constexpr uint32_t kSample = 2;
constexpr uint32_t kLocation = 4;
constexpr uint32_t kFunction = 5;
constexpr uint32_t kString = 6;
constexpr uint32_t kDefaultSampleType = 14;
}  // namespace pprof_field

// A ValueType is the indices of two strings, and nothing else.
bool IsPprofValueType(std::string_view message) {
  for (protozero::pbf_reader field = MessageIn(message); field.next(); field.skip()) {
    if (field.tag_and_type() != Varint(1) && field.tag_and_type() != Varint(2)) return false;
  }
  return !message.empty();
}

class PprofReader {
 public:
  PprofReader(std::string_view file, TraceBuilder& builder)
      : file_(file), builder_(builder), profile_(builder) {}

  void Read(const Progress& progress) && {
    ForEachBytes(file_, pprof_field::kString,
                 [&](std::string_view text) { strings_.push_back(text); });
    ReadLocations();
    ChooseValues();
    ForEachBytes(file_, pprof_field::kSample, [&](std::string_view sample) {
      progress.ReportRead(static_cast<double>(sample.data() - file_.data()) /
                          static_cast<double>(file_.size()));
      ReadSample(sample);
    });
    std::move(profile_).Finish("pprof stacks", unit_.quantity,
                               counted_ ? std::optional(samples_) : std::nullopt);
  }

 private:
  std::string_view StringIn(std::string_view message, uint32_t field) const {
    const uint64_t index = FindVarint(message, field).value_or(0);
    return index < strings_.size() ? strings_[index] : "";
  }

  // A location has a line for each inlined call, innermost first. One without symbols has none.
  void ReadLocations() {
    std::unordered_map<uint64_t, StringId> functions;
    ForEachBytes(file_, pprof_field::kFunction, [&](std::string_view function) {
      if (const std::string_view name = StringIn(function, 2); !name.empty())
        functions[FindVarint(function, 1).value_or(0)] = profile_.calls().Intern(name);
    });
    ForEachBytes(file_, pprof_field::kLocation, [&](std::string_view location) {
      constexpr size_t kMaxInlined = 256;
      std::vector<StringId>& names = locations_[FindVarint(location, 1).value_or(0)];
      ForEachBytes(location, 4, [&](std::string_view line) {
        const auto function = functions.find(FindVarint(line, 1).value_or(0));
        if (function != functions.end() && names.size() < kMaxInlined)
          names.push_back(function->second);
      });
      if (names.empty())
        names.push_back(
            profile_.calls().Intern(fmt::format("{:#x}", FindVarint(location, 3).value_or(0))));
    });
  }

  void ChooseValues() {
    const std::string_view wanted = StringIn(file_, pprof_field::kDefaultSampleType);
    std::vector<std::pair<std::string_view, std::string_view>> types;
    ForEachBytes(file_, pprof_field::kSampleType, [&](std::string_view type) {
      types.emplace_back(StringIn(type, 1), StringIn(type, 2));
    });
    if (types.empty()) throw InputError("the pprof profile has no sample types");
    weighed_ = types.size() - 1;
    for (size_t index = 0; index < types.size(); ++index) {
      if (types[index].first == wanted && !wanted.empty()) weighed_ = index;
      if (types[index].first == "samples") counted_ = index;
    }
    unit_ = WeightUnit::Named(types[weighed_].second);
    builder_.source().metadata["sample_type"] = JsonText(types[weighed_].first);
  }

  CallId StackOfPlaces() {
    stack_.clear();
    for (const uint64_t place : places_ | std::views::reverse) {
      const auto location = locations_.find(place);
      if (location == locations_.end()) return KnownStacks::kInvalid;
      stack_.insert(stack_.end(), location->second.rbegin(), location->second.rend());
    }
    return profile_.calls().Add(stack_);
  }

  void ReadSample(std::string_view sample) {
    places_.clear();
    values_.clear();
    for (protozero::pbf_reader field = MessageIn(sample); field.next();) {
      const uint32_t tag = field.tag_and_type();
      if (tag == Varint(1) || tag == Bytes(1)) {
        GetRepeated(field, false, places_);
      } else if (tag == Varint(2) || tag == Bytes(2)) {
        GetRepeated(field, false, values_);
      } else {
        field.skip();
      }
    }
    if (weighed_ >= values_.size()) return profile_.NoteBadStack("a sample lacks its value");
    // Samples that have labels are not merged, and so repeat their stacks.
    const CallId stack = known_.StackOf(
        {reinterpret_cast<const char*>(places_.data()), places_.size() * sizeof(uint64_t)},
        [this] { return StackOfPlaces(); });
    if (stack == KnownStacks::kInvalid)
      return profile_.NoteBadStack("a sample has a location that the file lacks");
    profile_.Add(stack, static_cast<double>(static_cast<int64_t>(values_[weighed_])) * unit_.scale);
    if (counted_ && *counted_ < values_.size() && values_[*counted_] <= UINT32_MAX)
      samples_ += static_cast<int64_t>(values_[*counted_]);
  }

  std::string_view file_;
  TraceBuilder& builder_;
  StackProfileBuilder profile_;
  std::vector<std::string_view> strings_;
  std::unordered_map<uint64_t, std::vector<StringId>> locations_;
  size_t weighed_ = 0;             // Which of a sample's values is its weight,
  std::optional<size_t> counted_;  // and which is its number of samples.
  WeightUnit unit_;
  int64_t samples_ = 0;
  std::vector<uint64_t> places_;
  std::vector<uint64_t> values_;
  std::vector<StringId> stack_;
  KnownStacks known_;
};

}  // namespace

// Writers put the sample types first, or after the time and the period.
bool IsPprof(std::string_view head) try {
  constexpr uint32_t kFirstScalar = 7;
  constexpr uint32_t kPeriodType = 11;
  for (protozero::pbf_reader field = MessageIn(head); field.next(); field.skip()) {
    if (field.tag_and_type() == Bytes(pprof_field::kSampleType))
      return IsPprofValueType(GetBytes(field));
    const bool is_scalar = field.tag_and_type() == Varint(field.tag()) &&
                           field.tag() >= kFirstScalar &&
                           field.tag() <= pprof_field::kDefaultSampleType;
    if (!is_scalar && field.tag_and_type() != Bytes(kPeriodType)) return false;
  }
  return false;
} catch (const protozero::exception&) {
  return false;
}

void ReadPprof(ByteSource& bytes, TraceBuilder& builder, const Progress& progress) try {
  const std::string file = bytes.ReadAll(kMaxMessageBytes);
  PprofReader(file, builder).Read(progress);
} catch (const protozero::exception&) {
  throw InputError(
      "the pprof profile is cut short or damaged. Its names come last, so no part can be read");
}

}  // namespace loopscope::inline formats
