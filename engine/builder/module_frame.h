#pragma once

#include <string>

#include "builder/ir_builder.h"

namespace loopscope::inline builder {

class IRModuleFrameNode : public IRBuilderFrameNode {
 public:
  explicit IRModuleFrameNode(std::string name) : name(std::move(name)) {}

  std::string name;
  Array<BaseFunc> functions;
  Array<String> verbatim;

  void ExitWithScope() final;
  std::string Label() const final { return "module " + name; }
  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, name, functions, verbatim); }
  LOOPSCOPE_FINAL_OBJECT("script.ir_builder.IRModuleFrame", IRModuleFrameNode, IRBuilderFrameNode);
};

/// Fills in what all functions share, and hands the function to the open module or else to the
/// builder. A function that is not private gets its name as its `global_symbol`.
void FinishFunction(BaseFuncNode& function, const Origin& origin, const std::string& name,
                    const Annotations& attrs, bool is_private);

}  // namespace loopscope::inline builder
