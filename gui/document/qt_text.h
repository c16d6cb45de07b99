#pragma once

#include <QString>
#include <string_view>

#include "support/text.h"

namespace loopscope {

inline QString ToQt(std::string_view text) {
  return QString::fromUtf8(text.data(), std::ssize(text));
}

template <class Number>
QString DurationText(Number nanos) {
  return ToQt(FormatDuration(static_cast<double>(nanos)));
}

inline QString ShareText(double fraction) { return ToQt(FormatShare(fraction)); }

}  // namespace loopscope
