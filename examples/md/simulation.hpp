// The whole job on a back end chosen at run time. This header needs no Kokkos; the calls need it initialised.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "input/configuration.hpp"
#include "input/options.hpp"

namespace md {

constexpr double skin = 0.3;

// In Lennard-Jones units, and the energies per atom, as LAMMPS prints them.
struct Thermo {
  double temperature = 0.0;
  double pair_energy = 0.0;
  double total_energy = 0.0;
  double pressure = 0.0;
};

struct Timing {
  std::string phase;
  double seconds = 0.0;
};

struct Result {
  std::string backend;  // as Kokkos spells it
  std::int64_t atoms = 0;
  std::int64_t pairs = 0;  // closer than cutoff + skin, each counted once
  Thermo thermo;
  std::vector<Timing> timings;
};

// The values that --backend takes in this build, the default first. May be called before Kokkos is initialised.
std::vector<std::string> backend_names();

// Throws InputError for a system that cannot be evaluated with these options, std::runtime_error for lack of memory.
Result simulate(const Configuration& configuration, const Options& options);

}  // namespace md
