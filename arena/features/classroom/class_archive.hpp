// Reads the archive or folder that holds a whole class's submissions.
#pragma once

#include "common/archives/find_bot.hpp"
#include "features/classroom/lateness.hpp"
#include "features/classroom/layout.hpp"

namespace arena::classroom {

// A student or a team.
struct Submitter {
  std::vector<Uploader> uploaders;  // usually one; each has its latest file id
  bool late = false;                // whether any of the files is late
  std::vector<std::size_t> file_indexes{};
  std::string repository{};  // its path in the archive, if its commits count and not its files
};

// One bot that was handed in, or the problem with it.
struct Upload {
  archives::FoundBot found;
  Arrival arrival{};
  std::string commit{};
  std::string file_id{};  // see Uploader
};

struct ClassArchive {
  std::filesystem::path path;
  std::filesystem::path unpacker;
  std::vector<archives::Member> members{};
  std::optional<Layout> gradescope{};  // if it is Gradescope's export
  Layout layout{};
  std::vector<Submitter> submitters{};
};

// Lists the `members` without unpacking them. Throws InputError if the archive cannot be read.
ClassArchive list_archive(const std::filesystem::path& path, const std::filesystem::path& unpacker);
// Reads the archive again, and calls `visit` as soon as a submitter's last file has been read. Only
// unfinished submissions are held in memory, and repositories are left out. `visit` gets the latest
// upload last. With `wants_on_time`, that of the files that were on time may come before it. Throws
// InputError like list_archive.
void read_submissions(const ClassArchive& listing, bool wants_on_time,
                      const std::function<void(const Submitter&, std::vector<Upload>)>& visit);

}  // namespace arena::classroom
