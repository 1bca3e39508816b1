// Gives a bot that runs without a jail the files that the jail would give it.
#pragma once

#include <filesystem>

#include "engine/plugin/data_files.hpp"
#include "engine/plugin/surroundings.hpp"

namespace arena::plugin {

// The contents of /dev/urandom, each time that a bot opens it.
class RandomFile {
 public:
  static bool has_path(std::string_view path) {
    return path == "/dev/urandom" || path == "/dev/random";
  }

  explicit RandomFile(Surroundings& surroundings) {
    for (auto& word : stream_.words) word = surroundings.random_bits();
  }

  void read(std::span<char> bytes) {
    for (auto& byte : bytes) byte = static_cast<char>(arena_random_next(&stream_));
  }

 private:
  arena_random stream_{};
};

// Makes `folder`, which holds the unpacked data, the working folder of this process.
void enter_data_folder(const std::filesystem::path& folder, DataIndex data);

// A jailed worker calls this, because its own handler answers the system calls.
void leave_files_to_the_jail();

}  // namespace arena::plugin
