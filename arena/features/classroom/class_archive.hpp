// Reads the archive or folder that holds a whole class's submissions.
#pragma once

#include "common/archives/find_bot.hpp"
#include "features/classroom/submitters.hpp"

namespace arena::classroom {

struct ClassArchive {
  std::filesystem::path path;
  std::filesystem::path unpacker;
  std::vector<archives::Member> members{};
};

// Lists the files without unpacking them. Throws InputError if the archive cannot be read.
ClassArchive list_archive(const std::filesystem::path& path, const std::filesystem::path& unpacker);
// Reads the archive again, and calls `visit` as soon as a submitter's last file has been read. Only
// unfinished submissions are held in memory. Throws InputError like list_archive.
void read_submissions(const ClassArchive& listing, const Layout& layout,
                      const std::vector<Submitter>& submitters,
                      const std::function<void(const Submitter&, archives::FoundBot)>& visit);

}  // namespace arena::classroom
