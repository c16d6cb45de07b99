#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "record/advice.h"
#include "record/kernel_record.h"

// What is known of a program that Loopscope sampled but did not compile. Its modules, functions and
// loops are the record's frames, and each "address" of its samples is an index into `places`.

namespace loopscope::inline record {

/// The type keys of its frames.
namespace native_frame {
inline constexpr std::string_view kModule = "native.Module";
inline constexpr std::string_view kFunction = "native.Function";
inline constexpr std::string_view kLoop = "native.Loop";
}  // namespace native_frame

struct Recording {
  /// A binary, or a name in brackets such as "[generated code]".
  struct Module {
    std::string name;
    std::string path;
    std::string build_id;  ///< In hexadecimal digits.
  };
  struct Function {
    std::string name;
    size_t module = 0;
    /// None for one that has no samples, and calls little or nothing from its loops.
    FrameId frame = kNoFrame;
    bool has_symbol = false;  ///< If not, its name is made from its address.
  };
  /// A loop of the source, or all the versions of one that were recognised in the machine code.
  struct Loop {
    FrameId frame = kNoFrame;
    uint64_t address = 0;
    int versions = 1;
    std::string inlined_from;  ///< The function in which it is written, if that is another.
    std::string operations;    ///< Its kinds of arithmetic and its callees, to know it by.
    std::vector<std::string> calls;
    bool is_waiting = false;
  };
  struct Line {
    int file = 0;
    int line = 0;

    auto operator<=>(const Line&) const = default;
  };
  /// An instruction at which samples fell, or a call that led to them.
  struct Place {
    size_t function = 0;
    FrameId frame = kNoFrame;  ///< Of its innermost loop, or else of its function.
    int row = -1;              ///< In its function's listing, if that was kept.
    int vector_bits = 0;       ///< Of the version of the loop that it is in.
    bool is_waiting = false;
    std::vector<Line> lines;  ///< One in each function that it is inlined into, outermost first.
    bool is_pause = false;    ///< It is a `pause`, or follows one, or calls what only pauses.

    auto operator<=>(const Place&) const = default;
  };
  /// The outermost caller of a stack that could not be followed to the start of its thread.
  static constexpr uint64_t kUnknownCallers = 0;
  struct File {
    std::string path;
    std::string text;  ///< Empty if it was not found, or was left out.
    bool is_newer_than_code = false;
  };

  std::vector<std::string> command;
  std::string folder;      ///< In which it ran.
  std::string trace_path;  ///< As `--trace` gave it.
  std::string method;      ///< "perf", "timer", or "perf.data" for a file that perf wrote.
  std::string why_not_perf;
  std::string processor;
  std::string ending;       ///< How the command ended, unless it succeeded.
  bool is_partial = false;  ///< The program was attached to, or stopped, or a signal ended it.
  /// What the system counted for the command. Only the time in user space is sampled.
  std::optional<int64_t> user_ns;
  std::optional<int64_t> system_ns;
  /// The trace's clock had to be fitted to the samples, and may be off by this much.
  std::optional<int64_t> clock_error_ns;
  std::vector<std::string> notes;

  std::vector<Module> modules;
  std::vector<Function> functions;
  std::vector<Loop> loops;  ///< In order of frame.
  std::vector<Place> places;
  std::vector<File> files;
  std::vector<KernelRecord> code;  ///< The hottest functions, each with its assembly.
  std::vector<Advice> advice;      ///< Costliest first.

  /// Null if the frame is no loop.
  const Loop* LoopOf(FrameId frame) const;
  /// Without the space around it. Empty if the file has no such line.
  std::string_view TextOf(int file, int line) const;
};

}  // namespace loopscope::inline record
