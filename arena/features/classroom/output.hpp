// What `arena intake` and `arena grade` print.
#pragma once

#include "features/classroom/grading.hpp"
#include "features/classroom/intake.hpp"
#include "views/json.hpp"
#include "views/table.hpp"

namespace arena::classroom {

std::string as_text(const IntakeResult& intake, const views::Palette& palette);
views::Json as_json(const IntakeResult& intake);
std::string as_text(const Grading& grading, const views::Palette& palette);
views::Json as_json(const Grading& grading);

}  // namespace arena::classroom
