#include "report/findings.hpp"
#include "report/text.hpp"

namespace arena::report {

std::string as_text(const run::Diagnosis& diagnosis, const Palette& palette) {
  std::string text;
  for (const auto& layer : diagnosis.layers) {
    text += finding_text({layer.name, layer.ok ? "ok" : "missing", layer.detail}, palette);
  }
  return text + (diagnosis.ready ? "\nThis machine is ready for a contest.\n"
                                 : "\nThis machine is not ready for a contest.\n");
}

}  // namespace arena::report
