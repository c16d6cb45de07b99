#include <re2/re2.h>

#include "formats/chrome/dialects/dialect.h"
#include "support/json_scanner.h"
#include "support/parallel.h"
#include "support/text.h"

// Communication libraries. A kernel communicates if its arguments describe a collective, or else if
// its full name is of a library or an operation that does.

namespace loopscope::inline formats {
namespace {

using Pattern = Collective::Pattern;

// Template arguments and parameters say what a kernel works on, and not what it does.
std::string WithoutBrackets(std::string_view name) {
  std::string outside;
  int depth = 0;
  for (const char c : name) {
    if (c == '<' || c == '(') ++depth;
    if (depth == 0) outside += c;
    if ((c == '>' || c == ')') && depth > 0) --depth;
  }
  return outside;
}

bool IsNamedForCommunication(std::string_view full_name) {
  // "all" must begin a word, so that `small_reduce` does not match.
  static const RE2 kWords(
      R"((?i:[nrh]ccl|msccl|oneccl|nvshmem|rocshmem|deep_ep|dpsk::ep::|pplx|cross_device_reduce|)"
      R"(quick_?reduce|reduce[_-]?scatter|collective-permute)|)"
      R"((?:(?:^|[^a-zA-Z])(?i:all)|All)[_-]?(?i:reduce|gather|(?:to|2)[_-]?all))");
  // Inductor names a kernel after the nodes that it came from, of which one may be a collective.
  if (full_name.starts_with("triton_") && Contains(full_name, "_fused_")) return false;
  return RE2::PartialMatch(WithoutBrackets(full_name), kWords);
}

void LabelCollective(SliceLabel& label, SliceArgs& args) {
  if (label.kind == SliceKind::kCompute && (!args.Value(label.example, "Collective name").empty() ||
                                            IsNamedForCommunication(label.name)))
    label.kind = SliceKind::kCommunication;
}

// Nsight's short names have no namespace, so that unrelated kernels may share one.
void RecogniseByFullName(Trace& trace, SliceArgs& args) {
  std::unordered_map<std::string, bool> communicates;
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (trace.Kind(slice) != SliceKind::kCompute) continue;
    const auto [known, is_new] = communicates.try_emplace(args.Value(slice, "demangledName"));
    if (is_new && known->first.empty() && communicates.size() == 1) return;
    if (is_new) known->second = IsNamedForCommunication(known->first);
    if (known->second) trace.slices.kind[slice] = SliceKind::kCommunication;
  }
}

Pattern PatternOf(std::string_view name) {
  std::string word = Lowered(name);
  std::erase_if(word, [](char c) { return c == '_' || c == '-'; });
  if (Contains(word, "allreduce")) return Pattern::kAllReduce;
  if (Contains(word, "allgather")) return Pattern::kAllGather;
  if (Contains(word, "reducescatter")) return Pattern::kReduceScatter;
  if (Contains(word, "alltoall")) return Pattern::kAllToAll;
  const bool sends = Contains(word, "send");
  const bool receives = ContainsAnyOf(word, {"recv", "receive"});
  if (sends != receives) return sends ? Pattern::kSend : Pattern::kReceive;
  return sends ? Pattern::kUnpaired : Pattern::kOther;
}

std::optional<int64_t> ElementBytes(std::string_view type) {
  if (IsAnyOf(type, {"Double", "Long", "ComplexFloat", "UInt64"})) return 8;
  if (IsAnyOf(type, {"Float", "Int", "UInt32"})) return 4;
  if (IsAnyOf(type, {"Half", "BFloat16", "Short", "UInt16"})) return 2;
  if (IsAnyOf(type, {"Byte", "Char", "Bool"}) || type.starts_with("Float8")) return 1;
  return std::nullopt;
}

std::optional<int64_t> MessageBytes(std::string_view args) {
  constexpr int64_t kMaxElements = int64_t{1} << 48;
  const int64_t elements = std::max(ParseInteger(MemberText(args, "In msg nelems")).value_or(0),
                                    ParseInteger(MemberText(args, "Out msg nelems")).value_or(0));
  const std::optional<int64_t> size = ElementBytes(MemberText(args, "dtype"));
  if (!size || elements <= 0 || elements > kMaxElements) return std::nullopt;
  return elements * *size;
}

// NCCL's kernel for sends and receives also runs collectives. PyTorch's range around it says which.
std::string_view OperationAroundLaunch(const Trace& trace, SliceId work) {
  for (SliceId around = trace.LaunchOf(work); around != kNoSlice;
       around = trace.slices.parent[around]) {
    if (trace.Name(around).starts_with("nccl:")) return trace.Name(around);
  }
  return "";
}

Collective DescribeCollective(const Trace& trace, SliceId slice, std::string_view args) {
  static const RE2 kAscendCounters(R"(__\d+_\d+(_\d+)?$)");
  Collective one{.slice = slice, .name = MemberText(args, "Collective name")};
  if (one.name.empty()) one.name = trace.Name(slice);
  if (one.name.starts_with("hcom_")) RE2::Replace(&one.name, kAscendCounters, "");
  one.pattern = PatternOf(one.name);
  if (one.pattern == Pattern::kUnpaired) {
    const std::string_view operation = OperationAroundLaunch(trace, slice);
    if (!operation.empty() && PatternOf(operation) < Pattern::kSend &&
        !Contains(operation, "coalesced")) {
      one.name = operation;
      one.pattern = PatternOf(operation);
    }
  }
  one.group = MemberText(args, "Process Group Name") + MemberText(args, "Process Group Ranks");
  one.group_size = ParseInteger(MemberText(args, "Group size"));
  one.bytes = MessageBytes(args);
  if (one.pattern == Pattern::kSend || one.pattern == Pattern::kReceive) {
    one.peer =
        ParseInteger(MemberText(args, one.pattern == Pattern::kSend ? "Dst Rank" : "Src Rank"));
    if (one.peer.value_or(-1) < 0) one.pattern = Pattern::kUnpaired;
  }
  return one;
}

void DescribeCollectives(Trace& trace) {
  SliceArgs args(trace);
  RecogniseByFullName(trace, args);
  std::vector<Collective>& all = trace.meaning.collectives;
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (trace.Kind(slice) == SliceKind::kCommunication ||
        trace.PurposeOf(slice) == Purpose::kCollective)
      all.push_back({.slice = slice});
  }
  // Most of the time goes into decompressing arguments. A reader keeps what it has decompressed, so
  // each reads only a few.
  constexpr size_t kBatch = 32;
  InParallel((all.size() + kBatch - 1) / kBatch, [&](size_t batch) {
    SliceArgs own(trace);
    for (size_t index = batch * kBatch; index < std::min(all.size(), (batch + 1) * kBatch); ++index)
      all[index] = DescribeCollective(trace, all[index].slice, own.Text(all[index].slice));
  });
}

}  // namespace

const Dialect kCollectivesDialect{[](const Draft&) { return true; }, LabelCollective,
                                  DescribeCollectives};

}  // namespace loopscope::inline formats
