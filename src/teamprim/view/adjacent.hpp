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

  TEAMPRIM_DETAIL_FN void put_first() const {
    fitted<ItemOf<In>, Out, const CarriedSite&>(out, site).put(0, in[0]);
  }
  TEAMPRIM_DETAIL_FN void put(Index64 i, const ItemOf<In>& item, const ItemOf<In>& left) const {
    out.put(i, detail::difference_of<ItemOf<Out>>(op, item, left, site));
  }
  TEAMPRIM_DETAIL_FN void operator()(Index64 i) const {
    if (i == 0) {
      put_first();
    } else {
      put(i, in[i], in[i - 1]);
    }
  }
};

// One narrow item for each thread would not keep a GPU's memory busy.
template <class In, class Out, class Op>
struct PutDifferences {
  static constexpr int threads = 256;
  static constexpr int batch = 4;
  PutDifference<In, Out, Op> one;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, char* /*scratch*/, int part) const {
    const Index64 first = Index64{part} * threads * batch + g.rank();
    if (first == 0 || first + (batch - 1) * threads >= one.in.size()) {
      const Index64 end = lesser(first + batch * threads, one.in.size());
      TEAMPRIM_DETAIL_NO_UNROLL
      for (Index64 i = first; i < end; i += threads) one(i);
      return;
    }
    Items<ItemOf<In>, batch> items;
    Items<ItemOf<In>, batch> lefts;
    TEAMPRIM_DETAIL_UNROLL
    for (int i = 0; i < batch; ++i) {
      items[i] = one.in[first + i * threads];
      lefts[i] = one.in[first + i * threads - 1];
    }
    TEAMPRIM_DETAIL_UNROLL
    for (int i = 0; i < batch; ++i) one.put(first + i * threads, items[i], lefts[i]);
  }
};

template <class Runner, class In, class Out, class Op>
void put_differences(Runner& runner, const In& in, const Out& out, const Op& op) {
  const PutDifference<In, Out, Op> one{in, out, op, runner.site("out")};
  if constexpr (!Runner::has_few_threads && sizeof(ItemOf<In>) <= 8) {
    using Batch = PutDifferences<In, Out, Op>;
    if (in.size() > Index64{runner.busy_groups()} * Batch::threads) {
      return runner.template each_group<0, Batch::threads>(
          "subtract", ceil_div(in.size(), Batch::threads * Batch::batch), Batch{one});
    }
  }
  if constexpr (Runner::has_few_threads && !lies_in_memory_v<In>) {
    // Each item is generated once.
    if (in.size() == 0) return;
    runner.each_range("subtract", runner.split(in.size()), [&](int /*part*/, LongRange own) {
      const auto local = one;
      if (own.begin == 0) local.put_first();
      own.begin = larger<Index64>(own.begin, 1);
      ItemOf<In> left = local.in[own.begin - 1];
      for (Index64 i = own.begin; i < own.end; ++i) {
        const ItemOf<In> item = local.in[i];
        local.put(i, item, left);
        left = item;
      }
    });
  } else {
    runner.each("subtract", in.size(), one);
  }
}

}  // namespace detail

template <class Scope, class In, class Out, class Op = detail::Minus, detail::ForViews<Scope> = 0>
void adjacent_difference(const Scope& s, const In& in, const Out& out, const Op& op = {}) {
  using namespace detail;
  const auto call = view_call(s, "adjacent_difference");
  auto items = call.input("in", in);
  auto results = call.output("out", out, items.size());
  require_binary<Op, ItemOf<decltype(items)>>();
  call.require_apart(results, items);
  call.launch([&](auto& runner) { detail::put_differences(runner, items, results, op); });
}

}  // namespace teamprim
