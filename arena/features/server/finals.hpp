// Meets the deadline, plays the finals of the latest freeze, and shows what has been revealed.
#pragma once

#include "features/server/contenders.hpp"
#include "features/server/showing.hpp"

namespace arena::server {

class Finals {
 public:
  struct Course {
    std::int64_t freeze = 0;  // its number; 0 until its entries have their verdicts
    std::filesystem::path file{};
    std::shared_ptr<const plugin::Rules> rules{};
    std::vector<std::string> rounds{};   // their titles
    std::int64_t played = 0;             // of those
    bool is_over = false;                // and the file closed
    std::vector<std::string> field{};    // the names of those who play
    std::vector<std::string> removed{};  // of those; the standings leave them out
  };

  struct Revealed : Showing {
    std::int64_t freeze = 0;
    std::int64_t rounds = 0;
    bool is_whole = false;  // all is played, and nothing hidden
  };

  Finals(const ServerContext& context, Ledger& ledger, Log& log, Lineup residents);

  // Either may be of an earlier freeze than the roll's.
  std::shared_ptr<const Course> course() const { return course_.get(); }
  std::shared_ptr<const Revealed> revealed() const { return revealed_.get(); }

  // Exactly that many rounds are then seen. Throws Denial if they have not been played.
  void reveal(std::int64_t rounds);
  // Returns when the standings follow the teams that are removed by now, or after some seconds.
  void await_removals() const;
  // The results file's name and bytes. Throws Denial while it is being written.
  std::pair<std::string, std::string> copy_of_file();

 private:
  void take_step(const std::stop_token& stop);
  void hold(const Roll& roll, const std::stop_token& stop);
  // Gives the contestants.
  std::vector<referee::Contestant> begin(const Roll& roll, store::Results& results) const;
  void show(const Course& course);

  const ServerContext& context_;
  Ledger& ledger_;
  Log& log_;
  Lineup residents_;
  std::mutex showing_;
  std::mutex copying_;  // the file is not opened for writing meanwhile
  Latest<Course> course_;
  Latest<Revealed> revealed_;
  std::jthread thread_;
};

}  // namespace arena::server
