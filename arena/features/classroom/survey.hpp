// What intake finds out before it changes anything: who sent what, and who is on the roster.
#pragma once

#include "features/classroom/class_archive.hpp"
#include "features/classroom/register.hpp"
#include "features/classroom/roster_options.hpp"

namespace arena::classroom {

struct Survey {
  ClassArchive listed;
  Layout layout{};
  std::optional<Roster> roster{};
  std::vector<Sender> senders{};
  std::vector<Uploader> uploaders{};  // of this archive and earlier ones, if there is a roster
};

// Throws InputError.
Survey survey_of(const std::filesystem::path& archive, const std::filesystem::path& folder,
                 const RosterOptions& options, const std::filesystem::path& unpacker);

}  // namespace arena::classroom
