// Each thread merges a stretch of the output.
#pragma once

#include <teamprim/backend/common/merge.hpp>
#include <teamprim/backend/host/view/runner.hpp>

namespace teamprim::detail::host {

template <class A, class B, class Out, class Order>
TEAMPRIM_DETAIL_FN void merge_stretch(const A& a, const B& b, const Out& out, Stretch own, const Order& order) {
  own.each_window([&](Index64 first, int count) {
    const Index64 in_a = merge_split(a.keys, b.keys, first, order);
    const Index64 in_b = first - in_a;
    merge_row(Group(), a.keys.window(in_a, count_from(in_a, a.size(), count)),
              b.keys.window(in_b, count_from(in_b, b.size(), count)), count, order,
              [&](int place, const typename A::Key& key, bool from_b, int index) {
                out.keys.put(first + place, key);
                out.values.put(first + place, from_b ? b.values[in_b + index] : a.values[in_a + index]);
              });
  });
}

template <class Exec, class A, class B, class Out, class Order>
void merge_view(Runner<Exec>& run, const A& a, const B& b, const Out& out, const Order& order) {
  run.stretches("merge", run.split(out.size()), [&](int /*part*/, Stretch own) {
    merge_stretch(pairs_of(a, NoStrip{}), pairs_of(b, NoStrip{}), pairs_of(out, NoStrip{}), own, order);
  });
}

}  // namespace teamprim::detail::host
