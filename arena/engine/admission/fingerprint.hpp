// Tells whether an entry is still the one that played. Nothing is compiled or run for that.
#pragma once

#include "base/hash.hpp"
#include "engine/admission/contents.hpp"

namespace arena::admission {

// Of all files at these paths that could play. Their times do not count, nor where they lie, nor
// other files beside them.
Hash fingerprint_of(std::span<const std::filesystem::path> paths, compile::Wanted wanted);

// As Candidate::likeness. It overlooks a change of comments, spacing and file names.
std::optional<Hash> likeness_at(std::span<const std::filesystem::path> paths);

}  // namespace arena::admission
