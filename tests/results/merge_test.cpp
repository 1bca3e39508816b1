#include "support/class_of_three.hpp"

namespace arena::test {
namespace {

class Shards : public ClassOfThree {
 protected:
  // Into 1.db, 2.db and so on. Gives the number of games.
  int play(int index, int count, const std::string& flags = "--seed 1") const {
    const auto name = std::to_string(index);
    return json(line(flags + " --shard " + name + "/" + std::to_string(count) + " --out " + name +
                     ".db"))["games"];
  }

  std::string refusal_to_merge(const std::string& files) const {
    auto message = refusal("merge " + files + " --out cup.db");
    EXPECT_FALSE(fs::exists(at("cup.db")));
    return message;
  }
};

TEST_F(Shards, MergeInAnyOrderToTheResultOfOneRun) {
  bot("entries/broken.so", "abort();");
  auto whole = json(line("--seed 1 --games 6 --out cup.db"));
  whole["games_played_now"] = 0;
  for (const int index : {1, 2, 3}) EXPECT_EQ(play(index, 3, "--seed 1 --games 6"), 6);
  for (const std::string order : {"1.db 2.db 3.db", "3.db 1.db 2.db"}) {
    fs::remove(at("cup.db"));
    EXPECT_EQ(json("merge --out cup.db " + order), whole);
  }
  EXPECT_EQ(json("merge --out cup.db 2.db 3.db 1.db"), whole);
  EXPECT_EQ(json("verify cup.db")["digest"], whole["digest"]);
  EXPECT_EQ(json(line("--games 6 --out cup.db")), whole);
}

using SlowShards = Shards;

TEST_F(SlowShards, MayOutnumberTheGames) {
  fs::remove(at("entries/dov.so"));
  int games = 0;
  for (const int index : {1, 2, 3, 4, 5}) games += play(index, 5);
  EXPECT_EQ(games, 4);
  EXPECT_EQ(json("merge 1.db 2.db 3.db 4.db 5.db --out cup.db")["digest"],
            json(line("--seed 1"))["digest"]);
}

TEST_F(Shards, AgreeWithoutASeedOnOneThatNoEntrantCanWorkOut) {
  const auto digest_without_a_seed = [&] {
    for (const auto& file : words_of("1.db 2.db cup.db")) fs::remove(at(file));
    play(1, 2, "");
    fs::rename(at("entries"), at("elsewhere"));
    play(2, 2, "--bots elsewhere");
    fs::rename(at("elsewhere"), at("entries"));
    json("merge 1.db 2.db --out cup.db");
    return json("verify cup.db")["digest"];
  };
  const auto first = digest_without_a_seed();
  EXPECT_EQ(digest_without_a_seed(), first);
  write("entries/dov.so", contents_of(at("entries/dov.so")) + "padding");
  const auto second = digest_without_a_seed();
  EXPECT_NE(second, first);
  EXPECT_EQ(fs::status(at("results/shards.secret")).permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
  // As for somebody who has all the bots and the configuration, but not this folder.
  fs::remove_all(at("results"));
  EXPECT_NE(digest_without_a_seed(), second);
}

TEST_F(Shards, WithoutTheSameSecretAreToldToUseASeed) {
  json(line("--shard 1/2 --dry-run"));
  EXPECT_FALSE(fs::exists(at("results")));
  play(1, 2, "");
  fs::remove_all(at("results"));
  play(2, 2, "");
  EXPECT_THAT(refusal_to_merge("1.db 2.db"), HasSubstr("the same secret --seed"));
  fs::remove(at("2.db"));
  write("results/shards.secret", "my notes");
  EXPECT_THAT(refusal(line("--shard 2/2 --out 2.db")),
              HasSubstr("not a secret that a shard wrote"));
}

TEST_F(Shards, ThatAreMissingUnfinishedOrThereTwiceAreNamed) {
  play(1, 4);
  play(3, 4);
  EXPECT_THAT(refusal_to_merge("1.db 3.db"), HasSubstr("missing: 2/4, 4/4"));
  EXPECT_THAT(refusal_to_merge("1.db 3.db 1.db"), HasSubstr("both shard 1/4"));
  edit("3.db", "DELETE FROM games WHERE rowid = 1");
  EXPECT_THAT(refusal_to_merge("1.db 3.db"), HasSubstr("not finished: 3/4 in \"3.db\""));
  json(line("--seed 1 --out whole.db"));
  EXPECT_THAT(refusal_to_merge("1.db whole.db"), HasSubstr("\"whole.db\" is not a shard"));
}

TEST_F(Shards, OfDifferentContestsAreRefused) {
  play(1, 2);
  const auto refusal_with = [&](const std::string& flags, int count = 2) {
    fs::remove(at("2.db"));
    play(2, count, "--seed 1 " + flags);
    return refusal_to_merge("1.db 2.db");
  };
  EXPECT_THAT(refusal_with("--seed 2"),
              AllOf(HasSubstr("\"2.db\" is not of the same contest as \"1.db\""),
                    HasSubstr("another seed")));
  EXPECT_THAT(refusal_with("--set gestures=5"), HasSubstr("gestures=5"));
  EXPECT_THAT(refusal_with("--games 2"), HasSubstr("another number of games"));
  EXPECT_THAT(refusal_with("", 3), HasSubstr("one of 3 shards"));
  copy_house_bot("fixed", "entries/dov.so");
  EXPECT_THAT(refusal_with(""), HasSubstr("another build of \"dov\""));
  fs::remove(at("entries/dov.so"));
  EXPECT_THAT(refusal_with(""), HasSubstr("Only one of them has the entrant \"dov\""));
}

TEST_F(Shards, AreNotMergedOverAnotherFile) {
  play(1, 1);
  json(line("--seed 2 --out other.db"));
  for (const auto& file : words_of("1.db other.db entries/bea.so")) {
    const auto before = contents_of(at(file));
    EXPECT_THAT(refusal("merge 1.db --out " + file), HasSubstr("left as it is"));
    EXPECT_TRUE(contents_of(at(file)) == before);
  }
}

TEST_F(Shards, PlayTheFirstStageAndTheMergedFileGoesOn) {
  write("arena.toml", "[[stage]]\nformat = 'round-robin'\n[[stage]]\nformat = 'knockout'");
  EXPECT_EQ(play(1, 2) + play(2, 2), 12);
  EXPECT_THAT(arena("merge 1.db 2.db --out cup.db").err, HasSubstr("more to play"));
  EXPECT_EQ(json(line("--out cup.db"))["digest"], json(line("--seed 1"))["digest"]);
}

TEST_F(Shards, BadOnesAreRefused) {
  for (const auto& shard : words_of("0/2 3/2 1/0 2 a/b 1/2/3 1/10001")) {
    EXPECT_THAT(refusal(line("--shard " + shard)), HasSubstr("--shard")) << shard;
  }
  EXPECT_THAT(refusal(line("--shard 1/2 --format swiss")), HasSubstr("cannot be split"));
  play(1, 2);
  EXPECT_THAT(refusal(line("--shard 2/2 --out 1.db")), HasSubstr("It is a shard 1/2"));
  EXPECT_THAT(refusal("merge 1.db"), HasSubstr("--out"));
}

}  // namespace
}  // namespace arena::test
