#include "engine/plugin/suite/leak_search.hpp"

#include <algorithm>
#include <bit>

#include "base/words.hpp"

namespace arena::suite {
namespace {

constexpr int max_turns_compared = 48;
// The first turns of a game hold most secrets, so they are searched whatever that costs.
constexpr std::uint32_t free_turns = 600;

std::vector<std::int32_t> in_both(const std::vector<std::int32_t>& one,
                                  const std::vector<std::int32_t>& other) {
  std::vector<std::int32_t> common;
  std::ranges::set_intersection(one, other, std::back_inserter(common));
  return common;
}

std::string viewer_name(arena_seats viewer) {
  return viewer == ARENA_SPECTATORS ? "spectators"
                                    : "seat " + std::to_string(std::countr_zero(viewer));
}

}  // namespace

std::optional<LeakSearch::Variant> LeakSearch::variant_of(Buffer& state, const Turn& turn) {
  Variant variant{turn, plugin::first_seats(game_.seats()) | ARENA_SPECTATORS};
  if (turn.outcome >= 0) {
    auto others = game_.outcomes(state);
    std::erase(others, turn.outcome);
    if (others.empty()) return std::nullopt;
    variant.turn.outcome = any_of(others);
    variant.viewers &= ~game_.chance_seen_by(state);
    return variant;
  }
  std::vector<int> movers;
  for (int seat = 0; seat < game_.seats(); ++seat) {
    if (turn.moves[seat] != ARENA_NO_MOVE) movers.push_back(seat);
  }
  const int seat = any_of(movers);
  variant.viewers &= ~ARENA_SEAT(seat);
  if (game_.has(ARENA_ORDERS)) {
    // Without this flag, a game may show the orders in any way that it likes.
    if (!game_.has(ARENA_PRIVATE_MOVES)) return std::nullopt;
    variant.turn.orders[seat] = game_.random_orders(state, seat, random_);
    return variant;
  }
  auto others = game_.legal_moves(state, seat);
  std::erase(others, turn.moves[seat]);
  if (others.empty()) return std::nullopt;
  variant.turn.moves[seat] = any_of(others);
  return variant;
}

// Returns a turn that can be played in both games. A seat that knows the secret may have none.
std::optional<Turn> LeakSearch::common_turn(Buffer& one, Buffer& other, arena_seats viewers) {
  const auto actors = game_.to_act(one);
  if (actors != game_.to_act(other) || actors == ARENA_GAME_OVER || viewers == 0)
    return std::nullopt;
  Turn turn;
  if (actors == ARENA_CHANCE) {
    const auto outcomes = in_both(game_.outcomes(one), game_.outcomes(other));
    if (outcomes.empty()) return std::nullopt;
    turn.outcome = any_of(outcomes);
  }
  for (int seat = 0; seat < game_.seats(); ++seat) {
    if (!plugin::has_seat(actors, seat)) continue;
    if (game_.has(ARENA_ORDERS)) {
      turn.moves[seat] = 0;
      turn.orders[seat] = game_.random_orders(one, seat, random_);
      if (!game_.objection_to(other, seat, turn.orders[seat]).empty()) return std::nullopt;
      continue;
    }
    auto moves = in_both(game_.legal_moves(one, seat), game_.legal_moves(other, seat));
    if (moves.empty()) return std::nullopt;
    // The lowest moves are often quiet ones, such as a fold or a call, and few of many.
    if (arena_random_next_below(&random_, 2) == 0)
      moves.resize(std::min<std::size_t>(moves.size(), 2));
    turn.moves[seat] = any_of(moves);
  }
  return turn;
}

// Returns those whom the rules allow to tell the two games apart from now on.
arena_seats LeakSearch::play_both(Buffer& one, const Turn& ones_turn, Buffer& other,
                                  const Turn& others_turn) {
  ++turns_played_;
  const auto ones_effects = game_.play(one, ones_turn);
  const auto others_effects = game_.play(other, others_turn);
  arena_seats told = game_.revealed_to(one) | game_.revealed_to(other);
  for (int seat = 0; seat < game_.seats(); ++seat) {
    if (ones_effects[seat] != others_effects[seat])
      told |= game_.has(ARENA_PRIVATE_MOVES) ? ARENA_SEAT(seat) : ARENA_EVERYONE;
  }
  const bool is_over =
      game_.to_act(one) == ARENA_GAME_OVER || game_.to_act(other) == ARENA_GAME_OVER;
  const bool shows_scores = is_over || game_.has(ARENA_PUBLIC_SCORES | ARENA_ROUNDS);
  // A game that does not say when it reveals its secrets may do so at its end.
  if ((is_over && game_.table().revealed_to == nullptr) ||
      (shows_scores && game_.scores(one) != game_.scores(other))) {
    told = ARENA_EVERYONE;
  }
  return told;
}

// Returns the name of the function that shows the viewer a difference, or null.
const char* LeakSearch::difference_for(arena_seats viewer, Buffer& one, Buffer& other,
                                       bool with_pictures) {
  if (const int seat = std::countr_zero(viewer); viewer != ARENA_SPECTATORS) {
    const bool acts = (game_.to_act(one) & game_.to_act(other) & viewer) != 0;
    if ((acts || game_.has(ARENA_SECRETS)) && game_.view(one, seat) != game_.view(other, seat))
      return "view";
    if (acts && !game_.has(ARENA_ORDERS) &&
        game_.legal_moves(one, seat) != game_.legal_moves(other, seat)) {
      return "legal_moves";
    }
  }
  if (!with_pictures) return nullptr;
  if (game_.description(one, viewer) != game_.description(other, viewer))
    return viewer == ARENA_SPECTATORS ? "describe_for_spectators" : "describe_for";
  return game_.figures(one, viewer) != game_.figures(other, viewer) ? "draw" : nullptr;
}

void LeakSearch::search(Buffer& state, const Turn& turn, std::uint32_t positions) {
  if (!game_.has(ARENA_SECRETS | ARENA_PRIVATE_MOVES) || turns_played_ > positions / 2 + free_turns)
    return;
  const auto variant = variant_of(state, turn);
  if (!variant || variant->viewers == 0) return;
  const auto text = [&](const Turn& any) { return text_of(any, names_, game_.has(ARENA_ORDERS)); };
  Buffer one = state;
  Buffer other = state;
  auto viewers = variant->viewers & ~play_both(one, turn, other, variant->turn);
  std::vector<std::string> later;
  while (std::ssize(later) < max_turns_compared) {
    // Pictures are slow, so only some positions have theirs compared.
    const bool with_pictures = arena_random_next_below(&random_, 4) == 0;
    for (auto left = viewers; left != 0; left &= left - 1) {
      const auto viewer = left & ~(left - 1);
      const char* const function = difference_for(viewer, one, other, with_pictures);
      require(function == nullptr, Promise::secrets, [&] {
        const auto moment =
            later.empty() ? "At once" : "After " + counted(std::ssize(later), "more turn");
        return "Two games were alike, except for one turn that is hidden from " +
               viewer_name(viewer) + ": one had " + text(turn) + ", and the other " +
               text(variant->turn) + ". " + moment +
               (later.empty() ? "" : " (" + listed(later) + ")") + ", " + function + " showed " +
               viewer_name(viewer) + " a difference.";
      });
    }
    const auto next = common_turn(one, other, viewers);
    if (!next) return;
    later.push_back(text(*next));
    viewers &= ~play_both(one, *next, other, *next);
  }
}

}  // namespace arena::suite
