// A folder of repositories as `gh classroom clone student-repos` leaves it, with GitHub Classroom's
// roster. Everybody in it is made up.
#include "base/words.hpp"
#include "support/class_desk.hpp"

namespace arena::test {
namespace {

class Repositories : public ClassDesk {
 protected:
  Repositories() {
    write("classroom.csv",
          "\"identifier\",\"github_username\",\"github_id\",\"name\"\n"
          "\"1041\",\"ann-a\",\"90001\",\"Ann Arbor\"\n\"1042\",\"Bob99\",\"90002\",\"\"\n"
          "\"1043\",\"cem\",\"90003\",\"Cem\"\n");
    write("roster.csv", "Student,ID,Bot\nAnn Arbor,1041,\nBob Baker,1042,\nCem Cetin,1043,\n");
    configure(house_, "[rubric]\n" + deadline_);
    commit("ann-a", "10 12:00:00", "bot.c", rock_);
    on_time_ = commit("ann-a", "14 22:59:59", "bot.c", paper_);
    commit("ann-a", "14 23:00:00", "bot.c", scissors_);
    commit("Bob99", "12 12:00:00", "bot.c", rock_);
    commit("Bob99", "16 12:00:00", "report.md", "Late, but no part of the bot.");
  }

  std::string git(const std::string& login, const Words& words,
                  const std::string& time = "01 00:00:00") const {
    const auto finished = run({Words{"env", "GIT_CONFIG_GLOBAL=/dev/null",
                                     "GIT_COMMITTER_DATE=2027-03-" + time + " +0000", "git", "-c",
                                     "user.name=Made up", "-c", "user.email=a@made-up.invalid"} +
                                   words,
                               at("repos/rps-bot-" + login)});
    EXPECT_EQ(finished.status, 0) << finished.err;
    return std::string(trimmed(finished.out));
  }

  std::string commit(const std::string& login, const std::string& time, const std::string& file,
                     const std::string& text) const {
    write("repos/rps-bot-" + login + "/" + file, text);
    git(login, {"init", "-q", "-b", "main"});
    git(login, {"add", file});
    git(login, {"commit", "-qm", "Work"}, time);
    return git(login, {"rev-parse", "HEAD"});
  }

  Json take_in() const { return json("intake repos --into entries --roster classroom.csv"); }

  Json marks() const {
    take_in();
    json("run --games 4 --out class.db");
    return column(graded()["marks"], "mark");
  }

