// The ladder: a round robin of the bots that are in play. It plays games in short batches, and
// takes in new uploads between them.
#pragma once

#include "features/server/batch_planner.hpp"
#include "features/server/lineup.hpp"
#include "features/server/log.hpp"
#include "features/server/results_view.hpp"

namespace arena::server {

// Opens ladder.db. If that has other terms or another seed, it is renamed and a new one is made.
// Throws InputError.
std::unique_ptr<store::Results> open_ladder(const ServerContext& context);

class Ladder {
 public:
  Ladder(const ServerContext& context, ServerDatabase& database, Log& log,
         std::unique_ptr<store::Results> results, Lineup configured);

  std::shared_ptr<const ResultsView> view() const { return view_.get(); }

 private:
  void run_step(const std::stop_token& stop);
  // Makes the entrants match the uploads in play. Returns false if nothing has changed.
  bool update_entrants(const ContestState& state);
  // Returns the forecasts of the last view, for the entrants as they are now.
  std::vector<Forecast> forecasts() const;
  // Returns the new upload that has had the fewest games, unless all have had enough.
  std::optional<contest::EntrantId> newcomer(std::span<const Forecast> forecasts) const;
  std::vector<contest::Slot> choose_batch(std::span<const contest::Slot> missing, Duration time);
  void play_batch(const std::stop_token& stop);
  void publish();

  const ServerContext& context_;
  ServerDatabase& database_;
  Log& log_;
  std::unique_ptr<store::Results> results_;
  store::Setup setup_;  // with its seed
  Lineup lineup_;
  // The uploads in the results file, by team.
  std::optional<std::map<std::string, UploadId>> uploads_;
  std::map<std::string, std::chrono::steady_clock::time_point> entered_at_;  // by team
  BatchPlanner planner_;
  bool was_for_newcomer_ = false;  // the last batch
  // The games that the machine was too busy to decide. They are played last.
  std::set<contest::Slot> undecided_;
  bool is_published_ = false;
  Duration view_time_{};
  SharedValue<ResultsView> view_;
  std::jthread thread_;
};

}  // namespace arena::server
