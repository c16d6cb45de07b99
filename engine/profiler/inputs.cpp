#include "profiler/inputs.h"

#include <algorithm>

#include "frontend/onnx/tensor_file.h"
#include "ir/integer_ops.h"
#include "ir/visit.h"
#include "passes/blockers.h"
#include "passes/kernel_traits.h"
#include "passes/lower.h"
#include "profiler/made_up.h"
#include "runtime/scalar.h"
#include "support/file.h"
#include "vm/builtins.h"

namespace loopscope::inline profiler {
namespace {

void AddGraphInputs(const std::string& name, const GraphType& type,
                    std::vector<InputSpec>& inputs) {
  if (const auto* tuple = type.As<TupleTypeNode>()) {
    for (size_t i = 0; i < tuple->fields.size(); ++i)
      AddGraphInputs(fmt::format("{}.{}", name, i), tuple->fields[i], inputs);
  } else if (const auto* tensor = type.As<TensorTypeNode>()) {
    inputs.push_back({.name = name, .dtype = tensor->dtype, .shape = tensor->shape});
  } else {
    inputs.push_back({.name = name});
  }
}

// Builds a parameter's value from the tensors at `next` and after.
RetValue Assemble(const GraphType& type, std::vector<NDArray>::const_iterator& next) {
  const auto* tuple_type = type.As<TupleTypeNode>();
  if (tuple_type == nullptr) return PackedValue(*next++);
  auto tuple = make_object<VMTupleNode>();
  for (const GraphType& field : tuple_type->fields) tuple->fields.push_back(Assemble(field, next));
  return PackedValue(tuple);
}

void AppendTensors(const PackedValue& value, std::vector<NDArray>& tensors) {
  if (const auto* tensor = value.AsObject<NDArrayNode>()) {
    tensors.push_back(CopyTensor(*tensor));
  } else if (const auto* tuple = value.AsObject<VMTupleNode>()) {
    for (const RetValue& field : tuple->fields) AppendTensors(field.value(), tensors);
  } else if (value.Is<double>()) {
    const DataType dtype = value.Is<int64_t>() ? DataType::Int(64) : DataType::Float(64);
    tensors.push_back(MakeTensor({}, dtype, std::array{value.As<double>()}));
  }
}

// Gives each input its tensor. A number is a tensor of no dimensions until it is passed.
class InputMaker {
 public:
  InputMaker(const Entry& entry, const RunSettings& settings)
      : specs(ListInputs(entry.function)),
        tensors(specs.size()),
        files(specs.size()),
        name_(entry.name) {
    std::vector<Var> sizes = ListSizes(entry.function);
    // The graph operators of a function that it calls need theirs too.
    for (const BaseFunc& callee : ReachableFunctions(entry.module, entry.function)) {
      if (callee == entry.function || callee.As<GraphFuncNode>() == nullptr) continue;
      for (const Var& size : ListSizes(callee)) {
        if (std::ranges::count(sizes, size->name, [](const Var& one) { return one->name; }) == 0)
          sizes.push_back(size);
      }
    }
    BindDims(sizes, settings.dims);
    for (const auto& [name, file] : settings.inputs) Read(Find(name), file, name);
    for (size_t i = 0; i < specs.size(); ++i) {
      if (tensors[i]) NamingFile(files[i], [&] { CheckType(specs[i], *tensors[i]); });
    }
  }

  // `is_output` says that the program only writes the input, so that zeros will do.
  void MakeUp(size_t index, bool is_output, MadeUpData& made_up) {
    const InputSpec& spec = specs[index];
    if (spec.dtype.is_void()) {
      throw InputError(
          "the parameter {0} has no shape and dtype to make a value from; give one with --input "
          "{0}=FILE",
          spec.name);
    }
    const Shape shape = ShapeOf(spec);
    CheckedByteCount(shape, spec.dtype.bytes(), spec.name);
    tensors[index] = Zeros(shape, spec.dtype);
    if (spec.scalar && spec.dtype.is_integer() && !spec.dtype.is_bool()) {
      StoreInteger(tensors[index]->data(), spec.dtype, EvaluateSize(spec.scalar, sizes_));
    } else if (!is_output) {
      made_up.Fill(*tensors[index], spec.name, index == 0);
    }
  }

