// The plugin that reads binaries.

#include "plugins/binaries/decoder.h"
#include "plugins/binaries/object_file.h"
#include "plugins/binaries/unwinder.h"

namespace loopscope::binaries {
namespace {

class ElfBinary final : public native::Binary {
 public:
  ElfBinary(int file, std::string path) : file_(file), path_(std::move(path)), unwinder_(file) {}

  const std::string& build_id() const override { return unwinder_.build_id(); }
  std::optional<uint64_t> AddressOfOffset(uint64_t file_offset) const override {
    return unwinder_.AddressOfOffset(file_offset);
  }
  Step Unwind(uint64_t address, platform::Registers& registers,
              const native::StackCopy& stack) override {
    return unwinder_.Unwind(address, registers, stack);
  }

  std::optional<native::FunctionBounds> FunctionAt(uint64_t address) override {
    std::optional<native::FunctionBounds> named = Object().FunctionAt(address);
    return named ? named : unwinder_.FunctionAt(address);
  }
  std::string_view BytesAt(uint64_t address, uint64_t size) override {
    return Object().BytesAt(address, size);
  }
  std::string NameOfSlot(uint64_t slot) override { return Object().NameOfSlot(slot); }
  native::InlineStack SourceAt(uint64_t address) override { return Object().SourceAt(address); }

 private:
  ObjectFile& Object() { return object_ ? *object_ : object_.emplace(file_, path_); }

  int file_;
  std::string path_;
  Unwinder unwinder_;
  std::optional<ObjectFile> object_;
};

class LlvmBinaryTools final : public native::BinaryTools {
 public:
  std::unique_ptr<native::Binary> Open(int file, const std::string& path) const override {
    return std::make_unique<ElfBinary>(file, path);
  }
  std::vector<native::Instruction> Decode(std::string_view bytes, uint64_t address,
                                          bool with_text) const override {
    return decoder_.Decode(bytes, address, with_text);
  }
  std::optional<native::PipelineBound> Simulate(std::string_view bytes) const override {
    return decoder_.Simulate(bytes);
  }

 private:
  Decoder decoder_;
};

}  // namespace
}  // namespace loopscope::binaries

extern "C" loopscope::native::BinaryTools* loopscope_binary_tools_create() {
  return new loopscope::binaries::LlvmBinaryTools;
}
