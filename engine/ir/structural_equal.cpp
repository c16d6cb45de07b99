#include "ir/structural_equal.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_map>

#include "ir/graph.h"

namespace loopscope::inline ir {
namespace {

class Comparer {
 public:
  using Difference = std::optional<std::string>;

  Difference Compare(const ObjectRef& a, const ObjectRef& b) {
    if (!a || !b) return Differs(a != b);
    if (a->type_index() != b->type_index()) return Differs(true);
    const bool named = a.As<VarNode>() != nullptr || a.As<BufferNode>() != nullptr ||
                       a.As<GraphVarNode>() != nullptr;
    if (named) {
      const auto [forward, a_is_new] = partner_of_a_.emplace(a.get(), b.get());
      const bool b_is_new = partner_of_b_.emplace(b.get(), a.get()).second;
      if (!a_is_new || !b_is_new) return Differs(a_is_new || forward->second != b.get());
    }
    if (const auto* tensor = a.As<NDArrayNode>()) {
      if (!std::ranges::equal(tensor->bytes(), b.As<NDArrayNode>()->bytes())) return Differs(true);
    }
    return CompareAttrs(Attrs(a, named), Attrs(b, named));
  }

 private:
  static Difference Differs(bool differs) { return differs ? Difference("") : std::nullopt; }

  static std::vector<Attr> Attrs(const ObjectRef& object, bool named) {
    std::vector<Attr> attrs = ListAttrs(*object);
    if (object.As<MapNode>() != nullptr) {
      std::ranges::sort(attrs, {}, &Attr::key);
    } else {
      std::erase_if(attrs, [&](const Attr& attr) {
        return attr.key == "origin" || attr.key == "position" || (named && attr.key == "name");
      });
    }
    return attrs;
  }

  Difference CompareAttrs(const std::vector<Attr>& a, const std::vector<Attr>& b) {
    if (a.size() != b.size()) return ".size()";
    for (size_t i = 0; i < a.size(); ++i) {
      const Difference inner = a[i].key == b[i].key ? CompareValues(a[i].value, b[i].value) : "";
      if (inner) return "." + a[i].key + *inner;
    }
    return std::nullopt;
  }

  Difference CompareValues(const AttrValue& a, const AttrValue& b) {
    if (const auto* object = std::get_if<ObjectRef>(&a))
      return Compare(*object, std::get<ObjectRef>(b));
    if (const auto* real = std::get_if<double>(&a)) {
      const double other = std::get<double>(b);
      return Differs(std::bit_cast<uint64_t>(*real) != std::bit_cast<uint64_t>(other) &&
                     !(std::isnan(*real) && std::isnan(other)));
    }
    return Differs(a != b);
  }

  std::unordered_map<const Object*, const Object*> partner_of_a_;
  std::unordered_map<const Object*, const Object*> partner_of_b_;
};

}  // namespace

std::optional<std::string> FirstDifference(const ObjectRef& a, const ObjectRef& b) {
  return Comparer().Compare(a, b);
}

}  // namespace loopscope::inline ir
