#include "common/archives/submission.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/archives/limits.hpp"
#include "engine/jail/compile/entry_files.hpp"
#include "engine/plugin/file_kind.hpp"

namespace arena::archives {
namespace {

[[noreturn]] void refuse_file(const SubmittedFile& file, const std::string& reason) {
  throw Problem{
      Problem::Kind::refused,
      file.shown.substr(0, valid_utf8_length(file.shown.substr(0, max_member_path_length))),
      reason + " Nothing was taken: hand in the bot's own files alone."};
}

[[noreturn]] void refuse_over_limit(const SubmittedFile& file, const std::string& limit) {
  refuse_file(file, fmt::format("The submission is past the limit of {}.", limit));
}

template <class Read>
auto read_or_refuse(const SubmittedFile& file, Read read) try {
  return read();
} catch (const InputError& error) {
  refuse_file(file, fmt::format("The file cannot be unpacked ({}).", error.what()));
}

}  // namespace

bool is_code_name(const std::filesystem::path& path) {
  return plugin::is_source_name(path) || compile::is_header(path);
}

void Submission::add(Archive& archive, const Member& member, const Origin& origin) {
  if (refusal_) return;
  const bool is_upload = parts_of_path(member.path).size() == parts_of_path(origin.upload).size();
  const auto before = files_.size();
  try {
    take(archive, member,
         {member.path, origin.inner.empty() ? "file" : origin.inner, std::nullopt, false,
          is_upload ? origin.file_id : ""},
         0);
    for (auto& file : std::span(files_).subspan(before)) file.late = origin.late;
  } catch (const Problem& problem) {
    refusal_ = problem;
    files_.clear();
  }
}

void Submission::take(Archive& archive, const Member& member, SubmittedFile file, int depth) {
  if (++file_count_ > max_submitted_files)
    refuse_over_limit(file, counted(max_submitted_files, "file"));
  if (file.path.native().size() > max_member_path_length)
    refuse_over_limit(file, counted(max_member_path_length, "byte") + " in a path");
  if (leaves_folder(member.path)) refuse_file(file, "The file's path leads out of its archive.");
  if (member.kind == Member::Kind::folder) return;
  if (member.size > max_unpacked_bytes - unpacked_bytes_)
    refuse_over_limit(file, size_text(max_unpacked_bytes) + " when unpacked");
  unpacked_bytes_ += member.size;
  file.is_link = member.kind == Member::Kind::link;
  if (!file.is_link && !is_clutter_path(file.path))
    file.bytes = bytes_if_needed(archive, member, file);
  if (file.bytes && is_archive_name(file.path)) return open(file, depth + 1);
  files_.push_back(std::move(file));
}

std::optional<std::string> Submission::bytes_if_needed(Archive& archive, const Member& member,
                                                       const SubmittedFile& file) {
  const auto read_up_to = [&](std::uint64_t limit, std::uint64_t& total) {
    auto bytes = member.size > limit ? std::nullopt
                                     : read_or_refuse(file, [&] { return archive.read(limit); });
    // A member that was larger than it claimed still counts, because it was read up to the limit.
    if (bytes || member.size <= limit) total += bytes ? bytes->size() : limit;
    return bytes;
  };
  const bool is_code = is_code_name(file.path);
  if (!is_code && !is_archive_name(file.path) && extension_of(file.path) != ".so") {
    // A source may include or read any file.
    return read_up_to(max_held_bytes - data_, data_);
  }
  const bool is_source_limit = is_code && compile::max_sources_size < max_held_bytes - held_;
  auto bytes =
      read_up_to(is_source_limit ? compile::max_sources_size : max_held_bytes - held_, held_);
  if (bytes) return bytes;
  refuse_over_limit(file, is_source_limit
                              ? size_text(compile::max_sources_size) + " in a source"
                              : size_text(max_held_bytes) + " in sources, libraries and archives");
}

void Submission::open(const SubmittedFile& packed, int depth) {
  if (depth > max_archive_depth)
    refuse_over_limit(packed, counted(max_archive_depth, "archive") + " inside each other");
  if (++archive_count_ > max_inner_archives)
    refuse_over_limit(packed, counted(max_inner_archives, "archive"));
  const auto archive = open_inner_archive(unpacker_, packed.path, packed.bytes.value());
  const auto before = files_.size();
  while (const auto member = read_or_refuse(packed, [&] { return archive->next(); })) {
    take(
        *archive, *member,
        {packed.shown + "/" + member->path, packed.path / joined(parts_of_path(member->path), "/")},
        depth);
  }
  if (files_.size() == before) files_.push_back({packed.shown, packed.path});
}

}  // namespace arena::archives
