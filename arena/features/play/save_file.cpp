#include "features/play/save_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <sstream>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/saved_text.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/contest/schedule.hpp"
#include "engine/store/percent_encoding.hpp"

namespace arena::play {
namespace {

constexpr std::string_view save_mark = "arena-play";
constexpr std::string_view save_version = "1";
constexpr std::uint64_t largest_save = 64 * mebibyte;
constexpr std::size_t most_heading_keys = 1000;

// Stops at one more than any line has.
std::vector<std::string> first_words_of(std::string_view line) {
  std::istringstream stream{std::string(line)};
  std::vector<std::string> words;
  for (std::string word; words.size() < 5 && stream >> word;) words.push_back(word);
  return words;
}

}  // namespace

SaveFile::SaveFile(std::filesystem::path path) : path_(std::move(path)) {
  if (path_.empty() || !open_and_lock(0)) return;
  const auto name = printable(path_.string());
  const auto bytes = at_origin(name, [&] { return read_file(file_.path(), largest_save); });
  if (bytes.empty()) return;
  const auto refuse_as_foreign = [&] {
    refuse("it is not a game that `arena play` saved. Name another file; this one is left alone.");
  };
  std::string text;
  try {
    text = decode_saved_text(bytes, name);
  } catch (const InputError&) {
    if (bytes.starts_with(save_mark)) throw;
    refuse_as_foreign();
  }
  const auto start = std::min(text.find_first_not_of(" \t\n"), text.size());
  auto end = text.find('\n', start);
  const auto mark = first_words_of(std::string_view(text).substr(start, end - start));
  if (mark.size() != 2 || mark[0] != save_mark) refuse_as_foreign();
  if (mark[1] != save_version) refuse("a later release saved it. Continue it with that one.");
  while (end != std::string::npos) {
    const auto at = end + 1;
    end = text.find('\n', at);
    try {
      read_line(std::string_view(text).substr(at, end - at));
    } catch (const InputError& error) {
      throw InputError(origin_at(name, text, at),
                       error.what() + std::string(" Mend this line, or name another file."));
    }
  }
  if (heading_.empty()) refuse_as_damaged("it names no game");
  // Lines cannot be added to what an editor has saved as UTF-16, so that is written again.
  if (!decode_text(bytes).is_wide()) {
    size_ = bytes.size();
  } else {
    pending_ = text;
  }
  if (!text.ends_with('\n')) pending_ += '\n';
}

// False if there is no such file, and none is to be made.
bool SaveFile::open_and_lock(int flags) {
  const int number = open(path_.c_str(), O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY | flags, 0666);
  if (number < 0) {
    if (errno == ENOENT && flags == 0) return false;
    throw_if_machine_failed("open the saved game");
    refuse("it cannot be written (" + system_reason() + "). Check the path and who may write it.");
  }
  file_ = Descriptor(number);
  if (flock(number, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    refuse("another `arena play` is using it. Quit that one first.");
  }
  return true;
}

void SaveFile::read_line(std::string_view line) {
  if (trimmed(line).empty()) return;
  const auto words = first_words_of(line);
  if (words.empty()) return;
  if (words[0] == "move" && words.size() == 4) {
    const auto game = parse_count(words[1], 1, contest::most_games) - 1;
    const auto seat = parse_count(words[2], 0, sim::seat_count - 1);
    const auto move = parse_count(words[3], 0, plugin::most_moves);
    games_[game].add(static_cast<int>(seat), static_cast<sim::Move>(move));
  } else if (words[0] != "move" && words.size() <= 2 && heading_.size() < most_heading_keys) {
    heading_[store::percent_decoded(words[0])] =
        words.size() == 2 ? store::percent_decoded(words[1]) : "";
  } else {
    throw InputError(in_quotes(line) + " is neither KEY VALUE nor move GAME SEAT MOVE.");
  }
}

const std::string& SaveFile::value_of(const std::string& key) const {
  if (!heading_.contains(key)) refuse_as_damaged("it has no line for " + key);
  return heading_.at(key);
}

void SaveFile::set_heading(const Heading& heading) {
  const bool is_new = heading_.empty();
  if (is_new) pending_ = fmt::format("{} {}\n", save_mark, save_version);
  for (const auto& [key, value] : heading) {
    if (heading_.contains(key) && heading_[key] == value) continue;
    heading_[key] = value;
    pending_ += store::percent_encoded(key) + " " + store::percent_encoded(value) + "\n";
  }
  if (is_new) write_pending();
}

void SaveFile::add(std::int64_t game, int seat, sim::Move move) {
  games_[game].add(seat, move);
  pending_ += fmt::format("move {} {} {}\n", game + 1, seat, move);
  write_pending();
}

void SaveFile::write_pending() {
  const auto bytes = std::exchange(pending_, {});
  if (path_.empty()) return;
  if (size_ + bytes.size() > largest_save) {
    refuse("it has reached the limit of " + size_text(largest_save) + ". Begin a new one.");
  }
  if (!file_) open_and_lock(O_CREAT | O_EXCL);
  const bool written =
      lseek(file_.get(), static_cast<off_t>(size_), SEEK_SET) >= 0 && write_all(file_.get(), bytes);
  const int error = errno;
  if (written) size_ += bytes.size();
  // Half a line would make the file unreadable, and so would the rest of a longer text.
  const bool cut = ftruncate(file_.get(), static_cast<off_t>(size_)) == 0;
  if (!written || !cut) throw_system_error("save the last move", written ? errno : error);
}

void SaveFile::refuse(const std::string& why) const {
  throw InputError(printable(path_.string()), why);
}

void SaveFile::refuse_as_damaged(const std::string& why) const {
  refuse("it is damaged: " + why + ". Name another file; this one is left alone.");
}

}  // namespace arena::play
