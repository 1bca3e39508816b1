#pragma once

#include "engine/admission/catalogue.hpp"
#include "engine/store/seat_record.hpp"

namespace arena::debug {

// Loads `game`, or else the shipped game that the record names, with the record's settings. Throws
// InputError, naming `file`, unless all of the record fits those rules.
std::unique_ptr<const plugin::Rules> rules_of_record(
    const store::SeatRecord& record, const std::string& file,
    const std::optional<admission::PluginName>& game, const admission::Catalogue& catalogue);

}  // namespace arena::debug
