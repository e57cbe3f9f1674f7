// Whether a configuration can be evaluated with the given options. Failures are InputErrors.
#pragma once

#include <cstddef>

#include "input/configuration.hpp"
#include "input/options.hpp"

namespace md {

// The replicated system must stay within the limit on atoms, and its box must hold the cutoff.
void check_size(const Configuration& configuration, const Options& options);

// A cutoff that the file gives must be that of the run.
void check_cutoff(const Configuration& configuration, const Options& options);

// For --write: the type labels must be such as LAMMPS reads.
void check_labels(const Configuration& configuration);

// An estimate of the memory that the job takes, were the atoms spread evenly.
double estimate_bytes(const Configuration& configuration, const Options& options);

// Explains why the pair energy of configuration.atoms[atom] is not finite.
[[noreturn]] void report_overlap(const Configuration& configuration, std::size_t atom);

}  // namespace md
