#include "support/error.h"

namespace loopscope::inline support {

Error::Error(ErrorKind kind, std::string message, SourcePosition position, std::string file)
    : kind_(kind), message_(std::move(message)), position_(position), file_(std::move(file)) {
  if (!file_.empty()) text_ = file_ + ":";
  if (position_.line > 0) text_ += fmt::format("{}:", position_.line);
  if (position_.column > 0) text_ += fmt::format("{}:", position_.column);
  if (!text_.empty()) text_ += ' ';
  text_ += message_;
}

Error Error::InFile(const std::string& file) const {
  return {kind_, message_, position_, file_.empty() ? file : file_};
}

}  // namespace loopscope::inline support
