#include <csignal>

#include "support/class_desk.hpp"

namespace arena::test {
namespace {

using TheUnpacker = ClassDesk;

TEST_F(TheUnpacker, WhenKilledCostsNoStudentTheEntry) {
  const auto zip = packed(".zip", {{"bot.c", rock_}});
  for (int student = 100; student < 400; ++student) {
    write("class/" + std::to_string(student) + ".zip", zip);
  }
  Process host(command(words_of("intake class --into entries")));
  EXPECT_TRUE(eventually([&] {
    for (const pid_t unpacker : children_of(host.pid())) kill(unpacker, SIGKILL);
    return !is_running(host.pid());
  }));
  const auto finished = host.wait();
  EXPECT_EQ(finished.status, 3);
  EXPECT_THAT(finished.err, HasSubstr("No submission is to blame"));
}

}  // namespace
}  // namespace arena::test
