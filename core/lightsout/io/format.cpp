#include <algorithm>
#include <array>

#include <fmt/core.h>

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

// Of formats that nothing here writes.
constexpr std::string_view kForeignExtensions =
    ".pdf .ps .eps .tex .md .rtf .doc .docx .odt .ppt .pptx .xls .xlsx .ods .html .htm .svg .xml "
    ".yaml .yml .toml .tsv .jpg .jpeg .gif .bmp .tif .tiff .webp .pgm .ppm .pnm .npy .npz .mat "
    ".rds .sobj .pkl .pickle .parquet .feather .arrow .h5 .hdf5 .db .sqlite .dot .gv .gml .graphml "
    ".s6 .d6 .alist .zip .tar .gz .bz2 .xz .zst .7z";

// As the OEIS names them.
bool is_named_as_bfile(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return name.size() == 11 && name[0] == 'b' && name.ends_with(".txt") &&
         std::ranges::all_of(name.substr(1, 6), detail::is_digit);
}

// The name of the format that a path promises, which may be none of ours; or an empty one.
std::string_view format_promised_by(std::string_view path) {
  const std::string lower = detail::to_lower(path);
  if (is_named_as_bfile(lower)) return name_of(Format::bfile);
  const auto extension_among = [&](std::string_view extensions) {
    for (const std::string_view extension : detail::split(extensions, " ")) {
      if (lower.ends_with(extension)) return extension.substr(1);
    }
    return std::string_view();
  };
  for (const KnownFormat& format : kFormats) {
    if (!extension_among(format.extensions).empty()) return format.name;
  }
  return extension_among(kForeignExtensions);
}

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
  const std::string path = settings.get("output").value_or("");
  const std::string_view promised = format_promised_by(path);
  if (promised.empty()) return *offered.begin();
  std::string known;
  for (const auto& [name, format, extensions] : choices) {
    if (name == promised) return format;
    known += fmt::format("{}{} ({})", known.empty() ? "" : ", ", name,
                         extensions.substr(0, extensions.find(' ')));
  }
  throw InputError(fmt::format("--output: {} is named as {}, but this is written as one of {}",
                               in_quotes(path), promised, known));
}

bool asks_for_format(const Settings& settings, std::initializer_list<Format> formats) {
  const std::string asked = settings.get("format").value_or(
      std::string(format_promised_by(settings.get("output").value_or(""))));
  return std::ranges::any_of(formats, [&](Format format) { return name_of(format) == asked; });
}

void require_fitting_name(std::string_view path, std::optional<Format> format,
                          std::string_view cause) {
  const std::string_view promised = format_promised_by(path);
  if (promised.empty() || promised == name_of(Format::text)) return;
  if (format && promised == name_of(*format)) return;
  throw InputError(
      fmt::format("--output: {} is named as {}, but {}", in_quotes(path), promised, cause));
}

}  // namespace lightsout
