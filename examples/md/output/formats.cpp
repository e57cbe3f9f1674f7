#include "output/formats.hpp"

#include <cmath>
#include <cstddef>

namespace md {

void write_data(std::ostream& out, const Configuration& configuration, std::int64_t step) {
  out.precision(17);
  out << "LAMMPS data file via teamprim_md, timestep = " << step << ", units = lj\n\n"
      << configuration.atoms.size() << " atoms\n"
      << configuration.masses.size() << " atom types\n\n";
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const char name = "xyz"[axis];
    out << configuration.box[axis].lo << ' ' << configuration.box[axis].hi << ' ' << name << "lo "
        << name << "hi\n";
  }

  if (!configuration.labels.empty()) out << "\nAtom Type Labels\n\n";
  for (const TypeLabel& label : configuration.labels)
    out << label.type << ' ' << label.name << '\n';

  out << "\nMasses\n\n";
  for (std::size_t type = 0; type < configuration.masses.size(); ++type) {
    out << type + 1 << ' ' << configuration.masses[type] << '\n';
  }

  out << "\nAtoms # atomic\n\n";
  for (const AtomRecord& atom : configuration.atoms) {
    out << atom.id << ' ' << atom.type;
    for (const double x : atom.position) out << ' ' << x;
    for (const int turns : atom.image) out << ' ' << turns;
    out << '\n';
  }

  out << "\nVelocities\n\n";
  for (const AtomRecord& atom : configuration.atoms) {
    out << atom.id;
    for (const double v : atom.velocity) out << ' ' << v;
    out << '\n';
  }
}

void write_rdf(std::ostream& out, const Result& result, double cutoff) {
  const auto atoms = static_cast<double>(result.atoms);
  const double width = cutoff / static_cast<double>(result.distances.size());
  out.precision(12);
  out << "# Pair distribution at step " << result.thermo.step << "\n# r g(r) coordination\n";
  std::int64_t so_far = 0;
  for (std::size_t bin = 0; bin < result.distances.size(); ++bin) {
    const double inner = static_cast<double>(bin) * width;
    const double shell = sphere_volume(inner + width) - sphere_volume(inner);
    const double in_ideal_gas = atoms * (atoms - 1.0) * shell / result.volume;
    const std::int64_t count = result.distances[bin];
    so_far += count;
    out << inner + width / 2 << ' ' << (count > 0 ? static_cast<double>(count) / in_ideal_gas : 0.0)
        << ' ' << static_cast<double>(so_far) / atoms << '\n';
  }
}

}  // namespace md
