#pragma once

#include <algorithm>
#include <initializer_list>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "object/ref.h"

namespace loopscope::inline object {

struct StringNode : Object {
  explicit StringNode(std::string text) : text(std::move(text)) {}
  std::string text;

  static constexpr uint32_t _type_index = TypeIndex::kRuntimeString;
  LOOPSCOPE_FINAL_OBJECT("runtime.String", StringNode, Object);
};

/// Immutable text as an object. Unlike other references, two strings are equal by content.
class String : public Ref<StringNode> {
 public:
  String() = default;
  String(std::string text) : Ref(make_object<StringNode>(std::move(text))) {}
  String(const char* text) : String(std::string(text)) {}

  std::string_view view() const { return *this ? get()->text : std::string_view(); }
  std::string str() const { return std::string(view()); }
  friend bool operator==(const String& a, const String& b) { return a.view() == b.view(); }
};

struct ArrayNode : Object {
  std::vector<ObjectRef> items;

  static constexpr uint32_t _type_index = TypeIndex::kRuntimeArray;
  LOOPSCOPE_FINAL_OBJECT("Array", ArrayNode, Object);
};

struct MapNode : Object {
  std::vector<std::pair<ObjectRef, ObjectRef>> entries;

  static constexpr uint32_t _type_index = TypeIndex::kRuntimeMap;
  LOOPSCOPE_FINAL_OBJECT("Map", MapNode, Object);
};

/// A container that behaves as a value: copies share one node until one of them is changed.
template <class Node>
class CopyOnWrite : public Ref<Node> {
 protected:
  CopyOnWrite() : Ref<Node>(Empty()) {}

  Node& Writable() {
    if (!this->get()->unique()) static_cast<ObjectRef&>(*this) = make_object<Node>(**this);
    return static_cast<Node&>(*this->object_);
  }

 private:
  static const Ref<Node>& Empty() {
    static const Ref<Node> empty = make_object<Node>();
    return empty;
  }
};

/// A sequence of references of type `T`.
template <class T>
class Array : public CopyOnWrite<ArrayNode> {
 public:
  class Iterator {
   public:
    using value_type = T;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    explicit Iterator(const ObjectRef* item) : item_(item) {}
    T operator*() const { return UncheckedDowncast<T>(*item_); }
    Iterator& operator++() {
      ++item_;
      return *this;
    }
    Iterator operator++(int) { return Iterator(item_++); }
    bool operator==(const Iterator&) const = default;

   private:
    const ObjectRef* item_ = nullptr;
  };

  Array() = default;
  Array(std::initializer_list<T> items) { Writable().items.assign(items.begin(), items.end()); }

  size_t size() const { return get()->items.size(); }
  bool empty() const { return size() == 0; }
  T operator[](size_t index) const { return UncheckedDowncast<T>(get()->items.at(index)); }
  T back() const { return (*this)[size() - 1]; }
  Iterator begin() const { return Iterator(get()->items.data()); }
  Iterator end() const { return Iterator(get()->items.data() + size()); }

  void push_back(T item) { Writable().items.push_back(std::move(item)); }
  void Set(size_t index, T item) { Writable().items.at(index) = std::move(item); }
};

/// A small dictionary that keeps the order of insertion. Look-up is linear.
template <class Key, class Value>
class Map : public CopyOnWrite<MapNode> {
 public:
  Map() = default;
  Map(std::initializer_list<std::pair<Key, Value>> entries) {
    for (const auto& [key, value] : entries) Set(key, value);
  }

  size_t size() const { return get()->entries.size(); }
  bool empty() const { return size() == 0; }

  /// The value of `key`, or a null reference.
  Value Get(const Key& key) const {
    const size_t index = Find(key);
    return index < size() ? UncheckedDowncast<Value>(get()->entries[index].second) : Value();
  }

  void Set(const Key& key, Value value) {
    const size_t index = Find(key);
    auto& entries = Writable().entries;
    if (index == entries.size()) entries.emplace_back(key, nullptr);
    entries[index].second = std::move(value);
  }

  std::vector<std::pair<Key, Value>> items() const {
    std::vector<std::pair<Key, Value>> result;
    for (const auto& [key, value] : get()->entries) {
      result.emplace_back(UncheckedDowncast<Key>(key), UncheckedDowncast<Value>(value));
    }
    return result;
  }

 private:
  size_t Find(const Key& key) const {
    const auto& entries = get()->entries;
    const auto has_key = [&](const auto& entry) {
      return UncheckedDowncast<Key>(entry.first) == key;
    };
    return std::ranges::find_if(entries, has_key) - entries.begin();
  }
};

}  // namespace loopscope::inline object
