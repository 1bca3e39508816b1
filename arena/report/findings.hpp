#pragma once

#include "admission/admission.hpp"
#include "report/table.hpp"
#include "store/summary.hpp"

namespace arena::report {

store::Finding finding_of(const std::string& name, const sim::Fault& fault);
store::Finding finding_of(const admission::Candidate& candidate);

// "name: verdict", and the detail indented below it.
std::string finding_text(const store::Finding& finding, const Palette& palette);

}  // namespace arena::report
