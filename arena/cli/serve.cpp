#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "serve/server.hpp"

namespace arena::cli {
namespace {

serve::Whereabouts whereabouts_of(const CommandLine& line) {
  serve::Whereabouts where;
  if (const auto address = line.value("--listen"); address && *address != "localhost")
    where.address = *address;
  if (const auto port = line.value("--port"))
    where.port =
        static_cast<int>(at_origin("--port", [&] { return parse_count(*port, 0, 65535); }));
  if (const auto url = line.value("--url"))
    where.url = at_origin("--url", [&] { return serve::parse_url(*url); });
  return where;
}

}  // namespace

ExitStatus serve_command(const CommandLine& line, Console& console) {
  const auto configuration = configuration_of(line);
  auto plan = configured_plan(line, configuration);
  const auto venue = venue_of(line);
  apply_flags(line, venue.catalogue, plan);
  auto settings = serve::settings_of(plan.serve, configuration.parent_path());
  if (const auto deadline = line.value("--deadline"))
    settings.deadline = at_origin("--deadline", [&] { return serve::parse_moment(*deadline); });
  const auto whereabouts = whereabouts_of(line);
  const serve::Grounds grounds(
      plan, settings, venue,
      line.value("--data").value_or(configuration.parent_path() / "results/served"));
  serve::serve_contest(
      grounds, whereabouts, [&](const std::string& note) { console.remark(note); },
      console.progress(),
      [&](const serve::Opening& opening) {
        console.warn(opening.warnings);
        console.write(line.json ? opening_json(opening) : opening_text(opening));
      });
  return ExitStatus::done;
}

}  // namespace arena::cli
