#include "passes/races.h"
#include "tests/harness/harness.h"
#include "tests/harness/random.h"

namespace loopscope::test {

// Writes a random nest of vectorised, parallel and unrolled loops, with windows that move with the
// loops and scratch buffers that lowering may compact. Every index is in bounds by construction,
// and every float is a small multiple of a quarter, so that all backends must agree to the bit.
class RandomSchedule {
 public:
  static std::string Write() {
    RandomSchedule schedule;
    schedule.Line(fmt::format("S = T.alloc_buffer({})", kSize));
    // Without this, no iteration can read what another has left in `S`, and it may be compacted.
    const bool is_filled = Below(2) == 0;
    if (is_filled) schedule.Line(fmt::format("for z in range({}): S[z] = T.float32(z % 7)", kSize));
    schedule.arrays_ = {{"X", kSize, false}, {"Y", kSize}, {"Y", kSize}};
    if (is_filled) schedule.arrays_.push_back({"S", kSize});
    schedule.Line(fmt::format("for z in range({}): Y[z] = T.float32(z % 13)", kSize));
    schedule.Loop(3);
    return KernelText(
        fmt::format("I: T.Buffer({0}, 'int32'), Y: T.Buffer({0})", kSize),
        fmt::format("X = T.alloc_buffer({0})\nfor z in range({0}): X[z] = I[z] % 9 * 0.25\n",
                    kSize) +
            schedule.text_);
  }

 private:
  static constexpr int kSize = 4096;

  struct Array1D {
    std::string name;
    int size = 0;
    bool is_writable = true;
  };

  void Line(const std::string& line) { text_ += std::string(2 * indent_, ' ') + line + "\n"; }

  template <class Body>
  void Suite(const std::string& head, const Body& body) {
    const auto outer = std::pair(vars_, arrays_);
    Line(head + ":");
    ++indent_;
    body();
    --indent_;
    std::tie(vars_, arrays_) = outer;
  }

  std::string NewName(const char* stem) { return stem + std::to_string(++names_); }

  // A sum of the variables in [0, limit). Often each has a digit of its own, as after a split.
  std::string Index(int limit) {
    const bool is_split = Below(3) > 0;
    int highest = Below(std::min(limit, 3));
    std::string index = std::to_string(highest);
    int digit = 1;
    for (size_t i = vars_.size(); i-- > 0;) {
      const auto& [name, extent] = vars_[i];
      const int stride = is_split ? digit : OneOf({0, 1, 1, 2, 5});
      digit *= extent;
      if (highest + stride * (extent - 1) >= limit) continue;
      highest += stride * (extent - 1);
      index += Below(6) == 0 ? fmt::format(" + ({} - {}) * {}", extent - 1, name, stride)
                             : fmt::format(" + {} * {}", name, stride);
    }
    return Below(5) == 0 ? fmt::format("({}) {} {}", index, OneOf({"//", "%"}), OneOf({2, 6, 16}))
                         : index;
  }

  std::string Condition() { return fmt::format("{} < {}", Index(kSize), OneOf({2, 5, 20, 90})); }

  std::string Value(int depth) {
    const Array1D array = OneOf(arrays_);
    switch (Below(depth == 0 ? 3 : 8)) {
      case 0:
        return fmt::format("T.float32({})", Index(64));
      case 1:
      case 2:
        return fmt::format("{}[{}]", array.name, Index(array.size));
      case 3:
        return fmt::format("T.{}({}, {}, {})", OneOf({"if_then_else", "Select"}), Condition(),
                           Value(depth - 1), Value(0));
      case 4:
        return fmt::format("T.max({}, {})", Value(depth - 1), Value(depth - 1));
      default:
        return fmt::format("({} * 2.0 {} {})", Value(depth - 1), OneOf({"+", "-"}),
                           Value(depth - 1));
    }
  }

