// Which of a student's files make up their bot.
#pragma once

#include <set>

#include "base/file_tree.hpp"
#include "base/hash.hpp"
#include "common/archives/submission.hpp"

namespace arena::archives {

struct FoundBot {
  Files files;  // with a problem, those that there are to choose from
  std::optional<Problem> problem{};
  std::vector<std::string> taken{};  // as they are shown
  std::vector<PassedOver> passed_over{};
  std::set<Hash> on_time{};  // of the bytes of each file that was not late

  bool came_on_time(const Files& bot) const;
};

// `upload` stands for the whole submission in a problem.
FoundBot find_bot(std::vector<HandedFile> files, const std::string& upload);

// A hash of its files and its problem.
std::string mark_of(const FoundBot& found);

}  // namespace arena::archives
