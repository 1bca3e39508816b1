#include "features/classroom/repository.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include "base/error.hpp"
#include "base/quantity.hpp"
#include "base/words.hpp"
#include "features/classroom/program_output.hpp"

namespace arena::classroom {
namespace {

constexpr std::uint64_t max_listing_size = 64 * mebibyte;
// Small files are fetched together, because starting git takes longer than reading one.
constexpr std::uint64_t max_small_file = mebibyte;
constexpr std::uint64_t max_small_files_together = 16 * mebibyte;
constexpr std::uint64_t max_blob_heading = 100;

}  // namespace

class Repository::CommitFiles : public archives::Archive {
 public:
  // Each line of the listing is "MODE TYPE ID SIZE", a tab and the path.
  CommitFiles(const Repository& repository, const Commit& commit) : repository_(repository) {
    for (const auto& line :
         split(repository.git({"ls-tree", "-r", "-l", "-z", commit.id}, max_listing_size), '\0')) {
      if (line.empty()) continue;
      auto& [member, id] = files_.emplace_back();
      std::string mode;
      std::string type;
      std::istringstream(line) >> mode >> type >> id >> member.size;
      member.path = archives::member_path(line.substr(line.find('\t') + 1));
      // A submodule has no files here, so it counts as an empty folder.
      if (type != "blob") member.kind = archives::Member::Kind::folder;
      if (mode == "120000") member.kind = archives::Member::Kind::link;
    }
    fetch_small_files();
  }

  std::optional<archives::Member> next() override {
    return listed_ < files_.size() ? std::optional(files_[listed_++].first) : std::nullopt;
  }

  std::optional<std::string> read(std::uint64_t limit) override {
    const auto& [member, id] = files_.at(listed_ - 1);
    if (member.size > limit) return std::nullopt;
    const auto found = small_files_.find(id);
    return found != small_files_.end() ? found->second
                                       : repository_.git({"cat-file", "blob", id}, limit);
  }

 private:
  // Git answers each ID with a line that ends in the size, then the bytes and a line break.
  void fetch_small_files() {
    std::string wanted;
    std::uint64_t total = 0;
    for (const auto& [member, id] : files_) {
      if (member.kind != archives::Member::Kind::file || member.size > max_small_file ||
          total > max_small_files_together || archives::is_clutter_path(member.path))
        continue;
      wanted += id + "\n";
      total += max_blob_heading + member.size;
    }
    std::istringstream answers(repository_.git({"cat-file", "--batch"}, total, wanted));
    std::string id;
    std::string type;
    for (std::uint64_t size = 0; answers >> id >> type >> size && size <= max_small_file;) {
      auto& bytes = small_files_[id] = std::string(size, '\0');
      answers.ignore().read(bytes.data(), static_cast<std::streamsize>(size));
    }
  }

  const Repository& repository_;
  std::vector<std::pair<archives::Member, std::string>> files_;  // each with the ID of its bytes
  std::size_t listed_ = 0;
  std::map<std::string, std::string> small_files_;
};

// These commands run no hook and no filter. Without a protocol, git cannot fetch either.
std::string Repository::git(std::vector<std::string> words, std::uint64_t max_output,
                            std::string input) const {
  words.insert(words.begin(), {"git", "--no-replace-objects", "--git-dir", git_folder_});
  return output_of({std::move(words), {"GIT_ALLOW_PROTOCOL=none"}, std::move(input), max_output});
}

std::vector<Commit> Repository::commits() const {
  // A repository that nobody has pushed to has no HEAD.
  std::istringstream lines(git(
      {"rev-list", "--first-parent", "--timestamp", "--ignore-missing", "HEAD"}, max_listing_size));
  std::vector<Commit> commits;
  std::string id;
  for (std::int64_t seconds = 0; lines >> seconds >> id;)
    commits.push_back({id, Moment(Delay(std::clamp<std::int64_t>(seconds, 0, UINT32_MAX)))});
  return commits;
}

bool Repository::is_shallow() const {
  std::error_code unreadable;
  return exists(git_folder_ / "shallow", unreadable);
}

std::unique_ptr<archives::Archive> Repository::files_of(const Commit& commit) const {
  return std::make_unique<CommitFiles>(*this, commit);
}

}  // namespace arena::classroom
