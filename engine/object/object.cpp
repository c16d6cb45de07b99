#include "object/object.h"

#include <mutex>
#include <unordered_map>
#include <vector>

#include "support/error.h"

namespace loopscope::inline object {
namespace {

struct TypeInfo {
  std::string key;  // Empty for an index that is reserved but not taken.
  size_t key_hash = 0;
  uint32_t parent = TypeIndex::kRoot;
  uint32_t child_slots = 0;
  uint32_t slots_taken = 0;
  bool can_overflow = true;
  void (*visit_attrs)(const Object*, AttrVisitor*) = nullptr;
};

struct TypeTable {
  TypeTable() : types(TypeIndex::kDynamic) { Name(TypeIndex::kRoot, Object::_type_key); }

  void Name(uint32_t index, const std::string& key) {
    types[index].key = key;
    types[index].key_hash = std::hash<std::string>()(key);
    indices[key] = index;
  }

  TypeInfo& At(uint32_t index) {
    if (index >= types.size() || types[index].key.empty()) {
      throw MisuseError("no type has the index {}", index);
    }
    return types[index];
  }

  // Takes `count` indices from the parent's slots, or else from the end of the table.
  uint32_t Allocate(const std::string& key, uint32_t parent_index, uint32_t count) {
    TypeInfo& parent = At(parent_index);
    if (parent.slots_taken + count <= parent.child_slots) {
      const uint32_t index = parent_index + 1 + parent.slots_taken;
      parent.slots_taken += count;
      return index;
    }
    // An index outside the slots would be missed by any ancestor that only tests its range.
    for (uint32_t above = parent_index; above != TypeIndex::kRoot; above = types[above].parent) {
      if (!types[above].can_overflow) {
        throw MisuseError("{} has no child slot left for {}", types[above].key, key);
      }
    }
    const auto index = static_cast<uint32_t>(types.size());
    types.resize(index + count);
    return index;
  }

  std::mutex mutex;
  std::vector<TypeInfo> types;
  std::unordered_map<std::string, uint32_t> indices;
};

// Never destroyed: static objects of any library may ask for their type while the program exits.
TypeTable& Types() {
  static auto* const table = new TypeTable;
  return *table;
}

}  // namespace

uint32_t Object::GetOrAllocRuntimeTypeIndex(const std::string& key, uint32_t static_tindex,
                                            uint32_t parent_tindex, uint32_t type_child_slots,
                                            bool type_child_slots_can_overflow) {
  TypeTable& table = Types();
  const std::scoped_lock lock(table.mutex);
  if (const auto found = table.indices.find(key); found != table.indices.end()) {
    return found->second;
  }
  uint32_t index = static_tindex;
  if (static_tindex == TypeIndex::kDynamic) {
    index = table.Allocate(key, parent_tindex, type_child_slots + 1);
  } else if (index > TypeIndex::kDynamic || !table.types[index].key.empty()) {
    throw MisuseError("the static type index {} is not free for {}", index, key);
  }
  table.Name(index, key);
  table.types[index].parent = parent_tindex;
  table.types[index].child_slots = type_child_slots;
  table.types[index].can_overflow = type_child_slots_can_overflow;
  return index;
}

std::string Object::TypeIndex2Key(uint32_t tindex) {
  const std::scoped_lock lock(Types().mutex);
  return Types().At(tindex).key;
}

size_t Object::TypeIndex2KeyHash(uint32_t tindex) {
  const std::scoped_lock lock(Types().mutex);
  return Types().At(tindex).key_hash;
}

uint32_t Object::TypeKey2Index(const std::string& key) {
  const std::scoped_lock lock(Types().mutex);
  const auto found = Types().indices.find(key);
  if (found == Types().indices.end()) throw MisuseError("no type has the key {}", key);
  return found->second;
}

void Object::Destroy() {
  if (deleter_ != nullptr) deleter_(this);
}

bool Object::DerivesFrom(uint32_t ancestor) const {
  const std::scoped_lock lock(Types().mutex);
  uint32_t index = type_index_;
  while (index > ancestor) index = Types().types[index].parent;
  return index == ancestor;
}

void Object::SetReflection(uint32_t tindex, FVisitAttrs visit) {
  const std::scoped_lock lock(Types().mutex);
  Types().At(tindex).visit_attrs = visit;
}

void VisitAttrsOf(const Object& object, AttrVisitor* visitor) {
  std::unique_lock lock(Types().mutex);
  const auto visit = Types().At(object.type_index()).visit_attrs;
  lock.unlock();
  if (visit != nullptr) visit(&object, visitor);
}

}  // namespace loopscope::inline object
