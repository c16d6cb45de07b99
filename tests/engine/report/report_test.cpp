#include "report/render.h"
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
