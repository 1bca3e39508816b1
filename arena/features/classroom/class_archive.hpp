// Reads the archive or folder that holds a whole class's submissions.
#pragma once

#include "common/archives/find_bot.hpp"
#include "features/classroom/layout.hpp"

namespace arena::classroom {

// A student or a team.
struct Submitter {
  std::vector<Uploader> uploaders;  // usually one; each has its latest file id
  bool late = false;                // whether any of the files is late
  std::vector<std::size_t> file_indexes{};
};

struct ClassArchive {
  std::filesystem::path path;
  std::filesystem::path unpacker;
  std::vector<archives::Member> members{};
  Layout layout{};
  std::vector<Submitter> submitters{};
};

// Lists the `members` without unpacking them. Throws InputError if the archive cannot be read.
ClassArchive list_archive(const std::filesystem::path& path, const std::filesystem::path& unpacker);
// Reads the archive again, and calls `visit` as soon as a submitter's last file has been read. Only
// unfinished submissions are held in memory. Throws InputError like list_archive.
void read_submissions(const ClassArchive& listing,
                      const std::function<void(const Submitter&, archives::FoundBot)>& visit);

}  // namespace arena::classroom
