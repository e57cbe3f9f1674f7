// Full neighbour lists: the row of an owned atom holds, in rising order, every other atom and ghost
// within the reach.
//
// Up to 32 atoms of one cell form a group, and have the same candidates. One kernel measures each
// distance once, and lists the candidates that are near any of the group, with a bit for each. That
// tells how long the rows are, and a second kernel filters the list once for each bit.
// store_flagged is stable, so a row of any length comes out sorted.
#pragma once

#include "kernels/stencil.hpp"

namespace md {

template <class Exec>
struct Rows {
  Array<Exec, Offset>
      offsets;  // row r is entries(offsets(r)) up to, but without, entries(offsets(r + 1))
  Array<Exec, int> entries;
};

constexpr int group_size = 32;

struct alignas(8) Nearby {
  int atom;
  unsigned bits;  // bit k says that the group's atom k has it as a neighbour
};

template <class Exec>
struct Groups {
  Array<Exec, int> firsts;     // group g has the atoms from firsts(g) up to firsts(g + 1)
  Array<Exec, Offset> places;  // its list has room for all candidates from lists(places(g)) on
  Array<Exec, int> lengths;
  Array<Exec, Nearby> lists;
  Array<Exec, Offset> entries;  // the number in its rows, and later the number before them
};

template <class Exec>
struct Neighbors {
  Buffer<Exec, int> firsts{"groups of atoms"};
  Buffer<Exec, Offset> places{"places of groups' lists"};
  Buffer<Exec, int> lengths{"lengths of groups' lists"};
  Buffer<Exec, Nearby> lists{"candidates for neighbours"};
  Buffer<Exec, Offset> group_entries{"groups' numbers of neighbours"};
  Buffer<Exec, Offset> offsets{"row offsets"};
  Buffer<Exec, int> entries{"neighbour list entries"};

  Rows<Exec> rows() const { return {offsets.items(), entries.items()}; }
};

KOKKOS_INLINE_FUNCTION int count_bits(unsigned bits) {
  bits -= bits >> 1 & 0x55555555U;
  bits = (bits & 0x33333333U) + (bits >> 2 & 0x33333333U);
  return static_cast<int>(((bits + (bits >> 4)) & 0x0F0F0F0FU) * 0x01010101U >> 24);
}

struct Candidate {
  Vec3 position;
  Nearby nearby;
};

// Both kernels fill up their last tile, since full tiles need no guards.
template <class Exec>
struct ListNearby {
  using Policy = tp::TilePolicy<Exec, tp::Shape<32, 2>, tp::MinBlocks<32, Stencil::scratch_bytes>,
                                tp::Load<Candidate, tp::Access::Striped>, tp::Select<Nearby>,
                                tp::Reduce<int>, tp::Sort<int>, tp::Select<int>, tp::Scan<int>,
                                tp::Store<int, tp::Access::Direct>>;
  static constexpr int tile_size = Policy::tile_size;

  BinnedAtoms<Exec> atoms;
  double limit;  // the square of the reach
  Groups<Exec> groups;

  KOKKOS_FUNCTION void operator()(const typename Policy::member_type& member) const {
    const typename Policy::team_type team(member);
    const int group = member.league_rank();
    const int first = groups.firsts(group);
    const int size = groups.firsts(group + 1) - first;
    const Stencil stencil(team, atoms, atoms.cell_of(first));
    Nearby* const list = &groups.lists(groups.places(group));

    int length = 0;
    Offset entries = 0;
    for (int left = stencil.size(); left > 0; left -= tile_size) {
      const auto candidate = [&](int k) {
        const int atom = k < left ? stencil.atom(stencil.size() - left + k) : first;
        return Candidate{atoms.positions(atom), {atom, 0}};
      };
      auto candidates = tp::load(team, tp::generate(tile_size + 0, candidate), 0, tile_size + 0);
      for (int k = 0; k < size; ++k) {
        candidates.for_each(
            [centre = atoms.positions(first + k), bit = 1U << k, this](int, Candidate& other) {
              if ((other.position - centre).squared() < limit) other.nearby.bits |= bit;
            });
      }
      candidates.for_each([&](int k, Candidate& other) {
        const auto own = static_cast<unsigned>(other.nearby.atom - first);
        other.nearby.bits &= k >= left ? 0U : own < group_size ? ~(1U << own) : ~0U;
      });
      const auto near =
          tp::transform(team, candidates, [](const Candidate& other) { return other.nearby; });
      const auto counts =
          tp::transform(team, near, [](Nearby other) { return count_bits(other.bits); });
      entries += tp::reduce(team, counts);
      length += tp::store_flagged(team, list, length, near, counts);
    }
    Kokkos::single(Kokkos::PerTeam(member), [&] {
      groups.lengths(group) = length;
      groups.entries(group) = entries;
    });
  }
};

template <class Exec>
struct WriteRows {
  // In the liquid, a list holds 250 atoms, give or take 20.
  using Policy = tp::TilePolicy<Exec, tp::Shape<32, 9>, tp::MinBlocks<32>, tp::Select<int>>;
  static constexpr int tile_size = Policy::tile_size;

