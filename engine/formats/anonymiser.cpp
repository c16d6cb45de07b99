#include "formats/anonymiser.h"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include <set>

#include "trace/slice_args.h"

namespace loopscope::inline formats {
namespace {

// The word before a path, and a character of one. An operator's scope in a model looks like a path
// too, so a path must start in a usual place or end in a usual extension.
constexpr std::string_view kPathStart = R"((^|[\s"'=:(\[<,;$]|file://|\.\.))";
constexpr std::string_view kPathPart = R"([^\s"'()\[\]<>,;:/\\]+)";
constexpr std::string_view kPathRoots =
    "home|Users|root|mnt|media|data|scratch|tmp|var|opt|usr|srv|nfs|lustre|gpfs|fsx|u|work|"
    "workspace|private|Volumes|net|afs|users|project|projects";
constexpr std::string_view kPathExtensions =
    "py|pyc|ipynb|so|cpp|cc|cu|h|onnx|pt|pth|ckpt|safetensors|gguf|bin|npy|npz|parquet|csv|tar|zip|"
    "json|yaml|yml|gz|txt|log|sh";

Json ParsedOrNull(std::string_view text) {
  Json value = Json::parse(text, nullptr, false);
  return value.is_discarded() ? Json() : value;
}

class Anonymiser final : public TraceRewriter {
 public:
  explicit Anonymiser(const Trace& trace) : trace_(trace) {
    for (const Source& source : trace.sources) {
      for (const auto& [key, text] : source.metadata) Learn(key, ParsedOrNull(text));
    }
    SliceArgs args(trace);
    for (SliceId slice = 0; slice < trace.size(); ++slice) {
      if (RE2::PartialMatch(args.Text(slice), may_name_host_)) Learn("", args.Object(slice));
    }
    // The longest first, so that a full name goes before its first label.
    std::vector<std::string> quoted;
    quoted.reserve(names_.size());
    for (const std::string& name : names_) quoted.push_back(RE2::QuoteMeta(name));
    std::ranges::sort(quoted, std::greater(), &std::string::size);
    if (!quoted.empty())
      known_names_.emplace(
          fmt::format("(^|[^[:alnum:]])(?:{})($|[^[:alnum:]])", fmt::join(quoted, "|")));
  }

  std::string Text(std::string_view original) const override {
    std::string text(original);
    if (text.find_first_of("/\\") != text.npos && !RE2::FullMatch(text, operator_scope_)) {
      RE2::GlobalReplace(&text, address_, "://host");
      RE2::GlobalReplace(&text, package_folder_, R"(\1)");
      RE2::GlobalReplace(&text, home_, R"(\1/home/user\2)");
      RE2::GlobalReplace(&text, folders_of_file_, R"(\1…/\2)");
      RE2::GlobalReplace(&text, own_folder_, R"(\1…/\2)");
      RE2::GlobalReplace(&text, folder_, R"(\1…/)");
      RE2::GlobalReplace(&text, folder_of_file_, R"(\1…/\2)");
    }
    if (text.find('.') != text.npos) RE2::GlobalReplace(&text, domain_, "host");
    if (text.find('=') != text.npos) RE2::GlobalReplace(&text, variable_, R"(\1…)");
    // Twice, because neighbours share the character between them.
    for (int pass = 0; known_names_ && pass < 2; ++pass)
      RE2::GlobalReplace(&text, *known_names_, R"(\1…\2)");
    return text;
  }

  std::string Args(std::string_view json) const override {
    const Json value = Cleaned(ParsedOrNull(json));
    return value.is_object() ? JsonText(value) : "{}";
  }

  Source Describe(const Source& source) const override {
    Source kept{"", "", source.producer, source.rank, source.clock_base, source.offset};
    kept.world_size = source.world_size;
    kept.label = source.rank ? fmt::format("rank {}", *source.rank)
                             : fmt::format("file {}", &source - trace_.sources.data() + 1);
    for (const auto& [key, text] : source.metadata) {
      if (RE2::FullMatch(key, harmless_key_))
        kept.metadata[key] = JsonText(Cleaned(ParsedOrNull(text)));
    }
    return kept;
  }

 private:
  // Notes the names of hosts and users, to find them again in any text.
  void Learn(const std::string& key, const Json& value) {
    if (value.is_structured()) {
      for (const auto& [inner, member] : value.items())
        Learn(value.is_array() ? key : inner, member);
    } else if (value.is_string() && RE2::FullMatch(key, naming_key_)) {
      const auto& name = value.get_ref<const std::string&>();
      for (const std::string& form : {name, name.substr(0, name.find('.'))}) {
        if (!RE2::FullMatch(form, common_name_)) names_.insert(form);
      }
    }
  }

