// Stream compaction of a whole View.

#include "grid/calls/entry.hpp"

namespace perf::grid {
namespace {

struct CopyIf {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const auto in = items<T, F>(c);
    const Array<T> out(c.output<T>(c.n), c.n);
    auto* const count = c.result<std::int64_t>();
    const auto pred = lower_half<T>();
    c.moves(c.n * sizeof(T));
    ours(c, count,
         [=](auto& s, auto... into) { return tp::copy_if(s, in.ours(), out, pred, into...); });
    library::copy_if(c, in.theirs(), out.data(), pred, count);
  }
};

template <class T>
struct PassesAt {
  const T* items;
  IsBelow<T> pred;
  KOKKOS_FUNCTION bool operator()(int i) const { return pred(items[i]); }
};

struct CopyPositions {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const PassesAt<T> pred{items<T>(c).data, lower_half<T>()};
    const Array<int> out(c.output<int>(c.n), c.n);
    auto* const count = c.result<std::int64_t>();
    c.moves(c.n * sizeof(T));
    ours(c, count, [=](auto& s, auto... into) {
      return tp::copy_if(s, tp::iota(out.extent_int(0)), out, pred, into...);
    });
    library::copy_if(c, Computed<Count>{}, out.data(), pred, count);
  }
};

struct CopyFlagged {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const auto in = items<T, F>(c);
    const auto flags = input(c, c.n, PassesAt<u32>{items<u32>(c).data, lower_half<u32>()});
    const Array<T> out(c.output<T>(c.n), c.n);
    auto* const count = c.result<std::int64_t>();
    c.moves(c.n * (sizeof(T) + 1));
    ours(c, count, [=](auto& s, auto... into) {
      return tp::copy_flagged(s, in.ours(), flags.ours(), out, into...);
    });
    library::copy_flagged(c, in.theirs(), flags.data, out.data(), count);
  }
};

struct Partition {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const auto in = items<T, F>(c);
    const Array<T> yes(c.output<T>(c.n), c.n);
    const Array<T> no(c.output<T>(c.n), c.n);
    auto* const count = c.result<std::int64_t>();
    const auto pred = lower_half<T>();
    c.moves(2 * sizeof(T) * c.n);
    ours(c, count, [=](auto& s, auto... into) {
      return tp::partition_copy(s, in.ours(), yes, no, pred, into...);
    });
    library::partition_copy(c, in.theirs(), yes.data(), no.data(), pred, count);
  }
};

struct Unique {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const auto in = run_keys<T, F>(c);
    const Array<T> out(c.output<T>(c.n), c.n);
    auto* const count = c.result<std::int64_t>();
    c.moves(c.n * sizeof(T));
    ours(c, count,
         [=](auto& s, auto... into) { return tp::unique_copy(s, in.ours(), out, into...); });
    library::unique_copy(c, in.theirs(), out.data(), count);
  }
};

struct UniqueByKey {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const auto keys = run_keys<u32>(c);
    const auto values = items<T, F>(c);
    const Array<u32> heads(c.output<u32>(c.n), c.n);
    const Array<T> out(c.output<T>(c.n), c.n);
    auto* const count = c.result<std::int64_t>();
    c.moves(c.n * sizeof(u32));
    ours(c, count, [=](auto& s, auto... into) {
      return tp::unique_by_key_copy(s, keys.ours(), values.ours(), heads, out, into...);
    });
    library::unique_by_key_copy(c, keys.data, values.theirs(), heads.data(), out.data(), count);
  }
};

const Registration selects([] {
  add<CopyIf, strided, lazy>("view/copy_if", {with_data, with_result});
  add_if<is_number<Item>, CopyPositions>("view/copy_if_iota", {with_data, with_result});
  add<CopyFlagged>("view/copy_flagged", {with_data, with_result});
  add<Partition, lazy>("view/partition_copy", {with_data, with_result});
  add<Unique, strided>("view/unique_copy", {any_data, with_result, Size::segment});
  add<UniqueByKey>("view/unique_by_key_copy", {any_data, with_result, Size::segment});
});

}  // namespace
}  // namespace perf::grid
