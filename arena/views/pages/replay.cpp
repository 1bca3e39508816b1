#include "views/pages/replay.hpp"

#include <algorithm>
#include <bit>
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
// A page keeps the figures of all frames of a replay in memory.
constexpr std::size_t max_figures_shown = 5'000'000;
// On a board this small, each step lists all squares, even those that have not changed.
constexpr std::size_t max_squares_repeated = 2;

std::int64_t wrapped_difference(std::int64_t now, std::int64_t before) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(now) - before);
}

// Writes each number in `bits` bits, and each six bits as a letter of base64. Low bits come first.
std::string packed_numbers(const std::vector<std::uint32_t>& numbers, int bits) {
  std::string text;
  std::uint64_t word = 0;
  int filled = 0;
  for (const std::uint64_t number : numbers) {
    word |= number << filled;
    for (filled += bits; filled >= 6; filled -= 6, word >>= 6) text += base64_letters[word % 64];
  }
  if (filled > 0) text += base64_letters[word];
  return text;
}

}  // namespace

// Records the track of one game. A step covers a turn with a move and the turns without a move
// after it, so that a roll of dice appears together with its result. But it has only one of the
// positions that the game calls frames. The first step has no move, and draws the first position.
class ReplaySteps::Recorder {
 public:
  explicit Recorder(ReplaySteps& book)
      : book_(book), rules_(book.rules_), size_limit_(book.size() + max_replay_bytes) {
    const auto& shape = rules_.shape();
    const std::int64_t squares = book.has_grid() ? shape.grid_rows * shape.grid_columns : 0;
    max_turns_ = std::min(max_replay_turns, max_squares_read / std::max<std::int64_t>(squares, 1));
    before_.scores.resize(shape.seats);
    before_.squares.assign(squares, {sizeof(arena_cell), ARENA_NO_SEAT, 0, {}});
    now_ = before_;
    const sim::Position first(rules_);
    read_picture(first);
    read_position(first);
  }

  void add_turn(const sim::Position& position, const sim::Moves& effects,
                const sim::Moves& choices) {
    begin_step();
    for (int seat = 0; seat < rules_.seats() && !rules_.has(ARENA_ORDERS); ++seat) {
      effects_[seat] = effects[seat];
      choices_[seat] = choices[seat];
      if (sim::has_seat(book_.viewers_, seat)) continue;
      const bool is_hidden = rules_.has(ARENA_PRIVATE_MOVES) || effects[seat] == ARENA_NO_MOVE;
      if (is_hidden && std::max(effects[seat], choices[seat]) != ARENA_NO_MOVE)
        effects_[seat] = secret_move;
      if (is_hidden || choices[seat] != ARENA_NO_MOVE) choices_[seat] = effects_[seat];
    }
    read_position(position);
  }

  void add_quiet_turn(const sim::Position& position) {
    if (has_frame_ && position.is_frame().value_or(false)) begin_step();
    read_position(position);
  }

  std::int64_t turns() const { return turns_; }

  Json finish() {
    finish_step();
    const int bits = sim::bits_for(static_cast<std::int32_t>(std::ranges::max(track_) + 1));
    return Json::array({turns_, track_.size(), bits, packed_numbers(track_, bits)});
  }

 private:
  static constexpr sim::Move secret_move = -2;

  // The visible part of a position. It has figures, or else squares, or else a text.
  struct Picture {
    sim::BySeat<sim::Score> scores{};
    std::vector<arena_figure> figures;
    std::vector<arena_cell> squares;
    std::string text{};
  };

  struct SquareChange {
    std::size_t square;
    std::int32_t seat;
    std::string_view text;
    std::int64_t added;
  };

  void begin_step() {
    finish_step();
    is_recording_ =
        ++turns_ <= max_turns_ && book_.size() < size_limit_ && figures_shown_ < max_figures_shown;
    effects_ = choices_ = {};
    has_frame_ = false;
  }

  void read_position(const sim::Position& position) {
    const bool is_frame = position.is_frame().value_or(true);
    has_frame_ |= is_frame;
    if (!is_recording_) return;
    if (book_.shows_scores()) now_.scores = position.scores();
    if (is_frame || position.to_act() == ARENA_GAME_OVER) read_picture(position);
  }

  void read_picture(const sim::Position& position) {
    if (rules_.table().draw != nullptr) {
      now_.figures = position.figures(book_.viewers_);
    } else if (now_.squares.empty()) {
      now_.text = position.description(book_.shows_position() ? ARENA_EVERYONE : book_.viewers_);
    }
    for (int square = 0; square < std::ssize(now_.squares); ++square) {
      now_.squares[square] = position.cell(square);
    }
  }

  void finish_step() {
    if (!is_recording_) return;
    find_changes();
    frame_ = book_.frames_.changes(before_.figures, now_.figures);
    figures_shown_ += now_.figures.size();
    const auto [known, is_new] = book_.numbers_.try_emplace(step_key(), book_.steps_.size());
    if (is_new) book_.size_ += size_in_page(book_.steps_.emplace_back(step_json())) + 1;
    track_.push_back(known->second);
    before_ = now_;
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
    put(effects_, choices_, frame_.size());
    key_ += frame_;
    for (int seat = 0; seat < rules_.seats(); ++seat) put(gain(seat));
    for (const auto& change : changes_) {
      put(change.square, change.seat, change.added, change.text.size());
      key_ += change.text;
    }
    return key_ += now_.text;
  }

