#include "features/classroom/meetings.hpp"

#include <algorithm>
#include <cmath>

namespace arena::classroom {
namespace {

double sum_of(const contest::Tally& tally, Goal::Kind kind, int seats) {
  if (kind == Goal::Kind::score) return static_cast<double>(tally.score);
  return static_cast<double>(tally.merit(contest::Ranking::by_wins)) / 2 / (seats - 1);
}

}  // namespace

std::optional<sim::Fault> Meeting::first_forfeit() const {
  return lost ? lost->chosen.game.record.faults[lost->seat] : std::nullopt;
}

double Meeting::value(Goal::Kind kind) const {
  return sum_of(tally, kind, seats) / static_cast<double>(tally.games());
}

double Meeting::sum_of_squares(Goal::Kind kind) const {
  const double mean = value(kind);
  double squares = 0;
  for (const auto& deal : deals)
    squares += std::pow(sum_of(deal, kind, seats) - mean * static_cast<double>(deal.games()), 2);
  return squares;
}

double Meeting::standard_error(double sum_of_squares) const {
  const auto count = static_cast<double>(deals.size());
  if (count < 2) return 0;
  return std::sqrt(sum_of_squares * count / (count - 1)) / static_cast<double>(tally.games());
}

std::optional<Meeting> meeting_against(const std::string& opponent, std::span<const Meeting> all) {
  Meeting sum{.opponent = opponent, .only_repeats = true, .opponents = 0};
  for (const auto& one : all) {
    if (!opponent.empty() && one.opponent != opponent) continue;
    ++sum.opponents;
    sum.seats = one.seats;
    sum.tally.add(one.tally);
    sum.only_repeats &= one.only_repeats;
    // All house bots are met on the same deals.
    sum.deals.resize(std::max(sum.deals.size(), one.deals.size()));
    for (std::size_t deal = 0; deal < one.deals.size(); ++deal)
      sum.deals[deal].add(one.deals[deal]);
  }
  if (sum.opponents == 0) return std::nullopt;
  return sum;
}

void MeetingCounter::add(const store::GamePlace& place, const store::StoredGame& game) {
  const auto& slot = game.slot;
  const auto is_house = [&](contest::EntrantId id) -> bool { return is_house_[id]; };
  if (std::ranges::count_if(slot.entrants, is_house) != slot.seats() - 1) return;
  const contest::EntrantId entry = *std::ranges::find_if_not(slot.entrants, is_house);
  const int seat = slot.seat_of_entrant(entry).value();
  auto& counted = meetings_[{entry, *std::ranges::find_if(slot.entrants, is_house)}];
  auto& meeting = counted.meeting;
  const auto tally = contest::tally_of_game(game.record, seat);
  meeting.seats = slot.seats();
  meeting.tally.add(tally);
  meeting.starts += seat == 0 ? 1 : 0;
  counted.repeats.add(game.record, {seat, (seat + 1) % slot.seats()},
                      counted.finder.repetition_of(slot, game.record));
  meeting.only_repeats = counted.repeats.only_repeats();
  if (counted.worst.offer(slot, tally)) meeting.lost = {{place, game}, seat};
  const auto deal = static_cast<std::size_t>(
      contest::deal_of(slot.number % contest::numbers_per_stage, slot.seats()));
  if (deal >= meeting.deals.size()) meeting.deals.resize(deal + 1);
  meeting.deals[deal].add(tally);
}

Meetings MeetingCounter::meetings() const {
  Meetings by_name;
  for (const auto& [pair, counted] : meetings_) {
    auto& meeting = by_name[names_[pair[0]]].emplace_back(counted.meeting);
    meeting.opponent = names_[pair[1]];
    std::erase_if(meeting.deals, [](const contest::Tally& deal) { return deal.games() == 0; });
  }
  return by_name;
}

std::vector<store::Entrant> house_bots_of(const store::Setup& setup) {
  auto house = setup.field;
  std::erase_if(house, [&](const store::Entrant& entrant) {
    return setup.entry_report_of(entrant.name) != nullptr;
  });
  return house;
}

std::optional<std::size_t> marking_stage_of(const store::Setup& setup) {
  // A contest with a gauntlet keeps its house bots out of the other stages.
  // The tables of a round robin mix students, so none of them is the same test for everybody.
  const auto format = has_gauntlet(setup.stages) || setup.game.seats > 2
                          ? contest::Format::gauntlet
                          : contest::Format::round_robin;
  for (std::size_t index = 0; index < setup.stages.size() && setup.stages[index].best == 0;
       ++index) {
    if (setup.stages[index].format == format) return index;
  }
  return std::nullopt;
}

Meetings meetings_in(const store::Results& results, std::size_t stage) {
  const auto& setup = results.setup();
  std::vector<std::string> names;
  std::vector<bool> is_house;
  for (const auto& entrant : setup.field) {
    names.push_back(entrant.name);
    is_house.push_back(setup.entry_report_of(entrant.name) == nullptr);
  }
  MeetingCounter counter(std::move(names), std::move(is_house));
  store::for_each_game(results, false,
                       [&](const store::GamePlace& place, const store::StoredGame& game) {
                         if (std::cmp_equal(place.stage, stage + 1)) counter.add(place, game);
                       });
  return counter.meetings();
}

}  // namespace arena::classroom
