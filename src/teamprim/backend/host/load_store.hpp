// Every access method is a copy.
#pragma once

#include <teamprim/backend/host/arrangement.hpp>
#include <teamprim/core/accessors.hpp>
#include <teamprim/core/tags.hpp>

namespace teamprim::detail::host {

template <Access Method, class In, class T, int I>
TEAMPRIM_DETAIL_FN void load_items(const Group& g, const In& in, Items<T, I>& x) {
  fill_items<Blocked>(g, x, in.size(), [&](int /*slot*/, int at) -> T { return in[at]; });
}

template <Access Method, class Arrangement, class Out, class T, int I>
TEAMPRIM_DETAIL_FN void store_items(const Group& g, const Out& out, const Items<T, I>& x) {
  each_item<Arrangement, I>(g, out.size(), [&](int i, int at) { out.put(at, x[i]); });
}

}  // namespace teamprim::detail::host
