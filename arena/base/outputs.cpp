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

constexpr std::uint64_t largest_earlier_output = 256 * mebibyte;

// None if it is no ordinary file, or cannot be read. A link is not followed, because the output
// would take the place of the link itself.
std::optional<std::string> bytes_of_ordinary_file(const fs::path& path) try {
  std::error_code unreadable;
  if (!is_regular_file(fs::symlink_status(path, unreadable))) return std::nullopt;
  return read_file(path, largest_earlier_output);
} catch (const InputError&) {
  return std::nullopt;
}

bool is_name_taken(const fs::path& path) {
  std::error_code unreadable;
  return exists(fs::symlink_status(path, unreadable));
}

// The output itself, or the folder of its set.
fs::path top_of(const Output& output) {
  if (!output.is_one_of_a_set) return output.path;
  std::error_code unreadable;
  const auto folder = fs::weakly_canonical(fs::absolute(output.path), unreadable).parent_path();
  return fs::proximate(folder.parent_path(), unreadable) / folder.filename();
}

// Its name is a hash, because the name of a feedback file is a student's.
fs::path note_on(const Output& output) {
  const auto top = top_of(output);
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
  const auto note = note_on(output);
  std::error_code reported_below;
  fs::create_directories(note.parent_path(), reported_below);
  replace_file(note, lines);
} catch (const InputError&) {
  // Without a note, the next command only takes more care.
}

}  // namespace

OutputWriter::Occupant OutputWriter::occupant_of(const Output& output) const {
  if (!is_name_taken(output.path)) return Occupant::none;
  const auto bytes = bytes_of_ordinary_file(output.path);
  if (bytes && bytes->empty()) return Occupant::none;
  const auto note = bytes_of_ordinary_file(note_on(output));
  if (bytes && note && note->find(line_of_note(command_, *bytes)) != std::string::npos)
    return Occupant::own;
  if (bytes && !note && output.has_its_form && output.has_its_form(*bytes))
    return Occupant::look_alike;
  const auto reason = !bytes ? "it is not an ordinary file that can be read"
                      : note && note->starts_with(command_ + " ")
                          ? fmt::format("it has been changed since `arena {}` wrote it", command_)
                          : fmt::format("nothing shows that `arena {}` wrote it", command_);
  throw InputError(
      fmt::format("\"{}\" is in the way, and is left alone: {}.\nMove or remove it, or choose "
                  "another {}.",
                  printable(output.path.string()), reason, output.flag));
}

void OutputWriter::require_free(const Output& output) const { occupant_of(output); }

void OutputWriter::write(const Output& output, std::string_view bytes) {
  const auto before = bytes_of_ordinary_file(output.path);
  const auto line = line_of_note(command_, bytes);
  if (before == bytes) return write_note(output, line);
  const auto occupant = occupant_of(output);
  std::error_code error;
  const auto status = fs::status(output.path, error);
  if (occupant == Occupant::look_alike) keep(output);
  // An interruption may leave either version.
  if (occupant == Occupant::own) write_note(output, line + line_of_note(command_, before.value()));
  at_origin(printable(output.path.string()), [&] { replace_file(output.path, bytes); });
  // Its user may have made it private.
  if (before) fs::permissions(output.path, status.permissions(), error);
  write_note(output, line);
}

void OutputWriter::remove(const Output& output) {
  if (occupant_of(output) == Occupant::look_alike) return keep(output);
  std::error_code gone;
  fs::remove(output.path, gone);
  fs::remove(note_on(output), gone);
}

void OutputWriter::keep(const Output& output) {
  for (int number = 1;; ++number) {
    const auto top = fs::path(top_of(output)) += fmt::format(".earlier-{}", number);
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
