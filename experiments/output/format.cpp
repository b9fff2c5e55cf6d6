#include "experiments/output/format.hpp"

#include <algorithm>
#include <array>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>

namespace lightsout::cli {
namespace {

using Named = detail::Named<Format>;

constexpr auto kNames = std::to_array<Named>({{"text", Format::text},
                                              {"csv", Format::csv},
                                              {"json", Format::json},
                                              {"bfile", Format::bfile},
                                              {"png", Format::png},
                                              {"pbm", Format::pbm}});

constexpr auto kExtensions = std::to_array<Named>({{".txt", Format::text},
                                                   {".csv", Format::csv},
                                                   {".json", Format::json},
                                                   {".jsonl", Format::json},
                                                   {".ndjson", Format::json},
                                                   {".bfile", Format::bfile},
                                                   {".png", Format::png},
                                                   {".pbm", Format::pbm}});

}  // namespace

std::string_view name_of(Format format) { return detail::name_in(kNames, format); }

Format format_named(std::string_view name) {
  return detail::find_named(kNames, name, "format").value;
}

Format choose_format(const Arguments& arguments, std::initializer_list<Format> offered) {
  std::vector<Named> choices;
  for (const Format format : offered) choices.push_back({name_of(format), format});
  const auto named = arguments.parse("format", [&](std::string_view name) {
    return detail::find_named(choices, name, "format").value;
  });
  if (named) return *named;

  const std::string path = detail::to_lower(arguments.get("output").value_or(""));
  for (const auto& [extension, format] : kExtensions) {
    if (path.ends_with(extension) && std::count(offered.begin(), offered.end(), format) > 0) {
      return format;
    }
  }
  return *offered.begin();
}

}  // namespace lightsout::cli