  std::vector<InputSpec> specs;
  std::vector<NDArray> tensors;
  std::vector<std::string> files;

 private:
  void BindDims(const std::vector<Var>& known, const std::map<std::string, int64_t>& dims) {
    std::vector<std::string> names;
    names.reserve(known.size());
    for (const Var& size : known) names.push_back(size->name);
    for (const auto& [name, value] : dims) {
      const size_t index = std::ranges::find(names, name) - names.begin();
      if (index == names.size()) {
        throw InputError("{} has no size called {}; it has {}", name_, name,
                         names.empty() ? "none" : fmt::to_string(fmt::join(names, ", ")));
      }
      if (WrapInteger(value, known[index]->dtype) != value)
        throw InputError("{} does not fit in the {} {}", value, ToString(known[index]->dtype),
                         name);
      sizes_[known[index].get()] = value;
    }
  }

  size_t Find(const std::string& name) const {
    std::vector<std::string> names;
    names.reserve(specs.size());
    for (const InputSpec& spec : specs) names.push_back(spec.name);
    auto found = std::ranges::find(specs, name, &InputSpec::name);
    if (found == specs.end()) found = std::ranges::find(specs, name, &InputSpec::handle);
    if (found == specs.end())
      throw InputError("{} has no parameter called {}; it has {}", name_, name,
                       fmt::join(names, ", "));
    return found - specs.begin();
  }

  void Read(size_t index, const std::string& file, const std::string& name) {
    const NDArray tensor = ReadTensorFile(file, name);
    const InputSpec& spec = specs[index];
    for (size_t axis = 0; axis < spec.shape.size() && spec.shape.size() == tensor->shape().size();
         ++axis) {
      if (const auto* size = spec.shape[axis].As<VarNode>())
        sizes_.emplace(size, tensor->shape()[axis]);
    }
    if (spec.scalar && tensor->size() == 1 && tensor->dtype().is_integer()) {
      sizes_.emplace(spec.scalar.get(), LoadInteger(tensor->data(), tensor->dtype()));
    }
    tensors[index] = tensor;
    files[index] = file;
  }

  Shape ShapeOf(const InputSpec& spec) const {
    Shape shape;
    for (const PrimExpr& extent : spec.shape) {
      shape.push_back(EvaluateSize(extent, sizes_));
      if (shape.back() < 0)
        throw InputError("{} would have the negative extent {}", spec.name, shape.back());
    }
    return shape;
  }

  void CheckType(const InputSpec& spec, const NDArrayNode& tensor) const {
    if (spec.dtype.is_void()) return;
    const bool same_rank = spec.shape.size() == tensor.shape().size();
    if (same_rank && tensor.dtype() == spec.dtype && tensor.shape() == ShapeOf(spec)) return;
    throw InputError("the input {} has the wrong {}: it must be {}, but is {}", spec.name,
                     tensor.dtype() != spec.dtype ? "type" : "shape",
                     same_rank ? TensorTypeText(spec.dtype, ShapeOf(spec)) : spec.TypeText(),
                     TensorTypeText(tensor.dtype(), tensor.shape()));
  }

