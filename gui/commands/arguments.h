#pragma once

#include <QStringList>
#include <cstdint>
#include <optional>
#include <string>

#include "support/json.h"

namespace loopscope::gui {

/// What a command is given. One that is missing or of the wrong kind is an input error.
class Arguments {
 public:
  explicit Arguments(Json object) : object_(std::move(object)) {}

  bool Has(const char* name) const { return object_.contains(name); }
  bool IsText(const char* name) const { return Has(name) && object_[name].is_string(); }

  std::string Text(const char* name) const;
  /// One text, or a list of them.
  std::vector<std::string> Texts(const char* name) const;
  int Integer(const char* name, int min, int max) const;
  double Number(const char* name, double min, double max) const;
  bool Flag(const char* name, bool otherwise) const;
  /// Nanoseconds, from a text with a unit.
  int64_t Time(const char* name) const;
  /// Which of `words` it is.
  size_t Choice(const char* name, std::initializer_list<std::string_view> words) const;

 private:
  const Json& Value(const char* name) const;

  Json object_;
};

}  // namespace loopscope::gui
