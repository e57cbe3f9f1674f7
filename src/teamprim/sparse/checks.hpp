// Looks at a matrix's offsets and indices on the device. The calls that return a matrix have to
// wait anyway, so they can throw for bad data.
#pragma once

#include <teamprim/sparse/crs.hpp>

namespace teamprim::detail {

inline constexpr Index64 nowhere = KeyTraits<Index64>::greatest();

template <class Call, class Sequence, class Op>
Index64 fold_now(const Call& call, const Sequence& numbers, const Op& op, Index64 init) {
  return call.template run_for<Index64>(NoInto{}, [&](auto& runner, const auto& result) {
    reduce_view(runner, numbers, op, Fold<Index64, Op>(init), result);
  });
}

template <class Sequence>
struct ItemAt {
  Sequence sequence;
  Index64 at;
  TEAMPRIM_DETAIL_FN ItemOf<Sequence> operator()(Index64 /*i*/) const { return sequence[at]; }
};

template <class Call, class Sequence>
auto item_now(const Call& call, const Sequence& sequence, Index64 at) {
  return call.template run_for<ItemOf<Sequence>>(NoInto{}, [&](auto& runner, const auto& result) {
    copy_view(runner, "read", result, detail::generated(1, ItemAt<Sequence>{sequence, at}));
  });
}

template <class Indices>
struct PlaceIfOutside {
  Indices indices;
  Index64 bound;
  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 i) const {
    return static_cast<std::uint64_t>(indices[i]) < static_cast<std::uint64_t>(bound) ? nowhere : i;
  }
};

template <class Call, class Indices>
void require_below(const Call& call, const char* name, const Indices& indices, Index64 bound) {
  static_assert(is_integral_v<ItemOf<Indices>>, "teamprim: row and column indices are integers.");
  const Index64 at =
      fold_now(call, detail::generated(indices.size(), PlaceIfOutside<Indices>{indices, bound}),
               Min{}, nowhere);
  if (at == nowhere) return;
  call.refuse(name, "(", at, ") = ", item_now(call, indices, at), " is outside [0, ", bound, ").");
}

template <class To, class Values>
struct PlaceIfMisfit {
  Values values;
  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 i) const {
    return detail::fits<To>(values[i]) ? nowhere : i;
  }
};

template <class To, class Call, class Values>
void require_fit([[maybe_unused]] const Call& call, [[maybe_unused]] const char* name,
                 [[maybe_unused]] const Values& values) {
  if constexpr (may_not_fit_v<ItemOf<Values>, To>) {
    const Index64 at = fold_now(
        call, detail::generated(values.size(), PlaceIfMisfit<To, Values>{values}), Min{}, nowhere);
    if (at != nowhere)
      throw misfit_error(call.name(), name, std::to_string(shown(item_now(call, values, at))));
  }
}

// The place of a bad offset. The last one, if it is sound, gives `sound` plus its value.
template <class Offsets>
struct PlaceIfDisordered {
  static constexpr Index64 sound = nowhere / 2;
  Offsets offsets;
  Index64 entries;
  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 i) const {
    const auto offset = static_cast<Index64>(offsets[i]);
    const bool rises =
        i == 0 ? offset == 0 : offset >= static_cast<Index64>(offsets[i - 1]) && offset <= entries;
    return !rises ? i : i + 1 < offsets.size() ? nowhere : sound + offset;
  }
};

// Checks the offsets, and leaves out any entries after the last row.
template <class Call, class A>
auto checked_crs_of(const Call& call, const A& a) {
  auto crs = crs_of(call, a);
  using Check = PlaceIfDisordered<decltype(crs.offsets)>;
  const Index64 room = crs.entries.size();
  const Index64 at = fold_now(call, detail::generated(crs.offsets.size(), Check{crs.offsets, room}),
                              Min{}, nowhere);
  if (at < Check::sound) {
    call.refuse("row_map(", at, ") = ", item_now(call, crs.offsets, at),
                ", but the offsets must rise from 0 and stay within the ", room, " entries.");
  }
  crs.entries = crs.entries.sub(0, crs.rows() > 0 ? at - Check::sound : 0);
  return crs;
}

// What distribute_view can number.
template <class Call>
void require_rows(const Call& call, Index64 rows) {
  if (rows > KeyTraits<std::uint32_t>::greatest())
    call.refuse("a result of ", rows, " rows has more than the 4294967295 possible.");
}

template <class Ordinal, class Call>
void require_dimension(const Call& call, const char* name, Index64 count) {
  if (count < 0 || detail::number_less(KeyTraits<Ordinal>::greatest(), count))
    call.refuse(count, " ", name, " are not within the ordinal type's 0 to ",
                KeyTraits<Ordinal>::greatest(), ".");
}

}  // namespace teamprim::detail
