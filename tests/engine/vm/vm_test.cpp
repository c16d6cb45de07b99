#include "tests/engine/vm/disassemble.h"
#include "tests/harness/harness.h"
#include "vm/builtins.h"
#include "vm/compiler.h"
#include "vm/release_registers.h"
#include "vm/virtual_machine.h"

namespace loopscope::test {

template <int kKind>
struct CountedExtension : VMExtensionNode {
  static Ref<CountedExtension> Create() { return make_object<CountedExtension>(); }
  CountedExtension() { ++alive; }
  CountedExtension(const CountedExtension&) = delete;
  CountedExtension& operator=(const CountedExtension&) = delete;
  ~CountedExtension() { --alive; }

  static inline int alive = 0;
  LOOPSCOPE_FINAL_OBJECT(kKind == 0 ? "test.First" : "test.Second", CountedExtension,
                         VMExtensionNode);
};

class VmTest : public QObject {
  Q_OBJECT

  // A VM for `main(x, flag)` with this body, in a module that has a few kernels.
  static std::unique_ptr<VirtualMachine> Machine(const std::string& body) {
    const Entry entry = Read(R"(Vector = R.Tensor((2,), "float32")
@I.ir_module
class M:
    @T.prim_func
    def inc(A: T.Buffer(2), B: T.Buffer(2)):
        for i in range(2): B[i] = A[i] + 1.0
    @T.prim_func
    def split(A: T.Buffer(2), B: T.Buffer(1), C: T.Buffer(1)):
        B[0] = A[0]
        C[0] = A[1]
    @T.prim_func
    def count(B: T.Buffer(("m",)), n: T.int64):
        for i in range(m): B[i] = i + n
    @R.function
    def twice(x: Vector):
        return R.call_tir(M.inc, R.call_tir(M.inc, x, Vector), Vector)
    @R.function
    def main(x: R.Tensor(("n",), "float32"), flag: R.Tensor((), "bool")):
)" + body)
                            .FindEntry("main");
    const auto executable = std::make_shared<Executable>(
        ReleaseRegisters(CompileToBytecode(entry.module, entry.function)));
    return std::make_unique<VirtualMachine>(executable, [&](size_t index) {
      return Backends()
          .reference()
          .Compile(executable->functions[index].kernel, Checks::kOn)
          ->function();
    });
  }

  static RetValue Call(VirtualMachine& vm, bool flag = true,
                       const NDArray& x = Tensor("float32", {1, 2})) {
    const NDArray condition = MakeTensor({}, DataType::Bool(), std::array{flag ? 1.0 : 0.0});
    return vm.Run(std::array{PackedValue(x), PackedValue(condition)});
  }

 private Q_SLOTS:
  void OperandKeepsKindAndSign() {
    static_assert(sizeof(Operand) == 8);
    for (const int64_t value : {int64_t{0}, int64_t{-1}, Operand::kMaxValue, -Operand::kMaxValue}) {
      const Operand operand(Operand::Kind::kConstant, value);
      VERIFY(operand.kind() == Operand::Kind::kConstant);
      VERIFY(operand.value() == value);
    }
  }

  void BytecodeAllocatesCallsAndReleases() {
    QCOMPARE(Disassemble(
                 Machine("        return R.call_tir(M.inc, R.call_tir(M.inc, x, Vector), Vector)")
                     ->executable()),
             R"(main:
  r2 = vm.builtin.extent_of(r0, 0)
  _ = vm.builtin.check_tensor(r0, c0, c1, r2)
  r2 = vm.builtin.null_value()
  _ = vm.builtin.check_tensor(r1, c2, c3)
  r3 = vm.builtin.alloc_tensor(vm, c4, 2)
  _ = inc(r0, r3)
  r4 = vm.builtin.alloc_tensor(vm, c5, 2)
  _ = inc(r3, r4)
  r3 = vm.builtin.null_value()
  ret r4
)");
  }

  void ConditionalRunsOneBranch() {
    const auto vm = Machine(R"(
        y = R.call_tir(M.inc, x, Vector)
        if flag:
            z = M.twice(y)
        else:
            z = R.const([7.0, 8.0])
        return R.call_tir(M.inc, z, Vector))");
    QCOMPARE(Values(Call(*vm, true).As<NDArray>()), (Numbers{5, 6}));
    QCOMPARE(Values(Call(*vm, false).As<NDArray>()), (Numbers{8, 9}));
  }

