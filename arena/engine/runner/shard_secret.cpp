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
#include "base/write_lock.hpp"

namespace arena::runner {
namespace {

constexpr std::size_t shard_secret_digits = 2 * sizeof(Hash);

// Renames the draft unless the file exists. It is for folders without hard links, such as FAT's and
// VirtualBox's.
bool rename_if_first(const std::filesystem::path& draft, const std::filesystem::path& file) {
  std::unique_ptr<WriteLock> lock;
  for (std::error_code unreadable; !exists(file, unreadable);) {
    if (lock) return rename(draft.c_str(), file.c_str()) == 0;
    Descriptor folder(open((file.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC));
    if (!folder) return false;
    lock = WriteLock::try_take(std::move(folder), file);
    if (!lock) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

// If several shards start at once, only one can link its draft to the name. That holds on NFS too.
void try_to_create_secret(const std::filesystem::path& file) {
  std::error_code reported_below;
  std::filesystem::create_directories(file.parent_path(), reported_below);
  const auto draft = file.parent_path() / (".arena-" + hex(random_hash()).substr(0, 16));
  const auto write_draft = [&] {
    const Descriptor out(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    return out && write_all(out.get(), hex(random_hash()) + "\n") && fsync(out.get()) == 0;
  };
  const bool is_there = write_draft() && (link(draft.c_str(), file.c_str()) == 0 ||
                                          errno == EEXIST || rename_if_first(draft, file));
  const int code = errno;
  unlink(draft.c_str());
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
