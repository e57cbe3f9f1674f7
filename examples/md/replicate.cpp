#include "replicate.hpp"

#include <algorithm>

namespace md {

Box replicated_box(const Configuration& unit, std::int64_t copies) {
  Box box{};
  for (int axis = 0; axis < 3; ++axis) {
    const Bounds& bounds = unit.box[axis];
    box.lo[axis] = bounds.lo;
    box.hi[axis] = bounds.hi + static_cast<double>(copies - 1) * (bounds.hi - bounds.lo);
  }
  return box;
}

std::vector<Atom> replicated_atoms(const Configuration& unit, std::int64_t copies,
                                   std::int64_t begin, std::int64_t end) {
  const auto count = static_cast<std::int64_t>(unit.atoms.size());
  std::vector<Atom> atoms;
  atoms.reserve(static_cast<std::size_t>(end - begin));
  for (std::int64_t number = begin; number < end; ++number) {
    const AtomRecord& record = unit.atoms[number % count];
    std::int64_t copy = number / count;
    Atom atom{record.id + copy * unit.atoms.back().id, {}, {}, record.mass,
              static_cast<int>(record.type),           {}};
    for (int axis = 0; axis < 3; ++axis, copy /= copies) {
      // The image flags count the unit's boxes. So they pick the copy that holds the atom, and the
      // rest is its image.
      const std::int64_t boxes = copy % copies + record.image[axis];
      const std::int64_t place = (boxes % copies + copies) % copies;
      const Bounds& bounds = unit.box[axis];
      atom.position[axis] =
          record.position[axis] + static_cast<double>(place) * (bounds.hi - bounds.lo);
      atom.velocity[axis] = record.velocity[axis];
      atom.image.turns[axis] = static_cast<int>((boxes - place) / copies);
    }
    atoms.push_back(atom);
  }
  return atoms;
}

std::size_t original_of(const Configuration& unit, std::int64_t id) {
  const std::int64_t original = (id - 1) % unit.atoms.back().id + 1;
  const auto found =
      std::partition_point(unit.atoms.begin(), unit.atoms.end(),
                           [&](const AtomRecord& atom) { return atom.id < original; });
  return static_cast<std::size_t>(found - unit.atoms.begin());
}

Configuration configuration_of(const Configuration& unit, const Box& box,
                               const std::vector<Atom>& atoms) {
  Configuration result;
  result.masses = unit.masses;
  result.labels = unit.labels;
  for (int axis = 0; axis < 3; ++axis) result.box[axis] = {box.lo[axis], box.hi[axis]};
  result.atoms.reserve(atoms.size());
  for (const Atom& atom : atoms) {
    AtomRecord& record = result.atoms.emplace_back(AtomRecord{atom.id, atom.type, 0, atom.mass});
    for (int axis = 0; axis < 3; ++axis) {
      record.position[axis] = atom.position[axis];
      record.velocity[axis] = atom.velocity[axis];
      record.image[axis] = atom.image.turns[axis];
    }
  }
  std::sort(result.atoms.begin(), result.atoms.end(),
            [](const AtomRecord& a, const AtomRecord& b) { return a.id < b.id; });
  return result;
}

}  // namespace md
