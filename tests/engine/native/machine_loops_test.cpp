#include <random>

#include "native/loops/source_loops.h"
#include "tests/harness/native_programs.h"

namespace loopscope::test {

class MachineLoopsTest : public QObject {
  Q_OBJECT

  using Flow = native::Instruction::Flow;

  // Whether `to` can be reached from `from` in at least one step, without passing `avoided`.
  static bool Reaches(const native::FlowGraph& graph, size_t from, size_t to,
                      size_t avoided = SIZE_MAX) {
    std::set<size_t> seen;
    for (std::vector<size_t> pending{from}; !pending.empty();) {
      const size_t block = pending.back();
      pending.pop_back();
      for (const size_t next : graph[block].successors) {
        if (next != avoided && seen.insert(next).second) pending.push_back(next);
      }
    }
    return seen.contains(to);
  }

  // "depth:versions" for each loop of some machine code.
  static std::vector<std::string> LoopsOf(const char* hexadecimal) {
    const std::unique_ptr<native::BinaryTools> tools = native::LoadBinaryTools();
    native::Callees callees(*tools, nullptr);
    const native::MachineFunction function(
        tools->Decode(QByteArray::fromHex(hexadecimal).toStdString(), 0x1000, true), callees);
    std::vector<native::LoopContent> contents;
    contents.reserve(function.nest.loops.size());
    for (int loop = 0; loop < std::ssize(function.nest.loops); ++loop)
      contents.emplace_back(function, loop, callees);
    const std::vector<native::InlineStack> no_lines(function.code.size());
    std::vector<std::string> loops;
    for (const auto& loop : native::SourceLoops(function, no_lines, contents, nullptr).loops)
      loops.push_back(
          fmt::format("{}:{}", function.nest.loops[loop.versions[0]].depth, loop.versions.size()));
    return loops;
  }

 private Q_SLOTS:
  void LoopsAreExactlyTheCyclesOfRandomGraphs() {
    std::mt19937 random(18);
    for (int round = 0; round < 500; ++round) {
      std::vector<native::Instruction> code(2 + random() % 14);
      for (uint64_t address = 0; native::Instruction & one : code) {
        one = {address++, 1,
               std::array{Flow::kNext, Flow::kBranch, Flow::kBranch, Flow::kJump,
                          Flow::kLeave}[random() % 5]};
        if (one.flow == Flow::kBranch || one.flow == Flow::kJump)
          one.target = random() % code.size();
      }
      const native::FlowGraph graph(code);
      const native::LoopNest nest(graph);
      for (native::BlockId block = 0; block < graph.size(); ++block)
        QCOMPARE(nest.innermost[block] != native::kNoLoop, Reaches(graph, block, block));
      for (int id = 0; id < std::ssize(nest.loops); ++id) {
        const native::LoopNest::Loop& loop = nest.loops[id];
        for (const native::BlockId block : loop.blocks) {
          QVERIFY(Reaches(graph, block, loop.header) && Reaches(graph, loop.header, block));
          QVERIFY(nest.Holds(id, block) && nest.Holds(loop.parent, block));
          // In an outermost loop, a cycle that avoids the header is an inner loop.
          if (loop.depth == 0)
            QCOMPARE(nest.innermost[block] != id, Reaches(graph, block, block, loop.header));
        }
      }
    }
  }

  void ABackwardJumpFromARarePathIsNoLoop() {
    NEEDS_BINARY_TOOLS();
    // test edi, edi; jz rare; back: ret; rare: inc eax; jmp back
    QCOMPARE(LoopsOf("85ff 7401 c3 ffc0 ebfb"), std::vector<std::string>());
  }

  void ASwitchClosesTheLoopAroundIt() {
    NEEDS_BINARY_TOOLS();
    // top: jmp [8 * rax]; nop; inc eax; jmp top; ret
    QCOMPARE(LoopsOf("ff24c500000000 90 ffc0 ebf4 c3"), std::vector<std::string>{"0:1"});
    // The same through a pointer in an object, which is a tail call.
    QCOMPARE(LoopsOf("ff6010 ffc0 ebf9 c3"), std::vector<std::string>());
  }

  void AnOuterLoopMayJumpStraightToTheTopOfItsInnerOne() {
    NEEDS_BINARY_TOOLS();
    // top: inc eax; cmp eax, edx; jne top; xor eax, eax; dec ecx; jne top; ret
    QCOMPARE(LoopsOf("ffc0 39d0 75fa 31c0 ffc9 75f4 c3"), (std::vector<std::string>{"0:1", "1:1"}));
    // With xor esi, esi in its place, the first jump is a `continue`.
    QCOMPARE(LoopsOf("ffc0 39d0 75fa 31f6 ffc9 75f4 c3"), std::vector<std::string>{"0:1"});
  }

  void ARemainderGoesOnCountingAndAnotherLoopStartsAfresh() {
    NEEDS_BINARY_TOOLS();
    // mulps; add rax, 4; cmp rax, rdx; jne. Then the same with mulss, and a step of 1.
    const std::string vector = "0f59c1 4883c004 4839d0 75f4";
    const std::string scalar = "f30f59c1 4883c001 4839f0 75f3 c3";
    QCOMPARE(LoopsOf((vector + scalar).c_str()), std::vector<std::string>{"0:2"});
    QCOMPARE(LoopsOf((vector + "31c0" + scalar).c_str()), (std::vector<std::string>{"0:1", "0:1"}));
    // lea rsi, [rdx + rax]; add rsi, 2 in the second loop does not make rsi a counter.
    QCOMPARE(
        LoopsOf((vector + "31c0 f30f59c1 488d3402 4883c602 4883c001 4883fe01 75ea c3").c_str()),
        (std::vector<std::string>{"0:1", "0:1"}));
  }
};

LOOPSCOPE_TEST(MachineLoopsTest);

}  // namespace loopscope::test

#include "machine_loops_test.moc"