  Json step_json() const {
    const auto move_json = [&](sim::Move move) {
      return move == ARENA_NO_MOVE ? Json() : Json(move == secret_move ? "" : rules_.name_of(move));
    };
    const auto moves_json = [&](const sim::Moves& moves) {
      return json_array(std::span(moves).first(rules_.seats()), move_json);
    };
    auto gains = Json::array();
    for (int seat = 0; seat < rules_.seats(); ++seat) gains.push_back(gain(seat));
    const auto change_json = [](const SquareChange& change) {
      return Json::array({change.square, change.seat, change.text, change.added});
    };
    auto json = Json::object({{"moves", moves_json(effects_)},
                              {"gains", gains},
                              {"squares", json_array(changes_, change_json)}});
    if (choices_ != effects_) json["choices"] = moves_json(choices_);
    if (!frame_.empty()) json["frame"] = frame_;
    if (!now_.text.empty()) json["text"] = now_.text;
    return json;
  }

  ReplaySteps& book_;
  const plugin::Rules& rules_;
  std::size_t size_limit_;
  std::int64_t max_turns_ = 0;
  std::int64_t turns_ = 0;
  bool is_recording_ = true;  // false once the replay is cut short
  std::size_t figures_shown_ = 0;
  // These describe the current step.
  bool has_frame_ = false;
  sim::Moves effects_;
  sim::Moves choices_;
  std::string frame_;
  Picture before_;
  Picture now_;
  std::vector<SquareChange> changes_;
  std::string key_;
  std::vector<std::uint32_t> track_;
};

ReplaySteps::ReplaySteps(const plugin::Rules& rules, arena_seats viewers)
    : rules_(rules), viewers_(viewers) {}

ReplaySteps::~ReplaySteps() = default;

Json ReplaySteps::track_of(const runner::Replayer& replayer, const store::GamePlace& place,
                           const store::StoredGame& game) {
  begin_track();
  replayer.replay(place, game, std::bind_front(&Recorder::add_turn, recorder_.get()),
                  std::bind_front(&Recorder::add_quiet_turn, recorder_.get()));
  return recorder_->finish();
}

void ReplaySteps::begin_track() {
  steps_before_last_track_ = steps_.size();
  recorder_ = std::make_unique<Recorder>(*this);
}

std::int64_t ReplaySteps::add_turn(const sim::Position& position, const sim::Moves& effects,
                                   const sim::Moves& choices) {
  recorder_->add_turn(position, effects, choices);
  return recorder_->turns();
}

void ReplaySteps::add_quiet_turn(const sim::Position& position) {
  recorder_->add_quiet_turn(position);
}

Json ReplaySteps::track_so_far() { return Recorder(*recorder_).finish(); }

bool ReplaySteps::shows_position() const {
  return viewers_ == ARENA_EVERYONE || rules_.has(ARENA_OPEN_INFORMATION);
}

bool ReplaySteps::shows_scores() const {
  return viewers_ == ARENA_EVERYONE || rules_.has_public_scores();
}

bool ReplaySteps::has_grid() const { return shows_position() && rules_.table().draw == nullptr; }

Json ReplaySteps::book_with(std::vector<Json> steps) const {
  const auto& shape = rules_.shape();
  auto book = Json::object({{"rows", has_grid() ? shape.grid_rows : 0},
                            {"columns", has_grid() ? shape.grid_columns : 0},
                            {"has_rounds", rules_.counts_rounds()},
                            {"hides_scores", !shows_scores()},
                            {"hides_secrets", viewers_ != ARENA_EVERYONE && rules_.has_secrets()}});
  book["steps"] = std::move(steps);
  // With a move for each column of a board, a move means a column.
  if (has_grid() && shape.grid_rows > 1 && shape.grid_columns == shape.move_count &&
      !rules_.has(ARENA_ORDERS) && std::has_single_bit(sim::Position(rules_).to_act()))
    book["column_names"] = rules_.move_names();
  if (rules_.table().draw != nullptr) {
    book["picture"] = {{"width", shape.picture_width},
                       {"height", shape.picture_height},
                       {"looks", frames_.looks()}};
  }
  return book;
}

Json seats_json(const sim::BySeat<std::string>& names, const sim::GameRecord& game) {
  auto seats = Json::array();
  for (int seat = 0; seat < game.seats(); ++seat) {
    const auto& fault = game.faults[seat];
    seats.push_back(Json::object({{"name", names[seat]},
                                  {"score", game.scores[seat]},
                                  {"result", static_cast<int>(game.results[seat])},
                                  {"forfeit", fault ? Json(name_of(fault->verdict)) : Json()}}));
  }
  return seats;
}

std::string replay_json(const runner::Replayer& replayer, const store::GamePlace& place,
                        const store::StoredGame& game, arena_seats viewers) {
  ReplaySteps book(replayer.rules(), viewers);
  const auto track = book.track_of(replayer, place, game);
  return json_text(
      {{"seats", seats_json(replayer.setup(), game)}, {"book", book.take_json()}, {"track", track}},
      JsonStyle::in_page);
}

}  // namespace arena::views
