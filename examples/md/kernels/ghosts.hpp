// Ghosts are the positions of atoms beyond a rank's brick that its own atoms can reach: other
// ranks' atoms, and periodic images. They are chosen at a rebuild, and sent at every step straight
// to the rank that needs them.
#pragma once

#include <vector>

#include "kernels/domain.hpp"
#include "kernels/mail.hpp"

namespace md {

struct Ghost {
  int atom;
  int halo;
};

template <class Exec>
struct Ghosts {
  Ghosts(const Ranks& ranks, const Domain& domain)
      : interior(domain.brick(domain.rank()).widened(domain.width() * -1.0)),
        mail(ranks, "ghosts") {
    const std::vector<Halo> list = domain.halos();
    halos = Array<Exec, Halo>("md::halos", list.size());
    Kokkos::deep_copy(halos,
                      Kokkos::View<const Halo*, Kokkos::HostSpace>(list.data(), list.size()));
  }

  Box interior;  // no halo takes an atom from here
  Array<Exec, Halo> halos;
  Buffer<Exec, int> border{"border atoms"};
  Buffer<Exec, Ghost> chosen{"ghosts"};  // by halo, and so by rank
  Mail<Exec, Vec3> mail;
};

// The second selection runs over all pairs of a halo and a border atom, so one call serves all
// halos.
template <class Exec>
void select_ghosts(const tp::Workspace<Exec>& workspace, const Array<Exec, Vec3>& owned,
                   Ghosts<Exec>& ghosts) {
  const Box interior = ghosts.interior;
  const auto halos = ghosts.halos;
  const auto border = select(
      workspace, tp::iota(size_of(owned)), ghosts.border,
      KOKKOS_LAMBDA(int i) { return !interior.contains(owned(i)); });

  const Offset count = size_of(border);
  const auto pair = KOKKOS_LAMBDA(Offset k) {
    // Many processors divide 32-bit numbers several times faster.
    const Offset halo =
        k >> 32 == 0 ? static_cast<unsigned>(k) / static_cast<unsigned>(count) : k / count;
    return Ghost{border(k - halo * count), static_cast<int>(halo)};
  };
  const auto chosen = select(
      workspace, tp::generate(count * size_of(halos), pair), ghosts.chosen,
      KOKKOS_LAMBDA(const Ghost& ghost) {
        return halos(ghost.halo).source.contains(owned(ghost.atom));
      });

  require_countable(static_cast<Offset>(chosen.extent(0)));
  if (ghosts.mail.is_alone()) return;
  const auto rank = KOKKOS_LAMBDA(int k) { return halos(chosen(k).halo).rank; };
  const auto starts = ghosts.mail.starts();
  tp::lower_bound(workspace, tp::generate(size_of(chosen), rank), tp::iota(size_of(starts)),
                  starts);
  ghosts.mail.plan(workspace.space());
}

template <class Exec>
struct GhostPosition {
  Array<Exec, Vec3> owned;
  Array<Exec, Ghost> chosen;
  Array<Exec, Halo> halos;

  KOKKOS_FUNCTION Vec3 operator()(int k) const {
    return owned(chosen(k).atom) + halos(chosen(k).halo).shift;
  }
};

// Calls take() with the positions of this rank's ghosts, in the order of their arrival. A single
// rank's never go through a buffer.
template <class Exec, class Take>
void exchange_ghosts(const tp::Workspace<Exec>& workspace, const Array<Exec, Vec3>& owned,
                     Ghosts<Exec>& ghosts, const Take& take) {
  const auto chosen = ghosts.chosen.items();
  const auto sent = tp::generate(size_of(chosen), GhostPosition<Exec>{owned, chosen, ghosts.halos});
  if (ghosts.mail.is_alone()) return take(sent);
  tp::gather(workspace, tp::iota(sent.size()), sent, ghosts.mail.outbox());
  take(ghosts.mail.deliver(workspace.space()));
}

}  // namespace md
