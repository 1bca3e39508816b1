// The members of an archive or a folder, one after another. Nothing is written, and no link
// followed.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace arena::archives {

struct Member {
  enum class Kind { file, folder, link };
  std::string path;  // in UTF-8, with /; it may lead anywhere
  Kind kind = Kind::file;
  std::uint64_t size = 0;  // as the archive claims it
};

// All here throw InputError, with a reason that leaves out the path and the next step.
class Archive {
 public:
  virtual ~Archive() = default;

  virtual std::optional<Member> next() = 0;
  // The bytes of the member that was given last. None if they are more than `limit`.
  virtual std::optional<std::string> read(std::uint64_t limit) = 0;
};

// `unpacker` is the program that reads archives.
std::unique_ptr<Archive> open_archive(const std::filesystem::path& unpacker,
                                      const std::filesystem::path& path);
// One that is only a compressed file has one member, named after it.
std::unique_ptr<Archive> open_inner_archive(const std::filesystem::path& unpacker,
                                            const std::filesystem::path& name,
                                            std::string_view bytes);

// Not for documents, although many are zips.
bool is_archive_name(const std::filesystem::path& path);

// Returns a path from an archive or an upload in UTF-8, with / between its parts.
std::string member_path(std::string_view bytes);

// Its parts, without "." and empty ones.
std::vector<std::string> parts_of_path(const std::string& path);
bool escapes(const std::string& path);

// Whether any part of the path is hidden, or was left by an archiver.
bool lies_in_clutter(const std::string& path);

}  // namespace arena::archives
