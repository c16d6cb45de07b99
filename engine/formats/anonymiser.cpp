#include "formats/anonymiser.h"

#include <fmt/ranges.h>

#include <set>
#include <unordered_set>

#include "support/json_scanner.h"
#include "support/regex.h"
#include "trace/slice_args.h"

namespace loopscope::inline formats {
namespace {

// The word before a path, and a character of one. An operator's scope in a model looks like a path
// too, so a path must start in a usual place or end in a usual extension.
constexpr std::string_view kPathStart = R"((^|[\s"'=:(\[<,;$]|file://|\.\.))";
constexpr std::string_view kPathPart = R"([^\s"'()\[\]<>,;:/\\]+)";
constexpr std::string_view kPathRoots =
    "home|Users|root|mnt|media|data|scratch|tmp|var|opt|usr|srv|nfs|lustre|gpfs|fsx|u|work|"
    "workspace|private|Volumes|net|afs|users|project|projects|homes|cluster|global|raid|storage|"
    "checkpoint|checkpoints|pscratch|lus|ocean|p/project|p/scratch";
constexpr std::string_view kPathExtensions =
    "py|pyc|ipynb|so|cpp|cc|cu|h|onnx|pt|pth|ckpt|safetensors|gguf|bin|npy|npz|parquet|csv|tar|zip|"
    "json|yaml|yml|gz|txt|log|sh";

// Endings of a host's name that are not also endings of files or of layers, as "cc" and "fc" are.
constexpr std::string_view kTopLevelDomains =
    "com|net|org|edu|gov|mil|io|ai|internal|local|lan|cloud|cluster|eu|uk|de|fr|ch|it|nl|se|fi|es|"
    "ca|au|cn|kr|jp|tw|sg|il";
constexpr std::string_view kTokenWords = "(?:access|auth|hf|api)[_-]?token";
constexpr std::string_view kSecretWords =
    "password|passwd|secret|(?:api|access|secret)[_-]?key|credentials?";
// Variables that describe the machine or the job, and so are private even when they are numbers.
constexpr std::string_view kJobVariable =
    R"((?:CUDA|HIP|NCCL|OMP|MKL|SLURM|TORCH|MASTER|WORLD|LOCAL)_\w+)";

// A copy of `json` that the scanner can walk, or null if it is not valid.
std::string ScannableValue(std::string_view json) {
  std::string padded = Padded(json);
  return ScanValue(padded.c_str()) != nullptr ? padded : Padded("null");
}

class Anonymiser final : public TraceRewriter {
 public:
  explicit Anonymiser(const Trace& trace) : trace_(trace) {
    for (const Source& source : trace.sources) {
      for (const auto& [key, text] : source.metadata)
        LearnFromValue(key, ScannableValue(text).c_str());
    }
    for (StringId id = 0; id < trace.strings.size(); ++id) LearnFromText(trace.strings[id]);
    for (const Track& track : trace.tracks) LearnFromText(track.name);
    for (const Process& process : trace.processes) LearnFromText(process.name);
    SliceArgs args(trace);
    for (SliceId slice = 0; slice < trace.size(); ++slice) {
      const std::string_view text = args.Text(slice);
      if (RE2::PartialMatch(ForRe2(text), may_name_someone_)) LearnFromValue("", text);
    }
    if (!names_.empty()) FindNamesOfCode();
    // The longest first, so that a full name goes before its first label.
    std::vector<std::string> quoted;
    quoted.reserve(names_.size());
    for (const std::string& name : names_) quoted.push_back(RE2::QuoteMeta(name));
    std::ranges::sort(quoted, std::greater(), &std::string::size);
    if (quoted.empty()) return;
    const std::string any_name = fmt::format("(?:{})", fmt::join(quoted, "|"));
    known_names_.emplace(fmt::format("(^|[^[:alnum:]]){}($|[^[:alnum:]])", any_name));
    known_namespace_.emplace(fmt::format("(^|[^\\w:]){}(::)", any_name));
  }

