#include "profiler/expected_results.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <filesystem>

#include "frontend/onnx/tensor_file.h"
#include "profiler/compare_results.h"
#include "support/error.h"
#include "support/file.h"

namespace loopscope::inline profiler {
namespace {

std::vector<std::string> NumberedFiles(size_t index) {
  return {fmt::format("expected_{}.npy", index), fmt::format("{}.npy", index),
          fmt::format("output_{}.npy", index), fmt::format("output_{}.pb", index)};
}

// A file that was given as an input does not count. It has the name of a buffer that the program
// updates, but the values from before the run.
std::optional<std::string> FirstExisting(const std::vector<std::string>& files,
                                         const RunSettings& settings) {
  for (const std::string& file : files) {
    const std::filesystem::path path = std::filesystem::path(settings.expect) / file;
    std::error_code error;
    const bool is_input = std::ranges::any_of(
        settings.inputs, [&](const auto& input) { return IsSameFile(input.second, path); });
    if (!is_input && std::filesystem::exists(path, error)) return path.string();
  }
  return std::nullopt;
}

// A model's outputs may have names such as "397", which must not take another result's file.
std::vector<std::string> FilesOfResult(size_t index, std::string name, size_t results) {
  std::vector<std::string> files = NumberedFiles(index);
  if (name.empty()) return files;
  std::ranges::replace(name, '/', '_');
  name += ".npy";
  for (size_t other = 0; other < results; ++other) {
    if (std::ranges::count(NumberedFiles(other), name) > 0) return files;
  }
  files.push_back(name);
  return files;
}

// An element that is not finite on only one side is further off than any other.
int64_t FurthestElement(const NDArrayNode& result, const NDArrayNode& expected) {
  const int64_t width = result.dtype().bytes();
  int64_t furthest = 0;
  double largest = -1;
  for (int64_t i = 0; i < result.size(); ++i) {
    if (std::memcmp(result.data() + i * width, expected.data() + i * width, width) == 0) continue;
    const double x = result.Get(i);
    const double y = expected.Get(i);
    if (std::isnan(x) && std::isnan(y)) continue;
    if (!std::isfinite(x) || !std::isfinite(y)) return i;
    if (std::abs(x - y) <= largest) continue;
    largest = std::abs(x - y);
    furthest = i;
  }
  return furthest;
}

void DescribeFurthestElement(const NDArrayNode& result, const NDArrayNode& expected,
                             ExpectedResult& record) {
  int64_t flat = FurthestElement(result, expected);
  record.worst_value = result.ElementText(flat);
  record.worst_expected = expected.ElementText(flat);
  record.worst_index.resize(result.shape().size());
  for (size_t axis = result.shape().size(); axis-- > 0; flat /= result.shape()[axis])
    record.worst_index[axis] = flat % result.shape()[axis];
}

}  // namespace

void CheckExpectFolder(const RunSettings& settings) {
  std::error_code error;
  if (!std::filesystem::is_directory(settings.expect, error))
    throw InputError("--expect takes a folder, and there is none here").InFile(settings.expect);
  if (IsSameFile(settings.expect, settings.outputs)) {
    throw InputError("--outputs would write over the expected results; give it another folder")
        .InFile(settings.expect);
  }
}

std::vector<ExpectedResult> CompareWithExpected(std::span<const NDArray> results,
                                                std::vector<std::string> names,
                                                const RunSettings& settings) {
  if (results.empty())
    throw InputError("{} has no results to compare with the expected ones", settings.function);
  if (names.size() != results.size()) names.assign(results.size(), "");
  std::vector<ExpectedResult> records;
  for (size_t index = 0; index < results.size(); ++index) {
    const NDArrayNode& result = *results[index];
    const std::string title =
        fmt::format("result {}{}", index, names[index].empty() ? "" : " (" + names[index] + ")");
    const std::vector<std::string> files = FilesOfResult(index, names[index], results.size());
    const std::optional<std::string> file = FirstExisting(files, settings);
    if (!file) {
      throw InputError("there is no file for {}; name it one of {}", title, fmt::join(files, ", "))
          .InFile(settings.expect);
    }
    const NDArray expected = ReadTensorFile(*file);
    if (expected->dtype() != result.dtype() || expected->shape() != result.shape()) {
      throw InputError("the file has the wrong {} for {}: it must be {}, but is {}",
                       expected->shape() != result.shape() ? "shape" : "type", title,
                       TensorTypeText(result.dtype(), result.shape()),
                       TensorTypeText(expected->dtype(), expected->shape()))
          .InFile(*file);
    }
    records.push_back({names[index], *file, CompareResult(result, *expected)});
    if (!records.back().check.passed) DescribeFurthestElement(result, *expected, records.back());
  }
  const std::optional<std::string> extra = FirstExisting(NumberedFiles(results.size()), settings);
  if (extra && std::ranges::count(records, *extra, &ExpectedResult::file) == 0) {
    throw InputError("there is no result {} to compare the file with: the last is result {}",
                     results.size(), results.size() - 1)
        .InFile(*extra);
  }
  return records;
}

}  // namespace loopscope::inline profiler
