#include <sys/stat.h>

#include "support/desk.hpp"

namespace arena::test {
namespace {

using namespace std::string_literals;

class Entrants : public Desk {
 protected:
  Json contest() const { return json("run --bots entries --game rps:rounds=5 --games 2"); }

  static Words sorted_names(const Json& list) {
    auto names = column(list, "name").get<Words>();
    std::ranges::sort(names);
    return names;
  }
};

TEST_F(Entrants, FilesThatAreNoLibrariesAreRejectedAsWhatTheyAreAndTheRestPlay) {
  copy_house_bot("random", "entries/ann.so");
  copy_house_bot("markov", "entries/bob.so");
  auto foreign = contents_of(at("entries/ann.so"));
  foreign[18] = '\xF3';  // e_machine: RISC-V
  write("entries/foreign.so", foreign);
  write("entries/windows.dll", "MZ\x90\0\x03\0\0\0"s + std::string(200, '\0'));
  write("entries/mac.so", "\xCF\xFA\xED\xFE\x0C\0\0\x01"s + std::string(200, '\0'));
  write("entries/text.so", "MZ is how this text starts\n");
  write("entries/empty.so", "");
  write("entries/zip.so", "PK\x03\x04\x14\0"s);
  write("entries/huge.so", "");
  fs::resize_file(at("entries/huge.so"), 257 << 20);
  ASSERT_EQ(mkfifo(at("entries/pipe.so").c_str(), 0600), 0);
  fs::create_symlink("nowhere", at("entries/link.so"));

  const auto result = contest();
  EXPECT_THAT(sorted_names(result["standings"]), ElementsAre("ann", "bob"));
  EXPECT_EQ(result["games"], 2);
  const std::map<std::string, std::string> expected = {{"foreign", "another architecture, RISC-V"},
                                                       {"windows", "Windows"},
                                                       {"mac", "macOS"},
                                                       {"text", "a text file"},
                                                       {"empty", "an empty file"},
                                                       {"zip", "archive"},
                                                       {"huge", "limit of 256MiB"},
                                                       {"pipe", "a pipe"},
                                                       {"link", "cannot be read"}};
  EXPECT_EQ(result["rejected"].size(), expected.size());
  for (const auto& [name, words] : expected) {
    EXPECT_EQ(named(result["rejected"], name)["verdict"], "unloadable");
    EXPECT_THAT(named(result["rejected"], name)["detail"].get<std::string>(), HasSubstr(words));
  }
}

TEST_F(Entrants, NamesMayHoldSpacesQuotesAndAnyScript) {
  Words names = {"O'Neil \"the rock\"",
                 "a:b=c,d",
                 "x'); DROP TABLE games;--",
                 "v1.2",
                 "Ωmega",
                 "张三",
                 "🤖 {}%s"};
  for (const auto& name : names) copy_house_bot("random", "entries/" + name + ".so");
  copy_house_bot("random", "entries/Zoe\u0308.so");  // as macOS spells it
  copy_house_bot("random", "entries/caf\xE9.so");    // Latin-1
  names.insert(names.end(), {"Zoë", "caf\\xE9"});
  std::ranges::sort(names);
  EXPECT_EQ(sorted_names(contest()["standings"]), names);
  EXPECT_EQ(json("check entries/a:b=c,d.so --game nim")["bots"][0]["name"], "a:b=c,d");
}

TEST_F(Entrants, AFolderThatHoldsALibraryIsAnEntrantAndClutterIsNot) {
  copy_house_bot("random", "entries/team 1.0/build/libbot.so");
  copy_house_bot("random", "entries/solo.SO");
  for (const char* clutter :
       {"team 1.0/bot.c", "team 1.0/bot.dll", "team 1.0/__MACOSX/libbot.so", "team 1.0/._libbot.so",
        "solo.c", "solo.dll", "README.md", ".hidden.so", "__MACOSX/x.so", ".git/config"}) {
    write("entries"s + "/" + clutter, "clutter");
  }
  const auto result = contest();
  EXPECT_THAT(sorted_names(result["standings"]), ElementsAre("solo", "team 1.0"));
  EXPECT_EQ(result["rejected"], Json::array());
  EXPECT_EQ(json({"check", "entries/team 1.0/", "--game", "nim"})["bots"][0]["name"], "team 1.0");
}

TEST_F(Entrants, AFolderWithNoLibraryOrWithSeveralIsRejected) {
  write("entries/none/notes.txt", "");
  copy_house_bot("random", "entries/two/old.so");
  copy_house_bot("markov", "entries/two/new.so");
  const auto rejected = contest()["rejected"];
  EXPECT_THAT(named(rejected, "none")["detail"].get<std::string>(), HasSubstr("holds no library"));
  EXPECT_THAT(named(rejected, "two")["detail"].get<std::string>(),
              HasSubstr(R"("new.so", "old.so")"));
}

TEST_F(Entrants, TheArenasOwnResultsFolderIsNone) {
  copy_house_bot("random", "ann.so");
  json("run --bots . --game nim");
  EXPECT_EQ(json("run --bots . --game nim")["rejected"], Json::array());
}

TEST_F(Entrants, AMissingOrEmptyFolderIsBadInput) {
  EXPECT_THAT(refusal("run --bots entries --game rps"), HasSubstr("\"entries\" cannot be read"));
  fs::create_directory(at("entries"));
  EXPECT_THAT(refusal("run --bots entries --game rps"), HasSubstr("no entrants"));
}

}  // namespace
}  // namespace arena::test
