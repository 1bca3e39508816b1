// Hashes that show whether an entry has changed since it played. Nothing is compiled or run.
#pragma once

#include "base/hash.hpp"
#include "engine/admission/contents.hpp"

namespace arena::admission {

// Hashes all files at these paths that could play. Modification times, the location, and unrelated
// files beside them do not matter.
Hash fingerprint_of(std::span<const std::filesystem::path> paths, compile::Wanted wanted);

// Computes Candidate::code_hash, which ignores comments, spacing and file names. Returns
// nothing if the entry cannot be read.
std::optional<Hash> likeness_at(std::span<const std::filesystem::path> paths);

}  // namespace arena::admission
