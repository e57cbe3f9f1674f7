// Enumeration sort of a short row: a key's place is the number of keys before it.
#pragma once

#include <teamprim/backend/common/checksum.hpp>
#include <teamprim/backend/common/ranked.hpp>
#include <teamprim/backend/common/row_scratch.hpp>
#include <teamprim/backend/gpu/load_store.hpp>
#include <teamprim/backend/gpu/reduce.hpp>
#include <teamprim/core/order.hpp>

namespace teamprim::detail::gpu {

// For a group that can take `most` keys.
TEAMPRIM_DETAIL_FN bool is_enumerated(int count, int most) {
  return count <= lesser(tuning::enumerated_row, most);
}

template <class Keys, class Order>
TEAMPRIM_DETAIL_FN int place_among(const Keys& keys, int at, const Order& order) {
  using Key = ItemOf<Keys>;
  int place = 0;
  if constexpr (has_code_v<Key, Order>) {
    const auto own = detail::code_of(keys[at], order);
    for (int i = 0; i < keys.size(); ++i) {
      const auto other = detail::code_of(keys[i], order);
      place += (other < own) | ((other == own) & (i < at)) ? 1 : 0;
    }
  } else {
    const Ranked<Key> own{keys[at], at};
    for (int i = 0; i < keys.size(); ++i)
      place += ranks_before(Ranked<Key>{keys[i], i}, own, order) ? 1 : 0;
  }
  return place;
}

// Keys with a code: a team leaves the codes in scratch, so that each is computed once.
template <class Key, class G>
TEAMPRIM_DETAIL_FN bool enumerates_codes(const G& g, const RowScratch& scratch, int count,
                                         int per_thread) {
  return is_enumerated(count, per_thread * g.size()) && scratch.shared &&
         count * size_v<Code<Key>> <= scratch.bytes;
}

template <class Key, class G>
TEAMPRIM_DETAIL_FN Span<Code<Key>> staged_codes(const G& g, int count) {
  return {g.in_shared().template scratch<Code<Key>>(), count};
}

template <int I, class G, class Keys, class Values, class Order>
TEAMPRIM_DETAIL_FN void sort_by_codes(const G& g, const Keys& keys, const Values& values,
                                      const Order& order) {
  const auto codes = staged_codes<ItemOf<Keys>>(g, keys.size());
  Items<ItemOf<Keys>, I> own_keys{};
  Items<ItemOf<Values>, I> own_values{};
  each_item<Striped, I>(g, keys.size(), [&](int i, int at) {
    own_keys[i] = keys[at];
    own_values[i] = values[at];
    codes[at] = detail::code_of(own_keys[i], order);
  });
  g.sync();
  each_item<Striped, I>(g, keys.size(), [&](int i, int at) {
    const int place = place_among(codes, at, Less{});
    keys.put(place, own_keys[i]);
    values.put(place, own_values[i]);
  });
  g.sync();
}

// Calls f(place, position) for each key.
template <class G, class Keys, class Order, class F>
TEAMPRIM_DETAIL_FN void each_place_by_codes(const G& g, const Keys& keys,
                                            const Span<Code<ItemOf<Keys>>>& codes,
                                            const Order& order, const F& f) {
  g.share(keys.size(), [&](int at) { codes[at] = detail::code_of(keys[at], order); });
  g.sync();
  g.share(keys.size(), [&](int at) { f(place_among(codes, at, Less{}), at); });
  g.sync();
}

// Other keys are compared where they lie, up to this many by a thread. Lanes mostly have several
// each, which pays only for keys so wide that a sort would hold just one.
template <class G, class Key, class Order>
inline constexpr int compared_per_thread = has_code_v<Key, Order>              ? 0
                                           : !G::one_warp                      ? 2
                                           : tuning::long_sort_items<Key> == 1 ? 8
                                                                               : 0;

// The places of a thread's striped keys, a byte each, so that a loop can keep them in registers.
template <int I>
class Places {
  static_assert(I <= 8);

