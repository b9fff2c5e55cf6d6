// Between a sweep and what its stored files say of it.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>

#include <lightsout/requests/detail/request.hpp>
#include <lightsout/runs/detail/store/output_file.hpp>
#include <lightsout/runs/detail/store/provenance.hpp>

namespace lightsout::requests {

/// Reads each input file for its checksum.
runs::Identity identify(const Request& request);

/// The reverse. Throws InputError if it describes no sweep.
Sweep sweep_of(const runs::Identity& identity);

/// The first difference between two sweeps, however their settings were spelled, apart from the
/// settings of these aspects.
std::optional<std::string> difference_apart_from(std::initializer_list<Aspect> aspects,
                                                 const runs::Identity& stored,
                                                 const runs::Identity& wanted);

std::optional<std::string> difference_in_bytes(const runs::Identity& stored,
                                               const runs::Identity& wanted);
std::optional<std::string> difference_in_results(const runs::Identity& stored,
                                                 const runs::Identity& wanted);

/// For a finished replacement and its provenance: why it must not take its original's place, as in
/// "its row for 19x19 is weaker". Rows of another puzzle or of other sizes are given up only for
/// a table that no limit cut short.
std::optional<std::string> find_lost_rows(const runs::OutputFile& output,
                                          const runs::Provenance& provenance);

/// The same for the answers to a list of boards, which have no provenance.
std::optional<std::string> find_lost_proof(const runs::OutputFile& output, Format format);

}  // namespace lightsout::requests
