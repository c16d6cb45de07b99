#include "passes/cache_model.h"

#include <cmath>
#include <ranges>

#include "arith/count_runs.h"
#include "passes/lower.h"

namespace loopscope::inline passes {
namespace {

// `count` positions that are `bytes` apart.
struct Dimension {
  double bytes = 0;
  double count = 0;
};

bool MoveTogether(const CacheModel::Stream& stream, const arith::Access& access,
                  const arith::MemoryWalk& walk) {
  return stream.access.buffer->data == access.buffer->data &&
         std::ranges::equal(stream.walk.levels, walk.levels, [](const auto& a, const auto& b) {
           return a.loop == b.loop && a.stride == b.stride;
         });
}

double DensityOf(const arith::Access& access, const SizeBindings& sizes) {
  if (access.guards.empty()) return 1;
  const double density =
      arith::CountRuns(access, sizes).most / arith::CountRuns({access.path}, sizes).most;
  return std::isfinite(density) ? std::min(density, 1.0) : 1;
}

// The offsets of a stream act as one more loop. Those within a line of each other count as one.
std::optional<Dimension> SpreadOf(std::vector<int64_t> offsets) {
  std::ranges::sort(offsets);
  Dimension spread{HUGE_VAL, 1};
  for (size_t i = 1, first = 0; i < offsets.size(); ++i) {
    if (offsets[i] - offsets[first] < CacheModel::kLineBytes) continue;
    spread = {std::min(spread.bytes, static_cast<double>(offsets[i] - offsets[first])),
              spread.count + 1};
    first = i;
  }
  return spread.count > 1 ? std::optional(spread) : std::nullopt;
}

}  // namespace

std::optional<size_t> CacheModel::Stream::LevelOf(const ForNode* loop) const {
  const auto found = std::ranges::find(walk.levels, loop, &arith::MemoryWalk::Level::loop);
  return found != walk.levels.end() ? std::optional<size_t>(found - walk.levels.begin())
                                    : std::nullopt;
}

CacheModel::CacheModel(const PrimFunc& kernel, const SizeBindings& sizes)
    : kernel_(
          CompactScratch(SimplifyIndices(InlineIndices(LowerBlocks(ScalariseVectors(kernel)))))) {
  for (const arith::Access& access : arith::ListAccesses(kernel_->body)) {
    const arith::MemoryWalk walk(access, sizes);
    auto stream = std::ranges::find_if(std::views::reverse(streams_), [&](const Stream& one) {
      return MoveTogether(one, access, walk);
    });
    Stream& own = stream != streams_.rend() ? *stream : streams_.emplace_back(Stream{access, walk});
    if (std::ranges::count(own.offsets, walk.offset) == 0) own.offsets.push_back(walk.offset);
    (access.writes ? own.writes : own.reads) = true;
    if (own.density < 1) own.density = std::max(own.density, DensityOf(access, sizes));
  }
}

// From the smallest stride up, the loops first lengthen one run of bytes, and then repeat it.
CacheModel::Footprint CacheModel::FootprintOf(const Stream& stream, size_t level) {
  constexpr double kPage = 4096;  // The sets of a cache repeat at most this far apart.
  constexpr double kAnywhere = 1e15;
  std::vector<Dimension> dimensions;
  for (const auto& [loop, trips, stride] :
       std::span(stream.walk.levels).subspan(std::min(level, stream.walk.levels.size()))) {
    if (std::isnan(trips) && stride.moves()) return {NAN, NAN};
    if (stride.kind == arith::Stride::Kind::kIndirect) dimensions.push_back({kAnywhere, trips});
    if (stride.bytes != 0 && trips > 1)
      dimensions.push_back({std::abs(static_cast<double>(stride.bytes)), trips});
  }
  const std::optional<Dimension> spread = SpreadOf(stream.offsets);
  if (spread) dimensions.push_back(*spread);
  std::ranges::sort(dimensions, {}, &Dimension::bytes);
  double run = stream.walk.element_bytes;
  double elements_in_run =
      static_cast<double>(stream.offsets.size()) / (spread ? spread->count : 1);
  Dimension repeats{0, 1};
  double reach = 0;
  for (const auto& [bytes, count] : dimensions) {
    if (repeats.count == 1 && bytes <= std::max<double>(run, kLineBytes)) {
      run += bytes * (count - 1);
      elements_in_run *= count;
      continue;
    }
    if (repeats.count == 1) repeats.bytes = bytes;
    const bool overlaps = bytes < reach && bytes < kAnywhere;
    repeats.count += (count - 1) * (overlaps ? bytes / reach * repeats.count : repeats.count);
    reach = std::max(reach, bytes) + bytes * (count - 1);
  }
  const double row = std::ceil(run / kLineBytes) * kLineBytes;
  const double whole = std::ceil(stream.walk.buffer_bytes / kLineBytes) * kLineBytes;
  Footprint footprint{std::min(row * repeats.count, whole)};
  footprint.used_bytes = std::min(
      footprint.bytes, std::min(run, elements_in_run * stream.walk.element_bytes) * repeats.count);
  if (repeats.count > 1 && repeats.bytes < kAnywhere) {
    const auto gap = static_cast<int64_t>(repeats.bytes);
    footprint.crowding = std::max(1.0, std::min(static_cast<double>(gap & -gap), kPage) / row);
  }
  return footprint;
}

// Streams of one buffer that the outer loops move alike are taken to cover the same part of it.
double CacheModel::SumInside(const ForNode* loop, size_t levels_down) const {
  const auto [sum, is_new] = sums_.try_emplace({loop, levels_down}, 0);
  if (!is_new) return sum->second;
  std::map<std::pair<const VarNode*, std::vector<int64_t>>, double> parts;
  for (const Stream& stream : streams_) {
    const std::optional<size_t> level = stream.LevelOf(loop);
    if (!level) continue;
    std::vector<int64_t> outer;
    outer.reserve(*level + levels_down);
    for (size_t i = 0; i < *level + levels_down; ++i)
      outer.push_back(stream.walk.levels[i].stride.bytes);
    const double bytes = FootprintOf(stream, *level + levels_down).bytes;
    double& part = parts[{stream.access.buffer->data.get(), outer}];
    part = std::isnan(bytes) ? bytes : std::max(part, bytes);
  }
  for (const auto& [key, bytes] : parts) sum->second += bytes;
  return sum->second;
}

size_t CacheModel::KeptFrom(const Stream& stream, double cache_bytes) const {
  size_t level = 0;
  for (; level + 1 < stream.walk.levels.size(); ++level) {
    const Footprint own = FootprintOf(stream, level + 1);
    if (SumInside(stream.walk.levels[level].loop, 1) <= cache_bytes &&
        own.bytes * own.crowding <= cache_bytes)
      break;
  }
  return level;
}

double CacheModel::Traffic(const Stream& stream, double cache_bytes) const {
  const size_t kept = KeptFrom(stream, cache_bytes);
  if (kept > 0 && std::isnan(SumInside(stream.walk.levels[kept - 1].loop, 1))) return NAN;
  double bytes = stream.density * FootprintOf(stream, kept).bytes;
  for (size_t level = 0; level < kept; ++level) bytes *= stream.walk.levels[level].trips;
  return bytes;
}

// Where a loop keeps a buffer's lines, all the streams of that buffer inside it share them.
double CacheModel::Traffic(double cache_bytes) const {
  std::map<std::tuple<const VarNode*, const ForNode*, std::vector<int64_t>>, double> parts;
  for (const Stream& stream : streams_) {
    if (stream.walk.levels.empty()) continue;
    const size_t kept = KeptFrom(stream, cache_bytes);
    std::vector<int64_t> outer;
    for (size_t i = 0; i <= kept; ++i) outer.push_back(stream.walk.levels[i].stride.bytes);
    const double bytes = Traffic(stream, cache_bytes);
    if (std::isnan(bytes)) return bytes;
    double& part = parts[{stream.access.buffer->data.get(), stream.walk.levels[kept].loop, outer}];
    part = std::max(part, bytes);
  }
  double total = 0;
  for (const auto& [key, bytes] : parts) total += bytes;
  return total;
}

}  // namespace loopscope::inline passes
