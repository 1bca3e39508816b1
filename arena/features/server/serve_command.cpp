#include "common/cli/configuration.hpp"
#include "common/cli/options.hpp"
#include "features/server/feature.hpp"
#include "features/server/server.hpp"

namespace arena::server {
namespace {

using cli::ExitStatus;

constexpr const char* serve_examples = R"(Examples:
  arena serve --game connect4                on this machine alone, with no configuration
  arena serve hack/arena.toml --listen 0.0.0.0 --deadline "2027-03-14 18:00"
  arena serve --url https://arena.example.org/    behind a TLS proxy

It prints an admin link. Start it again to go on: nothing is lost.)";

struct ServeOptions {
  std::vector<std::string> configurations;
  ListenOptions address;
  std::optional<std::string> data;
  std::optional<Timestamp> deadline;
  cli::PlanOptions plan;
  cli::PaceOptions pace;
};

ExitStatus run_serve(const ServeOptions& options, cli::Context& context) {
  auto& console = context.console;
  const auto path = cli::configuration_path(options.configurations);
  const auto configuration = cli::read_configuration(path, options.plan, context);
  const auto machine = cli::machine_of(context.allow_no_landlock, options.pace);
  auto plan = configuration ? configuration->plan : runner::Plan();
  cli::apply_options(options.plan, machine.catalogue, plan);
  auto settings = configuration ? settings_in(configuration->file) : Settings();
  if (options.deadline) settings.deadline = options.deadline;
  const ServerContext server(plan, settings, machine,
                             options.data.value_or(path.parent_path() / "results/served"));
  serve_contest(
      server, options.address, [&](const std::string& note) { console.remark(note); },
      console.progress(),
      [&](const StartupInfo& info) {
        console.warn(info.warnings);
        console.write(context.json ? startup_json(info) : startup_text(info));
      });
  return ExitStatus::done;
}

}  // namespace

void add_serve_command(cli::CommandLine& line) {
  auto& command = line.add(
      "serve", "Host a contest: teams upload, and a ladder plays until the finals", serve_examples);
  auto& options = command.runs(run_serve);
  command.operands("CONFIG", "The configuration (default: ./arena.toml)", options.configurations);
  command.option("--port", "N", "The port to listen on; 0 is any that is free (default: 8080)",
                 [&options](const std::string& text) {
                   options.address.port = static_cast<int>(parse_count(text, 0, 65535));
                 });
  command.option("--listen", "ADDRESS", "0.0.0.0 opens it to the network (default: 127.0.0.1)",
                 [&options](const std::string& text) {
                   if (text != "localhost") options.address.address = text;
                 });
  command.option("--url", "URL", "The address by which others reach it, as through a proxy",
                 options.address.url, parse_url);
  command.option("--data", "DIR",
                 "The folder for teams, uploads and results (default: results/served)",
                 options.data);
  command.option("--deadline", "DATE", "When the entries are frozen and the finals played",
                 options.deadline, parse_timestamp);
  command.option("--bots", "DIR", "A folder of entrants that play beside the teams",
                 options.plan.folder);
  cli::add_key_option(command, options.plan, "format", "FORMAT",
                      "The finals': round-robin (the default), knockout, swiss or gauntlet");
  cli::add_game_options(command, options.plan, "The ladder's (default: a random one, kept secret)");
  cli::add_determinism_option(command, options.plan);
  cli::add_play_options(command, options.plan, options.pace);
}

}  // namespace arena::server
