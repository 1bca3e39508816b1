// The care not to touch a database that is of another kind, or in other hands.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/descriptor.hpp"

namespace arena::store {

struct FileFormat {
  std::uint32_t application_id = 0;
  std::uint32_t version = 0;

  // The statements that mark a new file.
  std::string marking() const;
};

// None if the file is of another kind. An empty one has the format's own.
std::optional<std::uint32_t> version_of(const Descriptor& file, FileFormat format);

// Otherwise it is claimed for as long as the descriptor lives.
bool is_claimed_by_another(const Descriptor& file);

}  // namespace arena::store
