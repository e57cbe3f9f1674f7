// The same reduce in all four scopes.

#pragma once

#include "slips/arrays.hpp"

namespace idioms_test {

using namespace slips_test;

inline constexpr int scopes = 4;

template <class Exec, class In, class Op, class T = typename In::value_type>
struct Reductions {
  using Tiles = tp::TilePolicy<Exec, tp::Shape<64, 2>, tp::Load<T>, tp::Reduce<T>>;
  enum class Scope { tile, team, lanes };
  In in;
  Op op;
  T* results;
  Scope scope = Scope::tile;
  tp::Plan<Exec, tp::Reduce<T>> plan = {};

  KOKKOS_FUNCTION void operator()(const typename Tiles::member_type& member) const {
    const auto keep = [&](const T& result) {
      if (hardware_rank(member) == 0) results[static_cast<int>(scope)] = result;
    };
    if (scope == Scope::team) return keep(tp::reduce(plan.team(member), in, op));
    if (scope == Scope::lanes) return keep(tp::reduce(plan.lanes(member), in, op));
    const typename Tiles::team_type team(member);
    keep(tp::reduce(team, tp::load(team, in), op));
  }
};

/// `in` has at most 128 items.
template <class Exec, class In, class Op>
auto reductions(const In& in, const Op& op) {
  using T = typename In::value_type;
  using Kernel = Reductions<Exec, In, Op>;
  const Buffer<Exec, T> results(scopes - 1);
  Kernel kernel{in, op, results.data()};
  launch(Kernel::Tiles::teams(Exec(), 1), kernel);
  for (const auto scope : {Kernel::Scope::team, Kernel::Scope::lanes}) {
    Kokkos::TeamPolicy<Exec> policy(1, is_device<Exec> ? 16 : 1, 4);
    kernel.scope = scope;
    kernel.plan = scope == Kernel::Scope::team ? tp::reserve<tp::Reduce<T>>(policy)
                                               : tp::reserve_lanes<tp::Reduce<T>>(policy);
    launch(policy, kernel);
  }
  vector<T> all = results.to_host();
  all.push_back(tp::reduce(Exec(), in, op));
  return all;
}

template <class T, class F>
vector<T> made(int count, const F& f) {
  vector<T> items;
  items.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i) items.push_back(f(i));
  return items;
}

}  // namespace idioms_test
