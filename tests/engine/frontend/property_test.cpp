#include "builder/module_frame.h"
#include "builder/relax.h"
#include "builder/tir.h"
#include "ir/structural_equal.h"
#include "tests/harness/harness.h"
#include "tests/harness/random.h"

namespace loopscope::test {

// Builds a random module through the builder. Every access is in bounds, every divisor positive
// and every value small and exact, so that all backends must agree to the bit.
class RandomModule {
 public:
  static Array<ObjectRef> Build() {
    const IRBuilder builder;
    {
      const With<IRModuleFrameNode> module(make_object<IRModuleFrameNode>("Module"));
      RandomModule().Kernel();
      Graph();
    }
    return builder.results();
  }

 private:
  static constexpr int kExtent = 6;

  // Few, so that names clash and hide each other.
  static std::string Name() { return OneOf<std::string>({"i", "j", "A", "T", "range", "i_1"}); }
  static DataType IntegerType() {
    return OneOf<DataType>(
        {DataType::Int(32), DataType::Int(64), DataType::Int(8), DataType::UInt(16)});
  }
  static Array<PrimExpr> Extents() { return {IntImm(kExtent)}; }

  PrimExpr Index() {
    return Binary(BinaryOp::kFloorMod, Cast(DataType::Int(32), Integer(1)), IntImm(kExtent));
  }
  PrimExpr Condition(int depth) {
    PrimExpr test = Binary(static_cast<BinaryOp>(static_cast<int>(BinaryOp::kEq) + Below(6)),
                           Integer(depth), Integer(depth));
    if (depth == 0 || Below(2) == 0) return test;
    return Binary(OneOf<BinaryOp>({BinaryOp::kAnd, BinaryOp::kOr, BinaryOp::kEq}),
                  Call(Intrinsic::kNot, {test}), Condition(depth - 1));
  }

  PrimExpr Integer(int depth) {
    switch (Below(depth == 0 ? 2 : 8)) {
      case 0:
        return IntImm(Below(19) - 9, OneOf<DataType>({DataType::Int(32), DataType::Int(64)}));
      case 1:
        return vars_.empty() ? IntImm(1) : PrimExpr(OneOf(vars_));
      case 2:
        return Cast(
            DataType::Int(32),
            BufferLoad(OneOf(readable_),
                       {Binary(BinaryOp::kFloorMod, Cast(DataType::Int(32), Integer(depth - 1)),
                               IntImm(kExtent))}));
      case 3:
        return Cast(DataType::Int(32), Cast(IntegerType(), Integer(depth - 1)));
      case 4:
        return Call(OneOf<Intrinsic>({Intrinsic::kSelect, Intrinsic::kIfThenElse}),
                    {Condition(depth - 1), Integer(depth - 1), Integer(depth - 1)});
      case 5:
        return Binary(OneOf<BinaryOp>({BinaryOp::kDiv, BinaryOp::kMod, BinaryOp::kFloorDiv,
                                       BinaryOp::kFloorMod, BinaryOp::kShiftRight, BinaryOp::kMul}),
                      Integer(depth - 1), IntImm(Below(4) + 1));
      case 6:
        return Cast(DataType::Int(32),
                    Call(Intrinsic::kRoundTiesAway,
                         {Cast(DataType::Float(64), Integer(depth - 1)) * FloatImm(0.5)}));
      default:
        return Binary(OneOf<BinaryOp>({BinaryOp::kAdd, BinaryOp::kSub, BinaryOp::kMin,
                                       BinaryOp::kMax, BinaryOp::kBitXor, BinaryOp::kBitAnd}),
                      Integer(depth - 1), Integer(depth - 1));
    }
  }

  void Store() {
    tir::Store(OneOf(writable_), {Index()}, Binary(BinaryOp::kMod, Integer(3), IntImm(100)));
  }

  // A body in which `vars` and `buffer` are visible.
  void Body(int depth, const Array<Var>& vars = {}, const Buffer& buffer = nullptr) {
    const std::vector<Var> outer_vars = vars_;
    const std::vector<Buffer> outer_buffers = readable_;
    for (const Var& var : vars) vars_.push_back(var);
    if (buffer) readable_.push_back(buffer);
    for (int count = 1 + Below(2); count > 0; --count) Statement(depth - 1);
    vars_ = outer_vars;
    readable_ = outer_buffers;
  }

  void Loop(int depth) {
    // A parallel loop gets one iteration, as its body may race with itself. Real ones are in
    // the test `random_schedules`.
    const auto kind = static_cast<ForKind>(Below(4));
    const int begin = Below(3);
    const With loop(Below(3) == 0
                        ? tir::Grid({Name(), Name()}, {IntImm(2), IntImm(3, DataType::Int(64))})
                        : tir::Loop(kind, Name(), IntImm(begin),
                                    IntImm(kind == ForKind::kParallel ? begin + 1 : Below(5))));
    if (loop->vars.size() == 1) loop->step = 1 + Below(2);
    if (Below(2) == 0) return Body(depth, loop->vars);
    const With block(tir::Block(OneOf<std::string>({"b", "root", "a \"b\"\n"})));
    Array<Var> axes;
    for (const Var& var : loop->vars)
      axes.push_back(tir::RemapAxis(static_cast<AxisKind>(Below(2)), Name(), var));
    if (Below(2) == 0)
      axes.push_back(
          tir::Axis(AxisKind::kOpaque, Name(), MakeRange(IntImm(-1), IntImm(9)), Index()));
    if (Below(2) == 0) tir::Where(Condition(1));
    if (Below(2) == 0) {
      const With init(tir::Init());
      Store();
    }
    Body(depth, axes);
  }

