// Plays a recorded game again, through the one game loop.
#pragma once

#include <functional>

#include "engine/sim/heat.hpp"
#include "engine/sim/position.hpp"
#include "engine/sim/retrace.hpp"
#include "engine/sim/transcript.hpp"

namespace arena::sim {

// Called after each turn in which a move took effect. `effects` differ from `choices` if chance
// changed a seat's move or moved for it, or if the game hid a move. Position::orders has the
// orders.
using TurnViewer =
    std::function<void(const Position& position, const Moves& effects, const Moves& choices)>;
// Called after each other turn, such as a roll of dice.
using QuietViewer = std::function<void(const Position& position)>;

struct ReplayOptions {
  Recording recording = {.moves = true, .rounds = true};
  TurnViewer viewer{};
  QuietViewer quiet_viewer{};
  std::size_t batch_bytes = Retrace::default_batch_bytes;  // see Retrace
};

struct Replayed {
  // The result of playing the recorded moves. A move that is not legal becomes a fault.
  GameRecord record;
  BySeat<std::optional<Retrace::Difference>> differences;
};

// Plays the moves and the forfeits of `recorded`. Chance is drawn again from the fixture's stream.
// Each player of the fixture that is not null is retraced, with the recorded clock readings.
Replayed replay(const plugin::Rules& rules, Fixture fixture, const GameRecord& recorded,
                const ReplayOptions& options = {});

// The fixture's players choose the moves with the recorded clock readings, and the game stops
// where `recorded` was forfeited.
GameRecord play_up_to_forfeit(const plugin::Rules& rules, Fixture fixture,
                              const GameRecord& recorded, Recording recording = {});

// Returns what the bot in `seat` was told and what it answered. The recorded moves must be legal,
// and the fixture's players are not used. Throws InputError past about `max_bytes`.
Transcript transcribe(const plugin::Rules& rules, Fixture fixture, const GameRecord& recorded,
                      int seat, std::uint64_t max_bytes);

}  // namespace arena::sim
