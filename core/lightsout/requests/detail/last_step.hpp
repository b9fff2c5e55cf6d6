// What cannot be written row by row. Tasks and shards hold such rows as lines of their own form,
// and the one process that writes the table finishes them.
#pragma once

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

/// Ends a b-file before a missing term, and with an offset numbers the terms that it is given.
/// `output` is the table so far.
std::unique_ptr<runs::Destination> numbering(std::unique_ptr<runs::Destination> table,
                                             std::optional<std::uint64_t> offset,
                                             const runs::OutputFile& output);

/// Counts the keys that it is given, and writes the counts at the end; as values, with no format.
std::unique_ptr<runs::Destination> tallying(std::unique_ptr<runs::Destination> table,
                                            std::vector<std::string> columns,
                                            std::optional<Format> format);

/// One of those two, or none.
inline decltype(runs::Stages::last_step) last_step_for(const Settings& settings,
                                                       std::optional<Format> format) {
  if (!settings.has("tally") && format != Format::bfile) return {};
  return
      [settings, format](std::unique_ptr<runs::Destination> table, const runs::OutputFile* output) {
        return format == Format::bfile
                   ? numbering(std::move(table), settings.integer("offset"), *output)
                   : tallying(std::move(table), tallied_columns(settings), format);
      };
}

}  // namespace lightsout::requests
