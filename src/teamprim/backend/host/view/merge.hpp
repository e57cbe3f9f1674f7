// Each thread merges a range of the output.

#pragma once

#include <teamprim/backend/common/merge.hpp>
#include <teamprim/backend/host/group.hpp>
#include <teamprim/backend/host/view/runner.hpp>

namespace teamprim::detail::host {

// Merges all of a and b on this thread. A streak from one input is copied, and all else merged
// without branches.
template <class A, class B, class Out, class Order>
TEAMPRIM_DETAIL_FN void merge_alone(const A a, const B b, const Out out, const Order order) {
  using Key = typename A::Key;
  using Value = typename A::Value;
  constexpr int streak = tuning::merge_streak;
  Index64 i = 0;
  Index64 j = 0;
  const auto copy_a = [&](Index64 end) {
    for (; i < end; ++i) out.copy(i + j, a, i);
  };
  const auto copy_b = [&](Index64 end) {
    for (; j < end; ++j) out.copy(i + j, b, j);
  };
  const auto b_leads = [&](Index64 in_a, Index64 in_b) {
    return order(Key(b.keys[in_b]), Key(a.keys[in_a]));
  };
  while (i < a.size() && j < b.size()) {
    const Index64 steps = lesser<Index64>(streak, lesser(a.size() - i, b.size() - j));
    if (a.size() - i >= streak && !b_leads(i + streak - 1, j)) {
      copy_a(i + streak);
    } else if (b.size() - j >= streak && b_leads(i, j + streak - 1)) {
      copy_b(j + streak);
    } else {
      for (Index64 step = 0; step < steps; ++step) {
        const Key head_a = a.keys[i];
        const Key head_b = b.keys[j];
        const bool from_b = order(head_b, head_a);
        out.keys.put(i + j, from_b ? head_b : head_a);
        out.values.put(i + j, from_b ? Value(b.values[j]) : Value(a.values[i]));
        j += from_b ? 1 : 0;
        i += from_b ? 0 : 1;
      }
    }
  }
  copy_a(a.size());
  copy_b(b.size());
}

// Cuts merges into ranges of their output. Each cut is searched once, and only beyond the cut
// before it. So the ranges share no item and leave none out, whatever the order says.
class MergeCuts {
 public:
  explicit MergeCuts(const Split& threads)
      : split_{threads.count, lesser(threads.parts, most_parts)} {}

  const Split& split() const { return split_; }

  // Cuts the merge of a and b, whose output begins at `first`, where ranges begin inside it.
  template <class A, class B, class Order>
  void cut(const A& a, const B& b, Index64 first, const Order& order) {
    Index64 in_a = 0;
    Index64 in_b = 0;
    for (int part = 0; part < split_.parts; ++part) {
      const Index64 outputs = split_[part].begin - first;
      if (outputs < 0 || outputs >= a.size() + b.size()) continue;
      in_a += detail::merge_path(a.keys.sub(in_a, a.size() - in_a),
                                 b.keys.sub(in_b, b.size() - in_b), outputs - in_a - in_b, order);
      in_b = outputs - in_a;
      in_a_[part] = in_a;
    }
  }

  // Merges what of that lies in a range.
  template <class A, class B, class Out, class Order>
  void merge(int part, const A& a, const B& b, const Out& out, Index64 first,
             const Order& order) const {
    const Index64 begin = larger<Index64>(split_[part].begin - first, 0);
    const Index64 end = lesser(split_[part].end - first, out.size());
    const Index64 from = begin > 0 ? in_a_[part] : 0;
    const Index64 to = end < out.size() ? in_a_[part + 1] : a.size();
    merge_alone(a.sub(from, to - from), b.sub(begin - from, end - to - (begin - from)),
                out.sub(begin, end - begin), order);
  }

 private:
  static constexpr int most_parts = 512;
  Split split_;
  Index64 in_a_[most_parts];
};

template <class Exec, class A, class B, class Out, class Order>
void merge_view(Runner<Exec>& runner, const A& a, const B& b, const Out& out, const Order& order) {
  if (!runner.live()) return;
  MergeCuts cuts(runner.split(out.size()));
  cuts.cut(a, b, 0, order);
  runner.tasks("merge", cuts.split().parts,
               [&](Index64 part) { cuts.merge(static_cast<int>(part), a, b, out, 0, order); });
}

}  // namespace teamprim::detail::host
