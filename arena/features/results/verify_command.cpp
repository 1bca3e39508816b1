#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "base/jobs.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/options.hpp"
#include "engine/runner/contest_setup.hpp"
#include "engine/runner/stored_plugins.hpp"
#include "features/results/feature.hpp"
#include "features/results/verify_game.hpp"
#include "views/seats.hpp"
#include "views/standings.hpp"

namespace arena::results {
namespace {

using cli::ExitStatus;

struct VerifyOptions {
  std::vector<std::string> files;
  cli::ParallelismOptions parallelism;
  bool trust_game = false;
};

struct DisputedGame {
  std::int64_t number = 0;  // in the contest, from 1
  sim::BySeat<std::string> names;
  std::string detail;
};

struct Disputes {
  static constexpr std::size_t max_listed = 10'000;

  std::int64_t count = 0;
  std::vector<DisputedGame> first;
};

struct Verification {
  std::filesystem::path file;
  store::Setup setup;
  std::string digest;
  std::int64_t games = 0;
  std::int64_t missing = 0;
  Disputes failed{};
  // These follow the rules, but depend on a timeout or on a bot that is marked nondeterministic.
  Disputes unconfirmed{};

  bool passed() const { return failed.count == 0 && missing == 0; }
};

constexpr std::size_t games_per_job = 128;

// Takes games in order, and verifies them a batch at a time.
class Verifier {
 public:
  Verifier(const referee::Terms& terms, const runner::Machine& machine, Verification& found,
           const runner::Progress& progress)
      : terms_(terms), machine_(machine), found_(found), progress_(progress) {}

  void add(store::StoredGame& game) {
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
      ++done_;
      if (objections[index]) add_dispute(done_, batch_[index].slot, *objections[index]);
      if (is_undecided[index]) undecided_.emplace_back(done_, std::move(batch_[index]));
    }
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
  std::vector<std::pair<std::int64_t, store::StoredGame>> undecided_;  // with their numbers
  std::size_t bytes_ = 0;
  std::int64_t done_ = 0;
};

Verification verify_results(const std::filesystem::path& file, bool trust_game,
                            const runner::Machine& machine, cli::Console& console) {
  const store::Results results(file, store::Results::Access::inspect);
  const auto& setup = results.setup();
  const auto rules = runner::stored_rules(results, machine.catalogue, trust_game);
  const auto contestants = runner::stored_contestants(results, setup.field, *rules, machine);
  if (const auto warning = runner::warning_on_python(setup, contestants)) console.warn({*warning});
  const referee::Terms terms{*rules, setup.make_seed(), setup.limits, {}, contestants};

  const auto summary = store::summarise(results);
  Verification found{file, setup, summary.digest, summary.games, summary.missing};
  const auto progress = console.progress();
  Verifier verifier(terms, machine, found, progress);
  store::for_each_game(results, true,
                       [&](const auto& /*place*/, auto& game) { verifier.add(game); });
  verifier.flush();
  const auto waiting = verifier.retry_undecided_games();
  // A damaged game may still replay correctly, so the stored games are checked as well.
  if (found.passed()) results.check_games();
  // If any game has failed, the undecided games cannot change the answer.
  if (found.passed() && !waiting.empty()) throw jail::Undecided(waiting);
  return found;
}

std::string disputes_text(const Disputes& disputes, const std::string& label) {
  std::string text;
  for (const auto& [number, names, detail] : disputes.first) {
    text += fmt::format("Game {}, {}: {}\n  {}\n", number, printable(views::versus(names)), label,
                        printable_lines(detail, "\n  "));
  }
  if (const auto rest = disputes.count - std::ssize(disputes.first); rest > 0) {
    text += fmt::format("And {} more.\n", grouped(rest));
  }
  return text.empty() ? text : text + "\n";
}

std::string as_text(const Verification& verification, const views::Palette& palette) {
  const auto& failed = verification.failed;
  const auto& unconfirmed = verification.unconfirmed;
  auto text = disputes_text(failed, palette.paint("does not follow", views::TextStyle::bad)) +
              disputes_text(unconfirmed, "unconfirmed");
  text += verification.passed() ? palette.paint("Verified", views::TextStyle::good)
                                : palette.paint(failed.count > 0 ? "Not verified" : "Not complete",
                                                views::TextStyle::bad);
  text += fmt::format(": {} of {} follow from the rules, the seed and the bots.\n",
                      grouped(verification.games - failed.count - unconfirmed.count),
                      counted(verification.games, "game"));
  if (unconfirmed.count > 0) {
    text += fmt::format(
        "Unconfirmed: {} with a timeout, which depends on the machine, or a nondeterministic "
        "bot.\n",
        counted(unconfirmed.count, "game"));
  }
  if (verification.missing > 0) {
    text += fmt::format(
        "Missing: at least {}. If the contest was interrupted, run it again to finish it.\n",
        counted(verification.missing, "game"));
  }
  return text + views::omissions_text(verification.setup) +
         fmt::format("\nResults  {}\nDigest   {}\n", printable(verification.file.string()),
                     verification.digest);
}

views::Json json_of(const Disputes& disputes) {
  return views::json_array(disputes.first, [](const DisputedGame& game) {
    views::Json json = {{"game", game.number}};
    for (std::size_t seat = 0; seat < game.names.size(); ++seat)
      json[views::seat_names[seat]] = game.names[seat];
    json["detail"] = game.detail;
    return json;
  });
}

views::Json as_json(const Verification& verification) {
  return {{"verified", verification.passed()},
          {"games", verification.games},
          {"missing", verification.missing},
          {"failed", json_of(verification.failed)},
          {"unconfirmed", json_of(verification.unconfirmed)},
          {"withdrawn", verification.setup.withdrawn()},
          {"digest", verification.digest}};
}

ExitStatus run_verify(const VerifyOptions& options, cli::Context& context) {
  cli::require_operands(options.files, 1, 1, "a results file: arena verify RESULTS");
  const auto machine = cli::machine_of(context.allow_no_landlock, options.parallelism);
  const auto verification =
      verify_results(options.files[0], options.trust_game, machine, context.console);
  context.print(verification, as_json, as_text);
  return verification.passed() ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace

void add_verify_command(cli::CommandLine& line) {
  auto& command = line.add("verify", "Check that each game follows from the rules and the bots",
                           "Example:\n  arena verify cup.db");
  auto& options = command.runs(run_verify);
  command.operands("RESULTS", "A results file", options.files);
  cli::add_jobs_option(command, options.parallelism,
                       "Games to verify at once (default: all cores)");
  cli::add_trust_flag(command, options.trust_game);
}

}  // namespace arena::results
