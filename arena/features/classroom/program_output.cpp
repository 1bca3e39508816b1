#include "features/classroom/program_output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <array>
#include <csignal>

#include "base/arguments.hpp"
#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "base/quantity.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::classroom {
namespace {

// `streams` become its input, its output and its errors.
pid_t start_program(const ProgramCall& call, std::array<int, 3> streams) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_adddup2(&actions, streams.at(stream), stream);
  pid_t process = 0;
  const int error =
      posix_spawnp(&process, call.words.at(0).c_str(), &actions, nullptr,
                   pointers_to(call.words).data(), pointers_to(call.variables).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error == ENOENT)
    throw MachineError(fmt::format("this machine has no `{}`. Install it.", call.words[0]));
  if (error != 0) throw_system_error("start a program", error);
  return process;
}

}  // namespace

std::string output_of(const ProgramCall& call) {
  constexpr const char* action = "talk to a program";
  const auto input = Descriptor::checked(memfd_create("input", MFD_CLOEXEC), action);
  const auto errors = Descriptor::checked(memfd_create("errors", MFD_CLOEXEC), action);
  if (!write_all(input.get(), call.input) || lseek(input.get(), 0, SEEK_SET) != 0)
    throw_system_error(action);
  auto [reader, writer] = make_pipe();
  const pid_t process = start_program(call, {input.get(), writer.get(), errors.get()});
  writer = Descriptor();
  std::string output;
  std::string piece(64 * kibibyte, '\0');
  while (output.size() <= call.max_output) {
    const auto size = TEMP_FAILURE_RETRY(read(reader.get(), piece.data(), piece.size()));
    if (size <= 0) break;
    output.append(piece, 0, size);
  }
  if (output.size() > call.max_output) kill(process, SIGKILL);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(process, &status, 0));
  if (output.size() > call.max_output)
    throw InputError("it is past the limit of " + size_text(call.max_output));
  if (WIFSIGNALED(status))
    throw MachineError(fmt::format("`{}` was killed. Run the command again.", call.words[0]));
  if (WEXITSTATUS(status) == 0) return output;
  piece.resize(std::max<ssize_t>(0, pread(errors.get(), piece.data(), 1000, 0)));
  throw InputError(cut_to_width(printable(split(trimmed(piece), '\n').front()), 200));
}

}  // namespace arena::classroom