  std::string Text(std::string_view original) const override {
    std::string text(original);
    if (text.find_first_of("/\\") != text.npos && !RE2::FullMatch(text, operator_scope_)) {
      RE2::GlobalReplace(&text, address_, R"(://host\1)");
      RE2::GlobalReplace(&text, folders_of_address_, R"(://host/…/)");
      RE2::GlobalReplace(&text, package_folder_, R"(\1)");
      RE2::GlobalReplace(&text, home_, R"(\1/home/user\2)");
      RE2::GlobalReplace(&text, folders_of_file_, R"(\1…/\2)");
      RE2::GlobalReplace(&text, own_folder_, R"(\1…/\2)");
      RE2::GlobalReplace(&text, folder_, R"(\1…/)");
      RE2::GlobalReplace(&text, folder_of_file_, R"(\1…/\2)");
    }
    if (text.find('@') != text.npos) RE2::GlobalReplace(&text, login_, R"(…@host\1)");
    if (text.find('.') != text.npos) {
      RE2::GlobalReplace(&text, domain_, "host");
      // Twice, as for the names below.
      for (int pass = 0; pass < 2; ++pass) RE2::GlobalReplace(&text, ipv4_, R"(\1host\2\3)");
    }
    if (text.find(':') != text.npos) RE2::GlobalReplace(&text, ipv6_, "host");
    if (text.find('-') != text.npos) RE2::GlobalReplace(&text, numbered_host_, R"(host\1)");
    if (text.find('=') != text.npos) RE2::GlobalReplace(&text, variable_, R"(\1…)");
    RE2::GlobalReplace(&text, secret_, R"(\1…)");
    RE2::GlobalReplace(&text, issued_token_, "…");
    const std::optional<RE2>& names =
        names_of_code_.contains(original) ? known_namespace_ : known_names_;
    // Twice, because neighbours share the character between them.
    for (int pass = 0; names && pass < 2; ++pass) RE2::GlobalReplace(&text, *names, R"(\1…\2)");
    return text;
  }

  std::string Args(std::string_view json) const override {
    const std::string cleaned = Cleaned(ScannableValue(json).c_str());
    return cleaned.starts_with('{') ? cleaned : "{}";
  }

  Source Describe(const Source& source) const override {
    Source kept{"", "", source.producer, source.rank, source.clock_base, source.offset};
    kept.world_size = source.world_size;
    kept.label = source.rank ? fmt::format("rank {}", *source.rank)
                             : fmt::format("file {}", &source - trace_.sources.data() + 1);
    for (const auto& [key, text] : source.metadata) {
      if (RE2::FullMatch(key, harmless_key_))
        kept.metadata[key] = CleanedMember(key, ScannableValue(text).c_str());
    }
    return kept;
  }

 private:
  // These note the names of hosts and users, to find them again in any text.
  void LearnName(const std::string& name) {
    for (const std::string& form : {name, name.substr(0, name.find('.'))}) {
      if (!RE2::FullMatch(form, common_name_)) names_.insert(form);
    }
  }

  void LearnFromText(std::string_view text) {
    if (text.find_first_of("/\\@_") == text.npos ||
        RE2::FullMatch(ForRe2(text), any_operator_scope_))
      return;
    for (const RE2* pattern : {&user_in_path_, &user_in_name_, &user_in_login_, &host_in_login_}) {
      re2::StringPiece rest = ForRe2(text);
      for (std::string name; RE2::FindAndConsume(&rest, *pattern, &name);) LearnName(name);
    }
  }

  void LearnFromValue(const std::string& key, std::string_view json) {
    ForEachMember(json, [this](std::string_view inner, std::string_view member) {
      LearnFromValue(Unescape(inner), member);
    });
    ForEachElement(json, [&](std::string_view element) { LearnFromValue(key, element); });
    if (!json.starts_with('"')) return;
    const std::string text = PlainText(json);
    RE2::FullMatch(key, naming_key_) ? LearnName(text) : LearnFromText(text);
  }

  // A user called "max" or a host called "triton" must not cost operators and kernels their names.
  // Those lose such a word only where it is their namespace.
  void FindNamesOfCode() {
    std::vector<bool> is_kernel(trace_.strings.size());
    for (const SliceId slice : trace_.ids()) {
      if (IsDeviceWork(trace_.Kind(slice))) is_kernel[trace_.slices.name[slice]] = true;
    }
    for (StringId id = 0; id < is_kernel.size(); ++id) {
      const std::string& name = trace_.strings[id];
      if ((is_kernel[id] || name.find("::") != name.npos) &&
          name.find_first_of("/\\@") == name.npos)
        names_of_code_.insert(name);
    }
  }

