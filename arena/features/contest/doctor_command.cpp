#include "common/cli/options.hpp"
#include "features/contest/doctor.hpp"
#include "features/contest/feature.hpp"
#include "views/findings.hpp"
#include "views/json.hpp"

namespace arena::contests {
namespace {

using cli::ExitStatus;

struct DoctorOptions {};

std::string as_text(const Diagnosis& diagnosis, const views::Palette& palette) {
  std::string text;
  for (const auto& layer : diagnosis.layers) {
    text += views::finding_text({layer.name, layer.ok ? "ok" : "missing", layer.detail}, palette);
  }
  return text + (diagnosis.ready ? "\nThis machine is ready for a contest.\n"
                                 : "\nThis machine is not ready for a contest.\n");
}

views::Json as_json(const Diagnosis& diagnosis) {
  views::Json layers = views::Json::array();
  for (const auto& layer : diagnosis.layers) {
    layers.push_back({{"name", layer.name}, {"ok", layer.ok}, {"detail", layer.detail}});
  }
  return {{"ready", diagnosis.ready}, {"layers", layers}};
}

ExitStatus run_doctor(const DoctorOptions& /*options*/, cli::Context& context) {
  const auto diagnosis =
      diagnose(admission::Catalogue::beside_program(), context.allow_no_landlock);
  context.print(diagnosis, as_json, as_text);
  return diagnosis.ready ? ExitStatus::done : ExitStatus::machine_fault;
}

}  // namespace

void add_doctor_command(cli::CommandLine& line) {
  auto& command = line.add("doctor", "Try each layer of the bots' jail on this machine",
                           "Example:\n  arena doctor");
  command.runs(run_doctor);
}

}  // namespace arena::contests
