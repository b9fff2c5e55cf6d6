#include <set>
#include <sstream>

#include <lightsout/requests/description.hpp>

#include "tests/support/catch.hpp"

namespace lightsout::test {
namespace {

// The first word between each pair of backquotes.
std::vector<std::string> backquoted_names(std::string_view text) {
  std::vector<std::string> names;
  std::istringstream parts{std::string(text)};
  for (std::string part; std::getline(parts, part, '`') && std::getline(parts, part, '`');)
    names.push_back(part.substr(0, part.find(' ')));
  return names;
}

}  // namespace

TEST_CASE("no question has a name twice, nor shares its own") {
  std::set<std::string_view> questions;
  for (const requests::Description& question : requests::questions()) {
    CHECK(questions.insert(question.name).second);
    std::set<std::string_view> options;
    for (const requests::OptionGroup& group : question.groups) {
      for (const requests::Option& option : group.options) {
        INFO(question.name << ": " << option.name);
        CHECK(options.insert(option.name).second);
      }
    }
  }
  CHECK(questions.contains("nullity"));
}

TEST_CASE("a question's description names only options that it has") {
  const std::set<std::string> aliases = {"colours", "colors"};
  std::size_t seen = 0;
  for (const requests::Description& question : requests::questions()) {
    const auto check_names = [&](std::string_view place, const std::vector<std::string>& names) {
      for (const std::string& name : names) {
        INFO(question.name << ": " << place << " names " << name);
        CHECK((question.find(name) != nullptr || aliases.contains(name)));
      }
      seen += names.size();
    };
    check_names("the summary", backquoted_names(question.summary));
    check_names("the text", backquoted_names(question.details));
    for (const requests::OptionGroup& group : question.groups) {
      for (const requests::Option& option : group.options) {
        std::vector<std::string> names = backquoted_names(option.help);
        std::istringstream related(std::string(option.needed) + " " + std::string(option.excluded));
        for (std::string name; related >> name;) names.push_back(name);
        check_names(option.name, names);
      }
    }
  }
  CHECK(seen > 50);
}

}  // namespace lightsout::test
