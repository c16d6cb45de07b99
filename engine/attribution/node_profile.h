#pragma once

#include "record/record.h"

namespace loopscope::inline attribution {

/// A profile from ONNX Runtime or TensorRT, laid over the model that it ran.
///
/// Both rewrite a model before they run it, and the profile has only the new nodes' names.
struct NodeProfile {
  /// The category of its slices for nodes.
  static constexpr std::string_view kCategory = "Node";

  enum class Match : uint8_t {
    kSame,     ///< The model has a node of this name.
    kDerived,  ///< It is named after a node of the model, or after a node's result.
    kGuessed,  ///< From its type and the node that ran before it.
    kNone,
  };
  /// On a GPU, a node's own slice ends as soon as its kernels are queued.
  enum class TimeOf : uint8_t {
    kHost,     ///< The node did its work within its slice.
    kKernels,  ///< The kernels and copies that it launched.
    kLaunch,   ///< It ran on a GPU, but the profile has none of its kernels.
  };
  struct Node {
    std::string name;
    std::string op;
    double ns = 0;  ///< In an average run.
    TimeOf time_of = TimeOf::kHost;
    std::vector<SliceId> slices;  ///< A layer of TensorRT has none.
    Match match = Match::kNone;
    size_t anchor = 0;          ///< Where its time lands, in the program's dataflow.
    std::vector<size_t> fused;  ///< The other nodes whose work it seems to do.
  };

  /// Empty unless the record is a model with such a trace.
  explicit NodeProfile(const Record& record);
  NodeProfile() = default;

  bool is_of_layers = false;   ///< It is TensorRT's, which has only the mean time of each.
  std::vector<Node> nodes;     ///< In the order in which they ran.
  std::vector<size_t> absent;  ///< The model's nodes that are in none of those.
  /// The first of several runs is left out, as a warm-up.
  int64_t runs = 0;
  double run_ns = 0;
};

/// Whether an operator of this type multiplies matrices or convolves.
bool IsProduct(std::string_view op);

std::string_view ToString(NodeProfile::Match match);
std::string_view ToString(NodeProfile::TimeOf time_of);

/// A model with its profile, whose slices get the frames of their nodes. A trace of another kind,
/// or of another model, is an input error.
Record LayProfileOver(ProgramRecord model, Trace profile);

}  // namespace loopscope::inline attribution
