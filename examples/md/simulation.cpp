#include "simulation.hpp"

#include <cmath>
#include <cstddef>

#include "backends.hpp"
#include "checks.hpp"
#include "input/line_reader.hpp"
#include "input/words.hpp"
#include "kernels/atoms.hpp"
#include "kernels/lennard_jones.hpp"
#include "kernels/neighbors.hpp"
#include "memory.hpp"

namespace md {
namespace {

Thermo thermo_of(const Energies& total, Offset atoms, double volume) {
  const auto count = static_cast<double>(atoms);
  // The motion of the centre of mass takes three degrees of freedom. A lone atom has none left, and so no heat.
  const double freedom = 3.0 * count - 3.0;
  const double kinetic = atoms > 1 ? total.kinetic : 0.0;
  return {atoms > 1 ? 2.0 * kinetic / freedom : 0.0, total.potential / count, (total.potential + kinetic) / count,
          (2.0 * kinetic + total.virial) / (3.0 * volume)};
}

template <class View>
[[noreturn]] void report_infinite(const Configuration& configuration, const View& energies) {
  const auto on_host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, energies);
  for (std::size_t i = 0; i < on_host.size(); ++i) {
    if (!std::isfinite(on_host(i).virial)) report_overlap(configuration, i % configuration.atoms.size());
  }
  throw InputError(configuration.file, "the energy is infinite; the velocities or masses are too large");
}

template <class Exec>
Result simulate_on(const Exec& exec, const Configuration& configuration, const Options& options) {
  require_memory(typename Exec::memory_space{}, estimate_bytes(configuration, options),
                 "the atoms and their neighbour lists");
  Result result;
  Kokkos::Timer timer;
  const auto end_phase = [&](const char* phase) {
    exec.fence();
    result.timings.push_back({phase, timer.seconds()});
    timer.reset();
  };

  const Atoms<Exec> atoms = replicate(exec, upload<Exec>(configuration), options.replicate);
  end_phase("set-up");
  const Rows<Exec> neighbors = build_neighbors(exec, atoms.box, atoms.positions, options.cutoff + skin);
  end_phase("neighbour lists");
  const auto energies = atom_energies(exec, atoms, neighbors, options.cutoff);
  result.thermo = thermo_of(sum<Exec, Energies>(exec, energies), atoms.count(), atoms.box.volume());
  end_phase("energy and pressure");

  if (!std::isfinite(result.thermo.pressure)) report_infinite(configuration, energies);
  result.backend = Exec::name();
  result.atoms = atoms.count();
  result.pairs = size_of(neighbors.entries) / 2;
  return result;
}

}  // namespace

std::vector<std::string> backend_names() {
  std::vector<std::string> names;
  for_each_backend([&](auto backend) { names.push_back(lower_case(decltype(backend)::execution_space::name())); });
  return names;
}

Result simulate(const Configuration& configuration, const Options& options) {
  check_size(configuration, options);
  Result result;
  for_each_backend([&](auto backend) {
    using Exec = typename decltype(backend)::execution_space;
    if (lower_case(Exec::name()) == options.backend) result = simulate_on(Exec{}, configuration, options);
  });
  if (result.backend.empty()) throw UsageError("this build has no back end " + quote(options.backend));
  return result;
}

}  // namespace md
