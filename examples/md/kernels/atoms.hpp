// The atoms of one rank: an array for each property.
#pragma once

#include <cstdint>

#include "kernels/arrays.hpp"
#include "kernels/box.hpp"

namespace md {

// All properties of one atom, as it travels between ranks.
struct Atom {
  std::int64_t id;
  Vec3 position;
  Vec3 velocity;
  double mass;
  int type;
  Image image;
};

// What a kernel sees of them.
template <class Exec>
struct AtomArrays {
  Array<Exec, std::int64_t> ids;
  Array<Exec, Vec3> positions;  // the ghosts' follow those of the owned atoms
  Array<Exec, Vec3> velocities;
  Array<Exec, double> masses;
  Array<Exec, int> types;
  Array<Exec, Image> images;

  KOKKOS_FUNCTION int owned() const { return size_of(ids); }

  KOKKOS_FUNCTION Atom get(int i) const {
    return {ids(i), positions(i), velocities(i), masses(i), types(i), images(i)};
  }
  KOKKOS_FUNCTION void put(int i, const Atom& atom) const {
    ids(i) = atom.id;
    positions(i) = atom.position;
    velocities(i) = atom.velocity;
    masses(i) = atom.mass;
    types(i) = atom.type;
    images(i) = atom.image;
  }
};

template <class Exec>
class Atoms {
 public:
  int owned() const { return size_of(ids_.items()); }

  AtomArrays<Exec> arrays() const {
    return {ids_.items(),    positions_.items(), velocities_.items(),
            masses_.items(), types_.items(),     images_.items()};
  }

  // Keeps the first atoms, and drops the ghosts.
  void set_owned(const Exec& exec, Offset count) {
    require_countable(count);
    ids_.resize_keeping(exec, count);
    positions_.resize_keeping(exec, count);
    velocities_.resize_keeping(exec, count);
    masses_.resize_keeping(exec, count);
    types_.resize_keeping(exec, count);
    images_.resize_keeping(exec, count);
  }

  void set_ghosts(const Exec& exec, Offset count) {
    require_countable(owned() + count);
    positions_.resize_keeping(exec, owned() + count);
  }

 private:
  Buffer<Exec, std::int64_t> ids_{"ids"};
  Buffer<Exec, Vec3> positions_{"positions"};
  Buffer<Exec, Vec3> velocities_{"velocities"};
  Buffer<Exec, double> masses_{"masses"};
  Buffer<Exec, int> types_{"types"};
  Buffer<Exec, Image> images_{"image flags"};
};

template <class Exec>
void append(const Exec& exec, Atoms<Exec>& atoms, const Array<Exec, Atom>& newcomers) {
  const int first = atoms.owned();
  atoms.set_owned(exec, Offset{first} + size_of(newcomers));
  const AtomArrays<Exec> arrays = atoms.arrays();
  Kokkos::parallel_for(
      "md::append", Range<Exec>(exec, 0, size_of(newcomers)),
      KOKKOS_LAMBDA(int k) { arrays.put(first + k, newcomers(k)); });
}

template <class Exec>
void pack_all(const Exec& exec, const AtomArrays<Exec>& atoms, const Array<Exec, Atom>& packed) {
  Kokkos::parallel_for(
      "md::pack_all", Range<Exec>(exec, 0, atoms.owned()),
      KOKKOS_LAMBDA(int i) { packed(i) = atoms.get(i); });
}

}  // namespace md
