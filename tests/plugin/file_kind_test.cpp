#include "engine/plugin/file_kind.hpp"

#include <rapidcheck.h>

#include "engine/plugin/elf_file.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

// Files for other systems are made by a real cross-compiler where it needs no foreign linker.
class FileKind : public Desk {
 protected:
  std::string kind_of_build(const std::string& compiler) const {
    write("main.c", "int main(void) { return 0; }");
    const auto built = run({words_of(compiler + " main.c -o built"), at(".")});
    EXPECT_EQ(built.status, 0) << built.err;
    return plugin::why_not_a_library(contents_of(at("built"))).value_or("a library");
  }
};

TEST_F(FileKind, NamesWhatACompilerMade) {
  EXPECT_EQ(kind_of_build("cc -shared -fPIC -s"), "a library");
  EXPECT_THAT(kind_of_build("cc -c"), HasSubstr("an object file"));
  EXPECT_THAT(kind_of_build("cc -pie -fPIE"), HasSubstr("an executable program"));
  EXPECT_THAT(kind_of_build("cc -no-pie"), HasSubstr("an executable program"));
  EXPECT_THAT(kind_of_build("clang -c --target=arm64-apple-macos11"), HasSubstr("a macOS binary"));
  EXPECT_THAT(kind_of_build("clang -c --target=riscv64-linux-gnu"),
              HasSubstr("another architecture, RISC-V"));
  EXPECT_THAT(kind_of_build("clang -c --target=i386-linux-gnu"), HasSubstr("32-bit x86"));
  EXPECT_THAT(kind_of_build("clang -c --target=s390x-linux-gnu"), HasSubstr("IBM Z"));
  EXPECT_THAT(kind_of_build("clang -c --target=wasm32"), HasSubstr("WebAssembly"));
}

TEST_F(FileKind, SeesThatALibraryIsCutShort) {
  const auto whole = contents_of(shipped_dir / "bots/random.so");
  for (const std::size_t size : {4, 63, 100, 5000}) {
    EXPECT_THAT(plugin::why_not_a_library(whole.substr(0, size)).value_or(""),
                HasSubstr("cut short"))
        << size;
  }
}

TEST_F(FileKind, SurvivesAnyDamageToTheHeaders) {
  const auto whole = contents_of(shipped_dir / "bots/random.so");
  EXPECT_TRUE(rc::check([&](const std::vector<std::pair<std::uint8_t, char>>& damage) {
    auto bytes = whole;
    for (const auto& [at, byte] : damage) bytes[at] = byte;
    RC_ASSERT(plugin::find_spare_dynamic_tag(bytes).value_or(0) < bytes.size());
    const auto reason = plugin::why_not_a_library(bytes);
    RC_ASSERT((reason ? reason->starts_with("It is a") : bytes.starts_with("\177ELF")));
  }));
}

}  // namespace
}  // namespace arena::test
