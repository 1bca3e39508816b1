#include <rapidcheck/gtest.h>

#include <regex>

#include "base/error.hpp"
#include "base/words.hpp"
#include "features/debug/record_reading.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

using sim::Transcript;

const std::string record_heading_words =
    "arena-record 1 game nim own rules 7 layout 0123456789abcdef setting coins 13 parameter motto "
    "a%20b parameter none % move-time 50ms game-time 2s memory 64MiB work-budget 9 seat 1 "
    "random 1 0 0 ffffffffffffffff ";
const std::string record_step_words =
    "saw 2 - legal 1-3,5 view 00ff move 1 chose 5 saw - 5 move 2 forfeit crash";

class RecordFormat : public Desk {
 protected:
  // With the checksum that the documentation describes.
  std::string sealed(const std::string& words) const {
    const auto sum = run({.words = {"b2sum", "-l", "256"}, .input = words}).out;
    return words + "\nchecksum " + sum.substr(0, 16) + "\n";
  }

  static std::string rewritten(const std::string& text) {
    try {
      return store::text_of(debug::parse_record(text, "r.txt"));
    } catch (const InputError& error) {
      return error.what();
    }
  }

  static std::string replaced(const std::string& text, const char* pattern, const char* by) {
    return std::regex_replace(text, std::regex(pattern), by);
  }

  const std::string words_ = record_heading_words + record_step_words;
};

TEST_F(RecordFormat, EachWordMeansWhatIsDocumented) {
  const auto record = debug::parse_record(sealed(words_), "r.txt");
  EXPECT_EQ(std::tie(record.game, record.shipped, record.rules_version, record.layout),
            std::tuple("nim", false, 7, "0123456789abcdef"));
  EXPECT_EQ(record.game_settings.at(0).value, "13");
  EXPECT_EQ(record.bot_settings.at(0).value, "a b");
  EXPECT_EQ(record.bot_settings.at(1).value, "");
  EXPECT_EQ(record.limits.move_time, std::chrono::milliseconds(50));
  EXPECT_EQ(record.limits.game_time, std::chrono::seconds(2));
  EXPECT_EQ(record.limits.memory, 64U << 20);
  EXPECT_EQ(record.limits.work_budget, 9);
  EXPECT_EQ(record.transcript.seat, 1);
  EXPECT_THAT(record.transcript.stream.words, ElementsAre(1, 0, 0, UINT64_MAX));
  const std::deque<Transcript::Step> steps = {
      sim::Moves::of_seat(0, 2),        Transcript::Legal{{{1, 3}, {5, 5}}},
      Transcript::View{{'\0', '\xFF'}}, Transcript::Asked{},
      sim::Moves::of_seat(1, 5),        Transcript::Asked{}};
  EXPECT_TRUE(record.transcript.steps == steps);
  sim::MoveSequence::Reader choices(record.transcript.choices);
  EXPECT_EQ(choices.take(1)->move, 5);
  EXPECT_FALSE(choices.has_next(0) || choices.has_next(1));
  EXPECT_EQ(record.transcript.forfeit, sim::Verdict::crash);
  EXPECT_FALSE(record.transcript.end);
}

TEST_F(RecordFormat, SurvivesMailAndEditors) {
  const auto text = rewritten(sealed(replaced(words_, "00ff", std::string(400, 'a').c_str())));
  ASSERT_THAT(text, testing::StartsWith("arena-record 1\n"));
  std::string wide = "\xFF\xFE";
  for (const char letter : text) wide += {letter, '\0'};
  for (const auto& saved :
       {wide, "\xEF\xBB\xBF" + replaced(text, "\n", " \r\n"), replaced(text, "\n", " "),
        replaced(text, " ", "\n"), replaced(text, " ", "\xC2\xA0"), replaced(text, "\n", "\n\n>> "),
        "Dear Zoë, your arena-record is below.\n```\n" + text + "```\n",
        text + "+44 20 7946 0000\n"}) {
    EXPECT_EQ(rewritten(saved), text) << saved;
  }
}

