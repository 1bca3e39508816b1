#include "features/debug/record_reading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/saved_text.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/store/percent_encoding.hpp"

namespace arena::debug {
namespace {

using sim::Transcript;
using store::SeatRecord;

[[noreturn]] void refuse(std::string_view word, std::string_view problem) {
  throw InputError(fmt::format("{} {}.", in_quotes(word), problem));
}

// Reads the words that store::WordWriter wrote, even after an email has wrapped or quoted them.
class WordReader {
 public:
  explicit WordReader(std::string_view text) : text_(text) { advance(); }

  // Returns the offset of the last word that was taken.
  std::size_t offset() const { return taken_at_; }

  std::string take() {
    if (next_.empty()) throw InputError("it ends too soon.");
    auto word = next_;
    store::add_checksum_word(words_, word);
    taken_at_ = next_at_;
    advance();
    return word;
  }

  bool is_next(std::string_view word) const { return next_ == word; }

  // Takes the next word only if it is this one.
  bool take_if(std::string_view word) {
    if (next_ != word) return false;
    take();
    return true;
  }

  // Skips past the next record mark that has a number after it. The checksum starts at that mark.
  bool find_record() {
    while (!next_.empty()) {
      words_.clear();
      if (take() == store::record_mark && is_digits(next_)) return true;
    }
    return false;
  }

  void take_checksum() {
    const auto checksum = store::short_hash(words_);
    if (const auto word = take(); word != store::checksum_word) refuse(word, "is out of place");
    // Text after the record may start with a continuation mark, and so join this word.
    if (!take().starts_with(checksum)) {
      throw InputError("its checksum does not fit, so it was changed after it was written.");
    }
  }

 private:
  // Emails quote with `>`, and web pages have spaces that are not ASCII.
  static bool is_gap(unsigned char letter) {
    return letter == '>' || letter <= ' ' || letter > '~';
  }

  void advance() {
    next_.clear();
    for (;;) {
      while (at_ < text_.size() && is_gap(text_[at_])) ++at_;
      if (at_ == text_.size() || (!next_.empty() && text_[at_] != store::continuation_mark)) return;
      if (next_.empty()) {
        next_at_ = at_;
      } else {
        ++at_;
      }
      while (at_ < text_.size() && !is_gap(text_[at_])) next_ += text_[at_++];
    }
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::string next_;  // empty at the end of the text
  std::size_t next_at_ = 0;
  std::size_t taken_at_ = 0;
  std::string words_;  // those that the checksum covers
};

template <class Number>
Number number_in(std::string_view word, Number min, Number max, int base = 10) {
  Number number{};
  const auto [end, error] = std::from_chars(word.begin(), word.end(), number, base);
  if (error != std::errc() || end != word.end() || number < min || number > max) {
    refuse(word, "is not a number that can stand here");
  }
  return number;
}

sim::Move move_in(std::string_view word) {
  return number_in<sim::Move>(word, 0, plugin::max_moves - 1);
}

class RecordParser {
 public:
  explicit RecordParser(WordReader& words) : words_(words) {}

  SeatRecord parse() {
    read_game();
    read_settings("setting", record_.game_settings);
    read_settings("parameter", record_.bot_settings);
    read_limits();
    read_seat();
    while (read_step()) continue;
    read_ending();
    words_.take_checksum();
    return std::move(record_);
  }

 private:
  std::string value_of(std::string_view key) {
    if (const auto word = words_.take(); word != key) {
      refuse(word, fmt::format("stands where {} should", in_quotes(key)));
    }
    return words_.take();
  }

  static std::string text_in(const std::string& word) {
    return word == "%" ? "" : store::percent_decoded(word);
  }

  void read_game() {
    record_.game = text_in(value_of("game"));
    const auto origin = words_.take();
    record_.shipped = origin == "shipped";
    if (!record_.shipped && origin != "own") refuse(origin, "is neither shipped nor own");
    record_.rules_version = number_in<std::int64_t>(value_of("rules"), 0, UINT32_MAX);
    if (words_.take_if("layout")) record_.layout = words_.take();
  }

  void read_settings(std::string_view kind, std::vector<plugin::Assignment>& settings) {
    while (std::ssize(settings) < plugin::max_parameters && words_.take_if(kind)) {
      auto key = text_in(words_.take());
      settings.push_back({std::move(key), text_in(words_.take()), ""});
    }
  }

  void read_limits() {
    auto& limits = record_.limits;
    const auto time = [&](const char* key) {
      return parse_duration(value_of(key), std::chrono::milliseconds(1), std::chrono::hours(24));
    };
    limits.move_time = time("move-time");
    limits.game_time = time("game-time");
    limits.memory = parse_size(value_of("memory"), 1, contest::max_memory);
    limits.work_budget = number_in<std::int64_t>(value_of("work-budget"), 1, INT64_MAX);
    if (words_.is_next("first-move-time")) limits.chosen_first_move_time = time("first-move-time");
  }

