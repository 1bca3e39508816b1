#include "common/verification/verification.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "base/jobs.hpp"
#include "base/words.hpp"
#include "common/verification/games_to_play.hpp"
#include "common/verification/verify_game.hpp"
#include "engine/runner/contest_setup.hpp"
#include "engine/runner/play_loop.hpp"
#include "engine/runner/stored_plugins.hpp"
#include "engine/store/summary.hpp"

namespace arena::verification {
namespace {

// A batch needs new workers, so it must be large. It is cut into parts for the progress report.
constexpr std::size_t games_in_batch = 65'536;
constexpr std::size_t games_per_job = 128;

// Takes games in order, and verifies them a batch at a time.
class Verifier {
 public:
  Verifier(const referee::Terms& terms, const runner::Machine& machine, Verification& found,
           const runner::Progress& progress)
      : machine_(machine),
        impatient_(without_waiting(machine)),
        loop_(terms, nullptr, impatient_, progress),
        terms_(terms),
        found_(found),
        progress_(progress) {}

  // It starts again if a bot is caught, because that bot may have confirmed a false game.
  void verify_all(const store::Results& results, std::optional<contest::EntrantId> only) {
    loop_.run([&] {
      clear_batch();
      found_.failed = found_.unconfirmed = {};
      undecided_.clear();
      solo_games_.clear();
      done_ = 0;
      store::for_each_game(results, true, [&](const auto& place, auto& game) {
        if (!only || game.slot.entrants.contains(*only)) add(place, game);
      });
      flush();
    });
  }

  // Tries again the games whose time could not be judged. Returns those that are still undecided.
  std::vector<std::string> retry_undecided_games() {
    const auto left = jail::retry_undecided(
        undecided_.size(), runner::parallelism_of(machine_, progress_).retry_policy,
        [&](std::size_t index) {
          const auto& [number, game] = undecided_[index];
          jail::Launcher launcher(machine_.jail);
          const auto objection = verify(launcher, game);
          if (objection) add_dispute(number, game.slot, *objection);
        });
    std::vector<std::string> waiting;
    for (const auto index : left) {
      const auto& [number, game] = undecided_[index];
      add_dispute(number, game.slot,
                  {.is_about_time = true, .detail = "The machine was too busy to judge its time."});
      waiting.push_back("game " + grouped(number));
    }
    for (auto* disputes : {&found_.failed, &found_.unconfirmed}) {
      std::ranges::sort(disputes->first, {}, &DisputedGame::number);
    }
    return waiting;
  }

 private:
  void add(const store::GamePlace& place, store::StoredGame& game) {
    numbers_.push_back(place.game);
    bytes_ += game.record.moves.size();
    batch_.push_back(std::move(game));
    if (batch_.size() == games_in_batch || bytes_ > 64 * mebibyte) flush();
  }

  void flush() {
    const auto chosen = choose_games_to_play(terms_, batch_, machine_.parallelism.lanes > 1);
    for (const auto index : chosen.solo) solo_games_.insert(batch_[index].slot);
    std::vector<bool> is_confirmed(batch_.size());
    for (const auto& half : chosen.halves) play(half, is_confirmed);
    std::vector<std::size_t> left;
    for (std::size_t index = 0; index < batch_.size(); ++index) {
      if (!is_confirmed[index]) left.push_back(index);
    }
    const auto at_once = games_per_job * machine_.parallelism.jobs;
    for (std::size_t first = 0; first < left.size(); first += at_once)
      retrace(std::span(left).subspan(first, std::min(at_once, left.size() - first)));
    clear_batch();
  }

  void clear_batch() {
    numbers_.clear();
    batch_.clear();
    bytes_ = 0;
  }

  // Plays these games of the batch again, as a run does.
  void play(std::span<const std::size_t> indices, std::vector<bool>& is_confirmed) {
    if (indices.empty()) return;
    std::map<contest::Slot, std::size_t> index_of;
    std::vector<contest::Slot> slots;
    for (const auto index : indices) {
      slots.push_back(batch_[index].slot);
      index_of.emplace(slots.back(), index);
    }
    const auto compare = [&](const std::vector<store::StoredGame>& games) {
      for (const auto& again : games) {
        const auto index = index_of.at(again.slot);
        const auto& stored = batch_[index];
        is_confirmed[index] = again.record.hash() == stored.record.hash() &&
                              (!stored.has_moves || again.record.moves == stored.record.moves);
        if (!is_confirmed[index] && !again.record.has_timeout()) solo_games_.insert(again.slot);
      }
    };
    const runner::BatchOptions options{.on_games = compare,
                                       .step = "Verifying",
                                       .games_before = done_,
                                       .games_after = found_.games - done_ - std::ssize(slots)};
    try {
      loop_.play(slots, options);
    } catch (const referee::UndecidedGames&) {
      // They are retraced.
    }
    done_ += std::ranges::count_if(indices, [&](auto index) { return is_confirmed[index]; });
  }

