// Where each view starts out, for each kind of document.

#include "app/workspace.h"

namespace loopscope::gui {
namespace {

// Docks that share a place as tabs, the first in front. One with a "-" starts hidden.
struct Stack {
  std::vector<std::string> names;
  int width = 0;  // In percent of the window.
};

struct Band {
  std::vector<Stack> stacks;
  int height = 0;
};

struct Arrangement {
  std::vector<Band> main;
  std::vector<Band> side;
};

Arrangement ArrangementOf(Preferences::Layout layout) {
  switch (layout) {
    case Preferences::Layout::kProgram:
      return {
          {{{{{"frames"}, 30}, {{"source", "lowered", "llvm", "assembly", "cuda", "builder"}, 45}},
            37},
           {{{{"timeline", "graph", "icicle", "roofline"}}}, 27},
           {{{{"loops", "backends", "-profile", "summary", "overview", "-gpu", "flame", "memory",
               "-compare", "marks", "problems"}}},
            26}},
          {{{{{"inspector", "tensors"}}}, 58}, {{{{"facts", "passes"}}}, 32}}};
    case Preferences::Layout::kCode:
      return {
          {{{{{"source"}, 28}, {{"lowered"}, 24}, {{"llvm", "cuda"}, 24}, {{"assembly"}, 24}}, 58},
           {{{{"loops", "frames", "icicle", "timeline", "roofline", "summary", "problems"}, 75},
             {{"passes", "inspector", "tensors", "facts"}, 25}},
            32}}};
    case Preferences::Layout::kPipeline:
      return {{{{{{"passes"}, 28}, {{"lowered"}, 72}}, 90}}};
    case Preferences::Layout::kTable:
      return {{{{{{"table"}}}, 66}, {{{{"summary", "problems", "-timeline"}}}, 24}},
              {{{{{"facts"}}}, 90}}};
    default:
      return {{{{{{"-baseline"}}}, 20},
               {{{{"timeline"}}}, 52},
               {{{{"overview", "summary", "gpu", "flame", "memory", "-ranks", "-compare", "-table",
                   "marks", "problems"}}},
                38}},
              {{{{{"inspector"}}}, 66}, {{{{"facts"}}}, 24}}};
  }
}

}  // namespace

void Workspace::ResetLayout() {
  with_details_.clear();
  for (QDockWidget* dock : docks_) {
    dock->setFloating(false);
    removeDockWidget(dock);
  }
  const Arrangement arrangement = ArrangementOf(layout_);
  const auto named = [this](const std::string& name) {
    return &Dock(name.substr(name.starts_with('-') ? 1 : 0));
  };
  const auto front = [&](const Stack& stack) { return named(stack.names[0]); };
  QList<QDockWidget*> unplaced = docks_;
  for (const auto& [bands, area] : {std::pair(&arrangement.main, Qt::LeftDockWidgetArea),
                                    std::pair(&arrangement.side, Qt::RightDockWidgetArea)}) {
    for (const Band& band : *bands) addDockWidget(area, front(band.stacks[0]), Qt::Vertical);
    for (const Band& band : *bands) {
      for (size_t i = 1; i < band.stacks.size(); ++i)
        splitDockWidget(front(band.stacks[i - 1]), front(band.stacks[i]), Qt::Horizontal);
      for (const Stack& stack : band.stacks) {
        for (const std::string& name : stack.names) {
          QDockWidget* dock = named(name);
          if (dock != front(stack)) tabifyDockWidget(front(stack), dock);
          dock->setVisible(!name.starts_with('-'));
          unplaced.removeOne(dock);
        }
        front(stack)->raise();
      }
    }
  }
  // The View menu can still ask for the rest.
  for (QDockWidget* dock : unplaced)
    tabifyDockWidget(front(arrangement.main.back().stacks.back()), dock);
  if (!document_.trace().tables.empty()) Dock("table").show();
  OfferAnalyses();
  timeline_->canvas()->setFocus();

  const auto wide = [this](int percent) { return window()->width() * percent / 100; };
  if (!arrangement.side.empty())
    resizeDocks({front(arrangement.main.back().stacks[0]), front(arrangement.side[0].stacks[0])},
                {wide(75), wide(25)}, Qt::Horizontal);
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
