#include "experiments/store/provenance.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <fstream>

#include "experiments/store/journal.hpp"
#include "experiments/store/json_forms.hpp"

namespace lightsout::cli {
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

bool exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

}  // namespace

std::string provenance_path(const std::string& table) { return table + ".meta.json"; }
std::string checkpoint_path(const std::string& table) { return table + ".checkpoint"; }

std::optional<Provenance> Provenance::read(const std::string& table) {
  std::ifstream file(provenance_path(table), std::ios::binary);
  return parse(file, provenance_path(table));
}

std::optional<Provenance> Provenance::parse(std::istream& file, const std::string& path) {
  std::uint64_t version = 0;
  try {
    const json all = json::parse(file, require_plain_json);
    if (all.at("format").get<std::string>() != kFormatName) return std::nullopt;
    if (all.at("version").is_number_unsigned()) version = all.at("version");
    if (version == kStoreVersion) {
      Provenance provenance{all.at("experiment"), all.at("earlier_runs"), all.at("complete")};
      provenance.runs.push_back(all);
      if (!all.at("exit_code").is_null())
        provenance.exit_code = all.at("exit_code").get<ExitCode>();
      if (all.contains("end")) provenance.end = all.at("end").get<Mark>();
      return provenance;
    }
  } catch (const json::exception&) {
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const std::ios::failure&) {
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
              {"earlier_runs", std::vector<Run>(runs.begin(), runs.end() - 1)}});
  if (end) all["end"] = *end;

  const std::string path = provenance_path(table);
  const std::string draft = path + ".new";
  std::ofstream file(draft, std::ios::binary);
  file << to_text(all, 1) << '\n';
  file.close();
  if (file && std::rename(draft.c_str(), path.c_str()) == 0) return;
  const int cause = errno;
  unlink(draft.c_str());
  throw OutputError::about(path, cause);
}

bool holds_unfinished_work(const std::string& table) {
  if (exists(checkpoint_path(table))) return true;
  if (const auto shard = Journal::read(table, JournalKind::shard);
      shard && !shard->end && shard->records > 1)
    return true;
  if (!exists(provenance_path(table))) return false;
  // After bad input or a failed check, the next run is a corrected one.
  const std::optional<Provenance> provenance = Provenance::read(table);
  return provenance && !provenance->complete && provenance->exit_code != ExitCode::bad_input &&
         provenance->exit_code != ExitCode::check_failed;
}

void remove_checkpoint(const std::string& table) { unlink(checkpoint_path(table).c_str()); }

void forget_table(const std::string& table) {
  remove_checkpoint(table);
  unlink(provenance_path(table).c_str());
}

}  // namespace lightsout::cli
