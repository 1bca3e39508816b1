// Freezes the entries at the deadline, plays the finals, and publishes the rounds that the
// organiser has revealed.
#pragma once

#include "features/server/lineup.hpp"
#include "features/server/log.hpp"
#include "features/server/results_view.hpp"
#include "features/server/reveal_schedule.hpp"

namespace arena::server {

class Finals {
 public:
  struct Progress {
    std::int64_t freeze = 0;  // the run's number; 0 until its entries have their verdicts
    std::filesystem::path file{};
    std::shared_ptr<const plugin::Rules> rules{};
    std::vector<RevealSchedule::Round> rounds{};
    std::int64_t played = 0;             // how many rounds have been played
    bool is_over = false;                // all is played, and the file is closed
    bool has_too_few = false;            // bots, so there is nothing to play and no file
    std::vector<std::string> field{};    // the entrants' names
    std::vector<std::string> removed{};  // entrants that were removed; the standings leave them out
  };

  struct Revealed : ResultsView {
    std::int64_t freeze = 0;
    std::int64_t rounds = 0;
    bool is_whole = false;  // every round is played and revealed
  };

  Finals(const ServerContext& context, ServerDatabase& database, Log& log, Lineup configured);

  // Either result may belong to an earlier freeze than the database's latest.
  std::shared_ptr<const Progress> progress() const { return progress_.get(); }
  std::shared_ptr<const Revealed> revealed() const { return revealed_.get(); }

  // Makes exactly that many rounds visible. Throws HttpError if they have not been played.
  void reveal(std::int64_t rounds);
  // Reveals one more round, unless the run or its revealed rounds are no longer these.
  void reveal_next(std::int64_t run, std::int64_t revealed);
  // Waits until the standings agree with the list of removed teams, but at most ten seconds.
  void await_removals() const;
  // Returns the results file's name and bytes. Throws HttpError while it is being written.
  std::pair<std::string, std::string> copy_of_file();

 private:
  void run_step(const std::stop_token& stop);
  void play(const ContestState& state, const std::stop_token& stop);
  bool has_enough_bots(const ContestState& state) const;
  // Stores the entrants and the seed in `results`, and returns the loaded bots.
  std::vector<referee::Contestant> begin(const ContestState& state, store::Results& results) const;
  void publish(const Progress& progress);

  const ServerContext& context_;
  ServerDatabase& database_;
  Log& log_;
  Lineup configured_;
  std::recursive_mutex reveal_mutex_;  // the show and the organiser both reveal
  std::mutex view_mutex_;
  std::mutex copy_mutex_;  // keeps the file from being opened for writing while it is copied
  SharedValue<Progress> progress_;
  SharedValue<Revealed> revealed_;
  std::jthread thread_;
};

}  // namespace arena::server
