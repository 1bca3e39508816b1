#include "base/outputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/hash.hpp"
#include "base/quantity.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t max_earlier_output_size = 256 * mebibyte;

// Returns nothing unless the path is an ordinary file that can be read. A link is not followed,
// because the output would replace the link itself.
std::optional<std::string> bytes_of_ordinary_file(const fs::path& path) try {
  std::error_code unreadable;
  if (!is_regular_file(fs::symlink_status(path, unreadable))) return std::nullopt;
  return read_file(path, max_earlier_output_size);
} catch (const InputError&) {
  return std::nullopt;
}

bool is_name_taken(const fs::path& path) {
  std::error_code unreadable;
  return exists(fs::symlink_status(path, unreadable));
}

// Returns the output's own path, or its folder if it is one of a set.
fs::path top_path(const Output& output) {
  if (!output.is_one_of_a_set) return output.path;
  std::error_code unreadable;
  const auto folder = fs::weakly_canonical(fs::absolute(output.path), unreadable).parent_path();
  return fs::proximate(folder.parent_path(), unreadable) / folder.filename();
}

// A note is named by a hash, because the name of a feedback file contains a student's name.
fs::path note_path(const Output& output) {
  const auto top = top_path(output);
  const auto name = Hasher("output's name")
                        .text(top.filename().string())
                        .text(output.path.filename().string())
                        .finish();
  return top.parent_path() / ".arena-outputs" / hex(name).substr(0, 32);
}

std::string line_of_note(const std::string& command, std::string_view bytes) {
  return fmt::format("{} {}\n", command, hex(hash_of_bytes(bytes)));
}

void write_note(const Output& output, const std::string& lines) try {
  const auto note = note_path(output);
  std::error_code ignored;
  fs::create_directories(note.parent_path(), ignored);
  replace_file(note, lines);
} catch (const InputError&) {
  // A missing note is safe: it only makes the next command more careful.
}

}  // namespace

OutputWriter::ExistingFile OutputWriter::existing_file_at(const Output& output) const {
  if (!is_name_taken(output.path)) return ExistingFile::none;
  const auto bytes = bytes_of_ordinary_file(output.path);
  if (bytes && bytes->empty()) return ExistingFile::none;
  const auto note = bytes_of_ordinary_file(note_path(output));
  if (bytes && note && note->find(line_of_note(command_, *bytes)) != std::string::npos)
    return ExistingFile::ours;
  if (bytes && !note && output.looks_like_this_output && output.looks_like_this_output(*bytes))
    return ExistingFile::looks_like_ours;
  const auto reason = !bytes ? "it is not an ordinary file that can be read"
                      : note && note->starts_with(command_ + " ")
                          ? fmt::format("it has been changed since `arena {}` wrote it", command_)
                          : fmt::format("nothing shows that `arena {}` wrote it", command_);
  throw InputError(
      fmt::format("\"{}\" is in the way, and is left alone: {}.\nMove or remove it, or choose "
                  "another {}.",
                  printable(output.path.string()), reason, output.flag));
}

void OutputWriter::require_free(const Output& output) const { existing_file_at(output); }

void OutputWriter::write(const Output& output, std::string_view bytes) {
  const auto before = bytes_of_ordinary_file(output.path);
  const auto line = line_of_note(command_, bytes);
  if (before == bytes) return write_note(output, line);
  const auto existing = existing_file_at(output);
  std::error_code error;
  const auto status = fs::status(output.path, error);
  if (existing == ExistingFile::looks_like_ours) keep_under_another_name(output);
  // The note lists both versions for a moment, because an interruption may leave either.
  if (existing == ExistingFile::ours)
    write_note(output, line + line_of_note(command_, before.value()));
  at_origin(printable(output.path.string()), [&] { replace_file(output.path, bytes); });
  // The user may have made the earlier file private.
  if (before) fs::permissions(output.path, status.permissions(), error);
  write_note(output, line);
}

void OutputWriter::remove(const Output& output) {
  if (existing_file_at(output) == ExistingFile::looks_like_ours)
    return keep_under_another_name(output);
  std::error_code gone;
  fs::remove(output.path, gone);
  fs::remove(note_path(output), gone);
}

void OutputWriter::keep_under_another_name(const Output& output) {
  for (int number = 1;; ++number) {
    const auto top = fs::path(top_path(output)) += fmt::format(".earlier-{}", number);
    const auto kept = output.is_one_of_a_set ? top / output.path.filename() : top;
    if (is_name_taken(kept)) continue;
    std::error_code error;
    if (output.is_one_of_a_set) fs::create_directory(top, output.path.parent_path(), error);
    if (!error) fs::rename(output.path, kept, error);
    if (error) {
      throw_if_machine_failed("keep an earlier file", error.value());
      throw InputError(printable(output.path.string()),
                       fmt::format("it is in the way, and cannot be moved ({}). Choose another {}.",
                                   error.message(), output.flag));
    }
    const auto name = printable(top.lexically_normal().string());
    if (std::ranges::count(kept_, name) == 0) kept_.push_back(name);
    return;
  }
}

std::vector<std::string> OutputWriter::warnings() const {
  if (kept_.empty()) return {};
  return {fmt::format(
      "what `arena {}` wrote here before may have been edited since, so it is kept as {}.\nRemove "
      "that if you do not need it.",
      command_, listed(kept_))};
}

}  // namespace arena
