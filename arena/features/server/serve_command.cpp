#include <fmt/format.h>
#include <unistd.h>

#include <csignal>

#include "base/error.hpp"
#include "base/temporary_folder.hpp"
#include "base/unicode.hpp"
#include "common/cli/configuration.hpp"
#include "common/cli/options.hpp"
#include "features/server/connection_table.hpp"
#include "features/server/feature.hpp"
#include "features/server/router.hpp"
#include "features/server/tokens.hpp"

namespace arena::server {
namespace {

using cli::ExitStatus;

constexpr const char* serve_examples = R"(Examples:
  arena serve --game connect4                on this machine alone, with no configuration
  arena serve hack/arena.toml --listen 0.0.0.0 --deadline "2027-03-14 18:00"
  arena serve --url https://arena.example.org/    behind a TLS proxy
  arena serve --game othello --format knockout --rehearse 8    try the finals' show with house bots

It prints an admin link. Start it again to go on: nothing is lost.)";

// With room for fewer connections than this, the organiser gets a warning.
constexpr int few_connections = 256;

struct ServeOptions {
  std::vector<std::string> configurations;
  std::string address = "127.0.0.1";
  int port = 8080;
  std::optional<Url> url;  // the public URL, if the server is behind a proxy
  std::optional<std::string> data;
  std::optional<Timestamp> deadline;
  std::optional<std::int64_t> rehearsal;
  cli::PlanOptions plan;
  cli::ParallelismOptions parallelism;
};

HostNeeds needs_of_server() {
  // The listener, the game and three databases stay open, and pages read those databases again.
  constexpr int own_descriptors = 28;
  // Four threads answer requests, and one runs the show. The ladder and the finals have two each.
  constexpr int own_threads = 9;
  // A check, the ladder, the finals and practice can each have a thread that waits for one share.
  return {.descriptors = own_descriptors + connection_capacity(getdtablesize()),
          .threads = own_threads,
          .threads_per_share = 4,
          .extra_shares = 2};
}

// A running check cannot be interrupted, so the process exits after five seconds in any case.
// Nothing is lost: the upload is checked at the next start.
void force_exit_soon() {
  std::signal(SIGALRM, [](int /*signal*/) { _exit(0); });
  alarm(5);
}

// The JSON is one line, so that a program can parse it while the server keeps running.
std::string startup_text(const Url& url, const std::string& link, const ServerContext& server,
                         bool as_json) {
  const std::string folder = server.folder;
  if (as_json) return json_line({{"url", url.text()}, {"admin_link", link}, {"data", folder}});
  if (server.settings.rehearsal > 0) {
    return fmt::format(
        "Projector  {}projector\nAdmin      {}\n\nOpen both, and start the show on the admin page. "
        "Ctrl-C ends the rehearsal, and nothing of it is kept.\n",
        url.text(), link);
  }
  return fmt::format(
      "Ladder     {0}\nProjector  {0}projector\nAdmin      {1}\nData       {2}\n\nOpen the admin "
      "link to let teams in, and keep it secret. Ctrl-C stops the server, and loses nothing.\n",
      url.text(), link, printable(folder));
}

// Runs the server until SIGINT or SIGTERM arrives.
void serve(const ServerContext& server, const ServeOptions& options, cli::Context& context) {
  auto& console = context.console;
  const bool behind_proxy = options.url.has_value();
  const int capacity = connection_capacity(getdtablesize());
  Listener listener(options.address, options.port, behind_proxy, capacity);
  const auto url = options.url.value_or(url_of_listener(options.address, listener.port()));
  const auto write_log = [&](const std::string& line) {
    console.print_note(fmt::format("{} {}", timestamp_text(now()), line));
  };
  LiveContest live(server, write_log, console.progress());
  if (url.scheme == "http" && !is_loopback(url.host)) {
    live.warnings.emplace_back(
        "tokens and sources cross the network unencrypted.\n"
        "Unless you trust all who are on it, put the server behind a TLS proxy.");
  }
  if (capacity < few_connections) {
    live.warnings.push_back(
        fmt::format("`ulimit -n` leaves room for only {} connections at a time, so pages may be "
                    "slow in a full room.\nRaise it, for instance to 8192.",
                    capacity));
  }
  const auto router = make_router(live, static_files(live), url, behind_proxy);
  // Only the hash of a token is stored, so an earlier admin link cannot be printed again. Each
  // start makes a new link, and the earlier ones stay valid.
  const auto token = random_token();
  live.database.add_admin_token(hash_secret(token));
  {
    const auto lock = live.log.lock_output();
    console.warn(live.warnings);
    if (const auto note = take_note_on_fewer_jobs()) console.print_note(*note);
    console.write(startup_text(url, admin_link(url, token), server, context.json));
  }
  listener.serve(router);
  force_exit_soon();
}

ExitStatus run_serve(const ServeOptions& options, cli::Context& context) {
  const auto path = cli::configuration_path(options.configurations);
  const auto configuration = cli::read_configuration(path, options.plan, context);
  const auto machine =
      cli::machine_of(context.allow_no_landlock, options.parallelism, needs_of_server);
  auto plan = configuration ? configuration->plan : runner::Plan();
  cli::apply_options(options.plan, machine.catalogue, plan);
  auto settings = configuration ? settings_in(configuration->file) : Settings();
  if (options.deadline) settings.deadline = options.deadline;
  std::filesystem::path folder = options.data.value_or(path.parent_path() / "results/served");
  std::optional<TemporaryFolder> scratch;
  if (options.rehearsal) {
    if (options.data)
      throw InputError("--data", "a rehearsal keeps nothing, so it has no folder. Leave it out.");
    folder = scratch.emplace("the rehearsal").path() / "served";
    settings.rehearsal = *options.rehearsal;
    settings.deadline.reset();
    plan.name = plan.name.empty() ? "Rehearsal" : plan.name + ": rehearsal";
  }
  serve(ServerContext(plan, settings, machine, folder), options, context);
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
                   options.port = static_cast<int>(parse_count(text, 0, 65535));
                 });
  command.option("--listen", "ADDRESS", "0.0.0.0 opens it to the network (default: 127.0.0.1)",
                 [&options](const std::string& text) {
                   if (text != "localhost") options.address = text;
                 });
  command.option("--url", "URL", "The address by which others reach it, as through a proxy",
                 options.url, parse_url);
  command.option("--data", "DIR",
                 "The folder for teams, uploads and results (default: results/served)",
                 options.data);
  command.option("--deadline", "DATE", "When the entries are frozen and the finals played",
                 options.deadline, parse_timestamp);
  command.option("--rehearse", "N", "Play finals of N house bots at once, and keep nothing",
                 options.rehearsal,
                 [](const std::string& text) { return parse_count(text, 2, max_teams); });
  command.option("--bots", "DIR", "A folder of entrants that play beside the teams",
                 options.plan.folder);
  cli::add_key_option(command, options.plan, "format", "FORMAT",
                      "The finals': round-robin (the default), knockout, swiss or gauntlet");
  cli::add_game_options(command, options.plan, "The ladder's (default: a random one, kept secret)");
  cli::add_determinism_option(command, options.plan);
  cli::add_play_options(command, options.plan, options.parallelism);
}

}  // namespace arena::server
