// The text of the files that a run writes.
#pragma once

#include <cstdint>
#include <ostream>

#include "input/configuration.hpp"
#include "simulation.hpp"

namespace md {

// A LAMMPS data file of atom_style atomic, with enough digits to read back every bit.
void write_data(std::ostream& out, const Configuration& configuration, std::int64_t step);

// For each bin of result.distances: its middle, g(r), and the mean number of neighbours up to its
// end.
void write_rdf(std::ostream& out, const Result& result, double cutoff);

}  // namespace md
