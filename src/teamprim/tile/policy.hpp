// TilePolicy: a shape and the primitives that a kernel calls, turned into a Kokkos::TeamPolicy and
// a team scope.
//
// The listed primitives share one area of level-0 scratch, as large as the largest needs. A tile
// that is too large for level 0 is exchanged in slices.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>

#include <teamprim/backend/gpu/vendor/chosen.hpp>
#include <teamprim/core/scratch_array.hpp>
#include <teamprim/tile/tile.hpp>

namespace teamprim {

template <class Exec, class TileShape, class... Tags>
class TilePolicy;

// A program's call of its own partition<T>(workspace, ...) makes the compiler look at a
// TileTeam<T>.
template <class Policy>
class TileTeam {};

/// The scope of a tile kernel. Make it once per kernel body, from the Kokkos member, and pass it
/// on.
template <class Exec, class TileShape, class... Tags>
class TileTeam<TilePolicy<Exec, TileShape, Tags...>> {
  using Policy = TilePolicy<Exec, TileShape, Tags...>;

 public:
  TEAMPRIM_DETAIL_FN explicit TileTeam(const typename Policy::member_type& member)
      : member_(member) {
    detail::require(member.team_size() == Policy::team_size &&
                        Policy::Backend::vector_length() == Policy::vector_length,
                    "teamprim: this launch has another team size or vector length than its "
                    "TilePolicy. Launch it with Policy::over or Policy::teams.");
    if constexpr (Policy::Backend::is_device) Policy::Backend::check_team();
    if constexpr (Policy::scratch_bytes > 0) {
      scratch_ = Policy::Backend::tile_scratch(
          typename Policy::Scratch(member.team_scratch(0), Policy::capacity).data());
    }
  }

  TEAMPRIM_DETAIL_FN const typename Policy::member_type& member() const { return member_; }

 private:
  friend struct detail::Inside;

  TEAMPRIM_DETAIL_FN auto group() const {
    return Policy::Geometry::template group<Policy::capacity>(member_.league_rank(), scratch_);
  }

  const typename Policy::member_type& member_;
  char* scratch_ = nullptr;
};

namespace detail {

template <class Policy>
struct TileTraits;

}  // namespace detail

template <class Exec, class TileShape, class... Tags>
class TilePolicy {
  using Backend = detail::BackendFor<Exec>;
  using Geometry = typename detail::inert::GeometryOf<Backend, TileShape>::type;
  using List = detail::TagList<Tags...>;
  using Scratch = ScratchArray<char, List::alignment>;

  // Where a warp may be narrower than the vector length, the team is longer instead.
  static constexpr int vector_length =
      detail::lesser(TileShape::vector_length, Backend::most_tile_lanes);
  static constexpr int team_size =
      Backend::is_device ? TileShape::threads * TileShape::vector_length / vector_length : 1;
  static constexpr std::int64_t needed =
      detail::gpu::TileScratch<TileShape::threads * TileShape::vector_length,
                               TileShape::items>::template bytes<Tags...>();
  static_assert(needed <= detail::level0_limit,
                "teamprim: the listed primitives do not fit into level-0 scratch, even in slices; "
                "use a smaller Shape "
                "or smaller items.");
  static constexpr int capacity = static_cast<int>(needed);

  template <detail::gpu::Gpu For>
  static constexpr detail::gpu::LaunchShape shape_on = detail::gpu::launch_shape(
      For, TileShape::threads* TileShape::vector_length,
      static_cast<int>(Scratch::bytes(capacity)) + List::own_bytes, List::min_blocks);
  static constexpr int min_teams = shape_on<detail::gpu::target_gpu>.min_teams;

  friend class TileTeam<TilePolicy>;
  friend struct detail::TileTraits<TilePolicy>;

 public:
  using execution_space = Exec;
  /// Hardware threads per team on a GPU. On the host a team is one thread.
  static constexpr int threads = TileShape::threads * TileShape::vector_length;
  /// The items that one thread holds: on the host, the whole tile.
  static constexpr int items_per_thread = Geometry::slots;
  static constexpr int tile_size = Geometry::size;
  /// The level-0 scratch that a team takes, with up to 16 bytes to align it.
  static constexpr std::size_t scratch_bytes = Backend::is_device ? Scratch::bytes(capacity) : 0;

  using kokkos_policy = Kokkos::TeamPolicy<Exec, detail::gpu::LaunchBounds<threads, min_teams>>;
  using member_type = typename kokkos_policy::member_type;
  using team_type = TileTeam<TilePolicy>;
  template <class T, class Arrangement = Blocked>
  using tile_type = Tile<T, Geometry, Arrangement>;

  /// `count` teams, each with `own_bytes` of level-0 scratch for the kernel's own use.
  template <class Count>
  static kokkos_policy teams(const Exec& exec, Count count, std::size_t own_bytes = 0) {
    return launch("teams", exec, checked("teams", count), own_bytes);
  }

  /// As many teams as it takes tiles to cover `items`.
  template <class Count>
  static kokkos_policy over(const Exec& exec, Count items, std::size_t own_bytes = 0) {
    return launch("over", exec, ceil_div(checked("over", items), std::uint64_t{tile_size}),
                  own_bytes);
  }

 private:
  static std::invalid_argument refusal(const char* call, const std::string& cause) {
    return std::invalid_argument(std::string("teamprim::TilePolicy::") + call + ": " + cause);
  }

  template <class Count>
  static std::uint64_t checked(const char* call, Count count) {
    static_assert(std::is_integral_v<Count>, "teamprim: a number of items or teams is an integer.");
    if constexpr (std::is_signed_v<Count>) {
      if (count < 0) throw refusal(call, "the count " + std::to_string(count) + " is negative.");
    }
    return static_cast<std::uint64_t>(count);
  }

  static kokkos_policy launch(const char* call, const Exec& exec, std::uint64_t league,
                              std::size_t own_bytes) {
    constexpr std::uint64_t most = std::numeric_limits<int>::max() - 1;
    if (league > most) {
      throw refusal(call, std::to_string(league) + " teams are more than the " +
                              std::to_string(most) + " of one launch.");
    }
    if (own_bytes > most / 2)
      throw refusal(call, std::to_string(own_bytes) + " bytes of level-0 scratch are too many.");
    const auto bytes =
        static_cast<int>(scratch_bytes + detail::round_up<std::size_t>(own_bytes, 8));
    // The launch bound is fixed by now, and Kokkos would only say that the team is too large.
    if constexpr (Backend::is_device && min_teams > 1 &&
                  detail::gpu::target_gpu != detail::gpu::Gpu::other) {
      const int room = detail::gpu::multiprocessor_of(detail::gpu::target_gpu).scratch_bytes;
      if (bytes + detail::gpu::kokkos_scratch_bytes(team_size) > room / min_teams) {
        throw refusal(call, std::to_string(min_teams) +
                                " teams with own_bytes = " + std::to_string(own_bytes) +
                                " do not fit a multiprocessor; name those bytes in the tag, as "
                                "MinBlocks<N, OwnBytes>.");
      }
    }
    kokkos_policy policy(exec, static_cast<int>(league), team_size, vector_length);
    policy.set_scratch_size(0, Kokkos::PerTeam(bytes));
    return policy;
  }
};

namespace detail {

template <class Policy>
struct TileTraits {
  using List = typename Policy::List;
  static constexpr int capacity = Policy::capacity;
  template <gpu::Gpu For>
  static constexpr gpu::LaunchShape shape_on = Policy::template shape_on<For>;
};

template <class Policy>
using TagsOf = typename TileTraits<Policy>::List;

}  // namespace detail
}  // namespace teamprim
