#include "common/verification/verification.hpp"

#include <algorithm>
#include <deque>

#include "base/jobs.hpp"
#include "base/words.hpp"
#include "common/verification/verify_game.hpp"
#include "engine/runner/contest_setup.hpp"
#include "engine/runner/stored_plugins.hpp"
#include "engine/store/summary.hpp"

namespace arena::verification {
namespace {

constexpr std::size_t games_per_job = 128;

// Takes games in order, and verifies them a batch at a time.
class Verifier {
 public:
  Verifier(const referee::Terms& terms, const runner::Machine& machine, Verification& found,
           const runner::Progress& progress)
      : terms_(terms), machine_(machine), found_(found), progress_(progress) {}

  void add(const store::GamePlace& place, store::StoredGame& game) {
    numbers_.push_back(place.game);
    bytes_ += game.record.moves.size();
    batch_.push_back(std::move(game));
    if (batch_.size() == games_per_job * machine_.parallelism.jobs || bytes_ > 64 * mebibyte)
      flush();
  }

  void flush() {
    std::vector<std::optional<Objection>> objections(batch_.size());
    std::deque<bool> is_undecided(batch_.size());
    visit_in_parallel(
        batch_.size(), machine_.parallelism.jobs, [&] { return jail::Launcher(machine_.jail); },
        [&](jail::Launcher& launcher, std::size_t index) {
          try {
            objections[index] = verify(launcher, batch_[index]);
          } catch (const jail::Undecided&) {
            is_undecided[index] = true;
          }
        });
    for (std::size_t index = 0; index < batch_.size(); ++index) {
      if (objections[index]) add_dispute(numbers_[index], batch_[index].slot, *objections[index]);
      if (is_undecided[index]) undecided_.emplace_back(numbers_[index], std::move(batch_[index]));
    }
    done_ += std::ssize(batch_);
    numbers_.clear();
    batch_.clear();
    bytes_ = 0;
    progress_("Retracing", static_cast<double>(done_), static_cast<double>(found_.games));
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
  std::optional<Objection> verify(jail::Launcher& launcher, const store::StoredGame& game) const {
    return verify_game(launcher, terms_, game, found_.setup.jail_layers == store::no_jail);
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

  const referee::Terms& terms_;
  const runner::Machine& machine_;
  Verification& found_;
  const runner::Progress& progress_;
  std::vector<store::StoredGame> batch_;
  std::vector<std::int64_t> numbers_;  // of those games, in the contest
  std::vector<std::pair<std::int64_t, store::StoredGame>> undecided_;  // with their numbers
  std::size_t bytes_ = 0;
  std::int64_t done_ = 0;
};

}  // namespace

Verification verify_results(const store::Results& results, const plugin::Rules& rules,
                            const runner::Machine& machine, const runner::Progress& progress,
                            std::optional<contest::EntrantId> only) {
  const auto& setup = results.setup();
  const auto contestants = runner::stored_contestants(results, setup.field, rules, machine);
  const referee::Terms terms{rules, setup.make_seed(), setup.limits, {}, contestants};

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
  store::for_each_game(results, true, [&](const auto& place, auto& game) {
    if (!only || game.slot.entrants.contains(*only)) verifier.add(place, game);
  });
  verifier.flush();
  const auto waiting = verifier.retry_undecided_games();
  // A damaged game may still replay correctly, so the stored games are checked as well.
  if (found.passed()) results.check_games();
  // If any game has failed, the undecided games cannot change the answer.
  if (found.passed() && !waiting.empty()) throw jail::Undecided(waiting);
  return found;
}

}  // namespace arena::verification
