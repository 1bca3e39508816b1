#include <rapidcheck.h>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/saved_text.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

using namespace std::string_literals;

TEST(SavedText, IsTheSameInEveryEncodingAndLineEnding) {
  for (const auto& bytes :
       {"a\né😀"s, "\xEF\xBB\xBF\x61\r\né😀"s, "a\ré😀"s,
        "\xFF\xFE\x61\0\r\0\n\0\xE9\0\x3D\xD8\x00\xDE"s, "\xFE\xFF\0a\0\n\0\xE9\xD8\x3D\xDE\x00"s,
        "a\0\n\0\xE9\0\x3D\xD8\x00\xDE"s}) {
    EXPECT_EQ(decode_saved_text(bytes, "file"), "a\né😀");
  }
}

std::string saved_as(const std::string& encoding, const std::string& text) {
  return run({.words = {"iconv", "-f", "UTF-8", "-t", encoding}, .input = text}).out;
}

TEST(SavedText, IsDecodedAndEncodedAsIconvDoes) {
  const std::string western = "ID,Name,Bot\r\n007,\"Núñez, Zoë\",\r\n8,O’Neil,\n";
  const std::string chinese = "// 出能赢对手上一步的手势\nint move = 1;  // 石头剪刀布\n";
  for (const auto& [encoding, text] : std::vector<std::pair<std::string, std::string>>{
           {"WINDOWS-1252", western},
           {"WINDOWS-1252", "id,name,bot\n007,Müller,\n8,Al,\n"},
           {"WINDOWS-1252", "// Größe\nint size = 1;\n"},
           {"GBK", chinese},
           {"WINDOWS-1252", "1,é,2"},
           {"WINDOWS-1252", "// ação, Ångström, “quoted” – it’s 5 €\n"},
           {"GBK", "作业/机器人.c"},
           {"GBK", "Name,ID\r\n\"张, 伟\",007\r\n"},
           {"GBK", "x = 1; // 第i次出拳\n"},
           {"GBK", "Name,ID,Bot\r\n张三,007,\r\n"},
           {"UTF-8", "\uFEFF" + western},
           {"UTF-16LE", "\uFEFF" + chinese},
           {"UTF-16BE", "ID,Name,Bot\n007,Ann,\n"},
           {"UTF-16LE", "int x;\n"},
           {"UTF-32LE", "\uFEFF" + western}}) {
    const auto bytes = saved_as(encoding, text);
    const auto decoded = decode_text(bytes);
    EXPECT_EQ(decoded.text, text) << encoding;
    EXPECT_EQ(encode_text(text, decoded.encoding), bytes) << encoding;
  }
}

TEST(SavedText, ALineFromAWesternFileMayBePastedIntoUtf8) {
  EXPECT_EQ(decode_text("石头\ncaf\xE9\n").text, "石头\ncafé\n");
}

TEST(SavedText, ValidUtf8IsNeverTakenForAnotherEncoding) {
  const auto word = rc::gen::element<std::string>("the ", "and ", "of the ", "thing ", "é", "布",
                                                  "😀", "1,", "\r\n", "\x1B(B", "\x1B$B", "@");
  EXPECT_TRUE(rc::check([&] {
    const auto text = joined(*rc::gen::container<Words>(word), "");
    RC_ASSERT(decode_text(text).text == text);
  }));
  EXPECT_EQ(decode_text("the name of the thing is café").encoding, "UTF-8");
}

TEST(SavedText, ThatIsDamagedOrInALegacyEncodingIsRefusedAtItsLine) {
  for (const auto& bytes :
       {"a\ncaf\xE9"s, "abcd\n\0"s, "\xFF\xFE\n\0\x3D\xD8\x61\0"s, "\xFF\xFE\n\0a"s}) {
    EXPECT_THAT([&] { decode_saved_text(bytes, "file"); },
                testing::ThrowsMessage<InputError>(testing::StartsWith("file:2: ")));
  }
}

TEST(Unicode, EscapesWhatCouldControlATerminal) {
  EXPECT_EQ(printable("a\x1b[2J\n\u009B\xFF é"), R"(a\x1B[2J\x0A\u009B\xFF é)");
  EXPECT_EQ(printable(std::string{"\xE2\x80"} + "\xAE"), R"(\u202E)");
}

TEST(Unicode, AnyBytesBecomeValidTextWithoutControlCharacters) {
  EXPECT_TRUE(rc::check([](const std::string& bytes) {
    const auto shown = printable(normalised(bytes));
    RC_ASSERT(valid_utf8_length(shown) == shown.size());
    RC_ASSERT(
        std::ranges::none_of(shown, [](unsigned char byte) { return byte < ' ' || byte == 127; }));
  }));
}

TEST(Unicode, CutsBetweenCharacters) { EXPECT_EQ(cut_to_width("石头剪刀布", 6), "石头…"); }

TEST(Spelling, FindsATypoButDoesNotGuessWildly) {
  const Words known = {"rounds", "gestures", "move_time", "game_time"};
  EXPECT_EQ(nearest_spelling("ruonds", known), "rounds");
  EXPECT_EQ(nearest_spelling("Move-Time", known), "move_time");
  EXPECT_EQ(nearest_spelling("colour", known), std::nullopt);
}

TEST(Words, GroupsDigitsInThrees) {
  EXPECT_EQ(grouped(-123), "-123");
  EXPECT_EQ(grouped(-1234567), "-1,234,567");
  EXPECT_EQ(counted(1000, "game"), "1,000 games");
}

TEST(Words, AShellGetsAQuotedWordBackUnchanged) {
  for (const std::string word : {"plain.so", "", "it's $HOME; `id` *"}) {
    EXPECT_EQ(run({{"sh", "-c", "printf '[%s]' " + shell_word(word)}}).out, "[" + word + "]");
  }
}

TEST(Hash, OfBytesIsWhatB2sumGives) {
  EXPECT_EQ(hex(hash_of_bytes("abc")),
            "bddd813c634239723171ef3fee98579b94964e3bb1cb3e427262c8c068d52319");
}

TEST(Hash, KeepsFieldsApart) {
  EXPECT_NE(Hasher("x").text("ab").text("c").finish(), Hasher("x").text("a").text("bc").finish());
}

}  // namespace
}  // namespace arena::test