  Groups<Exec> groups;
  Rows<Exec> rows;

  KOKKOS_FUNCTION void operator()(const typename Policy::member_type& member) const {
    const typename Policy::team_type team(member);
    const int group = member.league_rank();
    const int first = groups.firsts(group);
    const int size = groups.firsts(group + 1) - first;
    const int length = groups.lengths(group);
    const Nearby* const list = &groups.lists(groups.places(group));
    const auto part = [&](int left) {
      return tp::make_tile(team, tile_size + 0,
                           [&](int k) { return k < left ? list[length - left + k] : Nearby{}; });
    };

    // [filter]
    const auto head = part(length);
    Offset place = groups.entries(group);
    for (int k = 0; k < size; ++k) {
      const auto write = [&](const auto& near) {
        const auto atoms = tp::transform(team, near, [](Nearby other) { return other.atom; });
        const auto flags =
            tp::transform(team, near, [bit = 1U << k](Nearby other) { return other.bits & bit; });
        place += tp::store_flagged(team, rows.entries.data(), place, atoms, flags);
      };
      write(head);
      for (int left = length - tile_size; left > 0; left -= tile_size) write(part(left));
      Kokkos::single(Kokkos::PerTeam(member), [&] { rows.offsets(first + k + 1) = place; });
    }
    // [filter]
  }
};

template <class Exec>
Groups<Exec> form_groups(const tp::Workspace<Exec>& workspace, const BinnedAtoms<Exec>& atoms,
                         Neighbors<Exec>& neighbors) {
  const auto firsts = select(
      workspace, tp::iota(atoms.owned + 1), neighbors.firsts, KOKKOS_LAMBDA(int i) {
        return i == atoms.owned || (i - atoms.owned_cells(atoms.cell_of(i))) % group_size == 0;
      });
  const int count = size_of(firsts) - 1;
  const auto room = KOKKOS_LAMBDA(int group) {
    return atoms.most_candidates(atoms.cell_of(firsts(group)));
  };
  const auto places = neighbors.places.resize(count + 1);
  const auto lists =
      neighbors.lists.resize(tp::counts_to_offsets(workspace, tp::generate(count, room), places));
  return {firsts, places, neighbors.lengths.resize(count), lists,
          neighbors.group_entries.resize(count + 1)};
}

// The rows take exactly the memory that they need.
template <class Exec>
void build_rows(const tp::Workspace<Exec>& workspace, const BinnedAtoms<Exec>& atoms, double reach,
                Neighbors<Exec>& neighbors) {
  const Exec& exec = workspace.space();
  const Groups<Exec> groups = form_groups(workspace, atoms, neighbors);
  const int count = size_of(groups.lengths);
  Kokkos::parallel_for("md::neighbors::measure",
                       ListNearby<Exec>::Policy::teams(exec, count, Stencil::scratch_bytes),
                       ListNearby<Exec>{atoms, reach * reach, groups});
  neighbors.entries.resize(
      tp::counts_to_offsets(workspace, slice(groups.entries, 0, count), groups.entries));
  Kokkos::deep_copy(exec, slice(neighbors.offsets.resize(Offset{atoms.owned} + 1), 0, 1), 0);
  Kokkos::parallel_for("md::neighbors::write", WriteRows<Exec>::Policy::teams(exec, count),
                       WriteRows<Exec>{groups, neighbors.rows()});
}

}  // namespace md
