// The team and lanes scopes: one kernel, in which a scope takes each row. The peers are Kokkos's
// nested ranges at the same scope, and a loop for each row: on a GPU in place of lanes, if rows are
// short.

#pragma once

#include "grid/calls/entry.hpp"

namespace perf::grid {
namespace {

using Member = Teams::member_type;

template <bool Lanes>
struct Scope {
  // Lanes are as many as suit the mean row.
  static Teams policy(const Contest& c, const Segments& rows) {
    if (!Lanes && on_gpu) return Teams(rows.count, Kokkos::AUTO);
    const int lanes = on_gpu ? std::clamp(tp::ceil_pow2(c.job.size / 4), 2, 32) : 1;
    const int threads = on_gpu ? 128 / lanes : 1;
    return Teams(tp::ceil_div(rows.count, threads), threads, lanes);
  }
  KOKKOS_FUNCTION static int row(const Member& member) {
    return Lanes ? member.league_rank() * member.team_size() + member.team_rank()
                 : member.league_rank();
  }
  KOKKOS_FUNCTION static auto range(const Member& member, int count) {
    if constexpr (Lanes) {
      return Kokkos::ThreadVectorRange(member, count);
    } else {
      return Kokkos::TeamThreadRange(member, count);
    }
  }
};

// What each body holds.
template <class T, Form F, class Out = T>
struct Rows {
  Segments rows;
  Input<T, F> in;
  Out* out;

  KOKKOS_FUNCTION int first(int row) const { return rows.offsets[row]; }
  KOKKOS_FUNCTION int length(int row) const { return rows.offsets[row + 1] - first(row); }
  KOKKOS_FUNCTION auto from(int row) const { return in.part(first(row), length(row)); }
  KOKKOS_FUNCTION Array<Out> to(int row) const { return part(out, first(row), length(row)); }
  KOKKOS_FUNCTION T at(int row, int i) const { return in.theirs()[first(row) + i]; }
};

template <bool Lanes, class Plan, class Body>
struct OurKernel {
  Plan plan;
  Body body;
  KOKKOS_FUNCTION void operator()(const Member& member) const {
    const int row = Scope<Lanes>::row(member);
    if (row >= body.rows.count) return;
    if constexpr (Lanes) {
      body.ours(plan.lanes(member), row);
    } else {
      body.ours(plan.team(member), row);
    }
  }
};

template <bool Lanes, class Body>
struct NestedKernel {
  Body body;
  KOKKOS_FUNCTION void operator()(const Member& member) const {
    const int row = Scope<Lanes>::row(member);
    if (row < body.rows.count) body.template nested<Scope<Lanes>>(member, row);
  }
};

template <class Body>
struct LoopKernel {
  Body body;
  KOKKOS_FUNCTION void operator()(const Member& member) const { body(member.league_rank()); }
};

template <class Body, class = void>
constexpr bool takes_quadratic_time = false;
template <class Body>
constexpr bool takes_quadratic_time<Body, std::void_t<decltype(Body::is_quadratic)>> = true;

template <class Body, class = void>
constexpr int longest_nested_row = 1 << 30;
template <class Body>
constexpr int longest_nested_row<Body, std::void_t<decltype(Body::longest_nested)>> =
    Body::longest_nested;

template <bool Lanes, template <class, Form> class Of>
struct InKernel {
  template <class T, Form F>
  static void set_up(Contest& c) {
    using Body = Of<T, F>;
    const Segments rows = c.segments();
    const Body body = Body::make(c, rows);
    const Teams bare = Scope<Lanes>::policy(c, rows);
    Teams policy = bare;
    const auto plan = Lanes ? tp::reserve_lanes<typename Body::Tag>(policy, rows.longest)
                            : tp::reserve<typename Body::Tag>(policy, rows.longest);
    const OurKernel<Lanes, std::decay_t<decltype(plan)>, Body> kernel{plan, body};
    c.moves(c.n * sizeof(T));
    c.ours({"teamprim", [=] { Kokkos::parallel_for(policy, kernel); }});
    if constexpr (Body::has_nested) {
      const auto nested = [=] { Kokkos::parallel_for(bare, NestedKernel<Lanes, Body>{body}); };
      if (rows.longest <= longest_nested_row<Body>) {
        c.peer({"Kokkos/nested", nested});
        // Where reserve() has settled the team's size, the peer tries that too.
        if (!Lanes && on_gpu && policy.team_size() > 0) {
          const Teams sized(rows.count, policy.team_size());
          c.peer({"Kokkos/nested_small",
                  [=] { Kokkos::parallel_for(sized, NestedKernel<Lanes, Body>{body}); }});
        }
      }
    }
    if (rows.longest > longest_serial && (on_gpu || takes_quadratic_time<Body>)) return;
    if constexpr (!on_gpu) {
      c.peer({"plain/loop", [=] { Kokkos::parallel_for(bare, LoopKernel<Body>{body}); }});
    } else if constexpr (Lanes) {
      plain(c, "thread_per_row", rows.count, body);
    }
  }
};

}  // namespace
}  // namespace perf::grid
