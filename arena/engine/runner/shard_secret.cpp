#include "engine/runner/shard_secret.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/saved_text.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::runner {
namespace {

constexpr std::size_t shard_secret_digits = 2 * sizeof(Hash);

// If several shards start at once, only one can link its draft to the name. That holds on NFS too.
void try_to_create_secret(const std::filesystem::path& file) {
  std::error_code reported_below;
  std::filesystem::create_directories(file.parent_path(), reported_below);
  const auto draft = file.parent_path() / (".arena-" + hex(random_hash()).substr(0, 16));
  const Descriptor written(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  const bool is_there = written && write_all(written.get(), hex(random_hash()) + "\n") &&
                        fsync(written.get()) == 0 &&
                        (link(draft.c_str(), file.c_str()) == 0 || errno == EEXIST);
  const int code = errno;
  if (written) unlink(draft.c_str());
  if (is_there) return;
  throw_if_machine_failed("write the shards' secret", code);
  throw InputError(fmt::format("it cannot be written ({}).", system_reason(code)));
}

}  // namespace

Hash shard_secret_in(const std::filesystem::path& folder) {
  const auto file = folder / shard_secret_name;
  try {
    if (std::error_code unreadable; !exists(file, unreadable)) try_to_create_secret(file);
    const auto secret = lower_case(trimmed(plain_text(decode_text(read_file(file, 1024)).text)));
    if (secret.size() != shard_secret_digits ||
        secret.find_first_not_of("0123456789abcdef") != std::string::npos) {
      throw InputError("it is not a secret that a shard wrote. Move it away.");
    }
    return hash_of_bytes(secret);
  } catch (const InputError& error) {
    throw InputError(printable(file.string()),
                     fmt::format("{}\nShards take their seed from this file, unless you give each "
                                 "of them the same secret --seed.",
                                 error.what()));
  }
}

}  // namespace arena::runner
