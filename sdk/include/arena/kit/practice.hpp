// The whole of a practice program: it plays a bot against some opponents, and prints how it did.
#ifndef ARENA_KIT_PRACTICE_HPP
#define ARENA_KIT_PRACTICE_HPP

#include <arena/kit/process.hpp>
#include <cmath>

namespace arena::kit {

struct NamedOpponent {
  std::string name;
  Opponent opponent;
};

namespace detail {

inline constexpr const char* practice_usage = R"(Plays the bot against simple opponents.

  --against NAME       only this opponent
  --games N            games against each (default: 20)
  --seed N             of the first game (default: 1). Each game has the next seed,
                       and the bot moves on by one seat
  --set KEY=VALUE      a parameter of the game
  --set-bot KEY=VALUE  a parameter of the bot
  --move-time TIME     the limit for a move, such as 100ms or 2s
  --first-move-time TIME, --game-time TIME
                       the limits for creating the bot with its first move, and for a game
  --log                show each move

Exit status: 0 done; 1 the bot forfeited a game; 2 bad usage.)";

class Practice {
 public:
  Practice(Setup setup, std::vector<NamedOpponent> opponents)
      : setup_(std::move(setup)), opponents_(std::move(opponents)) {}

  // `command_line` starts with the program.
  int run(const Texts& command_line) {
    command_line_ = command_line;
    const Texts words(command_line.begin() + 1, command_line.end());
    for (std::size_t index = 0; index < words.size(); ++index) {
      const auto& word = words[index];
      const auto equals = word.find('=');
      if (word == "--help" || word == "-h") {
        std::puts(practice_usage);
        return 0;
      }
      if (word == "--log") {
        setup_.log = true;
      } else if (equals != std::string::npos) {
        take(word.substr(0, equals), word.substr(equals + 1));
      } else {
        take(word, ++index < words.size() ? words[index] : "");
      }
    }
    if (is_debugged_)
      std::puts(
          "In a debugger, there is no time limit, and global variables keep their values between "
          "games.");
    // A log would break up the table, so that comes last.
    auto table = row("Opponent", {"Wins", "Draws", "Losses", "Forfeits", "Score"});
    for (const auto& opponent : opponents_) table += play_match(opponent);
    std::printf("%s%s", table.c_str(), advice_.c_str());
    return has_forfeited_ ? 1 : 0;
  }

 private:
  void take(const std::string& flag, const std::string& value) {
    if (flag == "--against") {
      keep_opponent(value);
    } else if (flag == "--games") {
      games_ = static_cast<std::uint64_t>(number_in(value, flag, true, 1, 1e7));
    } else if (flag == "--seed") {
      setup_.seed = static_cast<std::uint64_t>(number_in(value, flag, true, 0, 1e15));
    } else if (flag == "--set" || flag == "--set-bot") {
      if (value.empty()) throw std::invalid_argument(flag + " sets nothing. Add key=value.");
      (flag == "--set" ? setup_.game_settings : setup_.bot_settings) += "," + value;
      settings_typed_ += " " + flag + " " + value;
    } else if (auto* const limit = limit_for(flag)) {
      *limit = time_in(value, flag);
      settings_typed_ += " " + flag + " " + value;
    } else {
      throw std::invalid_argument("unknown flag \"" + flag + "\". See --help.");
    }
  }

  Microseconds* limit_for(const std::string& flag) {
    if (flag == "--move-time") return &setup_.move_time;
    if (flag == "--first-move-time") return &setup_.first_move_time;
    return flag == "--game-time" ? &setup_.game_time : nullptr;
  }

  static Microseconds time_in(const std::string& value, const std::string& flag) {
    const auto end = std::min(value.find_first_not_of("0123456789."), value.size());
    const auto unit = value.substr(end);
    const double scale = unit == "ms"    ? 1e3
                         : unit == "s"   ? 1e6
                         : unit == "min" ? 6e7
                         : unit == "h"   ? 3.6e9
                                         : 0;
    if (scale == 0) throw std::invalid_argument(flag + " needs a time such as 100ms or 2s.");
    const double number =
        number_in(value.substr(0, end), flag, false, 1e3 / scale, 8.64e10 / scale);
    return Microseconds(std::llround(number * scale));
  }

