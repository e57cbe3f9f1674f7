#include <teamprim/view/permute.hpp>
#include <utility>

#include "gpu/teamprim/view.hpp"

namespace perf::PERF_FILE {
namespace {

template <int... Index>
void permute(const Workspace& workspace, const Job& job,
             std::integer_sequence<int, Index...> /*arrays*/) {
  const auto permutation = array_of<Exec>(reinterpret_cast<const int*>(job.original), job.items);
  tp::permute(workspace, permutation, array_of<Exec>(job.out + Index * job.items, job.items)...);
}

void permute_all(const Workspace& workspace, const Job& job) {
  permute(workspace, job, std::make_integer_sequence<int, permuted_arrays>{});
}

const Registration registration([] { add_view("view/permute", permute_all); });

}  // namespace
}  // namespace perf::PERF_FILE
