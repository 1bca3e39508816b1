#include "features/server/practice_table.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/room_shares.hpp"
#include "base/unicode.hpp"
#include "engine/jail/second_try.hpp"
#include "engine/runner/record.hpp"
#include "views/pages/replay.hpp"

namespace arena::server {
namespace {

// Returns each Note of web/site_types.js. `steps` has the replay's step of each move of the seat.
Json notes_of(const sim::Journal& journal, int seat, std::span<const std::int64_t> steps,
              std::int64_t last_step, const plugin::Rules& rules) {
  auto notes = Json::array();
  for (const auto& entry : journal.entries()) {
    if (entry.seat != seat) continue;
    const bool is_played = entry.number <= std::ssize(steps);
    const auto step = entry.number == 0 ? 0 : is_played ? steps[entry.number - 1] : last_step;
    notes.push_back({{"turn", step},
                     {"number", entry.was_asked ? Json(entry.number) : Json()},
                     {"move", entry.choice ? Json(rules.name_of(*entry.choice)) : Json()},
                     {"seconds", views::seconds_in(entry.cpu_time)},
                     {"printed", printable_lines(entry.printed, "\n")},
                     {"left_out", entry.left_out}});
  }
  return notes;
}

}  // namespace

std::vector<referee::Contestant> table_of(const NamedBot& first, const NamedBot& other, int seats) {
  std::vector<referee::Contestant> table = {{first.name, first.program, {}}};
  for (int copy = 1; copy < seats; ++copy) {
    table.push_back(
        {copy == 1 ? other.name : fmt::format("{}#{}", other.name, copy), other.program, {}});
  }
  return table;
}

contest::Slot slot_at_table(int seats, std::uint32_t number) {
  contest::Slot slot{{}, number};
  while (slot.seats() < seats) slot.entrants.push_back(slot.seats());
  return slot;
}

contest::Slot slot_with_seat(int seats, std::int64_t seat) {
  auto slot = slot_at_table(seats, 0);
  while (slot.seat_of(0) != seat % seats) ++slot.number;
  return slot;
}

// A seat's random numbers depend on its name, so all of a team's bots play under the same one.
PracticeTable::PracticeTable(const ServerContext& context, std::string seed, const NamedBot& own,
                             const NamedBot& opponent)
    : context_(context),
      seed_(std::move(seed)),
      own_name_(own.name),
      contestants_(table_of({"", own.program}, opponent, context.rules->seats())) {}

referee::Terms PracticeTable::terms() const {
  return {*context_.rules,
          contest::Seed(seed_, context_.rules->identity()),
          context_.plan.limits,
          {.moves = true, .journal = true},
          contestants_};
}

referee::PlayedGame PracticeTable::play(std::uint32_t number, const std::stop_token& stop) const {
  const auto game_terms = terms();
  referee::PlayedGame game{slot_at_table(context_.rules->seats(), number), {}};
  run_jobs(1, [&](const std::stop_token& /*failure*/) {
    jail::Launcher launcher(context_.machine.jail);
    const auto memory = reserve_memory(game_terms.max_game_memory());
    const auto attempt = [&] {
      const referee::FreshWorkers workers(launcher, game_terms, game.slot, jail::Role::logged);
      const auto stop_if_unwanted = [&](double /*games*/) {
        if (stop.stop_requested()) throw Interrupted();
      };
      return sim::play_heat(game_terms.rules, {&workers.fixture(), 1}, game_terms.recording,
                            stop_if_unwanted)
          .front();
    };
    game.record = jail::retry_lost_workers(attempt);
    // A contest's second try pauses all other games and checks, which practice must never do.
    if (game.record.has_timeout()) game.record = jail::retry_lost_workers(attempt);
  });
  return game;
}

Json PracticeTable::outcome_of(const referee::PlayedGame& game) const {
  const int seat = game.slot.seat_of(0);
  const auto& fault = game.record.faults[seat];
  return {{"against", contestants_[1].name},
          {"result", static_cast<int>(game.record.results[seat])},
          {"score", game.record.scores[seat]},
          {"forfeit", fault ? Json(name_of(fault->verdict)) : Json()}};
}

std::string PracticeTable::replay_of(const referee::PlayedGame& game) const {
  const auto& rules = *context_.rules;
  const int seat = game.slot.seat_of(0);
  views::ReplaySteps book(rules, ARENA_SEAT(seat));
  book.begin_track();
  std::vector<std::int64_t> own_steps;
  const auto add_turn = [&](const auto& position, const auto& effects, const sim::Moves& choices) {
    const auto step = book.add_turn(position, effects, choices);
    if (choices[seat] != ARENA_NO_MOVE) own_steps.push_back(step);
  };
  sim::replay(rules, terms().fixture(game.slot, {}), game.record,
              {.viewer = add_turn,
               .quiet_viewer = std::bind_front(&views::ReplaySteps::add_quiet_turn, &book)});
  const auto track = book.track_so_far();
  const auto names = game.slot.by_seat(
      [&](contest::EntrantId id) { return id == 0 ? own_name_ : contestants_[id].name; });
  const auto& fault = game.record.faults[seat];
  const auto limits = context_.plan.limits.for_language(contestants_[0].program.language());
  return views::json_text(
      {{"seats", views::seats_json(names, game.record)},
       {"book", book.take_json()},
       {"track", track},
       {"seat", seat},
       {"notes", notes_of(game.record.journal.value(), seat, own_steps, track[0], rules)},
       {"move_seconds", views::seconds_in(limits.move_time)},
       {"fault", fault ? Json(fault->account()) : Json()}},
      views::JsonStyle::compact);
}

std::string PracticeTable::record_of(const referee::PlayedGame& game) const try {
  const auto& rules = *context_.rules;
  return store::text_of(runner::record_of(
      contestants_[0].program, context_.ladder.game, {rules, context_.plan.limits},
      sim::transcribe(rules, terms().fixture(game.slot, {}), game.record, game.slot.seat_of(0),
                      store::max_record_size)));
} catch (const InputError&) {
  return "";  // the game is too long for a record
}

}  // namespace arena::server