  std::string name_;
  SizeBindings sizes_;
};

struct ProgramTraits {
  std::optional<int64_t> index_limit;
  bool writes_arguments = false;  // A kernel writes what `R.call_tir` gave it as an input.
};

ProgramTraits AnalyseProgram(const Entry& entry) {
  ProgramTraits result;
  std::map<std::string, KernelTraits> kernels;
  const std::vector<BaseFunc> functions = ReachableFunctions(entry.module, entry.function);
  for (const BaseFunc& function : functions) {
    if (function.As<PrimFuncNode>() == nullptr) continue;
    const auto limit =
        (kernels[function->name] = AnalyseKernel(Downcast<PrimFunc>(function))).index_limit;
    if (limit) result.index_limit = std::min(*limit, result.index_limit.value_or(*limit));
  }
  for (const BaseFunc& function : functions) {
    const auto* graph = function.As<GraphFuncNode>();
    if (graph == nullptr) continue;
    WalkBindings(graph->body, [&](const Binding& binding) {
      const auto* call = binding->value.As<GraphCallNode>();
      if (call == nullptr || !call->out_type) return;
      for (size_t i = 0; i < call->args.size(); ++i)
        result.writes_arguments |= kernels.at(call->callee).params.at(i).written;
    });
  }
  return result;
}

}  // namespace

std::string InputSpec::TypeText() const {
  if (dtype.is_void()) return "?";
  return scalar ? ToString(dtype) : ToString(dtype) + BriefText(shape);
}

std::vector<InputSpec> ListInputs(const BaseFunc& function) {
  std::vector<InputSpec> inputs;
  if (const auto* graph = function.As<GraphFuncNode>()) {
    for (const GraphVar& param : graph->params) AddGraphInputs(param->name, param->type, inputs);
    return inputs;
  }
  for (const Param& param : function.As<PrimFuncNode>()->params) {
    const Buffer buffer = param->buffer ? ScalarView(param->buffer) : nullptr;
    inputs.push_back(
        buffer
            ? InputSpec{param->name(), param->var->name, buffer->dtype, buffer->shape}
            : InputSpec{.name = param->name(), .dtype = param->var->dtype, .scalar = param->var});
  }
  return inputs;
}

std::vector<Var> ListSizes(const BaseFunc& function) {
  std::vector<Var> sizes;
  const auto add = [&](const VarNode& size) {
    if (size.dtype.is_integer() && !size.dtype.is_bool() &&
        std::ranges::count(sizes, Var(&size)) == 0)
      sizes.emplace_back(&size);
  };
  for (const InputSpec& input : ListInputs(function)) {
    if (input.scalar) add(*input.scalar);
    for (const PrimExpr& extent : input.shape) WalkNodes<VarNode>(extent, add);
  }
  return sizes;
}

void BlamingMadeUpIntegers(std::span<const InputRecord> inputs, const std::function<void()>& run) {
  try {
    run();
  } catch (const Error& error) {
    const auto suspect = std::ranges::find_if(inputs, [](const InputRecord& input) {
      return input.file.empty() && input.type.find("int") != std::string::npos &&
             !input.type.ends_with("[]");
    });
    if (error.kind() != ErrorKind::kRun || suspect == inputs.end()) throw;
    throw RunError(error.position(), "{} (the values of {} were made up)", error.message(),
                   suspect->name);
  }
}

RunInputs::RunInputs(const Entry& entry, const RunSettings& settings) {
  InputMaker maker(entry, settings);
  const ProgramTraits program = AnalyseProgram(entry);
  const auto* graph = entry.function.As<GraphFuncNode>();
  const std::vector<KernelTraits::ParamUse> uses =
      graph != nullptr
          ? std::vector(maker.specs.size(), KernelTraits::ParamUse{true, program.writes_arguments})
          : AnalyseKernel(Downcast<PrimFunc>(entry.function)).params;
  MadeUpData made_up(settings.seed, program.index_limit);
  for (size_t i = 0; i < maker.specs.size(); ++i) {
    if (!maker.tensors[i]) maker.MakeUp(i, uses[i].written && !uses[i].read, made_up);
    const NDArray& tensor = maker.tensors[i];
    records_.push_back(
        {maker.specs[i].name, TensorTypeText(tensor->dtype(), tensor->shape()), maker.files[i]});
    if (uses[i].written && uses[i].read) originals_.emplace_back(tensor, CopyTensor(*tensor));
    if (graph != nullptr) continue;
    if (uses[i].written) written_.push_back(tensor);
    if (!maker.specs[i].scalar) {
      owned_.emplace_back(tensor);
    } else {
      owned_.emplace_back(tensor->dtype().is_float()
                              ? PackedValue(tensor->Get(0))
                              : PackedValue(LoadInteger(tensor->data(), tensor->dtype())));
    }
  }
  if (graph != nullptr) {
    auto next = maker.tensors.cbegin();
    for (const GraphVar& param : graph->params) owned_.push_back(Assemble(param->type, next));
  }
  for (const RetValue& value : owned_) args_.push_back(value.value());
}

void RunInputs::Restore() const {
  for (const auto& [tensor, original] : originals_)
    std::ranges::copy(original->bytes(), tensor->data());
}

std::vector<NDArray> RunInputs::Results(const RetValue& returned) const {
  std::vector<NDArray> results;
  AppendTensors(returned.value(), results);
  for (const NDArray& tensor : written_) results.push_back(CopyTensor(*tensor));
  return results;
}

}  // namespace loopscope::inline profiler