  bool IsPrivate(const std::string& key, std::string_view json) const {
    // A kernel's BLOCK_M, or the number of a token, is worth keeping.
    return RE2::FullMatch(key, private_key_) ||
           (RE2::FullMatch(key, private_unless_number_) && !RE2::FullMatch(ForRe2(json), number_));
  }

  std::string CleanedMember(const std::string& key, std::string_view json) const {
    // A version may look like an address.
    const bool is_version = key.ends_with("ersion") && RE2::FullMatch(ForRe2(json), version_);
    return is_version ? std::string(json) : Cleaned(json);
  }

  // It works on the text, since a tree of an object with many keys takes quadratic time to build.
  std::string Cleaned(std::string_view json) const {
    if (json.starts_with('"')) return JsonText(Text(PlainText(json)));
    std::vector<std::string> parts;
    if (json.starts_with('[')) {
      ForEachElement(json, [&](std::string_view element) { parts.push_back(Cleaned(element)); });
      return fmt::format("[{}]", fmt::join(parts, ","));
    }
    if (!json.starts_with('{')) return std::string(json);
    std::unordered_set<std::string> keys;
    ForEachMember(json, [&](std::string_view spelt, std::string_view member) {
      const std::string key = Unescape(spelt);
      if (IsPrivate(key, member)) return;
      if (const auto [cleaned, is_new] = keys.insert(Text(key)); is_new)
        parts.push_back(JsonText(*cleaned) + ':' + CleanedMember(key, member));
    });
    return fmt::format("{{{}}}", fmt::join(parts, ","));
  }