  int seat_in(std::uint64_t seed) const {
    const auto seats = static_cast<std::uint64_t>(seats_in(setup_));
    return static_cast<int>((seed + seats - 1) % seats);
  }

  Played play_game(const NamedOpponent& against, std::uint64_t seed) const {
    auto setup = setup_;
    setup.seed = seed;
    setup.seat = seat_in(seed);
    setup.forfeits_on_time = !is_debugged_;
    if (is_debugged_) return play(setup, against.opponent);
    return GameProcess::play(setup, against.opponent, command_line_);
  }

  std::string how_to_see(const std::string& game) const {
    return ", run it with: " + game + settings_typed_ + " --games 1 --log\n";
  }

  void keep_opponent(const std::string& name) {
    Texts names;
    for (const auto& opponent : opponents_) {
      names.push_back(opponent.name);
      if (opponent.name != name) continue;
      opponents_ = std::vector<NamedOpponent>{opponent};
      return;
    }
    throw std::invalid_argument("unknown opponent \"" + name +
                                "\". Choose from: " + list_of(names));
  }

  // Gives the table's row.
  std::string play_match(const NamedOpponent& against) {
    std::int64_t wins = 0, draws = 0, losses = 0, forfeits = 0, score = 0;
    for (auto seed = setup_.seed; seed - setup_.seed < games_; ++seed) {
      const auto game = "--against " + against.name + " --seed " + std::to_string(seed);
      if (setup_.log) std::printf("Game %s, in seat %d\n", game.c_str(), seat_in(seed));
      const auto played = play_game(against, seed);
      if (setup_.log) std::puts(played.forfeit.c_str());
      ++(played.result == ARENA_WIN ? wins : played.result == ARENA_DRAW ? draws : losses);
      forfeits += played.forfeit.empty() ? 0 : 1;
      score += played.my_score;
      if (played.result == ARENA_LOSS) note_loss(played, game);
    }
    Texts cells;
    for (const auto number : {wins, draws, losses, forfeits, score}) {
      cells.push_back(std::to_string(number));
    }
    return row(against.name, cells);
  }

  // The first forfeit is the game to look at, or else the first loss.
  void note_loss(const Played& played, const std::string& game) {
    const bool is_forfeit = !played.forfeit.empty();
    if (has_forfeited_ || (!is_forfeit && (!advice_.empty() || setup_.log))) return;
    has_forfeited_ = is_forfeit;
    advice_ = "\n" + (is_forfeit ? played.forfeit + "\nTo see that game" : "To see a lost game") +
              how_to_see(game);
  }

  static std::string row(const std::string& name, const Texts& cells) {
    const auto room = [](const std::string& text, std::size_t width) {
      return std::string(text.size() < width ? width - text.size() : 1, ' ');
    };
    auto text = name + room(name, 12);
    for (const auto& cell : cells) text += room(cell, 10) + cell;
    return text + "\n";
  }

  Texts command_line_;
  // A debugger would not follow the games into other processes.
  bool is_debugged_ = is_in_a_debugger();
  Setup setup_;
  std::vector<NamedOpponent> opponents_;
  std::uint64_t games_ = 20;
  std::string settings_typed_;
  std::string advice_;
  bool has_forfeited_ = false;
};

}  // namespace detail

// Takes the arguments of main, and gives its result. --help lists the flags.
inline int run_practice(int count, const char* const* words, const Setup& setup,
                        const std::vector<NamedOpponent>& opponents) {
  try {
    return detail::Practice(setup, opponents)
        .run(count > 0 ? detail::Texts(words, words + count) : detail::Texts(1));
  } catch (const std::logic_error& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
  }
}

}  // namespace arena::kit

#endif
