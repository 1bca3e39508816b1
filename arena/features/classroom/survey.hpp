// What intake finds out before it changes anything: who sent what, and who is on the roster.
#pragma once

#include "features/classroom/intake.hpp"
#include "features/classroom/roster.hpp"
#include "features/classroom/senders.hpp"

namespace arena::classroom {

struct Survey {
  ClassArchive listed;
  Layout layout{};
  std::optional<Roster> roster{};
  std::vector<Sender> senders{};
  std::vector<Uploader> uploaders{};  // of this archive and earlier ones, if there is a roster
};

// Throws InputError.
Survey survey_of(const IntakeOrder& order, const Register& known,
                 const std::filesystem::path& unpacker);

}  // namespace arena::classroom
