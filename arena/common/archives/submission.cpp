#include "common/archives/submission.hpp"

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/archives/limits.hpp"
#include "engine/jail/compile/entry_files.hpp"
#include "engine/plugin/file_kind.hpp"

namespace arena::archives {
namespace {

[[noreturn]] void refuse_file(const HandedFile& file, const std::string& reason) {
  throw Problem{Problem::Kind::refused,
                file.shown.substr(0, valid_utf8_length(file.shown.substr(0, longest_member_path))),
                reason + " Nothing was taken: hand in the bot's own files alone."};
}

[[noreturn]] void refuse_as_past(const HandedFile& file, const std::string& limit) {
  refuse_file(file, "The submission is past the limit of " + limit + ".");
}

template <class Read>
auto reading(const HandedFile& file, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    refuse_file(file, "The file cannot be unpacked (" + std::string(error.what()) + ").");
  }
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

void Submission::take(Archive& archive, const Member& member, HandedFile file, int depth) {
  if (++count_ > most_handed_files) refuse_as_past(file, counted(most_handed_files, "file"));
  if (file.path.native().size() > longest_member_path)
    refuse_as_past(file, counted(longest_member_path, "byte") + " in a path");
  if (escapes(member.path)) refuse_file(file, "The file's path leads out of its archive.");
  if (member.kind == Member::Kind::folder) return;
  if (member.size > most_unpacked - unpacked_)
    refuse_as_past(file, size_text(most_unpacked) + " when unpacked");
  unpacked_ += member.size;
  file.is_link = member.kind == Member::Kind::link;
  if (!file.is_link && !lies_in_clutter(file.path))
    file.bytes = bytes_if_needed(archive, member, file);
  if (file.bytes && is_archive_name(file.path)) return open(file, depth + 1);
  files_.push_back(std::move(file));
}

std::optional<std::string> Submission::bytes_if_needed(Archive& archive, const Member& member,
                                                       const HandedFile& file) {
  const auto read_up_to = [&](std::uint64_t limit, std::uint64_t& total) {
    auto bytes =
        member.size > limit ? std::nullopt : reading(file, [&] { return archive.read(limit); });
    // One that lied about its size has cost that much all the same.
    if (bytes || member.size <= limit) total += bytes ? bytes->size() : limit;
    return bytes;
  };
  const bool is_code = is_code_name(file.path);
  if (!is_code && !is_archive_name(file.path) && extension_of(file.path) != ".so") {
    // A source may include any file.
    return read_up_to(2 * compile::largest_sources - data_, data_);
  }
  const bool is_source_limit = is_code && compile::largest_sources < most_held - held_;
  auto bytes = read_up_to(is_source_limit ? compile::largest_sources : most_held - held_, held_);
  if (bytes) return bytes;
  refuse_as_past(file, is_source_limit
                           ? size_text(compile::largest_sources) + " in a source"
                           : size_text(most_held) + " in sources, libraries and archives");
}

void Submission::open(const HandedFile& packed, int depth) {
  if (depth > deepest_archive)
    refuse_as_past(packed, counted(deepest_archive, "archive") + " inside each other");
  if (++archives_ > most_inner_archives)
    refuse_as_past(packed, counted(most_inner_archives, "archive"));
  const auto archive = open_inner_archive(unpacker_, packed.path, packed.bytes.value());
  const auto before = files_.size();
  while (const auto member = reading(packed, [&] { return archive->next(); })) {
    take(
        *archive, *member,
        {packed.shown + "/" + member->path, packed.path / joined(parts_of_path(member->path), "/")},
        depth);
  }
  if (files_.size() == before) files_.push_back({packed.shown, packed.path});
}

}  // namespace arena::archives
