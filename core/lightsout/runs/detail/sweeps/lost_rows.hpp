#pragma once

#include <lightsout/runs/detail/store/output_file.hpp>

namespace lightsout::runs {

/// For a finished replacement and its provenance: why it must not take its original's place, as in
/// "its row for 19x19 is weaker". Rows of another puzzle or of other sizes are given up only for
/// a table that no limit cut short.
std::optional<std::string> find_lost_rows(const OutputFile& output, const Provenance& provenance);

/// The same for the answers to a list of boards, which have no provenance.
std::optional<std::string> find_lost_proof(const OutputFile& output, Format format);

}  // namespace lightsout::runs
