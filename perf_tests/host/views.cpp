// Our whole-View calls, on a workspace that grows in the run that checks the output.

#include <teamprim/view/scan.hpp>
#include <teamprim/view/select.hpp>
#include <teamprim/view/sort.hpp>
#include <teamprim/view/workspace.hpp>

#include "host/exec.hpp"

namespace perf::PERF_FILE {
namespace {

namespace tp = teamprim;

// Takes call(workspace, arrays).
template <class Space, class Call>
void add_view(const std::string& case_name, Call call) {
  add_prepared(case_name, "teamprim", "workspace", [call](const Job& job) {
    return Attempt{[call, data = Arrays<Space>(job), workspace = tp::Workspace<Space>(Space())] {
      call(workspace, data);
      workspace.space().fence();
    }};
  });
}

template <class Space>
void add_views(const std::string& prefix) {
  using Workspace = tp::Workspace<Space>;
  using Data = Arrays<Space>;
  add_view<Space>(prefix + "sort", [](const Workspace& workspace, const Data& data) {
    tp::sort(workspace, data.out);
  });
  add_view<Space>(prefix + "sort_pairs", [](const Workspace& workspace, const Data& data) {
    tp::sort_by_key(workspace, data.out, data.out_ints);
  });
  add_view<Space>(prefix + "scan", [](const Workspace& workspace, const Data& data) {
    tp::inclusive_scan(workspace, data.in, data.out);
  });
  add_view<Space>(prefix + "copy_if", [](const Workspace& workspace, const Data& data) {
    tp::copy_if(workspace, data.in, data.out, IsOdd{},
                tp::into(scalar_at<Space>(data.job.out_count())));
  });
}

const Registration registration([] {
  add_views<Exec>(one_core_prefix);
#ifdef KOKKOS_ENABLE_OPENMP
  add_views<Kokkos::OpenMP>(openmp_prefix);
#endif
});

}  // namespace
}  // namespace perf::PERF_FILE
