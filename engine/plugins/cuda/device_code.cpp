#include "plugins/cuda/device_code.h"

#include <regex>
#include <sstream>

#include "ir/printer/script.h"

namespace loopscope::cuda_backend {
namespace {

// Each instruction gets the frame of the row of CUDA C that it came from.
Listing ListPtx(const std::string& ptx, const Listing& source) {
  static const std::regex kPlace(R"(^\s*\.loc\s+(\d+) (\d+))");
  Listing listing{.title = "Compile to PTX", .language = std::string(language::kPtx)};
  size_t row = source.frames.size();
  std::istringstream rows(ptx);
  for (std::string text; std::getline(rows, text) && !text.starts_with("\t.file");) {
    if (std::smatch place; std::regex_search(text, place, kPlace)) {
      // The helpers, and NVRTC's own files, stay with the statement that called them.
      const size_t found = std::stoul(place[2]) - 1;
      if (place[1] == "1" && found < source.frames.size() && source.frames[found] != kNoFrame)
        row = found;
    } else if (!text.empty() && !text.starts_with("//")) {
      if (text == "}") row = source.frames.size();
      row < source.frames.size() ? listing.Add(text, source.frames[row], source.lines[row])
                                 : listing.Add(text);
    }
  }
  return listing;
}

DeviceFunction Describe(const cuda_c::CudaLaunch& launch, const std::string& log) {
  const size_t start = log.find("Compiling entry function '" + launch.function + "'");
  if (start == std::string::npos) throw RunError({}, "NVRTC gave no report on {}", launch.function);
  const std::string report = log.substr(start, log.find("Compiling entry", start + 1) - start);
  const auto number_before = [&](const char* words) {
    std::smatch found;
    return std::regex_search(report, found, std::regex(std::string("(\\d+) ") + words))
               ? std::stoi(found[1])
               : 0;
  };
  return {launch.function,
          {BriefText(launch.grid[0]), BriefText(launch.grid[1]), BriefText(launch.grid[2])},
          launch.block,
          number_before("registers"),
          number_before("bytes smem"),
          number_before("bytes stack frame")};
}

}  // namespace

Binary::Binary(cuda_c::CudaSource written, const std::string& architecture)
    : source(std::move(written)), compiled(CompileWithNvrtc(source.listing.text, architecture)) {
  for (const cuda_c::CudaLaunch& launch : source.launches)
    functions.push_back(Describe(launch, compiled.log));
}

std::vector<Listing> Binary::Listings() const {
  std::vector<Listing> listings = ListSteps(source.steps);
  listings.push_back(source.listing);
  listings.push_back(ListPtx(compiled.ptx, source.listing));
  listings.back().nanos = compiled.nanos;
  return listings;
}

}  // namespace loopscope::cuda_backend
