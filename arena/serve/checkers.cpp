#include "serve/checkers.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"

namespace arena::serve {
namespace {

// A check that has gone on for this long may go on for minutes, so another starts beside it.
constexpr auto long_check = std::chrono::seconds(2);
constexpr int spare_checkers = 14;
constexpr int most_tries_of_a_check = 4;
// For each second of checking, a team goes after the others for this many.
constexpr int debt_factor = 10;

}  // namespace

Checkers::Checkers(const Grounds& grounds, Ledger& ledger, Log& log)
    : grounds_(grounds), ledger_(ledger), log_(log), benches_(grounds.folder / ".checking") {
  std::error_code left;
  std::filesystem::remove_all(benches_, left);
  std::filesystem::create_directory(benches_, left);
  threads_.resize(grounds.venue.pace.jobs + spare_checkers);
  for (auto& thread : threads_) {
    thread = start_thread(Urgency::checks, [this](const std::stop_token& stop) {
      log_.keep_doing("Checking", stop, [&] { check_next(stop); });
    });
  }
}

void Checkers::check_next(const std::stop_token& stop) {
  const auto roll = ledger_.roll();
  const auto team = take_team();
  if (!team) return ledger_.await_change(roll, stop);
  const auto hand_back = [this, began = Clock::now()](const Team* taken) {
    give_back(taken->id, Clock::now() - began);
  };
  const std::unique_ptr<const Team, decltype(hand_back)> taken(team.get(), hand_back);
  const auto judgement = judgement_of(team->waiting.front(), stop);
  ledger_.judge(team->id, team->waiting.front(), judgement);
  log_.note("An upload of " + in_quotes(team->name) + ": " + judgement.verdict);
}

std::shared_ptr<const Team> Checkers::take_team() {
  const std::scoped_lock lock(mutex_);
  // Read under the lock: in an older one, an upload that has just been judged would still wait.
  const auto roll = ledger_.roll();
  const auto time = Clock::now();
  const auto is_young = [&](const auto& busy) { return time < busy.second + long_check; };
  if (std::ranges::count_if(busy_since_, is_young) > grounds_.venue.pace.jobs) return nullptr;
  const auto place = [&](const Team& team) {
    return std::pair(std::max(owes_until_[team.id], time), team.waiting.front());
  };
  std::shared_ptr<const Team> next;
  for (const auto& [id, team] : roll->teams) {
    if (team->waiting.empty() || team->removed || busy_since_.contains(id)) continue;
    if (!next || place(*team) < place(*next)) next = team;
  }
  if (next) busy_since_[next->id] = time;
  return next;
}

void Checkers::give_back(TeamId team, Clock::duration taken) {
  const std::scoped_lock lock(mutex_);
  busy_since_.erase(team);
  owes_until_[team] = std::max(owes_until_[team], Clock::now()) + debt_factor * taken;
}

// The finals wait for every verdict, so no upload may go without one for ever.
Judgement Checkers::judgement_of(UploadId upload, const std::stop_token& stop) {
  const auto files = ledger_.files_of(upload);
  for (int tries = 1;; ++tries) {
    try {
      return examine(files, grounds_, benches_ / std::to_string(upload));
    } catch (const std::exception& error) {
      if (tries < most_tries_of_a_check) {
        rest(stop, std::chrono::seconds(tries));
        if (stop.stop_requested()) throw Interrupted();
        continue;
      }
      log_.note(std::string("An upload could not be checked: ") + error.what());
      return {not_checked,
              std::string("The server could not check it, which is not the bot's fault: ") +
                  error.what() + "\nTell the organiser, and upload it again."};
    }
  }
}

}  // namespace arena::serve
