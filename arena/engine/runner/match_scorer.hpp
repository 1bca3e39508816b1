#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "engine/contest/digest.hpp"
#include "engine/contest/evidence.hpp"
#include "engine/contest/sequential_test.hpp"
#include "engine/referee/jailed_heat.hpp"

namespace arena::runner {

struct MatchSide {
  std::string name;
  contest::Tally tally{};
  std::optional<sim::RoundStatistics> rounds{};
  std::optional<sim::Fault> first_forfeit{};
  contest::Estimate mean_score{};
  bool may_be_timed = false;
  contest::Estimate rating{};  // in Elo; the sides' mean is 0
};

struct LoggedGame {
  std::int64_t number = 0;  // from 1
  sim::BySeat<std::string> names;
  sim::GameRecord record;  // with its journal
};

// The outcome of a match with --until-sure.
struct Conclusion {
  enum class Kind { undecided, stronger, level, repeats, weaker };  // the last only at a table

  double margin = 0;
  Kind kind = Kind::undecided;
  std::string stronger{};
};

struct MatchResult {
  std::shared_ptr<const plugin::Rules> rules;
  std::string seed;
  std::filesystem::path file{};
  bool trusted = false;
  std::int64_t games = 0;
  std::vector<MatchSide> sides{};  // in the plan's order
  std::string digest{};
  std::vector<LoggedGame> log{};  // the first games, up to a limit, if the plan asks for it

  // These three describe the first side, against the mean of the others. The share leaves out
  // repeated games.
  contest::WinShare share{};
  double elo_lead = 0;
  double elo_lead_error = 0;
  contest::WinShare first_seat{};
  bool only_repeats = false;
  std::optional<Conclusion> conclusion{};
  std::vector<std::string> warnings{};
};

// Counts a match's games in the order of their numbers, whatever order they end in. Games after the
// conclusion are ignored, so the result does not depend on how many were played at once.
class MatchScorer {
 public:
  // `blank` has the sides' names, and a conclusion with its margin if one is wanted.
  MatchScorer(const referee::Terms& terms, MatchResult blank, const contest::Match& match);

  void add(referee::PlayedGame game);
  // Adds the next game, which was stopped early. Its scores count, but it is neither won nor lost.
  void add_unfinished(const referee::PlayedGame& game);
  const contest::Match& match() const { return match_; }
  std::int64_t games() const { return result_.games; }
  bool is_sure() const {
    return result_.conclusion && result_.conclusion->kind != Conclusion::Kind::undecided;
  }
  bool is_over() const { return is_sure() || result_.games == match_.games(); }
  MatchResult finish();

 private:
  MatchSide& side_of(contest::EntrantId entrant) { return result_.sides[side_indices_[entrant]]; }
  void count_moves(const referee::PlayedGame& game);
  void count(const referee::PlayedGame& game);
  void update_conclusion(const referee::PlayedGame& game);
  void log(const referee::PlayedGame& game);

  const referee::Terms& terms_;
  MatchResult result_;
  contest::Match match_;
  std::vector<std::size_t> side_indices_;  // by entrant, in `result_.sides`
  contest::EntrantId first_ = 0;           // the entrant of the first side
  contest::Digest digest_;
  contest::Evidence evidence_;
  contest::SequentialTest test_;
  double wins_in_deal_ = 0;
  std::map<std::uint32_t, referee::PlayedGame> waiting_;  // by number
  std::size_t logged_entries_ = 0;
  std::size_t logged_text_ = 0;
};

}  // namespace arena::runner
