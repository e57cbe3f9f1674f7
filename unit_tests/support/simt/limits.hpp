// Kokkos's check of a team launch, with the limits of six GPUs for CUDA and of one for the others.
//
// The figures are a second copy of those in the vendor's limits.hpp, so that a wrong one
// there fails a test.

#pragma once

#include <algorithm>
#include <cstddef>

#include "support/simt/offer.hpp"

namespace support::simt {

using teamprim::detail::gpu::Gpu;

/// What one multiprocessor holds.
struct Limits {
  Gpu gpu;
  const char* name;
  int scratch_bytes;
  int threads;
  int teams;
};

/// The first is the least in every respect, and the last the one that the kernels are tuned for.
inline constexpr Limits all_gpus[] = {
#if defined(TEAMPRIM_TEST_HIP)
    {Gpu::other, "MI300", 65536, 2048, 16},
#elif defined(TEAMPRIM_TEST_SYCL)
    {Gpu::other, "Xe", 65536, 1024, 16},
#else
    {Gpu::t4, "T4", 65536, 1024, 16},      {Gpu::v100, "V100", 98304, 2048, 32},
    {Gpu::a100, "A100", 167936, 2048, 32}, {Gpu::a40, "A40", 102400, 1536, 16},
    {Gpu::l40s, "L40S", 102400, 1536, 24}, {Gpu::h100, "H100", 233472, 2048, 32},
#endif
};

constexpr Limits limits_of(Gpu gpu) {
  for (const Limits& limits : all_gpus) {
    if (limits.gpu == gpu) return limits;
  }
  return all_gpus[0];
}

/// The GPU that the library's shapes are built for.
inline constexpr Limits imitated_gpu = limits_of(teamprim::detail::gpu::target_gpu);

inline constexpr int max_team_threads = 1024;

/// What a team policy asks for.
struct Request {
  int league_size = 0;
  int team_size = -1;  // AUTO
  int vector_length = 1;
  int max_threads = 0;  // the two launch bounds; 0 for none
  int min_teams = 0;
  std::size_t per_team[2] = {};
  std::size_t per_thread[2] = {};

  std::size_t scratch(int level, int threads) const {
    return per_team[level] + per_thread[level] * static_cast<std::size_t>(threads);
  }
};

inline Request request_of(const teamprim::detail::gpu::LaunchShape& shape) {
  Request request;
  request.team_size = request.max_threads = shape.threads;
  request.min_teams = shape.min_teams;
  request.per_team[0] = static_cast<std::size_t>(shape.scratch_bytes);
  return request;
}

/// How many blocks of this size Kokkos reckons to fit on a multiprocessor, registers aside.
inline int teams_that_fit(const Limits& gpu, const Request& request, int block) {
  const int threads = block / request.vector_length;
  const std::size_t scratch =
      request.scratch(0, threads) + 8 * static_cast<std::size_t>(threads + 2);
  if (scratch > std::size_t{48} * 1024) return 0;
  return std::min({gpu.teams, gpu.threads / block, gpu.scratch_bytes / static_cast<int>(scratch)});
}

/// Why Kokkos would refuse this request with `threads` threads a team, or null.
inline const char* objection(const Limits& gpu, const Request& request, int threads) {
  const int most =
      request.max_threads > 0 ? std::min(request.max_threads, max_team_threads) : max_team_threads;
  if (request.league_size < 0) return "negative league size";
  if (threads < 1 || threads * request.vector_length > most) return "bad team size";
#if defined(TEAMPRIM_TEST_CUDA)
  // Kokkos tries only the block sizes that lie whole warps below the first bound.
  const int block = most - (most - threads * request.vector_length) / 32 * 32;
  const int teams = teams_that_fit(gpu, request, block);
  if (teams == 0) return "too much level-0 scratch";
  if (teams < request.min_teams) return "too large team size for the second launch bound";
#else
  // On SYCL, what a thread takes counts once for each of its lanes.
  const int counted = offer::auto_fills_team ? threads * request.vector_length : threads;
  if (request.scratch(0, counted) + 8 * static_cast<std::size_t>(counted + 2) >
      static_cast<std::size_t>(gpu.scratch_bytes))
    return "too much level-0 scratch";
#endif
  return request.scratch(1, threads) > std::size_t{20} * 1024 * 1024 ? "too much level-1 scratch"
                                                                     : nullptr;
}

}  // namespace support::simt
