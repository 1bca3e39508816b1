// The whole of a practice program: it plays a bot against some opponents, and prints how it did.
#ifndef ARENA_KIT_PRACTICE_HPP
#define ARENA_KIT_PRACTICE_HPP

#include <arena/kit/play.hpp>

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
                       and the bot has the first seat when it is odd
  --set KEY=VALUE      a parameter of the game
  --set-bot KEY=VALUE  a parameter of the bot
  --log                show each move

Exit status: 0 done; 1 the bot forfeited a game; 2 bad usage.)";

class Practice {
 public:
  Practice(Setup setup, std::vector<NamedOpponent> opponents)
      : setup_(std::move(setup)), opponents_(std::move(opponents)) {}

  int run(const Texts& words) {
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
    } else {
      throw std::invalid_argument("unknown flag \"" + flag + "\". See --help.");
    }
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
    auto setup = setup_;
    for (; setup.seed - setup_.seed < games_; ++setup.seed) {
      setup.seat = setup.seed % 2 == 1 ? 0 : 1;
      const auto game = "--against " + against.name + " --seed " + std::to_string(setup.seed);
      if (setup.log) std::printf("Game %s, in seat %d\n", game.c_str(), setup.seat);
      const auto played = play(setup, against.opponent);
      if (setup.log) std::puts(played.forfeit.c_str());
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
              ", run it with: " + game + settings_typed_ + " --games 1 --log\n";
  }

  static std::string row(const std::string& name, const Texts& cells) {
    const auto room = [](const std::string& text, std::size_t width) {
      return std::string(text.size() < width ? width - text.size() : 1, ' ');
    };
    auto text = name + room(name, 12);
    for (const auto& cell : cells) text += room(cell, 10) + cell;
    return text + "\n";
  }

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
        .run(detail::Texts(words + (count > 0 ? 1 : 0), words + count));
  } catch (const std::logic_error& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
  }
}

}  // namespace arena::kit

#endif
