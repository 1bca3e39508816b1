#include "features/classroom/extra_games.hpp"

#include <algorithm>

#include "base/temporary_folder.hpp"
#include "engine/admission/admission.hpp"
#include "engine/runner/play_loop.hpp"
#include "engine/runner/stored_plugins.hpp"
#include "features/classroom/cached_meetings.hpp"

namespace arena::classroom {
namespace {

// The limit for each pair. More games would hardly change a mean, and would make grading slow.
constexpr std::int64_t max_extra_games = 200;
// If a game has more moves than this, so many are tried, spread evenly over its list of moves.
constexpr std::size_t max_constant_moves = 11;

std::vector<std::string> trivial_bots(const plugin::Rules& rules) {
  const auto& moves = rules.move_names();
  const auto tried = std::min(moves.size(), max_constant_moves);
  std::vector<std::string> bots = {"random"};
  if (rules.has(ARENA_ORDERS)) return bots;
  for (std::size_t index = 0; index < tried; ++index) {
    const auto move = tried == 1 ? 0 : index * (moves.size() - 1) / (tried - 1);
    // Other characters than letters may have a meaning in a bot's name, so use the number then.
    const bool is_word =
        std::ranges::all_of(moves[move], [](char c) { return c >= 'a' && c <= 'z'; });
    bots.push_back("fixed:move=" + (is_word ? moves[move] : std::to_string(move)));
  }
  return bots;
}

}  // namespace

ExtraGames::ExtraGames(const store::Results& results, const Meetings& played,
                       const plugin::Rules& rules, const admission::Catalogue& catalogue,
                       std::function<runner::Machine()> machine, runner::Progress progress)
    : results_(results),
      rules_(rules),
      usual_(starters::usual_contest(catalogue, rules, results.setup().game.shipped)),
      make_machine_(std::move(machine)),
      progress_(std::move(progress)) {
  if (played.empty()) return;
  for (const auto& meeting : played.begin()->second) {
    if (2 * meeting.starts < meeting.tally.games()) first_movers_.insert(meeting.opponent);
  }
}

Meetings ExtraGames::play_entries() {
  const auto& setup = results_.setup();
  return play(runner::stored_contestants(results_, setup.field, rules_, machine()), setup.limits)
      .meetings;
}

std::vector<ReferenceResult> ExtraGames::reference_results(
    std::initializer_list<ReferenceBots> categories, Goal::Kind kind, const std::string& opponent) {
  std::vector<ReferenceResult> found;
  for (const auto category : categories) {
    if (!references_.contains(category)) references_[category] = reference_meetings(category);
    for (const auto& [name, meetings] : references_[category]) {
      const auto meeting = meeting_against(opponent, meetings).value();
      found.push_back(
          {name, meeting.value(kind), meeting.standard_error(meeting.sum_of_squares(kind))});
    }
  }
  std::ranges::stable_sort(found, std::greater(), &ReferenceResult::value);
  return found;
}

Meetings ExtraGames::reference_meetings(ReferenceBots category) {
  if (category == ReferenceBots::model && usual_.model.empty()) return {};
  std::vector<std::string> shipped;
  if (category == ReferenceBots::trivial) shipped = trivial_bots(rules_);
  if (category == ReferenceBots::model) shipped = {usual_.model};
  const auto starter = category == ReferenceBots::trivial ? usual_.starter : "";
  const auto key = key_of_games(shipped, starter);
  if (auto known = load_meetings(key)) return std::move(*known);
  auto bots = shipped.empty() ? house() : load_shipped(shipped);
  const bool has_all = bots.size() >= shipped.size();
  if (!starter.empty()) bots.push_back(load_starter());
  auto played = play(std::move(bots), generous_limits());
  if (has_all && played.is_repeatable) save_meetings(key, played.meetings);
  return std::move(played.meetings);
}

// Covers all that decides the games of these shipped bots, or of the house bots if there are none.
Hash ExtraGames::key_of_games(const std::vector<std::string>& shipped, const std::string& starter) {
  Hasher hasher("reference games 1");
  hasher.hash(rules_.game().snapshot().hash()).text(rules_.text()).text(results_.setup().seed);
  generous_limits().add_to(hasher.text(starter));
  for (const auto& name : shipped) {
    const auto bot = machine().catalogue.locate(admission::Kind::bot, {"arena:" + name, ""});
    hasher.text(name).hash(plugin::Snapshot(bot.path).hash());
  }
  for (const auto& bot : house()) {
    hasher.text(bot.name).hash(bot.program.library->hash());
    for (const auto& setting : plugin::assignments_of(bot.program.settings))
      hasher.text(setting.key).text(setting.value);
  }
  for (const auto& slot : slots_for(1)) hasher.number(slot.number).number(*slot.seat_of_entrant(0));
  return hasher.finish();
}

const runner::Machine& ExtraGames::machine() {
  if (!machine_) machine_.emplace(make_machine_());
  return *machine_;
}

const ExtraGames::Bots& ExtraGames::house() {
  if (!house_) {
    const auto stored = house_bots_of(results_.setup());
    house_ = stored.empty() ? load_shipped(usual_.house)
                            : runner::stored_contestants(results_, stored, rules_, machine());
  }
  return *house_;
}

// If a reference bot ran out of time, the goals would depend on the speed of the machine.
contest::Limits ExtraGames::generous_limits() const {
  const contest::Limits usual;
  auto limits = results_.setup().limits;
  limits.move_time = std::max(limits.move_time, usual.move_time);
  limits.chosen_first_move_time = std::max(limits.first_move_time(), usual.first_move_time());
  limits.game_time = std::max(limits.game_time, usual.game_time);
  limits.load_time = std::max(limits.load_time, usual.load_time);
  limits.memory = std::max(limits.memory, usual.memory);
  return limits;
}

ExtraGames::Bots ExtraGames::load_shipped(const std::vector<std::string>& bots) {
  std::vector<admission::Entry> entries;
  entries.reserve(bots.size());
  for (const auto& bot : bots)
    entries.push_back(admission::entry_for(machine().catalogue, {"arena:" + bot, ""}));
  return load(entries);
}

referee::Contestant ExtraGames::load_starter() {
  const TemporaryFolder folder("the starter");
  write_files(folder.path(), {{"bot.c", usual_.starter}});
  auto bots = load({{"the starter", folder.path() / "bot.c"}});
  if (!bots.empty()) return std::move(bots[0]);
  throw MachineError(
      "in this game, marks are measured against the starter in C, which cannot be built here. "
      "Install a C compiler, and try it with `arena doctor`.");
}

// A bot that cannot play this game is left out.
ExtraGames::Bots ExtraGames::load(const std::vector<admission::Entry>& entries) {
  const auto& place = machine();
  const admission::TrialTerms terms{rules_, generous_limits()};
  auto candidates =
      admission::load_entries(place.jail, place.compiler(), entries, terms, place.parallelism);
  admission::check_candidates(place.jail, candidates, terms, place.parallelism, [](double) {}, {});
  Bots admitted;
  for (auto& candidate : candidates) {
    if (!candidate.fault) admitted.push_back(std::move(candidate.contestant));
  }
  return admitted;
}

// The house bots are numbered after the others.
std::vector<contest::Slot> ExtraGames::slots_for(std::size_t bots) {
  const auto& setup = results_.setup();
  const auto stage = house_bots_of(setup).empty() ? std::nullopt : marking_stage_of(setup);
  const auto begin = static_cast<std::uint32_t>(stage.value_or(0)) * contest::numbers_per_stage;
  const auto wanted =
      house_bots_of(setup).empty() ? usual_.games : setup.stages[stage.value_or(0)].games;
  const auto games = static_cast<std::uint32_t>(
      contest::games_per_table(std::min(wanted, max_extra_games), rules_.seats()));
  std::vector<contest::Slot> slots;
  for (contest::EntrantId bot = 0; bot < bots; ++bot) {
    for (std::size_t index = 0; index < house().size(); ++index) {
      const auto opponent = static_cast<contest::EntrantId>(bots + index);
      const auto starter = first_movers_.contains(house()[index].name) ? opponent : bot;
      auto match = rules_.seats() == 2 ? contest::match_of({bot, opponent}, begin, games, starter)
                                       : contest::Match{{bot}, begin, begin + games};
      while (match.entrants.size() < rules_.seats()) match.entrants.push_back(opponent);
      std::ranges::copy(contest::slots_of(match), std::back_inserter(slots));
    }
  }
  return slots;
}

ExtraGames::Played ExtraGames::play(Bots bots, const contest::Limits& limits) {
  const auto slots = slots_for(bots.size());
  if (slots.empty()) return {};
  contest::Seed dice(results_.setup().seed, rules_.identity(), contest::Deals::shared);
  std::vector<std::string> names;
  std::vector<bool> is_house(bots.size());
  for (auto& bot : bots) {
    names.push_back(bot.name);
    // The seed recognises a house bot by its name, so its opponent needs a different name.
    bot.name += " (graded)";
  }
  for (const auto& bot : house()) {
    names.push_back(bot.name);
    is_house.push_back(true);
    bots.push_back(bot);
    dice.set_role(bot.name, contest::Role::house_bot, {});
  }
  runner::PlayLoop loop({rules_, dice, limits, {}, bots}, nullptr, machine(), progress_);
  return loop.run([&] {
    MeetingCounter counter(names, is_house);
    bool is_repeatable =
        std::ranges::none_of(bots, [](auto& bot) { return bot.likeness.has_value(); });
    const auto count = [&](const std::vector<store::StoredGame>& games) {
      for (const auto& game : games) {
        counter.add({}, game);
        is_repeatable &= !game.record.has_timeout();
      }
    };
    loop.play(slots, {.on_games = count});
    return Played{counter.meetings(), is_repeatable};
  });
}

}  // namespace arena::classroom
