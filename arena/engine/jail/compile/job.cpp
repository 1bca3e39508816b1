#include "engine/jail/compile/job.hpp"

#include <sys/socket.h>

#include "base/error.hpp"
#include "engine/jail/clean_process.hpp"
#include "engine/jail/wire.hpp"

namespace arena::compile {
namespace {

using jail::WireReader;
using jail::WireWriter;

std::string payload_of(WireWriter& writer) {
  return std::string(writer.framed({}).substr(sizeof(jail::FrameHeader)));
}

std::string next_text(WireReader& reader) {
  std::string text;
  reader.get_list(text);
  return text;
}

bool send_message(int socket, std::string_view bytes) {
  const auto size = bytes.size();
  return write_all(socket, {reinterpret_cast<const char*>(&size), sizeof size}) &&
         write_all(socket, bytes);
}

std::optional<std::string> receive_message(int socket) {
  std::size_t size = 0;
  if (!read_all(socket, reinterpret_cast<char*>(&size), sizeof size)) return std::nullopt;
  std::string bytes(size, '\0');
  if (!read_all(socket, bytes.data(), size)) return std::nullopt;
  return bytes;
}

std::string serialise(const Job& job) {
  WireWriter writer;
  writer.put_list(job.folder);
  writer.put_list(job.search_path);
  writer.put(job.time, job.memory, job.landlock, job.files.size());
  for (const auto& [name, bytes] : job.files) {
    writer.put_list(name);
    writer.put_list(bytes);
  }
  writer.put(job.commands.size());
  for (const auto& command : job.commands) {
    writer.put(command.size());
    for (const auto& word : command) writer.put_list(word);
  }
  for (const auto& grant : job.grants) {
    writer.put_list(grant.path);
    writer.put(grant.use);
  }
  return payload_of(writer);
}

}  // namespace

std::optional<Job> receive_job(int socket) {
  const auto message = receive_message(socket);
  if (!message) return std::nullopt;
  WireReader reader(*message);
  Job job;
  job.folder = next_text(reader);
  job.search_path = next_text(reader);
  job.time = reader.get<Duration>();
  job.memory = reader.get<std::uint64_t>();
  job.landlock = reader.get<int>();
  for (auto left = reader.get<std::size_t>(); left > 0; --left) {
    reader.get_list(job.files[next_text(reader)]);
  }
  job.commands.resize(reader.get<std::size_t>());
  for (auto& command : job.commands) {
    command.resize(reader.get<std::size_t>());
    for (auto& word : command) reader.get_list(word);
  }
  while (!reader.rest().empty()) {
    job.grants.push_back({next_text(reader), reader.get<jail::Grant::Use>()});
  }
  return job;
}

std::string serialise(const Outcome& outcome) {
  WireWriter writer;
  writer.put(outcome.status);
  writer.put_list(outcome.messages);
  writer.put_list(outcome.library);
  return payload_of(writer);
}

Outcome deserialise_outcome(std::string_view bytes) {
  WireReader reader(bytes);
  return {reader.get<Status>(), next_text(reader), next_text(reader)};
}

void send_outcome(int socket, const Outcome& outcome) { send_message(socket, serialise(outcome)); }

Outcome run_in_supervisor(const Job& job, const std::filesystem::path& supervisor) {
  const jail::CleanProcess jail(supervisor, SOCK_STREAM);
  const auto answer =
      send_message(jail.socket(), serialise(job)) ? receive_message(jail.socket()) : std::nullopt;
  if (!answer) {
    throw MachineError("the process that runs the compiler has died. Run the command again.");
  }
  auto outcome = deserialise_outcome(*answer);
  if (outcome.status == Status::machine_error) throw MachineError(outcome.messages);
  return outcome;
}

}  // namespace arena::compile
