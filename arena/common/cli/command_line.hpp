// How a feature declares its commands and their options. This keeps CLI11, which is slow to
// compile, in one source file.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/cli/context.hpp"

namespace CLI {
class App;
}

namespace arena::cli {

class Command {
 public:
  // Gets an option's text, and throws InputError if it is no valid value.
  using Reader = std::function<void(const std::string& text)>;

  explicit Command(CLI::App& app) : app_(app) {}

  // Returns the options that `work` will get. Bind their fields with the functions below.
  template <class Options>
  Options& runs(ExitStatus (*work)(const Options&, Context&)) {
    const auto options = std::make_shared<Options>();
    run_ = [options, work](Context& context) { return work(*options, context); };
    return *options;
  }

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
  // `read` gets each of its values.
  void repeated_option(const char* name, const char* kind, const char* help, Reader read);

  // The program then reports no crash itself, so that a debugger or a sanitizer can.
  void leave_crashes_to_tools() { reports_crashes_ = false; }
  bool reports_crashes() const { return reports_crashes_; }

  bool was_typed() const;
  // Reads the values that were typed, and then does the work.
  ExitStatus run(Context& context) const;

 private:
  CLI::App& app_;
  // Values are read after parsing, so that --help and unknown flags come before a bad value.
  std::vector<std::function<void()>> readings_;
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

// Throws InputError. `wanted` follows "name" in its message.
void require_operands(const std::vector<std::string>& operands, std::size_t fewest,
                      std::size_t most, const std::string& wanted);
const std::string& required(const std::optional<std::string>& value, const std::string& flag,
                            const std::string& wanted);

}  // namespace arena::cli
