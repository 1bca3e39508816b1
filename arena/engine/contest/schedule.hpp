// A contest consists of stages, a stage of rounds, a round of matches, and a match of games.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/sim/player.hpp"

namespace arena::contest {

constexpr std::int64_t max_entrants = 2'000;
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

  bool operator==(const Stage&) const = default;
};

bool has_gauntlet(std::span<const Stage> stages);

// An index in the field, which is in the order of the names' bytes.
using EntrantId = std::uint32_t;
// A value for each entrant of a game or match. An index into it is called a `member`.
template <class Value>
using ByMember = std::array<Value, sim::seat_count>;
// The entrants of a game or match, in ascending order.
using Entrants = ByMember<EntrantId>;
// Two entrants, the lower first. The pairing formats and the ratings work with pairs.
using Pair = std::array<EntrantId, 2>;

inline Pair pair_of(EntrantId one, EntrantId other) {
  return one < other ? Pair{one, other} : Pair{other, one};
}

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

// A deal is the random part of a game, such as its opening. Either each pair of bots has deals of
// its own, or all pairs of a stage get the same ones.
enum class Deals { by_pair, shared };

// A bot's role decides which random numbers its games get.
enum class Role {
  entrant,
  house_bot,  // with shared deals, it gets the same random numbers against every entrant
  upload,     // its games are public, so each new version gets new random numbers
};

// The entrants of a contest, as far as the schedule needs to know them.
struct Field {
  std::vector<EntrantId> seeds;  // in the order in which they enter the first stage
  std::vector<EntrantId> house;  // all the others, which play only in gauntlets
  std::vector<Role> roles{};     // by entrant
  Deals deals = Deals::shared;

  std::size_t size() const { return seeds.size() + house.size(); }
};

// With shared deals, each stage has its own range of game numbers, so that a number means the same
// deal for every pair. Otherwise a pair's numbers start at 0 and continue through all stages.
constexpr std::uint32_t numbers_per_stage = 1U << 24U;
static_assert(max_games + 2 * max_tiebreaks < numbers_per_stage);

// One scheduled game.
struct Slot {
  Entrants entrants{};
  std::uint32_t number = 0;

  // The seats rotate from game to game. In game 0, each member has the seat with its own index.
  int seat_of(int member) const { return static_cast<int>((number + member) % entrants.size()); }
  int member_at(int seat) const {
    return static_cast<int>((seat + entrants.size() - seat_of(0)) % entrants.size());
  }
  EntrantId entrant_at(int seat) const { return entrants[member_at(seat)]; }
  // Returns `value_for(entrant)` for each seat.
  template <class Function>
  auto by_seat(const Function& value_for) const {
    sim::BySeat<decltype(value_for(EntrantId()))> values{};
    for (int seat = 0; seat < sim::seat_count; ++seat) values[seat] = value_for(entrant_at(seat));
    return values;
  }
  auto operator<=>(const Slot&) const = default;
};

// The games between the same entrants that have numbers from `begin` to below `end`.
struct Match {
  Entrants entrants{};
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  // True if the number of games is odd and the second member starts the last game. That game then
  // needs an odd number, so the number before it is skipped.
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

std::vector<Slot> slots_of(const Match& match);
std::vector<Slot> slots_of_round(const Round& round);

// Returns the number of rounds of a Swiss stage with that many entrants.
int swiss_round_count(const Stage& stage, std::int64_t entrants);

// Returns the maximum number of entrants in each stage. `house` of them play only in gauntlets.
std::vector<std::int64_t> stage_sizes(std::span<const Stage> stages, std::int64_t entrants,
                                      std::int64_t house);

// Throws InputError if there are too many entrants, or if there could be too many games.
void check_size(std::span<const Stage> stages, std::int64_t entrants, std::int64_t house = 0);

}  // namespace arena::contest
