// The whole run on a back end chosen at run time. This header needs no Kokkos; the calls need it
// initialised.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "input/configuration.hpp"
#include "input/options.hpp"
#include "ranks/ranks.hpp"
#include "ranks/shared_error.hpp"

namespace md {

constexpr double skin = 0.3;
constexpr double time_step = 0.005;
constexpr int distance_bins = 100;

// In Lennard-Jones units, and the energies per atom, as LAMMPS prints them.
struct Thermo {
  std::int64_t step = 0;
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
  double volume = 0.0;
  std::vector<int> owned;     // by each rank, at the last rebuild
  std::int64_t pairs = 0;     // closer than cutoff + skin at the last rebuild, each counted once
  std::int64_t rebuilds = 0;  // after step 0
  Thermo thermo;              // the latest
  std::vector<Timing> timings;
  std::vector<std::int64_t> distances;  // for --rdf: each pair counts twice
  Configuration state;                  // for --write: on rank 0
};

class BlowUp : public SharedError {
 public:
  using SharedError::SharedError;
};

// The values that --backend takes in this build, the default first. May be called before Kokkos is
// initialised.
std::vector<std::string> backend_names();

// All ranks call this with the same arguments. `report` gets the result so far whenever there is a
// new thermo row. Throws InputError for a system that cannot be evaluated with these options,
// BlowUp for a run that goes astray, and std::runtime_error for lack of memory.
Result simulate(const Ranks& ranks, const Configuration& configuration, const Options& options,
                const std::function<void(const Result&)>& report);

}  // namespace md
