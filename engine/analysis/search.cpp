#include "analysis/search.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "support/parallel.h"
#include "support/text.h"
#include "trace/slice_args.h"

namespace loopscope::inline analysis {
namespace {

constexpr std::string_view kArgsPrefix = "arg:";
constexpr size_t kSearchBlock = 1 << 16;

size_t BlocksOf(size_t count) { return (count + kSearchBlock - 1) / kSearchBlock; }

// `make_test()` gives a predicate for one thread to use.
template <class MakeTest>
std::vector<SliceId> SlicesWhere(const Trace& trace, const Progress& progress,
                                 const MakeTest& make_test) {
  std::vector<std::vector<SliceId>> found(BlocksOf(trace.size()));
  InParallel(found.size(), [&](size_t block) {
    progress.Report({});
    auto test = make_test();
    const auto first = static_cast<SliceId>(block * kSearchBlock);
    const SliceId last = std::min<SliceId>(first + kSearchBlock, trace.size());
    for (SliceId slice = first; slice < last; ++slice) {
      if (test(slice) && !trace.Has(slice, slice_flag::kNoStart)) found[block].push_back(slice);
    }
  });
  std::vector<SliceId> all;
  all.reserve(
      std::transform_reduce(found.begin(), found.end(), size_t{0}, std::plus(), std::ranges::size));
  for (const std::vector<SliceId>& part : found) all.insert(all.end(), part.begin(), part.end());
  return all;
}

}  // namespace

std::vector<SliceId> Search(const Trace& trace, std::string_view query, const Progress& progress) {
  const bool in_args = query.starts_with(kArgsPrefix);
  const std::string wanted = Lowered(query.substr(in_args ? kArgsPrefix.size() : 0));
  if (wanted.empty()) return {};
  if (in_args) {
    return SlicesWhere(trace, progress, [&] {
      return [&, args = SliceArgs(trace)](SliceId slice) mutable {
        return Lowered(args.Text(slice)).find(wanted) != std::string::npos;
      };
    });
  }
  std::vector<uint8_t> matches(trace.strings.size());
  InParallel(BlocksOf(matches.size()), [&](size_t block) {
    for (size_t id = block * kSearchBlock;
         id < std::min((block + 1) * kSearchBlock, matches.size()); ++id)
      matches[id] =
          Lowered(trace.strings[static_cast<StringId>(id)]).find(wanted) != std::string::npos ? 1
                                                                                              : 0;
  });
  return SlicesWhere(trace, progress, [&] {
    return [&](SliceId slice) {
      return (matches[trace.slices.name[slice]] | matches[trace.slices.category[slice]]) != 0;
    };
  });
}

std::vector<SliceId> SlicesNamed(const Trace& trace, std::string_view name, const Region& region) {
  StringId id = 0;
  while (id < trace.strings.size() && trace.strings[id] != name) ++id;
  return SlicesWhere(trace, {}, [&] {
    return
        [&](SliceId slice) { return trace.slices.name[slice] == id && region.Holds(trace, slice); };
  });
}

std::vector<bool> TracksMatching(const Trace& trace, std::span<const std::string> words) {
  std::vector<bool> tracks;
  for (TrackId track = 0; track < trace.tracks.size(); ++track) {
    const std::string path = Lowered(trace.TrackPath(track));
    tracks.push_back(std::ranges::any_of(
        words, [&](const std::string& word) { return path.find(Lowered(word)) != path.npos; }));
  }
  return tracks;
}

}  // namespace loopscope::inline analysis
