// The students who have something in a class's archive, and what was found for each.
#pragma once

#include "common/archives/find_bot.hpp"
#include "features/classroom/owners.hpp"

namespace arena::classroom {

struct ClassArchive {
  std::filesystem::path path;
  std::filesystem::path unpacker;
  std::vector<archives::Member> members{};
};

// A student or a team.
struct Sender {
  std::vector<Uploader> uploaders;  // each with its latest file id; mostly one
  bool late = false;                // any of the files
  std::vector<std::size_t> members{};
};

// Both throw InputError if the archive as a whole cannot be read.
ClassArchive list_archive(const std::filesystem::path& path, const std::filesystem::path& unpacker);
// Goes through it once more. Only the files of those who are under way are in memory.
void read_submissions(const ClassArchive& listed, const Layout& layout,
                      const std::vector<Sender>& senders,
                      const std::function<void(const Sender&, archives::FoundBot)>& visit);

// In a plain archive, the names that hold one known ID are one student's.
std::vector<Sender> senders_of(const Layout& layout, const IdIndex& known);

// Makes one sender of those that have the same owners. Where members of a team have each uploaded,
// each one's files get a folder, so that none is taken for a later version of another's.
void join_senders(std::vector<Sender>& senders, Layout& layout, const Ownership& ownership);

}  // namespace arena::classroom
