#include "platform/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <system_error>
#include <utility>
#include <vector>

#include "platform/c_strings.h"

namespace loopscope::platform {

// The channel is a socket and not two pipes, because only a socket can be written to without the
// risk of SIGPIPE when the child has died.
ChildProcess::ChildProcess(std::span<const std::string> arguments,
                           std::span<const std::string> variables, std::string input)
    : input_(std::move(input)) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category());
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  const int failure = posix_spawn(&id_, arguments[0].c_str(), &actions, nullptr,
                                  CStrings(arguments).data(), CStrings(variables, environ).data());
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  channel_ = ends[0];
  if (failure == 0) return;
  close(channel_);
  throw std::system_error(failure, std::generic_category());
}

ChildProcess::~ChildProcess() {
  if (id_ != 0) {
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }
  close(channel_);
}

bool ChildProcess::Exchange(std::string& output, std::chrono::milliseconds patience) {
  const bool has_input = sent_ < input_.size();
  pollfd channel{channel_, static_cast<short>(POLLIN | (has_input ? POLLOUT : 0))};
  if (poll(&channel, 1, static_cast<int>(patience.count())) <= 0) return true;
  if ((channel.revents & POLLOUT) != 0) {
    const ssize_t sent =
        send(channel_, input_.data() + sent_, input_.size() - sent_, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent > 0) sent_ += sent;
    if (sent_ == input_.size()) shutdown(channel_, SHUT_WR);
  }
  if ((channel.revents & ~POLLOUT) == 0) return true;
  std::array<char, 1 << 16> block{};
  const ssize_t size = read(channel_, block.data(), block.size());
  if (size > 0) output.append(block.data(), size);
  return size > 0 || (size < 0 && errno == EINTR);
}

ChildProcess::Exit ChildProcess::Wait() {
  int status = 0;
  while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
  }
  id_ = 0;
  if (!WIFSIGNALED(status)) return {WEXITSTATUS(status)};
  return {.signal = strsignal(WTERMSIG(status)), .was_killed = WTERMSIG(status) == SIGKILL};
}

void Execute(std::span<const std::string> arguments) {
  execv(arguments[0].c_str(), CStrings(arguments).data());
  throw std::system_error(errno, std::generic_category());
}

void BecomeExpendable() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::ofstream("/proc/self/oom_score_adj") << "1000";
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
}

std::FILE* ReserveStandardOutput() {
  std::FILE* reserved = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  // Standard input may be the same socket, which a helper of a library must not keep open.
  fcntl(STDIN_FILENO, F_SETFD, FD_CLOEXEC);
  return reserved;
}

int ProcessId() { return getpid(); }

}  // namespace loopscope::platform
