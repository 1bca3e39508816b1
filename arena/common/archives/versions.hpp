// Canvas renames a file that is uploaded again: bot-1.c up to bot-7.c, and then bot-<UUID>.c.
#pragma once

#include <functional>
#include <string>

namespace arena::archives {

struct Upload {
  std::string name;  // as the student saved it
  int version = 0;
  std::string file_id;
};

// `is_own` tells a name whose number the student chose.
Upload upload_of(std::string path, std::string file_id,
                 const std::function<bool(const std::string&)>& is_own = nullptr);

// False if either file id is missing.
bool is_earlier_upload(const std::string& file_id, const std::string& other);

// Whether `other` is the same file again: its number and its file id must both say so.
bool is_replaced_by(const Upload& upload, const Upload& other);

}  // namespace arena::archives
