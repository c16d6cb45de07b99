#include "platform/perf_records.h"

#include <linux/perf_event.h>
#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <ctime>

#include "platform/byte_cursor.h"

namespace loopscope::platform {
namespace {

// The bit in perf's mask of each of `Registers`.
constexpr std::array<int, 17> kPerfRegisterBits{0,  3,  2,  1,  4,  5,  6,  7, 16,
                                                17, 18, 19, 20, 21, 22, 23, 8};

// Records other than samples end in a trailer. These are its fields from the id on.
constexpr uint64_t kTrailerFromId =
    PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU | PERF_SAMPLE_IDENTIFIER;

uint64_t WordAt(std::string_view record, size_t offset) {
  return offset < record.size() ? ByteCursor(record.substr(offset)).U64() : 0;
}

constexpr uint64_t kFormatLost = 1 << 4;  // PERF_FORMAT_LOST, which headers before Linux 6.0 lack.

void SkipCounters(ByteCursor& fields, uint64_t format) {
  const auto words = [format](uint64_t wanted) { return std::popcount(format & wanted); };
  const uint64_t count = (format & PERF_FORMAT_GROUP) != 0 ? fields.U64() : 1;
  fields.Skip(words(PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING), 8);
  fields.Skip(count, 8 * (1 + words(PERF_FORMAT_ID | kFormatLost)));
}

// Markers in the chain say whose addresses follow.
std::vector<uint64_t> ReadUserCallChain(ByteCursor& fields) {
  std::vector<uint64_t> chain;
  bool is_user = false;
  for (uint64_t left = fields.U64(); left > 0 && fields.is_whole(); --left) {
    const uint64_t address = fields.U64();
    if (address >= PERF_CONTEXT_MAX) {
      is_user = address == PERF_CONTEXT_USER;
    } else if (is_user) {
      chain.push_back(address);
    }
  }
  return chain;
}

std::optional<Registers> ReadRegisters(ByteCursor& fields, uint64_t mask) {
  const uint64_t abi = fields.U64();
  if (abi == PERF_SAMPLE_REGS_ABI_NONE) return std::nullopt;
  const std::string_view values = fields.Bytes(8 * std::popcount(mask));
  if (abi != PERF_SAMPLE_REGS_ABI_64) return std::nullopt;
  Registers registers{};
  for (size_t index = 0; index < registers.size(); ++index) {
    const uint64_t bit = uint64_t{1} << kPerfRegisterBits[index];
    if ((mask & bit) != 0) registers[index] = WordAt(values, 8 * std::popcount(mask & (bit - 1)));
  }
  return registers;
}

// Returns nothing for memory that is not executable.
std::optional<Mapping> ReadMapping(ByteCursor& fields, const PerfRecordFormat::Header& header) {
  constexpr size_t kIdentityBytes = 24;
  Mapping mapping{.begin = fields.U64()};
  mapping.end = mapping.begin + std::min(fields.U64(), UINT64_MAX - mapping.begin);
  mapping.file_offset = fields.U64();
  bool is_executable = (header.misc & PERF_RECORD_MISC_MMAP_DATA) == 0;
  if (header.type == PERF_RECORD_MMAP2) {
    ByteCursor identity(fields.Bytes(kIdentityBytes));
    if ((header.misc & PERF_RECORD_MISC_MMAP_BUILD_ID) != 0)
      mapping.build_id = identity.Bytes(identity.U32() & 0xFF);
    is_executable = (fields.U32() & PROT_EXEC) != 0;
    fields.U32();
  }
  mapping.path = fields.Text();
  if (mapping.path.starts_with("//anon")) mapping.path.clear();
  return is_executable ? std::optional(std::move(mapping)) : std::nullopt;
}

}  // namespace

uint64_t PerfRegisterMask() {
  uint64_t mask = 0;
  for (const int bit : kPerfRegisterBits) mask |= uint64_t{1} << bit;
  return mask;
}

PerfRecordFormat::PerfRecordFormat(std::string_view attributes) {
  perf_event_attr event{};
  attributes.copy(reinterpret_cast<char*>(&event), sizeof event);
  fields_ = event.sample_type;
  counter_fields_ = event.read_format;
  branch_fields_ = event.branch_sample_type;
  register_mask_ = event.sample_regs_user;
  fixed_period_ = event.freq != 0 ? 1 : event.sample_period;
  has_trailers_ = event.sample_id_all != 0;
  is_on_monotonic_clock_ = event.use_clockid != 0 && event.clockid == CLOCK_MONOTONIC;
  // On a hybrid processor, the upper half says which kind of core counts.
  if (event.type == PERF_TYPE_HARDWARE && (event.config & UINT32_MAX) == PERF_COUNT_HW_CPU_CYCLES)
    counts_ = Counts::kCycles;
  if (event.type != PERF_TYPE_SOFTWARE) return;
  if (event.config == PERF_COUNT_SW_DUMMY) counts_ = Counts::kNothing;
  if (event.config == PERF_COUNT_SW_CPU_CLOCK || event.config == PERF_COUNT_SW_TASK_CLOCK)
    counts_ = Counts::kNanoseconds;
}

bool PerfRecordFormat::has_times() const { return Has(PERF_SAMPLE_TIME); }
bool PerfRecordFormat::has_addresses() const { return Has(PERF_SAMPLE_IP) && Has(PERF_SAMPLE_TID); }
bool PerfRecordFormat::has_stacks() const { return Has(PERF_SAMPLE_STACK_USER); }
bool PerfRecordFormat::has_call_chains() const { return Has(PERF_SAMPLE_CALLCHAIN); }

size_t PerfRecordFormat::BytesOf(uint64_t fields) const {
  return 8 * std::popcount(fields_ & fields);
}

bool PerfRecordFormat::IsSample(std::string_view record) {
  return ByteCursor(record).U32() == PERF_RECORD_SAMPLE;
}

int64_t PerfRecordFormat::TimeOf(std::string_view record) const {
  // The bound leaves room to add and subtract times.
  constexpr uint64_t kLatest = uint64_t{1} << 61;
  if (!has_times() || !(IsSample(record) || has_trailers_)) return 0;
  const size_t offset =
      IsSample(record)
          ? kHeaderBytes + BytesOf(PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID)
          : record.size() - BytesOf(PERF_SAMPLE_TIME | kTrailerFromId);
  return static_cast<int64_t>(std::min(WordAt(record, offset), kLatest));
}

std::optional<uint64_t> PerfRecordFormat::IdOf(std::string_view record) const {
  if (!IsSample(record) && !has_trailers_) return std::nullopt;
  if (Has(PERF_SAMPLE_IDENTIFIER))
    return WordAt(record, IsSample(record) ? kHeaderBytes : record.size() - 8);
  if (!Has(PERF_SAMPLE_ID)) return std::nullopt;
  if (!IsSample(record)) return WordAt(record, record.size() - BytesOf(kTrailerFromId));
  return WordAt(record, kHeaderBytes + BytesOf(PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME |
                                               PERF_SAMPLE_ADDR));
}

bool PerfRecordFormat::DispatchSample(std::string_view record, ProcessObserver& observer) const {
  constexpr size_t kBranchBytes = 24;
  ByteCursor fields(record);
  const auto header = fields.Read<Header>();
  ThreadSample sample{.time = TimeOf(record), .period = fixed_period_};
  sample.is_in_kernel = (header.misc & PERF_RECORD_MISC_CPUMODE_MASK) != PERF_RECORD_MISC_USER;
  fields.Skip(BytesOf(PERF_SAMPLE_IDENTIFIER));
  if (Has(PERF_SAMPLE_IP)) sample.address = fields.U64();
  if (Has(PERF_SAMPLE_TID)) sample.thread = fields.Read<ThreadOfProcess>();
  fields.Skip(BytesOf(PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID |
                      PERF_SAMPLE_CPU));
  if (Has(PERF_SAMPLE_PERIOD)) sample.period = fields.U64();
  if (Has(PERF_SAMPLE_READ)) SkipCounters(fields, counter_fields_);
  if (has_call_chains()) sample.call_chain = ReadUserCallChain(fields);
  if (Has(PERF_SAMPLE_RAW)) fields.Skip(fields.U32());
  if (Has(PERF_SAMPLE_BRANCH_STACK)) {
    const uint64_t branches = fields.U64();
    if ((branch_fields_ & PERF_SAMPLE_BRANCH_HW_INDEX) != 0) fields.U64();
    fields.Skip(branches, kBranchBytes);
  }
  if (Has(PERF_SAMPLE_REGS_USER)) sample.registers = ReadRegisters(fields, register_mask_);
  if (has_stacks()) {
    sample.stack = fields.Bytes(fields.U64());
    if (!sample.stack.empty()) sample.stack = sample.stack.substr(0, fields.U64());
  }
  if (fields.is_whole()) observer.Sampled(sample);
  return fields.is_whole();
}

bool PerfRecordFormat::Dispatch(std::string_view record, ProcessObserver& observer) const {
  ByteCursor fields(record);
  const auto header = fields.Read<Header>();
  if (header.type == PERF_RECORD_SAMPLE) return DispatchSample(record, observer);
  if (header.type == PERF_RECORD_MMAP || header.type == PERF_RECORD_MMAP2) {
    const auto thread = fields.Read<ThreadOfProcess>();
    std::optional<Mapping> mapping = ReadMapping(fields, header);
    if (mapping && fields.is_whole())
      observer.Mapped(TimeOf(record), thread.pid, std::move(*mapping));
  } else if (header.type == PERF_RECORD_COMM) {
    const auto thread = fields.Read<ThreadOfProcess>();
    if ((header.misc & PERF_RECORD_MISC_COMM_EXEC) != 0) observer.Executed(thread.pid);
    observer.Named(thread, fields.Text());
  } else if (header.type == PERF_RECORD_FORK) {
    const auto [pid, parent_pid, tid, parent_tid] = fields.Read<std::array<int32_t, 4>>();
    observer.Started({parent_pid, parent_tid}, {pid, tid});
  } else if (header.type == PERF_RECORD_LOST) {
    fields.U64();
    observer.Lost(static_cast<int64_t>(std::min<uint64_t>(fields.U64(), UINT32_MAX)));
  }
  return fields.is_whole();
}

}  // namespace loopscope::platform
