// The beginning of a row's argsort, for any order, without sorting the rest. Tag: TopK<Key> for a
// row no longer than reserved, or TopK<Key, MaxK> for any row and a k up to MaxK. That one computes
// each key of a lazy sequence once.
#pragma once

#include <teamprim/team/call.hpp>

namespace teamprim {
namespace detail {

template <class Scope, class Keys, class Indices, class Order>
TEAMPRIM_DETAIL_FN auto check_indexing(const Call<Scope>& call, const Keys& keys,
                                       const Indices& indices, const Order& order) {
  using Index = ItemOr<Indices, int>;
  static_assert(is_integral_v<Index>, "teamprim: indices are integers.");
  detail::check_order<ItemOf<Keys>>(order);
  require_apart(call.site("indices"), indices, keys);
  call.require_indices("indices", indices, keys.size() - 1);
}

template <class Scope, class Keys, class Out, class Order>
TEAMPRIM_DETAIL_FN void put_first_positions(const Scope& s, const Keys& keys, const Out& out,
                                            const Order& order) {
  if (!top_many(s.group, s.scratch, keys, out.size(), out, order))
    top_k_row(s.group, s.scratch, keys, out.size(), out, order);
}

// An output of positions that also copies their keys.
template <class Keys, class KeysOut, class Indices>
struct PositionsAndKeys {
  using value_type = void;
  const Keys& keys;
  const KeysOut& keys_out;
  const Indices& indices;

  TEAMPRIM_DETAIL_FN int size() const { return indices.size(); }
  TEAMPRIM_DETAIL_FN void put(int place, int at) const {
    indices.put(place, at);
    keys_out.put(place, keys[at]);
  }
};

// `keys_out` may be NoValues.
template <class Scope, class Keys, class KeysOut, class Indices, class Order>
TEAMPRIM_DETAIL_FN void put_top(const Scope& s, const Call<Scope>& call, const Keys& keys,
                                const KeysOut& keys_out, const Indices& indices,
                                const Order& order) {
  using Key = ItemOf<Keys>;
  call.template needs<TopK<Key>>();
  check_indexing(call, keys, indices, order);
  const int k = indices.size();
  constexpr int max_k = Scope::Tags::template max_k<Key>;
  if constexpr (max_k > 0) {
    if (k <= max_k) {
      const auto emit = [&](int place, const Ranked<Key>& entry) {
        indices.put(place, entry.position);
        keys_out.put(place, entry.key);
      };
      return top_few(s.group, s.scratch, keys, k, emit, order);
    }
  }
  if constexpr (!Scope::Tags::template has_exactly<TopK<Key>>) {
    fail(call.name, "k = # is more than the tag's MaxK of #; raise it.", k, max_k);
  } else {
    call.needs_reserved(keys.size());
    if constexpr (std::is_same_v<KeysOut, NoValues>) {
      put_first_positions(s, keys, indices, order);
    } else if constexpr (is_span_v<Indices>) {
      put_first_positions(s, keys, indices, order);
      s.group.sync();
      s.group.share(k, [&](int i) { keys_out.put(i, keys[static_cast<int>(indices[i])]); });
    } else {
      put_first_positions(s, keys,
                          PositionsAndKeys<Keys, KeysOut, Indices>{keys, keys_out, indices}, order);
    }
  }
}

}  // namespace detail

/// Writes the positions of the first indices.size() keys in sorted order. If there are fewer keys,
/// the rest of `indices` stays untouched.
template <class Scope, class Keys, class Indices, class Order = Less, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void top_k(const Scope& s, const Keys& keys, const Indices& indices,
                              const Order& order = {}) {
  const detail::Call call(s, "top_k");
  const auto row = call.input("keys", keys);
  detail::put_top(s, call, row, detail::NoValues{}, call.output_up_to(indices, row.size()), order);
}

namespace calls {

/// As top_k, and those keys go to `keys_out`.
template <class Scope, class Keys, class KeysOut, class Indices, class Order = Less,
          detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void top_k_copy(const Scope& s, const Keys& keys, const KeysOut& keys_out,
                                   const Indices& indices, const Order& order = {}) {
  using namespace detail;
  const Call call(s, "top_k_copy");
  const auto row = call.input("keys", keys);
  const auto positions = call.output_up_to(indices, row.size());
  const auto copies = call.output("keys_out", keys_out, positions.size());
  require_apart(call.site("keys_out"), copies, row, positions);
  put_top(s, call, row, fitted<ItemOf<decltype(row)>>(copies, call.site("keys")), positions, order);
}

}  // namespace calls

}  // namespace teamprim
