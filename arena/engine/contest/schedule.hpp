// What a contest is made of: stages, their rounds, matches and games.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace arena::contest {

constexpr std::int64_t most_entrants = 2'000;
constexpr std::int64_t most_games = 10'000'000;
constexpr std::int64_t most_stages = 16;
// A level knockout match gets up to this many more pairs of games.
constexpr int most_tiebreaks = 5;

enum class Format { round_robin, knockout, swiss, gauntlet };

// Indexed by Format. They are public, and stand in results files.
const std::vector<std::string>& format_names();
inline const std::string& name_of(Format format) {
  return format_names().at(static_cast<std::size_t>(format));
}

// Whom an entrant meets then depends on everybody's results.
inline bool pairs_by_results(Format format) {
  return format == Format::knockout || format == Format::swiss;
}

struct Stage {
  Format format = Format::round_robin;
  std::int64_t games = 20;        // a match
  std::int64_t swiss_rounds = 0;  // 0 for the usual number
  std::int64_t best = 0;          // of the stage before take part; 0 for all

  bool operator==(const Stage&) const = default;
};

bool has_gauntlet(std::span<const Stage> stages);

// An index in the field, which is in the order of the names' bytes.
using EntrantId = std::uint32_t;
// The lower first.
using Pair = std::array<EntrantId, 2>;

inline Pair pair_of(EntrantId one, EntrantId other) {
  return one < other ? Pair{one, other} : Pair{other, one};
}

// Where deals are shared, each stage has a range of numbers to itself, so that a number means the
// same deal to every pair. Otherwise a pair's numbers run on from 0 through all stages.
constexpr std::uint32_t numbers_a_stage = 1U << 24U;
static_assert(most_games + 2 * most_tiebreaks < numbers_a_stage);

// One game.
struct Slot {
  Pair pair{};
  std::uint32_t number = 0;

  // Seats alternate, starting with the first of the pair.
  int seat_of(int member) const { return static_cast<int>((number + member) % 2); }
  EntrantId entrant_at(int seat) const { return pair[seat_of(seat)]; }
  auto operator<=>(const Slot&) const = default;
};

// A pair's games with numbers from `begin` to below `end`.
struct Match {
  Pair pair{};
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  // Its last deal is played only once, with the second of the pair starting. So the number before
  // the last is left out.
  bool second_starts_more = false;

  std::uint32_t games() const { return end - begin - (second_starts_more ? 1 : 0); }
  bool leaves_out(std::uint32_t number) const { return second_starts_more && number + 2 == end; }
  // Of its game with this index, from 0.
  std::uint32_t number_of(std::uint32_t index) const {
    return begin + index + (leaves_out(begin + index) ? 1 : 0);
  }
};

// `begin` is even. With an odd number of games, `starter` starts the last.
Match match_of(Pair pair, std::uint32_t begin, std::uint32_t games, EntrantId starter);

std::vector<Slot> slots_of(const Match& match);

// Matches that do not wait for each other's results, in the order of their pairs.
struct Round {
  int stage = 0;  // both from 0; a knockout's tiebreaks have the number of their round
  int number = 0;
  std::vector<Match> matches;
};

// The rounds that a Swiss of that many entrants has.
int swiss_round_count(const Stage& stage, std::int64_t entrants);

// The most entrants that each stage can have. `house` of the field only serve in gauntlets.
std::vector<std::int64_t> stage_sizes(std::span<const Stage> stages, std::int64_t entrants,
                                      std::int64_t house);

// Throws InputError past `most_entrants`, or if there could be more than `most_games`.
void check_size(std::span<const Stage> stages, std::int64_t entrants, std::int64_t house = 0);

}  // namespace arena::contest
