#include "analysis/line_diff.h"
#include "report/from_english.h"
#include "report/render.h"
#include "report/results/problems.h"
#include "support/text.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

// Messages, tables and their three renderers.
class ReportTest : public QObject {
  Q_OBJECT

  using Value = report::Value;

  static report::Report Example(const std::string& first_name) {
    using report::Tr;
    report::Table table{.key = "rows"};
    table.Add({{"name", Tr("Name"), Value::Name(first_name)},
               {"time.total_ns", Tr("Total"),
                Value::Time(int64_t{1'700'000'000'000'000'001}).ShownAs(Value::Time(1500.0))},
               {Tr("Share"), Value::Share(1, 4)},
               {"peer", nullptr}});
    table.Add({{"name", Tr("Name"), Value::Name("hidden")}, {"rank", Tr("Rank"), 3}},
              {.audience = report::Audience::kPrograms});
    table.Add({{"name", Tr("Name"), Tr("%Ln smaller block(s)", 1200)}},
              {.depth = 1, .audience = report::Audience::kPeople});
    report::Report example;
    example.Say(Tr("%n rank(s)", 1), "message");
    example.Add(table);
    example.Set({{"count", 2}, {"notes[]", Tr("none")}});
    return example;
  }

  static std::string InChinese(const std::string& english) {
    return report::FromEnglish(english).In(*report::FindLanguage("zh_CN"));
  }

  // A pattern or a translation of the stored catalogue, with a name or `message` for each argument.
  static std::string Filled(std::string_view pattern, const std::string& message) {
    QString text = QString::fromUtf8(pattern.data(), std::ssize(pattern));
    for (int number = 1; number <= 9; ++number) {
      const QString digit = QString::number(number);
      text.replace("%T" + digit, message.c_str()).replace("%E" + digit, message.c_str());
      text.replace("%" + digit, "Name_" + digit);
    }
    return text.toStdString();
  }

 private Q_SLOTS:
  void cleanup() { SetCurrentLanguage(report::English()); }

  void AnArgumentIsNeverAPlaceholder() {
    QCOMPARE(report::Tr("%1 of %2").Arg(std::string("%2 %n"), 0.5).Text(), "%2 %n of 0.5");
    QCOMPARE(report::Join({{}, std::string("a"), {}, std::string("b")}).Text(), "a, b");
    QVERIFY(report::Join({{}, {}}).empty());
    QCOMPARE(report::GroupDigits("-1234567"), "-1,234,567");
    QCOMPARE(report::GroupDigits("-123"), "-123");
  }

  void OneValueGivesJsonTextAndMarkdown() {
    const report::Report example = Example("void at::native::k<1>(float*)");
    QCOMPARE(
        JsonText(RenderJson(example)),
        "{\"message\":\"1 rank\",\"rows\":[{\"name\":\"void at::native::k<1>(float*)\",\"time\":"
        "{\"total_ns\":1700000000000000001},\"peer\":null},{\"name\":\"hidden\",\"rank\":3}],"
        "\"count\":2,\"notes\":[\"none\"]}");
    QCOMPARE(RenderText(example),
             "1 rank\n\n"
             "Name                      Total  Share\n"
             "k<1>                    1.50 µs  25.0%\n"
             "  1,200 smaller blocks\n");
    VERIFY_CONTAINS(RenderMarkdown(example),
                    "| --- | ---: | ---: |\n| k\\<1> | 1.50 µs | 25.0% |\n");
  }

  void PeopleGetTheirLanguageAndProgramsGetEnglish() {
    const report::Report example = Example("k");
    const std::string english = JsonText(RenderJson(example));
    SetCurrentLanguage(*report::FindLanguage("ko_KR.UTF-8"));
    VERIFY_CONTAINS(RenderText(example), "\n이름 ");
    QCOMPARE(JsonText(RenderJson(example)), english);
    QCOMPARE(TerminalWidth("이름 a"), 6);
    QVERIFY(report::FindLanguage("zh_TW") == nullptr);
  }

  // No pattern may take a message that belongs to another, or make it ambiguous.
  void EveryStoredMessageGetsItsOwnTranslation() {
    const std::string cause = "integer division by zero";
    for (const char* code : {"zh_CN", "ko"}) {
      const report::Language& language = *report::FindLanguage(code);
      const std::string translated_cause = report::TranslateStored(cause, language);
      QVERIFY(translated_cause != cause);
      const std::vector<std::string_view> lines = SplitLines(report::StoredCatalogue(code));
      QVERIFY(lines.size() > 1000);
      for (const std::string_view line : lines) {
        const size_t tab = line.find('\t');
        const report::Message message = report::FromEnglish(Filled(line.substr(0, tab), cause));
        QCOMPARE(message.In(language), Filled(line.substr(tab + 1), translated_cause));
        QCOMPARE(message.In(report::English()), Filled(line.substr(0, tab), cause));
      }
    }
  }

  void EveryStoredMessageCanBeTheCauseOfAnother() {
    for (const std::string_view line : SplitLines(report::StoredCatalogue("zh_CN"))) {
      const std::string cause = Filled(line.substr(0, line.find('\t')), "division by zero");
      QCOMPARE(InChinese("the run failed: k.py:3: " + cause),
               "运行失败：k.py:3: " + InChinese(cause));
    }
  }

