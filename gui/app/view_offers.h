#pragma once

#include "document/document.h"

// Whether a document has something for a view to show. app/view_table.cpp gives each view one.

namespace loopscope::gui::offer {

bool IsOpen(const Document& document);
bool HasFacts(const Document& document);
bool HasSelection(const Document& document);
bool HasMarks(const Document& document);

bool HasProgram(const Document& document);
bool HasBuilderEvents(const Document& document);
bool HasDataflow(const Document& document);
bool HasLoweredIr(const Document& document);
bool HasLlvmIr(const Document& document);
bool HasAssembly(const Document& document);
bool HasCuda(const Document& document);
bool HasSelectedTensors(const Document& document);
bool HasLoopTimes(const Document& document);
bool HasRoofline(const Document& document);
bool HasAdvice(const Document& document);
bool HasSchedule(const Document& document);
bool HasTrials(const Document& document);
bool HasProfile(const Document& document);
bool IsTimedModel(const Document& document);
bool HasRecordedOperators(const Document& document);

/// Also while the first file is being read, when there is nothing else to show.
bool HasTimeline(const Document& document);
/// A recording has work to analyse only if a trace was joined to it.
bool HasWork(const Document& document);
bool HasTotals(const Document& document);
bool HasTable(const Document& document);
bool HasStacks(const Document& document);
bool HasSampledStacks(const Document& document);
bool HasGpu(const Document& document);
bool HasClassifiedWork(const Document& document);
bool HasRanks(const Document& document);
bool HasMemory(const Document& document);
bool HasModules(const Document& document);

bool CanCompare(const Document& document);
bool HasSecondTimeline(const Document& document);
bool HasLoopChanges(const Document& document);
bool HasStackChanges(const Document& document);

}  // namespace loopscope::gui::offer
