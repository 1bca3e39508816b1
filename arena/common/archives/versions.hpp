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

// `is_own` returns true for a name in which the student, and not Canvas, wrote the number.
Upload upload_of(std::string path, std::string file_id,
                 const std::function<bool(const std::string&)>& is_own = nullptr);

// Returns false if either file id is missing.
bool is_earlier_upload(const std::string& file_id, const std::string& other);

// Returns true if `other` is a later upload of the same file, by both its version and its file id.
bool is_replaced_by(const Upload& upload, const Upload& other);

}  // namespace arena::archives
