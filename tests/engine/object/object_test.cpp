#include <thread>

#include "object/containers.h"
#include "object/reflection.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

struct Animal : Object {
  static constexpr uint32_t _type_child_slots = 2;
  LOOPSCOPE_BASE_OBJECT("test.Animal", Animal, Object);
};
struct Cat : Animal {
  LOOPSCOPE_FINAL_OBJECT("test.Cat", Cat, Animal);
};
struct Dog : Animal {
  std::string name = "dog";
  int legs = 4;
  DataType dtype = DataType::Float(16);
  ObjectRef toy;

  void VisitAttrs(AttrVisitor* v) const { LOOPSCOPE_VISIT(v, name, legs, dtype, toy); }
  LOOPSCOPE_FINAL_OBJECT("test.Dog", Dog, Animal);
};
// The slots are full by now.
struct Bird : Animal {
  static constexpr uint32_t _type_child_slots = 0;
  LOOPSCOPE_BASE_OBJECT("test.Bird", Bird, Animal);
};
struct Owl : Bird {
  LOOPSCOPE_FINAL_OBJECT("test.Owl", Owl, Bird);
};

// Opens up the protected members.
struct Probe : Object {
  using Object::DecRef;
  using Object::deleter_;
  using Object::GetOrAllocRuntimeTypeIndex;
  using Object::IncRef;
  using Object::ref_counter_;
  int deletions = 0;
};

class ObjectTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void BaseHasTheDocumentedConstants() {
    static_assert(!Object::_type_final && Object::_type_child_slots == 0 &&
                  Object::_type_child_slots_can_overflow);
    static_assert(Object::_type_has_method_visit_attrs && !Object::_type_has_method_sequal_reduce &&
                  !Object::_type_has_method_shash_reduce);
    static_assert(Object::_type_index == TypeIndex::kDynamic &&
                  std::is_same_v<Object::RefCounterType, std::atomic<int32_t>>);
    QCOMPARE(Object::TypeIndex2Key(Object::RuntimeTypeIndex()), "runtime.Object");
    QCOMPARE(Object::_GetOrAllocRuntimeTypeIndex(), TypeIndex::kRoot);
  }

  void KeysIndicesAndHashesAgree() {
    const ObjectRef cat = make_object<Cat>();
    QCOMPARE(cat->GetTypeKey(), "test.Cat");
    QCOMPARE(Object::TypeKey2Index("test.Cat"), cat->type_index());
    QCOMPARE(cat->GetTypeKeyHash(), std::hash<std::string>()("test.Cat"));
    QCOMPARE(Object::TypeIndex2KeyHash(Dog::RuntimeTypeIndex()),
             std::hash<std::string>()("test.Dog"));
    VERIFY_FAILS(Object::TypeKey2Index("test.Unicorn"), "no type has the key test.Unicorn");
    VERIFY_FAILS(Object::TypeIndex2Key(1'000'000), "no type has the index");
  }

  void StaticIndicesAreFixed() {
    QCOMPARE(Object::TypeKey2Index("runtime.PackedFunc"), TypeIndex::kRuntimePackedFunc);
    VERIFY_FAILS(
        Probe::GetOrAllocRuntimeTypeIndex("test.Thief", TypeIndex::kRuntimeString, 0, 0, true),
        "is not free");
  }

  void ChildrenFillSlotsAndThenOverflow() {
    const uint32_t base = Animal::RuntimeTypeIndex();
    QCOMPARE(Cat::RuntimeTypeIndex(), base + 1);
    QCOMPARE(Dog::RuntimeTypeIndex(), base + 2);
    VERIFY(Bird::RuntimeTypeIndex() > base + 2);
    const ObjectRef owl = make_object<Owl>();
    QVERIFY(owl->IsInstance<Object>());
    QVERIFY(owl->IsInstance<Animal>());
    QVERIFY(owl->IsInstance<Bird>());
    QVERIFY(!owl->IsInstance<Cat>());
    QVERIFY(make_object<Cat>()->IsInstance<Animal>());
    QVERIFY(!make_object<Cat>()->IsInstance<Bird>());
    QVERIFY(!String("text")->IsInstance<Animal>());
  }

  void ClosedTypeRefusesOverflow() {
    const auto declare = [](const char* key, uint32_t parent, uint32_t room, bool overflow) {
      return Probe::GetOrAllocRuntimeTypeIndex(key, TypeIndex::kDynamic, parent, room, overflow);
    };
    const uint32_t closed = declare("test.Closed", TypeIndex::kRoot, 1, false);
    const uint32_t child = declare("test.First", closed, 0, true);
    QCOMPARE(declare("test.First", closed, 0, true), child);
    VERIFY_FAILS(declare("test.Second", closed, 0, true), "test.Closed has no child slot left");
    VERIFY_FAILS(declare("test.Grandchild", child, 0, true), "test.Closed has no child slot left");
  }

  void DeleterRunsOnceAtZero() {
    Probe probe;
    probe.IncRef();
    probe.DecRef();  // With no deleter, nothing happens.
    probe.deleter_ = [](Object* self) { ++static_cast<Probe*>(self)->deletions; };
    {
      const ObjectRef first(&probe);
      QVERIFY(probe.unique());
      const std::vector<ObjectRef> more(2, first);
      QVERIFY(!probe.unique());
      QCOMPARE(probe.deletions, 0);
    }
    QCOMPARE(probe.deletions, 1);
  }

  void CopiesDoNotShareCountOrDeleter() {
    Probe original;
    original.IncRef();
    original.deleter_ = [](Object* /*self*/) {};
    Probe copy(original);
    VERIFY(copy.ref_counter_ == 0);
    QVERIFY(copy.deleter_ == nullptr);
    original = copy;
    original = Probe();
    VERIFY(original.ref_counter_ == 1);
    QVERIFY(original.deleter_ != nullptr);
  }

  void CountIsAtomic() {
    const ObjectRef shared = make_object<Cat>();
    const auto churn = [&] {
      for (int i = 0; i < 200; ++i) const std::vector<ObjectRef> copies(500, shared);
    };
    {
      const std::jthread a(churn);
      const std::jthread b(churn);
    }
    QVERIFY(shared->unique());
  }

  void ReflectionListsFieldsOfTheOwnType() {
    const ObjectRef dog = make_object<Dog>();
    const std::vector<Attr> attrs = ListAttrs(*dog);
    QCOMPARE(attrs.size(), 4);
    QCOMPARE(attrs[1].key, "legs");
    QCOMPARE(std::get<int64_t>(attrs[1].value), 4);
    QCOMPARE(std::get<std::string>(attrs[2].value), "float16");
    QVERIFY(!std::get<ObjectRef>(attrs[3].value));
  }

  void DowncastChecks() {
    VERIFY_FAILS(Downcast<Ref<Dog>>(make_object<Cat>()), "expected test.Dog, but got test.Cat");
  }

  void ContainersAreValues() {
    const Array<String> first{"a"};
    Array<String> second = first;
    second.push_back("b");
    second.Set(0, "c");
    VERIFY(first.size() == 1);
    VERIFY(first[0].view() == "a");
    VERIFY(second[0].view() == "c");
    const Map<String, String> map{{"z", "1"}, {"a", "2"}, {"z", "3"}};
    VERIFY(map.size() == 2);
    VERIFY(map.Get("z").view() == "3");
    QVERIFY(!map.Get("q"));
    QCOMPARE(map.items()[0].first.str(), "z");
  }
};
LOOPSCOPE_TEST(ObjectTest);

}  // namespace loopscope::test

#include "object_test.moc"
