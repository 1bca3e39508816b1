#include "views/pages/replay.hpp"

#include <algorithm>
#include <cstring>

#include "engine/sim/move_log.hpp"
#include "views/pages/page_json.hpp"

namespace arena::views {
namespace {

// A replay is cut short after this many turns, or when it has added about this many bytes.
constexpr std::int64_t max_replay_turns = 20'000;
constexpr std::size_t max_replay_bytes = 1'000'000;
// Every square is read after every turn, so a replay on a large board has fewer turns.
constexpr std::int64_t max_squares_read = 50'000'000;
// On a board this small, each step lists all squares, even those that have not changed.
constexpr std::size_t max_squares_repeated = 2;

std::int64_t wrapped_difference(std::int64_t now, std::int64_t before) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(now) - before);
}

// Writes each number in `bits` bits, and each six bits as a letter of base64. Low bits come first.
std::string packed_numbers(const std::vector<std::uint32_t>& numbers, int bits) {
  constexpr std::string_view letters =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  std::uint64_t word = 0;
  int filled = 0;
  for (const std::uint64_t number : numbers) {
    word |= number << filled;
    for (filled += bits; filled >= 6; filled -= 6, word >>= 6) text += letters[word % 64];
  }
  if (filled > 0) text += letters[word];
  return text;
}

}  // namespace

// Records the track of one game. A step covers a turn with a move and the turns without a move
// after it, so that a roll of dice appears together with its result.
// The first step has no move, and draws the first position.
class ReplaySteps::Recorder {
 public:
  explicit Recorder(ReplaySteps& book)
      : book_(book), rules_(book.replayer_.rules()), size_limit_(book.size_ + max_replay_bytes) {
    const std::int64_t squares = rules_.shape().grid_rows * rules_.shape().grid_columns;
    max_turns_ = std::min(max_replay_turns, max_squares_read / std::max<std::int64_t>(squares, 1));
    before_.squares.assign(squares, {sizeof(arena_cell), ARENA_NO_SEAT, 0, {}});
    now_ = before_;
    read_position(sim::Position(rules_));
  }

  void add_turn(const sim::Position& position, sim::Moves effects, sim::Moves choices) {
    finish_step();
    is_recording_ = ++turns_ <= max_turns_ && book_.size_ < size_limit_;
    effects_ = effects.array();
    choices_ = choices.array();
    read_position(position);
  }

  void read_position(const sim::Position& position) {
    if (!is_recording_) return;
    now_.scores = position.scores();
    for (int square = 0; square < std::ssize(now_.squares); ++square) {
      now_.squares[square] = position.cell(square);
    }
    if (now_.squares.empty()) now_.text = position.picture();
  }

  Json finish() {
    finish_step();
    const int bits = sim::bits_for(static_cast<std::int32_t>(std::ranges::max(track_) + 1));
    return Json::array({turns_, track_.size(), bits, packed_numbers(track_, bits)});
  }

 private:
  // The visible part of a position.
  struct Picture {
    sim::BySeat<sim::Score> scores{};
    std::vector<arena_cell> squares;
    std::string text{};  // only for a game without a grid
  };

  struct SquareChange {
    std::size_t square;
    std::int32_t seat;
    std::string_view text;
    std::int64_t added;
  };

  void finish_step() {
    if (!is_recording_) return;
    find_changes();
    const auto [known, is_new] = book_.numbers_.try_emplace(step_key(), book_.steps_.size());
    if (is_new) book_.size_ += size_in_page(book_.steps_.emplace_back(step_json())) + 1;
    track_.push_back(known->second);
    std::swap(before_, now_);
  }

  void find_changes() {
    changes_.clear();
    for (std::size_t square = 0; square < now_.squares.size(); ++square) {
      const auto& now = now_.squares[square];
      const auto& before = before_.squares[square];
      if (now_.squares.size() <= max_squares_repeated || now.seat != before.seat ||
          now.value != before.value || std::strcmp(now.text, before.text) != 0) {
        changes_.push_back(
            {square, now.seat, now.text, wrapped_difference(now.value, before.value)});
      }
    }
  }

  sim::Score gain(int seat) const {
    return wrapped_difference(now_.scores[seat], before_.scores[seat]);
  }

  // Returns the key by which the step is found in the book. It is far cheaper than the JSON.
  const std::string& step_key() {
    key_.clear();
    const auto put = [&](auto... numbers) {
      (key_.append(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
    };
    put(effects_, choices_, gain(0), gain(1));
    for (const auto& change : changes_) {
      put(change.square, change.seat, change.added, change.text.size());
      key_ += change.text;
    }
    return key_ += now_.text;
  }

  Json step_json() const {
    const auto move_json = [&](sim::Move move) {
      return move == ARENA_NO_MOVE ? Json() : Json(rules_.name_of(move));
    };
    const auto change_json = [](const SquareChange& change) {
      return Json::array({change.square, change.seat, change.text, change.added});
    };
    auto json = Json::object({{"moves", json_array(effects_, move_json)},
                              {"gains", Json::array({gain(0), gain(1)})},
                              {"squares", json_array(changes_, change_json)}});
    if (choices_ != effects_) json["choices"] = json_array(choices_, move_json);
    if (!now_.text.empty()) json["text"] = now_.text;
    return json;
  }

  ReplaySteps& book_;
  const plugin::Rules& rules_;
  std::size_t size_limit_;
  std::int64_t max_turns_ = 0;
  std::int64_t turns_ = 0;
  bool is_recording_ = true;  // false once the replay is cut short
  sim::BySeat<sim::Move> effects_ = sim::Moves().array();
  sim::BySeat<sim::Move> choices_ = effects_;
  Picture before_;
  Picture now_;
  std::vector<SquareChange> changes_;
  std::string key_;
  std::vector<std::uint32_t> track_;
};

Json ReplaySteps::track_of(const store::GamePlace& place, const store::StoredGame& game) {
  steps_before_last_track_ = steps_.size();
  Recorder recorder(*this);
  replayer_.replay(place, game, std::bind_front(&Recorder::add_turn, &recorder),
                   std::bind_front(&Recorder::read_position, &recorder));
  return recorder.finish();
}

Json ReplaySteps::take_json() {
  const auto& rules = replayer_.rules();
  return Json::object({{"rows", rules.shape().grid_rows},
                       {"columns", rules.shape().grid_columns},
                       {"has_rounds", rules.has(ARENA_ROUNDS)},
                       {"steps", std::exchange(steps_, {})}});
}

std::string replay_json(const runner::Replayer& replayer, const store::GamePlace& place,
                        const store::StoredGame& game) {
  ReplaySteps book(replayer);
  const auto track = book.track_of(place, game);
  const auto names = replayer.setup().names_in(game.slot);
  auto seats = Json::array();
  for (int seat = 0; seat < sim::seat_count; ++seat) {
    const auto& fault = game.record.faults[seat];
    seats.push_back(Json::object({{"name", names[seat]},
                                  {"score", game.record.scores[seat]},
                                  {"result", static_cast<int>(game.record.results[seat])},
                                  {"forfeit", fault ? Json(name_of(fault->verdict)) : Json()}}));
  }
  return json_text({{"seats", seats}, {"book", book.take_json()}, {"track", track}},
                   JsonStyle::in_page);
}

}  // namespace arena::views
