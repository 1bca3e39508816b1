// One game between a visitor and a house bot. It runs in the one game loop, on a thread of its own
// that waits while the visitor thinks. Thread-safe.
#pragma once

#include "common/person/typed_moves.hpp"
#include "features/server/log.hpp"
#include "features/server/practice_table.hpp"
#include "views/pages/replay.hpp"

namespace arena::server {

// All games share one launcher, and only the game that holds the lock may run. So together they
// never take more than one core.
struct VisitorsLauncher {
  std::mutex mutex;
  std::weak_ptr<jail::Launcher> launcher;  // it ends with the last game
};

class VisitorGame : sim::GameObserver {
 public:
  using Clock = std::chrono::steady_clock;

  struct State {
    Bytes json = shared("{\"version\":0}\n");  // the VisitorState of web/site_types.js
    bool is_over = false;
    std::int64_t version = 0;
  };

  VisitorGame(const ServerContext& context, VisitorsLauncher& launcher, Log& log,
              const NamedBot& bot, int seat);

  std::shared_ptr<const State> state() const { return state_.get(); }
  // Takes the visitor's move with that number, from 1, as it was typed. It ignores a move that it
  // has taken already. Throws HttpError.
  void take_move(std::int64_t number, const std::string& typed);
  // Ends the game soon, without waiting for that.
  void abandon() { thread_.request_stop(); }

  bool is_over() const { return state_.get()->is_over; }
  bool is_abandoned() const { return thread_.get_stop_token().stop_requested(); }
  Clock::time_point last_move_at() const;

 private:
  class BotPlayer;

  void run(const std::stop_token& stop);
  sim::GameRecord play(const std::stop_token& stop, std::unique_lock<std::mutex>& running);
  std::optional<sim::Choice> ask_visitor(const std::stop_token& stop);
  void on_turn(const sim::Position& position, const sim::Moves& effects, bool by_chance) override;
  // Returns the Question of web/site_types.js.
  Json question_json();
  void publish(const sim::GameRecord& record, Json more, bool is_over);

  const ServerContext& context_;
  VisitorsLauncher& launcher_;
  Log& log_;
  std::vector<referee::Contestant> contestants_;
  contest::Slot slot_;
  int seat_;
  person::TypedMoves typed_moves_;

  // Only the game's thread uses these.
  sim::Position position_;
  sim::Moves choices_;
  views::ReplaySteps book_;
  std::int64_t version_ = 0;
  std::string ending_;  // why the game was stopped before its end

  mutable std::mutex mutex_;
  std::condition_variable_any has_answer_;
  std::optional<sim::Position> asked_;  // while the visitor is to move
  std::optional<sim::Choice> answer_;
  std::int64_t moves_taken_ = 0;
  Clock::time_point last_move_at_ = Clock::now();

  SharedValue<State> state_;
  std::jthread thread_;
};

}  // namespace arena::server
