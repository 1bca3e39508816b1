// Reads the text of a record. Both functions throw InputError.
#pragma once

#include <filesystem>

#include "engine/store/seat_record.hpp"

namespace arena::debug {

// `file` is the name that messages use.
store::SeatRecord parse_record(std::string_view bytes, const std::string& file);
store::SeatRecord read_record(const std::filesystem::path& path);

}  // namespace arena::debug
