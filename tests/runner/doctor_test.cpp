#include <seccomp.h>
#include <sys/prctl.h>

#include "support/desk.hpp"
#include "support/other_systems.hpp"

namespace arena::test {
namespace {

class Doctor : public Desk {
 protected:
  // On a machine where that system call fails.
  Json diagnosis(int call, int error, const std::vector<scmp_arg_cmp>& conditions,
                 int status) const {
    auto doctor = command({"doctor", "--json"});
    doctor.before_exec = [&] {
      for (const char* compiler : {"CXX", "RUSTC"}) setenv(compiler, "/none", 1);
      make_fail(call, error, conditions);
    };
    const auto finished = run(doctor);
    EXPECT_EQ(finished.status, status) << finished.out;
    EXPECT_EQ(Json::parse(finished.out)["ready"], status == 0);
    return Json::parse(finished.out)["layers"];
  }

  static std::string missing(const Json& layers, const std::string& name) {
    EXPECT_EQ(named(layers, name)["ok"], false) << name;
    return named(layers, name)["detail"];
  }
};

TEST_F(Doctor, FindsEachLayerOnThisMachine) {
  const auto layers = json("doctor")["layers"];
  EXPECT_EQ(column(layers, "name"),
            Json({"workers", "seccomp", "landlock", "memory limit", "time limit", "source lines",
                  "room", "compiler's jail", "C", "C++", "Rust", "Python"}));
  EXPECT_THAT(column(layers, "ok"), testing::Each(true));
}

TEST_F(Doctor, TellsAKernelWithoutLandlockFromOneThatHasItTurnedOff) {
  const int call = SCMP_SYS(landlock_create_ruleset);
  const auto without = diagnosis(call, ENOSYS, {}, 0);
  EXPECT_EQ(column(without, "ok"),
            Json({true, true, false, true, true, true, true, true, true, false, false, true}));
  EXPECT_THAT(missing(without, "landlock"),
              AllOf(HasSubstr("CONFIG_SECURITY_LANDLOCK"), Not(HasSubstr("5.13"))));
  EXPECT_THAT(missing(without, "Rust"), HasSubstr("no Rust compiler"));
  EXPECT_THAT(missing(diagnosis(call, EOPNOTSUPP, {}, 0), "landlock"), HasSubstr("lsm="));
  EXPECT_THAT(missing(diagnosis(call, EPERM, {}, 0), "landlock"), HasSubstr("container"));
  // With this personality, the kernel calls itself 2.6.
  EXPECT_THAT(run({.words = Words{"setarch", "--uname-2.6"} + command({"doctor"}).words,
                   .before_exec = without_landlock})
                  .out,
              HasSubstr("It needs Linux 5.13, and this is 2.6"));
}

TEST_F(Doctor, NoticesALayerThatReportsSuccessAndDoesNothing) {
  EXPECT_THAT(missing(diagnosis(SCMP_SYS(landlock_restrict_self), 0, {}, 0), "landlock"),
              HasSubstr("did not deny"));
  const scmp_arg_cmp sets_a_limit{2, SCMP_CMP_NE, 0, 0};
  EXPECT_THAT(missing(diagnosis(SCMP_SYS(prlimit64), 0, {sets_a_limit}, 3), "memory limit"),
              HasSubstr("Nothing stopped it"));
}

TEST_F(Doctor, NamesALimitThatLeavesNoRoomForAGame) {
  const auto finished =
      run({Words{"prlimit", "--nofile=20"} + command({"doctor", "--json"}).words});
  EXPECT_EQ(finished.status, 3);
  EXPECT_THAT(missing(Json::parse(finished.out)["layers"], "room"), HasSubstr("`ulimit -n` is 20"));
}

TEST_F(Doctor, SaysHowToGetSeccomp) {
  const auto layers = diagnosis(SCMP_SYS(prctl), EINVAL, {{0, SCMP_CMP_EQ, PR_SET_SECCOMP, 0}}, 3);
  EXPECT_THAT(missing(layers, "seccomp"), HasSubstr("CONFIG_SECCOMP_FILTER"));
  EXPECT_THAT(missing(layers, "workers"), HasSubstr("seccomp filter"));
}

}  // namespace
}  // namespace arena::test
