#include "report/results/stacks.h"

#include <cmath>
#include <map>
#include <ranges>
#include <set>

#include "analysis/stack_profiles.h"

namespace loopscope::report {
namespace {

struct StackChange {
  std::string name;
  std::array<double, 2> weights{};
  CallId stack = CallTree::kRoot;

  double change() const { return weights[1] - weights[0]; }
};

std::vector<StackChange> ChangesByFunction(const std::array<StackProfile, 2>& sides) {
  std::map<std::string, std::array<double, 2>> functions;
  for (size_t side = 0; side < sides.size(); ++side) {
    for (const StackProfile::Function& function : sides[side].Functions())
      functions[function.name][side] = function.self;
  }
  std::vector<StackChange> changes;
  changes.reserve(functions.size());
  for (const auto& [name, weights] : functions) changes.push_back({name, weights});
  return changes;
}

std::vector<StackChange> ChangesByStack(const std::array<StackProfile, 2>& sides) {
  const CallTree& calls = *sides[0].calls;
  std::vector<StackChange> changes;
  for (CallId call = 1; call < calls.size(); ++call)
    changes.push_back({calls.NameOf(call), {sides[0].weights[call], sides[1].weights[call]}, call});
  return changes;
}

// The callers that fit in a cell, innermost first. Those that only pass a call on say nothing.
Message CallersText(const CallTree& calls, CallId call) {
  constexpr size_t kMaxCallers = 4;
  Messages callers;
  while ((call = calls.CallerOf(call)) != CallTree::kRoot && callers.size() < kMaxCallers) {
    if (!calls.NameOf(call).starts_with('_')) callers.emplace_back(calls.NameOf(call));
  }
  return Join(callers, " ← ");
}

// Of two that changed alike, the smaller is nearer to the cause.
void KeepLargest(std::vector<StackChange>& changes, RowLimit limit) {
  std::erase_if(changes, [](const StackChange& one) { return one.change() == 0; });
  std::ranges::stable_sort(changes, std::greater(), [](const StackChange& one) {
    return std::pair(std::abs(one.change()), -one.weights[0]);
  });
  changes.resize(std::min(changes.size(), limit.for_programs));
}

Table StackChangesTable(const std::array<StackProfile, 2>& sides, RowLimit limit) {
  const Quantity quantity = sides[0].quantity;
  const bool is_by_stack = quantity == Quantity::kBytes;
  std::vector<StackChange> changes = is_by_stack ? ChangesByStack(sides) : ChangesByFunction(sides);
  KeepLargest(changes, limit);
  const std::array totals{sides[0].total(), sides[1].total()};
  Table table{.key = "rows", .when_empty = Tr("No stack has changed.")};
  for (size_t row = 0; const StackChange& one : changes) {
    Fields fields{
        {"name", is_by_stack ? Tr("Allocated in") : Tr("Function"), Value::Name(one.name)},
        {"before", Tr("Before"), Amount(quantity, one.weights[0])},
        {"after", Tr("After"), Amount(quantity, one.weights[1])},
        {"change", Tr("Change"), AmountChange(quantity, one.change())}};
    if (is_by_stack) {
      fields.emplace_back("stack", Tr("Called from"),
                          Value::Data(sides[0].calls->PathOf(one.stack))
                              .ShownAs(CallersText(*sides[0].calls, one.stack)));
    } else {
      fields.emplace_back("before_share", Tr("Share before"),
                          Value::Share(one.weights[0], totals[0]));
      fields.emplace_back("after_share", Tr("Share after"),
                          Value::Share(one.weights[1], totals[1]));
    }
    table.Add(std::move(fields), {.audience = limit.AudienceOf(row++)});
  }
  return table;
}

// A function that does its work through others changes only in its total.
Table CallerChangesTable(const std::array<StackProfile, 2>& sides, RowLimit limit) {
  std::map<std::string, std::array<double, 2>> totals;
  std::set<std::string> callers;
  for (size_t side = 0; side < sides.size(); ++side) {
    for (const StackProfile::Function& function : sides[side].Functions()) {
      totals[function.name][side] = function.total;
      if (function.total > function.self) callers.insert(function.name);
    }
  }
  std::vector<StackChange> changes;
  changes.reserve(callers.size());
  for (const std::string& name : callers) changes.push_back({name, totals[name]});
  KeepLargest(changes, limit);
  const Quantity quantity = sides[0].quantity;
  Table table{.key = "callers"};
  for (size_t row = 0; const StackChange& one : changes) {
    table.Add({{"name", Tr("With what it calls"), Value::Name(one.name)},
               {"before", Tr("Before"), Amount(quantity, one.weights[0])},
               {"after", Tr("After"), Amount(quantity, one.weights[1])},
               {"change", Tr("Change"), AmountChange(quantity, one.change())}},
              {.audience = limit.AudienceOf(row++)});
  }
  return table;
}

}  // namespace

Value Amount(Quantity quantity, double amount) {
  if (quantity == Quantity::kNanoseconds) return Value::Time(amount);
  if (quantity == Quantity::kBytes) return Value::Bytes(std::llround(amount));
  return amount == std::round(amount) ? Value(std::llround(amount)) : Value(amount);
}

Value AmountChange(Quantity quantity, double change) {
  const std::string sign = change > 0 ? "+" : (change < 0 ? "−" : "");
  return Amount(quantity, change)
      .ShownAs(Value::Figure(Join({sign, Amount(quantity, std::abs(change)).text()}, ""), change));
}

Message StacksText(const StackProfile& profile) {
  const Message total = Amount(profile.quantity, profile.total()).text();
  if (profile.quantity == Quantity::kCount)
    return Tr("Stacks: %L1. Their counts total %2, and the file gives no unit.")
        .Arg(profile.stacks(), total);
  if (!profile.samples) return Tr("Stacks: %L1. They total %2.").Arg(profile.stacks(), total);
  return Tr("Samples: %L1. Stacks: %L2. They total %3.")
      .Arg(*profile.samples, profile.stacks(), total);
}

Report FunctionsReport(const StackProfile& profile, RowLimit limit) {
  const double whole = profile.total();
  const auto nanos = [&](double weight) {
    return profile.quantity == Quantity::kNanoseconds ? Value::Time(weight) : nullptr;
  };
  Table table{.key = "rows"};
  const std::vector<StackProfile::Function> functions = profile.Functions();
  for (size_t row = 0; row < std::min(functions.size(), limit.for_programs); ++row) {
    const auto& [name, self, total] = functions[row];
    table.Add({{"name", Tr("Function"), Value::Name(name)},
               {"self", Tr("Self"), Amount(profile.quantity, self)},
               {Tr("Share"), Value::Share(self, whole)},
               {"total", Tr("Total"), Amount(profile.quantity, total)},
               {"self_ns", nanos(self)},
               {"total_ns", nanos(total)}},
              {.audience = limit.AudienceOf(row)});
  }
  Report report;
  report.Set({{"unit", ToString(profile.quantity)},
              {"total", Amount(profile.quantity, whole)},
              {"samples", profile.samples},
              {"stacks", profile.stacks()}});
  report.Say(StacksText(profile));
  report.Add(std::move(table));
  return report;
}

Report StackChangesReport(const StackProfile& before, const StackProfile& after, RowLimit limit) {
  const std::array<StackProfile, 2> sides = OnOneTree(before, after);
  const Quantity quantity = before.quantity;
  const double was = before.total();
  const double is = after.total();
  // Bytes are counted. Samples depend on how long a sampler ran, which these files do not say.
  const bool is_comparable = quantity == Quantity::kBytes;
  Report report;
  report.Set({{"comparable", is_comparable},
              {"change", is_comparable && was > 0 ? Value(is / was - 1) : nullptr},
              {"unit", ToString(quantity)},
              {"before.total", Amount(quantity, was)},
              {"after.total", Amount(quantity, is)}});
  report.Say(Sentences(
      {Tr("The total goes from %1 to %2 (%3).")
           .Arg(Amount(quantity, was).text(), Amount(quantity, is).text(),
                AmountChange(quantity, is - was).text()),
       is_comparable ? Message()
                     : Tr("The files do not say whether both did the same work. If they did not, "
                          "compare the shares.")}));
  report.Add(StackChangesTable(sides, limit));
  if (!is_comparable) report.Add(CallerChangesTable(sides, limit));
  return report;
}

}  // namespace loopscope::report
