// Each thread merges a range of the output.

#pragma once

#include <teamprim/backend/host/merge_alone.hpp>
#include <teamprim/backend/host/view/runner.hpp>

namespace teamprim::detail::host {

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
    host::merge_alone(a.sub(from, to - from), b.sub(begin - from, end - to - (begin - from)),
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
