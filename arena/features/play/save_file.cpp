#include "features/play/save_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <sstream>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/hash.hpp"
#include "base/saved_text.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/contest/schedule.hpp"
#include "engine/store/percent_encoding.hpp"

namespace arena::play {
namespace {

constexpr std::string_view save_mark = "arena-play";
constexpr std::string_view save_version = "1";
constexpr std::uint64_t max_save_size = 64 * mebibyte;
constexpr std::size_t max_header_keys = 1000;

// Returns at most six words, which is one more than any valid line has.
std::vector<std::string> first_words_of(std::string_view line) {
  std::istringstream stream{std::string(line)};
  std::vector<std::string> words;
  for (std::string word; words.size() < 6 && stream >> word;) words.push_back(word);
  return words;
}

std::pair<std::int64_t, int> game_and_seat_in(const std::vector<std::string>& words) {
  return {parse_count(words[1], 1, contest::max_games) - 1,
          parse_count(words[2], 0, plugin::max_seats - 1)};
}

// A list of orders is one word, such as "3,0,1". An empty list is "-".
std::string word_for(const sim::Orders& orders) {
  return orders.empty() ? "-" : fmt::format("{}", fmt::join(orders, ","));
}

sim::Move move_in(const std::string& word) {
  return static_cast<sim::Move>(parse_count(word, 0, plugin::max_moves));
}

sim::Choice orders_in(const std::string& word) {
  sim::Orders orders;
  if (word != "-") std::ranges::transform(split(word, ','), std::back_inserter(orders), move_in);
  return sim::Choice::of_orders(orders);
}

}  // namespace

SaveFile::SaveFile(std::filesystem::path path) : path_(std::move(path)) {
  if (path_.empty() || !open_and_lock(0)) return;
  const auto name = printable(path_.string());
  const auto bytes =
      at_origin(name, [&] { return read_file(lock_->file().path(), max_save_size); });
  if (bytes.empty()) return;
  const auto refuse_other_file = [&] {
    refuse("it is not a game that `arena play` saved. Name another file; this one is left alone.");
  };
  std::string text;
  try {
    text = decode_saved_text(bytes, name);
  } catch (const InputError&) {
    if (bytes.starts_with(save_mark)) throw;
    refuse_other_file();
  }
  const auto start = std::min(text.find_first_not_of(" \t\n"), text.size());
  auto end = text.find('\n', start);
  const auto mark = first_words_of(std::string_view(text).substr(start, end - start));
  if (mark.size() != 2 || mark[0] != save_mark) refuse_other_file();
  if (mark[1] != save_version) refuse("a later release saved it. Continue it with that one.");
  while (end != std::string::npos) {
    const auto at = end + 1;
    end = text.find('\n', at);
    try {
      read_line(std::string_view(text).substr(at, end - at));
    } catch (const InputError& error) {
      throw InputError(origin_at(name, text, at),
                       fmt::format("{} Mend this line, or name another file.", error.what()));
    }
  }
  if (header_.empty()) refuse_as_damaged("it names no game");
  // Lines cannot be added to what an editor has saved as UTF-16, so that is written again.
  if (!decode_text(bytes).is_wide()) {
    size_ = bytes.size();
  } else {
    pending_ = text;
  }
  if (!text.ends_with('\n')) pending_ += '\n';
}

// Returns false if the file does not exist and `flags` do not create it.
bool SaveFile::open_and_lock(int flags) {
  const int number = open(path_.c_str(), O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY | flags, 0666);
  if (number < 0) {
    if (errno == ENOENT && flags == 0) return false;
    throw_if_machine_failed("open the saved game");
    refuse(fmt::format("it cannot be written ({}). Check the path and who may write it.",
                       system_reason()));
  }
  lock_ = WriteLock::try_take(Descriptor(number), path_);
  if (!lock_) refuse("another `arena play` is using it. Quit that one first.");
  return true;
}

void SaveFile::read_line(std::string_view line) {
  if (trimmed(line).empty()) return;
  const auto words = first_words_of(line);
  if (words.empty()) return;
  const bool is_move = words[0] == "move" || words[0] == "orders";
  if (is_move && (words.size() == 4 || words.size() == 5)) {
    read_move(words);
  } else if (words[0] == "timeout" && words.size() == 4) {
    const auto key = game_and_seat_in(words);
    timeouts_[key] = {key.second, parse_count(words[3], 1, INT64_MAX / 2)};
  } else if (!is_move && words.size() <= 2 && header_.size() < max_header_keys) {
    header_[store::percent_decoded(words[0])] =
        words.size() == 2 ? store::percent_decoded(words[1]) : "";
  } else {
    throw InputError(
        fmt::format("{} is neither KEY VALUE nor move GAME SEAT MOVE.", in_quotes(line)));
  }
}

void SaveFile::read_move(const std::vector<std::string>& words) {
  const auto [game, seat] = game_and_seat_in(words);
  const bool has_orders = words[0] == "orders";
  auto& moves = games_.try_emplace(game, has_orders).first->second;
  if (moves.has_orders() != has_orders) throw InputError("a game has both moves and orders.");
  moves.add(seat, has_orders ? orders_in(words[3]) : sim::Choice{move_in(words[3])});
  if (words.size() == 4) return;
  const auto readings = bytes_of_hex(words[4]);
  if (!readings || !plugin::moves_in(*readings))
    throw InputError(
        fmt::format("{} stands where the readings of a clock should.", in_quotes(words[4])));
  readings_[{game, seat}] += *readings;
  has_readings_ = true;
}

const sim::MoveSequence& SaveFile::choices(std::int64_t game, const plugin::Rules& rules) {
  const auto& moves = games_.try_emplace(game, rules.has(ARENA_ORDERS)).first->second;
  bool fits = moves.has_orders() == rules.has(ARENA_ORDERS);
  for (int seat = rules.seats(); seat < plugin::max_seats; ++seat) fits &= moves.count(seat) == 0;
  if (!fits) refuse_as_damaged("its moves are not those of its game");
  return moves;
}

std::optional<SavedTimeout> SaveFile::timeout(std::int64_t game, int seat) const {
  const auto found = timeouts_.find({game, seat});
  return found != timeouts_.end() ? std::optional(found->second) : std::nullopt;
}

const std::string& SaveFile::value_of(const std::string& key) const {
  if (!header_.contains(key)) refuse_as_damaged("it has no line for " + key);
  return header_.at(key);
}

void SaveFile::set_header(const Header& header) {
  const bool is_new = header_.empty();
  if (is_new) pending_ = fmt::format("{} {}\n", save_mark, save_version);
  for (const auto& [key, value] : header) {
    if (header_.contains(key) && header_[key] == value) continue;
    header_[key] = value;
    pending_ += fmt::format("{} {}\n", store::percent_encoded(key), store::percent_encoded(value));
  }
  if (is_new) write_pending();
}

void SaveFile::add(std::int64_t game, int seat, const sim::Choice& choice,
                   std::string_view readings) {
  auto& moves = games_[game];
  moves.add(seat, choice);
  readings_[{game, seat}] += readings;
  pending_ +=
      fmt::format("{} {} {} {}{}{}\n", moves.has_orders() ? "orders" : "move", game + 1, seat,
                  moves.has_orders() ? word_for(choice.orders) : std::to_string(choice.move),
                  readings.empty() ? "" : " ", hex_of_bytes(readings));
  write_pending();
}

void SaveFile::add_timeout(std::int64_t game, const SavedTimeout& timeout) {
  timeouts_[{game, timeout.seat}] = timeout;
  pending_ += fmt::format("timeout {} {} {}\n", game + 1, timeout.seat, timeout.reply);
  write_pending();
}

void SaveFile::write_pending() {
  const auto bytes = std::exchange(pending_, {});
  if (path_.empty()) return;
  if (size_ + bytes.size() > max_save_size) {
    refuse(
        fmt::format("it has reached the limit of {}. Begin a new one.", size_text(max_save_size)));
  }
  if (!lock_) open_and_lock(O_CREAT | O_EXCL);
  lock_->require_held();
  const int file = lock_->file().get();
  const bool written =
      lseek(file, static_cast<off_t>(size_), SEEK_SET) >= 0 && write_all(file, bytes);
  const int error = errno;
  if (written) size_ += bytes.size();
  // This removes half a line after a failed write, and the end of an old text in UTF-16.
  const bool cut = ftruncate(file, static_cast<off_t>(size_)) == 0;
  if (!written || !cut) throw_system_error("save the last move", written ? errno : error);
}

void SaveFile::refuse(const std::string& why) const {
  throw InputError(printable(path_.string()), why);
}

void SaveFile::refuse_as_damaged(const std::string& why) const {
  refuse(fmt::format("it is damaged: {}. Name another file; this one is left alone.", why));
}

}  // namespace arena::play
