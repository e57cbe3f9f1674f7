// Sums floats by row, repeatably and without a sort, where the rows or the values are few.
//
// A team takes a bucket of rows and a part of the input. Each of its warps adds the values that
// fall in the bucket to sums of its own, as in bucket_sums.hpp, and the team then joins those. So
// the indices are read once for each bucket.
#pragma once

#include <teamprim/backend/gpu/view/bucket_sums.hpp>

namespace teamprim::detail::gpu {

template <class T>
using RowSumsTeam = TeamBody<16 * narrowest_warp, 16 * bucket_rows * size_v<T>>;

// check(index) gives the row, or a negative number.
template <class T, class Indices, class Check, class Values, class Out>
struct SumRowsBody : RowSumsTeam<T> {
  static constexpr int rounds = 4;
  Indices indices;
  Check check;
  Values values;
  Out out;
  LongSpan<T> sums;  // by row and then by part, if there are several
  int parts;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    const int buckets = teams / parts;
    const int part = team / buckets;
    const int first_row = team % buckets * bucket_rows;
    T* const all = g.template scratch<T>();
    g.share(g.warps() * bucket_rows, [&](int i) { all[i] = neutral<T, Sum>(); });
    g.sync();
    const int load = rounds * g.lanes();
    TEAMPRIM_DETAIL_NO_UNROLL
    for (Index64 first = (Index64{part} * g.warps() + g.warp()) * load; first < indices.size();
         first += Index64{parts} * g.warps() * load)
      add_load(g.own_lanes(), all + g.warp() * bucket_rows, first_row, first);
    g.sync();
    g.share(count_from(first_row, out.size(), bucket_rows), [&](int row) {
      T sum = all[row];
      for (int warp = 1; warp < g.warps(); ++warp) sum += all[warp * bucket_rows + row];
      if (parts == 1) {
        out.put(first_row + row, sum);
      } else {
        sums[(first_row + row) * parts + part] = sum;
      }
    });
  }

 private:
  template <class G>
  TEAMPRIM_DETAIL_FN void add_load(const G& g, T* own, int first_row, Index64 first) const {
    const int count = count_from(first, indices.size(), rounds * g.lanes());
    const auto at = [&](int i) { return first + lesser(i * g.lanes() + g.lane(), count - 1); };
    Items<Index64, rounds> row;
    Items<T, rounds> x;
    each_slot<rounds>([&](int i) { row[i] = static_cast<Index64>(indices[at(i)]); });
    const auto is_own = [&](int i) {
      return i * g.lanes() + g.lane() < count && row[i] >= first_row &&
             row[i] < first_row + bucket_rows;
    };
    each_slot<rounds>(
        [&](int i) { x[i] = is_own(i) ? static_cast<T>(values[at(i)]) : neutral<T, Sum>(); });
    each_slot<rounds>([&](int i) {
      check(row[i]);
      if (g.votes(is_own(i)) != 0)
        add_round(g, own, static_cast<unsigned>(row[i]) & (bucket_rows - 1), x[i]);
    });
  }
};

// Whether reading the indices for each bucket beats sorting them.
inline bool suits_row_sums(Index64 count, Index64 rows) {
  const Index64 buckets = ceil_div(rows, bucket_rows);
  return rows > 0 && buckets <= tuning::row_sum_teams &&
         buckets - tuning::reads_like_sorting <= tuning::reads_like_launches / count;
}

// out[row] gets each row's sum, which is -0 if it has no values. There is at least one value.
template <class T, class Exec, class Indices, class Check, class Values, class Out>
void sum_rows(Runner<Exec>& runner, const Indices& indices, const Check& check,
              const Values& values, const Out& out) {
  const Index64 buckets = ceil_div(out.size(), bucket_rows);
  const auto parts =
      static_cast<int>(indices.size() <= 2 * tuning::least_row_sum_part
                           ? 1
                           : lesser<Index64>(ceil_div(indices.size(), tuning::least_row_sum_part),
                                             tuning::row_sum_teams / buckets));
  const auto sums = runner.template take<T>(parts > 1 ? parts * out.size() : 0);
  runner.teams(
      "sum_rows", buckets * parts,
      SumRowsBody<T, Indices, Check, Values, Out>{{}, indices, check, values, out, sums, parts});
  if (parts == 1) return;
  auto offsets = detail::generated(out.size() + 1, Multiple{parts});
  reduce_by_warps(runner, sums, out,
                  LongSegments<decltype(offsets)>{{offsets, sums.size()}, runner.site("indices")},
                  Sum{}, Fold<T, Sum>{});
}

}  // namespace teamprim::detail::gpu