  void retrace(std::span<const std::size_t> indices) {
    std::vector<std::optional<Objection>> objections(indices.size());
    std::deque<bool> is_undecided(indices.size());
    visit_in_parallel(
        indices.size(), machine_.parallelism.jobs, [&] { return jail::Launcher(machine_.jail); },
        [&](jail::Launcher& launcher, std::size_t place) {
          try {
            objections[place] = verify(launcher, batch_[indices[place]]);
          } catch (const jail::Undecided&) {
            is_undecided[place] = true;
          }
        });
    for (std::size_t place = 0; place < indices.size(); ++place) {
      const auto index = indices[place];
      if (objections[place]) add_dispute(numbers_[index], batch_[index].slot, *objections[place]);
      if (is_undecided[place]) undecided_.emplace_back(numbers_[index], std::move(batch_[index]));
    }
    done_ += std::ssize(indices);
    progress_({"Verifying", static_cast<double>(done_), static_cast<double>(found_.games)});
  }

  std::optional<Objection> verify(jail::Launcher& launcher, const store::StoredGame& game) const {
    return verify_game(launcher, terms_, game,
                       {.was_trusted = found_.setup.jail_layers == store::no_jail,
                        .needs_solo_play = solo_games_.contains(game.slot)});
  }

  void add_dispute(std::int64_t number, const contest::Slot& slot, const Objection& objection) {
    const bool marked = std::ranges::any_of(slot.entrants, [&](contest::EntrantId entrant) {
      return found_.setup.field[entrant].nondeterminism.has_value();
    });
    const bool excused = objection.is_about_time || (objection.is_about_bots && marked);
    auto& disputes = excused ? found_.unconfirmed : found_.failed;
    ++disputes.count;
    if (disputes.first.size() == Disputes::max_listed) return;
    disputes.first.push_back({number, found_.setup.names_in(slot), objection.detail});
  }

  const runner::Machine& machine_;
  runner::Machine impatient_;
  runner::PlayLoop loop_;
  const referee::Terms& terms_;  // as in the run: the loop has its own, and changes them
  Verification& found_;
  const runner::Progress& progress_;
  std::vector<store::StoredGame> batch_;
  std::vector<std::int64_t> numbers_;  // of those games, in the contest
  std::vector<std::pair<std::int64_t, store::StoredGame>> undecided_;  // with their numbers
  std::set<contest::Slot> solo_games_;  // samples, and games that have gone differently
  std::size_t bytes_ = 0;
  std::int64_t done_ = 0;
};

}  // namespace

Verification verify_results(const store::Results& results, const plugin::Rules& rules,
                            const runner::Machine& machine, const runner::Progress& progress,
                            std::optional<contest::EntrantId> only) {
  const auto& setup = results.setup();
  const auto contestants = runner::stored_contestants(results, setup.field, rules, machine);
  const sim::Recording recording{.moves = rules.shape().max_turns <= runner::max_recorded_turns};
  const referee::Terms terms{rules, setup.make_seed(), setup.limits, recording, contestants};

  const auto summary = store::summarise(results);
  Verification found{results.path(), setup, summary.digest, only ? 0 : summary.games,
                     summary.missing};
  if (const auto warning = runner::warning_on_python(setup, contestants))
    found.warnings = {*warning};
  if (only) {
    store::for_each_game(results, false, [&](const auto& /*place*/, const auto& game) {
      found.games += game.slot.entrants.contains(*only) ? 1 : 0;
    });
  }
  Verifier verifier(terms, machine, found, progress);
  verifier.verify_all(results, only);
  const auto waiting = verifier.retry_undecided_games();
  // A damaged game may still replay correctly, so the stored games are checked as well.
  if (found.passed()) results.check_games();
  // If any game has failed, the undecided games cannot change the answer.
  if (found.passed() && !waiting.empty()) throw jail::Undecided(waiting);
  return found;
}

}  // namespace arena::verification
