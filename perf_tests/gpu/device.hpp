// The GPU as the harness's machine. Every contender runs on Kokkos's default instance.

#pragma once

#include <memory>

#include "harness/machine.hpp"

namespace perf {

std::unique_ptr<Machine> make_gpu(const std::string& libraries);

// Each file in vendor/ has these: the card with its toolkit, and Machine::seconds.
std::string describe_gpu();
double gpu_seconds(const std::function<void()>& call, Clock clock);

}  // namespace perf
