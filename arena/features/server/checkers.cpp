#include "features/server/checkers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/room_shares.hpp"
#include "base/unicode.hpp"

namespace arena::server {
namespace {

// A check that has taken this long may take minutes, so a spare thread starts another beside it.
constexpr auto long_check = std::chrono::seconds(2);
constexpr int spare_checkers = 14;
// The pause before another try grows by a second with each failure, up to this.
constexpr int max_pause_in_seconds = 15;
// Each second of checking puts a team behind the others for this many seconds.
constexpr int penalty_factor = 10;

}  // namespace

Checkers::Checkers(const ServerContext& context, ServerDatabase& database, Log& log)
    : context_(context),
      database_(database),
      log_(log),
      work_folders_(context.folder / ".checking") {
  std::error_code ignored;
  std::filesystem::remove_all(work_folders_, ignored);
  threads_.resize(std::min(context.machine.parallelism.jobs + spare_checkers, share_count()));
  for (auto& thread : threads_)
    thread =
        log_.start_loop("Checking", Niceness::checks, std::bind_front(&Checkers::check_next, this));
}

void Checkers::check_next(const std::stop_token& stop) {
  const auto state = database_.state();
  const auto task = take_task();
  if (!task) return database_.await_change(state, stop);
  const auto& [team, upload] = *task;
  const auto end_task = [this](const Task* taken) { release(*taken); };
  const std::unique_ptr<const Task, decltype(end_task)> taken(&*task, end_task);
  try {
    const auto result =
        check_upload(database_.files_of(upload), context_, work_folders_ / std::to_string(upload));
    database_.store_result(team->id, upload, result);
    log_.note(fmt::format("An upload of {}: {}", in_quotes(team->name), result.verdict));
  } catch (const std::exception& error) {
    return delay(*task, error.what());
  }
  const std::scoped_lock lock(mutex_);
  delays_.erase(upload);
}

UploadId Checkers::due_upload(const Team& team, Clock::time_point time) const {
  const auto is_busy = [&](UploadId upload) { return busy_since_.contains(upload); };
  if (const auto& awaited = team.awaited;
      awaited && !is_busy(awaited->id) && !delays_.contains(awaited->id))
    return awaited->id;
  if (std::ranges::any_of(team.waiting, is_busy)) return 0;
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
  // The state is read under the lock. In an older state, an upload that has just got its verdict
  // would still be waiting.
  const auto state = database_.state();
  const auto time = Clock::now();
  const auto is_recent = [&](const auto& busy) { return time < busy.second + long_check; };
  if (std::ranges::count_if(busy_since_, is_recent) > context_.machine.parallelism.jobs)
    return std::nullopt;
  const auto rank = [&](const Task& task) {
    const bool can_wait = !task.team->awaited || task.team->awaited->id != task.upload;
    return std::tuple(can_wait, std::max(penalty_until_[task.team->id], time), task.upload);
  };
  std::optional<Task> next;
  for (const auto& [id, team] : state->teams) {
    if (team->removed) continue;
    const Task task{team, due_upload(*team, time)};
    if (task.upload != 0 && (!next || rank(task) < rank(*next))) next = task;
  }
  if (next) busy_since_[next->upload] = time;
  return next;
}

void Checkers::release(const Task& task) {
  const std::scoped_lock lock(mutex_);
  const auto time = Clock::now();
  const auto taken = time - busy_since_.extract(task.upload).mapped();
  auto& until = penalty_until_[task.team->id];
  until = std::max(until, time) + penalty_factor * taken;
}

void Checkers::delay(const Task& task, const std::string& cause) {
  {
    const std::scoped_lock lock(mutex_);
    auto& delay = delays_[task.upload];
    delay.cause = cause;
    delay.until =
        Clock::now() + std::chrono::seconds(std::min(++delay.failures, max_pause_in_seconds));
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
  const auto state = database_.state();
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> lines;
  for (const auto& [id, team] : state->teams) {
    const auto upload =
        std::ranges::find_if(team->waiting, [&](UploadId one) { return delays_.contains(one); });
    if (team->removed || upload == team->waiting.end()) continue;
    lines.push_back(fmt::format("The server cannot check an upload of {}, and keeps trying: {}",
                                in_quotes(team->name), delays_.at(*upload).cause));
  }
  return lines;
}

}  // namespace arena::server
