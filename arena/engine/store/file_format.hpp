// Checks that a database file is of the expected kind.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/descriptor.hpp"

namespace arena::store {

struct FileFormat {
  std::uint32_t application_id = 0;
  std::uint32_t version = 0;

  // Returns the SQL that marks a new file as having this format.
  std::string marking() const;
};

// Returns none if the file is of another kind. An empty file counts as the current version.
std::optional<std::uint32_t> version_of(const Descriptor& file, FileFormat format);

}  // namespace arena::store
