// What cannot be written row by row. Tasks and shards hold such rows as lines of their own form,
// and the one process that writes the table finishes them.
#pragma once

#include <lightsout/io/bfile_reader.hpp>
#include <lightsout/requests/detail/request.hpp>
#include <lightsout/requests/sweep.hpp>
#include <lightsout/runs/runner.hpp>

namespace lightsout::requests {

/// In a b-file, a line is an index and a term, under an offset the term alone, or else this.
inline constexpr std::string_view kMissingTerm = "?\n";

/// What a written tally shows for the rows whose values are not known.
inline constexpr std::string_view kUnknownValue = "?";

/// In a tally, a line is the values of these columns.
void append_tally_key(std::string& text, std::span<const Value> row,
                      std::span<const std::size_t> columns);
void append_tally_key(std::string& text, std::span<const std::uint64_t> row,
                      std::span<const std::size_t> columns);

/// Calls `visit` with each line of a stored table, up to the mark.
void for_each_line_before(const runs::Mark& mark, const runs::OutputFile& output,
                          const std::function<void(std::string_view)>& visit);

/// Ends a b-file before a missing term, and with an offset numbers the terms that it is given.
/// `output` is the table so far.
std::unique_ptr<runs::Destination> numbering(std::unique_ptr<runs::Destination> table,
                                             std::optional<std::uint64_t> offset,
                                             const runs::OutputFile& output);

/// Counts the keys that it is given, and writes the counts at the end; as values, with no format.
std::unique_ptr<runs::Destination> tallying(std::unique_ptr<runs::Destination> table,
                                            std::vector<std::string> columns,
                                            std::optional<Format> format,
                                            const runs::OutputFile* output);

/// Passes on a b-file's lines, and throws CheckError at the first whose term is not the published
/// one.
std::unique_ptr<runs::Destination> comparing(std::unique_ptr<runs::Destination> table,
                                             std::shared_ptr<const Bfile> published,
                                             const runs::OutputFile& output);

/// Those that the settings ask for, or none. Throws InputError on a bad file to compare with.
inline decltype(runs::Stages::last_step) last_step_for(const Settings& settings,
                                                       std::optional<Format> format) {
  if (!settings.has("tally") && format != Format::bfile) return {};
  const auto published = settings.parse("against", [](const std::string& path) {
    return std::make_shared<const Bfile>(read_bfile(Input::open(path)));
  });
  return [=](std::unique_ptr<runs::Destination> table, const runs::OutputFile* output) {
    if (published) table = comparing(std::move(table), *published, *output);
    return settings.has("tally")
               ? tallying(std::move(table), tallied_columns(settings), format, output)
               : numbering(std::move(table), settings.integer("offset"), *output);
  };
}

}  // namespace lightsout::requests
