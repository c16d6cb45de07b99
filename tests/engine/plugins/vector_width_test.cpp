#include "native/loops/vector_width.h"

#include "tests/harness/harness.h"

namespace loopscope::test {

class VectorWidthTest : public QObject {
  Q_OBJECT

  // -1 if the instructions do not tell. Each is a mnemonic, a space and the operands.
  static int BitsOf(const std::vector<std::string_view>& instructions) {
    native::VectorWidth width;
    for (const std::string_view text : instructions)
      width.Add(text.substr(0, text.find(' ')), text.substr(text.find(' ') + 1));
    return width.bits().value_or(-1);
  }

 private Q_SLOTS:
  void ItReadsAArch64() {
    QCOMPARE(BitsOf({"ldr q0, [x8]", "fmla v1.4s, v0.4s, v2.s[0]"}), 128);
    QCOMPARE(BitsOf({"fadd v1.2s, v0.2s, v2.2s"}), 64);
    QCOMPARE(BitsOf({"sdot v0.4s, v1.16b, v2.16b"}), 128);
    QCOMPARE(BitsOf({"sub v0.8h, v1.8h, v2.8h"}), 128);
    QCOMPARE(BitsOf({"fmul z0.s, p0/m, z0.s, z1.s"}), 128);
    QCOMPARE(BitsOf({"ld1 { v0.4s, v1.4s }, [x0]", "stp q0, q1, [x1]"}), 128);
    // Scalar code clears and saves whole registers too, and may multiply by one lane.
    QCOMPARE(BitsOf({"movi v0.2d, #0", "str q1, [sp]", "fmadd s0, s1, s2, s0"}), 0);
    QCOMPARE(BitsOf({"fmul s0, s1, v2.s[1]"}), 0);
    QCOMPARE(BitsOf({"ldr s0, [x8, x9, lsl #2]"}), 0);
    QCOMPARE(BitsOf({"add x8, x8, #4", "sub sp, sp, #16", "cmp x8, x9"}), -1);
  }

  void NoRegisterOfX86IsTakenForOneOfAArch64() {
    QCOMPARE(BitsOf({"add dl, 1", "sub si, 1", "stosq qword ptr es:[rdi], rax", "add r8d, 1"}), -1);
    QCOMPARE(BitsOf({"vaddps ymm0, ymm1, ymm2"}), 256);
  }

  void MachineCodeKnowsItsVectorWidth() {
    const auto widest = [](const char* body) {
      const PrimFunc kernel = ReadKernel(KernelText("A: T.Buffer(4096)", body));
      return std::ranges::max(Backends()
                                  .Load("llvm")
                                  .backend->Compile(kernel, Checks::kOff)
                                  ->Listings()
                                  .back()
                                  .vector_bits);
    };
    QCOMPARE(widest("for i in T.vectorized(4): A[i] = A[i] * A[i]"), 128);
    // The time goes to one scalar call for each lane.
    QCOMPARE(widest("for i in T.vectorized(8): A[i] = T.exp(A[i] * 0.5) + 1.0"), 0);
    QCOMPARE(widest("for i in range(4095): A[i + 1] = A[i] * A[i + 1]"), 0);
  }
};
LOOPSCOPE_TEST(VectorWidthTest);

}  // namespace loopscope::test

#include "vector_width_test.moc"
