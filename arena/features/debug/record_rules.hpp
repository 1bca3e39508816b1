#pragma once

#include "engine/admission/catalogue.hpp"
#include "engine/store/seat_record.hpp"

namespace arena::debug {

// The rules that a record was made under: those of `game`, or else the shipped game that it names.
// Throws InputError, naming `file`, unless all of the record fits them.
std::unique_ptr<const plugin::Rules> rules_of_record(const store::SeatRecord& record,
                                                     const std::string& file,
                                                     const std::optional<admission::Mention>& game,
                                                     const admission::Catalogue& catalogue);

}  // namespace arena::debug
