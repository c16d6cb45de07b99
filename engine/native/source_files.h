#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "native/capture/code_images.h"

namespace loopscope::native {

/// The source files that debug information names. Each is read when its text is first asked for.
class SourceFiles {
 public:
  struct File {
    std::string path;
    std::string binary_path;
    int64_t binary_modified_at = 0;
    bool is_read = false;
    bool is_newer_than_code = false;
    std::string text;                     ///< Empty if it was not found.
    std::vector<std::string_view> lines;  ///< None either if it may have been edited.
  };

  int size() const { return static_cast<int>(files_.size()); }
  int IdOf(const std::string& path, const CodeImage& image);
  const std::string& PathOf(int id) const { return files_[id].path; }
  const File& Read(int id);

 private:
  std::deque<File> files_;
  std::map<std::pair<std::string, int64_t>, int> ids_;
};

}  // namespace loopscope::native
