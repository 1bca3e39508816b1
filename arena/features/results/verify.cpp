#include "features/results/verify.hpp"

#include <algorithm>
#include <deque>

#include "base/jobs.hpp"
#include "base/words.hpp"
#include "engine/runner/stored_plugins.hpp"
#include "features/results/verify_game.hpp"

namespace arena::results {
namespace {

constexpr std::size_t games_a_job = 128;

// Takes games in order, and verifies them a batch at a time.
class Verifier {
 public:
  Verifier(const store::Setup& setup, const referee::Terms& terms, const runner::Machine& machine,
           Verification& found, const runner::Progress& progress)
      : setup_(setup), terms_(terms), machine_(machine), found_(found), progress_(progress) {}

  void add(store::StoredGame& game) {
    bytes_ += game.record.moves.size();
    batch_.push_back(std::move(game));
    if (batch_.size() == games_a_job * machine_.pace.jobs || bytes_ > 64 * mebibyte) flush();
  }

  void flush() {
    std::vector<std::optional<Objection>> objections(batch_.size());
    std::deque<bool> is_undecided(batch_.size());
    visit_in_parallel(
        batch_.size(), machine_.pace.jobs, [&] { return jail::Launcher(machine_.jail); },
        [&](jail::Launcher& launcher, std::size_t index) {
          try {
            objections[index] = verify_game(launcher, terms_, batch_[index]);
          } catch (const jail::Undecided&) {
            is_undecided[index] = true;
          }
        });
    for (std::size_t index = 0; index < batch_.size(); ++index) {
      ++done_;
      if (objections[index]) note(done_, batch_[index].slot, *objections[index]);
      if (is_undecided[index]) undecided_.emplace_back(done_, std::move(batch_[index]));
    }
    batch_.clear();
    bytes_ = 0;
    progress_("Retracing", static_cast<double>(done_), static_cast<double>(found_.games));
  }

  // Names the games that still wait for a quiet machine.
  std::vector<std::string> settle_undecided() {
    const auto left = jail::retry_undecided(
        undecided_.size(), runner::pace_of(machine_, progress_).patience, [&](std::size_t index) {
          const auto& [number, game] = undecided_[index];
          jail::Launcher launcher(machine_.jail);
          const auto objection = verify_game(launcher, terms_, game);
          if (objection) note(number, game.slot, *objection);
        });
    std::vector<std::string> waiting;
    for (const auto index : left) {
      const auto& [number, game] = undecided_[index];
      note(number, game.slot,
           {.of_time = true, .detail = "The machine was too busy to judge its time."});
      waiting.push_back("game " + grouped(number));
    }
    for (auto* disputes : {&found_.failed, &found_.unconfirmed}) {
      std::ranges::sort(disputes->first, {}, &DisputedGame::number);
    }
    return waiting;
  }

 private:
  void note(std::int64_t number, const contest::Slot& slot, const Objection& objection) {
    const bool marked = std::ranges::any_of(slot.entrants, [&](contest::EntrantId entrant) {
      return setup_.field[entrant].nondeterminism.has_value();
    });
    const bool excused = objection.of_time || (objection.of_bots && marked);
    auto& disputes = excused ? found_.unconfirmed : found_.failed;
    ++disputes.count;
    if (disputes.first.size() == Disputes::most_listed) return;
    disputes.first.push_back({number, setup_.names_in(slot), objection.detail});
  }

  const store::Setup& setup_;
  const referee::Terms& terms_;
  const runner::Machine& machine_;
  Verification& found_;
  const runner::Progress& progress_;
  std::vector<store::StoredGame> batch_;
  std::vector<std::pair<std::int64_t, store::StoredGame>> undecided_;  // with their numbers
  std::size_t bytes_ = 0;
  std::int64_t done_ = 0;
};

}  // namespace

Verification verify_results(const std::filesystem::path& file, bool trust_game,
                            const runner::Machine& machine, const runner::Progress& progress) {
  const store::Results results(file, store::Results::Access::inspect);
  const auto& setup = results.setup();
  const auto rules = runner::stored_rules(results, machine.catalogue, trust_game);
  const auto contestants =
      runner::stored_contestants(results, results.setup().field, *rules, machine);
  const referee::Terms terms{*rules, setup.make_seed(), setup.limits, {}, contestants};

  const auto summary = store::summarise(results);
  Verification found{file, setup, summary.digest, summary.games, summary.missing};
  Verifier verifier(setup, terms, machine, found, progress);
  store::for_each_game(results, true,
                       [&](const auto& /*place*/, auto& game) { verifier.add(game); });
  verifier.flush();
  const auto waiting = verifier.settle_undecided();
  // Damage need not change a game's course, and must not pass for that.
  if (found.passed()) results.check_games();
  // A game that does not follow settles the matter, whatever the others would show.
  if (found.passed() && !waiting.empty()) throw jail::Undecided(waiting);
  return found;
}

}  // namespace arena::results
