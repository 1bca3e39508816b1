// The steps of a starter's GitHub workflow. `./dev lint` gives its syntax to actionlint.
#include "packaging/installation.hpp"

namespace arena::test {
namespace {

class SlowWorkflow : public Installation {
 protected:
  // Returns the status of each `run` step, in the shell that GitHub uses.
  std::vector<int> statuses_in(const std::string& starter, const std::string& tarball) const {
    Words scripts;
    bool is_in_script = false;
    for (const auto& line : split(contents_of(at(starter) / ".github/workflows/check.yml"), '\n')) {
      is_in_script &= line.starts_with(std::string(10, ' '));
      if (is_in_script) scripts.back() += line + "\n";
      if (line != "        run: |") continue;
      is_in_script = true;
      scripts.emplace_back();
    }
    output_of("rm -rf runner; mkdir runner");
    std::vector<int> statuses;
    for (const auto& script : scripts) {
      statuses.push_back(run({{"env", "RUNNER_TEMP=" + at("runner").string(),
                               "ARENA_URL=file://" + at(tarball).string(), "bash", "-ec", script},
                              at(starter)})
                             .status);
    }
    return statuses;
  }
};

TEST_F(SlowWorkflow, PassesAStarterAndFailsABotWithAnIllegalMove) {
  const auto tarball = package("tarball");
  for (const std::string language : {"c", "cpp", "python", "rust"}) {
    json("new " + language + " --workflow --game connect4 --lang " + language);
    EXPECT_THAT(statuses_in(language, tarball), ElementsAre(0, 0)) << language;
  }
  write("python/bot.py", "def choose(turn): return 7");
  EXPECT_THAT(statuses_in("python", tarball), ElementsAre(1, 1));
}

}  // namespace
}  // namespace arena::test
