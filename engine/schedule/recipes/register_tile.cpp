// For a matmul, the recipe gives:
//
//     for j_0:                        a panel of B is packed, and stays in a cache
//         for i_0:                    C_local is `rows` by `lanes`, and stays in registers
//             for k:
//                 for i_1 (unrolled), j_1 (vectorised):
//                     C_local[i_1, j_1] += A[i_0 * rows + i_1, k] * B_local[k, j_1]

#include <cmath>

#include "ir/visit.h"
#include "platform/target.h"
#include "schedule/recipes/recipes.h"

namespace loopscope::schedule {
namespace {

struct Tile {
  size_t lane_axis = 0;
  std::optional<size_t> row_axis;
  int64_t vectors = 1;
  int64_t rows = 1;
  int64_t depth = 0;      // Iterations of the outermost reduction in one block. 0 for all.
  int64_t row_block = 0;  // Tiles of rows that meet all the panels before the next do. 0 for all.
  bool packs_lanes = false;
  bool packs_rows = false;
  int64_t unroll = 1;  // Of the innermost reduction.
};

class TileWriter {
 public:
  TileWriter(StepWriter& steps, const Stage& stage, const Tile& tile)
      : steps_(steps), stage_(stage), tile_(tile) {}

  void Write() {
    const auto [panels, lanes] = SplitLanes();
    auto [tiles, rows] =
        tile_.row_axis ? Split(*tile_.row_axis, tile_.rows) : std::pair<Var, Var>();
    Var blocks;
    if (tile_.row_axis && tiles && tile_.row_block > 0) {
      const size_t axis = *tile_.row_axis;
      std::tie(blocks, tiles) = steps_.Split({tiles}, tile_.row_block);
      axis_of_[blocks.get()] = axis_of_[tiles.get()] = axis;
    }
    SortOtherAxes();
    outer_.insert(outer_.end(), {blocks ? slabs_ : panels, blocks, blocks ? panels : slabs_});
    outer_.insert(outer_.end(), sharing_.begin(), sharing_.end());
    outer_.push_back(tiles);
    std::erase(outer_, Var());
    std::vector<Var> order = outer_;
    order.insert(order.end(), reducing_.begin(), reducing_.end());
    order.insert(order.end(), {rows, lanes});
    steps_.Reorder(order);

    KeepInRegisters();
    steps_.Try("decompose_reduction", reducing_.front());
    for (const Stage::Operand& operand : std::span(stage_.operands).subspan(1)) Pack(operand);
    if (rows) steps_.Do("unroll", {rows});
    steps_.Do("vectorize", {lanes});
    if (unrolled_) steps_.Do("unroll", {unrolled_});
  }

 private:
  std::pair<Var, Var> Split(size_t axis, int64_t factor) {
    const auto [outer, inner] = steps_.Split(stage_.axes[axis], factor);
    axis_of_[outer.get()] = axis_of_[inner.get()] = axis;
    return {outer, inner};
  }

  // A short axis is split too if it is no power of two, since a tail comes in such pieces.
  std::pair<Var, Var> SplitLanes() {
    Stage::Axis axis = stage_.axes[tile_.lane_axis];
    axis.is_fixed &= axis.trips < 16 || std::has_single_bit(static_cast<uint64_t>(axis.trips));
    const auto [outer, inner] = steps_.Split(axis, tile_.vectors * LanesFor(stage_));
    axis_of_[outer.get()] = axis_of_[inner.get()] = tile_.lane_axis;
    return {outer, inner};
  }

  // An axis that picks another panel, as a batch does, goes outside. One that can use the same
  // panel again goes inside.
  void SortOtherAxes() {
    for (size_t axis = 0; axis < stage_.axes.size(); ++axis) {
      const Stage::Axis& own = stage_.axes[axis];
      if (axis == tile_.lane_axis || axis == tile_.row_axis) continue;
      axis_of_[own.var.get()] = axis;
      const auto moves_panel = [&](const Stage::Operand& operand) {
        return !operand.writes && operand.strides[tile_.lane_axis].moves() &&
               operand.strides[axis].moves();
      };
      if (!own.reduces) {
        const bool is_outside = own.trips == 1 || std::ranges::any_of(stage_.operands, moves_panel);
        (is_outside ? outer_ : sharing_).push_back(own.var);
      } else if (reducing_.empty() && tile_.depth > 0) {
        std::tie(slabs_, reducing_.emplace_back()) = Split(axis, tile_.depth);
      } else {
        reducing_.push_back(own.var);
      }
    }
    if (tile_.unroll == 1) return;
    Stage::Axis last = stage_.axes[axis_of_.at(reducing_.back().get())];
    last.is_fixed = last.is_fixed && last.var == reducing_.back();
    last.var = reducing_.back();
    const auto [outer, inner] = steps_.Split(last, tile_.unroll);
    reducing_.pop_back();
    if (outer) reducing_.push_back(outer);
    reducing_.push_back(unrolled_ = inner);
  }

