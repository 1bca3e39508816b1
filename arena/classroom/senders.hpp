// The students who have something in a class's archive, and what was found for each.
#pragma once

#include "classroom/find_bot.hpp"
#include "classroom/ids.hpp"

namespace arena::classroom {

struct ClassArchive {
  std::filesystem::path path;
  std::filesystem::path unpacker;
  std::vector<Member> members{};
};

struct Sender {
  std::string label;
  std::string id;  // empty if a plain archive's name holds none that is known
  bool late = false;
  std::string file_id{};  // the latest; see Address
  std::vector<std::size_t> members{};
};

// Both throw InputError if the archive as a whole cannot be read.
ClassArchive list_archive(const std::filesystem::path& path, const std::filesystem::path& unpacker);
// Goes through it once more. Only the files of those who are under way are in memory.
void read_submissions(const ClassArchive& listed, const Layout& layout,
                      const std::vector<Sender>& senders,
                      const std::function<void(const Sender&, FoundBot)>& visit);

// In a plain archive, the names that hold one known ID are one student's.
std::vector<Sender> senders_of(const Layout& layout, const IdIndex& known);

}  // namespace arena::classroom