  void TuplesAreMadeAndTakenApart() {
    const auto vm = Machine(R"(
        pair = R.call_tir(M.split, x, [R.Tensor((1,), "float32"), R.Tensor((1,), "float32")])
        return (pair[1], pair))");
    const auto result = Call(*vm).As<Ref<VMTupleNode>>();
    QCOMPARE(Values(result->fields[0].As<NDArray>()), Numbers{2});
    QCOMPARE(Values(result->fields[1].As<Ref<VMTupleNode>>()->fields[0].As<NDArray>()), Numbers{1});
  }

  void SizesAreComputedAtRunTime() {
    const auto vm = Machine(
        "        return R.call_tir(M.count, (), R.Tensor((n * 2 - 1,), 'float32'), "
        "tir_vars=R.shape([n]))");
    QCOMPARE(Values(Call(*vm).As<NDArray>()), (Numbers{2, 3, 4}));
    QCOMPARE(Values(Call(*vm, true, Tensor("float32", {0})).As<NDArray>()), Numbers{1});
  }

  void ErrorsGetTheLineOfTheirCall() {
    const auto vm = Machine("        y = R.call_tir(M.inc, x, Vector)\n        return y");
    VERIFY_FAILS(Call(*vm, true, Tensor("int32", {1, 2})),
                 "18:5: the parameter x of main must be float32[2], but is int32[2]");
    VERIFY_FAILS(Call(*vm, true, Tensor("float32", {1})),
                 "19:9: inc expects A: float32[2], but is given float32[1]");
    VERIFY_FAILS(Call(*Machine("        return M.main(x, flag)")), "may recurse without end");
  }

  void PoolReusesMemoryWithinAndBetweenRuns() {
    const auto vm = Machine("        return M.twice(M.twice(M.twice(x)))");
    Call(*vm);
    QCOMPARE(vm->pool()->fresh_blocks(), 3);  // For six tensors.
    QCOMPARE(Values(Call(*vm).As<NDArray>()), (Numbers{7, 8}));
    QCOMPARE(vm->pool()->fresh_blocks(), 3);
  }

  void InstrumentSeesEachCallAndCanSkipIt() {
    const auto vm = Machine("        return M.twice(x)");
    std::string log;
    bool skip = false;
    vm->SetInstrument(PackedFunc([&](PackedArgs args, RetValue* rv) {
      const auto name = args[VirtualMachine::kName].As<std::string>();
      if (name.starts_with("vm.") || !args[VirtualMachine::kFunction].Is<PackedFunc>()) return;
      log += fmt::format("{}{}/{}{} ", args[VirtualMachine::kIsBefore].As<bool>() ? '<' : '>', name,
                         args.size() - VirtualMachine::kFirstArgument,
                         args[VirtualMachine::kResult].Is<NDArray>() ? "=" : "");
      if (skip) *rv = static_cast<int>(VirtualMachine::InstrumentAction::kSkip);
    }));
    Call(*vm);
    QCOMPARE(std::exchange(log, ""), "<twice/1 <inc/2 >inc/2 <inc/2 >inc/2 >twice/1= ");
    skip = true;
    QCOMPARE(Call(*vm).value().Describe(), "None");
    QCOMPARE(log, "<twice/1 ");
  }

  void ExtensionIsMadeOnRequestOncePerTypeAndVm() {
    using First = CountedExtension<0>;
    using Second = CountedExtension<1>;
    QCOMPARE(VMExtensionNode::_type_key, "runtime.VMExtension");
    auto vm = Machine("        return x");
    const auto other = Machine("        return x");
    QCOMPARE(First::alive, 0);
    const First* first = vm->GetOrCreateExtension<First>().get();
    VERIFY(vm->GetOrCreateExtension<First>().get() == first);
    QVERIFY(first->IsInstance<VMExtensionNode>());
    VERIFY(other->GetOrCreateExtension<First>().get() != first);
    vm->GetOrCreateExtension<Second>();
    VERIFY(First::alive == 2);
    VERIFY(Second::alive == 1);
    vm.reset();
    VERIFY(First::alive == 1);
    VERIFY(Second::alive == 0);
  }
};
LOOPSCOPE_TEST(VmTest);

}  // namespace loopscope::test

#include "vm_test.moc"
