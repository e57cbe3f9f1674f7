// Gives each back end its runner for whole-View calls. The runner's namespace then selects the
// algorithms.
#pragma once

#include <teamprim/backend/dispatch.hpp>
#include <teamprim/backend/gpu/view/backend.hpp>
#include <teamprim/backend/host/view/backend.hpp>

namespace teamprim::detail {

template <class Exec>
using RunnerFor =
    std::conditional_t<BackendFor<Exec>::is_device, gpu::Runner<Exec>, host::Runner<Exec>>;

}  // namespace teamprim::detail
