// The messages between the host and the program that reads an archive for it.
#pragma once

#include <cstdint>

#include "base/quantity.hpp"

namespace arena::archives {

// It comes first, with the archive's descriptor.
struct UnpackOrder {
  std::uint64_t cpu_seconds = 0;
};

enum class UnpackRequest : char { next_member, more_bytes };

// One for each request.
struct UnpackReply {
  enum Kind : std::uint64_t {
    // Each is followed by:
    file,  // its path; none if the archive is only one compressed file
    folder,
    link,   // or a device, or the like
    bytes,  // none at the member's end
    end,
    failed,  // libarchive's reason
    locked,  // by a password
    broken,  // how the machine failed
  };
  Kind kind = end;
  std::uint64_t member_size = 0;  // as the archive claims it
  std::uint64_t length = 0;       // of what follows
};

constexpr std::uint64_t longest_unpack_reply = 256 * kibibyte;

}  // namespace arena::archives
