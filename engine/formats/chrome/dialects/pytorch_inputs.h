#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/json.h"
#include "trace/work_facts.h"

namespace loopscope::inline formats {

/// One argument of a PyTorch operator, as `record_shapes=True` describes it.
struct PyTorchInput {
  std::vector<double> dims;  ///< Empty for a scalar, a list, or a tensor that is not given.
  std::vector<double> strides;
  std::string type;
  std::string value;  ///< Of a scalar or a list of scalars, from PyTorch 2.1 on.

  bool has_dims() const { return !dims.empty(); }
  double elements() const;
  /// Without the copies that a stride of 0 stands for.
  double stored_elements() const;
  /// The size of an element. It is NaN if the type is not known, and so is any sum that has it.
  double element_bytes() const;
  double bytes() const { return has_dims() ? elements() * element_bytes() : 0; }
  Precision precision() const;

  std::optional<bool> Flag() const;
  /// The numbers or the flags of a list, or the one of a scalar.
  std::vector<double> Numbers() const;
};

class PyTorchInputs {
 public:
  /// `dims` is used if the arguments have none.
  PyTorchInputs(std::string_view args, std::string_view dims);

  /// One that the call lacks is empty.
  const PyTorchInput& operator[](size_t index) const;
  const std::vector<PyTorchInput>& all() const { return inputs_; }
  /// As JSON text, or empty.
  const std::string& dims() const { return dims_; }
  /// Any other argument of the slice, if it is a positive number.
  std::optional<double> Positive(const std::string& key) const;
  std::string Text(const std::string& key) const;

 private:
  Json args_;
  std::string dims_;
  std::vector<PyTorchInput> inputs_;
};

}  // namespace loopscope::inline formats
