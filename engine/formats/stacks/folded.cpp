#include "formats/stacks/folded.h"

#include "formats/limits.h"
#include "formats/stacks/known_stacks.h"
#include "formats/stacks/profile_builder.h"
#include "support/regex.h"
#include "support/text.h"

namespace loopscope::inline formats {
namespace {

struct FoldedLine {
  std::string_view stack;
  std::optional<double> weight;

  // A blank line or a comment has no stack.
  explicit FoldedLine(std::string_view line) {
    line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
    if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (line.starts_with('#')) return;
    const size_t space = line.find_last_of(" \t");
    stack = line.substr(0, line.find_last_not_of(" \t", space) + 1);
    if (space != line.npos) weight = ParseNumber(line.substr(space + 1));
  }
};

// Calls `visit` with each line that `text` has whole, and returns the length of those.
template <class Visit>
size_t ForEachFoldedLine(std::string_view text, bool is_whole, const Visit& visit) {
  const char line_end = text.find('\n') != text.npos ? '\n' : '\r';
  size_t at = 0;
  while (at < text.size()) {
    const size_t end = std::min(text.find(line_end, at), text.size());
    if (end == text.size() && !is_whole) break;
    if (const FoldedLine line(text.substr(at, end - at)); !line.stack.empty()) visit(line);
    at = std::min(end + 1, text.size());
  }
  return at;
}

// Splits stacks into the ids of their names. Files are sorted, or in order of time, so a stack
// mostly starts as the one before it does, and that part need not be looked up.
class StackSplitter {
 public:
  explicit StackSplitter(CallTree& calls) : calls_(calls) {}

  CallId CallOf(std::string_view stack) {
    const size_t same = std::ranges::mismatch(stack, latest_).in1 - stack.begin();
    while (!ends_.empty() && ends_.back() >= same) ends_.pop_back();
    names_.resize(ends_.size());
    for (size_t at = ends_.empty() ? 0 : ends_.back() + 1; at < stack.size();) {
      const size_t end = std::min(stack.find(';', at), stack.size());
      if (end > at) {
        names_.push_back(calls_.Intern(stack.substr(at, end - at)));
        ends_.push_back(end);
      }
      at = end + 1;
    }
    latest_ = stack;
    return calls_.Add(names_);
  }

 private:
  CallTree& calls_;
  std::string latest_;
  std::vector<size_t> ends_;  // Of each name in `latest_`.
  std::vector<StringId> names_;
};

}  // namespace

bool IsFoldedStacks(std::string_view head) {
  static const RE2 kJsonStart(R"(^(?:\x{FEFF})?\s*(?:\{\s*"|\[\s*[\[{"]))");
  if (head.find('\0') != head.npos || RE2::PartialMatch(ForRe2(head), kJsonStart)) return false;
  int64_t weighed = 0;
  int64_t others = 0;
  bool has_calls = false;
  ForEachFoldedLine(head, head.size() < kHeadBytes, [&](const FoldedLine& line) {
    ++(line.weight ? weighed : others);
    has_calls = has_calls || (line.weight && line.stack.find(';') != line.stack.npos);
  });
  // One line may be cut short, or be a message that was captured with the stacks.
  return has_calls && others <= (weighed > 1 ? 1 : 0) + weighed / 10;
}

void ReadFoldedStacks(ByteSource& bytes, TraceBuilder& builder, const Progress& progress) {
  StackProfileBuilder profile(builder);
  StackSplitter splitter(profile.calls());
  KnownStacks known;
  int64_t lines = 0;
  int64_t with_two_weights = 0;
  const auto add = [&](const FoldedLine& line) {
    if (!line.weight) return profile.NoteBadStack("a line does not end in a number");
    profile.Add(known.StackOf(line.stack, [&] { return splitter.CallOf(line.stack); }),
                *line.weight);
    if (with_two_weights == lines++ && FoldedLine(line.stack).weight) ++with_two_weights;
  };
  for (size_t size = 1 << 18;;) {
    const std::string_view block = bytes.Peek(size);
    const bool is_last = block.size() < size;
    const size_t used = ForEachFoldedLine(block, is_last, add);
    bytes.Skip(used);
    progress.ReportRead(bytes.fraction_read());
    if (is_last) break;
    if (used == 0) size *= 2;
    if (size > kMaxEventBytes)
      throw InputError("a line has more than {}, which is the limit", FormatBytes(kMaxEventBytes));
  }
  if (lines > 2 && with_two_weights == lines)
    throw InputError(
        "these stacks have two counts each, as difffolded.pl writes them. Give the two original "
        "files to loopscope compare");
  std::move(profile).Finish("folded stacks", Quantity::kCount, std::nullopt);
}

}  // namespace loopscope::inline formats
