#include "features/classroom/entries_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "common/archives/limits.hpp"
#include "common/starters/templates.hpp"
#include "engine/admission/entry.hpp"
#include "engine/admission/fingerprint.hpp"
#include "features/classroom/register.hpp"

namespace arena::classroom {
namespace {

namespace fs = std::filesystem;

void require_written(const fs::path& path, const std::error_code& error) {
  if (!error) return;
  throw_if_machine_failed("write an entry", error.value());
  throw InputError(printable(path.string()),
                   fmt::format("it cannot be written ({}). Check the path and who may write there.",
                               error.message()));
}

void move_to(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::create_directories(to.parent_path(), error);
  if (!error) fs::rename(from, to, error);
  require_written(to, error);
}

}  // namespace

EntriesFolder::EntriesFolder(fs::path folder, fs::path unpacker)
    : folder_(std::move(folder)), unpacker_(std::move(unpacker)) {
  std::error_code error;
  fs::create_directories(folder_ / intake_folder, error);
  require_written(folder_, error);
  const auto records = folder_ / intake_folder;
  lock_ = WriteLock::try_take(Descriptor::checked(open(records.c_str(), O_RDONLY | O_CLOEXEC),
                                                  "open the folder of entries"),
                              records / "entries");
  if (!lock_) {
    throw InputError(printable(folder_.string()),
                     "another intake is filling it. Wait for that one.");
  }
  for (const auto& entry : admission::entries_in(folder_, "--into")) {
    for (const auto& path : entry.paths()) paths_.emplace(entry.name, path);
  }
}

std::set<std::string> EntriesFolder::names() const {
  std::set<std::string> all;
  for (const auto& [name, path] : paths_) all.insert(name);
  return all;
}

void EntriesFolder::install(const std::string& name, const Files& files,
                            const std::string& previous_hash) {
  const auto draft = write_draft(files);
  retire(name, previous_hash);
  move_to(draft, folder_ / name);
  paths_.emplace(name, folder_ / name);
}

void EntriesFolder::retire(const std::string& name, const std::string& previous_hash) {
  // A plain file with this name is not an entry, but must be moved away too.
  std::set in_the_way = {folder_ / name};
  const auto [first, last] = paths_.equal_range(name);
  for (auto old = first; old != last; ++old) in_the_way.insert(old->second);
  for (const auto& path : in_the_way) {
    const bool was_unchanged = is_unchanged(path, previous_hash);
    if (const auto place = move_to_backup(name, path); place && !was_unchanged)
      backed_up_.push_back(printable(place->string()));
  }
  paths_.erase(name);
}

std::string EntriesFolder::fingerprint_of(const std::string& name) const {
  const auto path = folder_ / name;
  return hex(admission::fingerprint_of({&path, 1}, compile::Wanted::bot));
}

void EntriesFolder::store_version(const std::string& hash, const Files& files) const {
  if (!is_folder(version_folder(hash))) move_to(write_draft(files), version_folder(hash));
}

fs::path EntriesFolder::version_folder(const std::string& hash) const {
  return folder_ / intake_folder / "versions" / hash;
}

Files EntriesFolder::files_of_version(const std::string& hash) const {
  const auto folder = version_folder(hash);
  auto files = is_folder(folder) ? starters::files_in(folder) : Files();
  if (archives::mark_of({files}) == hash) return files;
  throw InputError(printable(folder.string()),
                   "this copy of a submission was changed or removed. Remove it, and take in the "
                   "archive that had it again.");
}

void EntriesFolder::store_undecided(const std::string& name, const Files& files) {
  move_to_backup(name, undecided_folder(name));
  if (!files.empty()) move_to(write_draft(files), undecided_folder(name));
}

fs::path EntriesFolder::undecided_folder(const std::string& name) const {
  return folder_ / intake_folder / "undecided" / name;
}

std::optional<Files> EntriesFolder::bot_chosen_by_teacher(const std::string& name,
                                                          std::size_t files_before) const {
  if (!is_folder(undecided_folder(name))) return std::nullopt;
  auto found = bot_in(undecided_folder(name));
  const auto files =
      found.taken.size() + std::ranges::count_if(found.passed_over, [](const auto& one) {
        return !archives::is_clutter_path(one.file);
      });
  if (found.problem || files >= files_before) return std::nullopt;
  return std::move(found.files);
}

Files EntriesFolder::files_of(const std::string& name) const {
  const auto found = paths_.find(name);
  if (found == paths_.end()) return {};
  const auto& path = found->second;
  if (is_folder(path)) return bot_in(path).files;
  try {
    return {{path.filename(), read_file(path, archives::max_held_bytes)}};
  } catch (const InputError&) {
    return {};  // `arena run` reports what is wrong with the file
  }
}

std::string EntriesFolder::hash_of_entry(const std::string& name) const {
  const auto found = paths_.find(name);
  if (found == paths_.end()) return {};
  const auto& path = found->second;
  return is_folder(path) ? archives::mark_of(bot_in(path))
                         : path.filename().string() + "/" + archives::mark_of({files_of(name)});
}

bool EntriesFolder::is_unchanged(const fs::path& path, const std::string& hash) const try {
  if (hash.empty() || !is_folder(path)) return false;
  const auto found = bot_in(path);
  return archives::mark_of(found) == hash &&
         std::ranges::all_of(found.passed_over,
                             [](const auto& one) { return archives::is_clutter_path(one.file); });
} catch (const InputError&) {
  return false;
}

// An entry is written here and then renamed, so that it is never seen half written.
fs::path EntriesFolder::write_draft(const Files& files) const {
  require_locked();
  auto draft = folder_ / intake_folder / "draft";
  std::error_code error;
  fs::remove_all(draft, error);
  require_written(draft, error);
  write_files(draft, files);
  return draft;
}

std::optional<fs::path> EntriesFolder::move_to_backup(const std::string& name,
                                                      const fs::path& path) const {
  std::error_code unreadable;
  if (!fs::exists(fs::symlink_status(path, unreadable))) return std::nullopt;
  require_locked();
  const auto backups = folder_ / intake_folder / "earlier" / name;
  int number = 1;
  while (fs::exists(backups / std::to_string(number), unreadable)) ++number;
  auto place = backups / std::to_string(number) / path.filename();
  move_to(path, place);
  return place;
}

}  // namespace arena::classroom
