// Any bytes as a saved run: it is read, its time is laid on its frames, and it is saved again.

#include "attribution/changes.h"
#include "record/record_file.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) try {
  using namespace loopscope;
  const Record record = DecodeRecord({data, size});
  const Attribution times(record);
  const Attribution of_range(record, times, {record.trace.start_time, record.trace.end_time / 2});
  EncodeRecord(record);
  return 0;
} catch (const loopscope::Error&) {
  return 0;
}
