// Finds which of a student's files make up their bot.
#pragma once

#include <set>

#include "base/file_tree.hpp"
#include "base/hash.hpp"
#include "common/archives/submission.hpp"

namespace arena::archives {

struct FoundBot {
  Files files;  // if there are two candidates, this has the files of both
  std::optional<Problem> problem{};
  std::vector<std::string> taken{};  // the paths of those files, for messages
  std::vector<SkippedFile> passed_over{};
  std::set<Hash> on_time{};  // the hash of each file that was not late

  bool came_on_time(const Files& bot) const;
};

// `upload` is the name that a Problem uses for the whole submission.
FoundBot find_bot(std::vector<SubmittedFile> files, const std::string& upload);

// The same for one file, folder or archive. Throws InputError if its folder cannot be read.
FoundBot find_bot_at(const std::filesystem::path& unpacker, const std::filesystem::path& path);

// Returns a hash of the bot's files and its problem.
std::string mark_of(const FoundBot& found);

}  // namespace arena::archives
