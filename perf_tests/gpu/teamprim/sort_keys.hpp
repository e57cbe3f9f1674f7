// The body that the files of key sorts share.

#pragma once

#include <teamprim/tile/sort.hpp>

#include "gpu/teamprim/tiles.hpp"

namespace perf {

template <class Key, class Order = tp::Less>
struct SortKeys : TileBody<Key, tp::Load<Key>, tp::Store<Key>, tp::Sort<Key>> {
  template <class Policy>
  KOKKOS_INLINE_FUNCTION static void run(const typename Policy::team_type& team,
                                         const Arrays<Exec, Key>& data) {
    auto keys = tp::load(team, data.in);
    tp::sort(team, keys, Order{});
    tp::store(team, data.out, keys);
  }
};

}  // namespace perf
