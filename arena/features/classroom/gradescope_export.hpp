// Reads Gradescope's "Export Submissions". It has a folder submission_<number> for the active
// submission of each student or group, and one file that says whose they are.
#pragma once

#include "features/classroom/layout.hpp"

namespace arena::classroom {

constexpr std::uint64_t max_metadata_size = gibibyte;

// Returns whether the export's own metadata could be at this path, and not a student's file.
bool could_be_gradescope_metadata(const std::string& path);

// `metadata` is the index of that file among the members.
bool has_gradescope_folders(std::span<const archives::Member> members, std::size_t metadata);
// Throws InputError with the line of the metadata.
Layout gradescope_layout(std::span<const archives::Member> members, std::size_t metadata,
                         std::string_view bytes);

}  // namespace arena::classroom
