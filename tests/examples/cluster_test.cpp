// The scripts of examples/cluster, on the real engines.
#include <netinet/in.h>
#include <pwd.h>
#include <unistd.h>

#include <csignal>
#include <list>

#include "support/desk.hpp"

namespace arena::test {
namespace {

// Bound at once, so that they differ.
Words two_free_ports() {
  Words ports;
  for (const auto& listener :
       {Descriptor(socket(AF_INET, SOCK_STREAM, 0)), Descriptor(socket(AF_INET, SOCK_STREAM, 0))}) {
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    socklen_t size = sizeof address;
    EXPECT_EQ(bind(listener.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
    getsockname(listener.get(), reinterpret_cast<sockaddr*>(&address), &size);
    ports.push_back(std::to_string(ntohs(address.sin_port)));
  }
  return ports;
}

class SlowCluster : public Desk {
 protected:
  SlowCluster() {
    for (const auto& name : words_of("random markov frequency beat-last weighted")) {
      copy_house_bot(name, "entries/" + name + ".so");
    }
    write("arena.toml", "[game]\nname = 'rps'\n[bots]\nfolder = 'entries'");
  }

  ~SlowCluster() override {
    for (auto& daemon : daemons_) {
      kill(daemon.pid(), SIGTERM);
      const auto log = daemon.wait().err;
      if (HasFailure()) std::cerr << log << "\n";
    }
  }

  Command shell(const std::string& line) const {
    return {{"sh", "-c", line}, at("."), false, [this] {
              const auto path = program.parent_path().string() + ":/usr/sbin:" + getenv("PATH");
              setenv("PATH", path.c_str(), 1);
              setenv("HOME", at(".").c_str(), 1);
              setenv("EXAMPLES", (source_dir / "examples/cluster").c_str(), 1);
              setenv("SLURM_CONF", at("slurm/slurm.conf").c_str(), 1);
            }};
  }

  std::string output_of(const std::string& line) const {
    const auto finished = run(shell(line));
    EXPECT_EQ(finished.status, 0) << line << "\n" << finished.err;
    return finished.out;
  }

  // All of it lies in the test's folder, with a key of its own, and runs as this user.
  void start_slurm(const std::string& address) {
    const std::string folder = at("slurm");
    const std::string user = getpwuid(getuid())->pw_name;
    const auto ports = two_free_ports();
    std::string settings;
    for (const auto& line :
         Words{"ClusterName=test", "SlurmctldHost=localhost(" + address + ")",
               "SlurmctldPort=" + ports[0], "SlurmdPort=" + ports[1],
               "CommunicationParameters=NoCtldInAddrAny,NoInAddrAny", "SlurmUser=" + user,
               "SlurmdUser=" + user, "AuthInfo=socket=" + folder + "/munge.socket",
               "StateSaveLocation=" + folder + "/state", "SlurmdSpoolDir=" + folder + "/spool",
               "SlurmctldPidFile=" + folder + "/slurmctld.pid",
               "SlurmdPidFile=" + folder + "/slurmd.pid", "ProctrackType=proctrack/linuxproc",
               "SelectType=select/cons_tres", "SelectTypeParameters=CR_CPU",
               "SlurmdParameters=config_overrides", "MailProg=/bin/true",
               "NodeName=one CPUs=2 NodeAddr=" + address,
               "PartitionName=all Nodes=one Default=YES"}) {
      settings += line + "\n";
    }
    write("slurm/slurm.conf", settings);
    write("slurm/cgroup.conf", "CgroupPlugin=cgroup/v1\n");  // v2 would ask systemd for a scope
    output_of("mkdir slurm/state slurm/spool && mungekey --create --keyfile slurm/munge.key");
    daemons_.emplace_front(
        shell("cd slurm && exec munged --foreground --force --key-file $PWD/munge.key --socket "
              "$PWD/munge.socket --pid-file $PWD/munged.pid --seed-file $PWD/munged.seed"));
    ASSERT_TRUE(eventually([&] { return fs::exists(at("slurm/munge.socket")); }));
    daemons_.emplace_front(shell("exec slurmctld -D"));
    daemons_.emplace_front(shell("exec slurmd -D -N one"));
    ASSERT_THAT(output_of("for try in $(seq 60); do sinfo -ho %t | grep -x idle && break; sleep 1; "
                          "done"),
                HasSubstr("idle"));
  }

  void wait_for_slurm() const {
    EXPECT_EQ(output_of("for try in $(seq 200); do [ -n \"$(squeue -h)\" ] || break; sleep 1; done;"
                        "squeue -h"),
              "");
  }

  void expect_the_digest_of_one_run(const std::string& printed) const {
    const std::string digest = json(Words{"run", "--seed", "two words"})["digest"];
    EXPECT_THAT(printed, HasSubstr(digest));
    EXPECT_EQ(json("verify cup.db")["digest"], digest);
  }

 private:
  std::list<Process> daemons_;  // the last to start first
};

TEST_F(SlowCluster, GnuParallelGivesTheDigestOfOneRun) {
  expect_the_digest_of_one_run(output_of("\"$EXAMPLES/parallel.sh\" 5 --seed 'two words'"));
}

TEST_F(SlowCluster, ASlurmJobArrayGivesTheDigestOfOneRun) {
  const auto addresses = words_of(run(shell("getent ahostsv4 \"$(uname -n)\"")).out);
  if (addresses.empty() || !addresses[0].starts_with("127.")) {
    GTEST_SKIP() << "Slurm listens on all addresses or on that of the host's name, and here that "
                    "name is not one of loopback. Map it to 127.0.1.1 in /etc/hosts.";
  }
  ASSERT_NO_FATAL_FAILURE(start_slurm(addresses[0]));
  const std::string submit = "\"$EXAMPLES/slurm.sh\" 3 --seed 'two words'";

  // The second shard finds its file taken.
  write("shards/2-of-3.db", "something else");
  output_of(submit);
  wait_for_slurm();
  EXPECT_THAT(contents_of(at("merge.log")), HasSubstr("2-of-3.db"));
  EXPECT_FALSE(fs::exists(at("cup.db")));

  fs::remove(at("shards/2-of-3.db"));
  output_of(submit);
  wait_for_slurm();
  EXPECT_THAT(contents_of(at("shards/1.log")), HasSubstr("(0 played now)"));
  expect_the_digest_of_one_run(contents_of(at("merge.log")));
}

}  // namespace
}  // namespace arena::test
