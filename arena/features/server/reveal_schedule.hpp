// Divides the finals into the rounds that the organiser reveals one by one. A Swiss or a knockout
// stage has rounds of its own. A round robin or a gauntlet is played all at once, and is split into
// rounds in which every entrant has about the same number of matches.
#pragma once

#include "engine/store/setup.hpp"

namespace arena::server {

class RevealSchedule {
 public:
  struct Round {
    std::string title;  // such as "Semi-finals"
    std::size_t stage = 0;
    std::size_t number = 0;  // in its stage; both count from 0
  };

  explicit RevealSchedule(const store::Setup& setup);

  const std::vector<Round>& rounds() const { return rounds_; }
  // These return the index of a revealed round, counted from 0 through all stages. `match` is an
  // item of `round`.
  std::int64_t first_round_of(const contest::Round& round) const;
  std::int64_t round_of(const contest::Round& round, const contest::Match& match);

 private:
  struct StageRounds {
    contest::Format format = contest::Format::round_robin;
    std::int64_t first = 0;
    std::int64_t rounds = 0;
    std::int64_t opponents = 0;  // per entrant; a bye counts as one, and so does each table
    std::vector<contest::EntrantId> entrants{};  // a round robin's entrants, once they are known
  };

  std::vector<StageRounds> stages_;  // one for each stage
  std::vector<contest::EntrantId> house_;
  std::vector<Round> rounds_;
};

}  // namespace arena::server
