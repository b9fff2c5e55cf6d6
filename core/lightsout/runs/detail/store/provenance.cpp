#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/runs/detail/store/checksum.hpp>
#include <lightsout/runs/detail/store/journal.hpp>
#include <lightsout/runs/detail/store/json_forms.hpp>
#include <lightsout/runs/detail/store/provenance.hpp>
#include <lightsout/runs/run.hpp>

namespace lightsout::runs {
namespace {

std::string describe(const std::string& name, const Identity& identity) {
  const auto found = identity.settings.find(name);
  if (found == identity.settings.end()) return "no " + (name == "sizes" ? name : spelled(name));
  return name == "sizes" ? "the sizes " + found->second.value : spelled(name, found->second.value);
}

}  // namespace

std::string checksum_of(const std::string& path) {
  if (is_piped(path)) return std::string(kStreamChecksum);
  try {
    FileReader file({path});
    Checksum checksum;
    add_from(file, UINT64_MAX, checksum);
    return checksum.text();
  } catch (const OutputError& error) {
    throw InputError(error.what());
  }
}

std::optional<std::string> difference(const Identity& stored, const Identity& wanted) {
  if (stored.command != wanted.command)
    return fmt::format("the command {}, against {}", stored.command, wanted.command);
  std::map<std::string, Setting> all = stored.settings;
  all.insert(wanted.settings.begin(), wanted.settings.end());
  std::vector<std::pair<std::string, Setting>> in_order(all.begin(), all.end());
  std::stable_partition(in_order.begin(), in_order.end(),
                        [](const auto& entry) { return entry.first != "sizes"; });
  for (const auto& [name, before] : in_order) {
    const auto now = wanted.settings.find(name);
    if (stored.settings.contains(name) && now != wanted.settings.end()) {
      // A file may have moved.
      const bool files = !before.checksum.empty() && !now->second.checksum.empty();
      if (files ? before.checksum == now->second.checksum
                : before.value == now->second.value && before.checksum == now->second.checksum)
        continue;
      if (before.value == now->second.value) return "other contents in " + describe(name, stored);
    }
    return describe(name, stored) + ", against " + describe(name, wanted);
  }
  return std::nullopt;
}

bool is_piped(const std::string& path) {
  std::error_code unused;
  return path == "-" || !std::filesystem::is_regular_file(path, unused);
}

std::vector<std::string> piped_options(const Identity& identity) {
  std::vector<std::string> options;
  for (const auto& [name, setting] : identity.settings) {
    if (setting.checksum == kStreamChecksum) options.push_back(name);
  }
  return options;
}

namespace {

using nlohmann::json;

constexpr std::string_view kFormatName = "lightsout-provenance";

// The methods that made the rows, or before there are any the one that was asked for.
std::string method_text(const Provenance& provenance) {
  std::string text;
  for (const std::string& name : provenance.methods.names())
    text += (text.empty() ? "" : ", ") + name;
  const auto asked = provenance.experiment.settings.find("method");
  if (!text.empty()) return text;
  return asked == provenance.experiment.settings.end() ? "auto" : asked->second.value;
}

// After bad input or a failed check, the next run is a corrected one.
bool awaits_resuming(const Provenance& provenance) {
  return !provenance.complete && provenance.exit_code != Status::bad_input &&
         provenance.exit_code != Status::check_failed;
}

}  // namespace

std::string provenance_path(const std::string& table) { return table + ".meta.json"; }
std::string checkpoint_path(const std::string& table) { return table + ".checkpoint"; }
std::string replacement_path(const std::string& table) { return table + ".replacement"; }

std::optional<Provenance> Provenance::read(const std::string& table) {
  FileReader file({provenance_path(table)});
  return parse(file, provenance_path(table));
}

std::optional<Provenance> Provenance::parse(std::istream& file, const std::string& path) {
  std::uint64_t version = 0;
  try {
    const json all = json::parse(file, read_stored_value);
    if (all.at("format").get<std::string>() != kFormatName) return std::nullopt;
    if (all.at("version").is_number_unsigned()) version = all.at("version");
    if (version == kStoreVersion) {
      Provenance provenance{all.at("experiment"), all.at("earlier_runs"), all.at("complete")};
      provenance.runs.push_back(all);
      if (!all.at("exit_code").is_null()) provenance.exit_code = all.at("exit_code").get<Status>();
      if (all.contains("end")) provenance.end = all.at("end").get<Mark>();
      return provenance;
    }
  } catch (const json::exception&) {
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
  refuse_later_version(path, version);
  return std::nullopt;
}

void Provenance::write(const std::string& table) const {
  json all = runs.back();
  all.update({{"format", kFormatName},
              {"version", kStoreVersion},
              {"complete", complete},
              {"exit_code", exit_code ? json(*exit_code) : json()},
              {"method", method_text(*this)},
              {"experiment", experiment},
              {"earlier_runs", std::vector<RunSummary>(runs.begin(), runs.end() - 1)}});
  if (end) all["end"] = *end;
  replace_file(provenance_path(table), to_text(std::move(all), 1) + '\n');
}

Contents Contents::of(const FileSource& table) {
  if (file_exists(checkpoint_path(table.path))) return {Kind::unfinished};
  const std::optional<Journal> shard = Journal::read(table, JournalKind::shard);
  if (shard && !shard->end && shard->records > 1) return {Kind::unfinished};
  const std::optional<Provenance> provenance = Provenance::read(table.path);
  if (shard && shard->end) return {Kind::finished, shard->identity};
  if (provenance && provenance->complete) return {Kind::finished, provenance->experiment};
  return {provenance && awaits_resuming(*provenance) ? Kind::unfinished : Kind::other};
}

std::optional<Identity> stored_identity(const std::string& path) {
  std::error_code missing;
  const std::string file = std::filesystem::weakly_canonical(path, missing);
  for (const std::string& table : {replacement_path(file), file}) {
    if (!std::filesystem::is_regular_file(table, missing)) continue;
    if (const std::optional<Provenance> provenance = Provenance::read(table))
      return provenance->experiment;
    std::optional<Journal> journal = Journal::read({table}, JournalKind::shard);
    if (!journal) journal = Journal::read({checkpoint_path(table)}, JournalKind::checkpoint);
    if (journal) return journal->identity;
  }
  return std::nullopt;
}

void remove_checkpoint(const std::string& table) { unlink(checkpoint_path(table).c_str()); }

void forget_table(const std::string& table) {
  remove_checkpoint(table);
  unlink(provenance_path(table).c_str());
}

void remove_table(const std::string& table) {
  forget_table(table);
  unlink(table.c_str());
}

}  // namespace lightsout::runs
