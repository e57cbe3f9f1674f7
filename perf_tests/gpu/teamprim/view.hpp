// Runs our whole-View calls on a workspace, which grows in the run that checks the output.

#pragma once

#include <teamprim/view/workspace.hpp>

#include "gpu/view_names.hpp"
#include "harness/views.hpp"

namespace perf {

namespace tp = teamprim;
using Exec = Kokkos::DefaultExecutionSpace;
using Workspace = tp::Workspace<Exec>;

inline void add_view(const std::string& case_name,
                     const std::function<void(const Workspace&, const Job&)>& call) {
  add_prepared(case_name, "teamprim", "workspace", [call](const Job& job) {
    return Attempt{[call, job, workspace = Workspace(Exec())] { call(workspace, job); }};
  });
}

inline auto into_count(const Job& job) { return tp::into(scalar_at<Exec>(job.out_count())); }

// The length of a second output that does not overlap the count.
inline int room_before_count(const Job& job) { return job.items - 2; }

inline Array<Exec, const int> segment_offsets(const Job& job) {
  return array_of<Exec>(job.offsets, job.rows + 1);
}

}  // namespace perf
