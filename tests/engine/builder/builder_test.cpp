#include <thread>

#include "builder/module_frame.h"
#include "builder/relax.h"
#include "builder/tir.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

class BuilderTest : public QObject {
  Q_OBJECT

  static Buffer Vector(const char* name) {
    return MakeBuffer(name, {IntImm(4)}, DataType::Float(32));
  }
  static Stmt BodyOf(const IRBuilder& builder) {
    return Downcast<PrimFunc>(builder.results()[0])->body;
  }

 private Q_SLOTS:
  void FramesHaveTheDocumentedKeys() {
    QCOMPARE(IRBuilderFrameNode::_type_key, "script.ir_builder.IRBuilderFrame");
    QCOMPARE(TIRFrameNode::_type_key, "script.ir_builder.tir.TIRFrame");
    const ObjectRef frame = tir::AllocateConst("c", Tensor("int8", {1}), {IntImm(1)});
    QCOMPARE(frame->GetTypeKey(), "script.ir_builder.tir.AllocateConstFrame");
    QVERIFY(frame->IsInstance<TIRFrameNode>());
    QVERIFY(frame->IsInstance<IRBuilderFrameNode>());
    QVERIFY(!frame->IsInstance<RelaxFrameNode>());
    VERIFY(frame->type_index() - TIRFrameNode::RuntimeTypeIndex() <=
           TIRFrameNode::_type_child_slots);
  }

  void CallbacksRunLastAddedFirstBeforeThePop() {
    const IRBuilder builder;
    std::string order;
    const auto function = tir::Function("f");
    {
      const With entered(function);
      function->AddCallback([&] { order += "first" + std::to_string(builder.frames().size()); });
      function->AddCallback([&] { order += "second,"; });
      QCOMPARE(order, "");
    }
    QCOMPARE(order, "second,first1");
    QVERIFY(function->callbacks.empty());
    QVERIFY(builder.frames().empty());
  }

  void CallbackAttachesToTheTopFrame() {
    const IRBuilder builder;
    const auto outer = tir::Function("f");
    VERIFY_FAILS(outer->AddCallback([] {}), "needs an open frame");
    const With function(outer);
    const With block(tir::Block("b"));
    outer->AddCallback([] {});
    QVERIFY(outer->callbacks.empty());
    VERIFY(block->callbacks.size() == 1);
  }

  void AllocateConstWrapsItsBody() {
    const IRBuilder builder;
    const auto frame = tir::AllocateConst("c", Tensor("float32", {1, 2, 3, 4}),
                                          {IntImm(2), IntImm(2)}, {{"note", String("x")}});
    {
      const With function(tir::Function("f"));
      const With constant(frame);
      tir::Evaluate(IntImm(0));
    }
    const auto node = Downcast<Ref<AllocateConstNode>>(BodyOf(builder));
    VERIFY(node->buffer_var == frame->buffer_var);
    QVERIFY(node->buffer_var->dtype.is_handle());
    VERIFY(node->dtype == DataType::Float(32));
    VERIFY(node->extents.size() == 2);
    QVERIFY(node->annotations.Get("note"));
    VERIFY(node->data->shape() == (Shape{2, 2}));
    VERIFY(frame->stmts.size() == 1);
    VERIFY(node->body == frame->stmts[0]);
    std::vector<std::string> keys;
    for (const Attr& attr : ListAttrs(*frame)) keys.push_back(attr.key);
    QCOMPARE(keys, (std::vector<std::string>{"dtype", "extents", "annotations", "data",
                                             "buffer_var", "stmts"}));
  }

  void AllocateConstAcceptsAMismatch() {
    VERIFY(tir::AllocateConst("c", Tensor("int8", {1, 2}), {IntImm(100)})->data->shape() ==
           Shape{2});
  }

  void FlatFrameEnclosesTheRestOfItsParent() {
    const IRBuilder builder;
    {
      const With function(tir::Function("f"));
      EnterUntilParentExits(tir::Let("x", IntImm(1)));
      EnterUntilParentExits(tir::Let("y", IntImm(2)));
      tir::Evaluate(IntImm(0));
    }
    QVERIFY(BodyOf(builder).As<LetStmtNode>()->body.As<LetStmtNode>()->body.As<EvaluateNode>() !=
            nullptr);
    QCOMPARE(builder.tree().nodes[2].parent, 1);
    std::string events;
    for (const BuilderEvent& event : builder.tree().events)
      events += fmt::format("{}{} ", "<>c"[static_cast<int>(event.kind)], event.frame);
    QCOMPARE(events, "<0 <1 <2 c0 c1 >2 >1 >0 ");
  }

