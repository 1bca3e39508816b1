// Reads the members of an archive or a folder, one at a time. Links are not followed.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace arena::archives {

struct Member {
  enum class Kind { file, folder, link };
  std::string path;  // in UTF-8, with /; it may point outside the archive
  Kind kind = Kind::file;
  std::uint64_t size = 0;  // as the archive claims it
};

// Errors are thrown as InputError. The message has only the reason, without the path or any advice.
class Archive {
 public:
  virtual ~Archive() = default;

  virtual std::optional<Member> next() = 0;
  // Returns the bytes of the member that `next` gave last, or nothing if there are over `limit`.
  virtual std::optional<std::string> read(std::uint64_t limit) = 0;
};

// `unpacker` is the program that reads archives.
std::unique_ptr<Archive> open_archive(const std::filesystem::path& unpacker,
                                      const std::filesystem::path& path);
// Gives a folder's members, or a single file as the only member. That file may be an archive.
std::unique_ptr<Archive> open_files(const std::filesystem::path& path);
// A single compressed file, such as bot.c.gz, gives one member, such as bot.c.
std::unique_ptr<Archive> open_inner_archive(const std::filesystem::path& unpacker,
                                            const std::filesystem::path& name,
                                            std::string_view bytes);

// Returns false for documents such as .docx, although many of them are zips.
bool is_archive_name(const std::filesystem::path& path);

// Returns a path from an archive or an upload in UTF-8, with / between its parts.
std::string member_path(std::string_view bytes);

// Splits a path, and leaves out "." and empty parts.
std::vector<std::string> parts_of_path(const std::string& path);
// Returns true if the path is absolute, or contains "..".
bool leaves_folder(const std::string& path);

// Returns true if any part of the path is hidden, or was left by an archiver.
bool is_clutter_path(const std::string& path);

}  // namespace arena::archives
