#pragma once

#include <google/protobuf/message.h>
#include <google/protobuf/unknown_field_set.h>

#include <string>
#include <vector>

namespace loopscope::inline frontend::onnx_model {

/// The values of a string or message field, by its number. The ONNX that Loopscope is built with
/// may be older than the field, or may know it, so it is read from the message's bytes.
inline std::vector<std::string> FieldBytes(const google::protobuf::Message& message, int number) {
  google::protobuf::UnknownFieldSet parsed;
  const google::protobuf::UnknownFieldSet* fields =
      &message.GetReflection()->GetUnknownFields(message);
  if (message.GetDescriptor()->FindFieldByNumber(number) != nullptr &&
      parsed.ParseFromString(message.SerializeAsString()))
    fields = &parsed;
  std::vector<std::string> values;
  for (int i = 0; i < fields->field_count(); ++i) {
    const google::protobuf::UnknownField& field = fields->field(i);
    if (field.number() == number && field.type() == field.TYPE_LENGTH_DELIMITED)
      values.emplace_back(field.length_delimited());
  }
  return values;
}

}  // namespace loopscope::inline frontend::onnx_model
