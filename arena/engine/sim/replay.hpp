// Playing a recorded game again from its moves, through the one game loop.
#pragma once

#include <functional>

#include "engine/sim/heat.hpp"
#include "engine/sim/position.hpp"
#include "engine/sim/retrace.hpp"
#include "engine/sim/transcript.hpp"

namespace arena::sim {

// Told each turn in which a move took effect. Chance may have changed what a seat chose, or have
// moved for it.
using TurnViewer = std::function<void(const Position& position, Moves effects, Moves choices)>;
// Told each of the other turns, such as a roll of dice.
using QuietViewer = std::function<void(const Position& position)>;

struct Replayed {
  // As the rules make it, with its moves and rounds. A recorded move that is not legal is a fault.
  GameRecord record;
  BySeat<std::optional<Retrace::Difference>> differences;
};

// `fixture` has the game's streams, from which chance is drawn again. Those of its players that are
// not null are retraced. Forfeits are taken from the record.
Replayed replay(const plugin::Rules& rules, Fixture fixture, const GameRecord& recorded,
                const TurnViewer& viewer = {}, const QuietViewer& quiet_viewer = {});

// Lets the fixture's players play up to the record's forfeit.
GameRecord play_up_to_forfeit(const plugin::Rules& rules, Fixture fixture,
                              const GameRecord& recorded, Recording recording = {});

// What that seat was told and answered in a game that follows from its moves. The fixture's players
// are not used. Throws InputError for more than about `most_bytes`.
Transcript transcribe(const plugin::Rules& rules, Fixture fixture, const GameRecord& recorded,
                      int seat, std::uint64_t most_bytes);

}  // namespace arena::sim
