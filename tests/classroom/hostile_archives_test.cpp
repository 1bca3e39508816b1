#include "support/class_desk.hpp"

namespace arena::test {
namespace {

class HostileArchives : public ClassDesk {
 protected:
  HostileArchives() { write("secret.c", scissors_); }

  // Returns Bob's problem, and checks that the classmates before and after him are not affected.
  std::string refusal_of(std::vector<Packed> bobs, const std::string& extension = ".zip") const {
    bobs.insert(bobs.begin(), {"ann/bot.c", rock_});
    bobs.push_back({"cem/bot.c", paper_});
    fs::remove_all(at("entries"));
    const auto taken = intake(bobs, "", extension);
    EXPECT_EQ(column(taken["entries"], "name"), Json({"ann", "cem"}));
    EXPECT_EQ(bot_of("ann") + bot_of("cem"), rock_ + paper_);
    EXPECT_EQ(contents_of(at("secret.c")), scissors_);
    EXPECT_EQ(column(taken["problems"], "kind"), Json({"refused"}));
    return taken["problems"].at(0)["detail"];
  }

  std::string nested(int depth) const {
    return packed(".zip",
                  {depth == 1 ? Packed{"bot.c", rock_} : Packed{"inner.zip", nested(depth - 1)}});
  }
};

TEST_F(HostileArchives, APathCannotLeaveItsEntry) {
  for (const auto& path :
       Words{"../../secret.c", "../ann/bot.c", "..\\..\\secret.c", at("secret.c")}) {
    EXPECT_THAT(refusal_of({{"bob.zip", packed(".zip", {{"bot.c", rock_}, {path, rock_}})}}),
                HasSubstr("leads out"))
        << path;
  }
  for (const auto& path :
       Words{"bob/../../secret.c", "bob/../ann/bot.c", "../secret.c", at("secret.c")}) {
    EXPECT_THAT(refusal_of({{path, rock_}}, ".tar"), HasSubstr("leads out")) << path;
  }
}

TEST_F(HostileArchives, ALinkIsNeverFollowed) {
  const Packed link{"bob/bot.c", at("secret.c"), Packed::Kind::symbolic_link};
  EXPECT_THAT(refusal_of({link}), HasSubstr("link"));
  EXPECT_THAT(refusal_of({{"bob/bot.c", "ann/bot.c", Packed::Kind::hard_link}}, ".tar"),
              HasSubstr("link"));
  EXPECT_THAT(
      refusal_of({{"bob/up", at(""), Packed::Kind::symbolic_link}, {"bob/up/secret.c", rock_}},
                 ".tar"),
      HasSubstr("link"));
  write("folder/ann.c", rock_);
  fs::create_symlink(at("secret.c"), at("folder/bob.c"));
  const auto taken = json("intake folder --into other");
  EXPECT_EQ(column(taken["entries"], "name"), Json({"ann"}));
  EXPECT_EQ(column(taken["problems"], "kind"), Json({"refused"}));
}

TEST_F(HostileArchives, DepthIsLimited) {
  EXPECT_THAT(refusal_of({{"bob.zip", nested(5)}}), HasSubstr("4 archives inside each other"));
  EXPECT_THAT(intake({{"ann/bot.c", rock_}, {"bob.zip", nested(4)}})["problems"], IsEmpty());
}

TEST_F(HostileArchives, CountsAreLimited) {
  std::vector<Packed> files;
  for (int number = 0; number <= 10'000; ++number)
    files.push_back({"bob/" + std::to_string(number)});
  EXPECT_THAT(refusal_of({{"bob.tar", packed(".tar", files)}}), HasSubstr("10,000 files"));
  files.resize(51);
  for (auto& file : files) file = {file.path + ".zip", nested(1)};
  EXPECT_THAT(refusal_of(files), HasSubstr("50 archives"));
  EXPECT_THAT(refusal_of({{"bob/" + std::string(1100, 'a') + ".c", rock_}}),
              HasSubstr("1,024 bytes in a path"));
  EXPECT_THAT(refusal_of({{"bob/" + std::string(300, 'a') + ".c", rock_}}),
              HasSubstr("cannot be written"));
}

TEST_F(HostileArchives, SizeIsLimitedWhateverTheArchiveClaims) {
  const auto bomb = packed(".zip", {{"bot.c", std::string(40 << 20, ' ')}});
  EXPECT_THAT(refusal_of({{"bob.zip", bomb}}), HasSubstr("in a source"));
  // The size stands in the member's own header, and again in the zip's last part.
  const auto claiming = [](std::string zip, const std::string& size) {
    return zip.replace(zip.rfind("PK\1\2") + 24, 4, size).replace(22, 4, size);
  };
  EXPECT_THAT(refusal_of({{"bob.zip", claiming(bomb, std::string("\1\0\0\0", 4))}}),
              HasSubstr("Nothing was taken"));
  EXPECT_THAT(
      refusal_of({{"bob.zip", claiming(packed(".zip", {{"data", "x"}}), "\xF0\xFF\xFF\x7F")}}),
      HasSubstr("1GiB when unpacked"));
}

TEST_F(HostileArchives, ADamagedOrLockedOneCostsOnlyItsStudent) {
  auto zip = packed(".zip", {{"bot.c", rock_}}, "zip:compression=store");
  EXPECT_THAT(refusal_of({{"bob.zip", zip.substr(0, zip.size() / 2)}}),
              HasSubstr("cannot be unpacked"));
  zip[zip.find("return")] = 'R';
  EXPECT_THAT(refusal_of({{"bob.zip", zip}}), HasSubstr("cannot be unpacked"));
  EXPECT_THAT(
      refusal_of({{"bob.zip", packed(".zip", {{"bot.c", rock_}}, "zip:encryption=zipcrypt")}}),
      HasSubstr("password"));
}

TEST_F(HostileArchives, ANameCannotControlATerminal) {
  write("class.zip", packed(".zip", {{"ann\x1B[2J.c", rock_}, {"bob/\x1B[2J.pdf", "%PDF"}}));
  const auto printed = arena("intake class.zip --into entries");
  EXPECT_THAT(printed.out + printed.err,
              AllOf(HasSubstr("ann"), HasSubstr("no-source"), Not(HasSubstr("\x1B"))));
}

}  // namespace
}  // namespace arena::test
