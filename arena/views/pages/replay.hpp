// Encodes replays, so that a page needs none of the game's code. A "step" says what one turn
// changed. The "book" lists each different step once, for all games of a page: rock-paper-scissors
// has only nine. A game's "track" is the list of its steps, as indices into the book.
#pragma once

#include <unordered_map>

#include "engine/runner/replay.hpp"
#include "views/pages/frames.hpp"

namespace arena::views {

class ReplaySteps {
 public:
  // The replays show only what `viewers` may know: one seat, ARENA_SPECTATORS or ARENA_EVERYONE.
  ReplaySteps(const plugin::Rules& rules, arena_seats viewers);
  ~ReplaySteps();

  // Returns the game's Track of web/types.js, and adds the steps that it needs to the book.
  Json track_of(const runner::Replayer& replayer, const store::GamePlace& place,
                const store::StoredGame& game);

  // These do the same for a game that is given turn by turn. See sim::TurnViewer for the arguments.
  void begin_track();
  // Returns the index in the track of the step that shows this turn.
  std::int64_t add_turn(const sim::Position& position, const sim::Moves& effects,
                        const sim::Moves& choices);
  void add_quiet_turn(const sim::Position& position);
  // More turns may follow.
  Json track_so_far();

  // Removes the steps that the last track added. Afterwards, only take_json may be called.
  void forget_last_track() { steps_.resize(steps_before_last_track_); }

  // These return the Book of web/types.js. After take_json, this object must not be used.
  Json json() const { return book_with(steps_); }
  Json take_json() { return book_with(std::move(steps_)); }
  // Returns about how many bytes the book takes in a page.
  std::size_t size() const { return size_ + frames_.size(); }

 private:
  class Recorder;

  // Returns true if the grid and the whole description may be shown.
  bool shows_position() const;
  bool shows_scores() const;
  bool has_grid() const;
  Json book_with(std::vector<Json> steps) const;

  const plugin::Rules& rules_;
  arena_seats viewers_;
  std::unique_ptr<Recorder> recorder_;  // of the latest track
  FrameEncoder frames_;
  std::unordered_map<std::string, std::uint32_t> numbers_;  // each step's index, by its key
  std::vector<Json> steps_;
  std::size_t steps_before_last_track_ = 0;
  std::size_t size_ = 0;
};

// Returns the Seats of web/types.js.
Json seats_json(const sim::BySeat<std::string>& names, const sim::GameRecord& game);
inline Json seats_json(const store::Setup& setup, const store::StoredGame& game) {
  return seats_json(setup.names_in(game.slot), game.record);
}

// Returns the Replay of web/types.js as text. The game must have its moves. Throws InputError.
std::string replay_json(const runner::Replayer& replayer, const store::GamePlace& place,
                        const store::StoredGame& game, arena_seats viewers);

}  // namespace arena::views
