// Canvas names a file that is uploaded again bot-1.c, then bot-2.c.
#pragma once

#include <string>

namespace arena::classroom {

// "bot.c" for "bot-2.c".
std::string without_version(const std::string& name);

struct Upload {
  std::string name;
  std::string file_id;
};

// False if either file id is missing.
bool is_earlier_upload(const std::string& file_id, const std::string& other);

// Whether `other` is the same file again: its number and its file id must both say so.
bool is_replaced_by(const Upload& upload, const Upload& other);

}  // namespace arena::classroom