TEST_F(RecordFormat, NamesWhatIsWrong) {
  const std::vector<std::array<const char*, 3>> changes = {
      {"arena-record 1", "arena-record 3", "a later release"},
      {"arena-record", "arena-play", "not a record"},
      {"own", "ours", "neither shipped nor own"},
      {"a%20b", "a%2", "two hexadecimal digits"},
      {"seat 1", "seat 2", "no such seat"},
      {"seat 1", "seat 1 of 9", "\"9\" is not a number that can stand here"},
      {"seat 1 ", "", "\"random\" stands where \"seat\" should"},
      {"1 0 0 f+", "0 0 0 0", "all zero"},
      {"1-3,5", "1-3,3", "do not ascend"},
      {"1-3,5", "1-3,", "not a number"},
      {"1-3,5", "0-1048576", "not a number"},
      {"legal 1-3,5 ", "", "no legal moves"},
      {"00ff", "00f", "two hexadecimal digits"},
      {"00ff", "00fg", "two hexadecimal digits"},
      {"move 2", "move 3", "where move 2 should"},
      {"move 2", "move 2 saw 1 1", "\"saw\" is out of place"},
      {"crash", "crush", "no verdict"},
      {"forfeit crash", "end tie 0 0", "no result"},
      {" forfeit crash", "", "\"checksum\" is out of place"}};
  for (const auto& [pattern, by, complaint] : changes) {
    EXPECT_THAT(rewritten(sealed(replaced(words_, pattern, by))),
                AllOf(testing::StartsWith("r.txt:"), HasSubstr(complaint)));
  }
  const auto text = sealed(words_);
  EXPECT_THAT(rewritten(replaced(text, "chose 5", "chose 1")),
              HasSubstr("r.txt:2: the record is damaged: its checksum does not fit"));
  EXPECT_THAT(rewritten(text + text), HasSubstr("r.txt:3: a second record"));
  for (std::size_t size = 0; size + 1 < text.size(); ++size) {
    EXPECT_THAT(rewritten(text.substr(0, size)), testing::StartsWith("r.txt:"));
  }
}

TEST_F(RecordFormat, OneThatIsTooLongIsNotWritten) {
  store::SeatRecord record{"nim"};
  record.transcript.steps.emplace_back(Transcript::View{std::string(16 << 20, 'x')});
  EXPECT_THAT([&] { store::text_of(record); },
              testing::ThrowsMessage<InputError>(HasSubstr("up to 32MiB")));
}

std::string any_record_bytes() {
  return *rc::gen::container<std::string>(rc::gen::resize(100, rc::gen::arbitrary<char>()));
}

sim::Move any_recorded_move(sim::Move least) {
  return *rc::gen::inRange<sim::Move>(least, *rc::gen::element(3, 1 << 20));
}

Transcript any_transcript() {
  Transcript transcript{
      *rc::gen::element(0, 1), 2, {{*rc::gen::nonZero<std::uint64_t>(), 0, 1, ~0ULL}}};
  for (auto turns = *rc::gen::inRange(0, 20); turns > 0; --turns) {
    const auto first = any_recorded_move(0) / 4;
    transcript.steps.emplace_back(
        Transcript::Legal{{{first, 2 * first}, {2 * first + 2, 3 * first + 2}}});
    transcript.steps.emplace_back(Transcript::View{"x" + any_record_bytes()});
    transcript.steps.emplace_back(Transcript::Asked());
    transcript.choices.add(transcript.seat, {any_recorded_move(0)});
    transcript.steps.emplace_back(
        sim::Moves(sim::MovePair(any_recorded_move(-1), any_recorded_move(-1))));
  }
  if (*rc::gen::arbitrary<bool>()) transcript.forfeit = sim::Verdict::illegal_move;
  if (!transcript.forfeit || *rc::gen::arbitrary<bool>()) {
    transcript.end = {*rc::gen::element(sim::Result::loss, sim::Result::draw, sim::Result::win),
                      {*rc::gen::element(INT64_MIN, INT64_MAX), *rc::gen::arbitrary<sim::Score>()}};
  }
  return transcript;
}

RC_GTEST_PROP(RecordProperty, WhatIsWrittenIsReadBackFromLinesThatMailLeavesAlone, ()) {
  store::SeatRecord record{any_record_bytes(), *rc::gen::arbitrary<std::uint32_t>()};
  record.bot_settings = {{any_record_bytes(), any_record_bytes(), ""}};
  record.transcript = any_transcript();
  const auto text = store::text_of(record);
  for (const auto& line : split(text, '\n')) RC_ASSERT(line.size() <= 76U);
  RC_ASSERT(std::ranges::all_of(text, [](char letter) {
    return letter == '\n' || (letter >= ' ' && letter <= '~' && letter != '=');
  }));
  const auto read = debug::parse_record(text, "r.txt");
  RC_ASSERT(read.game == record.game);
  RC_ASSERT(read.rules_version == record.rules_version);
  RC_ASSERT(read.bot_settings.at(0).key == record.bot_settings[0].key);
  RC_ASSERT(read.bot_settings.at(0).value == record.bot_settings[0].value);
  const auto& [seat, seats, stream, steps, choices, readings, end, forfeit] = record.transcript;
  const bool is_same = read.transcript.seat == seat &&
                       std::ranges::equal(read.transcript.stream.words, stream.words) &&
                       read.transcript.steps == steps && read.transcript.choices == choices &&
                       read.transcript.end == end && read.transcript.forfeit == forfeit;
  RC_ASSERT(is_same);
}

}  // namespace
}  // namespace arena::test
