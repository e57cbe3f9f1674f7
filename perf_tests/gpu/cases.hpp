#pragma once

#include "harness/suite.hpp"

namespace perf {

std::vector<Case> gpu_cases();
std::vector<Case> gpu_view_cases();

}  // namespace perf
