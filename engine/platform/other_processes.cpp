#include "platform/other_processes.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/uio.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

#include "platform/files.h"

namespace loopscope::platform {
namespace {

std::string TextOfSystemFile(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(text).str();
}

std::vector<int32_t> NumberedEntries(const std::string& folder) {
  std::vector<int32_t> numbers;
  std::error_code gone;
  for (std::filesystem::directory_iterator entry(folder, gone), end; !gone && entry != end;
       entry.increment(gone)) {
    if (int32_t number = 0; std::istringstream(entry->path().filename()) >> number)
      numbers.push_back(number);
  }
  return numbers;
}

struct ProcessStatus {
  char state = 'X';
  int32_t parent = 0;
};

ProcessStatus StatusOf(int32_t pid) {
  const std::string text = TextOfSystemFile(fmt::format("/proc/{}/stat", pid));
  ProcessStatus status;
  // The name before these fields is in brackets, and may hold brackets itself.
  std::istringstream(text.substr(text.rfind(')') + 1)) >> status.state >> status.parent;
  return status;
}

}  // namespace

int32_t OwnProcessId() { return getpid(); }

bool IsRunning(int32_t pid) {
  const char state = StatusOf(pid).state;
  return state != 'X' && state != 'Z';
}

std::vector<ThreadOfProcess> ThreadsOfTree(int32_t pid) {
  std::multimap<int32_t, int32_t> children;
  for (const int32_t process : NumberedEntries("/proc")) {
    if (process != getpid()) children.emplace(StatusOf(process).parent, process);
  }
  std::vector<ThreadOfProcess> threads;
  for (std::vector<int32_t> pending{pid}; !pending.empty();) {
    const int32_t process = pending.back();
    pending.pop_back();
    for (const int32_t thread : NumberedEntries(fmt::format("/proc/{}/task", process)))
      threads.push_back({process, thread});
    while (const auto child = children.extract(process)) pending.push_back(child.mapped());
  }
  return threads;
}

std::string NameOfThread(ThreadOfProcess thread) {
  const std::string text =
      TextOfSystemFile(fmt::format("/proc/{}/task/{}/comm", thread.pid, thread.tid));
  return text.substr(0, text.rfind('\n'));
}

std::vector<std::string> ArgumentsOf(int32_t pid) {
  std::vector<std::string> arguments;
  std::ifstream file(fmt::format("/proc/{}/cmdline", pid));
  for (std::string argument; std::getline(file, argument, '\0');) arguments.push_back(argument);
  return arguments;
}

std::vector<Mapping> MappingsOf(int32_t pid) {
  std::vector<Mapping> mappings;
  std::ifstream file(fmt::format("/proc/{}/maps", pid));
  for (std::string line; std::getline(file, line);) {
    const size_t rights = line.find(' ') + 1;
    if (rights + 2 >= line.size() || line[rights + 2] != 'x') continue;
    std::istringstream fields(line);
    Mapping mapping;
    char dash = 0;
    std::string skipped;
    fields >> std::hex >> mapping.begin >> dash >> mapping.end >> skipped >> mapping.file_offset >>
        skipped >> skipped >> std::ws;
    std::getline(fields, mapping.path);
    mappings.push_back(std::move(mapping));
  }
  return mappings;
}

std::string ReadMemory(int32_t pid, uint64_t address, size_t size) {
  std::string bytes(size, '\0');
  const iovec here{bytes.data(), size};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it is an address in the other process.
  const iovec there{reinterpret_cast<void*>(address), size};
  bytes.resize(std::max<ssize_t>(process_vm_readv(pid, &here, 1, &there, 1, 0), 0));
  return bytes;
}

Descriptor OpenMappedFile(int32_t pid, const std::string& path) {
  const std::string process = fmt::format("/proc/{}/", pid);
  std::error_code gone;
  if (std::filesystem::read_symlink(process + "exe", gone) == path)
    return OpenPlainFile(process + "exe");
  Descriptor file = OpenPlainFile(process + "root" + path);
  return file.is_open() ? std::move(file) : OpenPlainFile(path);
}

Descriptor OpenVdso() {
  for (const Mapping& mapping : MappingsOf(getpid())) {
    if (mapping.path != "[vdso]") continue;
    Descriptor file(memfd_create("vdso", MFD_CLOEXEC));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the list of mappings has only numbers.
    const auto* bytes = reinterpret_cast<const void*>(mapping.begin);
    if (write(file.get(), bytes, mapping.end - mapping.begin) > 0) return file;
  }
  return Descriptor();
}

bool IsRunningKernel(std::string_view build_id) {
  return !build_id.empty() &&
         TextOfSystemFile("/sys/kernel/notes").find(build_id) != std::string::npos;
}

std::string KernelSymbolText() { return TextOfSystemFile("/proc/kallsyms"); }

void AllowManyOpenFiles() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace loopscope::platform