  void read_seat() {
    transcript_.seat = number_in(value_of("seat"), 0, plugin::max_seats - 1);
    if (words_.take_if("of")) transcript_.seats = number_in(words_.take(), 2, plugin::max_seats);
    if (transcript_.seat >= transcript_.seats) throw InputError("the game has no such seat.");
    knows_legal_ = words_.take_if("orders");
    transcript_.choices = sim::MoveSequence(knows_legal_);
    auto& stream = transcript_.stream.words;
    for (auto& word : stream) {
      word = number_in<std::uint64_t>(&word == stream ? value_of("random") : words_.take(), 0,
                                      UINT64_MAX, 16);
    }
    if (std::ranges::max(stream) == 0) throw InputError("a random stream cannot be all zero.");
    if (!words_.take_if("clock")) return;
    const auto readings = bytes_of_hex(words_.take());
    if (!readings || !plugin::moves_in(*readings))
      throw InputError("no clock can show these readings.");
    transcript_.readings = *readings;
  }

  bool read_step() {
    if (is_unanswered_) return false;
    if (words_.take_if("saw")) {
      read_shown();
    } else if (words_.take_if("legal")) {
      read_legal();
    } else if (words_.take_if("view")) {
      read_view();
    } else if (words_.take_if("move")) {
      read_question();
    } else {
      return false;
    }
    return true;
  }

  void read_shown() {
    sim::Moves moves;
    for (int seat = 0; seat < transcript_.seats; ++seat)
      moves[seat] = words_.take_if("-") ? ARENA_NO_MOVE : move_in(words_.take());
    transcript_.steps.emplace_back(moves);
  }

  void read_legal() {
    const auto word = words_.take();
    Transcript::Legal legal;
    for (std::size_t at = 0; at <= word.size();) {
      const auto run = std::string_view(word).substr(at, word.find(',', at) - at);
      const auto dash = run.find('-');
      const auto first = move_in(run.substr(0, dash));
      const auto last = dash == run.npos ? first : move_in(run.substr(dash + 1));
      if (last < first || (!legal.runs.empty() && first <= legal.runs.back()[1])) {
        throw InputError("the legal moves do not ascend.");
      }
      legal.runs.push_back({first, last});
      at += run.size() + 1;
    }
    transcript_.steps.emplace_back(std::move(legal));
    knows_legal_ = true;
  }

  void read_view() {
    auto bytes = bytes_of_hex(words_.take());
    if (!bytes) throw InputError("a view needs two hexadecimal digits for each byte.");
    transcript_.steps.emplace_back(Transcript::View{std::move(*bytes)});
  }

  void read_question() {
    const auto number = std::to_string(++moves_);
    if (const auto word = words_.take(); word != number) {
      throw InputError(
          fmt::format("move {} stands where move {} should.", in_quotes(word), number));
    }
    if (!knows_legal_) throw InputError("no legal moves come before its first move.");
    transcript_.steps.emplace_back(Transcript::Asked());
    is_unanswered_ = !words_.take_if("chose");
    if (!is_unanswered_) transcript_.choices.add(transcript_.seat, read_choice());
  }

  sim::Choice read_choice() {
    if (!transcript_.choices.has_orders()) return {move_in(words_.take())};
    sim::Orders orders(number_in(words_.take(), 0, plugin::max_orders));
    for (auto& order : orders) order = move_in(words_.take());
    return sim::Choice::of_orders(orders);
  }

  void read_ending() {
    if (words_.take_if("end")) {
      const auto word = words_.take();
      const auto* const name = std::ranges::find(sim::result_names, word);
      if (name == sim::result_names.end()) refuse(word, "is no result");
      auto& end = transcript_.end.emplace(
          Transcript::End{static_cast<sim::Result>(name - sim::result_names.begin() - 1)});
      end.scores.resize(transcript_.seats);
      for (auto& score : end.scores) {
        score = number_in<sim::Score>(words_.take(), INT64_MIN, INT64_MAX);
      }
    }
    if (words_.take_if("forfeit")) {
      const auto word = words_.take();
      transcript_.forfeit = plugin::verdict_named(word);
      if (!transcript_.forfeit) refuse(word, "is no verdict");
    }
    if (!transcript_.end && !transcript_.forfeit) refuse(words_.take(), "is out of place");
  }

  WordReader& words_;
  SeatRecord record_;
  Transcript& transcript_ = record_.transcript;
  std::int64_t moves_ = 0;
  bool knows_legal_ = false;
  bool is_unanswered_ = false;
};

}  // namespace

SeatRecord parse_record(std::string_view bytes, const std::string& file) {
  if (bytes.starts_with("SQLite format 3")) {
    throw InputError(file,
                     "it is a results file. Take a record from it first: arena export RESULTS "
                     "record BOT > lost.txt");
  }
  const auto text = decode_saved_text(bytes, file);
  WordReader words(text);
  if (!words.find_record()) {
    throw InputError(file,
                     "it is not a record of a game. `arena export RESULTS record BOT` writes one.");
  }
  if (std::ranges::count(store::record_versions, words.take()) == 0) {
    throw InputError(file, "a later release of the arena wrote it. Debug it with that one.");
  }
  SeatRecord record;
  try {
    record = RecordParser(words).parse();
  } catch (const InputError& error) {
    throw InputError(origin_at(file, text, words.offset()),
                     fmt::format("the record is damaged: {} Get a new copy.", error.what()));
  }
  if (words.find_record()) {
    throw InputError(origin_at(file, text, words.offset()),
                     "a second record starts here. Keep each in a file of its own.");
  }
  return record;
}

SeatRecord read_record(const std::filesystem::path& path) {
  const auto file = printable(path.string());
  // A record is more than twice as large after an editor saves it as UTF-16 with CRLF.
  return parse_record(at_origin(file, [&] { return read_file(path, 3 * store::max_record_size); }),
                      file);
}

}  // namespace arena::debug
