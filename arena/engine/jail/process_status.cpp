#include "engine/jail/process_status.hpp"

#include <fmt/core.h>

#include <fstream>

#include "base/error.hpp"
#include "base/quantity.hpp"
#include "base/words.hpp"

namespace arena::jail {

std::string status_field(pid_t process, std::string_view name) {
  std::ifstream status(fmt::format("/proc/{}/status", process));
  if (!status) throw_system_error("read a process's status in /proc");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(name)) return std::string(trimmed(line.substr(name.size())));
  }
  return {};
}

std::uint64_t status_bytes(pid_t process, std::string_view name) {
  return std::strtoull(status_field(process, name).c_str(), nullptr, 10) * kibibyte;
}

}  // namespace arena::jail
