// The students who have something in a class's archive, and what was found for each.
#pragma once

#include "features/classroom/owners.hpp"

namespace arena::classroom {

// A student or a team.
struct Sender {
  std::vector<Uploader> uploaders;  // each with its latest file id; mostly one
  bool late = false;                // any of the files
  std::vector<std::size_t> members{};
};

// In a plain archive, the names that hold one known ID are one student's.
std::vector<Sender> senders_of(const Layout& layout, const IdIndex& known);

// Makes one sender of those that have the same owners. Where members of a team have each uploaded,
// each one's files get a folder, so that none is taken for a later version of another's.
void join_senders(std::vector<Sender>& senders, Layout& layout, const Ownership& ownership);

}  // namespace arena::classroom
