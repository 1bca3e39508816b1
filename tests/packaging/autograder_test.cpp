// The zip of `arena autograder`, run as Gradescope runs it: unpacked in /autograder/source, set up
// once as root, and then run with a student's files in /autograder/submission.
#include "packaging/debian.hpp"

namespace arena::test {
namespace {

class SlowAutograder : public FreshDebian {
 protected:
  // The teacher has a house bot of their own. Neither the class nor the seed may get into the zip.
  void write_autograder(const std::string& prefix, const std::string& own_bot) const {
    write("course/arena.toml", R"(seed = "secret-seed"
        game = {name = "rps", rounds = 10}
        bots = {folder = "entries", house = ["fixed:move=rock", ")" +
                                   own_bot + R"("]}
        [rubric]
        check = 10
        [[rubric.goal]]
        against = "fixed"
        wins = "100%"
        points = 30
        [[rubric.goal]]
        against = "paper"
        wins = "100%"
        points = 20)");
    write("course/entries/classmate.py", "def choose(turn): return 0");
    write("scissors.py", "import decimal, random\ndef choose(turn): return 2");
    write_paper_bot("course/own/paper.c");
    compile("course/own/paper.so", contents_of(at("course/own/paper.c")));
    output_of(prefix + "/bin/arena autograder course --out autograder.zip");
    output_of("unzip -q autograder.zip -d source");
    EXPECT_EQ(output_of("grep -rl 'secret-seed\\|classmate' source/contest || true"), "");
  }

  void set_up(const std::string& inside) const {
    output_of(inside +
              "sh -ec 'mkdir /autograder; cp -r source /autograder; cp source/run_autograder "
              "/autograder; "
              "bash /autograder/source/setup.sh'");
  }

  Json results_for(const std::string& inside, const std::string& file) const {
    return Json::parse(output_of(
        inside +
        "sh -ec 'cd /autograder; rm -rf submission results; mkdir submission results; cp /desk/" +
        file + " submission; ./run_autograder >&2; cat results/results.json'"));
  }

  const std::string offline_ = "unshare --net ";
  const std::string this_release_ = "$(. /etc/os-release; echo $VERSION_CODENAME)";
};

TEST_F(SlowAutograder, InstallsInABareRootWithoutANetwork) {
  output_of("mkdir unpacked; tar -C unpacked --strip-components=1 -xf " + package("tarball"));
  write_autograder("unpacked", "own/paper.so");
  const auto inside = command_in(this_release_) + offline_;
  set_up(inside);
  EXPECT_EQ(results_for(inside, "course/own/paper.so")["score"], 40);
  // Neither a compiler nor Python could be fetched, and that is not the student's fault.
  for (const auto* source : {"course/own/paper.c", "scissors.py"})
    EXPECT_THAT(results_for(inside, source)["output"].get<std::string>(),
                HasSubstr("not your mark"));
}

// Bullseye's C library is older than this machine's, as that of Gradescope's Ubuntu may be.
TEST_F(SlowAutograder, TakesTheLanguagesFromAptAndRunsOnOlderAndNewerSystems) {
  output_of("dpkg-deb -x " + package("deb") + " unpacked");
  write_autograder("unpacked/usr", "own/paper.c");
  for (const std::string release : {"bullseye", "trixie"}) {
    output_of("rm -rf .root");
    const auto inside = command_in(release);
    set_up(inside);
    EXPECT_EQ(results_for(inside + offline_, "course/own/paper.c")["score"], 40) << release;
    EXPECT_EQ(results_for(inside + offline_, "scissors.py")["score"], 30) << release;
  }
}

}  // namespace
}  // namespace arena::test