  const std::string house_ = "\"fixed:move=rock\"";
  const std::string deadline_ = "deadline = '2027-03-14 23:59 +01:00'\n";
  std::string on_time_;
};

TEST_F(Repositories, TheLastCommitBeforeTheDeadlineCountsAndTheCloneStaysAsItIs) {
  write("repos/rps-bot-Bob99/bot.c", paper_);
  const auto taken = take_in();
  EXPECT_EQ(taken["system"], "github");
  EXPECT_EQ(named(taken["entries"], "rps-bot-ann-a")["commit"], on_time_);
  EXPECT_THAT(column(taken["entries"], "late"), ElementsAre(false, false));
  EXPECT_EQ(bot_of("rps-bot-ann-a"), paper_);
  EXPECT_EQ(bot_of("rps-bot-Bob99"), rock_);
  EXPECT_EQ(contents_of(at("repos/rps-bot-ann-a/bot.c")), scissors_);
  // The gradebook knows only the school's IDs.
  EXPECT_EQ(marks(), Json({100, 40, 0}));
  EXPECT_THAT(feedback_of(graded(), "1041"), HasSubstr(on_time_));
}

TEST_F(Repositories, AnExtensionOrAnotherPolicyChoosesAnotherCommit) {
  commit("cem", "16 12:00:00", "bot.c", paper_);
  const std::string rubric = "[rubric]\nlate_penalty_per_day = 10\n" + deadline_;
  configure(house_, rubric);
  EXPECT_EQ(marks(), Json({100, 40, 80}));
  configure(house_, rubric + "counts = 'last'");
  EXPECT_EQ(marks(), Json({30, 40, 80}));
  write("decisions.toml", "[[decision]]\nstudent = ['1041', 'cem']\nextension = '1 day'");
  configure(house_, rubric);
  EXPECT_EQ(marks(), Json({40, 40, 90}));
  configure(house_, rubric + "counts = 'best'");
  EXPECT_EQ(marks(), Json({100, 40, 90}));
}

TEST_F(Repositories, AStudentWhoHasLinkedNoAccountIsNamed) {
  write("classroom.csv", contents_of(at("classroom.csv")) + R"("1044","","","")");
  EXPECT_THAT(arena("intake repos --into entries --roster classroom.csv").err,
              HasSubstr(R"("1044" in line 5)"));
}

TEST_F(Repositories, TheGroupsOfTheRosterAreTeams) {
  write("classroom.csv",
        "identifier,github_username,github_id,name,group_name\n1041,ann-a,90001,,Red Team\n"
        "1042,Bob99,90002,,blue\n1043,cem,90003,,Red Team\n");
  fs::rename(at("repos/rps-bot-ann-a"), at("repos/rps-bot-red-team"));
  fs::rename(at("repos/rps-bot-Bob99"), at("repos/rps-bot-blue"));
  EXPECT_EQ(marks(), Json({100, 40, 100}));
}

TEST_F(Repositories, WorkOnABranchCountsFromWhenItWasMerged) {
  git("Bob99", {"switch", "-qc", "side", "HEAD~"});
  commit("Bob99", "13 12:00:00", "bot.c", paper_);
  git("Bob99", {"switch", "-q", "main"});
  git("Bob99", {"merge", "-qm", "Merge", "side"}, "17 12:00:00");
  take_in();
  EXPECT_EQ(bot_of("rps-bot-Bob99"), rock_);
}

TEST_F(Repositories, OneThatIsEmptyDamagedOrShallowIsOnlyItsStudentsProblem) {
  fs::create_directory(at("repos/rps-bot-cem"));
  git("cem", {"init", "-q"});
  write("repos/rps-bot-Bob99/.git/shallow", git("Bob99", {"rev-parse", "HEAD"}) + "\n");
  const auto taken = take_in();
  EXPECT_EQ(column(taken["entries"], "name"), Json({"rps-bot-ann-a"}));
  EXPECT_EQ(column(taken["problems"], "kind"), Json({"refused", "no-source"}));
  EXPECT_THAT(taken["problems"][0]["detail"].get<std::string>(), HasSubstr("Clone all of it"));
  fs::remove_all(at("repos/rps-bot-Bob99/.git/objects"));
  EXPECT_EQ(take_in()["problems"][0]["kind"], "refused");
}

TEST_F(Repositories, NothingOfAStudentsRunsAndNoLinkIsFollowed) {
  write("repos/rps-bot-cem/.gitattributes", "* filter=own diff=own");
  write("secret.c", paper_);
  fs::create_symlink(at("secret.c"), at("repos/rps-bot-cem/bot.c"));
  git("cem", {"init", "-q"});
  git("cem", {"add", "."});
  git("cem", {"commit", "-qm", "Work"});
  for (const auto* key : {"filter.own.smudge", "diff.own.textconv", "core.fsmonitor", "core.pager"})
    git("cem", {"config", key, "touch " + shell_word(at("has-run").string())});
  EXPECT_EQ(column(take_in()["problems"], "kind"), Json({"refused"}));
  EXPECT_FALSE(fs::exists(at("has-run")));
}

TEST_F(Repositories, TheDeadlineMustBeClear) {
  const auto with_deadline = [](const std::string& moment) {
    return words_of("intake repos --into entries --deadline") + Words{moment};
  };
  EXPECT_THAT(refusal(with_deadline("2027-03-14 23:59")), HasSubstr("no time zone"));
  EXPECT_THAT(refusal(with_deadline("14/03/2027")), HasSubstr("is no date"));
  EXPECT_THAT(refusal(with_deadline("2027-03-14 23:59 Z")), HasSubstr("has another one"));
  EXPECT_FALSE(fs::exists(at("entries")));
  fs::remove(at("arena.toml"));
  EXPECT_THAT(arena("intake repos --into entries").err, HasSubstr("give --deadline"));
  EXPECT_EQ(bot_of("rps-bot-ann-a"), scissors_);
  json(with_deadline("2027-03-14T17:59:59-05:00"));
  EXPECT_EQ(bot_of("rps-bot-ann-a"), paper_);
}

}  // namespace
}  // namespace arena::test
