// The first step of intake, which changes no file: finds out who handed in what, and reads the
// roster.
#pragma once

#include "features/classroom/class_archive.hpp"
#include "features/classroom/register.hpp"
#include "features/classroom/roster_options.hpp"

namespace arena::classroom {

struct ArchiveScan {
  ClassArchive listing;
  Layout layout{};
  std::optional<Roster> roster{};
  std::vector<Submitter> submitters{};
  std::vector<Uploader> uploaders{};  // from this archive and earlier ones; only with a roster
};

// `folder` is the folder of entries, whose register is read. Throws InputError.
ArchiveScan scan_archive(const std::filesystem::path& archive, const std::filesystem::path& folder,
                         const RosterOptions& options, const std::filesystem::path& unpacker);

}  // namespace arena::classroom
