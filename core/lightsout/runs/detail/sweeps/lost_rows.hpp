#pragma once

#include <lightsout/runs/detail/store/output_file.hpp>

namespace lightsout::runs {

/// For a finished replacement and its provenance: why it must not take its original's place, as in
/// "its row for 19x19 is weaker". Nothing if that is of another puzzle or of other sizes.
std::optional<std::string> find_lost_rows(const OutputFile& output, const Provenance& provenance);

}  // namespace lightsout::runs