  const Trace& trace_;
  std::set<std::string> names_;
  std::unordered_set<std::string_view> names_of_code_;
  std::optional<RE2> known_names_;
  std::optional<RE2> known_namespace_;
  RE2 harmless_key_{
      R"(schemaVersion|(device|compute)Properties|distributedInfo|\w+_version|record_shapes|)"
      R"(profile_memory|with_(stack|flops|modules))"};
  RE2 version_{R"("[\d.]+")"};
  RE2 number_{R"(-?[\d.]+|true|false)"};
  RE2 may_name_someone_{
      R"re((?i)(host|user)[_ -]?(name)?"|(home|user)s?[/\\]|[~@]|torchinductor_)re"};
  // Some sites put a folder for the first letter between "homes" and the name.
  RE2 user_in_path_{R"([/\\](?:homes?|[Uu]sers)[/\\]+(?:\w[/\\])?([^\s"'()\[\]<>,;:/\\]+))"};
  RE2 user_in_name_{R"((?:torchinductor_|pytest-of-|(?:^|[\s"'=])~)([\w.-]+)/)"};
  RE2 user_in_login_{R"(([\w.-]+)@[\w.-]+:[/~])"};
  RE2 host_in_login_{R"([\w.-]+@([\w.-]+):[/~])"};
  // As in "user@host:path" or an e-mail address, but not in "memcpy@plt" or "x@layer.weight".
  RE2 login_{fmt::format(R"([\w.+-]+@(?:[\w.-]+(:)|[\w-]+(?:\.[\w-]+)*\.(?:{}|[a-z][a-z])\b))",
                         kTopLevelDomains)};
  RE2 naming_key_{R"((?i)(.*[_ .-])?(host|user|node)[_ -]?name|host|user|node|started_by|owner)"};
  RE2 common_name_{
      R"((?i).{0,2}|\d+|root|user|host|node|localhost|cpu|gpu|main|python|true|false)"};
  RE2 private_key_{fmt::format(
      R"((?i:(.*[_ .-])?(env|environ|environment)([_ -]?(vars?|variables))?|(.*[_ .-])?(host|user)[_ -]?name|)"
      R"((.*[_ .-])?(user|{})|host|master_addr|authorization|cwd|cmd[_ -]?line|command[_ -]?line|argv)|{}|PATH|HOME|PWD)",
      kSecretWords, kJobVariable)};
  RE2 private_unless_number_{
      fmt::format("[A-Z][A-Z0-9]*(_[A-Z0-9]+)+|(?i:token|(.*[_ .-])?{})", kTokenWords)};
  // The query goes, since it is where tokens are.
  RE2 address_{R"(://[^/\s"'?#]+([^\s"'?#]*)(?:[?#][^\s"']*)?)"};
  RE2 folders_of_address_{R"(://host/(?:[^/\s"']+/)+)"};
  // What starts with a single digit is a version, such as cuDNN's 8.9.2.26, unless a port follows.
  RE2 ipv4_{fmt::format(
      R"((^|[^\w.])(?:(?:25[0-5]|2[0-4]\d|1?\d\d)(?:\.{0}){{3}}($|[^\w.]|\.\D|\.$)|\d(?:\.{0}){{3}}(:\d)))",
      R"((?:25[0-5]|2[0-4]\d|1?\d?\d))")};
  // As in "gpu-node-18:29500" and "ip-10-0-12-35".
  RE2 numbered_host_{R"(\b(?:[a-z][\w-]*-\d+(:\d{4,5})|ip(?:-\d{1,3}){4})\b)"};
  // A C++ name such as "c10::add" is an address too, so one must be in brackets, be written out in
  // full, or start as those of real networks do.
  RE2 ipv6_{
      R"((?i)\[[0-9a-f]{0,4}(?::[0-9a-f]{0,4}){2,7}\]:\d+|\b(?:[0-9a-f]{1,4}:){7}[0-9a-f]{1,4}\b|)"
      R"(\b(?:f[cd][0-9a-f]{2}|fe80|[23][0-9a-f]{3})(?::[0-9a-f]{1,4})*::(?:[0-9a-f]{1,4}:)*[0-9a-f]{1,4}\b)"};
  // After "=", a colon or an option's space. The plain word "token" has too many other uses for
  // that.
  RE2 secret_{fmt::format(
      R"((?i)((?:^|[^[:alnum:]])(?:(?:token=|--token )["']?|(?:{0}|{1})["']? ?[=:] ?["']?|-+(?:{0}|{1}) +|)"
      R"(authorization["']?: ?["']?(?:bearer|basic) ))\d*[^\s;,&"'\d:][^\s;,&"']*)",
      kTokenWords, kSecretWords)};
  // Hugging Face, OpenAI, GitHub and AWS each start their keys in one way.
  RE2 issued_token_{R"(\b(?:(?:hf|gh[pousr])_[[:alnum:]]{30,}|sk-[\w-]{20,}|AKIA[A-Z0-9]{16}))"};
  RE2 domain_{
      fmt::format(R"(\b[[:alpha:]][\w-]*[\d-][\w-]*(?:\.[\w-]+)+\.(?:{})\b)", kTopLevelDomains)};
  // A kernel's `BLOCK_M=64` looks like a variable too, so a number goes only after a known prefix.
  RE2 variable_{fmt::format(
      R"((^|[\s;,"'])(?:{}=|)"
      R"((?:[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+|PATH|HOME|PWD|USER|LOGNAME|HOSTNAME|\w+_proxy)=\d*[^\s;,"'\d])[^\s;"']*)",
      kJobVariable)};
  // As in "/net/layer1/Conv_kernel_time".
  RE2 operator_scope_{
      R"(/(?:net|data|u|work|root|var|opt|project)/(?:[\w.]+/)*[A-Z][A-Za-z]+(?:_\w+)?)"};
  RE2 any_operator_scope_{R"((?:/[\w.]+){2,}/[A-Z][A-Za-z]+(?:_\w+)?)"};
  RE2 package_folder_{fmt::format(
      R"({}(?:[A-Za-z]:|~)?[/\\][^"'()]*?[/\\](?:site|dist)-packages[/\\])", kPathStart)};
  // A user's name may have spaces in it, but only if a folder or a file follows.
  RE2 home_{
      fmt::format(R"({}(?:[A-Za-z]:)?[/\\]+(?:home|Users|users)[/\\]+(?:[^"'()/\\:]+([/\\])|{}))",
                  kPathStart, kPathPart)};
  RE2 folder_{fmt::format(R"({0}(?:/(?:{2})|~[\w.-]*|[A-Za-z]:)[/\\]+(?:{1}[/\\]+)*)", kPathStart,
                          kPathPart, kPathRoots)};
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
