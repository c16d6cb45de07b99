// Any bytes as a saved recording, through every report of one.

#include "record/record_file.h"
#include "report/results/flame.h"
#include "report/results/recording_changes.h"
#include "report/results/recording_loops.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) try {
  using namespace loopscope;
  const Record record = DecodeRecord({data, size});
  const std::optional<OpenedRecording> opened = AsRecording(record);
  if (!opened) return 0;
  const Attribution times(record);
  report::Report report = report::RecordingLoopsReport(*opened, times);
  report::SampledFlameReport(*opened, times, true, 0, {});
  AddRecordingChanges(*opened, times, *opened, times, {}, report);
  EncodeRecord(record);
  return 0;
} catch (const loopscope::Error&) {
  return 0;
}
