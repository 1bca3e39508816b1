// Buildah builds the Containerfile and runs commands in the image. It needs no engine, and its
// base image is a root that debootstrap made.
#include <fmt/format.h>

#include "packaging/debian.hpp"

namespace arena::test {
namespace {

class SlowContainer : public FreshDebian {
 protected:
  // Each command has a namespace of its own, so that no mount outlives it.
  const std::string buildah =
      "TMPDIR=$PWD BUILDAH_ISOLATION=chroot unshare --mount buildah --root $PWD/images "
      "--runroot $PWD/state --storage-driver overlay ";

  void make_base_image() const {
    output_of(buildah + "from --name base scratch; " + buildah + "add base " + layers_of("trixie") +
              " /; " + buildah + "commit --rm base debian:13");
  }

  // Builds an image, and makes a container of the same name from it.
  void build_image(const std::string& name, const std::string& arguments) const {
    const auto ccache = kept_roots() + "/ccache";
    output_of("mkdir -p " + ccache + "; " + buildah + "build --layers --pull-never --volume " +
              ccache + ":/root/.cache/ccache --tag " + name + " " + arguments);
    output_of(buildah + "from --pull-never --name " + name + " " + name);
  }

  // The start of a command with Podman's filter of system calls, and Docker's capabilities.
  std::string command_as(const std::string& user, const std::string& container) const {
    return buildah + "run --cap-add CAP_AUDIT_WRITE,CAP_MKNOD,CAP_NET_RAW,CAP_SYS_CHROOT --user " +
           user + " --volume $PWD/contest:/contest " + container + " ";
  }

  void expect_working_as(const std::string& user, const std::string& container,
                         const Words& languages) const {
    SCOPED_TRACE(user + " in " + container);
    const auto arena = command_as(user, container) + "arena";
    output_of("rm -rf contest arena.toml; mkdir -p contest/entries; ln -s contest/arena.toml .");
    write_paper_bot("contest/entries/paper.c");
    output_of("chown -R " + user + " contest");
    expect_healthy(arena);
    for (const auto& language : languages) {
      output_of(fmt::format("{0} new in_{1} --lang {1}", arena, language));
      EXPECT_THAT(output_of(fmt::format("{} check in_{}/ --game rps", arena, language)),
                  HasSubstr(": ok"));
    }
    expect_contest(arena, {"paper"});
  }
};

TEST_F(SlowContainer, TheImageAndTheDevContainerWorkFromAWindowsCheckout) {
  output_of("git clone -q --config core.autocrlf=true " + git_url() + " clone");
  write("clone/build/CMakeCache.txt", "Another machine left this, and CMake cannot read it.");
  make_base_image();

  build_image("plain", "--file clone/Containerfile clone");
  fs::create_directory(at("contest"));
  // The first line is what Docker's default set of capabilities gives.
  EXPECT_EQ(output_of(command_as("0", "plain") + "grep -E '^(CapEff|Seccomp):' /proc/self/status"),
            "CapEff:\t00000000a80425fb\nSeccomp:\t2\n");
  expect_working_as("0", "plain", {"c", "cpp", "python"});
  expect_working_as("4321:4321", "plain", {"c"});

  const auto folder = at("clone/.devcontainer");
  const auto settings = Json::parse(contents_of(folder / "devcontainer.json")).at("build");
  const auto path = [&](const char* key) {
    return shell_word((folder / settings.at(key)).string());
  };
  std::string arguments = "--file " + path("dockerfile");
  for (const auto& [name, value] : settings.at("args").items()) {
    arguments += " --build-arg " + shell_word(name + "=" + value.get<std::string>());
  }
  build_image("editor", arguments + " " + path("context"));
  expect_working_as("0", "editor", {"rust"});
}

}  // namespace
}  // namespace arena::test
