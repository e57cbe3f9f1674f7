// Stable selection from a row of any length. Each call writes what fits and returns the full count.
// A predicate runs exactly once for each item. In place, `out` is at least as long as `in`.
// Tag: Select<T>, with the input's item type.
#pragma once

#include <teamprim/backend/common/zipped.hpp>
#include <teamprim/core/calls.hpp>
#include <teamprim/team/call.hpp>

namespace teamprim {
namespace detail {

template <class Scope>
inline constexpr bool is_host_scope_v = std::is_same_v<decltype(Scope::group), host::Group>;

// Whether a GPU loads items that no choice depends on only if they are kept. The second trip to
// memory pays for wide ones.
template <class Scope, class T>
inline constexpr bool loads_only_kept_v = !is_host_scope_v<Scope> && sizeof(T) >= 32;

// Selects by keep(position), and writes each kept item to its place with put(place, item).
template <class G, class In, class Keep, class Put>
TEAMPRIM_DETAIL_FN int select_before_loading(const G& g, const In& in, const Keep& keep,
                                             const Put& put) {
  using T = ItemOf<In>;
  struct Loaded {
    T item;
    bool is_kept;
  };
  const auto load = [&](int at) {
    return keep(at) ? Loaded{in[at], true} : Loaded{Items<T, 1>{}[0], false};
  };
  return select_row<Emits::Kept>(
      g, reader(in.size(), load), [](int /*at*/, const Loaded& x) { return x.is_kept; },
      [&](int /*at*/, const Loaded& x, bool /*kept*/, int place) { put(place, x.item); });
}

// keep(position, item). Windows are captured by value, since a host compiler would read them again
// after every store.
template <class Scope, class In, class Out, class Keep>
TEAMPRIM_DETAIL_FN int copy_chosen(const Scope& s, const Call<Scope>& call, const In& items,
                                   const Out& chosen, const Keep& keep) {
  using T = ItemOf<In>;
  call.template needs<Select<T>>();
  const bool in_place = compacts_in_place(call.site("out"), items, chosen);
  const auto& out = fitted<T>(chosen, call.site("in"));
  return select_row<Emits::Kept>(
      s.group, items, [keep](int at, const T& item) { return static_cast<bool>(keep(at, item)); },
      [out](int /*at*/, const T& item, bool /*kept*/, int place) {
        if (place < out.size()) out.put(place, item);
      },
      in_place ? Placement::InPlace : Placement::Apart);
}

}  // namespace detail

/// The items with pred(item). `out` may start where `in` does.
template <class Scope, class In, class Out, class Pred, detail::ForRows<Scope> = 0>
[[nodiscard]] TEAMPRIM_DETAIL_FN int copy_if(const Scope& s, const In& in, const Out& out,
                                             const Pred& pred) {
  const detail::Call call(s, "copy_if");
  const auto items = call.input("in", in);
  detail::require_unary<Pred, detail::ItemOf<decltype(items)>>();
  return detail::copy_chosen(s, call, items, call.output_up_to(out, items.size()),
                             [&](int /*at*/, const auto& item) { return pred(item); });
}

namespace calls {

/// The items whose flag is true. `out` may start where `in` does.
template <class Scope, class In, class Flags, class Out, detail::ForRows<Scope> = 0>
[[nodiscard]] TEAMPRIM_DETAIL_FN int copy_flagged(const Scope& s, const In& in, const Flags& flags,
                                                  const Out& out) {
  const detail::Call call(s, "copy_flagged");
  const auto items = call.input("in", in);
  const auto choices = call.input("flags", flags, items.size());
  const auto chosen = call.output_up_to(out, items.size());
  detail::require_apart(call.site("out"), chosen, choices);
  using T = detail::ItemOf<decltype(items)>;
  if constexpr (detail::loads_only_kept_v<Scope, T>) {
    call.template needs<Select<T>>();
    detail::compacts_in_place(call.site("out"), items, chosen);
    const auto& to = detail::fitted<T>(chosen, call.site("in"));
    return detail::select_before_loading(
        s.group, items, [&](int at) { return static_cast<bool>(choices[at]); },
        [&](int place, const T& item) {
          if (place < to.size()) to.put(place, item);
        });
  } else {
    return detail::copy_chosen(s, call, items, chosen,
                               [choices](int at, const auto& /*item*/) { return choices[at]; });
  }
}

/// The first key of each run of equal neighbours, and its value. Each output may start where its
/// input does.
template <class Scope, class Keys, class Values, class KeysOut, class ValuesOut,
          class Equal = detail::Equal, detail::ForRows<Scope> = 0>
[[nodiscard]] TEAMPRIM_DETAIL_FN int unique_by_key_copy(const Scope& s, const Keys& keys,
                                                        const Values& values,
                                                        const KeysOut& keys_out,
                                                        const ValuesOut& values_out,
                                                        const Equal& equal = {}) {
  const detail::Call call(s, "unique_by_key_copy");
  auto row = call.input("keys", keys);
  auto items = call.input("values", values, row.size());
  const auto heads = call.output_up_to(keys_out, row.size());
  const auto firsts = call.output_up_to(values_out, row.size());
  using Key = detail::ItemOf<decltype(row)>;
  call.template needs<Select<Key>>();
  detail::require_binary<Equal, Key>();
  auto to_heads = detail::fitted<Key>(heads, call.site("keys"));
  auto to_firsts = detail::fitted<detail::ItemOf<decltype(items)>>(firsts, call.site("values"));
  const detail::Unzipped<decltype(to_heads), decltype(to_firsts)> out{to_heads, to_firsts};
  const detail::Zipped<decltype(row), decltype(items)> pairs{row, items};
  [[maybe_unused]] const auto placement =
      detail::placement_of_pairs(call.name, row, items, heads, firsts);
  using Value = detail::ItemOf<decltype(items)>;
  using detail::select_row;
  if constexpr (detail::is_host_scope_v<Scope> && sizeof(Value) > 8) {
    // In place the host writes in order, so a value is still there when its turn comes.
    return select_row<detail::Emits::Kept>(
        s.group, row,
        [row, &equal](int at, const Key& key) { return at == 0 || !equal(row[at - 1], key); },
        [&](int at, const Key& /*key*/, bool /*kept*/, int place) { out.put(place, pairs[at]); },
        placement);
  } else if constexpr (detail::loads_only_kept_v<Scope, Value>) {
    return detail::select_before_loading(
        s.group, pairs, [&](int at) { return at == 0 || !equal(row[at - 1], row[at]); },
        [&](int place, const auto& item) { out.put(place, item); });
  } else {
    return select_row<detail::Emits::Kept>(
        s.group, pairs,
        [row, &equal](int at, const auto& item) {
          return at == 0 || !equal(row[at - 1], item.key);
        },
        [&](int /*at*/, const auto& item, bool /*kept*/, int place) { out.put(place, item); },
        placement);
  }
}

}  // namespace calls

/// The first item of each run of equal neighbours. `out` may start where `in` does.
template <class Scope, class In, class Out, class Equal = detail::Equal, detail::ForRows<Scope> = 0>
[[nodiscard]] TEAMPRIM_DETAIL_FN int unique_copy(const Scope& s, const In& in, const Out& out,
                                                 const Equal& equal = {}) {
  const detail::Call call(s, "unique_copy");
  const auto items = call.input("in", in);
  detail::require_binary<Equal, detail::ItemOf<decltype(items)>>();
  return detail::copy_chosen(
      s, call, items, call.output_up_to(out, items.size()),
      [items, &equal](int at, const auto& item) { return at == 0 || !equal(items[at - 1], item); });
}

/// The items with pred(item) go to `yes` and the others to `no`. Returns the number of the first.
template <class Scope, class In, class Yes, class No, class Pred, detail::ForRows<Scope> = 0>
[[nodiscard]] TEAMPRIM_DETAIL_FN int partition_copy(const Scope& s, const In& in, const Yes& yes,
                                                    const No& no, const Pred& pred) {
  using namespace detail;
  const Call call(s, "partition_copy");
  const auto items = call.input("in", in);
  const auto chosen = call.output_up_to(yes, items.size());
  const auto rest = call.output_up_to(no, items.size());
  using T = ItemOf<decltype(items)>;
  call.template needs<Select<T>>();
  require_unary<Pred, T>();
  require_apart(call.site("yes"), chosen, items, rest);
  require_apart(call.site("no"), rest, items);
  return select_row<Emits::All>(
      s.group, items, [&](int /*at*/, const T& item) { return static_cast<bool>(pred(item)); },
      [&](int at, const T& item, bool kept, int before) {
        if (kept && before < chosen.size()) fitted<T>(chosen, call.site("yes")).put(before, item);
        if (!kept && at - before < rest.size())
          fitted<T>(rest, call.site("no")).put(at - before, item);
      });
}

}  // namespace teamprim
