#include "support/desk.hpp"

#include <fstream>
#include <iterator>

namespace arena::test {

std::string contents_of(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw std::runtime_error("no file " + file.string());
  return {std::istreambuf_iterator(stream), {}};
}

Words words_of(const std::string& line) {
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), {}};
}

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

Json named(const Json& list, const std::string& name) {
  for (const auto& item : list) {
    if (item.at("name") == name) return item;
  }
  throw std::runtime_error("no " + name + " in " + list.dump());
}

Json column(const Json& list, const std::string& field) {
  Json values = Json::array();
  for (const auto& item : list) values.push_back(item.at(field));
  return values;
}

Desk::Desk() {
  std::string pattern = fs::temp_directory_path() / "arena-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no temporary folder");
  folder_ = pattern;
  setenv("XDG_CACHE_HOME", at(".cache").c_str(), 1);
}

Desk::~Desk() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

void Desk::write(const fs::path& name, const std::string& bytes) const {
  fs::create_directories(at(name).parent_path());
  std::ofstream(at(name), std::ios::binary) << bytes;
}

void Desk::copy_house_bot(const std::string& bot, const fs::path& name) const {
  write(name, contents_of(shipped_dir / "bots" / (bot + ".so")));
}

void Desk::build(const Words& compiler, const fs::path& library, const std::string& source,
                 const Words& flags) const {
  write(".source", source);
  fs::create_directories(at(library).parent_path());
  const Words line = {"-shared", "-fPIC", "-I", sdk_dir, ".source", "-o", library};
  const auto built = run({compiler + line + flags, folder_});
  if (built.status != 0) throw std::runtime_error("it does not compile:\n" + built.err);
}

void Desk::compile(const fs::path& library, const std::string& source, const Words& flags) const {
  build({"cc", "-xc"}, library, source, flags);
}

void Desk::compile_cpp(const fs::path& library, const std::string& source,
                       const Words& flags) const {
  build({"c++", "-xc++", "-std=c++20"}, library, source, flags);
}

void Desk::bot(const fs::path& library, const std::string& choose, const std::string& before,
               const std::string& fields) const {
  std::string source = "#define _GNU_SOURCE\n#define FIRST arena_legal_move(turn, 0)\n";
  for (const auto& header : words_of("arena/bot assert fcntl signal stdio stdlib time unistd")) {
    source += "#include <" + header + ".h>\n";
  }
  compile(library, source + before + "\nstatic arena_move choose(void *self, arena_turn *turn) {" +
                       choose + "}\nARENA_BOT(.games = \"*\", .choose = choose, " + fields + ")");
}

Command Desk::command(const Words& arguments) const {
  return {Words{program} + arguments, folder_, false, system_};
}

Json Desk::json(const Words& arguments, int status) const {
  const auto finished = arena(arguments + Words{"--json"});
  EXPECT_EQ(finished.status, status) << finished.out << finished.err;
  return Json::parse(finished.out);
}

std::string Desk::verdict(const std::string& bot_and_flags, const std::string& game) const {
  const auto finished = arena(words_of("check --json --game " + game + " " + bot_and_flags));
  if (finished.out.empty()) return finished.err;
  const auto found = Json::parse(finished.out).at("bots").at(0);
  EXPECT_EQ(finished.status, found.at("verdict") == "ok" ? 0 : 1);
  return found.at("verdict").get<std::string>() + ": " + found.at("detail").get<std::string>();
}

std::string Desk::refusal(const Words& arguments) const {
  const auto finished = arena(arguments);
  EXPECT_EQ(finished.status, 2) << finished.err;
  EXPECT_EQ(finished.out, "");
  return finished.err;
}

}  // namespace arena::test
