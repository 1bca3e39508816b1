// Collects the files that one student handed in. It opens inner archives, and enforces the limits.
#pragma once

#include "common/archives/archive.hpp"
#include "common/archives/problem.hpp"

namespace arena::archives {

struct SubmittedFile {
  std::string shown;                   // its path in the class's archive, through any inner ones
  std::filesystem::path path;          // as the student named it
  std::optional<std::string> bytes{};  // none if it cannot be part of a bot
  bool is_link = false;
  std::string file_id{};  // only for a file that was itself uploaded to Canvas
  bool late = false;
};

// Where a member of an archive comes from.
struct Origin {
  std::string inner;      // the path as the student named it; empty for their folder itself
  std::string upload{};   // the path of the student's own top file or folder
  std::string file_id{};  // a later upload to Canvas has a higher id
  bool late = false;
};

bool is_code_name(const std::filesystem::path& path);

class Submission {
 public:
  explicit Submission(std::filesystem::path unpacker) : unpacker_(std::move(unpacker)) {}

  // Adds the member that `archive` gave last. If there is a problem with it, that becomes the
  // refusal, and later members are ignored.
  void add(Archive& archive, const Member& member, const Origin& origin);

  const std::optional<Problem>& refusal() const { return refusal_; }
  std::vector<SubmittedFile> take_files() { return std::move(files_); }

 private:
  void take(Archive& archive, const Member& member, SubmittedFile file, int depth);
  void open(const SubmittedFile& packed, int depth);
  std::optional<std::string> bytes_if_needed(Archive& archive, const Member& member,
                                             const SubmittedFile& file);

  std::filesystem::path unpacker_;
  std::vector<SubmittedFile> files_;
  std::optional<Problem> refusal_;
  std::int64_t file_count_ = 0;
  std::int64_t archive_count_ = 0;
  std::uint64_t unpacked_bytes_ = 0;
  std::uint64_t held_ = 0;  // bytes of sources, libraries and archives
  std::uint64_t data_ = 0;  // bytes of other files
};

}  // namespace arena::archives
