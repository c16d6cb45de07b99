#pragma once

#include <QTemporaryDir>
#include <QTest>
#include <functional>
#include <string>
#include <vector>

#include "backend/loader.h"
#include "frontend/program.h"
#include "profiler/profile.h"
#include "tests/harness/verify.h"

namespace loopscope::test {

using Numbers = std::vector<double>;

bool RegisterTest(std::string_view file, std::function<QObject*()> create);

/// The whole of a test executable, whose arguments are NAME [Qt Test options and functions].
int RunTest(int argc, char** argv,
            const std::function<std::unique_ptr<QObject>()>& make_application);

/// One for the whole test, as starting LLVM takes a moment.
BackendLoader& Backends();

Program Read(const std::string& source);
Program ReadForRun(const std::string& source, const RunSettings& settings);
/// The text of an `@R.function` called `main`, on float32 tensors.
std::string GraphText(const std::map<std::string, Shape>& parameters, const std::string& body);
/// The text of a `@T.prim_func` called `f`. `body` is indented here.
std::string KernelText(const std::string& parameters, const std::string& body,
                       const std::string& decorator = "");
PrimFunc ReadKernel(const std::string& source);
/// Profiles with one repeat, unless the settings say otherwise.
ProfileResult RunOnce(const std::string& source, RunSettings settings = {});

NDArray Tensor(const char* dtype, const Numbers& values, Shape shape = {});
Numbers Values(const NDArray& tensor);

/// What `work` throws, with its place; "no error" if it does not.
std::string ErrorOf(const std::function<void()>& work);

/// A file of the project, such as "resources/examples/convnet.py".
std::string ProjectFile(const std::string& path);

/// A folder that is deleted with this object.
class Scratch {
 public:
  std::string Path(const std::string& name = "") const {
    return folder_.path().toStdString() + "/" + name;
  }
  /// Returns the file's path.
  std::string Write(const std::string& name, std::string_view bytes) const;
  /// Installs the faulty plugin under each of these ids, and returns the folder.
  std::string InstallPlugins(const std::vector<std::string>& ids) const;

 private:
  QTemporaryDir folder_;
};

/// A copy that outlasts the temporary which `text` may be a part of.
inline std::string AsText(std::string text) { return text; }

}  // namespace loopscope::test

/// Makes a Qt Test class the test that is named after its file.
#define LOOPSCOPE_TEST(Class)                        \
  [[maybe_unused]] const bool k##Class##Registered = \
      ::loopscope::test::RegisterTest(__FILE__, [] { return new (Class); })

/// Checks that a `std::string` has `part` in it, and shows it if not.
#define VERIFY_CONTAINS(text, part)                                           \
  do {                                                                        \
    const std::string whole_text = ::loopscope::test::AsText(text);           \
    QVERIFY2(whole_text.find(part) != std::string::npos, whole_text.c_str()); \
  } while (false)

/// Checks that `statement` throws an error with `part` in its text.
#define VERIFY_FAILS(statement, part) \
  VERIFY_CONTAINS(::loopscope::test::ErrorOf([&] { statement; }), part)

template <>
char* QTest::toString(const std::string& text);
template <>
char* QTest::toString(const std::vector<double>& numbers);
template <>
char* QTest::toString(const std::vector<std::string>& texts);
