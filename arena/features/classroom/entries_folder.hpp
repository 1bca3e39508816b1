// The folder of entries that `arena intake` fills. Nothing in it is ever deleted: a replaced entry
// is moved to .intake/earlier.
#pragma once

#include <set>

#include "base/write_lock.hpp"
#include "common/archives/find_bot.hpp"

namespace arena::classroom {

// All functions throw InputError.
class EntriesFolder {
 public:
  // Creates the folder if it is missing, and locks it against a second intake.
  EntriesFolder(std::filesystem::path folder, std::filesystem::path unpacker);

  // Throws if another intake has taken the folder over.
  void require_locked() const { lock_->require_held(); }

  // Returns the names of all entries, including those that the teacher added by hand.
  std::set<std::string> names() const;
  bool has(const std::string& name) const { return paths_.contains(name); }

  // Makes these files the entry. `previous_hash` is the hash of the files that intake last
  // installed under this name.
  void install(const std::string& name, const Files& files, const std::string& previous_hash);
  // Moves the entry to .intake/earlier.
  void retire(const std::string& name, const std::string& previous_hash);
  // Returns the entry's fingerprint, by which a results file shows whether it was edited.
  std::string fingerprint_of(const std::string& name) const;
  // Returns whether the entry has exactly the files with that hash.
  bool holds(const std::string& name, const std::string& hash) const {
    return paths_.count(name) == 1 && is_unchanged(folder_ / name, hash);
  }
  // These three are about the bots that could count, each under the hash of its files.
  void store_version(const std::string& hash, const Files& files) const;
  std::filesystem::path version_folder(const std::string& hash) const;
  Files files_of_version(const std::string& hash) const;
  // Returns where `install` moved the files that the teacher had added or edited.
  const std::vector<std::string>& backed_up() const { return backed_up_; }
  // Stores a submission that could not become an entry, for the teacher to look at. With no files,
  // it only clears the student's `undecided_folder`.
  void store_undecided(const std::string& name, const Files& files);
  std::filesystem::path undecided_folder(const std::string& name) const;
  // Returns the remaining bot if the teacher has deleted files from `undecided_folder` so that
  // exactly one bot is left.
  std::optional<Files> bot_chosen_by_teacher(const std::string& name,
                                             std::size_t files_before) const;
  // Returns the files of the entry's bot, or no files if there is no such entry.
  Files files_of(const std::string& name) const;
  // Returns a hash that changes when the entry is replaced, or "" if there is no such entry. For an
  // entry that is a single file, the file's name comes before the hash.
  std::string hash_of_entry(const std::string& name) const;

 private:
  archives::FoundBot bot_in(const std::filesystem::path& folder) const {
    return archives::find_bot_at(unpacker_, folder);
  }
  std::filesystem::path write_draft(const Files& files) const;
  bool is_unchanged(const std::filesystem::path& path, const std::string& hash) const;
  // Returns the new path, or none if nothing was at `path`.
  std::optional<std::filesystem::path> move_to_backup(const std::string& name,
                                                      const std::filesystem::path& path) const;

  std::filesystem::path folder_;
  std::filesystem::path unpacker_;
  std::unique_ptr<WriteLock> lock_;
  std::vector<std::string> backed_up_;
  std::multimap<std::string, std::filesystem::path> paths_;  // by entry name
};

}  // namespace arena::classroom
