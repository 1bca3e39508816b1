// The promises that <arena/game.h> asks of every game, and the message for breaking each.
#pragma once

#include <array>
#include <cstdint>

#include "engine/plugin/verdict.hpp"

namespace arena::suite {

enum class Promise : std::uint8_t {
  settings,
  turns,
  length,
  legal_moves,
  fixed_moves,
  chance,
  effects,
  room,
  read_only,
  state,
  globals,
  leak,
  zero_sum,
  forfeit,
  names,
  text,
  grid,
  orders,
  removal,
  deals,
  picture,
  secrets,
};

struct PromiseText {
  const char* name;  // public: it appears in JSON
  const char* statement;
  const char* advice;
  plugin::Verdict verdict = plugin::Verdict::incompatible;
};

// In the order of Promise.
constexpr auto promise_texts = std::to_array<PromiseText>({
    {"settings", "its default settings make a game",
     "Change the defaults, or the test in measure."},
    {"turns", "to_act names seats, chance or the end, and each turn returns what to_act then does",
     "Give ARENA_SEAT(seat), not the seat's number. More than two seats need the member `seats`. "
     "Chance needs a chance_count, and acts alone."},
    {"length", "a game ends within max_turns, whatever the moves and the luck",
     "Raise max_turns, which counts chance's turns too, or end a game that gets that long."},
    {"legal-moves", "a seat that acts has legal moves, which ascend from 0 to below move_count",
     "Sort them, list each once, and raise move_count. Give a seat with no move a way to pass."},
    {"fixed-moves", "with ARENA_FIXED_MOVES, a seat has the same legal moves at each turn",
     "Take that flag out."},
    {"chance", "the weights of chance add up to between 1 and 2^63",
     "Give each possible outcome a weight above 0, and keep them small."},
    {"effects", "the moves that take effect are below move_count, and in a round are both seats'",
     "Leave `moves` alone. If the seats take turns, take ARENA_ROUNDS out."},
    {"room", "a function writes only to the memory that it is given",
     "Check its indexes and the sizes that measure gives. A seat that does not act has move -1."},
    {"read-only", "only start, apply and apply_chance change the state",
     "Work on a copy, or move that change into apply."},
    {"state", "the state, and all that follows from it, depends only on the settings and the moves",
     "Keep pointers, unset bytes and padding out of it. Use no clock or rand(): let chance act.",
     plugin::Verdict::nondeterministic},
    {"globals", "a game keeps nothing outside its state, because threads play it at once",
     "Move that variable into the state, or make it local or const."},
    {"leak", "a function frees what it allocates",
     "Free it before returning. The state is never destroyed, so it can own no memory.",
     plugin::Verdict::memory},
    {"zero-sum", "with ARENA_RANK_BY_MARGIN, the scores add up to 0",
     "Score the difference, or rank by ARENA_RANK_BY_WINS or ARENA_RANK_BY_PAYOFF."},
    {"forfeit", "an offender scores no more than any opponent, or than in any ending",
     "Give it the worst score possible, so that crashing never pays."},
    {"names", "each move has a name of its own, without - or a comma, the same in every position",
     "Rename it, so that it can be typed in a bot's parameters."},
    {"text", "texts are UTF-8 without control characters, and end in NUL within their room",
     "Write them with snprintf, from a source that is saved as UTF-8."},
    {"grid", "a square belongs to one of the seats, or to ARENA_NO_SEAT",
     "Leave `seat` alone for an empty square."},
    {"orders", "random_orders gives a legal list, within max_orders and below move_count",
     "Make it agree with check_orders and with measure."},
    {"removal", "a seat never acts again after remove_seat",
     "Remember which seats are out, and skip them in to_act."},
    {"deals", "deal_number starts at 0 or above, and never falls", "Count the deals in the state."},
    {"picture", "a picture has well-formed figures, as <arena/picture.h> says",
     "Mend that figure in draw."},
    {"secrets", "nobody is shown what only others may know",
     "Leave the secret out there. If the rules do show it, say so in chance_seen_by or "
     "revealed_to. Without these two, chance is hidden from everybody."},
});
static_assert(promise_texts.size() == static_cast<std::size_t>(Promise::secrets) + 1);

}  // namespace arena::suite
