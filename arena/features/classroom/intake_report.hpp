// Tells what the folder of entries holds after an intake, and who is missing from it.
#pragma once

#include "features/classroom/intake.hpp"
#include "features/classroom/owners.hpp"

namespace arena::classroom {

struct ImportedClass {
  const Register& records;
  const EntriesFolder& folder;
  const std::optional<Roster>& roster;
  const std::optional<OwnerFinder>& owner_finder;       // if there is a roster
  const std::map<std::string, ImportedEntry>& entries;  // those of this archive, by name
};

// Adds the entries, the problems that are still open, and the warnings about the roster.
void report_class(const ImportedClass& imported, IntakeResult& intake);

}  // namespace arena::classroom
