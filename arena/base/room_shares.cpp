#include "base/room_shares.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "base/error.hpp"
#include "base/jobs.hpp"
#include "base/quantity.hpp"
#include "base/words.hpp"

namespace arena {
namespace {

// A game needs two workers. With fewer than `few_workers`, another job gains less than larger heats
// do. That many processes are also enough for a compiler. No heat has more than `many_workers`.
constexpr std::int64_t min_workers = 2;
constexpr std::int64_t few_workers = 8;
constexpr std::int64_t many_workers = 128;
constexpr std::int64_t min_memory_per_job = 32 * mebibyte;

// What one share needs of a resource.
struct ShareCost {
  const Allowance& allowance;
  const char* unit;
  std::int64_t for_host;
  std::int64_t per_share;
  std::int64_t per_worker;

  std::int64_t left() const { return allowance.free - for_host; }
  std::int64_t of_share(std::int64_t workers) const { return per_share + per_worker * workers; }
  std::int64_t shares_with(std::int64_t workers) const { return left() / of_share(workers); }
  std::int64_t workers_in(std::int64_t shares) const {
    return (left() / shares - per_share) / per_worker;
  }
};

// Hands out parts of an amount, in the order in which threads ask for them.
class Pool {
 public:
  // `is_idle` says that nothing is handed out.
  using Capacity = std::uint64_t (*)(bool is_idle);

  Pool(Capacity measure, void (*on_shortage)()) : capacity_(measure), on_shortage_(on_shortage) {}

  std::uint64_t capacity() {
    const std::scoped_lock lock(mutex_);
    return capacity_(used_ == 0);
  }

  Reservation reserve(std::uint64_t wanted, std::weak_ptr<const void>& of_this_thread) {
    if (auto held = of_this_thread.lock()) return held;
    std::unique_lock lock(mutex_);
    const auto ticket = next_ticket_++;
    const auto fits = [&] {
      const auto all = capacity_(used_ == 0);
      return ticket == ticket_served_ && (used_ == 0 || used_ + wanted <= all);
    };
    const auto take = [&] {
      used_ += wanted;
      ++ticket_served_;
      changed_.notify_all();
      lock.unlock();
    };
    if (fits()) {
      take();
    } else {
      on_shortage_();
      lock.unlock();
      wait_apart_from_other_jobs([&] {
        lock.lock();
        changed_.wait(lock, fits);
        take();
      });
    }
    Reservation reservation(this, [wanted](Pool* pool) { pool->give_back(wanted); });
    of_this_thread = reservation;
    return reservation;
  }

 private:
  void give_back(std::uint64_t amount) {
    const std::scoped_lock lock(mutex_);
    used_ -= amount;
    changed_.notify_all();
  }