  Json Cleaned(const Json& value) const {
    if (value.is_string()) return Text(value.get_ref<const std::string&>());
    if (!value.is_structured()) return value;
    Json cleaned(value.type());
    for (const auto& [key, member] : value.items()) {
      if (value.is_array()) {
        cleaned.push_back(Cleaned(member));
      } else if (!RE2::FullMatch(key, private_key_)) {
        cleaned[Text(key)] = Cleaned(member);
      }
    }
    return cleaned;
  }

  const Trace& trace_;
  std::set<std::string> names_;
  std::optional<RE2> known_names_;
  RE2 harmless_key_{
      R"(schemaVersion|(device|compute)Properties|distributedInfo|\w+_version|record_shapes|)"
      R"(profile_memory|with_(stack|flops|modules))"};
  RE2 may_name_host_{R"re((?i)(host|user)[_ -]?(name)?")re"};
  RE2 naming_key_{R"((?i)(.*[_ .-])?(host|user|node)[_ -]?name|host|user|node|started_by|owner)"};
  RE2 common_name_{
      R"((?i).{0,2}|\d+|root|user|host|node|localhost|cpu|gpu|main|python|true|false)"};
  RE2 private_key_{
      R"((?i:(.*[_ .-])?(env|environ|environment)([_ -]?(vars?|variables))?|(.*[_ .-])?(host|user)[_ -]?name|)"
      R"(host|user|cwd|cmd[_ -]?line|command[_ -]?line|argv)|[A-Z][A-Z0-9]*(_[A-Z0-9]+)+|PATH|HOME|PWD)"};
  RE2 address_{R"(://[^/\s"']+)"};
  RE2 domain_{R"(\b[\w-]*[\d-][\w-]*(?:\.[\w-]+)+\.(?:com|net|org|edu|io|internal|local|lan)\b)"};
  // A kernel's `BLOCK_M=64` looks like a variable too, so a number goes only after a known prefix.
  RE2 variable_{
      R"((^|[\s;,"'])(?:(?:CUDA|HIP|NCCL|OMP|MKL|SLURM|TORCH|MASTER|WORLD|LOCAL)_\w+=|)"
      R"((?:[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+|PATH|HOME|PWD|USER|LOGNAME|HOSTNAME|\w+_proxy)=\d*[^\s;,"'\d])[^\s;"']*)"};
  // As in "/net/layer1/Conv_kernel_time".
  RE2 operator_scope_{
      R"(/(?:net|data|u|work|root|var|opt|project)/(?:[\w.]+/)*[A-Z][A-Za-z]+(?:_\w+)?)"};
  RE2 package_folder_{fmt::format(
      R"({}(?:[A-Za-z]:|~)?[/\\][^"'()]*?[/\\](?:site|dist)-packages[/\\])", kPathStart)};
  // A user's name may have spaces in it, but only if a folder or a file follows.
  RE2 home_{
      fmt::format(R"({}(?:[A-Za-z]:)?[/\\]+(?:home|Users|users)[/\\]+(?:[^"'()/\\:]+([/\\])|{}))",
                  kPathStart, kPathPart)};
  RE2 folder_{fmt::format(
      R"({0}(?:/home/user(?:(?:{1}[/\\]+)*)|(?:/(?:{2})|~|[A-Za-z]:)[/\\]+(?:{1}[/\\]+)*))",
      kPathStart, kPathPart, kPathRoots)};
  // With a file at the end, folders may have spaces in them.
  RE2 folders_of_file_{
      fmt::format(R"({0}(?:/(?:{2})|~|[A-Za-z]:|\\)[/\\]+(?:{1}(?: {1})*[/\\]+)*({1}\.(?:{3})\b))",
                  kPathStart, kPathPart, kPathRoots, kPathExtensions)};
  // What is directly in such a place is usually named after its user.
  RE2 own_folder_{fmt::format(R"({}/(?:{})/[\w-]+($|[\s"'()\[\]<>,;:]))", kPathStart, kPathRoots)};
  RE2 folder_of_file_{
      fmt::format(R"({0}/(?:{1}/)+({1}\.(?:{2})\b))", kPathStart, kPathPart, kPathExtensions)};
};

}  // namespace

std::unique_ptr<TraceRewriter> MakeAnonymiser(const Trace& trace) {
  return std::make_unique<Anonymiser>(trace);
}

}  // namespace loopscope::inline formats
