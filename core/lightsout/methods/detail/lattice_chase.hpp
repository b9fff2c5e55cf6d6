// Chasing on a grid without holes, where the schedule is the same in every slab and only the last
// few slabs are held in memory.
#pragma once

#include <lightsout/methods/detail/chase.hpp>
#include <lightsout/puzzle/detail/lattice.hpp>

namespace lightsout::detail {

ChaseSize estimate_lattice_chase(const Lattice& lattice);
std::unique_ptr<Chase> schedule_lattice_chase(const Lattice& lattice, std::size_t cells);

}  // namespace lightsout::detail
