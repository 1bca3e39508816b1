#include "features/contest/feature.hpp"

namespace arena::contests {

cli::Feature feature() {
  const auto add_commands = [](cli::CommandLine& line) {
    add_build_command(line);
    add_check_command(line);
    add_match_command(line);
    add_run_command(line);
    add_list_command(line);
    add_doctor_command(line);
  };
  return {.add_commands = add_commands,
          .examples =
              "  arena list\n"
              "  arena check my_bot/ --game rps\n"
              "  arena match my_bot/ markov --game rps\n"
              "  arena run --bots entries --game connect4 --out cup.db\n"};
}

}  // namespace arena::contests
