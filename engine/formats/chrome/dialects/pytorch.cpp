#include "formats/chrome/dialects/dialect.h"
#include "formats/chrome/dialects/event_words.h"
#include "support/json_scanner.h"
#include "support/text.h"

// The names of PyTorch's own ranges and Python frames. They also occur in Nsight's NVTX ranges and
// in the traces of Ascend devices, so this dialect applies to every trace.

namespace loopscope::inline formats {
namespace {

constexpr std::string_view kOutOfMemoryName = "[OutOfMemory]";
constexpr std::string_view kModulePrefix = "nn.Module: ";

bool ClassifyPyTorch(const Draft& draft) {
  if (draft.source().metadata.contains("schemaVersion") ||
      draft.HasCategory({"cpu_op", "Operator", "cuda_runtime", "python_function"}))
    draft.NameProducer("PyTorch");
  // This is the profiler from before Kineto.
  for (SliceGroup& group : draft.groups) {
    if (draft.ProcessOf(group).pid != "CUDA functions") continue;
    draft.NameProducer("PyTorch");
    draft.PutOnDevice(group, SliceKind::kCompute, "CUDA functions " + draft.TrackOf(group).tid,
                      {.name = "GPU " + draft.TrackOf(group).tid});
    draft.TrackOf(group).kind = TrackKind::kMergedStreams;
  }
  return true;
}

// A frame is called "file(line): function", "<built-in function name>" or "nn.Module: Class_0".
Purpose PurposeOfFrame(std::string_view name) {
  using enum Purpose;
  if (name.starts_with(kModulePrefix)) return kModule;
  if (name == "<built-in function collect>") return kGarbageCollection;
  const std::string_view file = name.substr(0, name.find('('));
  const std::string_view function = name.substr(name.rfind(' ') + 1);
  const auto is = [&](std::string_view in, std::initializer_list<std::string_view> functions) {
    return file.ends_with(in) && IsAnyOf(function, functions);
  };
  if (is("torch/autograd/__init__.py", {"backward", "grad"})) return kBackward;
  if (is("torch/utils/data/dataloader.py", {"__next__", "__iter__"})) return kDataLoading;
  if (is("torch/_dynamo/convert_frame.py", {"_compile"}) ||
      is("triton/compiler/compiler.py", {"compile"}) ||
      is("triton/runtime/autotuner.py", {"_bench"}))
    return kCompiling;
  if (is("torch/serialization.py", {"save"}) || is("safetensors/torch.py", {"save_file"}) ||
      is("checkpoint/state_dict_saver.py", {"save", "async_save"}))
    return kCheckpointing;
  if (is("torch/profiler/profiler.py", {"step", "start", "stop", "__enter__", "__exit__"}))
    return kProfiling;
  const bool is_library =
      Contains(file, "/torch/") ||
      StartsWithAnyOf(file, {"<", "torch/", "triton/", "numpy/", "asyncio/", "concurrent/", "json/",
                             "logging/", "multiprocessing/", "re/"}) ||
      IsAnyOf(file, {"contextlib.py", "copy.py", "functools.py", "gzip.py", "inspect.py", "os.py",
                     "pathlib.py", "pickle.py", "queue.py", "runpy.py", "selectors.py", "socket.py",
                     "subprocess.py", "threading.py", "typing.py"});
  return is_library ? kFramework : kNone;
}

// Old versions, and Ascend's exporter, file these ranges under operators.
Purpose PurposeOfRange(std::string_view name) {
  using enum Purpose;
  if (name.starts_with("ProfilerStep")) return kStep;
  if (name.starts_with("enumerate(DataLoader)")) return kDataLoading;
  if (StartsWithAnyOf(name, {"Optimizer.step#", "Optimizer.zero_grad#"})) return kOptimizer;
  if (name.ends_with("DataParallel.forward")) return kForward;
  if (name.ends_with("(dynamo_timed)")) return kCompiling;
  if (name.starts_with("gloo:")) return kCollective;
  return name == "Python GC" ? kGarbageCollection : kNone;
}

Purpose PurposeOfOperator(std::string_view name) {
  using enum Purpose;
  if (name.starts_with("autograd::engine::evaluate_function")) return kBackward;
  if (StartsWithAnyOf(name,
                      {"Torch-Compiled Region", "## Call CompiledFxGraph", "CompiledFunction"}))
    return kCompiledRegion;
  return name == "aten::copy_" ? kCopying : kNone;
}

void LabelPyTorch(SliceLabel& label, SliceArgs& /*args*/) {
  if (label.name == kAllocatorEventName || label.name == kOutOfMemoryName) {
    label.kind = SliceKind::kNoWork;
    label.purpose = Purpose::kAllocatorEvent;
  } else if (label.kind > SliceKind::kPython || label.name.starts_with("aten::")) {
    if (label.kind == SliceKind::kOperator) label.purpose = PurposeOfOperator(label.name);
  } else if (const Purpose purpose = PurposeOfRange(label.name); purpose != Purpose::kNone) {
    label.kind = SliceKind::kAnnotation;
    label.purpose = purpose;
  } else {
    label.purpose = label.kind == SliceKind::kPython ? PurposeOfFrame(label.name)
                                                     : PurposeOfOperator(label.name);
  }
}

}  // namespace

Allocation ReadPyTorchAllocation(std::string_view name, std::string_view args) {
  Allocation event{.has_failed = name == kOutOfMemoryName};
  int64_t type = 0;  // 0 is the CPU.
  int64_t id = 0;
  ForEachMember(args, [&](std::string_view key, std::string_view value) {
    const std::optional<int64_t> number =
        value.starts_with('"') ? ParseInteger(PlainText(value)) : ParseInteger(value);
    if (!number) return;
    if (key == "Addr") event.address = *number;
    if (key == "Bytes") event.bytes = *number;
    if (key == "Total Allocated") event.total_bytes = number;
    if (key == "Total Reserved") event.reserved_bytes = number;
    if (key == "Device Type") type = *number;
    if (key == "Device Id") id = *number;
  });
  if (type != 0) event.device = id;
  return event;
}

std::optional<AutogradNumber> ReadAutogradNumber(std::string_view args) {
  if (!Contains(args, "Sequence number")) return std::nullopt;
  std::optional<int64_t> sequence;
  int64_t thread = 0;
  ForEachMember(args, [&](std::string_view key, std::string_view value) {
    if (key == "Sequence number") sequence = ParseInteger(value);
    if (key == "Fwd thread id") thread = ParseInteger(value).value_or(0);
  });
  if (!sequence || *sequence < 0) return std::nullopt;
  return AutogradNumber{*sequence, thread};
}

// PyTorch numbers the instances of each class, and does not record their attributes' names.
std::pair<std::string_view, std::string_view> PyTorchModuleNames(std::string_view name) {
  if (name.starts_with(kModulePrefix)) name.remove_prefix(kModulePrefix.size());
  const size_t last = name.find_last_not_of("0123456789");
  const bool is_numbered = last != name.npos && last + 1 < name.size() && name[last] == '_';
  return {name, is_numbered ? name.substr(0, last) : name};
}

// The profiler cuts site-packages off a file's path, so a package is known only by its name.
bool IsPythonPackageFrame(std::string_view name) {
  const std::string_view file = name.substr(0, name.find('('));
  return ContainsAnyOf(file, {"site-packages/", "dist-packages/", "/lib/python3", "torchinductor_",
                              "torch_compile_cache/", "inductor_cache/"}) ||
         IsAnyOf(file.substr(0, file.find('/')), {"accelerate",
                                                  "aiter",
                                                  "apex",
                                                  "bitsandbytes",
                                                  "deepspeed",
                                                  "diffusers",
                                                  "einops",
                                                  "fairscale",
                                                  "fbgemm_gpu",
                                                  "flash_attn",
                                                  "flashinfer",
                                                  "hydra",
                                                  "lightning",
                                                  "lightning_fabric",
                                                  "liger_kernel",
                                                  "megatron",
                                                  "peft",
                                                  "pytorch_lightning",
                                                  "ray",
                                                  "sentence_transformers",
                                                  "sgl_kernel",
                                                  "sglang",
                                                  "timm",
                                                  "torchao",
                                                  "torchaudio",
                                                  "torchmetrics",
                                                  "torchrec",
                                                  "torchtune",
                                                  "torchvision",
                                                  "tqdm",
                                                  "transformer_engine",
                                                  "transformers",
                                                  "triton_kernels",
                                                  "trl",
                                                  "tvm_ffi",
                                                  "vllm",
                                                  "xformers"});
}

const Dialect kPyTorchDialect{ClassifyPyTorch, LabelPyTorch, nullptr};

}  // namespace loopscope::inline formats
