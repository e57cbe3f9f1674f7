// Between a data file's configuration and the atoms of a run, which are `copies` copies of it along
// each axis. As in LAMMPS, copy c adds c times the file's greatest id to every id.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "input/configuration.hpp"
#include "kernels/atoms.hpp"

namespace md {

Box replicated_box(const Configuration& unit, std::int64_t copies);

// Those from number `begin` up to `end`.
std::vector<Atom> replicated_atoms(const Configuration& unit, std::int64_t copies,
                                   std::int64_t begin, std::int64_t end);

// The place in unit.atoms of the atom that this id is a copy of.
std::size_t original_of(const Configuration& unit, std::int64_t id);

Configuration configuration_of(const Configuration& unit, const Box& box,
                               const std::vector<Atom>& atoms);

}  // namespace md
