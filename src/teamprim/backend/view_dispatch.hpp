// Gives each back end its runner for whole-View calls. The runner's namespace then selects the algorithms.
#pragma once

#include <teamprim/backend/cuda/view/backend.hpp>
#include <teamprim/backend/dispatch.hpp>
#include <teamprim/backend/host/view/backend.hpp>

namespace teamprim::detail {

template <class Exec>
using RunnerFor = std::conditional_t<BackendFor<Exec>::is_device, cuda::Runner<Exec>, host::Runner<Exec>>;

// As in dispatch.hpp.
// clang-format off
template <class> void distribute_view() = delete;
template <class> void histogram_view() = delete;
template <class> void reduce_runs_view() = delete;
template <class> void scan_view() = delete;
template <class> void segmented_view() = delete;
template <class> void select_view() = delete;
template <class> void sort_view() = delete;
// clang-format on

}  // namespace teamprim::detail