  Capacity capacity_;
  void (*on_shortage_)();
  std::mutex mutex_;
  std::condition_variable changed_;
  std::uint64_t used_ = 0;
  std::uint64_t next_ticket_ = 0;
  std::uint64_t ticket_served_ = 0;
};

std::atomic<int> adopted_shares = max_jobs;
std::atomic<int> adopted_workers = many_workers;

std::mutex note_mutex;
std::optional<std::string> pending_note;

void note_fewer_jobs(const std::string& line) {
  static bool has_noted = false;
  const std::scoped_lock lock(note_mutex);
  if (!std::exchange(has_noted, true)) pending_note = line;
}

// The memory pool's lock guards this.
Allowance measured_memory;

// Free memory is measured while none is reserved, so that no worker is counted twice.
std::uint64_t memory_capacity(bool is_idle) {
  using Steady = std::chrono::steady_clock;
  static Steady::time_point due;
  if (is_idle && Steady::now() >= due) {
    measured_memory = find_free_memory();
    due = Steady::now() + std::chrono::milliseconds(100);
  }
  // The rest is for the host, the kernel and the code of the programs.
  return measured_memory.free / 8 * 7;
}

Pool memory_pool(memory_capacity, [] {
  note_fewer_jobs(fmt::format("Some jobs wait for others, because {}.", measured_memory.limit));
});
Pool share_pool([](bool /*is_idle*/) -> std::uint64_t { return adopted_shares; }, [] {});

std::string fewer_jobs_text(std::int64_t jobs, std::int64_t wanted, const Allowance& tightest) {
  return fmt::format("Using {} instead of {}, because {}.", counted(jobs, "job"), grouped(wanted),
                     tightest.limit);
}

}  // namespace

Division divide_room(const Room& room, std::optional<int> wanted_jobs, const HostNeeds& host) {
  // Each worker has two pipes. A share also has two launchers, and briefly some more descriptors
  // and one more process, to start a worker or a compiler or to find a source line.
  const auto libraries = descriptors_for_libraries(room.descriptors.free);
  const std::array costs = {
      ShareCost{room.descriptors, "open files", host.descriptors + libraries, 8, 2},
      ShareCost{room.processes, "processes and threads", host.threads, 2 + host.threads_per_share,
                1}};

  std::int64_t max_shares = std::max<std::int64_t>(room.memory.free / min_memory_per_job, 1);
  const Allowance* tightest = &room.memory;
  std::int64_t roomy_shares = max_jobs;
  for (const auto& cost : costs) {
    if (cost.shares_with(min_workers) < 1) {
      throw MachineError(fmt::format(
          "there is no room for even one game: {}, and that is {} {} too few. No bot is to "
          "blame.\n{}. Then run the command again.",
          cost.allowance.limit, grouped(cost.of_share(min_workers) - cost.left()), cost.unit,
          cost.allowance.next_step));
    }
    roomy_shares = std::min(roomy_shares, cost.shares_with(many_workers));
    if (const auto shares = std::max<std::int64_t>(cost.shares_with(few_workers), 1);
        shares < max_shares) {
      max_shares = shares;
      tightest = &cost.allowance;
    }
  }
  const auto wanted = wanted_jobs.value_or(std::min<std::int64_t>(room.cores.free, max_jobs));
  const auto jobs = std::min<std::int64_t>(wanted, max_shares);
  const auto shares = std::min(std::max(jobs + host.extra_shares, roomy_shares), max_shares);
  auto workers = many_workers;
  for (const auto& cost : costs) workers = std::min(workers, cost.workers_in(shares));
  return {static_cast<int>(jobs), static_cast<int>(shares), static_cast<int>(workers),
          jobs < wanted ? fewer_jobs_text(jobs, wanted, *tightest) : ""};
}

void adopt_division(const Division& division) {
  adopted_shares = division.shares;
  adopted_workers = division.workers;
  if (!division.why_fewer_jobs.empty()) note_fewer_jobs(division.why_fewer_jobs);
}

int share_count() { return adopted_shares; }
int workers_per_share() { return adopted_workers; }

std::int64_t descriptors_for_libraries(std::int64_t limit) {
  return std::max<std::int64_t>(limit / 8 - 8, 0);
}

std::uint64_t memory_for_jobs() { return memory_pool.capacity(); }

int jobs_that_fit(int jobs, std::uint64_t bytes) {
  const auto fit = static_cast<int>(std::clamp<std::uint64_t>(memory_for_jobs() / bytes, 1, jobs));
  if (fit < jobs) note_fewer_jobs(fewer_jobs_text(fit, jobs, find_free_memory()));
  return fit;
}

Reservation reserve_share() {
  thread_local std::weak_ptr<const void> held;
  return share_pool.reserve(1, held);
}

Reservation reserve_memory(std::uint64_t bytes) {
  thread_local std::weak_ptr<const void> held;
  return memory_pool.reserve(bytes, held);
}

std::optional<std::string> take_note_on_fewer_jobs() {
  const std::scoped_lock lock(note_mutex);
  return std::exchange(pending_note, std::nullopt);
}

}  // namespace arena
