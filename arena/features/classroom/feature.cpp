#include "features/classroom/feature.hpp"

#include "engine/runner/configuration.hpp"
#include "features/classroom/contest_inputs.hpp"
#include "features/classroom/register.hpp"
#include "features/classroom/rubric.hpp"

namespace arena::classroom {
namespace {

void add_commands(cli::CommandLine& line) {
  add_intake_command(line);
  add_grade_command(line);
  add_mark_command(line);
  add_autograder_command(line);
  add_appeal_command(line);
  add_alike_command(line);
}

// Returns the attachment that `arena run` stores in the results file for `arena grade`.
std::string describe_inputs(const cli::PlannedRun& run) {
  // The rubric is read now, so that a mistake in it is reported before the games are played.
  const bool has_rubric = run.configuration != nullptr && rubric_in(run.configuration->file);
  const auto& plan = run.plan;
  if (!plan.folder) return {};
  const auto folder = plan.folder->base / plan.folder->text;
  ContestInputs inputs{{}, folder, register_text_in(folder), has_rubric};
  if (run.configuration != nullptr) {
    inputs.configuration = run.configuration->file.path();
    inputs.settings = settings_hash(run.configuration->plan);
  }
  const auto add_if_custom = [&](admission::Kind kind, const admission::PluginName& mention) {
    const auto found = run.catalogue.locate(kind, mention);
    if (found.shipped) return;
    inputs.custom_plugins.push_back(CustomPlugin::at(found.path, kind == admission::Kind::game));
  };
  add_if_custom(admission::Kind::game, plan.game.value());
  for (const auto& bot : plan.bots) add_if_custom(admission::Kind::bot, bot);
  return serialise_inputs(inputs, run.results_folder);
}

}  // namespace

cli::Feature feature() {
  return {.add_commands = add_commands,
          .table = rubric_table,
          .make_attachment = describe_inputs,
          .move_attachment = relocate_inputs};
}

}  // namespace arena::classroom
