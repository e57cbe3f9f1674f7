// Stable selection from a row of any length. Each call writes what fits and returns the full count.
// Tag: Select<T>, with the input's item type.
#pragma once

#include <teamprim/team/call.hpp>

namespace teamprim {
namespace detail {

// keep(items, position, item)
template <class Scope, class In, class Out, class Keep>
TEAMPRIM_DETAIL_FN int copy_chosen(const Scope& s, const char* name, const In& in, const Out& out, const Keep& keep) {
  const Call call(s, name);
  const auto items = call.input(in);
  const auto chosen = call.output_up_to(out, items.size());
  using T = ItemOf<decltype(items)>;
  call.template needs<Select<T>>();
  return select_row<false>(
      s.group, items, [&](int at, const T& item) { return static_cast<bool>(keep(items, at, item)); },
      [&](int /*at*/, const T& item, bool /*kept*/, int place) {
        if (place < chosen.size()) chosen.put(place, item);
      },
      in_place_or_apart(name, items, chosen));
}

}  // namespace detail

/// The items with pred(item). `out` may start where `in` does.
template <class Scope, class In, class Out, class Pred, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN int copy_if(const Scope& s, const In& in, const Out& out, const Pred& pred) {
  return detail::copy_chosen(s, "copy_if", in, out,
                             [&](const auto& /*items*/, int /*at*/, const auto& item) { return pred(item); });
}

/// The first item of each run of equal neighbours. `out` may start where `in` does.
template <class Scope, class In, class Out, class Equal = detail::Equal, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN int unique_copy(const Scope& s, const In& in, const Out& out, const Equal& equal = {}) {
  return detail::copy_chosen(s, "unique_copy", in, out, [&](const auto& items, int at, const auto& item) {
    return at == 0 || !equal(items[at - 1], item);
  });
}

/// The items with pred(item) go to `yes` and the others to `no`. Returns the number of the first.
template <class Scope, class In, class Yes, class No, class Pred, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN int partition_copy(const Scope& s, const In& in, const Yes& yes, const No& no, const Pred& pred) {
  using namespace detail;
  const Call call(s, "partition_copy");
  const auto items = call.input(in);
  const auto chosen = call.output_up_to(yes, items.size());
  const auto rest = call.output_up_to(no, items.size());
  using T = ItemOf<decltype(items)>;
  call.template needs<Select<T>>();
  require_apart(call.name, chosen, items, rest);
  require_apart(call.name, rest, items);
  return select_row<true>(
      s.group, items, [&](int /*at*/, const T& item) { return static_cast<bool>(pred(item)); },
      [&](int at, const T& item, bool kept, int before) {
        if (kept && before < chosen.size()) chosen.put(before, item);
        if (!kept && at - before < rest.size()) rest.put(at - before, item);
      },
      false);
}

}  // namespace teamprim
