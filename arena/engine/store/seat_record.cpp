#include "engine/store/seat_record.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/words.hpp"
#include "engine/store/percent_encoding.hpp"

namespace arena::store {
namespace {

using sim::Transcript;

// Writes words in lines that are short enough for mail, and ends them with a checksum.
class WordWriter {
 public:
  // The word must be printable ASCII without `>`, and must not start with `+`.
  WordWriter& operator<<(std::string_view word) {
    add_checksum_word(words_, word);
    for (std::size_t at = 0; at < word.size(); at += max_piece_size) {
      std::string piece(at == 0 ? 0 : 1, continuation_mark);
      piece += word.substr(at, max_piece_size);
      if (column_ + 1 + piece.size() > max_line_size) new_line();
      if (column_ > 0) piece.insert(0, 1, ' ');
      text_ += piece;
      column_ += piece.size();
    }
    return *this;
  }

  WordWriter& operator<<(std::int64_t number) { return *this << std::to_string(number); }

  WordWriter& new_line() {
    if (std::exchange(column_, 0) > 0) text_ += '\n';
    return *this;
  }

  std::string finish() {
    const auto checksum = short_hash(words_);
    (new_line() << checksum_word << checksum).new_line();
    return std::move(text_);
  }

 private:
  static constexpr std::size_t max_piece_size = 64;
  static constexpr std::size_t max_line_size = 74;

  std::string text_;
  std::size_t column_ = 0;
  std::string words_;  // the input of the checksum
};

// `=` is encoded because mail programs change it (quoted-printable).
std::string record_word_for(std::string_view text) {
  return text.empty() ? "%" : percent_encoded(text, "+>=");
}

void write_recorded_settings(WordWriter& words, const char* kind,
                             const std::vector<plugin::Assignment>& settings) {
  for (const auto& setting : settings) {
    words.new_line() << kind << record_word_for(setting.key) << record_word_for(setting.value);
  }
}

// Writes one step of a transcript. What a move led to stays on the line of that move.
struct StepWriter {
  WordWriter& words;
  int seat;
  int seats;
  sim::MoveSequence::Reader choices;
  std::int64_t moves = 0;

  void operator()(const sim::Moves& shown) const {
    words << "saw";
    for (const auto move : std::span(shown).first(seats))
      words << (move < 0 ? "-" : std::to_string(move));
  }

  void operator()(const Transcript::Legal& legal) const {
    std::vector<std::string> runs;
    runs.reserve(legal.runs.size());
    for (const auto& [first, last] : legal.runs) {
      runs.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
    }
    words.new_line() << "legal" << joined(runs, ",");
  }

  void operator()(const Transcript::View& view) const {
    words.new_line() << "view" << hex_of_bytes(view.bytes);
  }

  void operator()(Transcript::Asked /*asked*/) {
    words.new_line() << "move" << ++moves;
    const auto chosen = choices.take(seat);
    if (!chosen) return;
    words << "chose" << chosen->move;
    for (const auto order : chosen->orders) words << order;
  }
};

}  // namespace

void add_checksum_word(std::string& words, std::string_view word) {
  if (!words.empty()) words += ' ';
  words += word;
}

std::string short_hash(std::string_view bytes) { return hex(hash_of_bytes(bytes)).substr(0, 16); }

std::string layout_of(const plugin::Rules& rules) {
  const auto& start = rules.first_state();
  return rules.has(ARENA_OPEN_INFORMATION) ? short_hash({start.data(), start.size()}) : "";
}

std::string text_of(const SeatRecord& record) {
  const auto& transcript = record.transcript;
  WordWriter words;
  const bool has_own_limit = !record.limits.has_usual_first_move_time();
  // An older arena can read a record that needs nothing new.
  const bool is_new = has_own_limit || !transcript.readings.empty() || !record.is_plain;
  words << record_mark << (is_new ? 2 : 1);
  words.new_line() << "game" << record_word_for(record.game) << (record.shipped ? "shipped" : "own")
                   << "rules" << record.rules_version;
  if (!record.layout.empty()) words << "layout" << record.layout;
  write_recorded_settings(words, "setting", record.game_settings);
  write_recorded_settings(words, "parameter", record.bot_settings);
  words.new_line() << "move-time" << duration_text(record.limits.move_time) << "game-time"
                   << duration_text(record.limits.game_time) << "memory"
                   << size_text(record.limits.memory) << "work-budget" << record.limits.work_budget;
  if (has_own_limit)
    words.new_line() << "first-move-time" << duration_text(record.limits.first_move_time());
  words.new_line() << "seat" << transcript.seat;
  if (transcript.seats > 2) words << "of" << transcript.seats;
  if (transcript.choices.has_orders()) words << "orders";
  words.new_line() << "random";
  for (const auto word : transcript.stream.words) words << fmt::format("{:016x}", word);
  if (!transcript.readings.empty())
    words.new_line() << "clock" << hex_of_bytes(transcript.readings);
  words.new_line();
  StepWriter write_step{words, transcript.seat, transcript.seats,
                        sim::MoveSequence::Reader(transcript.choices)};
  for (const auto& step : transcript.steps) std::visit(write_step, step);
  if (const auto& end = transcript.end) {
    words.new_line() << "end" << name_of(end->result);
    for (const auto score : end->scores) words << score;
  }
  if (transcript.forfeit) words.new_line() << "forfeit" << name_of(*transcript.forfeit);
  auto text = words.finish();
  if (text.size() > max_record_size) sim::refuse_long_transcript(max_record_size);
  return text;
}

}  // namespace arena::store
