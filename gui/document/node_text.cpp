#include "document/node_text.h"

#include "analysis/statistics.h"
#include "document/qt_text.h"

namespace loopscope::gui {

QStringList NodeText::Header(const BackendTable& table) {
  QStringList header{tr("Node"), tr("Kernel")};
  for (const std::string& backend : table.backends) header << ToQt(backend);
  return header << tr("Winner") << tr("Error") << tr("Ran on");
}

QStringList NodeText::Cells(const BackendTable& table, const BackendTable::Row& row) {
  QStringList cells{ToQt(row.node), ToQt(row.kernel)};
  for (const BackendTable::Cell& cell : row.cells)
    cells << (cell.has_time() ? DurationText(cell.ns) : QStringLiteral("–"));
  const QString winner = row.winner ? ToQt(table.backends[*row.winner]) : QString();
  return cells << (row.is_close ? tr("≈ %1").arg(winner) : winner)
               << (row.winner ? QString::number(row.error, 'e', 1) : QString()) << ToQt(row.ran_on);
}

QString NodeText::Details(const BackendTable::Cell& cell) {
  if (cell.trial == nullptr)
    return tr("It was not recognised as a float32 product, convolution or pooling.");
  const TrialRecord& trial = *cell.trial;
  if (!cell.has_time()) return tr("Not run, as %1.").arg(ToQt(trial.refusal));
  const Spread<int64_t> spread = SpreadOf(trial.call_ns);
  QStringList lines{
      tr("%1 median (%2 to %3) over %n call(s)", nullptr, static_cast<int>(trial.call_ns.size()))
          .arg(DurationText(spread.median), DurationText(spread.min), DurationText(spread.max))};
  if (trial.layout_ns > 0)
    lines << tr("and %1 for padding and layout changes").arg(DurationText(trial.layout_ns));
  if (trial.pack_ns > 0)
    lines << tr("Packing the weights, once: %1").arg(DurationText(trial.pack_ns));
  if (!trial.implementation.empty())
    lines << tr("Relative error: %1").arg(trial.error, 0, 'e', 1)
          << tr("Opaque: %1").arg(ToQt(trial.implementation));
  return lines.join(u'\n');
}

QString NodeText::Totals(const BackendTable& table) {
  QStringList totals;
  for (size_t column = 0; column < table.backends.size(); ++column)
    totals << tr("%1 %2").arg(ToQt(table.backends[column]), DurationText(table.totals[column]));
  return tr("Each kernel alone, with warm caches. In all: %1; the winners %2. Largest error %3.")
      .arg(totals.join(QStringLiteral(", ")), DurationText(table.best_total))
      .arg(table.error, 0, 'e', 1);
}

QStringList NodeText::ProfileHeader() {
  return {tr("In the profile"), tr("Type"),  tr("Time"),
          tr("Share"),          tr("Match"), tr("In the model")};
}

QStringList NodeText::Cells(const ProgramRecord& model, const NodeProfile& profile,
                            const NodeProfile::Node& node) {
  const QStringList matches{tr("by name"), tr("by derived name"), tr("guessed"), tr("unmatched")};
  QStringList fused;
  for (const size_t other : node.fused) fused << ToQt(model.dataflow[other].op);
  QString place =
      node.match != NodeProfile::Match::kNone ? ToQt(model.dataflow[node.anchor].name) : QString();
  if (!fused.empty()) place = tr("%1, fused with %2").arg(place, fused.join(QStringLiteral(", ")));
  const QString time = DurationText(node.ns);
  return {ToQt(node.name),
          ToQt(node.op),
          node.time_of == NodeProfile::TimeOf::kLaunch ? tr("%1 (launch)").arg(time) : time,
          ShareText(node.ns / std::max(profile.run_ns, 1.0)),
          matches[static_cast<int>(node.match)],
          place};
}

QStringList NodeText::AbsentCells(const DataflowNode& node) {
  return {{}, ToQt(node.op), {}, {}, tr("not in the profile"), ToQt(node.name)};
}

QString NodeText::Totals(const NodeProfile& profile) {
  double matched = 0;
  size_t fused = 0;
  for (const NodeProfile::Node& node : profile.nodes) {
    if (node.match != NodeProfile::Match::kNone) matched += node.ns;
    fused += node.fused.size();
  }
  QString totals =
      tr("ONNX Runtime: %1, mean of %n run(s); %2 is on the model's nodes. Fused: %3. "
         "Unmatched: %4 of the profile, %5 of the model.",
         nullptr, static_cast<int>(profile.runs))
          .arg(DurationText(profile.run_ns), ShareText(matched / std::max(profile.run_ns, 1.0)))
          .arg(fused)
          .arg(std::ranges::count(profile.nodes, NodeProfile::Match::kNone,
                                  &NodeProfile::Node::match))
          .arg(profile.absent.size());
  const int64_t launches =
      std::ranges::count(profile.nodes, NodeProfile::TimeOf::kLaunch, &NodeProfile::Node::time_of);
  if (launches == 0) return totals;
  return totals + u' ' +
         tr("Nodes on a GPU without recorded kernels: %1. Their times are of launches, and not of "
            "the work on the GPU.")
             .arg(launches);
}

}  // namespace loopscope::gui
