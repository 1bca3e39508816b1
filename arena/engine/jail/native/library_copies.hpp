// Loads the bot's library once more for each lane of a shared worker. Each copy has variables of
// its own, so none need be swapped, however large they are.
#pragma once

#include <optional>

#include "engine/jail/worker/registers.hpp"
#include "engine/plugin/bot.hpp"

namespace arena::jail {

// The copy is never unloaded: its destructors would not run in a solo worker either.
const plugin::Bot& load_copy(const plugin::Surroundings& surroundings);

// Answers a trapped system call of the dynamic loader, if it is about the copy that is being
// loaded.
std::optional<long> answer_for_copy(int call, const Registers& registers, std::string_view path);

}  // namespace arena::jail
