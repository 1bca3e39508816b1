// A server on loopback, and what its benchmarks share.
#pragma once

#include <fmt/core.h>

#include <csignal>
#include <future>
#include <thread>

#include "base/error.hpp"
#include "bench/bench.hpp"
#include "bench/visitor.hpp"
#include "support/process.hpp"

namespace arena::bench {

class Served {
 public:
  explicit Served(const std::string& game)
      : process_({{"sh", "-c", R"(exec "$0" serve --game "$1" --port 0 --json 2>>log)",
                   build_dir / "bin/arena", game},
                  scratch,
                  true}),
        opening_(process_.read_until("}")) {}

  int port() const { return std::stoi(text_after(opening_, "127.0.0.1:")); }
  Visitor admin() const { return Visitor(port(), text_after(opening_, "#token=")); }
  // Returns the tokens of "team0", "team1" and so on.
  std::vector<std::string> add_teams(int count) const {
    std::vector<std::string> tokens(count);
    for (int team = 0; team < count; ++team) {
      const auto names = fmt::format(R"({{"names":["team{}"]}})", team);
      tokens[team] = text_after(admin().post("api/admin/teams", names), R"("token":")");
    }
    return tokens;
  }
  void kill_it() {
    kill(process_.pid(), SIGKILL);
    process_.wait();
  }

 private:
  test::Process process_;
  std::string opening_;
};

template <class Visit>
std::vector<std::future<void>> crowd_of(int count, Visit visit) {
  std::vector<std::future<void>> crowd;
  crowd.reserve(count);
  for (int index = 0; index < count; ++index)
    crowd.push_back(std::async(std::launch::async, visit, index));
  return crowd;
}

inline void await_good_verdict(Visitor& team, int number) {
  std::string verdict;
  while ((verdict =
              text_after(team.get(fmt::format("api/upload?number={}", number)), R"("verdict":")"))
             .empty())
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  if (verdict != "ok") throw MachineError("an upload was found " + verdict);
}

}  // namespace arena::bench
