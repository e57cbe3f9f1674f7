// Shares a machine's GPUs and cores among its ranks.
#pragma once

#include <string>
#include <vector>

#include "ranks/ranks.hpp"

namespace md {

// Call before Kokkos is initialised. What the user chose, in Kokkos's options or in the
// environment, stands.
void claim_resources(const Ranks& ranks, const std::vector<std::string>& kokkos_options);

}  // namespace md