  void Constant(int depth) {
    Numbers values(kExtent);
    for (double& value : values) value = Below(50) - 25;
    const With constant(tir::AllocateConst(Name(),
                                           Tensor(OneOf<const char*>({"int16", "float32"}), values),
                                           Extents(), {{"n", IntImm(Below(3))}}));
    const With view(
        tir::DeclBuffer(MakeBuffer(Name(), Extents(), constant->dtype), constant->buffer_var));
    Body(depth, {}, view->buffer);
  }

  void Scratch(int depth) {
    const With scratch(tir::DeclBuffer(MakeBuffer(Name(), Extents(), DataType::Int(16))));
    {
      const With fill(tir::Grid({Name()}, Extents()));
      tir::Store(scratch->buffer, {fill->vars[0]}, Integer(1));
    }
    Body(depth, {}, scratch->buffer);
  }

  void Branch(int depth) {
    const With branch(tir::If(Condition(1)));
    {
      const With then_case(tir::Then());
      Body(depth);
    }
    if (Below(2) == 0) return;
    const With else_case(tir::Else());
    Body(depth);
  }

  void Statement(int depth) {
    switch (depth <= 0 ? 0 : Below(8)) {
      case 0:
        return Store();
      case 1:
        return Branch(depth);
      case 2:
        return Constant(depth);
      case 3:
        return Scratch(depth);
      case 4: {
        const With let(tir::Let(Name(), Integer(2)));
        return Body(depth, {let->var});
      }
      case 5: {
        const With<TIRFrameNode> scope(
            Below(2) == 0 ? Ref<TIRFrameNode>(tir::Attr(IntImm(0), "key", String("value")))
                          : tir::Assert(BoolImm(true), "never"));
        return Body(depth);
      }
      default:
        return Loop(depth);
    }
  }

  void Kernel() {
    const With function(tir::Function("kernel", Below(2) == 0));
    readable_ = {tir::BufferArg(MakeBuffer("In", Extents(), DataType::Int(32))),
                 tir::BufferArg(MakeBuffer("Out", Extents(), DataType::Int(32)))};
    writable_ = {readable_[1]};
    {
      const With clear(tir::Grid({"c"}, Extents()));
      tir::Store(writable_[0], {clear->vars[0]}, IntImm(0));
    }
    Body(4);
  }

  static GraphVar GraphStep(const GraphVar& input, int depth) {
    const GraphType type = TensorType(Extents(), DataType::Int(32));
    switch (Below(depth == 0 ? 2 : 3)) {
      case 0:
        return relax::Emit("y", relax::CallTir("kernel", {input}, type));
      case 1:
        return relax::Emit("y", TupleGetItem(relax::Emit(Name(), Tuple({input, input})), Below(2)));
      default:
        break;
    }
    const auto frame = relax::If(loopscope::Constant(
        MakeTensor({}, DataType::Bool(), std::array{static_cast<double>(Below(2))})));
    {
      const With branch(frame);
      for (const Ref<SeqExprFrameNode>& side :
           {Ref<SeqExprFrameNode>(relax::Then()), Ref<SeqExprFrameNode>(relax::Else())}) {
        const With entered(side);
        GraphStep(input, depth - 1);
      }
    }
    return frame->var;
  }

  static void Graph() {
    const With function(relax::Function("main"));
    GraphVar value = relax::Arg("x", TensorType(Extents(), DataType::Int(32)));
    {
      const With dataflow(relax::Dataflow());
      value = relax::Emit(Name(), relax::CallTir("kernel", {GraphStep(value, 0)}, value->type));
      relax::Output({value});
    }
    relax::Return(Tuple({GraphStep(value, 2), value}));
  }

  std::vector<Var> vars_;
  std::vector<Buffer> readable_;
  std::vector<Buffer> writable_;
};

class PropertyTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void initTestCase() { SeedProperties(); }

  void PrintingThenReadingGivesTheSameIr() {
    QVERIFY(rc::check([] {
      const Array<ObjectRef> roots = RandomModule::Build();
      for (const Dialect dialect : {Dialect::kClassic, Dialect::kCurrent}) {
        const std::string script = PrintScript(roots, dialect);
        const std::optional<std::string> difference = FirstDifference(roots, Read(script).roots);
        if (difference) RC_FAIL(*difference + "\n" + script);
      }
    }));
  }

  void LlvmAgreesWithReference() {
    QVERIFY(rc::check([] {
      const std::string script = PrintScript(RandomModule::Build(), Dialect::kClassic);
      const std::optional<RunInfo> run = RunOnce(script, {.threads = 1, .check = true}).record.run;
      if (!run || !run->check || !run->check->passed) RC_FAIL(script);
    }));
  }
};
LOOPSCOPE_TEST(PropertyTest);

}  // namespace loopscope::test

#include "property_test.moc"
