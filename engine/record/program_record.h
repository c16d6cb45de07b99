#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "record/tensor_record.h"
#include "support/dataflow.h"
#include "support/listing.h"

// A program as plain data. Views show this, so a saved run needs no parser and no backend.

namespace loopscope::inline record {

/// One field of an object, as reflection found it.
struct Property {
  std::string name;
  std::string value;
  std::string type_key;  ///< Empty for a plain value.
  std::vector<Property> children;
};

struct LoopRecord {
  FrameId id = kNoFrame;
  std::string var;
  std::string extent;  ///< Digits, or an expression if it is symbolic.
  std::string kind;
};

/// The kinds of frame that are treated apart. A record keeps the builder's type key, as saved runs
/// do.
enum class FrameKind : uint8_t {
  kOther,
  kKernel,
  kGraphFunction,
  kBlock,
  kBindingBlock,  ///< Of a graph function.
  kWhile,
  kThreadLaunch,
  kNameScope,    ///< A group of a model's nodes.
  kOperator,     ///< A node of a model.
  kDeclaration,  ///< A let, buffer, allocation, attribute or assertion, which only opens a scope.
};

/// The type keys of the frames that a run on ONNX Runtime adds under a model's nodes.
namespace runtime_frame {
inline constexpr std::string_view kNode = "onnxruntime.Node";
inline constexpr std::string_view kFunction = "onnxruntime.Function";
}  // namespace runtime_frame

/// A node of the frame tree.
struct FrameRecord {
  FrameId id = kNoFrame;
  FrameId parent = kNoFrame;
  std::string type_key;
  std::string label;
  int line = 0;
  int column = 0;
  int end_line = 0;
  /// For a function, its name; for a call, the name of what it calls.
  std::string function;
  /// For a call, the frame of what it calls.
  FrameId callee = kNoFrame;
  std::vector<LoopRecord> loops;
  std::vector<Property> properties;
  int file = -1;  ///< In a recording, the one of its files that the lines are of.

  FrameKind kind() const;
  /// The value of one of its properties, or empty if it has none of that name.
  std::string PropertyValue(std::string_view name) const;
  bool is_function() const {
    return kind() == FrameKind::kKernel || kind() == FrameKind::kGraphFunction;
  }
  bool is_block() const {
    return kind() == FrameKind::kBlock || kind() == FrameKind::kBindingBlock;
  }
  /// A node of a model, or a group of them.
  bool is_name_scope() const {
    return kind() == FrameKind::kNameScope || kind() == FrameKind::kOperator;
  }
};

/// A remark on a line: what blocks a run, or what a run has to say.
struct Remark {
  int line = 0;
  int column = 0;
  FrameId frame = kNoFrame;
  std::string message;
};

struct BuilderEventRecord {
  std::string kind;  ///< "enter", "exit" or "callback".
  FrameId frame = kNoFrame;
};

struct ParameterRecord {
  std::string name;
  std::string type;
};

/// A function that can be asked to run, and what a run of it can be given.
struct EntryRecord {
  std::string name;
  FrameId frame = kNoFrame;
  std::vector<ParameterRecord> inputs;
  std::vector<std::string> sizes;  ///< Symbolic sizes and integer parameters.
};

struct ProgramRecord {
  std::string path;
  std::string source;
  bool source_is_whole = true;  ///< False if weights have been cut from it.
  /// In order of id, which puts a parent before its children.
  std::vector<FrameRecord> frames;
  std::vector<Remark> blockers;
  std::vector<BuilderEventRecord> builder_events;
  Listing built;  ///< The IR that they built.
  std::vector<TensorRecord> constants;
  std::vector<DataflowNode> dataflow;  ///< In order of frame, so each follows its inputs.
  std::vector<EntryRecord> entries;
  std::string default_entry;  ///< Empty if the user must choose.

  /// The frame of the function that runs by default, where a reader will want to start.
  FrameId StartFrame() const;
  /// The index in `frames` of the frame with this id, or of the frame that has this loop.
  std::optional<size_t> IndexOf(FrameId id) const;
  const FrameRecord* Find(FrameId id) const;
  bool HasFrameOf(FrameKind kind) const {
    return std::ranges::find(frames, kind, &FrameRecord::kind) != frames.end();
  }
  /// The innermost frame whose text includes `line`, or null.
  const FrameRecord* FrameAtLine(int line) const;
  /// The indices of each frame's children, with one more entry at the end for the roots.
  std::vector<std::vector<size_t>> Children() const;
};

}  // namespace loopscope::inline record
