// Reads the commits of a student's Git repository, and never changes it. Errors are InputErrors
// that have only the reason.
#pragma once

#include "common/archives/archive.hpp"
#include "features/classroom/moments.hpp"

namespace arena::classroom {

struct Commit {
  std::string id;
  Moment time;  // by the committer's own clock
};

class Repository {
 public:
  explicit Repository(const std::filesystem::path& folder) : git_folder_(folder / ".git") {}

  // Returns the checked-out commit and its first parents, with the latest first.
  std::vector<Commit> commits() const;
  // A shallow clone lacks its earlier commits.
  bool is_shallow() const;
  // Returns the commit's files. The repository must outlive them.
  std::unique_ptr<archives::Archive> files_of(const Commit& commit) const;

 private:
  class CommitFiles;

  std::string git(std::vector<std::string> words, std::uint64_t max_output,
                  std::string input = {}) const;

  std::filesystem::path git_folder_;
};

}  // namespace arena::classroom
