#include "plugins/binaries/object_file.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Object/BuildID.h>
#include <llvm/Support/CRC.h>

#include <filesystem>

#include "platform/byte_cursor.h"

namespace loopscope::binaries {
namespace {

using llvm::object::ELF64LEObjectFile;
using llvm::object::SectionRef;

template <class T>
T ValueOr(llvm::Expected<T> result, T otherwise = {}) {
  return llvm::expectedToOptional(std::move(result)).value_or(std::move(otherwise));
}

std::optional<SectionRef> SectionNamed(const ELF64LEObjectFile& object, llvm::StringRef name) {
  for (const SectionRef& section : object.sections()) {
    if (ValueOr(section.getName()) == name) return section;
  }
  return std::nullopt;
}

bool SectionHolds(const SectionRef& section, uint64_t address) {
  return section.isText() && address - section.getAddress() < section.getSize();
}

// "ns::f<int>.cold" for a part that the compiler split from ns::f<int>(int).
std::string ReadableName(llvm::StringRef symbol) {
  const llvm::StringRef mangled = symbol.substr(0, symbol.find_first_of(".@"));
  const std::string terminated = mangled.str();
  llvm::ItaniumPartialDemangler demangler;
  if (!symbol.starts_with("_Z") || demangler.partialDemangle(terminated.c_str()) ||
      !demangler.isFunction())
    return llvm::demangle(symbol);
  const std::unique_ptr<char, void (*)(void*)> name(demangler.getFunctionName(nullptr, nullptr),
                                                    std::free);
  return name ? name.get() + symbol.drop_front(mangled.size()).str() : symbol.str();
}

// The symbol that the loader puts into each slot of the offset table.
std::map<uint64_t, llvm::StringRef> ReadSlots(const llvm::object::ELF64LEFile& file) {
  using namespace llvm::ELF;
  std::map<uint64_t, llvm::StringRef> slots;
  const auto sections = ValueOr(file.sections());
  for (const auto& section : sections) {
    if (section.sh_type != SHT_RELA || section.sh_link >= sections.size()) continue;
    const auto symbols = ValueOr(file.symbols(&sections[section.sh_link]));
    const llvm::StringRef names = ValueOr(file.getStringTableForSymtab(sections[section.sh_link]));
    const auto relocations = ValueOr(file.relas(section));
    for (const auto& relocation : relocations) {
      const uint32_t type = relocation.getType(false);
      const uint32_t symbol = relocation.getSymbol(false);
      if ((type == R_X86_64_JUMP_SLOT || type == R_X86_64_GLOB_DAT) && symbol < symbols.size())
        slots.emplace(relocation.r_offset, ValueOr(symbols[symbol].getName(names)));
    }
  }
  return slots;
}

}  // namespace

ObjectFile::Elf ObjectFile::Parse(llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> bytes) {
  if (!bytes) return {};
  auto object = llvm::expectedToOptional(ELF64LEObjectFile::create(**bytes));
  if (!object) return {};
  return {std::move(*bytes), std::make_unique<ELF64LEObjectFile>(std::move(*object))};
}

ObjectFile::ObjectFile(int file, const std::string& path)
    : own_(Parse(llvm::MemoryBuffer::getOpenFile(file, path, UINT64_MAX, false))) {
  if (!own_.object) return;
  if (!SectionNamed(*own_.object, ".debug_info")) FindDebugFile(path);
  ReadSymbols();
}

void ObjectFile::FindDebugFile(const std::string& path) {
  const std::filesystem::path root = "/usr/lib/debug";
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  const llvm::object::BuildIDRef id = llvm::object::getBuildID(own_.object.get());
  std::vector<std::filesystem::path> candidates;
  if (const std::string hex = llvm::toHex(id, true); hex.size() > 2)
    candidates.push_back(root / ".build-id" / hex.substr(0, 2) / (hex.substr(2) + ".debug"));
  // The link is a file's name, and in its last four bytes that file's checksum.
  const std::optional<SectionRef> section = SectionNamed(*own_.object, ".gnu_debuglink");
  const llvm::StringRef link = section ? ValueOr(section->getContents()) : "";
  if (const std::string name = link.split('\0').first.str(); !name.empty()) {
    for (const auto& place : {folder, folder / ".debug", root / folder.relative_path()})
      candidates.push_back(place / name);
  }
  for (const std::filesystem::path& candidate : candidates) {
    if (std::error_code missing; !is_regular_file(candidate, missing)) continue;
    Elf found = Parse(llvm::MemoryBuffer::getFile(candidate.string(), false, false));
    if (!found.object) continue;
    const bool is_same = id.empty()
                             ? llvm::crc32(llvm::arrayRefFromStringRef(found.bytes->getBuffer())) ==
                                   platform::ByteCursor(link.take_back(4)).U32()
                             : id == llvm::object::getBuildID(found.object.get());
    if (!is_same) continue;
    debug_ = std::move(found);
    return;
  }
}

void ObjectFile::AddSymbols(const ELF64LEObjectFile& object, bool are_dynamic) {
  using namespace llvm::ELF;
  const llvm::object::ELF64LEFile& file = object.getELFFile();
  const auto sections = ValueOr(file.sections());
  for (const auto& table : sections) {
    if (table.sh_type != (are_dynamic ? SHT_DYNSYM : SHT_SYMTAB)) continue;
    const llvm::StringRef names = ValueOr(file.getStringTableForSymtab(table));
    const auto entries = ValueOr(file.symbols(&table));
    for (const auto& symbol : entries) {
      const bool is_code = symbol.st_shndx < sections.size() &&
                           (sections[symbol.st_shndx].sh_flags & SHF_EXECINSTR) != 0;
      // Assembly often leaves out the type. Its local labels would cut its functions apart.
      const bool is_function = symbol.getType() == STT_FUNC || symbol.getType() == STT_GNU_IFUNC ||
                               (symbol.getType() == STT_NOTYPE && symbol.isExternal());
      if (!is_code || !is_function || (are_dynamic && symbol.st_size == 0)) continue;
      symbols_.push_back({symbol.st_value, symbol.st_value + symbol.st_size,
                          ValueOr(symbol.getName(names)), symbol.getBinding()});
    }
  }
}

void ObjectFile::ReadSymbols() {
  AddSymbols(debug_.object ? *debug_.object : *own_.object, false);
  if (symbols_.empty() && debug_.object) AddSymbols(*own_.object, false);
  if (symbols_.empty()) AddSymbols(*own_.object, true);
  // Of the names of one address, the most public is kept, so that it is the one that perf shows.
  const auto rank = [](const Symbol& symbol) {
    return std::tuple(symbol.begin == symbol.end, symbol.binding == llvm::ELF::STB_WEAK,
                      symbol.binding != llvm::ELF::STB_GLOBAL, symbol.name.find_first_not_of('_'),
                      ~symbol.name.size());
  };
  std::ranges::stable_sort(symbols_, [&](const Symbol& a, const Symbol& b) {
    return a.begin != b.begin ? a.begin < b.begin : rank(a) < rank(b);
  });
  const auto repeats = std::ranges::unique(symbols_, {}, &Symbol::begin);
  symbols_.erase(repeats.begin(), repeats.end());
  // A symbol without a size lasts until the next, within its section.
  for (size_t index = 0; index < symbols_.size(); ++index) {
    Symbol& symbol = symbols_[index];
    if (symbol.end != symbol.begin) continue;
    const uint64_t next = index + 1 < symbols_.size() ? symbols_[index + 1].begin : UINT64_MAX;
    symbol.end += BytesAt(symbol.begin, next - symbol.begin).size();
  }
}

// The procedure linkage table has no symbols. Each of its stubs jumps through one slot.
std::optional<native::FunctionBounds> ObjectFile::LinkageStubAt(uint64_t address) {
  for (const auto& [name, size] :
       {std::pair(".plt", 16), std::pair(".plt.sec", 16), std::pair(".plt.got", 8)}) {
    const std::optional<SectionRef> section = SectionNamed(*own_.object, name);
    if (!section || !SectionHolds(*section, address)) continue;
    const uint64_t begin = address - (address - section->getAddress()) % size;
    const std::string_view stub = BytesAt(begin, size);
    const size_t jump = stub.find("\xFF\x25");
    if (jump == stub.npos) return native::FunctionBounds{begin, begin + size, name};
    platform::ByteCursor fields(stub.substr(jump + 2));
    const int64_t distance = fields.Read<int32_t>();
    const std::string callee = NameOfSlot(begin + (stub.size() - fields.rest().size()) + distance);
    return native::FunctionBounds{begin, begin + size, callee.empty() ? name : callee + "@plt"};
  }
  return std::nullopt;
}

std::optional<native::FunctionBounds> ObjectFile::FunctionAt(uint64_t address) {
  if (!own_.object) return std::nullopt;
  if (const auto after = std::ranges::upper_bound(symbols_, address, {}, &Symbol::begin);
      after != symbols_.begin() && address < std::prev(after)->end) {
    const Symbol& symbol = *std::prev(after);
    return native::FunctionBounds{symbol.begin, symbol.end, ReadableName(symbol.name)};
  }
  return LinkageStubAt(address);
}

std::string_view ObjectFile::BytesAt(uint64_t address, uint64_t size) const {
  if (!own_.object) return {};
  for (const SectionRef& section : own_.object->sections()) {
    if (SectionHolds(section, address))
      return ValueOr(section.getContents()).substr(address - section.getAddress(), size);
  }
  return {};
}

std::string ObjectFile::NameOfSlot(uint64_t slot) {
  if (!own_.object) return "";
  if (!slots_) slots_ = ReadSlots(own_.object->getELFFile());
  const auto found = slots_->find(slot);
  return found != slots_->end() ? ReadableName(found->second) : "";
}

native::InlineStack ObjectFile::SourceAt(uint64_t address) {
  using Wanted = llvm::DILineInfoSpecifier;
  if (!own_.object) return {};
  if (!dwarf_) {
    dwarf_ = llvm::DWARFContext::create(debug_.object ? *debug_.object : *own_.object,
                                        llvm::DWARFContext::ProcessDebugRelocations::Ignore,
                                        nullptr, "", llvm::consumeError, llvm::consumeError);
  }
  if (dwarf_->getNumCompileUnits() == 0) return {};
  const llvm::DIInliningInfo frames = dwarf_->getInliningInfoForAddress(
      {address, llvm::object::SectionedAddress::UndefSection},
      {Wanted::FileLineInfoKind::AbsoluteFilePath, Wanted::FunctionNameKind::ShortName});
  native::InlineStack stack;
  for (uint32_t index = frames.getNumberOfFrames(); index-- > 0;) {
    const llvm::DILineInfo& frame = frames.getFrame(index);
    if (frame.Line == 0 || frame.FileName == llvm::DILineInfo::BadString) break;
    stack.push_back(
        {frame.FunctionName != llvm::DILineInfo::BadString ? frame.FunctionName : "",
         frame.FileName, static_cast<int>(frame.Line),
         frame.StartFileName == frame.FileName ? static_cast<int>(frame.StartLine) : 0});
  }
  return stack;
}

}  // namespace loopscope::binaries
