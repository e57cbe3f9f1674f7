// What every tile primitive does around its algorithm: checks, barriers and changes of arrangement.
#pragma once

#include <teamprim/core/fitting.hpp>
#include <teamprim/core/tuples.hpp>
#include <teamprim/tile/policy.hpp>

namespace teamprim::detail {

// Checks a call's tiles against its policy, and returns the group.
template <class Policy, class... Tiles>
TEAMPRIM_DETAIL_FN auto enter(const TileTeam<Policy>& team, const Tiles&... /*tiles*/) {
  static_assert(
      (std::is_same_v<Tiles, typename Policy::template tile_type<typename Tiles::value_type,
                                                                 typename Tiles::arrangement>> &&
       ...),
      "teamprim: this tile belongs to a policy with another Shape or execution space.");
  return Inside::group(team);
}

template <class Tag, class Policy, class... Tiles>
TEAMPRIM_DETAIL_FN auto enter_with(const TileTeam<Policy>& team, const Tiles&... tiles) {
  require_tag<TagsOf<Policy>>(Tag{});
  return enter(team, tiles...);
}

// Items whose operators and conversions are built in.
template <class T>
struct IsNumber : std::bool_constant<is_number_v<T>> {};
template <class T>
struct IsNumber<Kokkos::complex<T>> : IsNumber<T> {};
template <class T, class Index>
struct IsNumber<Indexed<T, Index>> : std::conjunction<IsNumber<T>, IsNumber<Index>> {};

template <class F>
inline constexpr bool is_own_functor_v =
    is_one_of_v<typename Unwrapped<F>::type, Sum, Product, Min, Max, BitAnd, BitOr, BitXor, ArgMin,
                ArgMax, Minus, Equal, Differs, Second, Less, Greater, Bits, Below>;

// A user's code may read what the team wrote before the call, or will overwrite after it: through a
// functor's state, a global, or the operators of an item. So it runs between barriers. The
// library's own functors on numbers need none.
template <class G, bool Fences>
class UserCode {
 public:
  TEAMPRIM_DETAIL_FN explicit UserCode(const G& g) : g_(g) { fence(); }
  TEAMPRIM_DETAIL_FN ~UserCode() { fence(); }
  UserCode(const UserCode&) = delete;
  UserCode& operator=(const UserCode&) = delete;

 private:
  TEAMPRIM_DETAIL_FN void fence() const {
    if constexpr (Fences) g_.sync();
  }

  const G& g_;
};

// For as long as it lives, F may run on items of these types.
template <class F, class... Types, class G>
TEAMPRIM_DETAIL_FN auto user_code(const G& g) {
  return UserCode<G, !(is_own_functor_v<F> && (all_members_v<IsNumber, Types> && ...))>(g);
}

// Moves a tile's items from one arrangement to another, whatever the tile's type says.
template <class From, class To, class Policy, class T, int I>
TEAMPRIM_DETAIL_FN void convert(const TileTeam<Policy>& team, Items<T, I>& x, int count) {
  static_assert(std::is_same_v<From, To> || TileTraits<Policy>::capacity >= size_v<T>,
                "teamprim: add Exchange<T> to the tags of the TilePolicy; this call has to "
                "rearrange a tile.");
  rearrange<From, To>(Inside::group(team), x, count);
}

// A tile's items in the arrangement To: a reference if they are already, or else a copy.
template <class To, class Policy, class T, class Geometry, class From>
TEAMPRIM_DETAIL_FN decltype(auto) arranged(const TileTeam<Policy>& team,
                                           const Tile<T, Geometry, From>& tile) {
  if constexpr (std::is_same_v<From, To>) {
    return Inside::items(tile);
  } else {
    auto x = Inside::items(tile);
    convert<From, To>(team, x, tile.size());
    return x;
  }
}

// Holds a tile's items in the arrangement To for as long as it lives.
template <class To, class Policy, class TileType>
class Rearranged {
  using Own = typename TileType::arrangement;

 public:
  TEAMPRIM_DETAIL_FN Rearranged(const TileTeam<Policy>& team, TileType& tile)
      : team_(team), tile_(tile) {
    convert<Own, To>(team_, items(), tile_.size());
  }
  TEAMPRIM_DETAIL_FN ~Rearranged() { convert<To, Own>(team_, items(), tile_.size()); }
  Rearranged(const Rearranged&) = delete;
  Rearranged& operator=(const Rearranged&) = delete;

  TEAMPRIM_DETAIL_FN auto& items() const { return Inside::items(tile_); }

 private:
  const TileTeam<Policy>& team_;
  TileType& tile_;
};

template <class To = Blocked, class Policy, class TileType>
TEAMPRIM_DETAIL_FN Rearranged<To, Policy, TileType> hold(const TileTeam<Policy>& team,
                                                         TileType& tile) {
  return {team, tile};
}

template <class A, class B>
TEAMPRIM_DETAIL_FN void require_same_size(const A& a, const B& b) {
  require(a.size() == b.size(),
          "teamprim: tiles that go together in one call must have the same size().");
}

template <class T, class Policy>
using SlotsOf = Items<T, Policy::items_per_thread>;

}  // namespace teamprim::detail
