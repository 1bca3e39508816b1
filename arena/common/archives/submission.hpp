// All that one student handed in, with the archives in it opened, within the limits.
#pragma once

#include "common/archives/archive.hpp"
#include "common/archives/problem.hpp"

namespace arena::archives {

struct HandedFile {
  std::string shown;                   // its path in the class's archive, through any inner ones
  std::filesystem::path path;          // as the student named it
  std::optional<std::string> bytes{};  // none if it cannot be part of a bot
  bool is_link = false;
  std::string file_id{};  // if it is an upload to Canvas, and not inside one
  bool late = false;
};

// Where a member of an archive comes from.
struct Origin {
  std::string inner;      // the path as the student named it; empty for their folder itself
  std::string upload{};   // the path of the student's own top file or folder
  std::string file_id{};  // Canvas counts it up
  bool late = false;
};

bool is_code_name(const std::filesystem::path& path);

class Submission {
 public:
  explicit Submission(std::filesystem::path unpacker) : unpacker_(std::move(unpacker)) {}

  // Takes the member that `archive` gave last. What is wrong with it becomes the refusal, after
  // which nothing more is read.
  void add(Archive& archive, const Member& member, const Origin& origin);

  const std::optional<Problem>& refusal() const { return refusal_; }
  std::vector<HandedFile> take_files() { return std::move(files_); }

 private:
  void take(Archive& archive, const Member& member, HandedFile file, int depth);
  void open(const HandedFile& packed, int depth);
  std::optional<std::string> bytes_if_needed(Archive& archive, const Member& member,
                                             const HandedFile& file);

  std::filesystem::path unpacker_;
  std::vector<HandedFile> files_;
  std::optional<Problem> refusal_;
  std::int64_t count_ = 0;
  std::int64_t archives_ = 0;
  std::uint64_t unpacked_ = 0;
  std::uint64_t held_ = 0;
  std::uint64_t data_ = 0;
};

}  // namespace arena::archives
