#include "engine/jail/compile/job.hpp"

#include <sys/socket.h>

#include "base/error.hpp"
#include "engine/jail/clean_process.hpp"
#include "engine/jail/wire.hpp"

namespace arena::compile {
namespace {

using jail::WireReader;
using jail::WireWriter;

// Returns the payload of the next frame, or nothing if the other process has exited.
std::optional<std::string> receive_frame(int socket) {
  jail::FrameHeader header{};
  if (!read_all(socket, reinterpret_cast<char*>(&header), sizeof header)) return std::nullopt;
  std::string bytes(header.size, '\0');
  if (!read_all(socket, bytes.data(), bytes.size())) return std::nullopt;
  return bytes;
}

// Writes or reads everything but the files, which fill the rest of the frame.
void transfer_job(auto& wire, auto& job) {
  wire.fields(job.folder, job.search_path, job.time, job.memory, job.needs_guard, job.bubblewrap);
  wire.length_of(job.commands, UINT32_MAX);
  for (auto& command : job.commands) {
    wire.length_of(command, UINT32_MAX);
    for (auto& word : command) wire.fields(word);
  }
  wire.length_of(job.grants, UINT32_MAX);
  for (auto& grant : job.grants) wire.fields(grant.path, grant.use);
}

bool send_job(int socket, const Job& job) {
  WireWriter writer;
  transfer_job(writer, job);
  for (const auto& [name, bytes] : job.files) writer.fields(name, bytes);
  return write_all(socket, writer.framed({}));
}

}  // namespace

const char* name_of(Guard guard) {
  constexpr std::array names = {"Landlock", "The file broker", "Bubblewrap", "Nothing"};
  return names.at(static_cast<std::size_t>(guard));
}

std::optional<Job> receive_job(int socket) {
  const auto payload = receive_frame(socket);
  if (!payload) return std::nullopt;
  WireReader reader(*payload);
  Job job;
  transfer_job(reader, job);
  for (std::string name; !reader.rest().empty();) {
    reader.fields(name);
    reader.fields(job.files[name]);
  }
  return job;
}

std::string serialise(const Outcome& outcome) {
  WireWriter writer;
  writer.fields(outcome.status, outcome.messages, outcome.library, outcome.guard);
  return std::string(writer.framed({}).substr(sizeof(jail::FrameHeader)));
}

Outcome deserialise_outcome(std::string_view bytes) {
  Outcome outcome;
  WireReader(bytes).fields(outcome.status, outcome.messages, outcome.library, outcome.guard);
  return outcome;
}

void send_outcome(int socket, const Outcome& outcome) {
  WireWriter writer;
  writer.put_bytes(serialise(outcome));
  write_all(socket, writer.framed({}));
}

Outcome run_in_supervisor(const Job& job, const std::filesystem::path& supervisor) {
  const jail::CleanProcess jail({supervisor}, SOCK_STREAM);
  const auto answer = send_job(jail.socket(), job) ? receive_frame(jail.socket()) : std::nullopt;
  if (!answer) {
    throw MachineError("the process that runs the compiler has died. Run the command again.");
  }
  auto outcome = deserialise_outcome(*answer);
  if (outcome.status == Status::machine_error) throw MachineError(outcome.messages);
  return outcome;
}

}  // namespace arena::compile
