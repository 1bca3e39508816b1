#include "base/quantity.hpp"

#include <rapidcheck.h>

#include "base/error.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

using namespace std::chrono_literals;

Duration any_duration(std::string_view text) { return parse_duration(text, 1ns, 24h); }
std::uint64_t any_size(std::string_view text) { return parse_size(text, 1, 1024 * gibibyte); }

TEST(Quantity, ATimeIsTheSameHoweverItIsSpelt) {
  for (const char* text :
       {"100ms", "100 ms", "0.1s", " .1 S ", "100000us", "1e2ms", "100\u00A0ms", "0.1 seconds"}) {
    EXPECT_EQ(any_duration(text), 100ms) << text;
  }
  EXPECT_EQ(any_duration("1.5min"), 90s);
}

TEST(Quantity, BinaryAndDecimalSizesDiffer) {
  EXPECT_EQ(any_size("256MiB"), 268'435'456);
  EXPECT_EQ(any_size("0.25 gib"), 268'435'456);
  EXPECT_EQ(any_size("256MB"), 256'000'000);
}

TEST(Quantity, InvalidTimesAndSizesAreRefused) {
  for (const char* text : {"", "100", "ms", "-1s", "0s", "nans", "infs", "1e999s", "1,5s",
                           "10 parsecs", "25h", "1s2"}) {
    EXPECT_THROW(any_duration(text), InputError) << text;
  }
  for (const char* text : {"256", "-1MiB", "1e30GiB", "MiB", "100ms"}) {
    EXPECT_THROW(any_size(text), InputError) << text;
  }
}

TEST(Quantity, ACountIsDecimalAndInRange) {
  EXPECT_EQ(parse_count("010", 1, 1000), 10);
  EXPECT_EQ(parse_count("1e3", 1, 1000), 1000);
  for (const char* text :
       {"", "-1", "0", "1001", "2.5", "0x10", "nan", "ten", "18446744073709551617"}) {
    EXPECT_THROW(parse_count(text, 1, 1000), InputError) << text;
  }
}

TEST(Quantity, WhatIsPrintedReadsBackTheSame) {
  EXPECT_TRUE(rc::check([] {
    const auto amount =
        *rc::gen::inRange<std::int64_t>(1, 80'000) * *rc::gen::element(1, 1024, 1'000'000, 1 << 20);
    RC_ASSERT(any_duration(duration_text(Duration(amount))).count() == amount);
    RC_ASSERT(any_size(size_text(amount)) == static_cast<std::uint64_t>(amount));
  }));
}

}  // namespace
}  // namespace arena::test
