// The functors of a select that the back ends treat specially.
#pragma once

#include <teamprim/backend/common/view/sequences.hpp>
#include <teamprim/backend/common/zipped.hpp>

namespace teamprim::detail {

template <class In, class Equal>
struct DiffersFromLeft {
  In in;
  Equal equal;
  TEAMPRIM_DETAIL_FN bool operator()(Index64 at, const ItemOf<In>& item) const {
    return at == 0 || !equal(in[at - 1], item);
  }
};

template <class Keep>
inline constexpr bool looks_left_v = false;
template <class In, class Equal>
inline constexpr bool looks_left_v<DiffersFromLeft<In, Equal>> = true;

template <class Flags>
struct HasFlag {
  Flags flags;

  template <class T>
  TEAMPRIM_DETAIL_FN bool operator()(Index64 at, const T& /*item*/) const {
    return static_cast<bool>(flags[at]);
  }
};

template <class Keep>
inline constexpr bool loads_flags_v = false;
template <class Flags>
inline constexpr bool loads_flags_v<HasFlag<Flags>> = is_span_v<Flags>;

struct IsFlagged {
  TEAMPRIM_DETAIL_FN bool operator()(Index64 /*at*/, bool flag) const { return flag; }
};

// What a select emits to. With one output it does not look at positions.
template <class Yes, class No = NoValues>
struct PutSelected {
  Yes yes;
  No no = {};

  template <class T>
  TEAMPRIM_DETAIL_FN void operator()([[maybe_unused]] Index64 at, const T& item, bool kept,
                                     Index64 before) const {
    if (kept && before < yes.size()) yes.put(before, item);
    if constexpr (!std::is_same_v<No, NoValues>) {
      if (!kept && at - before < no.size()) no.put(at - before, item);
    }
  }
};

template <class Emit>
inline constexpr bool only_writes_v = false;
template <class Out>
inline constexpr bool only_writes_v<PutSelected<Out>> = true;

// Writes each kept key with its value, and reads no other values.
template <class Values, class Out>
struct PutWithValue {
  Values values;
  Out out;

  template <class Key>
  TEAMPRIM_DETAIL_FN void operator()(Index64 at, const Key& key, bool kept, Index64 before) const {
    if (kept && before < out.size())
      out.put(before, KeyValue<Key, ItemOf<Values>>{key, values[at]});
  }
};

template <class Emit>
inline constexpr bool fetches_values_v = false;
template <class Values, class Out>
inline constexpr bool fetches_values_v<PutWithValue<Values, Out>> = true;

}  // namespace teamprim::detail
