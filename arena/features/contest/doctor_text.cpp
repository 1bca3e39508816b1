#include "views/findings.hpp"
#include "views/text.hpp"

namespace arena::contests {

std::string views::as_text(const Diagnosis& diagnosis, const views::Palette& palette) {
  std::string text;
  for (const auto& layer : diagnosis.layers) {
    text += views::finding_text({layer.name, layer.ok ? "ok" : "missing", layer.detail}, palette);
  }
  return text + (diagnosis.ready ? "\nThis machine is ready for a contest.\n"
                                 : "\nThis machine is not ready for a contest.\n");
}

}  // namespace arena::contests
