#include "base/error.hpp"
#include "common/cli/commands.hpp"
#include "common/cli/flags.hpp"
#include "features/server/server.hpp"

namespace arena::server {
namespace {

Whereabouts whereabouts_of(const cli::CommandLine& line) {
  Whereabouts where;
  if (const auto address = line.value("--listen"); address && *address != "localhost")
    where.address = *address;
  if (const auto port = line.value("--port"))
    where.port =
        static_cast<int>(at_origin("--port", [&] { return parse_count(*port, 0, 65535); }));
  if (const auto url = line.value("--url"))
    where.url = at_origin("--url", [&] { return parse_url(*url); });
  return where;
}

}  // namespace

cli::ExitStatus cli::serve_command(const cli::CommandLine& line, cli::Console& console) {
  const auto configuration = cli::configuration_of(line);
  auto plan = cli::configured_plan(line, configuration);
  const auto machine = cli::venue_of(line);
  cli::apply_flags(line, machine.catalogue, plan);
  auto settings = settings_of(plan.serve, configuration.parent_path());
  if (const auto deadline = line.value("--deadline"))
    settings.deadline = at_origin("--deadline", [&] { return parse_moment(*deadline); });
  const auto whereabouts = whereabouts_of(line);
  const ServerContext context(
      plan, settings, machine,
      line.value("--data").value_or(configuration.parent_path() / "results/served"));
  serve_contest(
      context, whereabouts, [&](const std::string& note) { console.remark(note); },
      console.progress(),
      [&](const Opening& opening) {
        console.warn(opening.warnings);
        console.write(line.json ? opening_json(opening) : opening_text(opening));
      });
  return cli::ExitStatus::done;
}

}  // namespace arena::server
