#include "base/room.hpp"

#include <atomic>

#include "base/jobs.hpp"
#include "base/quantity.hpp"
#include "base/room_shares.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

constexpr std::int64_t mib = mebibyte;

// The files are laid out as in the kernel's admin-guide/cgroup-v2 and cgroup-v1.
class RoomFiles : public Desk {
 protected:
  RoomFiles() { write("proc/meminfo", "MemTotal: 16777216 kB\nMemAvailable:    8388608 kB\n"); }

  void join_version_2(const std::string& group) const {
    write("proc/self/cgroup", "0::" + group + "\n");
    write("proc/self/mountinfo",
          "25 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
          "35 25 0:30 / /sys/fs/cgroup rw,nosuid shared:9 - cgroup2 cgroup2 rw,nsdelegate\n");
  }
  void set(const std::string& file, const std::string& text) const {
    write("sys/fs/cgroup/" + file, text + "\n");
  }
  Room room() const { return find_room(at("")); }
};

TEST_F(RoomFiles, WithoutQuotasTheMachinesFreeMemoryAndCoresCount) {
  join_version_2("/job");
  for (const char* file : {"memory.max", "memory.high", "pids.max"})
    set(std::string("job/") + file, "max");
  set("job/cpu.max", "max 100000");
  EXPECT_EQ(room().memory.free, 8192 * mib);
  EXPECT_EQ(room().cores.free, core_count());
  EXPECT_THAT(room().processes.limit, Not(HasSubstr("pids.max")));
}

TEST_F(RoomFiles, TheTightestOfAGroupAndItsAncestorsCounts) {
  join_version_2("/slurm/job:7/step");
  set("slurm/job:7/step/pids.max", "50");
  set("slurm/job:7/step/pids.current", "1");
  set("slurm/pids.max", "200");
  set("slurm/pids.current", "170");
  set("slurm/job:7/step/memory.max", "1073741824");
  set("slurm/job:7/memory.high", "536870912");
  set("slurm/job:7/memory.stat", "anon 10485760\nfile 400000000\nshmem 2097152\nanon_thp 0");
  set("slurm/job:7/cpu.max", "50000 100000");
  set("slurm/other/pids.max", "2");
  const auto found = room();
  EXPECT_EQ(found.processes.free, 30);
  EXPECT_EQ(found.memory.free, 500 * mib);
  EXPECT_EQ(found.cores.free, 1);
  EXPECT_THAT(room_text(found),
              AllOf(HasSubstr("30 more processes (the control group's pids.max is 200)"),
                    HasSubstr("500MiB of memory (the control group's memory.high is 512MiB)")));
}

TEST_F(RoomFiles, AContainerOfVersion1SeesItsOwnGroupAtTheTopOfEachMount) {
  write("proc/self/cgroup", "4:memory:/my pods/1\n3:cpu,cpuacct:/my pods/1\n2:cpuset:/\n0::/\n");
  write("proc/self/mountinfo",
        "40 36 0:36 /my\\040pods/1 /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory\n"
        "41 36 0:36 /another /sys/fs/cgroup/another ro - cgroup cgroup rw,memory\n"
        "42 36 0:37 /my\\040pods/1 /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct\n");
  set("memory/memory.limit_in_bytes", "268435456");
  set("memory/memory.stat", "rss 0\nshmem 0\ntotal_rss 6291456\ntotal_shmem 0");
  set("another/memory.limit_in_bytes", "4096");
  set("cpu,cpuacct/cpu.cfs_quota_us", "100000");
  set("cpu,cpuacct/cpu.cfs_period_us", "100000");
  EXPECT_EQ(room().memory.free, 250 * mib);
  EXPECT_EQ(room().cores.free, 1);
  set("memory/memory.limit_in_bytes", "9223372036854771712");
  set("cpu,cpuacct/cpu.cfs_quota_us", "-1");
  EXPECT_EQ(room().memory.free, 8192 * mib);
  EXPECT_EQ(room().cores.free, core_count());
}

TEST(RoomShares, SixtyFourCoresAreAllUsedIfTheLimitsAreLarge) {
  const auto division = divide_room({{524'288}, {100'000}, {65'536 * mib}, {64}}, std::nullopt);
  EXPECT_EQ(division.jobs, 64);
  EXPECT_GE(division.workers, 128);
  EXPECT_EQ(division.why_fewer_jobs, "");
}

TEST(RoomShares, TheWorkersOfAllJobsTogetherStayWithinTheLimits) {
  for (const std::int64_t amount : {40, 61, 125, 253, 1021, 4093}) {
    const auto files = divide_room({{amount, "few files"}, {}, {}, {64}}, std::nullopt);
    EXPECT_LT(files.jobs * (2 * files.workers + 2), amount);
    EXPECT_GE(files.workers, 4);
    const auto processes = divide_room({{}, {amount}, {}, {64}}, std::nullopt);
    EXPECT_LT(processes.jobs * (processes.workers + 3), amount);
  }
  EXPECT_EQ(divide_room({{61, "`ulimit -n` is 64"}, {}, {}, {64}}, std::nullopt).why_fewer_jobs,
            "Using 2 jobs instead of 64, because `ulimit -n` is 64.");
}

TEST(RoomShares, JobsThatEachWantAllTheMemoryTakeTurnsAndMayWorkAlone) {
  std::atomic<int> inside = 0;
  std::atomic<int> turns = 0;
  run_jobs(4, [&](const std::stop_token& /*stop*/) {
    for (int turn = 0; turn < 50; ++turn) {
      const auto all = reserve_memory(std::uint64_t{1} << 50);
      const auto again = reserve_memory(1);
      EXPECT_EQ(++inside, 1);
      work_alone([&] { ++turns; });
      --inside;
    }
  });
  EXPECT_EQ(turns, 200);
}

}  // namespace
}  // namespace arena::test
