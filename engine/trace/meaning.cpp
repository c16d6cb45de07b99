#include "trace/meaning.h"

namespace loopscope::inline trace {
namespace {

template <class Row>
void MoveRows(std::vector<Row>& table, const std::vector<SliceId>& new_ids) {
  for (Row& row : table) row.slice = new_ids[row.slice];
  std::erase_if(table, [](const Row& row) { return row.slice == kNoSlice; });
}

template <class Row>
void SortRows(std::vector<Row>& table) {
  std::ranges::stable_sort(table, {}, &Row::slice);
}

}  // namespace

void Meaning::MoveSlices(const std::vector<SliceId>& new_ids) {
  for (Wait& wait : waits) wait.awaited = new_ids[wait.awaited];
  std::erase_if(waits, [](const Wait& wait) { return wait.awaited == kNoSlice; });
  MoveRows(phases, new_ids);
  MoveRows(waits, new_ids);
  MoveRows(collectives, new_ids);
  MoveRows(operators, new_ids);
}

void Meaning::Sort() {
  SortRows(phases);
  SortRows(waits);
  SortRows(collectives);
  SortRows(operators);
}

}  // namespace loopscope::inline trace
