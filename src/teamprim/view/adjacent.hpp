// out(0) = in(0) and out(i) = op(in(i), in(i - 1)), by default their difference.
#pragma once

#include <teamprim/view/call.hpp>

namespace teamprim {
namespace detail {

template <class In, class Out, class Op>
struct PutDifference {
  In in;
  Out out;
  Op op;
  CarriedSite site;

  TEAMPRIM_DETAIL_FN void operator()(Index64 i) const {
    if (i == 0) {
      fitted<ItemOf<In>, Out, const CarriedSite&>(out, site).put(0, in[0]);
    } else {
      out.put(i, detail::difference_of<ItemOf<Out>>(op, in[i], in[i - 1], site));
    }
  }
};

}  // namespace detail

template <class Scope, class In, class Out, class Op = detail::Minus, detail::ForViews<Scope> = 0>
void adjacent_difference(const Scope& s, const In& in, const Out& out, const Op& op = {}) {
  using namespace detail;
  const auto call = view_call(s, "adjacent_difference");
  auto items = call.input("in", in);
  auto results = call.output("out", out, items.size());
  require_binary<Op, ItemOf<decltype(items)>>();
  call.require_apart(results, items);
  call.launch([&](auto& runner) {
    runner.each("subtract", items.size(),
                PutDifference<decltype(items), decltype(results), Op>{items, results, op,
                                                                      runner.site("out")});
  });
}

}  // namespace teamprim
