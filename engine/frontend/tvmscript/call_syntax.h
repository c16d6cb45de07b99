#pragma once

#include <algorithm>

#include "frontend/python/syntax_tree.h"

namespace loopscope::inline frontend::tvmscript {

/// The argument of `call` that is at `position` or has one of `keywords`, unevaluated; or null.
inline const python::Expr* FindArgument(const python::Expr& call, size_t position,
                                        std::initializer_list<std::string_view> keywords = {}) {
  for (size_t i = 1; i < call.children.size(); ++i) {
    const python::Expr& argument = call.children[i];
    if (argument.kind != python::Expr::Kind::kKeyword) {
      if (i - 1 == position) return &argument;
    } else if (std::ranges::count(keywords, argument.text) > 0) {
      return argument.children.data();
    }
  }
  return nullptr;
}

}  // namespace loopscope::inline frontend::tvmscript
