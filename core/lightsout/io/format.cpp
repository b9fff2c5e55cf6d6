#include <algorithm>
#include <array>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/format.hpp>

namespace lightsout {
namespace {

struct KnownFormat {
  std::string_view name;
  Format value;
  std::string_view extensions;
};

constexpr auto kFormats =
    std::to_array<KnownFormat>({{"text", Format::text, ".txt"},
                                {"csv", Format::csv, ".csv"},
                                {"json", Format::json, ".json .jsonl .ndjson"},
                                {"bfile", Format::bfile, ".bfile"},
                                {"png", Format::png, ".png"},
                                {"pbm", Format::pbm, ".pbm"},
                                {"graph6", Format::graph6, ".g6"},
                                {"flip", Format::flip, ".flip"},
                                {"mtx", Format::mtx, ".mtx"}});

}  // namespace

std::string_view name_of(Format format) { return detail::name_in(kFormats, format); }

Format choose_format(const Settings& settings, std::initializer_list<Format> offered) {
  std::vector<KnownFormat> choices;
  for (const Format format : offered)
    choices.push_back(*std::ranges::find(kFormats, format, &KnownFormat::value));
  const auto named = settings.parse("format", [&](std::string_view name) {
    return detail::find_named(choices, name, "format").value;
  });
  if (named) return *named;
  const std::string path = detail::to_lower(settings.get("output").value_or(""));
  for (const KnownFormat& choice : choices) {
    for (const std::string_view extension : detail::split(choice.extensions, " ")) {
      if (path.ends_with(extension)) return choice.value;
    }
  }
  return *offered.begin();
}

}  // namespace lightsout
