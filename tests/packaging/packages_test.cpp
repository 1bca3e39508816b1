#include "packaging/installation.hpp"

namespace arena::test {
namespace {

using Packages = Installation;

TEST_F(Packages, AnInstallationWorksAfterItIsMoved) {
  install("first");
  fs::rename(at("first"), at("moved here"));
  expect_working("moved here");
  // Nothing leads back to where it came from, and all users can read it.
  EXPECT_EQ(output_of(R"(grep -rIlF -e "$BUILD" -e "$SOURCE/" -e "$PWD" 'moved here' || true
                         find 'moved here'/* ! -perm -o=r -o -perm -u=x ! -perm -o=x)"),
            "");
  fs::create_symlink(at("moved here/bin/arena"), at("link"));
  EXPECT_THAT(output_of("./link list"), HasSubstr("markov"));
}

TEST_F(Packages, TheDebInstallsWorksAndLeavesNothingBehind) {
  // dpkg checks the dependencies against a copy of this machine's records.
  output_of("mkdir -p root records/updates; cp /var/lib/dpkg/status records");
  const std::string dpkg =
      "PATH=$PATH:/usr/sbin dpkg --force-not-root --admindir=$PWD/records --instdir=$PWD/root "
      "--log=/dev/null --path-include='*' ";
  const auto deb = package("deb");
  output_of(dpkg + "--install " + deb);
  expect_working("root/usr");
  EXPECT_TRUE(fs::exists(at("root/usr/share/zsh/vendor-completions/_arena")));
  EXPECT_THAT(output_of("dpkg-deb --field " + deb + " Depends Recommends"),
              AllOf(HasSubstr("libseccomp2"), HasSubstr("libdw1"), HasSubstr("g++")));
  output_of(dpkg + "--purge arena");
  EXPECT_EQ(output_of("find . -path './root/*' ! -type d"), "");
}

using SlowPackages = Packages;

TEST_F(SlowPackages, TheTarballBringsItsLibrariesAndTheirLicences) {
  unpack_tarball("un packed");
  expect_working("un packed");

  // What the loader really takes from the machine, in the program and in all that it starts.
  const auto from_machine = output_of(R"(
      export CC=/none CXX=/none RUSTC=/none PYTHON=/none
      strace -f -qq -z -e trace=openat -o opened 'un packed/bin/arena' doctor >/dev/null
      grep -oP '"(/usr)?/lib[^"]*/\Klib[^"/]*(?=\.so)' opened | sort -u)");
  const auto runtimes =
      words_of("libc libdl libgcc_s libm libmvec libpthread librt libstdc++ libutil");
  EXPECT_THAT(words_of(from_machine),
              AllOf(testing::Contains("libc"), testing::IsSubsetOf(runtimes)));
  EXPECT_THAT(output_of("cat 'un packed'/share/doc/arena/third-party/libsodium*"),
              HasSubstr("Frank Denis"));

  // The bundled libraries are the host's, and a bot still cannot have them.
  compile("needy.so", R"(#include <arena/bot.h>
                       int sodium_init(void);
                       static arena_move choose(void *self, arena_turn *turn) { return sodium_init(); }
                       ARENA_BOT(.games = "rps", .choose = choose))",
          {"-lsodium"});
  EXPECT_THAT(output_of("! 'un packed/bin/arena' check needy.so --game rps"),
              AllOf(HasSubstr("unloadable"), HasSubstr("libsodium")));
}

TEST_F(SlowPackages, LintianHasNoComplaint) {
  EXPECT_EQ(output_of("lintian --fail-on error,warning " + package("deb")), "");
}

TEST_F(SlowPackages, ACloneBuildsAndInstallsWithPlainCMake) {
  output_of("git clone -q " + git_url() + R"( clone
             cmake -S clone -B clone/b
             cmake --build clone/b --parallel $(nproc)
             cmake --install clone/b --prefix installed
             rm -rf clone)");
  expect_working("installed");
}

}  // namespace
}  // namespace arena::test
