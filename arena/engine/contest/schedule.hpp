// A contest consists of stages, a stage of rounds, a round of matches, and a match of games.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/contest/slot.hpp"

namespace arena::contest {

constexpr std::int64_t max_games = 10'000'000;
constexpr std::int64_t max_stages = 16;
// A drawn knockout match gets up to this many extra pairs of games.
constexpr int max_tiebreaks = 5;

enum class Format { round_robin, knockout, swiss, gauntlet };

// Indexed by Format. These names are public, and results files depend on them.
const std::vector<std::string>& format_names();
inline const std::string& name_of(Format format) {
  return format_names().at(static_cast<std::size_t>(format));
}

// Returns true if an entrant's opponents depend on earlier results.
inline bool pairs_by_results(Format format) {
  return format == Format::knockout || format == Format::swiss;
}

struct Stage {
  Format format = Format::round_robin;
  std::int64_t games = 20;        // per match
  std::int64_t swiss_rounds = 0;  // 0 for the usual number
  std::int64_t best = 0;          // how many of the previous stage take part; 0 for all
  bool self_play = false;         // each entrant also meets its twin, which is a copy of itself

  bool operator==(const Stage&) const = default;
};

bool has_gauntlet(std::span<const Stage> stages);

// A value for each pair of a field.
template <class Value>
class PairTable {
 public:
  explicit PairTable(std::size_t entrants) : size_(entrants), values_(entrants * entrants) {}

  Value& operator[](Pair pair) { return values_[pair[0] * size_ + pair[1]]; }
  const Value& operator[](Pair pair) const { return values_[pair[0] * size_ + pair[1]]; }

 private:
  std::size_t size_;
  std::vector<Value> values_;
};

// Either each match has deals of its own, or all matches of a stage get the same ones.
enum class Deals { by_pair, shared };

// A bot's role decides which random numbers its games get.
enum class Role {
  entrant,
  house_bot,  // with shared deals, it gets the same random numbers against every entrant
  upload,     // its games are public, so each new version gets new random numbers
};

// Some games of one match, with indices from `from` to below `to`.
struct MatchPart {
  Entrants entrants{};
  std::uint32_t from = 0;
  std::uint32_t to = 0;

  bool operator==(const MatchPart&) const = default;
};
// The games that `run --until-sure` or `--within` has chosen, in order. If there are none, the
// contest has all of its games.
using ChosenGames = std::vector<MatchPart>;

// Returns true if the contest can be ranked without all of its games. A later stage would depend on
// estimated ratings, which may be rounded differently on another machine.
inline bool allows_choice(std::span<const Stage> stages) {
  return stages.size() == 1 && !pairs_by_results(stages[0].format);
}

// The entrants of a contest, as far as the schedule needs to know them.
struct Field {
  std::vector<EntrantId> seeds;  // in the order in which they enter the first stage
  std::vector<EntrantId> house;  // all the others, which play only in gauntlets
  std::vector<Role> roles{};     // by entrant
  Deals deals = Deals::shared;
  int seats = 2;
  bool is_match = false;  // its number of games is kept exactly, even if a deal stays incomplete
  std::vector<std::uint64_t> lots{};  // by entrant: a random number that no other entrant affects
  ChosenGames chosen{};

  std::size_t size() const { return seeds.size() + house.size(); }
};

static_assert(max_games + 2 * max_tiebreaks + plugin::max_seats < numbers_per_stage);

// The games between the same entrants that have numbers from `begin` to below `end`.
struct Match {
  Entrants entrants{};
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  // True if a pair's number of games is odd and the second member starts the last game. That game
  // then needs an odd number, so the number before it is skipped.
  bool second_starts_more = false;

  std::uint32_t games() const { return end - begin - (second_starts_more ? 1 : 0); }
  bool leaves_out(std::uint32_t number) const { return second_starts_more && number + 2 == end; }
  // Returns the number of the game with this index, counted from 0.
  std::uint32_t number_of(std::uint32_t index) const {
    return begin + index + (leaves_out(begin + index) ? 1 : 0);
  }
  // Returns the games with indices from `from` to below `to`.
  Match part(std::uint32_t from, std::uint32_t to) const {
    if (to == games()) return {entrants, begin + from, end, second_starts_more};
    return {entrants, begin + from, begin + to};
  }
};

// `begin` must be even. With an odd number of games, `starter` starts the last one.
Match match_of(Pair pair, std::uint32_t begin, std::uint32_t games, EntrantId starter);

// The matches of a round do not depend on each other's results. They are sorted by their entrants.
struct Round {
  int stage = 0;  // both from 0; a knockout's tiebreaks have the number of their round
  int number = 0;
  std::vector<Match> matches;
};

// A match whose chosen games have gaps becomes several matches.
Round only_chosen(const Round& round, const ChosenGames& chosen);

std::vector<Slot> slots_of(const Match& match);
std::vector<Slot> slots_of_round(const Round& round);

// Returns the number of rounds of a Swiss stage with that many entrants.
int swiss_round_count(const Stage& stage, std::int64_t entrants);

// Returns the games of each match. A table plays whole deals, so that its seats are shared evenly.
inline std::int64_t games_per_table(std::int64_t games, int seats) {
  return seats == 2 ? games : (games + seats - 1) / seats * seats;
}

// A round of a knockout for more than two seats.
struct KnockoutRound {
  int groups = 1;
  int going_on = 1;  // from each group; 1 only in the final
};
std::vector<KnockoutRound> knockout_rounds(std::int64_t entrants, int seats);

// Returns the maximum number of entrants in each stage. `house` of them play only in gauntlets.
std::vector<std::int64_t> stage_sizes(std::span<const Stage> stages, std::int64_t entrants,
                                      std::int64_t house);

// Returns the games of all stages, if no knockout needs a tiebreak.
std::int64_t usual_game_count(std::span<const Stage> stages, std::int64_t entrants,
                              std::int64_t house, int seats);

// Throws InputError if there are too many entrants, or if there could be too many games.
void check_size(std::span<const Stage> stages, std::int64_t entrants, std::int64_t house = 0,
                int seats = 2);

}  // namespace arena::contest
