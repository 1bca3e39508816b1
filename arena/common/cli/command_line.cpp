#include "common/cli/command_line.hpp"

#include <arena/abi.h>
#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"

namespace arena::cli {
namespace {

std::string overview_of(std::span<const Feature> features) {
  std::string examples;
  for (const auto& feature : features) examples += feature.examples;
  return fmt::format(R"(Examples:
{}
`arena COMMAND --help` says more.
Exit status: 0 done; 1 a check or verification failed, or a bot does not load;
2 bad usage or input; 3 a fault of the arena or the machine.)",
                     examples);
}

std::vector<std::string> flags_of(const CLI::App& app) {
  std::vector<std::string> names;
  for (const auto* option : app.get_options()) {
    for (const auto& name : option->get_lnames()) names.push_back("--" + name);
  }
  return names;
}

std::vector<std::string> commands_of(const CLI::App& app) {
  std::vector<std::string> names;
  for (const auto* command : app.get_subcommands(nullptr)) names.push_back(command->get_name());
  return names;
}

void refuse_unknown_words(const CLI::App& app) {
  for (const auto& word : app.remaining()) {
    if (word == "--") continue;
    const bool is_flag = word.starts_with('-');
    if (!is_flag && app.get_parent() != nullptr) {
      throw InputError(fmt::format("`arena {}` has no use for {}. Leave it out.", app.get_name(),
                                   in_quotes(word)));
    }
    throw InputError(is_flag ? unknown_word("flag", word.substr(0, word.find('=')), flags_of(app))
                             : unknown_word("command", word, commands_of(app)));
  }
}

}  // namespace

void Command::operands(const char* name, const char* help, std::vector<std::string>& into) {
  app_.add_option(name, into, help)->type_name("");
}

void Command::flag(const char* name, const std::string& help, bool& into) {
  app_.add_flag(name, into, help);
}

void Command::option(const std::string& name, const char* kind, const std::string& help,
                     Reader read) {
  const auto keep = [this, name, read = std::move(read)](const std::string& text) {
    value_readers_.emplace_back([name, read, text] {
      if (text.empty()) throw InputError(name, "it is empty. Give it a value, or leave it out.");
      at_origin(name, [&] { read(text); });
    });
  };
  app_.add_option_function<std::string>(name, keep, help)->type_name(kind)->take_last();
}

void Command::repeated_option(const char* name, const char* kind, const char* help, Reader read) {
  const auto keep = [this, read = std::move(read)](const std::vector<std::string>& texts) {
    for (const auto& text : texts) value_readers_.emplace_back([read, text] { read(text); });
  };
  // Without allow_extra_args(false), a list would also take the operands after it.
  app_.add_option_function<std::vector<std::string>>(name, keep, help)
      ->type_name(kind)
      ->allow_extra_args(false);
}

bool Command::was_typed() const { return app_.parsed(); }

ExitStatus Command::run(Context& context) const {
  for (const auto& read : value_readers_) read();
  return run_(context);
}

CommandLine::CommandLine(Context& context)
    : context_(context),
      app_(std::make_unique<CLI::App>("arena: a referee for bot contests", "arena")) {
  app_->footer(overview_of(context.features));
  app_->require_subcommand(0, 1);
  app_->allow_extras();  // inherited by the commands; refuse_unknown_words suggests a spelling
  app_->set_version_flag("--version",
                         fmt::format("arena {} (ABI {})", ARENA_VERSION, ARENA_ABI_MAJOR));
  for (const auto& feature : context.features) feature.add_commands(*this);
}

CommandLine::~CommandLine() = default;

Command& CommandLine::add(const char* name, const char* purpose, const char* examples) {
  auto& command = commands_.emplace_back(*app_->add_subcommand(name, purpose)->footer(examples));
  command.flag("--json", "Print the result as JSON", context_.json);
  command.flag("--allow-no-landlock",
               "Compile sources even where nothing can keep them from your files",
               context_.allow_no_landlock);
  return command;
}

const Command* CommandLine::parse(int count, const char* const* words) {
  try {
    app_->parse(count, words);
  } catch (const CLI::CallForHelp&) {
    context_.console.write(app_->help());
    return nullptr;
  } catch (const CLI::CallForVersion& version) {
    context_.console.write(fmt::format("{}\n", version.what()));
    return nullptr;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}. See `arena COMMAND --help`.", error.what()));
  }
  refuse_unknown_words(*app_);
  if (app_->get_subcommands().empty()) throw InputError("name a command.\n\n" + app_->help());
  refuse_unknown_words(*app_->get_subcommands().front());
  return &*std::ranges::find_if(commands_, &Command::was_typed);
}

void require_operands(const std::vector<std::string>& operands, std::size_t min, std::size_t max,
                      const std::string& wanted) {
  if (operands.size() < min || operands.size() > max) throw InputError("name " + wanted);
}

const std::string& required(const std::optional<std::string>& value, const std::string& flag,
                            const std::string& wanted) {
  if (!value) throw InputError(flag, "name " + wanted);
  return *value;
}

}  // namespace arena::cli
