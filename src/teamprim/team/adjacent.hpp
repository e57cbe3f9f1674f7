// out(0) = in(0) and out(i) = op(in(i), in(i - 1)), by default their difference. Tag:
// Adjacent<T>.
#pragma once

#include <teamprim/team/call.hpp>

namespace teamprim {

template <class Scope, class In, class Out, class Op = detail::Minus, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void adjacent_difference(const Scope& s, const In& in, const Out& out,
                                            const Op& op = {}) {
  using namespace detail;
  const Call call(s, "adjacent_difference");
  const auto items = call.input("in", in);
  const auto results = call.output("out", out, items.size());
  call.template needs<Adjacent<ItemOf<decltype(items)>>>();
  require_binary<Op, ItemOf<decltype(items)>>();
  require_apart(call.site("out"), results, items);
  if (items.size() == 0) return;
  s.group.share(items.size() - 1, [&](int i) {
    results.put(i + 1, difference_of<ItemOf<decltype(results)>>(op, items[i + 1], items[i],
                                                                call.site("out")));
  });
  // By now the first item is in the cache.
  if (s.group.rank() == 0)
    fitted<ItemOf<decltype(items)>>(results, call.site("out")).put(0, items[0]);
}

}  // namespace teamprim
