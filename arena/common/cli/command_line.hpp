// How a feature declares its commands and their options. This keeps CLI11, which is slow to
// compile, in one source file.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/cli/console.hpp"
#include "common/cli/feature.hpp"
#include "views/json.hpp"

namespace CLI {
class App;
}

namespace arena::cli {

enum class ExitStatus { done = 0, failed = 1, bad_input = 2, machine_fault = 3 };

// What every command gets besides its own options.
struct Context {
  std::span<const Feature> features;
  std::vector<std::string> words;  // the whole command line, from the program's name on
  Console console{};
  bool json = false;
  bool allow_no_landlock = false;

  // Prints the result in the form that the user asked for.
  void print(const views::Json& as_json, std::string_view as_text) {
    console.write(json ? views::json_text(as_json, views::JsonStyle::document) : as_text);
  }
  // The same for a large result. Only the form that is printed gets built.
  template <class Result>
  void print(const Result& result, views::Json (*as_json)(const std::type_identity_t<Result>&),
             std::string (*as_text)(const std::type_identity_t<Result>&, const views::Palette&)) {
    console.write(json ? views::json_text(as_json(result), views::JsonStyle::document)
                       : as_text(result, console.palette()));
  }

  // Returns the names of the features' tables in arena.toml.
  std::vector<std::string> feature_tables() const {
    std::vector<std::string> names;
    for (const auto& feature : features) {
      if (feature.table != nullptr) names.emplace_back(feature.table);
    }
    return names;
  }
};

class Command {
 public:
  // Gets an option's text, and throws InputError if it is not a valid value.
  using Reader = std::function<void(const std::string& text)>;

  explicit Command(CLI::App& app) : app_(app) {}

  // Returns the options that `work` will get. Bind their fields with the functions below.
  template <class Options>
  Options& runs(ExitStatus (*work)(const Options&, Context&)) {
    const auto options = std::make_shared<Options>();
    run_ = [options, work](Context& context) { return work(*options, context); };
    return *options;
  }
  void runs(ExitStatus (*work)(Context&)) { run_ = work; }

  void operands(const char* name, const char* help, std::vector<std::string>& into);
  void flag(const char* name, const std::string& help, bool& into);

  // `kind` stands for the value in the help, such as "FILE". The last value counts, and an empty
  // one is refused.
  void option(const std::string& name, const char* kind, const std::string& help, Reader read);
  template <class Value, class Parse = std::identity>
  void option(const std::string& name, const char* kind, const std::string& help,
              std::optional<Value>& into, Parse parse = {}) {
    option(name, kind, help, [&into, parse](const std::string& text) { into = parse(text); });
  }
  // Calls `read` for each time that the option is given.
  void repeated_option(const char* name, const char* kind, const char* help, Reader read);

  // Turns off the arena's own report of a crash, so that a debugger or a sanitizer can report it.
  void disable_crash_report() { reports_crashes_ = false; }
  bool reports_crashes() const { return reports_crashes_; }

  bool was_typed() const;
  // Reads the values that were typed, and then does the work.
  ExitStatus run(Context& context) const;

 private:
  CLI::App& app_;
  // Values are read after parsing, so that --help and unknown flags come before a bad value.
  std::vector<std::function<void()>> value_readers_;
  std::function<ExitStatus(Context&)> run_;
  bool reports_crashes_ = true;
};

class CommandLine {
 public:
  explicit CommandLine(Context& context);
  ~CommandLine();

  Command& add(const char* name, const char* purpose, const char* examples);

  // Returns null after printing what --help or --version asks for. Throws InputError.
  const Command* parse(int count, const char* const* words);

 private:
  Context& context_;
  std::unique_ptr<CLI::App> app_;
  std::list<Command> commands_;
};

// These throw InputError with the message "name <wanted>".
void require_operands(const std::vector<std::string>& operands, std::size_t min, std::size_t max,
                      const std::string& wanted);
const std::string& required(const std::optional<std::string>& value, const std::string& flag,
                            const std::string& wanted);

}  // namespace arena::cli