 public:
  // Returns false if the row is too long, or if its order gives two keys one place.
  template <class G, class Keys, class Order>
  TEAMPRIM_DETAIL_FN bool find(const G& g, const Keys& keys, const Order& order) {
    if (!is_enumerated(keys.size(), tuning::compared_keys<ItemOf<Keys>>(g.size(), I))) return false;
    [[maybe_unused]] Checksum taken;
    int slot = 0;
    g.share(keys.size(), [&](int at) {
      const int place = place_among(keys, at, order);
      bytes_ |= static_cast<std::uint64_t>(place) << 8 * slot++;
      taken.add(place);
      taken.remove(at);
    });
    return is_strict_v<ItemOf<Keys>, Order> || taken.balances(g);
  }

  // Wide items move a word at a time.
  template <class G, class Row>
  TEAMPRIM_DETAIL_FN void move(const G& g, const Row& row) const {
    each_word_of(row, row, [&](const auto& from, const auto& to) {
      Items<ItemOf<std::decay_t<decltype(from)>>, I> x;
      fill_items<Striped>(g, x, row.size(), [&](int /*i*/, int at) { return from[at]; });
      g.sync();
      each_item<Striped, I>(g, row.size(), [&](int i, int /*at*/) { to.put(of(i), x[i]); });
    });
  }

  template <class G, class Indices>
  TEAMPRIM_DETAIL_FN void write_origins(const G& g, int count, const Indices& indices) const {
    int slot = 0;
    g.share(count, [&](int at) { indices.put(of(slot++), at); });
  }

 private:
  TEAMPRIM_DETAIL_FN int of(int slot) const { return static_cast<int>(bytes_ >> 8 * slot & 0xff); }

  std::uint64_t bytes_ = 0;
};

// These two return whether the row was short enough, and is sorted.
template <class G, class Keys, class Values, class Order>
TEAMPRIM_DETAIL_FN bool enumeration_sort([[maybe_unused]] const G& g,
                                         [[maybe_unused]] const RowScratch& scratch,
                                         [[maybe_unused]] const Keys& keys,
                                         [[maybe_unused]] const Values& values,
                                         [[maybe_unused]] const Order& order) {
  using Key = ItemOf<Keys>;
  if constexpr (!G::one_warp && has_code_v<Key, Order> && sizeof(ItemOf<Values>) <= widest_access) {
    // Bare words go through a network about as fast.
    constexpr int items = sizeof(Key) <= 4 && !has_value_v<ItemOf<Values>> ? 1 : 2;
    if (!enumerates_codes<Key>(g, scratch, keys.size(), items)) return false;
    sort_by_codes<items>(g, keys, values, order);
    return true;
  } else if constexpr (compared_per_thread<G, Key, Order> > 0) {
    Places<compared_per_thread<G, Key, Order>> places;
    if (!places.find(g, keys, order)) return false;
    places.move(g, keys);
    if constexpr (has_value_v<ItemOf<Values>>) places.move(g, values);
    return true;
  } else {
    return false;
  }
}

template <class G, class Keys, class Indices, class Order>
TEAMPRIM_DETAIL_FN bool enumeration_argsort([[maybe_unused]] const G& g,
                                            [[maybe_unused]] const RowScratch& scratch,
                                            [[maybe_unused]] const Keys& keys,
                                            [[maybe_unused]] const Indices& indices,
                                            [[maybe_unused]] const Order& order) {
  using Key = ItemOf<Keys>;
  if constexpr (!G::one_warp && has_code_v<Key, Order>) {
    if (!enumerates_codes<Key>(g, scratch, keys.size(), tuning::enumerated_per_thread))
      return false;
    each_place_by_codes(g, keys, staged_codes<Key>(g, keys.size()), order,
                        [&](int place, int at) { indices.put(place, at); });
    return true;
  } else if constexpr (compared_per_thread<G, Key, Order> > 0 && is_span_v<Keys>) {
    Places<compared_per_thread<G, Key, Order>> places;
    if (!places.find(g, keys, order)) return false;
    places.write_origins(g, keys.size(), indices);
    return true;
  } else {
    return false;
  }
}

}  // namespace teamprim::detail::gpu
