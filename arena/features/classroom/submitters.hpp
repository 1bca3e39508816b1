// Groups the files of a class's archive by the student or team that handed them in.
#pragma once

#include "features/classroom/owners.hpp"

namespace arena::classroom {

// A student or a team.
struct Submitter {
  std::vector<Uploader> uploaders;  // usually one; each has its latest file id
  bool late = false;                // whether any of the files is late
  std::vector<std::size_t> file_indexes{};
};

// In a plain archive, all names that contain the same `known` ID belong to one student. Throws
// InputError if there are too many students.
std::vector<Submitter> submitters_of(const Layout& layout, const IdIndex& known);

// Merges the submitters that have the same owners. If several members of a team have uploaded, each
// member's files get their own folder, so that one member's file is not taken for a later version
// of another's.
void merge_teams(std::vector<Submitter>& submitters, Layout& layout,
                 const OwnerFinder& owner_finder);

}  // namespace arena::classroom
