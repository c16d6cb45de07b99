#include "builder/module_frame.h"

namespace loopscope::inline builder {

void IRModuleFrameNode::ExitWithScope() {
  IRBuilderFrameNode::ExitWithScope();
  auto module = make_object<IRModuleNode>();
  module->name = name;
  module->functions = functions;
  module->verbatim = verbatim;
  module->origin = origin;
  IRBuilder::Current().AddResult(module);
}

void FinishFunction(BaseFuncNode& function, const Origin& origin, const std::string& name,
                    const Annotations& attrs, bool is_private) {
  function.origin = origin;
  function.name = name;
  function.attrs = attrs;
  if (!is_private && !attrs.Get("global_symbol")) function.attrs.Set("global_symbol", String(name));
  IRBuilder& builder = IRBuilder::Current();
  if (auto* module = builder.Top<IRModuleFrameNode>()) {
    module->functions.push_back(BaseFunc(&function));
  } else {
    builder.AddResult(BaseFunc(&function));
  }
}

}  // namespace loopscope::inline builder
