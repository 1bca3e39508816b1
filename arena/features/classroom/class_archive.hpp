// Reads the archive or folder that holds a whole class's submissions.
#pragma once

#include "common/archives/find_bot.hpp"
#include "features/classroom/senders.hpp"

namespace arena::classroom {

struct ClassArchive {
  std::filesystem::path path;
  std::filesystem::path unpacker;
  std::vector<archives::Member> members{};
};

// Both throw InputError if the archive as a whole cannot be read.
ClassArchive list_archive(const std::filesystem::path& path, const std::filesystem::path& unpacker);
// Goes through it once more. Only the files of those who are under way are in memory.
void read_submissions(const ClassArchive& listed, const Layout& layout,
                      const std::vector<Sender>& senders,
                      const std::function<void(const Sender&, archives::FoundBot)>& visit);

}  // namespace arena::classroom
