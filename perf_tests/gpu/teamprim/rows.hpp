// Launches our team and lanes kernels. A body has a function run(scope, member, arrays, row).

#pragma once

#include <teamprim/team/reserve.hpp>

#include "harness/views.hpp"

namespace perf {

namespace tp = teamprim;
using Exec = Kokkos::DefaultExecutionSpace;

template <RowPer Owner, class... Tags>
struct PlanBody {
  static constexpr RowPer owner = Owner;

  template <class Policy>
  static auto reserve(Policy& policy, int longest) {
    if constexpr (Owner == RowPer::team) {
      return tp::reserve<Tags...>(policy, longest);
    } else {
      return tp::reserve_lanes<Tags...>(policy, longest);
    }
  }
};

template <class Body, class Plan>
struct PlanKernel {
  Plan plan;
  Arrays<Exec> data;

  KOKKOS_INLINE_FUNCTION void operator()(
      const typename Kokkos::TeamPolicy<Exec>::member_type& member) const {
    const int row = row_number<Body::owner>(member);
    if constexpr (Body::owner == RowPer::team) {
      Body::run(plan.team(member), member, data, row);
    } else {
      const auto lanes = plan.lanes(member);
      if (row < data.job.rows) Body::run(lanes, member, data, row);
    }
  }
};

template <class Body>
void add_rows(const char* case_name, const char* variant, const std::vector<TeamShape>& shapes) {
  for (const TeamShape shape : shapes) {
    const auto run = [shape](const Job& job) {
      auto policy = shape.policy<Exec>(job.rows, Body::owner);
      auto plan = Body::reserve(policy, job.row_length);
      Kokkos::parallel_for("perf::rows", policy,
                           PlanKernel<Body, decltype(plan)>{plan, Arrays<Exec>(job)});
    };
    add({case_name, "teamprim", variant, shape.name(), run});
  }
}

}  // namespace perf
