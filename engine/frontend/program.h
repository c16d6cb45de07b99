#pragma once

#include <map>
#include <string>
#include <vector>

#include "builder/frame_tree.h"
#include "ir/printer/script.h"
#include "ops/target.h"
#include "support/dataflow.h"

namespace loopscope::inline frontend {

/// A function that can be asked to run, with the module in which its calls are looked up.
struct Entry {
  /// The function's name, after its module's if the file has several: "Before.main".
  std::string name;
  IRModule module;
  BaseFunc function;
};

/// The kernels of graph operators are made for fixed shapes, which these decide.
struct Bindings {
  std::map<std::string, int64_t> dims;
  std::map<std::string, std::string> inputs;  ///< A file for each named input.
  bool is_for_run = true;  ///< Or else it is only shown, and may lack those kernels.
  ops::Target target = ops::Target::kCpu;  ///< What those kernels are scheduled for.
  bool wants_kernels = true;  ///< If another engine runs a model, ours and their blockers go.
};

/// What a front end makes of a file.
struct Program {
  std::string path;
  std::string source;
  Dialect dialect = Dialect::kClassic;
  FrameTree tree;
  /// The modules, and the functions outside any module, in the order of the file.
  Array<ObjectRef> roots;
  bool is_model = false;  ///< Then `source` only describes it, and cannot be read back.

  std::vector<DataflowNode> nodes;        ///< A model's. A script's calls say what they read.
  std::vector<std::string> output_names;  ///< A model's, as its file has them.
  bool has_local_functions = false;
  std::string model_bytes;                     ///< Empty if the model is the plain file at `path`.
  std::map<FrameId, std::string> call_titles;  ///< A model's: the operator, node and shapes.

  /// The roots as modules. Functions outside any share one that has no name.
  std::vector<IRModule> Modules() const;
  std::vector<Entry> Entries() const;

  /// The entries that `name` can mean. "" means the only one, or else any called `main`.
  std::vector<Entry> Candidates(const std::string& name) const;
  /// The one candidate. If there is not exactly one, the error lists the choices.
  Entry FindEntry(const std::string& name) const;
};

}  // namespace loopscope::inline frontend