  void CausesAreTranslatedInsideMessages() {
    QCOMPARE(InChinese("node a: b (Foo): the operator Foo is not supported"),
             "节点 a: b（Foo）：不支持算子 Foo");
    QCOMPARE(InChinese("f cannot run: x is not defined\nmy dir/k.py:7:2: y is not defined"),
             "f 无法运行：x 未定义\nmy dir/k.py:7:2: y 未定义");
    QCOMPARE(InChinese("cannot record: Operation not permitted"),
             "无法录制：Operation not permitted");
    QCOMPARE(InChinese("k runs on llvm: not on ruy, as it is not available; not on cuda, as it "
                       "did not initialise"),
             "k 在 llvm 上运行：未使用 ruy，原因：它不可用；未使用 cuda，原因：它未能初始化");
  }

  void AUsersTextIsNeverTranslated() {
    for (const std::string name : {"the file is empty", "x is not defined",
                                   "a.py:1: division by zero", "%1 %T2", "名字", ""})
      QCOMPARE(InChinese("no slice is called '" + name + "'"), "没有名为 '" + name + "' 的切片");
    QCOMPARE(InChinese("syntax error: expected a name, but found '\"x has no item y\"'"),
             "语法错误：应为 名称，实际是 '\"x has no item y\"'");
    const Error error = InputError({3, 1}, "division by zero").InFile("the file is empty");
    QCOMPARE(report::ErrorText(error).Text(), std::string(error.what()));
    QCOMPARE(report::ErrorText(error).In(*report::FindLanguage("zh_CN")),
             "the file is empty:3:1: 除以零");
  }

  void WhatIsUnknownOrAmbiguousStaysEnglish() {
    std::string endless;
    for (int i = 0; i < 20'000; ++i) endless += "not on a, as b; ";
    for (const std::string english :
         {"a later release says that this is not supported", "lambda i: i is not supported",
          "the buffer A is too large", "it needs some other thing", "tensor",
          "A and B and C cannot be multiplied", endless.c_str()})
      QCOMPARE(InChinese(english), english);
    QCOMPARE(report::ErrorText(MisuseError("division by zero")).In(*report::FindLanguage("ko")),
             "division by zero");
  }

  void EveryProblemIsTranslatedWithItsDetail() {
    const report::Language& korean = *report::FindLanguage("ko");
    for (int kind = 0; kind <= static_cast<int>(ProblemKind::kMissingWork); ++kind) {
      for (const std::string detail : {"", "the file is empty"}) {
        std::vector<Problem> problems;
        NoteProblem(problems, static_cast<ProblemKind>(kind), 1, detail);
        const report::Message sentence = report::ProblemSentence(problems[0]);
        QCOMPARE(sentence.Text(), problems[0].message);
        const std::string text = sentence.In(korean);
        QVERIFY2(text.find(problems[0].message.substr(0, 12)) == std::string::npos, text.c_str());
        if (detail.empty()) continue;
        const bool quotes_file = problems[0].id == ProblemKind::kUnknownDevice ||
                                 problems[0].id == ProblemKind::kProducerWarnings;
        VERIFY_CONTAINS(text, quotes_file ? detail : "파일이 비어 있습니다");
      }
    }
  }

  void TwoKernelsDoNotShareAShortName() {
    const auto text_of = [](const std::vector<std::string>& endings) {
      report::Table table;
      for (const std::string& ending : endings) {
        const std::string name = "norm<float, " + std::string(60, '1') + ending;
        table.Add({{report::Message("Kernel"), report::Value::Name(name)}});
      }
      report::Report kernels;
      kernels.Add(std::move(table));
      return RenderText(kernels);
    };
    VERIFY_CONTAINS(text_of({", true>", ", true>"}), "norm<float>\nnorm<float>");
    VERIFY_CONTAINS(text_of({", true>", ", false>"}), "1, false>");
  }

  void NoRendererPassesAControlCharacterOn() {
    const report::Report example = Example("a\x1b[31m\xc2\x9b\xe2\x80\xae\xff");
    VERIFY_CONTAINS(RenderText(example), "a\\x1b[31m\\u009b\\u202e\\xff ");
    VERIFY_CONTAINS(RenderMarkdown(example), "a\\\\x1b[31m\\\\u009b\\\\u202e\\\\xff ");
    const Json json = RenderJson(Example("\x7f\xc2\x9b\xe2\x80\xae"));
    VERIFY_CONTAINS(PrintableJson(JsonText(json)), "\\u007f\\u009b\\u202e");
    VERIFY(Json::parse(PrintableJson(JsonText(json, 2))) == json);
  }

  void RowsNestOrAreNamedInJson() {
    report::Table tree{.key = "tree", .children_key = "in"};
    for (int id = 0; const int depth : {0, 1, 2, 1, 0}) tree.Add({{"id", id++}}, {.depth = depth});
    report::Table named{.key = "named", .is_object = true};
    named.Add({{".", 5}}, {.key = "a.b"});
    report::Report both;
    both.Add(tree);
    both.Add(named);
    QCOMPARE(JsonText(RenderJson(both)),
             "{\"tree\":[{\"id\":0,\"in\":[{\"id\":1,\"in\":[{\"id\":2,\"in\":[]}]},{\"id\":3,"
             "\"in\":[]}]},"
             "{\"id\":4,\"in\":[]}],\"named\":{\"a.b\":5}}");
    QCOMPARE(RenderText(both), "");
  }
};
LOOPSCOPE_TEST(ReportTest);

}  // namespace loopscope::test

#include "report_test.moc"