  void KeepInRegisters() {
    if (outer_.empty()) return;
    const std::string& name = stage_.operands[0].buffer->name;
    bool is_own = false;  // As a scalar sum is, once the loops have been reordered.
    WalkNodes<DeclBufferNode>(
        steps_.schedule().draft().Find(outer_.back()).loop,
        [&](const DeclBufferNode& one) { is_own |= one.buffer->name == name; });
    if (!is_own) steps_.Do("cache_write " + name, {outer_.back()});
  }

  // An operand is packed just outside the first loop that would read it again.
  void Pack(const Stage::Operand& operand) {
    const bool is_panel = operand.strides[tile_.lane_axis].moves();
    if (operand.writes ||
        !((is_panel ? tile_.packs_lanes : tile_.packs_rows) || operand.is_conditional))
      return;
    Var place;
    for (const Var& loop : outer_) {
      const size_t axis = axis_of_.at(loop.get());
      if (!operand.strides[axis].moves() && stage_.axes[axis].trips > 1) break;
      // Padding is copied for a whole image, since the windows of its rows overlap.
      if (operand.is_conditional && place) break;
      place = loop;
    }
    const std::string step = "cache_read " + operand.buffer->name;
    place ? steps_.Try(step, place) : steps_.schedule().Try(step);
  }

  StepWriter& steps_;
  const Stage& stage_;
  const Tile& tile_;
  std::map<const VarNode*, size_t> axis_of_;
  std::vector<Var> outer_;
  std::vector<Var> sharing_;
  std::vector<Var> reducing_;
  Var slabs_;
  Var unrolled_;
};

// A core starts two multiply-adds and two loads in a cycle, and a multiply-add takes four.
class TileCost {
 public:
  TileCost(const Stage& stage, const Tile& tile) : stage_(stage), tile_(tile) {
    for (const Stage::Axis& axis : stage.axes) depth_ *= axis.reduces ? Trips(axis) : 1;
    const auto first = std::ranges::find(stage.axes, true, &Stage::Axis::reduces);
    if (tile.depth > 0) depth_ *= static_cast<double>(tile.depth) / Trips(*first);
  }

  double PerIteration() const {
    const int64_t width = tile_.vectors * LanesFor(stage_);
    const int64_t columns = stage_.axes[tile_.lane_axis].trips;
    const int64_t height = tile_.row_axis ? stage_.axes[*tile_.row_axis].trips : 1;
    double cycles = 0;
    for (const auto& [lanes, across] : {std::pair(width, columns / width), {columns % width, 1}}) {
      for (const auto& [rows, down] :
           {std::pair(tile_.rows, height / tile_.rows), {height % tile_.rows, 1}})
        cycles += lanes * rows > 0 ? static_cast<double>(across * down) * PerStep(lanes, rows) : 0;
    }
    // The finer choices are left to measurements.
    const double doubt = 1 + 0.02 * ((tile_.unroll > 1 ? 1 : 0) + (tile_.row_block > 0 ? 1 : 0));
    return doubt * (cycles / static_cast<double>(columns * height) + Packing());
  }

 private:
  static double Trips(const Stage::Axis& axis) { return static_cast<double>(axis.trips); }

  // Of one step of the reduction, with its share of loading and storing the tile.
  double PerStep(int64_t lanes, int64_t rows) const {
    const platform::Target& target = platform::HostTarget();
    const double vectors =
        std::ceil(static_cast<double>(lanes) / static_cast<double>(LanesFor(stage_)));
    const double sums = vectors * static_cast<double>(rows);
    const double vector_bytes = target.vector_bits / 8.0;
    const double panel_bytes = depth_ * vectors * vector_bytes;
    double loads = 0;
    double fetches = 0;
    for (const Stage::Operand& operand : std::span(stage_.operands).subspan(1)) {
      const bool by_rows = tile_.row_axis && operand.strides[*tile_.row_axis].moves();
      const double copies = by_rows ? static_cast<double>(rows) : 1;
      if (!operand.strides[tile_.lane_axis].moves()) {
        loads += copies;
        continue;
      }
      const bool is_ragged = lanes % LanesFor(stage_) != 0;
      const bool is_dense = tile_.packs_lanes || operand.IsContiguous(tile_.lane_axis);
      loads +=
          copies * (is_dense ? vectors + (is_ragged ? 4 : 0) : 2.0 * static_cast<double>(lanes));
      // Rows that were not packed crowd into few sets of a cache.
      const double room = tile_.packs_lanes ? panel_bytes : 4 * panel_bytes;
      const double cycles_per_line = room <= static_cast<double>(target.level1_bytes) / 2   ? 0
                                     : room <= static_cast<double>(target.level2_bytes) / 2 ? 2
                                                                                            : 6;
      fetches += copies * vectors * vector_bytes / 64 * cycles_per_line;
    }
    const double write_back = stage_.operands[0].IsContiguous(tile_.lane_axis) ||
                                      !stage_.operands[0].strides[tile_.lane_axis].moves()
                                  ? 2 * sums
                                  : static_cast<double>(lanes * rows);
    return std::max({sums / 2, loads / 2, fetches, 4.0}) + 0.1 * (loads + fetches) +
           (write_back + 10) * (tile_.depth > 0 ? 2 : 1) / depth_;
  }

