// The folder that intake fills. Nothing in it is ever deleted: what is replaced is put away.
#pragma once

#include <set>

#include "base/descriptor.hpp"
#include "common/archives/find_bot.hpp"

namespace arena::classroom {

// All throw InputError.
class EntriesFolder {
 public:
  // Makes it if need be, and keeps another intake out.
  EntriesFolder(std::filesystem::path folder, std::filesystem::path unpacker);

  // Of all its entries, whoever put them there.
  std::set<std::string> names() const;
  bool has(const std::string& name) const { return paths_.contains(name); }

  // `installed_before` is the mark of the files that intake last made this entry of.
  void install(const std::string& name, const Files& files, const std::string& installed_before);
  // Where it has put whatever was in the way, and was not intake's own, unchanged work.
  const std::vector<std::string>& displaced() const { return displaced_; }
  // Where the teacher can look at files that are no entry. With none, it only clears that place.
  void set_aside(const std::string& name, const Files& files);
  std::filesystem::path aside(const std::string& name) const;
  // If some of the files that were set aside have gone, and one bot is left.
  std::optional<Files> bot_left_aside(const std::string& name, std::size_t files_before) const;
  // Of the bot that the entry is now. None if there is no entry.
  Files files_of(const std::string& name) const;
  // Tells whether the entry has been replaced: a hash, after the name of a lone file. Empty if
  // there is none.
  std::string mark_of_entry(const std::string& name) const;

 private:
  archives::FoundBot bot_in(const std::filesystem::path& folder) const;
  std::filesystem::path draft_of(const Files& files) const;
  bool holds_only(const std::filesystem::path& path, const std::string& mark) const;
  // Gives its new path. None if there was nothing.
  std::optional<std::filesystem::path> put_away(const std::string& name,
                                                const std::filesystem::path& path) const;

  std::filesystem::path folder_;
  std::filesystem::path unpacker_;
  Descriptor lock_;
  std::vector<std::string> displaced_;
  std::multimap<std::string, std::filesystem::path> paths_;  // by the entries' names
};

}  // namespace arena::classroom
