#include "classroom/meetings.hpp"

#include <algorithm>

namespace arena::classroom {
namespace {

void count_game(Meeting& meeting, const store::GamePlace& place, const store::StoredGame& game,
                int seat) {
  const auto& record = game.record;
  const bool forfeited = record.faults[seat].has_value();
  if (record.results[seat] == sim::Result::loss &&
      (!meeting.lost || (forfeited && meeting.tally.forfeits == 0))) {
    meeting.lost = {{place, game}, seat};
  }
  meeting.tally.add(record.results[seat], record.scores[seat], forfeited);
  const auto score = static_cast<double>(record.scores[seat]);
  meeting.squares += score * score;
}

}  // namespace

std::vector<store::Entrant> house_bots_of(const store::Setup& setup) {
  auto house = setup.field;
  std::erase_if(house, [&](const store::Entrant& entrant) {
    return setup.dossier_of(entrant.name) != nullptr;
  });
  return house;
}

std::optional<std::size_t> marking_stage_of(const store::Setup& setup) {
  // A contest with a gauntlet keeps its house bots out of the other stages.
  const auto format =
      has_gauntlet(setup.stages) ? contest::Format::gauntlet : contest::Format::round_robin;
  for (std::size_t index = 0; index < setup.stages.size() && setup.stages[index].best == 0;
       ++index) {
    if (setup.stages[index].format == format) return index;
  }
  return std::nullopt;
}

std::map<std::string, std::vector<Meeting>> meetings_in(const store::Results& results,
                                                        std::size_t stage) {
  const auto& setup = results.setup();
  std::vector<bool> is_house;
  is_house.reserve(setup.field.size());
  for (const auto& entrant : setup.field)
    is_house.push_back(setup.dossier_of(entrant.name) == nullptr);
  contest::Evidence evidence(setup.field.size());
  std::map<contest::Pair, Meeting> meetings;  // by the student, then the house bot
  store::for_each_game(
      results, false, [&](const store::GamePlace& place, const store::StoredGame& game) {
        const auto& slot = game.slot;
        if (std::cmp_not_equal(place.stage, stage + 1) ||
            is_house[slot.pair[0]] == is_house[slot.pair[1]])
          return;
        const int seat = is_house[slot.entrant_at(0)] ? 1 : 0;
        evidence.add(slot, game.record);
        count_game(meetings[{slot.entrant_at(seat), slot.entrant_at(1 - seat)}], place, game, seat);
      });
  std::map<std::string, std::vector<Meeting>> by_name;
  for (auto& [pair, meeting] : meetings) {
    meeting.opponent = setup.field[pair[1]].name;
    meeting.only_repeats = evidence.of(contest::pair_of(pair[0], pair[1]))->only_repeats();
    by_name[setup.field[pair[0]].name].push_back(std::move(meeting));
  }
  return by_name;
}

}  // namespace arena::classroom
