#include "reports/memory_report.h"

#include "document/qt_text.h"
#include "reports/finding_text.h"
#include "trace/slice_args.h"

namespace loopscope::gui {

QString MemoryReport::Title(const Analysis& analysis, const MemoryUse& use, bool has_peers) {
  return has_peers ? tr("%1: %2").arg(ToQt(analysis.ranks()[use.rank].label), ToQt(use.name))
                   : ToQt(use.name);
}

QString MemoryReport::Peak(const Analysis& analysis, const MemoryUse& use) {
  const Trace& trace = analysis.trace();
  const auto name_of = [&](SliceId slice) {
    return slice != kNoSlice ? analysis.names().Of(slice) : std::string();
  };
  QStringList sentences{tr("The peak is %1, at %2.")
                            .arg(SheetCell::Bytes(use.peak_bytes).text,
                                 DurationText(trace.slices.start[use.peak] - trace.start_time))};
  if (use.reserved_bytes > 0)
    sentences << tr("The allocator then holds %1.").arg(SheetCell::Bytes(use.reserved_bytes).text);
  if (!use.failures.empty()) {
    const FailedRequest& first = use.failures.front();
    sentences << FindingText::OutOfMemory(ToQt(use.name), first.bytes, name_of(first.owner),
                                          first.unused_bytes);
  }
  if (use.is_leaking)
    sentences << FindingText::Growth(ToQt(use.name), use.growth_bytes.value_or(0),
                                     name_of(use.origin));
  if (use.is_leaking && use.is_of_host) sentences << FindingText::HostGrowthCaveat();
  return sentences.join(u' ');
}

Sheet MemoryReport::Alive(const Analysis& analysis, const MemoryUse& use, size_t most_rows) {
  const Trace& trace = analysis.trace();
  SliceArgs args(trace);
  Sheet sheet{{},
              {tr("Alive at the peak"), tr("Size"), tr("Share"), tr("Made at"), tr("Lives"),
               tr("Module"), tr("Input shapes")}};
  const auto add_sum = [&](const QString& title, int64_t bytes) {
    if (bytes > 0)
      sheet.Add({title, SheetCell::Bytes(bytes), SheetCell::Share(bytes, use.peak_bytes)},
                {use.peak});
  };
  add_sum(tr("Older than the recording"), use.earlier_bytes);
  int64_t rest = 0;
  for (size_t row = 0; const LiveBlock& block : use.alive) {
    if (row++ >= most_rows) {
      rest += block.bytes;
      continue;
    }
    const int64_t made = trace.slices.start[block.event];
    const bool has_owner = block.owner != kNoSlice;
    sheet.Add(
        {has_owner ? SheetCell::Name(trace.Name(block.owner)) : tr("Outside any operator"),
         SheetCell::Bytes(block.bytes), SheetCell::Share(block.bytes, use.peak_bytes),
         SheetCell::Time(made - trace.start_time),
         block.freed ? SheetCell::Time(*block.freed - made) : SheetCell(tr("to the end"), HUGE_VAL),
         block.context != kNoSlice ? SheetCell::Name(trace.Name(block.context)) : SheetCell(),
         has_owner ? ToQt(args.Shape(block.owner)) : QString()},
        {has_owner ? block.owner : block.event});
  }
  add_sum(tr("%Ln smaller block(s)", nullptr,
             static_cast<int>(use.alive.size() - std::min(most_rows, use.alive.size()))),
          rest);
  return sheet;
}

}  // namespace loopscope::gui
