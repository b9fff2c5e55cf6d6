// The records as JSON. The members' names are the stored keys, so they must not change.
#pragma once

#include <nlohmann/json.hpp>

#include <lightsout/runs/detail/store/records.hpp>

namespace lightsout {

void to_json(nlohmann::json& json, Status code);
void from_json(const nlohmann::json& json, Status& code);
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Failure, code, message)

}  // namespace lightsout

namespace lightsout::runs {

void to_json(nlohmann::json& json, const Span& span);
void from_json(const nlohmann::json& json, Span& span);
void to_json(nlohmann::json& json, const Position& position);
void from_json(const nlohmann::json& json, Position& position);
void to_json(nlohmann::json& json, const Finding& finding);
void from_json(const nlohmann::json& json, Finding& finding);
void to_json(nlohmann::json& json, const Setting& setting);
void from_json(const nlohmann::json& json, Setting& setting);
void to_json(nlohmann::json& json, const MethodSet& methods);
void from_json(const nlohmann::json& json, MethodSet& methods);

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Rows, text, messages, code, methods)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Block, first, items, stream, rows)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Mark, next, stream, bytes, checksum, last_line, code, methods)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PieceReport, job, count, needed_until, done, findings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Identity, command, settings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunSummary, command, program_version, instruction_set, started,
                                   threads, items_by_rank, pieces_by_rank)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outline, items_by_stage, stream, defers)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ShardEnd, records, outline, header, time_limit, runs)

/// A parser callback that undoes what `to_text` does to strings. It throws InputError for deep
/// nesting, and for a number that is not whole or is negative, which a conversion would cut or
/// wrap.
bool read_stored_value(int depth, nlohmann::json::parse_event_t event, nlohmann::json& value);

/// A string that is not UTF-8, as a file's name may be, becomes {"bytes": [...]}. -1 gives one
/// line.
std::string to_text(nlohmann::json json, int indent = -1);

}  // namespace lightsout::runs
