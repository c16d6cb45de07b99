#include "object/registry.h"
#include "tests/harness/allocation_counter.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

class PackedFuncTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void SubObjectHoldsAMutableCallable() {
    struct Counter {
      void operator()(PackedArgs args, RetValue* rv) { *rv = total += args[0].As<int>(); }
      int total = 0;
    };
    using Sub = PackedFuncSubObj<Counter>;
    static_assert(std::is_same_v<Sub::TSelf, Sub> &&
                  !std::is_default_constructible_v<PackedFuncObj>);
    const auto object = make_object<Sub>(Counter());
    const PackedFuncObj& base = *object;
    RetValue result;
    base.CallPacked(std::array{PackedValue(2)}, &result);
    base.CallPacked(std::array{PackedValue(3)}, &result);
    QCOMPARE(result.As<int>(), 5);
    QCOMPARE(object->callable_.total, 5);
    QCOMPARE(base.type_index(), TypeIndex::kRuntimePackedFunc);
  }

  void CallableDiesWithTheLastReference() {
    const auto token = std::make_shared<int>();
    PackedFunc function([token](PackedArgs, RetValue*) {});
    PackedFunc copy = function;
    function = nullptr;
    QCOMPARE(token.use_count(), 2);
    copy = nullptr;
    QCOMPARE(token.use_count(), 1);
    VERIFY_FAILS(copy(), "null PackedFunc");
  }

  void ValuesOfEveryKindPassThrough() {
    const PackedFunc echo([](PackedArgs args, RetValue* rv) { *rv = args[0]; });
    int target = 0;
    QCOMPARE(echo(int64_t{1} << 60).As<int64_t>(), int64_t{1} << 60);
    QCOMPARE(echo(true).As<bool>(), true);
    QCOMPARE(echo(3).As<double>(), 3.0);
    QCOMPARE(echo(static_cast<void*>(&target)).As<int*>(), &target);
    QCOMPARE(echo(echo).As<PackedFunc>()(7).As<int>(), 7);
    const RetValue text = echo(std::string(40, 'x'));  // The result outlives the argument.
    QCOMPARE(text.As<std::string>(), std::string(40, 'x'));
  }

  void ArgumentErrorsAreReadable() {
    const PackedFunc scale = PackTyped([](const NDArray&, int, double) { return 1.0; }, "scale");
    const NDArray tensor = Tensor("float32", {1});
    VERIFY_FAILS(scale(tensor, 1),
                 "scale(runtime.NDArray, int, float) -> float takes 3 arguments, but got 2");
    VERIFY_FAILS(scale(tensor, "two", 1.0), "argument 2 must be int, but is str");
    VERIFY_FAILS(scale(tensor, int64_t{1} << 40, 1.0),
                 "argument 2 must be int, but is int 1099511627776");
    VERIFY_FAILS(scale(nullptr, 1, 1.0), "argument 1 must be runtime.NDArray, but is None");
    VERIFY_FAILS(scale(tensor, 1, 1.0).As<NDArray>(), "expected runtime.NDArray, but got float 1");
  }

  void NumbersArriveAlikeWithAndWithoutTheirTypes() {
    const PackedFunc sum =
        PackTyped([](int a, int64_t b, double c) { return a + static_cast<double>(b) + c; }, "sum");
    QCOMPARE(sum(1, int64_t{2}, 0.5).As<double>(), 3.5);
    QCOMPARE(sum(int64_t{1}, 2, 4).As<double>(), 7.0);
    VERIFY_FAILS(sum(1, int64_t{2}), "takes 3 arguments");
    VERIFY_FAILS(sum(0.5, int64_t{2}, 1), "argument 1 must be int");
  }

  void ResultOwnsItsObject() {
    const NDArray tensor = Tensor("float32", {1});
    RetValue first(tensor);
    RetValue second = first;
    first = 1;
    QVERIFY(!tensor->unique());
    second = first;
    QVERIFY(tensor->unique());
  }

  void CallAllocatesNothing() {
    const NDArray tensor = Tensor("float32", {1, 2});
    const std::string name(100, 'n');
    const int64_t at_start = AllocationCount();
    const PackedFunc function =
        PackTyped([](const NDArray& t, std::string_view text,
                     double x) { return t->size() + std::ssize(text) + static_cast<int64_t>(x); },
                  "sum");
    const int64_t before = AllocationCount();
    const auto result = function(tensor, name, 1.0).As<int64_t>();
    QCOMPARE(AllocationCount(), before);
    QCOMPARE(result, 103);
    VERIFY(before > at_start);  // The counter does count.
  }

  void RegistryHoldsEachNameOnce() {
    Registry::RegisterTyped("test.twice", [](int x) { return 2 * x; });
    QCOMPARE(Registry::Get("test.twice")(4).As<int>(), 8);
    QCOMPARE(std::ranges::count(Registry::ListNames(), "test.twice"), 1);
    VERIFY_FAILS(Registry::RegisterTyped("test.twice", [] {}), "already registered");
    QVERIFY(Registry::Remove("test.twice"));
    QVERIFY(!Registry::Get("test.twice"));
  }
};
LOOPSCOPE_TEST(PackedFuncTest);

}  // namespace loopscope::test

#include "packed_func_test.moc"
