// The atoms of one rank: an array for each property.
#pragma once

#include <cstdint>

#include "kernels/arrays.hpp"
#include "kernels/box.hpp"

namespace md {

// All properties of one atom, as tp::pack lays them out: in the order of the arrays, without
// padding.
struct Atom {
  std::int64_t id;
  Vec3 position;
  Vec3 velocity;
  double mass;
  int type;
  Image image;
};
static_assert(sizeof(Atom) == 80);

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

  template <class Call>
  void with_all(const Call& call) const {
    call(ids, positions, velocities, masses, types, images);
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

template <class Space>
Kokkos::View<char*, Space> bytes_of(const Kokkos::View<Atom*, Space>& records) {
  return Kokkos::View<char*, Space>(reinterpret_cast<char*>(records.data()),
                                    records.extent(0) * sizeof(Atom));
}

template <class Exec>
void append(const tp::Workspace<Exec>& workspace, Atoms<Exec>& atoms,
            const Array<Exec, Atom>& newcomers) {
  const int first = atoms.owned();
  atoms.set_owned(workspace.space(), Offset{first} + size_of(newcomers));
  atoms.arrays().with_all([&](const auto&... all) {
    tp::unpack(workspace, bytes_of(newcomers), first, size_of(newcomers), all...);
  });
}

}  // namespace md
