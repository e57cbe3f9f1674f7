#pragma once

#include "harness/suite.hpp"

namespace perf {

std::vector<Case> gpu_cases();

}  // namespace perf
