#include "features/debug/python_retrace.hpp"

#include <unistd.h>

#include <csignal>

#include "engine/admission/declaration.hpp"
#include "engine/jail/jailed_player.hpp"
#include "engine/jail/source_lines.hpp"
#include "engine/jail/trusted/unpacked_data.hpp"
#include "features/debug/recorded_settings.hpp"

namespace arena::debug {

RetracedSeat retrace_python(const store::SeatRecord& record, const plugin::Rules& rules,
                            const admission::Entry& entry, jail::PythonBot python,
                            std::int64_t stop, cli::Context& context) {
  const auto open_jail = jail::Jail(admission::Catalogue::beside_program().worker_program())
                             .for_trusted_bots(jail::Inherits::terminal);
  jail::Launcher launcher(open_jail);
  const trusted::UnpackedData folder(python.package);
  jail::BotProgram bot{std::make_shared<const plugin::Snapshot>(python.package),
                       {},
                       folder.path(),
                       terms_for(python, open_jail, rules)};
  // A bot that does not even load is then retraced without parameters, and fails under pdb.
  const auto found = jail::describe(launcher, bot, record.limits);
  if (const auto* description = std::get_if<plugin::BotDescription>(&found)) {
    admission::require_game(*description, rules, entry);
    python.parameters = description->parameters;
    python.settings = bot.settings =
        recorded_settings(record, entry, *description, rules, context.console);
  }
  const bool has_terminal = isatty(STDIN_FILENO) != 0;
  python.debugging = {stop, stop > 0 || (has_terminal && !context.json), record.limits.memory};
  bot.python = terms_for(python, open_jail, rules);

  jail::JailedPlayer player(launcher, bot, rules, record.limits, jail::Role::solo);
  player.give_readings({record.transcript.readings});
  CrashReport crash_report("");
  // At a terminal, Ctrl-C is for the bot, which then shows where it was.
  const auto handler = std::signal(SIGINT, has_terminal ? SIG_IGN : SIG_DFL);
  auto retraced =
      retrace_transcript(rules, record.transcript, player, crash_report, [](auto /*move*/) {});
  std::signal(SIGINT, handler);
  if (retraced.fault) jail::SourceLines(launcher).add_to(*retraced.fault, python.package);
  return retraced;
}

}  // namespace arena::debug
