#include "features/server/checkers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"

namespace arena::server {
namespace {

// A check that has gone on for this long may go on for minutes, so another starts beside it.
constexpr auto long_check = std::chrono::seconds(2);
constexpr int spare_checkers = 14;
// The pause before another try grows by a second with each failure, up to this.
constexpr int longest_pause_in_seconds = 15;
// For each second of checking, a team goes after the others for this many.
constexpr int debt_factor = 10;

}  // namespace

Checkers::Checkers(const ServerContext& context, Ledger& ledger, Log& log)
    : context_(context), ledger_(ledger), log_(log), benches_(context.folder / ".checking") {
  std::error_code left;
  std::filesystem::remove_all(benches_, left);
  threads_.resize(context.machine.pace.jobs + spare_checkers);
  for (auto& thread : threads_) {
    thread = start_thread(Urgency::checks, [this](const std::stop_token& stop) {
      log_.keep_doing("Checking", stop, [&] { check_next(stop); });
    });
  }
}

void Checkers::check_next(const std::stop_token& stop) {
  const auto roll = ledger_.roll();
  const auto task = take_task();
  if (!task) return ledger_.await_change(roll, stop);
  const auto& [team, upload] = *task;
  const auto hand_back = [this, began = Clock::now()](const Team* taken) {
    give_back(taken->id, Clock::now() - began);
  };
  const std::unique_ptr<const Team, decltype(hand_back)> taken(team.get(), hand_back);
  try {
    const auto judgement =
        examine(ledger_.files_of(upload), context_, benches_ / std::to_string(upload));
    ledger_.judge(team->id, upload, judgement);
    log_.note("An upload of " + in_quotes(team->name) + ": " + judgement.verdict);
  } catch (const std::exception& error) {
    return delay(*task, error.what());
  }
  const std::scoped_lock lock(mutex_);
  delays_.erase(upload);
}

UploadId Checkers::due_upload(const Team& team, Clock::time_point time) const {
  UploadId due = 0;
  for (const auto upload : team.waiting) {
    const auto found = delays_.find(upload);
    if (found == delays_.end()) return upload;
    if (found->second.until <= time) {
      time = found->second.until;
      due = upload;
    }
  }
  return due;
}

std::optional<Checkers::Task> Checkers::take_task() {
  const std::scoped_lock lock(mutex_);
  // Read under the lock: in an older one, an upload that has just been judged would still wait.
  const auto roll = ledger_.roll();
  const auto time = Clock::now();
  const auto is_young = [&](const auto& busy) { return time < busy.second + long_check; };
  if (std::ranges::count_if(busy_since_, is_young) > context_.machine.pace.jobs)
    return std::nullopt;
  const auto place = [&](const Task& task) {
    return std::pair(std::max(owes_until_[task.team->id], time), task.upload);
  };
  std::optional<Task> next;
  for (const auto& [id, team] : roll->teams) {
    if (team->removed || busy_since_.contains(id)) continue;
    const Task task{team, due_upload(*team, time)};
    if (task.upload != 0 && (!next || place(task) < place(*next))) next = task;
  }
  if (next) busy_since_[next->team->id] = time;
  return next;
}

void Checkers::give_back(TeamId team, Clock::duration taken) {
  const std::scoped_lock lock(mutex_);
  busy_since_.erase(team);
  owes_until_[team] = std::max(owes_until_[team], Clock::now()) + debt_factor * taken;
}

void Checkers::delay(const Task& task, const std::string& cause) {
  {
    const std::scoped_lock lock(mutex_);
    auto& delay = delays_[task.upload];
    delay.cause = cause;
    delay.until =
        Clock::now() + std::chrono::seconds(std::min(++delay.failures, longest_pause_in_seconds));
    if (delay.failures > 1) return;
  }
  log_.note(fmt::format("An upload of {} could not be checked, and will be tried again: {}",
                        in_quotes(task.team->name), cause));
}

int Checkers::failed_checks(UploadId upload) const {
  const std::scoped_lock lock(mutex_);
  const auto found = delays_.find(upload);
  return found != delays_.end() ? found->second.failures : 0;
}

std::vector<UploadId> Checkers::delayed(const Team& team) const {
  auto uploads = team.waiting;
  std::erase_if(uploads, [&](UploadId upload) { return failed_checks(upload) == 0; });
  return uploads;
}

std::vector<std::string> Checkers::troubles() const {
  const auto roll = ledger_.roll();
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> lines;
  for (const auto& [id, team] : roll->teams) {
    const auto upload =
        std::ranges::find_if(team->waiting, [&](UploadId one) { return delays_.contains(one); });
    if (team->removed || upload == team->waiting.end()) continue;
    lines.push_back(fmt::format("The server cannot check an upload of {}, and keeps trying: {}",
                                in_quotes(team->name), delays_.at(*upload).cause));
  }
  return lines;
}

}  // namespace arena::server