  void UnwindingAbandonsFrames() {
    const IRBuilder builder;
    bool called = false;
    const auto fail = [&] {
      const With function(tir::Function("f"));
      function->AddCallback([&] { called = true; });
      EnterUntilParentExits(tir::Let("x", IntImm(1)));
      const With branch(tir::If(BoolImm(true)));  // Its own exit would throw too.
      throw InputError("the first error");
    };
    VERIFY_FAILS(fail(), "the first error");
    QVERIFY(!called);
    QVERIFY(builder.frames().empty());
    QVERIFY(builder.results().empty());
  }

  void ThrowingCallbackLeavesTheStackEmpty() {
    const IRBuilder builder;
    VERIFY_FAILS(With(tir::Function("f"))->AddCallback([] { throw InputError("in a callback"); }),
                 "in a callback");
    QVERIFY(builder.frames().empty());
  }

  void MisplacedFramesAreErrors() {
    const IRBuilder builder;
    const With function(tir::Function("f"));
    VERIFY_FAILS(With(tir::If(BoolImm(true))), "needs a T.Then");
    VERIFY_FAILS(With{tir::Then()}, "directly inside T.If");
    VERIFY_FAILS(tir::Init(), "inside a block");
    VERIFY_FAILS(tir::Block("never entered")->ExitWithScope(), "not the innermost open frame");
  }

  void BuildersNestAndBelongToTheirThread() {
    const IRBuilder outer;
    {
      const IRBuilder inner;
      QCOMPARE(&IRBuilder::Current(), &inner);
    }
    QCOMPARE(&IRBuilder::Current(), &outer);
    std::string elsewhere;
    std::thread([&] { elsewhere = ErrorOf([] { IRBuilder::Current(); }); }).join();
    QCOMPARE(elsewhere, "no IRBuilder exists on this thread");
  }

  void GridIsOneFrameAndSeveralLoops() {
    const IRBuilder builder;
    {
      const With function(tir::Function("f"));
      const With grid(tir::Grid({"i", "j"}, {IntImm(2), IntImm(3, DataType::Int(64))}));
    }
    QCOMPARE(builder.tree().nodes.size(), 2);
    const auto outer = Downcast<Ref<ForNode>>(BodyOf(builder));
    const auto inner = Downcast<Ref<ForNode>>(outer->body);
    VERIFY(outer->origin.frame() == 2);
    VERIFY(inner->origin.frame() == 3);
    VERIFY(inner->loop_var->dtype.bits() == 64);
  }

  void FunctionGetsRootBlockSymbolAndRegions() {
    const IRBuilder builder;
    {
      const With function(tir::Function("f"));
      const Buffer a = tir::BufferArg(Vector("A"));
      const Buffer b = tir::BufferArg(Vector("B"));
      const With loop(tir::Grid({"i"}, {IntImm(4)}));
      const With block(tir::Block("b"));
      const Var v = tir::RemapAxis(AxisKind::kSpatial, "v", loop->vars[0]);
      const With inner(tir::Grid({"k"}, {IntImm(4)}));
      tir::Store(b, {v}, BufferLoad(a, {inner->vars[0]}));
    }
    QVERIFY(Downcast<PrimFunc>(builder.results()[0])->attrs.Get("global_symbol"));
    const auto root = Downcast<Ref<BlockNode>>(BodyOf(builder));
    const auto* block = root->body.As<ForNode>()->body.As<BlockNode>();
    QCOMPARE(root->name + BriefText(block->reads) + BriefText(block->writes), "root[A[0:4]][B[v]]");
  }

  void GraphConstantsAreSiblingLeaves() {
    const IRBuilder builder;
    {
      const With<IRModuleFrameNode> module(make_object<IRModuleFrameNode>("M"));
      const With function(relax::Function("main"));
      GraphVar last;
      for (int i = 0; i < 2000; ++i) last = relax::Emit("c", Constant(Tensor("int8", {1})));
      relax::Return(last);
    }
    QCOMPARE(std::ranges::count(builder.tree().nodes, 1, &RecordedNode::parent), 2000);
    QVERIFY(Downcast<IRModule>(builder.results()[0])->Find("main"));
  }

  void GraphRulesAreEnforced() {
    const IRBuilder builder;
    VERIFY_FAILS(With(relax::Function("main")), "returns nothing");
    const auto conditional_in_dataflow = [] {
      const With function(relax::Function("main"));
      const With block(relax::Dataflow());
      relax::If(Tuple({}));
    };
    VERIFY_FAILS(conditional_in_dataflow(), "not in a dataflow block");
  }
};
LOOPSCOPE_TEST(BuilderTest);

}  // namespace loopscope::test

#include "builder_test.moc"
