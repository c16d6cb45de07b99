#include "report/results/model_totals.h"

#include "attribution/compare_records.h"
#include "platform/files.h"
#include "support/text.h"

namespace loopscope::report {
namespace {

using Total = ModelTotals::Total;

Fields TotalFields(const Total& total, const Attribution& times) {
  const std::optional<double> rate = total.FlopsPerSecond();
  return {{"frame", total.frame},
          {"nodes", Tr("Nodes"), total.nodes},
          {"time_ns", Tr("Time"), Value::Time(total.ns)},
          {"share", Tr("Share"), Value::Fraction(times.Share(total.ns))},
          {"flops", total.flops},
          {"flops_per_second", Tr("FLOP rate"),
           Value(rate).ShownAs(Value::Figure(rate ? FormatQuantity(*rate, "FLOP/s") : "", rate))}};
}

// Programs get the whole name, and people its last part, below the layer around it.
Field NameField(const Total& layer) {
  const size_t last = layer.name.rfind('.');
  const bool is_numbered = last != std::string::npos && ParseInteger(layer.name.substr(last + 1));
  const size_t dot = is_numbered ? layer.name.rfind('.', last - 1) : last;
  return {"name", Tr("Layer"), Value(layer.name).ShownAs(layer.name.substr(dot + 1))};
}

}  // namespace

void AddModelTotals(const Record& record, const Attribution& times, double least_share,
                    Report& report) {
  const ModelTotals totals(record, times);
  if (totals.operators.empty()) return;
  const auto row_of = [&](const Total& total) {
    return Row{{.frame = total.frame},
               total.depth,
               times.Share(total.ns) >= least_share ? Audience::kAll : Audience::kPrograms};
  };
  Table layers{.key = "layers"};
  for (const Total& layer : totals.layers)
    layers.Add(Fields{NameField(layer), {"depth", layer.depth}} + TotalFields(layer, times),
               row_of(layer));
  Table operators{.key = "operator_types"};
  for (const Total& op : totals.operators)
    operators.Add(Fields{{"name", Tr("Operator"), op.name}} + TotalFields(op, times), row_of(op));
  report.Add(std::move(layers));
  constexpr double kNotableShare = 0.1;
  if (const double share = times.Share(totals.inferred_ns);
      !totals.layers.empty() && share >= kNotableShare)
    report.AddLine(Tr("The file names no module for the nodes that take %1 of the time, so their "
                      "layers are inferred.")
                       .Arg(ShareText(share)));
  report.Add(std::move(operators));
}

Table LayerChanges(const Record& before, const Record& after, double least_share) {
  Table table{.key = "layers"};
  if (before.program.dataflow.empty() || after.program.dataflow.empty()) return table;
  const std::array times{Attribution(before), Attribution(after)};
  const std::array totals{ModelTotals(before, times[0], &after.program),
                          ModelTotals(after, times[1], &before.program)};
  // In the order of their names, which puts each layer before those inside it.
  const auto in_order = [](const std::string& a, const std::string& b) {
    return std::ranges::lexicographical_compare(SplitList(a, '.'), SplitList(b, '.'),
                                                platform::IsBeforeInNaturalOrder);
  };
  std::map<std::string, std::array<const Total*, 2>, decltype(in_order)> pairs(in_order);
  for (const size_t side : {0, 1}) {
    for (const Total& layer : totals[side].layers) pairs[layer.name][side] = &layer;
  }
  if (pairs.size() == totals[0].layers.size() + totals[1].layers.size()) return table;
  const bool are_comparable = CanCompareParts(before, after);
  const auto add = [&](const Field& name, std::array<std::optional<double>, 2> ns, Row row) {
    const auto time = [&](size_t side) {
      return ns[side] ? Value::Time(ns[side].value_or(0))
                      : Value(nullptr).ShownAs(Value::Figure(std::string("–")));
    };
    const double earlier = ns[0].value_or(0);
    const double later = ns[1].value_or(0);
    const bool has_ratio = are_comparable && earlier > 0 && later > 0;
    if (std::max(times[0].Share(earlier), times[1].Share(later)) < least_share)
      row.audience = Audience::kPrograms;
    table.Add(
        {name,
         {"depth", row.depth},
         {"before_ns", Tr("Before"), time(0)},
         {"after_ns", Tr("After"), time(1)},
         {"change_ns", Tr("Change"), are_comparable ? Value::TimeChange(later - earlier) : nullptr},
         {"speedup", Tr("Speed-up"),
          has_ratio ? Value(earlier / later)
                          .ShownAs(Value::Figure(fmt::format("{:.2f}×", earlier / later),
                                                 earlier / later))
                    : nullptr}},
        std::move(row));
  };
  for (const auto& [name, pair] : pairs) {
    const auto ns = [](const Total* one) {
      return one != nullptr ? std::optional(one->ns) : std::nullopt;
    };
    const Total& layer = *(pair[1] != nullptr ? pair[1] : pair[0]);
    add(NameField(layer), {ns(pair[0]), ns(pair[1])},
        {{.frame = pair[1] != nullptr ? layer.frame : kNoFrame}, layer.depth});
  }
  // So that the rows at the top add up to the time in nodes.
  std::array<std::optional<double>, 2> rest;
  for (const size_t side : {0, 1}) {
    double left = 0;
    for (const Total& op : totals[side].operators) left += op.ns;
    for (const Total& layer : totals[side].layers) left -= layer.depth == 0 ? layer.ns : 0;
    rest[side] = std::max(left, 0.0);
  }
  add({"name", Tr("Layer"), Value(nullptr).ShownAs(Tr("(outside any layer)"))}, rest, {});
  return table;
}

}  // namespace loopscope::report