  double Packing() const {
    double cycles = 0;
    for (const Stage::Operand& operand : std::span(stage_.operands).subspan(1)) {
      const bool is_panel = operand.strides[tile_.lane_axis].moves();
      if (!(is_panel ? tile_.packs_lanes : tile_.packs_rows)) continue;
      double uses = 1;
      for (size_t axis = 0; axis < stage_.axes.size(); ++axis)
        uses *= operand.strides[axis].moves() ? 1 : Trips(stage_.axes[axis]);
      cycles += (is_panel && operand.IsContiguous(tile_.lane_axis) ? 0.25 : 1.5) / uses;
    }
    return cycles;
  }

  const Stage& stage_;
  const Tile& tile_;
  double depth_ = 1;
};

// The shapes of tile whose sums, with one row of the panel, fit in the registers.
std::vector<Tile> TileShapes(const Stage& stage, size_t lane_axis) {
  std::vector<Tile> tiles;
  for (const int64_t vectors : {1, 2, 4, 8}) {
    if (vectors > 1 && (vectors - 1) * LanesFor(stage) >= stage.axes[lane_axis].trips) continue;
    tiles.push_back({lane_axis, std::nullopt, vectors});
    for (size_t row_axis = 0; row_axis < stage.axes.size(); ++row_axis) {
      const Stage::Axis& axis = stage.axes[row_axis];
      for (const int64_t rows : {2, 3, 4, 5, 6, 7, 8, 12, 14}) {
        if (row_axis != lane_axis && !axis.reduces && rows <= axis.trips &&
            (rows + 1) * vectors < platform::HostTarget().vector_registers)
          tiles.push_back({lane_axis, row_axis, vectors, rows});
      }
    }
  }
  return tiles;
}

// Each tile again, with each of the other `values` for one of its choices.
template <class Value>
void Vary(std::vector<Tile>& tiles, Value Tile::* choice, std::initializer_list<Value> values,
          const auto& applies) {
  for (size_t i = tiles.size(); i-- > 0;) {
    for (const Value value : values) {
      Tile varied = tiles[i];
      varied.*choice = value;
      if (applies(varied)) tiles.push_back(varied);
    }
  }
}

}  // namespace

std::vector<Recipe> RegisterTiles(const Stage& stage) {
  if (!stage.reduces()) return {};
  std::vector<Tile> tiles;
  for (size_t axis = 0; axis < stage.axes.size(); ++axis) {
    if (stage.axes[axis].reduces || stage.axes[axis].trips < 4) continue;
    std::ranges::copy(TileShapes(stage, axis), std::back_inserter(tiles));
  }
  const int64_t deepest = std::ranges::find(stage.axes, true, &Stage::Axis::reduces)->trips;
  const auto has_rows = [](const Tile& tile) { return tile.row_axis.has_value(); };
  Vary(tiles, &Tile::packs_lanes, {true}, has_rows);
  Vary(tiles, &Tile::packs_rows, {true}, [](const Tile& tile) { return tile.packs_lanes; });
  Vary<int64_t>(tiles, &Tile::depth, {32, 128, 256, 512},
                [&](const Tile& tile) { return 2 * tile.depth <= deepest; });
  Vary<int64_t>(tiles, &Tile::row_block, {4, 16}, [&](const Tile& tile) {
    return has_rows(tile) && 2 * tile.row_block * tile.rows <= stage.axes[*tile.row_axis].trips;
  });
  Vary<int64_t>(tiles, &Tile::unroll, {4}, has_rows);
  std::vector<Recipe> recipes;
  recipes.reserve(tiles.size());
  for (const Tile& tile : tiles) {
    // The axes are one knob, and so is the shape, since its sides are limited together.
    const auto axes = static_cast<int64_t>(tile.lane_axis * 100 + tile.row_axis.value_or(99));
    recipes.push_back(
        {Recipe::Kind::kRegisterTile,
         {axes, tile.vectors * 100 + tile.rows, tile.depth, tile.row_block,
          tile.packs_lanes ? 1 : 0, tile.packs_rows ? 1 : 0, tile.unroll},
         TileCost(stage, tile).PerIteration(),
         [tile](StepWriter& steps, const Stage& now) { TileWriter(steps, now, tile).Write(); }});
  }
  return recipes;
}

}  // namespace loopscope::schedule
