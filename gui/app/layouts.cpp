// Where each area of views lies, for each kind of document.

#include "app/workspace.h"

namespace loopscope::gui {
namespace {

// The views of one area, as tabs.
struct Stack {
  Area area;
  const char* front;  // The view that comes first.
  int width = 0;      // In percent of the window.
};

struct Band {
  std::vector<Stack> stacks;
  int height = 0;
};

struct Arrangement {
  std::vector<Band> main;
  std::vector<Band> side;
  int side_width = 25;
};

Arrangement ArrangementOf(Preferences::Layout layout) {
  using enum Area;
  switch (layout) {
    case Preferences::Layout::kProgram:
      return {.main = {{{{kTree, "frames", 30}, {kCode, "source", 45}}, 37},
                       {{{kTimeline, "timeline"}}, 27},
                       {{{kResults, "loops"}}, 26}},
              .side = {{{{kInspector, "inspector"}}, 58}, {{{kFacts, "facts"}}, 32}}};
    case Preferences::Layout::kCode:
      return {.main = {{{{kCode, "source", 28},
                         {kLowered, "lowered", 24},
                         {kLlvm, "llvm", 24},
                         {kAssembly, "assembly", 24}},
                        58},
                       {{{kResults, "loops", 75}, {kInspector, "passes", 25}}, 32}}};
    case Preferences::Layout::kPipeline:
      return {.main = {{{{kTree, "passes", 28}, {kLowered, "lowered", 72}}, 90}}};
    case Preferences::Layout::kRecording:
      return {.main = {{{{kTree, "frames", 25}, {kCode, "source", 33}, {kAssembly, "assembly", 24}},
                        37},
                       {{{kTimeline, "timeline"}}, 23},
                       {{{kResults, "loops"}}, 30}},
              .side = {{{{kInspector, "inspector"}}, 62}, {{{kFacts, "facts"}}, 28}},
              .side_width = 18};
    case Preferences::Layout::kTable:
      return {.main = {{{{kTimeline, "table"}}, 66}, {{{kResults, "summary"}}, 24}},
              .side = {{{{kFacts, "facts"}}, 90}}};
    case Preferences::Layout::kStacks:
      return {.main = {{{{kTimeline, "flame"}}, 55}, {{{kResults, "functions"}}, 35}}};
    case Preferences::Layout::kSnapshot:
      return {.main = {{{{kResults, "memory"}}, 90}}};
    default:
      return {.main = {{{{kBaseline, "baseline"}}, 20},
                       {{{kTimeline, "timeline"}}, 52},
                       {{{kResults, "overview"}}, 38}},
              .side = {{{{kInspector, "inspector"}}, 66}, {{{kFacts, "facts"}}, 24}}};
  }
}

}  // namespace

Area Workspace::AreaOf(const ViewEntry& view) const {
  const Areas& areas = view.areas;
  return std::array{areas.program, areas.trace,     areas.table,  areas.side_by_side,
                    areas.dumps,   areas.recording, areas.stacks, areas.snapshot}
      .at(static_cast<size_t>(layout_));
}

void Workspace::RaiseFirstOf(Area area) {
  const Arrangement arrangement = ArrangementOf(layout_);
  for (const std::vector<Band>* bands : {&arrangement.main, &arrangement.side}) {
    for (const Band& band : *bands) {
      const auto stack = std::ranges::find(band.stacks, area, &Stack::area);
      if (stack != band.stacks.end()) Dock(stack->front).raise();
    }
  }
}

void Workspace::ResetLayout() {
  with_details_.clear();
  for (QDockWidget* dock : docks_) {
    dock->setFloating(false);
    removeDockWidget(dock);
  }
  const Arrangement arrangement = ArrangementOf(layout_);
  const auto front = [this](const Stack& stack) { return &Dock(stack.front); };
  QList<QDockWidget*> unplaced = docks_;
  for (const auto& [bands, area] : {std::pair(&arrangement.main, Qt::LeftDockWidgetArea),
                                    std::pair(&arrangement.side, Qt::RightDockWidgetArea)}) {
    for (const Band& band : *bands) addDockWidget(area, front(band.stacks[0]), Qt::Vertical);
    for (const Band& band : *bands) {
      for (size_t i = 1; i < band.stacks.size(); ++i)
        splitDockWidget(front(band.stacks[i - 1]), front(band.stacks[i]), Qt::Horizontal);
      for (const Stack& stack : band.stacks) {
        for (const ViewEntry& view : views_) {
          if (AreaOf(view) != stack.area) continue;
          QDockWidget* dock = &Dock(view.name);
          if (dock != front(stack)) tabifyDockWidget(front(stack), dock);
          const bool is_offered =
              view.is_offered == nullptr || view.is_offered(document_).value_or(true);
          dock->setVisible(is_offered && stack.area != Area::kBaseline);
          unplaced.removeOne(dock);
        }
        front(stack)->raise();
      }
    }
  }
  // The View menu can still ask for the rest.
  for (QDockWidget* dock : unplaced)
    tabifyDockWidget(front(arrangement.main.back().stacks.back()), dock);
  OfferViews();
  timeline_->canvas()->setFocus();

  const auto wide = [this](int percent) { return window()->width() * percent / 100; };
  if (!arrangement.side.empty())
    resizeDocks({front(arrangement.main.back().stacks[0]), front(arrangement.side[0].stacks[0])},
                {wide(100 - arrangement.side_width), wide(arrangement.side_width)}, Qt::Horizontal);
  for (const std::vector<Band>* bands : {&arrangement.main, &arrangement.side}) {
    for (const Band& band : *bands) {
      resizeDocks({front(band.stacks[0])}, {window()->height() * band.height / 100}, Qt::Vertical);
      for (const Stack& stack : band.stacks) {
        if (stack.width > 0) resizeDocks({front(stack)}, {wide(stack.width)}, Qt::Horizontal);
      }
    }
  }
}

}  // namespace loopscope::gui
