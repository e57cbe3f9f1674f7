// The tuning constants of the whole-View kernels, measured on an H100 with perf_tests.
#pragma once

#include <teamprim/backend/cuda/tuning.hpp>

#ifndef TP_ST
#define TP_ST 256
#endif
#ifndef TP_SR
#define TP_SR 8
#endif
#ifndef TP_NAP
#define TP_NAP 100
#endif
#ifndef TP_LT
#define TP_LT 256
#endif
#ifndef TP_RT
#define TP_RT 128
#endif
#ifndef TP_RB
#define TP_RB 64
#endif
#ifndef TP_OT
#define TP_OT 384
#endif
#ifndef TP_OB
#define TP_OB 84
#endif
#ifndef TP_OM
#define TP_OM 2
#endif
#ifndef TP_PF
#define TP_PF 4
#endif
#ifndef TP_LI
#define TP_LI 32
#endif
#ifndef TP_W
#define TP_W 16
#endif
#ifndef TP_LB
#define TP_LB 4
#endif

namespace teamprim::detail::cuda::tuning {

// Teams of a kernel that loops over its work: enough to fill any device a few times.
inline constexpr int looping_teams = 2048;

// How far ahead of its own tile a team has memory fetched into the cache.
inline constexpr int prefetch_distance = TP_PF << 20;

// The pause between two looks at what other teams have published, in nanoseconds.
inline constexpr unsigned poll_pause = TP_NAP;
// The earlier groups of tiles that a chained scan looks at together.
inline constexpr int chain_window = TP_W;

inline constexpr int view_scan_threads = TP_ST;
template <class T, bool InMemory>
inline constexpr int view_scan_rounds = InMemory && sizeof(T) <= 8 ? TP_SR : scan_rounds<T, InMemory>;
inline constexpr int view_select_threads = TP_LT;
template <class T, bool InMemory>
inline constexpr int view_select_items = InMemory && sizeof(T) <= 8 ? TP_LI * 4 / larger(4, size_v<T>)
                                                                    : select_items<T, InMemory>;
// The least that a team of a reduction takes, and the most teams.
inline constexpr int reduce_team_items = 16384;
inline constexpr int reduce_teams = 8192;

// Tiles of runs and segments: threads, and items per thread by the size of an item.
template <int Bytes>
inline constexpr int run_threads = Bytes <= 128 ? TP_RT : 32;
template <int Bytes>
inline constexpr int run_items = floor_pow2(clamped(TP_RB / Bytes, 1, 32));

// Radix passes. A tile's 256 counts take 2 KiB, which must stay below a tenth of the tile.
template <int PairBytes>
inline constexpr int radix_threads = PairBytes == 1 ? 768 : TP_OT;
template <int PairBytes, int Widest>
inline constexpr int radix_items = PairBytes <= 2 ? 32
                                   : Widest <= 4  ? TP_OB / 4
                                                  : TP_OB / 8;
template <int PairBytes>
inline constexpr int radix_min_teams = PairBytes <= 2 ? 1 : TP_OM;
// The earlier tiles whose counts a thread reads together.
inline constexpr int radix_window = TP_LB;

// Up to this many sorted runs, one pass that ranks each key in all of them beats the launches of the other sorts.
inline constexpr int ranked_runs = 32;
template <class Key>
inline constexpr int run_sort_threads = sizeof(Key) <= 128 ? 128 : 32;

}  // namespace teamprim::detail::cuda::tuning
