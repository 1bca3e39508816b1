// The rounds in which finals are revealed. A Swiss or a knockout has its own. A round robin or a
// gauntlet is played at once, and cut into rounds in which all have about as many matches.
#pragma once

#include "engine/store/setup.hpp"

namespace arena::server {

class Programme {
 public:
  explicit Programme(const store::Setup& setup);

  // "Semi-finals"
  const std::vector<std::string>& titles() const { return titles_; }
  // These count from 0 through all stages.
  std::int64_t first_round_of(const contest::Round& round) const;
  std::int64_t round_of(const contest::Round& round, const contest::Match& match);

 private:
  struct Part {
    contest::Format format = contest::Format::round_robin;
    std::int64_t first = 0;
    std::int64_t rounds = 0;
    std::int64_t opponents = 0;                // that each has; with a bye for an odd round robin
    std::vector<contest::EntrantId> seated{};  // of a round robin, once it is known
  };

  std::vector<Part> parts_;  // by stage
  std::vector<contest::EntrantId> house_;
  std::vector<std::string> titles_;
};

}  // namespace arena::server
