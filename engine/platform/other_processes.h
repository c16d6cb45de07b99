#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "platform/descriptor.h"
#include "platform/process_events.h"

// Looking into processes that run. Each answer is empty if the process is gone, or may not be read.

namespace loopscope::platform {

int32_t OwnProcessId();
/// False for one that has ended, even if its parent has not yet waited for it.
bool IsRunning(int32_t pid);
/// Its threads, and those of all its descendants.
std::vector<ThreadOfProcess> ThreadsOfTree(int32_t pid);
std::string NameOfThread(ThreadOfProcess thread);
std::vector<std::string> ArgumentsOf(int32_t pid);
/// Only the executable ones.
std::vector<Mapping> MappingsOf(int32_t pid);
/// As much as can be read from `address` on.
std::string ReadMemory(int32_t pid, uint64_t address, size_t size);

/// What Linux puts after the path of a mapped file that has since been removed or replaced.
inline constexpr std::string_view kDeletedMark = " (deleted)";
/// The file that a process has mapped under this path, which may be in a container of its own.
Descriptor OpenMappedFile(int32_t pid, const std::string& path);
/// The library that the kernel maps into every process, as a file.
Descriptor OpenVdso();

/// Whether the kernel that runs here has this build id.
bool IsRunningKernel(std::string_view build_id);
/// The text of /proc/kallsyms, in which all addresses are zero unless the user may see them.
std::string KernelSymbolText();

/// Raises this process's limit of open files as far as it may.
void AllowManyOpenFiles();

}  // namespace loopscope::platform