  void Store() {
    Array1D array = OneOf(arrays_);
    if (!array.is_writable) array = arrays_[1];
    const std::string element = fmt::format("{}[{}]", array.name, Index(array.size));
    Line(fmt::format("{} = ({} + {}) % 61.0", element, Below(2) == 0 ? element + " * 2.0" : "0.25",
                     Value(2)));
  }

  void Loop(int depth) {
    const std::string var = NewName("i");
    const int extent = vars_.empty() ? OneOf({1, 4, 7, 24, 37, 150}) : OneOf({1, 2, 3, 4, 8});
    Suite(fmt::format("for {} in {}({})", var,
                      OneOf({"range", "T.vectorized", "T.vectorized", "T.parallel",
                             extent < 8 ? "T.unroll" : "range"}),
                      extent),
          [&] {
            vars_.emplace_back(var, extent);
            Body(depth - 1);
          });
  }

  void Window(int depth) {
    Suite("with T.block()", [&] {
      const auto [var, extent] = vars_.back();
      vars_.back().first = NewName("v");
      Line(fmt::format("{} = T.axis.spatial({}, {})", vars_.back().first, extent, var));
      const Array1D source = OneOf(arrays_);
      const Array1D window{NewName("W"), source.size / 2 + 1, source.is_writable};
      const std::string start = Index(source.size - window.size + 1);
      Line(fmt::format("{0} = T.match_buffer({1}[{2} : {2} + {3}], ({3},))", window.name,
                       source.name, start, window.size));
      arrays_.insert(arrays_.end(), 3, window);
      Body(depth);
    });
  }

  // As `compute_at` leaves it: a producer fills a part of `S`, which the rest may read.
  void Producer(int depth) {
    constexpr int kPart = 8;
    Suite("with T.block()", [&] {
      const Array1D part{NewName("P"), kPart};
      const std::string start = Index(kSize - kPart);
      Line(
          fmt::format("{0} = T.match_buffer(S[{1} : {1} + {2}], ({2},))", part.name, start, kPart));
      const std::string var = NewName("p");
      Line(fmt::format("for {0} in {1}({2}): {3}[{0}] = ({4} + {0}) % 61.0", var,
                       OneOf({"range", "T.vectorized"}), kPart, part.name, Value(1)));
      arrays_.insert(arrays_.end(), 3, part);
      Body(depth);
    });
  }

  void Body(int depth) {
    for (int count = 1 + Below(3) / 2; count > 0; --count) {
      const int choice = depth <= 0 ? 0 : Below(8);
      if (choice <= 1) Store();
      if (choice == 2) Suite("if " + Condition(), [&] { Body(depth - 1); });
      if (choice == 3 || choice == 4) Window(depth - Below(2));
      if (choice == 5) Producer(depth - 1);
      if (choice >= 6) Loop(depth);
    }
  }

  std::string text_;
  size_t indent_ = 0;
  int names_ = 0;
  std::vector<std::pair<std::string, int>> vars_;
  std::vector<Array1D> arrays_;
};

class RandomSchedulesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void initTestCase() { SeedProperties(); }

  // A kernel without a race runs on several threads, and one with a race on one.
  void LlvmAgreesWithReferenceToTheBit() {
    int on_threads = 0;
    QVERIFY(rc::check([&] {
      const std::string script = RandomSchedule::Write();
      const PrimFunc kernel = ReadKernel(script);
      const bool races = !FindRaces(kernel, {}).empty();
      on_threads += !races && script.find("T.parallel") != std::string::npos ? 1 : 0;
      const auto result = [&](const char* backend) {
        return Values(
            RunOnce(script, {.backends = {backend}, .threads = races ? 1 : 2, .sampler = "off"})
                .outputs.at(0));
      };
      if (result("llvm") != result("reference")) RC_FAIL(script);
    }));
    VERIFY(on_threads >= 5);
  }
};
LOOPSCOPE_TEST(RandomSchedulesTest);

}  // namespace loopscope::test

#include "random_schedules_test.moc"
