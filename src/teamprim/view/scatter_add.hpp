// Adds values to the entries that their indices name, with the same bits in every run.
#pragma once

#include <teamprim/view/add_by_index.hpp>

namespace teamprim {
namespace detail {

template <class Item, class T>
struct ValueTable {
  using value_type = std::conditional_t<must_fit_v<Item, T, Sum>, T, Item>;
  Table<const Item> table;
  CarriedSite site;

  TEAMPRIM_DETAIL_FN value_type at(Index64 i, Index64 column) const {
    return detail::fit<value_type>(table.at(i, column), site);
  }
};

template <class Op, class Item, class T>
auto require_addable() {
  static_assert(is_one_of_v<Op, Sum, InOrder<Sum>, ExactSum>,
                "teamprim: scatter_add takes Sum{}, InOrder{Sum{}} or ExactSum{}.");
  if constexpr (std::is_same_v<Op, ExactSum>) {
    require_exact<void, Item>();
    require_exact<void, T>();
  } else {
    require_operator<Sum, T, Item>();
    require_no_narrowing<Item, T>();
  }
}

// values_of(runner) gives the values.
template <class Call, class Indices, class ValuesOf, class T, class Op>
void add_to_rows(const Call& call, const Indices& indices, const ValuesOf& values_of,
                 const Table<T>& out, Index64 rows, const Op& op) {
  if (indices.size() == 0 || out.width == 0) return;
  call.launch(
      [&](auto& runner) { add_by_index(runner, indices, values_of(runner), out, rows, op); });
}

template <class Call, class Indices, class Values, class Out, class Op>
void add_sequence(const Call& call, const Indices& indices, const Values& values, const Out& out,
                  const Op& op) {
  static_assert(!is_sink_v<Out> && !is_flat_v<Out>,
                "teamprim: the output of scatter_add is a View of rank 1 or 2.");
  const auto items = call.input("values", values, indices.size());
  const auto sums = call.output("out", out, call.length("out", out));
  using T = ItemOf<decltype(sums)>;
  require_addable<Op, ItemOf<decltype(items)>, T>();
  call.require_apart(sums, indices, items);
  const auto values_of = [&](auto& runner) {
    auto terms = call.template operands<T, Sum>(runner, items, "values");
    return OneColumn<decltype(terms)>{terms};
  };
  add_to_rows(call, indices, values_of, Table<T>{sums.data, 1, sums.stride(), 0}, sums.size(), op);
}

template <class Call, class Indices, class Values, class Out, class Op>
void add_table(const Call& call, const Indices& indices, const Values& values, const Out& out,
               const Op& op) {
  static_assert(is_view_v<Values> && is_view_v<Out>,
                "teamprim: `values` and `out` both have rank 1, or are both Views of rank 2.");
  static_assert(may_have_rank_v<Values, 2> && may_have_rank_v<Out, 2>,
                "teamprim: `values` and `out` both have rank 1, or are both Views of rank 2.");
  using Item = std::remove_const_t<typename Values::value_type>;
  using T = typename Out::value_type;
  require_reach<typename Call::execution_space, Values>();
  require_addable<Op, Item, T>();
  const Named named("values", values);
  call.require_rank("values", values, 2);
  if (static_cast<Index64>(values.extent(0)) < indices.size())
    call.refuse(named, " has ", values.extent(0), " rows where ", indices.size(), " are needed.");
  const Block block = call.noted(named, Block(detail::strided_of(values), 0, indices.size()));
  const auto rows = static_cast<Index64>(out.extent(0));
  const auto sums = table_output(call, "out", out, rows, indices, block);
  if (static_cast<Index64>(values.extent(1)) != sums.width) {
    call.refuse(Named("out", out), " has ", sums.width, " columns and ", named, " ",
                values.extent(1), ".");
  }
  const Table<const Item> table{values.data(), sums.width, detail::stride_of(values, 0),
                                detail::stride_of(values, 1)};
  const auto values_of = [&](auto& runner) {
    return ValueTable<Item, T>{table, runner.site("values")};
  };
  add_to_rows(call, indices, values_of, sums, rows, op);
}

}  // namespace detail

namespace calls {

/// out(indices(i)) += values(i), for i below indices.size(), and for Views of rank 2 in each
/// column. With Sum it is repeatable, with InOrder{Sum{}} it has the bits of the serial loop, and
/// with ExactSum each entry is the exact sum of its old value and its items. An index outside `out`
/// aborts.
template <class Scope, class Indices, class Values, class Out, class Op = Sum,
          detail::ForViews<Scope> = 0>
void scatter_add(const Scope& s, const Indices& indices, const Values& values, const Out& out,
                 const Op& op = {}) {
  using namespace detail;
  const auto call = view_call(s, "scatter_add");
  const auto list = call.input("indices", indices);
  static_assert(is_integral_v<ItemOf<decltype(list)>>, "teamprim: indices are integers.");
  if constexpr (is_table<Values>() || is_table<Out>()) {
    add_table(call, list, values, out, op);
  } else {
    if constexpr (has_dynamic_rank_v<Values> && has_dynamic_rank_v<Out>) {
      if (detail::rank_of(out) == 2) return add_table(call, list, values, out, op);
    }
    add_sequence(call, list, values, out, op);
  }
}

}  // namespace calls

}  // namespace teamprim
