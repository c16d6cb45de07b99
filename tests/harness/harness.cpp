#include "tests/harness/harness.h"

#include <QCoreApplication>
#include <filesystem>
#include <map>
#include <sstream>

#include "frontend/tvmscript/reader.h"
#include "support/file.h"

namespace loopscope::test {

namespace {

std::map<std::string, std::function<QObject*()>>& Tests() {
  static std::map<std::string, std::function<QObject*()>> tests;
  return tests;
}

}  // namespace

bool RegisterTest(std::string_view file, std::function<QObject*()> create) {
  const std::string stem = std::filesystem::path(file).stem();
  return Tests().emplace(stem.substr(0, stem.rfind("_test")), std::move(create)).second;
}

BackendLoader& Backends() {
  static BackendLoader loader;
  return loader;
}

Program Read(const std::string& source) { return ReadTVMScript(source, "test.py"); }

Program ReadForRun(const std::string& source, const RunSettings& settings) {
  return ReadTVMScript(source, "test.py", BindingsFor(settings, Backends()));
}

std::string GraphText(const std::map<std::string, Shape>& parameters, const std::string& body) {
  std::string text = "@R.function\ndef main(";
  for (const auto& [name, shape] : parameters)
    text += fmt::format("{}: R.Tensor([{}], 'float32'), ", name, fmt::join(shape, ", "));
  text += "):\n";
  std::istringstream lines(body);
  for (std::string line; std::getline(lines, line);) text += "    " + line + "\n";
  return text;
}

std::string KernelText(const std::string& parameters, const std::string& body,
                       const std::string& decorator) {
  std::string text = fmt::format("@T.prim_func{}\ndef f({}):\n", decorator, parameters);
  std::istringstream lines(body);
  for (std::string line; std::getline(lines, line);) text += "    " + line + "\n";
  return text;
}

PrimFunc ReadKernel(const std::string& source) {
  return Downcast<PrimFunc>(Read(source).FindEntry("").function);
}

ProfileResult RunOnce(const std::string& source, RunSettings settings) {
  settings.repeat = std::max(settings.repeat, 1);
  return Profile(ReadForRun(source, settings), settings, Backends());
}

NDArray Tensor(const char* dtype, const Numbers& values, Shape shape) {
  if (shape.empty()) shape = {std::ssize(values)};
  return MakeTensor(shape, DataType::Parse(dtype).value_or(DataType()), values);
}

Numbers Values(const NDArray& tensor) {
  Numbers values(tensor->size());
  for (int64_t i = 0; i < tensor->size(); ++i) values[i] = tensor->Get(i);
  return values;
}

std::string ErrorOf(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

std::string ProjectFile(const std::string& path) { return LOOPSCOPE_SOURCE_DIR "/" + path; }

std::string Scratch::Write(const std::string& name, std::string_view bytes) const {
  WriteFile(Path(name), bytes);
  return Path(name);
}

std::string Scratch::InstallPlugins(const std::vector<std::string>& ids) const {
  const std::string plugin = ReadFile(QCoreApplication::applicationDirPath().toStdString() +
                                      "/../lib/libfaulty_backend.so");
  for (const std::string& id : ids) Write("libbackend_" + id + ".so", plugin);
  return Path();
}

int RunTest(int argc, char** argv,
            const std::function<std::unique_ptr<QObject>()>& make_application) {
  const auto test = argc < 2 ? Tests().end() : Tests().find(argv[1]);
  if (test == Tests().end()) {
    for (const auto& [name, create] : Tests()) fmt::print(stderr, "{}\n", name);
    return 2;
  }
  const QTemporaryDir home;
  qputenv("XDG_CONFIG_HOME", home.path().toLocal8Bit());
  qputenv("LOOPSCOPE_VERIFY_IR", "1");
  qputenv("XDG_CACHE_HOME", home.path().toLocal8Bit());
  qputenv("XDG_DATA_HOME", home.path().toLocal8Bit());
  qputenv("XDG_RUNTIME_DIR", home.path().toLocal8Bit());
  qputenv("LANGUAGE", "en");
  // No test may depend on what else the machine does. One that wants a disturbed run sets 0.
  qputenv("LOOPSCOPE_BUSY_LIMIT", "off");
  qputenv("QT_QPA_PLATFORM", "offscreen");
  const std::unique_ptr<QObject> application = make_application();
  QCoreApplication::setOrganizationName("loopscope");
  const std::unique_ptr<QObject> object(test->second());
  return QTest::qExec(object.get(), argc - 1, argv + 1);
}

}  // namespace loopscope::test

template <>
char* QTest::toString(const std::string& text) {
  return qstrdup(text.c_str());
}

template <>
char* QTest::toString(const std::vector<double>& numbers) {
  return qstrdup(fmt::to_string(fmt::join(numbers, ", ")).c_str());
}

template <>
char* QTest::toString(const std::vector<std::string>& texts) {
  return qstrdup(fmt::to_string(fmt::join(texts, " | ")).c_str());
}
