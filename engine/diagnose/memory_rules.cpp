// The advice that comes from how a loop walks memory: stride, gather and cache_capacity.

#include <cmath>

#include "diagnose/hot_loop.h"
#include "platform/target.h"
#include "schedule/legality.h"
#include "support/text.h"

namespace loopscope::diagnose {
namespace {

using Stream = CacheModel::Stream;
using Level = arith::MemoryWalk::Level;

std::array<double, 3> CacheSizes() {
  const platform::Target& target = platform::HostTarget();
  return {static_cast<double>(target.level1_bytes), static_cast<double>(target.level2_bytes),
          static_cast<double>(target.level3_bytes)};
}

std::vector<const Stream*> StreamsIn(const KernelEvidence& evidence, const HotLoop& hot) {
  std::vector<const Stream*> streams;
  for (const Stream& stream : evidence.model.streams()) {
    if (stream.LevelOf(hot.loop)) streams.push_back(&stream);
  }
  return streams;
}

// The loop whose iterations follow each other, or share a vector. The copies of an unrolled loop
// are separate accesses, and each of them moves with a loop further out.
size_t WalkingLevel(const Stream& stream, const HotLoop& hot) {
  size_t level = stream.walk.levels.size() - 1;
  const auto is_written_out = [](const Level& one) {
    return one.loop->kind == ForKind::kUnrolled ||
           (one.loop->kind == ForKind::kSerial && one.trips < 8);
  };
  while (stream.walk.levels[level].loop != hot.loop && is_written_out(stream.walk.levels[level]))
    --level;
  return level;
}

// A loop around the access along which all the accesses beside it are contiguous or stay put.
const ForNode* ContiguousLoop(const std::vector<const Stream*>& streams, const Stream& strided) {
  for (size_t level = strided.walk.levels.size(); level-- > 0;) {
    const Level& own = strided.walk.levels[level];
    const auto is_dense = [&](const Stream* other) {
      const std::optional<size_t> place = other->LevelOf(own.loop);
      const arith::Stride stride = place ? other->walk.levels[*place].stride : arith::Stride();
      return stride.kind == arith::Stride::Kind::kRegular &&
             std::abs(stride.bytes) <= other->walk.element_bytes;
    };
    if (own.stride.moves() && own.trips >= 8 && std::ranges::all_of(streams, is_dense))
      return own.loop;
  }
  return nullptr;
}

double IterationsOf(const Stream& stream, size_t levels) {
  double iterations = 1;
  for (size_t level = 0; level < levels; ++level) iterations *= stream.walk.levels[level].trips;
  return iterations;
}

// The innermost of the first `levels` loops whose iterations come back to the same elements.
std::optional<size_t> RereadingLevel(const Stream& stream, size_t levels) {
  while (levels-- > 0) {
    if (stream.walk.levels[levels].trips * CacheModel::FootprintOf(stream, levels + 1).used_bytes >=
        2 * CacheModel::FootprintOf(stream, levels).used_bytes)
      return levels;
  }
  return std::nullopt;
}

}  // namespace

std::string TextOf(const Stream& stream) { return schedule::TextOf(stream.access); }

double MemoryCycles(const KernelEvidence& evidence, const HotLoop& hot) {
  // From the second level, the third and memory. They are generous, so that it is a lower bound.
  constexpr std::array kBytesPerCycle{64.0, 24.0, 10.0};
  double cycles = 0;
  for (size_t cache = 0; cache < kBytesPerCycle.size(); ++cache) {
    double bytes = 0;
    if (evidence.model.Traffic(HUGE_VAL) <= CacheSizes()[cache]) continue;
    for (const Stream* stream : StreamsIn(evidence, hot)) {
      bytes += evidence.model.Traffic(*stream, CacheSizes()[cache]) /
               IterationsOf(*stream, stream->LevelOf(hot.loop).value_or(0) + 1);
    }
    if (std::isfinite(bytes)) cycles = std::max(cycles, bytes / kBytesPerCycle[cache]);
  }
  return cycles;
}

std::optional<Advice> CheckStrides(const KernelEvidence& evidence, const HotLoop& hot) {
  constexpr double kLongWalk = 64;
  const std::vector<const Stream*> streams = StreamsIn(evidence, hot);
  std::optional<Advice> worst;
  double most_lines = 0;
  for (const Stream* stream : streams) {
    const size_t level = WalkingLevel(*stream, hot);
    const auto& [loop, trips, stride] = stream->walk.levels[level];
    const CacheModel::Footprint walk = CacheModel::FootprintOf(*stream, level);
    const ForNode* better = ContiguousLoop(streams, *stream);
    const double lines = IterationsOf(*stream, level) * walk.bytes;
    // Beside a register tile, the few elements that each step broadcasts cost nothing.
    const auto is_busier = [&](const Stream* other) {
      return IterationsOf(*other, other->walk.levels.size()) >
             8 * IterationsOf(*stream, stream->walk.levels.size());
    };
    if (stride.kind != arith::Stride::Kind::kRegular || !(walk.bytes >= 4 * walk.used_bytes) ||
        std::abs(stride.bytes) < 4 * stream->walk.element_bytes ||
        trips < (better != nullptr ? 8 : kLongWalk) || lines <= most_lines ||
        std::ranges::any_of(streams, is_busier))
      continue;
    most_lines = lines;
    const int64_t bytes = std::abs(stride.bytes);
    const bool crowds =
        walk.bytes * walk.crowding > CacheSizes()[0] && walk.bytes <= CacheSizes()[0];
    worst = Advice{
        .kind = AdviceKind::kStride,
        .message = fmt::format(
            "the address of {} moves by {} with each iteration of {}, so the loop uses {:.0f} of "
            "the 64 bytes in "
            "each "
            "cache line that it touches{}",
            TextOf(*stream), FormatBytes(static_cast<double>(bytes)), loop->loop_var->name,
            CacheModel::kLineBytes * walk.used_bytes / walk.bytes,
            crowds ? fmt::format(". That stride is a multiple of {}, so those lines share a few of "
                                 "the cache's sets, and evict each other",
                                 FormatBytes(static_cast<double>(bytes & -bytes)))
                   : ""),
        .remedy = better != nullptr
                      ? fmt::format("make {} the innermost loop: no access is strided along it",
                                    better->loop_var->name)
                      : fmt::format("work in tiles whose lines are all used before they leave the "
                                    "cache, or store or pack {} in the order in which it is used",
                                    stream->access.buffer->name),
        .gain = (better != nullptr ? 0.9 : 0.8) * (1 - hot.maths_share)};
  }
  return worst;
}

std::optional<Advice> CheckGathers(const KernelEvidence& evidence, const HotLoop& hot) {
  for (const Stream* stream : StreamsIn(evidence, hot)) {
    const auto& [loop, trips, stride] = stream->walk.levels[WalkingLevel(*stream, hot)];
    const std::string& name = loop->loop_var->name;
    const double others = 1 - hot.maths_share;
    if (stride.kind == arith::Stride::Kind::kIndirect) {
      return Advice{
          .kind = AdviceKind::kGather,
          .message = fmt::format("the index of {} is read from memory and changes with {}, so each "
                                 "element takes a {} of its own",
                                 TextOf(*stream), name, stream->writes ? "store" : "load"),
          .remedy =
              "make a loop that does not change that index the innermost, or gather the "
              "elements into a contiguous buffer once and use that",
          .gain = 0.8 * others};
    }
    const native::LoopBody& body = hot.machine.body;
    const bool is_slow = body.vector_operations == 0 || body.gathers > 0 || body.lane_loads > 2;
    if (stride.kind == arith::Stride::Kind::kIrregular && is_slow) {
      return Advice{
          .kind = AdviceKind::kDivision,
          .message =
              fmt::format("the index of {} is a quotient, a remainder or a product of {}. The "
                          "compiler works it out for each element, and cannot load vectors",
                          TextOf(*stream), name),
          .remedy = fmt::format("write {} as nested loops, whose variables are those parts", name),
          .gain = 0.86 * others};
    }
  }
  return std::nullopt;
}

std::optional<Advice> CheckCapacity(const KernelEvidence& evidence, const HotLoop& hot) {
  // A loop waits for a level if it needs more bytes from it than this for each operation.
  constexpr std::array kBytesPerOperation{1.2, 0.4};
  constexpr double kLeastRereads = 4;
  constexpr double kNearPeak = 0.4;
  const std::vector<const Stream*> streams = StreamsIn(evidence, hot);
  const double flops = hot.facts.flops / hot.facts.iterations;
  const double peak =
      4.0 * platform::HostTarget().vector_bits / std::max(hot.facts.element_bits, 32);
  if (hot.cycles && flops / *hot.cycles >= kNearPeak * peak) return std::nullopt;
  for (size_t cache = kBytesPerOperation.size(); cache-- > 0;) {
    const Stream* worst = nullptr;
    double most = 0;
    double bytes_per_iteration = 0;
    double all_bytes = 0;
    double operations = flops;
    for (const Stream* stream : streams) {
      const double iterations = IterationsOf(*stream, stream->LevelOf(hot.loop).value_or(0) + 1);
      const double traffic = evidence.model.Traffic(*stream, CacheSizes()[cache]);
      if (!(flops > 0))
        operations = 2 * IterationsOf(*stream, stream->walk.levels.size()) / iterations;
      all_bytes += traffic / iterations;
      if (!(traffic >= kLeastRereads * CacheModel::FootprintOf(*stream, 0).bytes)) continue;
      bytes_per_iteration += (stream->reads && stream->writes ? 2 : 1) * traffic / iterations;
      if (traffic > most) std::tie(worst, most) = std::pair(stream, traffic);
    }
    // Tiles cannot save what has to be read once in any case.
    if (worst == nullptr || 2 * bytes_per_iteration <= all_bytes ||
        bytes_per_iteration < kBytesPerOperation[cache] * operations)
      continue;
    const std::optional<size_t> level =
        RereadingLevel(*worst, evidence.model.KeptFrom(*worst, CacheSizes()[cache]));
    if (!level) continue;
    const size_t again = *level;
    const CacheModel::Footprint part = CacheModel::FootprintOf(*worst, again + 1);
    const std::string& name = worst->access.buffer->name;
    const std::string& var = worst->walk.levels[again].loop->loop_var->name;
    return Advice{
        .kind = AdviceKind::kCacheCapacity,
        .message = fmt::format(
            "{} {} ({}) is read again for each iteration of {}, and does not stay in the {} L{} "
            "cache. That moves {} in each call",
            part.bytes >= worst->walk.buffer_bytes ? "all of" : "a part of", name,
            FormatBytes(part.bytes), var, FormatBytes(CacheSizes()[cache]), cache + 1,
            FormatBytes(most)),
        .remedy =
            fmt::format("work in tiles, so that each piece of {} serves many iterations of {} "
                        "while it is in the cache or in registers",
                        name, var),
        .gain = hot.machine.body.vector_bits > 0 ? (cache == 0 ? 0.5 : 0.7) : 0.3};
  }
  return std::nullopt;
}

std::optional<Advice> CheckIntermediates(const KernelEvidence& evidence) {
  std::set<const VarNode*> arguments;
  for (const Param& param : evidence.model.kernel()->params) {
    if (param->buffer) arguments.insert(param->buffer->data.get());
  }
  const Stream* largest = nullptr;
  double passed = 0;
  for (const Stream& stream : evidence.model.streams()) {
    const double bytes = CacheModel::FootprintOf(stream, 0).bytes;
    if (arguments.contains(stream.access.buffer->data.get()) || !(bytes > CacheSizes()[1]))
      continue;
    passed += bytes;
    if (largest == nullptr || stream.walk.buffer_bytes > largest->walk.buffer_bytes)
      largest = &stream;
  }
  const double share = passed / evidence.model.Traffic(CacheSizes()[1]);
  if (largest == nullptr || !(share >= 0.4)) return std::nullopt;
  const std::string& name = largest->access.buffer->name;
  return Advice{
      .kind = AdviceKind::kCacheCapacity,
      .message = fmt::format("one nest writes all of {} ({}) before another reads it, and "
                             "the L2 cache holds {}. Such buffers are {} of the traffic",
                             name, FormatBytes(largest->walk.buffer_bytes),
                             FormatBytes(CacheSizes()[1]), FormatShare(std::min(share, 1.0))),
      .remedy = fmt::format("compute each part of {} just before it is used", name),
      .gain = 0.8 * std::min(share, 1.0)};
}

}  // namespace loopscope::diagnose
