// The messages between the host and the program that reads an archive for it.
#pragma once

#include <cstdint>

#include "base/quantity.hpp"

namespace arena::archives {

// The host sends this first, with the archive's descriptor.
struct UnpackOrder {
  std::uint64_t cpu_seconds = 0;
};

enum class UnpackRequest : char { next_member, more_bytes };

// The unpacker answers each request with this, followed by `length` bytes.
struct UnpackReply {
  enum Kind : std::uint64_t {
    file,    // followed by its path, which is empty for a single compressed file
    folder,  // followed by its path
    link,    // followed by its path; devices and other special files count as links
    bytes,   // followed by more of the member, or by nothing at its end
    end,
    failed,          // followed by libarchive's reason
    locked,          // the member needs a password
    machine_failed,  // followed by the reason
  };
  Kind kind = end;
  std::uint64_t member_size = 0;  // as the archive claims it
  std::uint64_t length = 0;
};

constexpr std::uint64_t max_unpack_reply_bytes = 256 * kibibyte;

}  // namespace arena::archives
