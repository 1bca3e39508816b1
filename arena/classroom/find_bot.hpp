// Which of a student's files make up their bot.
#pragma once

#include "classroom/submission.hpp"
#include "starter/files.hpp"

namespace arena::classroom {

struct FoundBot {
  starter::Files files;  // with a problem, those that there are to choose from
  std::optional<Problem> problem{};
  std::vector<std::string> taken{};  // as they are shown
  std::vector<PassedOver> passed_over{};
};

// `upload` stands for the whole submission in a problem.
FoundBot find_bot(std::vector<HandedFile> files, const std::string& upload);

// A hash of its files and its problem.
std::string mark_of(const FoundBot& found);

}  // namespace arena::classroom
