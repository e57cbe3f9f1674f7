// A CrsMatrix or its graph as spans. A graph is a matrix whose values are NoValue.
// They are recognised by their members, so only sparse.hpp includes Kokkos Kernels.
#pragma once

#include <string>
#include <type_traits>

#include <teamprim/view/call.hpp>

namespace teamprim::detail {

template <class A, class = void>
inline constexpr bool is_graph_v = false;
template <class A>
inline constexpr bool is_graph_v<A, std::void_t<decltype(A::row_map), decltype(A::entries)>> = true;

template <class A, class = void>
inline constexpr bool is_matrix_v = false;
template <class A>
inline constexpr bool is_matrix_v<A, std::void_t<decltype(A::values)>> =
    is_graph_v<decltype(A::graph)>;

// A BsrMatrix has the same members, but a block of values for each entry.
template <class A, class = void>
inline constexpr bool has_blocks_v = false;
template <class A>
inline constexpr bool has_blocks_v<A, std::void_t<decltype(std::declval<const A&>().blockDim())>> =
    true;

template <class A>
const auto& graph_of(const A& a) {
  static_assert(
      !has_blocks_v<A>,
      "teamprim: this call takes a CrsMatrix, not a matrix of blocks such as a BsrMatrix.");
  static_assert(is_matrix_v<A> || is_graph_v<A>,
                "teamprim: this call takes a KokkosSparse::CrsMatrix or its graph.");
  if constexpr (is_matrix_v<A>) {
    return a.graph;
  } else {
    return a;
  }
}

// The type of a result: A, but writable and owning its memory. Matrices and graphs both have five
// parameters, with the memory traits in fourth place.
template <class A>
struct Owning;
template <template <class, class, class, class, class> class Kind, class P1, class P2, class P3,
          class Traits, class P5>
struct Owning<Kind<P1, P2, P3, Traits, P5>> {
  using Kept = std::conditional_t<
      std::conditional_t<std::is_void_v<Traits>, Kokkos::MemoryTraits<0>, Traits>::is_unmanaged,
      void, Traits>;
  using type =
      Kind<std::remove_const_t<P1>, std::remove_const_t<P2>, P3, Kept, std::remove_const_t<P5>>;
};

// Temporaries aim at this many tenths of the input, which leaves room below the promised 2.5 times.
inline constexpr int spare_tenths = 23;

// Writes mark(row) at the first entry of each row that has one.
template <class Offsets, class T, class Mark>
struct MarkRow {
  Offsets offsets;
  LongSpan<T> marks;
  Mark mark;
  TEAMPRIM_DETAIL_FN void operator()(Index64 row) const {
    if (offsets[row] < offsets[row + 1]) marks.put(static_cast<Index64>(offsets[row]), mark(row));
  }
};

template <class Runner, class Offsets, class T, class Mark>
void mark_rows(Runner& runner, const Offsets& offsets, const LongSpan<T>& marks, const Mark& mark) {
  runner.each("mark_rows", larger<Index64>(0, offsets.size() - 1),
              MarkRow<Offsets, T, Mark>{offsets, marks, mark});
}

template <class Offsets, class Entries>
struct Crs {
  Offsets offsets;
  Entries entries;  // columns as keys, with their values

  Index64 rows() const { return larger<Index64>(0, offsets.size() - 1); }
};

template <class Call, class A>
auto crs_of(const Call& call, const A& a) {
  const auto columns = call.input("entries", graph_of(a).entries);
  const auto offsets = call.input("row_map", graph_of(a).row_map);
  if constexpr (is_matrix_v<A>) {
    const auto entries = detail::pairs_of(columns, call.input("values", a.values, columns.size()));
    return Crs<std::decay_t<decltype(offsets)>, std::decay_t<decltype(entries)>>{offsets, entries};
  } else {
    const auto entries = detail::pairs_of(columns, NoValues{});
    return Crs<std::decay_t<decltype(offsets)>, std::decay_t<decltype(entries)>>{offsets, entries};
  }
}

// The Views of a result. While a call only measures its temporaries, it gets spans with no memory
// behind them.
template <class A>
class NewCrs {
  using Graph = std::decay_t<decltype(graph_of(std::declval<const A&>()))>;

  template <class B>
  static auto values_of(const B& b) {
    if constexpr (is_matrix_v<B>) {
      return b.values;
    } else {
      return NoValues{};
    }
  }
  using Values = decltype(values_of(std::declval<const A&>()));

 public:
  using Offset = typename Graph::row_map_type::non_const_value_type;
  using Ordinal = typename Graph::entries_type::non_const_value_type;
  using Value = typename Values::value_type;
  static_assert(sizeof(Offset) >= 4, "teamprim: a sparse result has offsets of 32 or 64 bits.");
  static constexpr int entry_bytes = size_v<Ordinal> + (is_matrix_v<A> ? size_v<Value> : 0);

  template <class Runner>
  LongSpan<Offset> offsets(Runner& runner, Index64 rows) {
    return allocate(runner, offsets_, "row_map", rows + 1);
  }

  template <class Runner>
  auto entries(Runner& runner, Index64 count) {
    if constexpr (is_matrix_v<A>) {
      return detail::pairs_of(allocate(runner, columns_, "entries", count),
                              allocate(runner, values_, "values", count));
    } else {
      return detail::pairs_of(allocate(runner, columns_, "entries", count), NoValues{});
    }
  }

  // Temporaries of the same types.
  template <class Runner>
  auto spare_entries(Runner& runner, Index64 count) const {
    if constexpr (is_matrix_v<A>) {
      return detail::pairs_of(runner.template take<Ordinal>(count),
                              runner.template take<Value>(count));
    } else {
      return detail::pairs_of(runner.template take<Ordinal>(count), NoValues{});
    }
  }

  A finish([[maybe_unused]] Index64 columns) const {
    const Graph graph(columns_, offsets_);
    if constexpr (is_matrix_v<A>) {
      return A("teamprim::sparse", static_cast<Ordinal>(columns), values_, graph);
    } else {
      return graph;
    }
  }

 private:
  template <class Runner, class View>
  static LongSpan<typename View::value_type> allocate(Runner& runner, View& view, const char* name,
                                                      Index64 count) {
    static_assert(can_access_v<typename Runner::execution_space, typename View::memory_space>,
                  "teamprim: this matrix lies in memory that the execution space cannot access.");
    if (!runner.live()) return runner.template take<typename View::value_type>(0).sub(0, count);
    view = View(allocation_on(runner.space(), runner.label(name)), count);
    return {view.data(), count};
  }

  typename Graph::row_map_type::non_const_type offsets_;
  typename Graph::entries_type::non_const_type columns_;
  Values values_;
};

template <class A>
Index64 columns_of([[maybe_unused]] const A& a) {
  if constexpr (is_matrix_v<A>) {
    return static_cast<Index64>(a.numCols());
  } else {
    return 0;
  }
}

}  // namespace teamprim::detail
