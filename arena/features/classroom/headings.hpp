// Finds the columns of a roster by their headings.
#pragma once

#include <optional>
#include <string_view>

#include "features/classroom/sheet.hpp"

namespace arena::classroom {

using Columns = std::vector<std::size_t>;

// These lists are for is_one_of.
constexpr std::string_view id_headings =
    "id|identifier|student id|studentid|student number|student no|user id|userid|id number|"
    "sis user id|sis login id|integration id|canvas user id|login id|github username|login|"
    "username|netid|sid|email|e mail|email address|"
    "matrikelnummer|identifiant|identificador|identificativo|学号";
constexpr std::string_view full_name_headings =
    "student|name|full name|student name|vollständiger name|nom complet|nombre completo|"
    "nome completo|姓名|全名";
constexpr std::string_view part_name_headings =
    "first name|firstname|given name|last name|lastname|surname|family name|vorname|nachname";
constexpr std::string_view team_headings = "team|team name";
constexpr std::string_view group_headings =
    "group|groups|group name|project group|gruppe|groupe|grupo|gruppo|groep|grupp|grup|grupa|"
    "skupina|ryhmä|группа|група|小组|群組|グループ|모둠|مجموعة";

// Returns whether the text is an item of `list`. The items are in lower case, with | between them.
// The text's letter case is ignored, and punctuation such as _ or - counts as a space.
bool is_one_of(const std::string& text, std::string_view list);

// Returns whether the heading is that of an ID, a name, an email address or similar.
bool is_about_the_student(const std::string& heading);

// Returns the index of the row that holds the headings. Throws InputError for an empty sheet.
std::size_t find_header_row(const Sheet& sheet);

// `typed` is a heading, with or without the "(123)" that Canvas adds, or a column's number from 1.
// Returns none if no column or several columns match.
std::optional<std::size_t> find_column(const SheetRow& headings, const std::string& typed);

Columns all_columns(const SheetRow& headings);
// Returns the columns whose headings are in `list`, apart from the column `except`.
Columns columns_headed(const SheetRow& headings, std::string_view list,
                       std::optional<std::size_t> except = {});

// Lists columns for the user to choose from: 1 "ID", 2 "Name".
std::string headings_text(const SheetRow& headings, const Columns& columns);

}  // namespace arena::classroom
