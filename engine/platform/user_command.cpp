#include "platform/user_command.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <system_error>

#include "platform/c_strings.h"

namespace loopscope::platform {
namespace {

std::pair<Descriptor, Descriptor> SocketPair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category());
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::vector<std::string> EnvironmentWith(std::vector<std::string> variables) {
  const auto added = static_cast<std::ptrdiff_t>(variables.size());
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
    if (std::none_of(variables.begin(), variables.begin() + added,
                     [name](const std::string& own) { return own.starts_with(name); }))
      variables.emplace_back(*entry);
  }
  return variables;
}

// It runs between fork and exec, so it may not allocate.
[[noreturn]] void BecomeCommand(const UserCommand::Options& options, int channel,
                                char* const* arguments, char* const* environment) {
  if (!options.output_file.empty()) {
    setpgid(0, 0);
    std::signal(SIGINT, SIG_DFL);  // A window that was started in the background ignores it.
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(open(options.output_file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600), STDOUT_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
  }
  char go = 0;
  if (read(channel, &go, 1) == 1 && (options.folder.empty() || chdir(options.folder.c_str()) == 0))
    execvpe(arguments[0], arguments, environment);
  const int cause = errno;
  send(channel, &cause, sizeof cause, MSG_NOSIGNAL);
  _exit(EXIT_FAILURE);
}

// Those that the caller ignores, as nohup does, stay ignored.
sigset_t SignalsToHold() {
  sigset_t held;
  sigemptyset(&held);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGPIPE}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&held, signal);
  }
  return held;
}

int64_t NanosOfTimeval(const timeval& time) {
  return time.tv_sec * 1'000'000'000 + time.tv_usec * 1000;
}

}  // namespace

UserCommand::UserCommand(const Options& options) : has_own_group_(!options.output_file.empty()) {
  const std::vector<std::string> environment = EnvironmentWith(options.variables);
  const std::vector<char*> argument_pointers = CStrings(options.arguments);
  const std::vector<char*> environment_pointers = CStrings(environment);
  auto [ours, theirs] = SocketPair();
  pid_ = fork();
  if (pid_ < 0) throw std::system_error(errno, std::generic_category());
  if (pid_ == 0) {
    close(ours.get());
    BecomeCommand(options, theirs.get(), argument_pointers.data(), environment_pointers.data());
  }
  if (has_own_group_) setpgid(pid_, pid_);
  channel_ = std::move(ours);
  constexpr long kPidfdOpen = 434;  // On every processor. Headers before Linux 5.3 lack it.
  end_ = Descriptor(static_cast<int>(syscall(kPidfdOpen, pid_, 0)));
}

UserCommand::~UserCommand() {
  if (exit_) return;
  Kill();
  waitpid(pid_, nullptr, 0);
}

void UserCommand::Start() {
  send(channel_.get(), "", 1, MSG_NOSIGNAL);
  // A successful exec closes the other end without a word.
  int cause = 0;
  if (TEMP_FAILURE_RETRY(read(channel_.get(), &cause, sizeof cause)) == sizeof cause)
    throw std::system_error(cause, std::generic_category());
}

std::optional<UserCommand::Exit> UserCommand::Poll() {
  int status = 0;
  if (rusage usage{}; !exit_ && wait4(pid_, &status, WNOHANG, &usage) != 0) {
    exit_ = {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
             .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
             .user_ns = NanosOfTimeval(usage.ru_utime),
             .system_ns = NanosOfTimeval(usage.ru_stime)};
  }
  return exit_;
}

void UserCommand::Signal(int signal) const {
  if (!exit_) kill(has_own_group_ ? -pid_ : pid_, signal);
}

void UserCommand::Interrupt() const { Signal(SIGINT); }

void UserCommand::Kill() const { Signal(SIGKILL); }

HeldSignals::HeldSignals() {
  const sigset_t held = SignalsToHold();
  sigprocmask(SIG_BLOCK, &held, nullptr);
  signals_ = Descriptor(signalfd(-1, &held, SFD_NONBLOCK | SFD_CLOEXEC));
  auto [ours, theirs] = SocketPair();
  witness_ = fork();
  if (witness_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) close(stream);
    while (true) {
      if (sigwaitinfo(&held, nullptr) > 0) send(theirs.get(), "", 1, MSG_NOSIGNAL);
    }
  }
  testimony_ = std::move(ours);
}

HeldSignals::~HeldSignals() {
  if (witness_ > 0) {
    kill(witness_, SIGKILL);
    waitpid(witness_, nullptr, 0);
  }
  // The signal that ended the command must not end this process before it has saved the samples.
  for (signalfd_siginfo info{}; read(signals_.get(), &info, sizeof info) > 0;) {
  }
  const sigset_t held = SignalsToHold();
  sigprocmask(SIG_UNBLOCK, &held, nullptr);
}

std::optional<HeldSignals::Signal> HeldSignals::Take() {
  constexpr int kWitnessMillis = 100;
  signalfd_siginfo info{};
  if (read(signals_.get(), &info, sizeof info) <= 0) return std::nullopt;
  pollfd testimony{testimony_.get(), POLLIN};
  char word = 0;
  const bool reached_group =
      poll(&testimony, 1, kWitnessMillis) > 0 && read(testimony_.get(), &word, 1) == 1;
  return Signal{static_cast<int>(info.ssi_signo), reached_group};
}

std::string SignalName(int signal) { return strsignal(signal); }

void EndBySignal(int signal) {
  constexpr int kShellsOffset = 128;
  prctl(PR_SET_DUMPABLE, 0);  // A core dump of this process would replace the command's.
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  _exit(kShellsOffset + signal);
}

}  // namespace loopscope::platform
