// All that a back end supplies. The declarations in `supplied` are never defined or called: a back
// end has functions of these names in its own namespace, and may add parameters with defaults.
//
// Beside them, a back end has:
// - `Backend`, in its backend.hpp, which makes the groups of the tile, team and lanes scopes and
//   says how much scratch a row needs.
// - Groups, with rank(), size(), sync() as the barrier, scratch(), share(count, f) and
//   share_items(in, f) as shared loops, are_all_short(length) as a barrier that chooses how to
//   share segments, fetch_add, and add_word for a sum that is read after the next barrier. The
//   algorithms in common/ need little more.
// - `Runner<Exec>`, an Arena that launches the kernels of one whole-View call: each(step, count,
//   f), each_counted, each_group and each_share, and fetch(address) to wait for their value. That
//   is quickest if they have written it to mailbox_or(address).
//
// Barriers and scratch: all threads of a group make a call, with the same counts. It may use the
// group's scratch from its start, and ends with a barrier after its last use, except where its
// comment leaves that barrier to the caller. gpu/tile_scratch.hpp sizes the scratch for tiles, and
// team/needs.hpp for rows.
#pragma once

#include <cstdint>

#include <teamprim/backend/common/modes.hpp>
#include <teamprim/backend/common/row_scratch.hpp>
#include <teamprim/backend/common/view/column.hpp>
#include <teamprim/backend/common/view/segments.hpp>
#include <teamprim/backend/common/view/sequences.hpp>
#include <teamprim/backend/common/view/table.hpp>
#include <teamprim/core/accumulate.hpp>
#include <teamprim/core/tags.hpp>

namespace teamprim::detail {
namespace supplied {

// ---- Tiles. `x` is a thread's slots, and `count` the tile's length. Without an Arrangement, the
// tile is blocked.

// f(slot, position) for this thread's real items. No barrier, no scratch.
template <class Arrangement, int I, class G, class F>
void each_item(const G& g, int count, const F& f);
// x[slot] = f(slot, position). No barrier, no scratch.
template <class Arrangement, class G, class T, int I, class F>
void fill_items(const G& g, Items<T, I>& x, int count, const F& f);
// inner(slot, position, neighbour) for the items with a neighbour on that side, and edge(slot) for
// the one without. Both may overwrite their own slot.
template <Side From, class G, class T, int I, class Inner, class Edge>
void each_with_neighbour(const G& g, const Items<T, I>& x, int count, const Inner& inner,
                         const Edge& edge);
// The item at position `wanted`, for all threads.
template <class Arrangement, class G, class T, int I>
T broadcast_item(const G& g, const Items<T, I>& x, int wanted);

// Loads in the arrangement LoadedAs<Method>. The caller's barrier must follow.
template <Access Method, class G, class In, class T, int I>
void load_items(const G& g, const In& in, Items<T, I>& x);
// Stores out.size() items. The caller's barrier must follow.
template <Access Method, class Arrangement, class G, class Out, class T, int I>
void store_items(const G& g, const Out& out, const Items<T, I>& x);
// Stores the items with keep(slot) as far as `out` goes, and returns their number. The caller's
// barrier must follow.
template <class Arrangement, class G, class Out, class T, int I, class Keep>
int store_chosen(const G& g, const Out& out, const Items<T, I>& x, int count, const Keep& keep);

// Changes which thread holds a position, and not the sequence.
template <class From, class To, class G, class T, int I>
void rearrange(const G& g, Items<T, I>& x, int count);
// The item in a slot goes to position target(slot).
template <class Arrangement, class G, class T, int I, class Target>
void scatter_items(const G& g, Items<T, I>& x, int count, const Target& target);
// A slot at a position below new_count takes the item at source(slot, position).
template <class Arrangement, class G, class T, int I, class Source>
void gather_items(const G& g, Items<T, I>& x, int count, int new_count, const Source& source);
// Stream compaction of several tiles by one choice. Returns the number kept.
template <int I, class G, class Keep, class... T>
int keep_items(const G& g, int count, const Keep& keep, Items<T, I>&... tiles);
// A stable partition. Returns the number of items that come first.
template <class G, class T, int I, class Keep>
int partition_items(const G& g, int count, const Keep& keep, Items<T, I>& x);

// Both return `seed` folded with all items, in their order.
template <class Arrangement, class G, class Item, int I, class T, class Op>
Fold<T, Op> reduce_items(const G& g, const Items<Item, I>& x, int count, const Op& op,
                         const Fold<T, Op>& seed);
template <ScanKind Kind, class Arrangement, class G, class T, int I, class Op>
Fold<T, Op> scan_items(const G& g, Items<T, I>& x, int count, const Op& op,
                       const Fold<T, Op>& seed);
// Adds the items to a superaccumulator for T that the group shares. The caller's barrier must
// follow.
template <class T, class Arrangement, class G, class Item, int I>
void add_items_exactly(const G& g, std::int64_t* sum, const Items<Item, I>& x, int count);
// Folds each run strictly from the left, and flags the slots that then hold a result.
template <class G, class T, int I, class Op>
void fold_runs_in_order(const G& g, Items<T, I>& values, const Items<bool, I>& heads, int count,
                        const Op& op, Items<bool, I>& results);
// Run-length decoding, from output `first` on. Returns the length of all runs.
template <bool WithOffsets, class ValuesAt, class LengthsAt, class G, class T, class Length, int I>
std::int64_t decode_items(const G& g, const Items<T, I>& values, const Items<Length, I>& lengths,
                          int runs, std::int64_t first, Items<T, I>& out,
                          Items<std::int64_t, I>& offsets);

// A stable sort. Value may be NoValue.
template <class G, class Key, class Value, int I, class Order>
void sort_items(const G& g, Items<Key, I>& keys, Items<Value, I>& values, int count,
                const Order& order);
// The same, and where each key was.
template <class G, class Key, int I, class Order>
void argsort_items(const G& g, Items<Key, I>& keys, Items<int, I>& origins, int count,
                   const Order& order);
// A stable merge. `a` receives a whole tile of the result, or all of it, and `b` the rest.
template <class G, class Key, class Value, int I, class Order>
void merge_items(const G& g, Items<Key, I>& a, Items<Value, I>& a_values, int a_count,
                 Items<Key, I>& b, Items<Value, I>& b_values, int b_count, const Order& order);
// The first k of the sorted order and their positions, for 0 < k <= count.
template <class G, class Key, int I, class Order>
void top_items(const G& g, Items<Key, I>& keys, Items<int, I>& origins, int count, int k,
               const Order& order);
// Replaces each digit by its stable rank, and calls report(digit, rank of its first item, their
// number) once per digit.
template <int Width, class Arrangement, class G, int I, class Report>
void rank_digits(const G& g, Items<int, I>& x, int count, const Report& report);

// ---- Rows, for the team and lanes scopes. Arguments are the windows of core/accessors.hpp.

// A scan of one value per thread. Returns the total and leaves the prefix in x.
template <ScanKind Kind, class G, class T, class Op>
T scan_value(const G& g, T& x, const Op& op, const Fold<T, Op>& seed);
// Both return `seed` folded with all items, in their order.
template <class G, class In, class T, class Op>
Fold<T, Op> reduce_row(const G& g, const In& in, const Op& op, const Fold<T, Op>& seed);
template <ScanKind Kind, class G, class In, class Out, class T, class Op>
Fold<T, Op> scan_row(const G& g, const In& in, const Out& out, const Op& op, Fold<T, Op> seed);
// As add_items_exactly.
template <class T, class G, class In>
void add_row_exactly(const G& g, std::int64_t* sum, const In& in);
// The exact sum of `start` and a few items, by the calling thread alone.
template <class To, class T, class G, class In, class Start>
To short_exact_sum(const G& g, const In& in, Start start);
// Writes each bin's sum of float weights, with the same bits in every run. each_sample(group, add)
// calls add(bin, weight) for a thread's share of the samples.
template <class G, class Counts, class EachSample>
void add_weights(const G& g, char* scratch, int bytes, const Counts& counts,
                 const EachSample& each_sample);
// As reduce_row and scan_row, for each segment.
template <class G, class In, class Out, class Offsets, class T, class Op>
void segmented_reduce_row(const G& g, const In& in, const Out& out,
                          const Segments<Offsets>& segments, const Op& op, const T& init);
template <ScanKind Kind, class G, class In, class Out, class Offsets, class T, class Op>
void segmented_scan_row(const G& g, const In& in, const Out& out, const Segments<Offsets>& segments,
                        const Op& op, const Fold<T, Op>& seed);
// Calls f(position, segment, rank in the segment) for each position. The segments have no gaps. The
// caller's barrier must follow.
template <class G, class Offsets, class F>
void visit_row(const G& g, const Segments<Offsets>& segments, const F& f);
// Stream compaction. Asks keep(position, item) once for each item, and calls emit(position, item,
// kept, number kept before it) for the kept ones, or for all. Returns the number
// kept. In place, all up to an item has been read when it is emitted.
template <Emits Which, class G, class In, class Keep, class Emit>
int select_row(const G& g, const In& in, const Keep& keep, const Emit& emit,
               Placement placement = Placement::Apart);
// The position of the first item with pred(item), or the length.
template <class G, class In, class Pred>
int find_row(const G& g, const In& in, const Pred& pred);
// Both sort consecutive runs of a row and return their length; common/sort.hpp merges them.
template <class G, class Keys, class Values, class Order>
int sort_sublists(const G& g, const RowScratch& scratch, const Keys& keys, const Values& values,
                  const Order& order);
template <class G, class Keys, class Indices, class Order>
int argsort_sublists(const G& g, const RowScratch& scratch, const Keys& keys,
                     const Indices& indices, const Order& order);
// Calls emit(place, Ranked entry) for the first k, and computes each lazy key once. The scratch is
// what Backend::top_few_need asks for.
template <class G, class Keys, class Emit, class Order>
void top_few(const G& g, const RowScratch& scratch, const Keys& keys, int k, const Emit& emit,
             const Order& order);
// A top-k for large k. Returns false, with nothing done, if common/top_k.hpp is the better way.
template <class G, class Keys, class Out, class Order>
bool top_many(const G& g, const RowScratch& scratch, const Keys& keys, int k, const Out& out,
              const Order& order);

// Copies a column from item from(k) to item to(k), for k below `rows`, unless either is negative.
// No barrier, no scratch.
template <class G, class To, class From>
void move_column(const G& g, const Column& column, int rows, const To& to, const From& from);

// ---- Whole Views. Arguments are the sequences of common/view/sequences.hpp. These run on the
// host, twice, and take the same temporaries from `runner` both times; only the second time is
// runner.live(). None waits for the device. `total` is the place of a result, or NoValues.

// The input is not empty, or there is a seed.
template <class Runner, class In, class T, class Op, class Total>
void reduce_view(Runner& runner, const In& in, const Op& op, const Fold<T, Op>& seed,
                 const Total& total);
// The sum of `init` and the items, in the format T, rounded once to To.
template <class To, class T, class Runner, class In, class Init, class Total>
void exact_sum_view(Runner& runner, const In& in, Init init, const Total& total);
template <ScanKind Kind, class Runner, class In, class Out, class T, class Op, class Total>
void scan_view(Runner& runner, const In& in, const Out& out, const Op& op, const Fold<T, Op>& seed,
               const Total& total);
// Kind Total gives one result per segment.
template <ScanKind Kind, class Runner, class In, class Out, class Offsets, class T, class Op>
void segmented_view(Runner& runner, const In& in, const Out& out,
                    const LongSegments<Offsets>& segments, const Op& op, const Fold<T, Op>& seed);
// As select_row.
template <Emits Which, class Runner, class In, class Keep, class Emit, class Total>
void select_view(Runner& runner, const In& in, const Keep& keep, const Emit& emit,
                 const Total& total, Placement placement = Placement::Apart);
// As find_row.
template <class Runner, class In, class Pred, class Total>
void find_view(Runner& runner, const In& in, const Pred& pred, const Total& total);
// Reduce by key: each run's first key and its fold, as far as they fit, and the number of runs.
// There is at least one key. An output overlaps its input only if Runner::reduces_runs_in_place.
template <class T, class Runner, class Keys, class Values, class KeysOut, class ValuesOut, class Op,
          class Total>
void reduce_runs_view(Runner& runner, const Keys& keys, const Values& values,
                      const KeysOut& keys_out, const ValuesOut& values_out, const Op& op,
                      const Total& total, Placement placement);
// The same, but each run is folded strictly from the left. No output overlaps an input.
template <class T, class Runner, class Keys, class Values, class KeysOut, class ValuesOut, class Op,
          class Total>
void fold_runs_view(Runner& runner, const Keys& keys, const Values& values, const KeysOut& keys_out,
                    const ValuesOut& values_out, const Op& op, const Total& total);
// Scan by key. There is at least one key.
template <ScanKind Kind, class Runner, class Keys, class In, class Out, class T, class Op>
void scan_runs_view(Runner& runner, const Keys& keys, const In& in, const Out& out, const Op& op,
                    const Fold<T, Op>& seed);
// Calls f(position, segment, rank in the segment) for each position. The segments have no gaps.
template <class Runner, class Offsets, class F>
void visit_view(Runner& runner, const char* step, const Segments<Offsets, Index64>& segments,
                const F& f);
// `heads` flags the first entry of each run. `out` gets its key, and the sum of its values.
template <class Runner, class Entries>
void sum_flagged_runs(Runner& runner, const Entries& in, const LongSpan<bool>& heads,
                      const Entries& out);
// Gives each bin of `totals` the sum of its samples' weights. A team's share of a bin fits in
// Partial. Floats that are to be Repeatable have at most Runner::most_weighed_bins.
template <class Partial, bool Repeatable, class Runner, class In, class Weights, class Bins,
          class Total>
void histogram_view(Runner& runner, const In& in, const Weights& weights, const Bins& bins,
                    const LongSpan<Total>& totals);

// Stable sorts and a stable merge, of keys with their values. In place, `source` is `main`.
template <Placement Where, class Runner, class Source, class Target, class Order>
void sort_view(Runner& runner, const Source& source, const Target& main, const Order& order);
template <class Runner, class Target, class Offsets, class Order>
void segmented_sort_view(Runner& runner, const Target& main, const LongSegments<Offsets>& segments,
                         const Order& order);
template <class Runner, class A, class B, class Out, class Order>
void merge_view(Runner& runner, const A& a, const B& b, const Out& out, const Order& order);
// Writes each query's place among the sorted items.
template <Bound Which, class Runner, class Sorted, class Queries, class Out, class Order>
void search_view(Runner& runner, const Sorted& sorted, const Queries& queries, const Out& out,
                 const Order& order);
// Positions that include those of the first k keys, with equal keys in their order. None, if k is
// too large for picking to pay.
template <class Index, class Runner, class Keys, class Order>
LongSpan<Index> pick_view(Runner& runner, const Keys& keys, Index64 k, const Order& order);
// Sorts the first lengths[r] entries of each row, for a width up to Runner::longest_short_row.
template <class Runner, class T, class Lengths, class Order>
void sort_short_rows_view(Runner& runner, const Table<T>& table, const Lengths& lengths,
                          const Order& order);
// Counts each item in its bin, and calls place(item, bin, the items counted there before it), or
// with -1 for a bin from `bins` on. In place of a number from `width` on, it may give any other
// such number. It first clears the `words`, which begin with the counts.
template <class Runner, class Bins, class Place>
void claim_slots_view(Runner& runner, const Bins& bin_of, const LongSpan<int>& words, Index64 bins,
                      const Place& place, Index64 width);
// Copies those counts to `sizes`, finds the largest, and if it Sorts, leaves the rows rising. There
// is at least one.
template <bool Sorts, class Runner, class Index, class Sizes, class Largest>
void close_rows_view(Runner& runner, const Table<Index>& table, const BinCounters& counters,
                     const Sizes& sizes, const Largest& largest);
// Copies the entries, grouped stably by bin, and writes the places at which the bins start. All
// bins are in range. The temporaries stay near `budget` bytes.
template <class Runner, class Bins, class Offset, class From, class To>
void distribute_view(Runner& runner, const Bins& bin_of, const LongSpan<Offset>& offsets,
                     const From& from, const To& to, Index64 budget);

}  // namespace supplied

// The scopes call these unqualified, and the namespace of the group or runner selects the back end.
// Before C++20, a call with template arguments needs a template of the same name in sight for that.
// clang-format off
template <class> void add_items_exactly() = delete;
template <class> void add_row_exactly() = delete;
template <class> void broadcast_item() = delete;
template <class> void close_rows_view() = delete;
template <class> void decode_items() = delete;
template <class> void distribute_view() = delete;
template <class> void each_item() = delete;
template <class> void each_with_neighbour() = delete;
template <class> void exact_sum_view() = delete;
template <class> void fill_items() = delete;
template <class> void fold_runs_view() = delete;
template <class> void gather_items() = delete;
template <class> void histogram_view() = delete;
template <class> void keep_items() = delete;
template <class> void load_items() = delete;
template <class> void pick_view() = delete;
template <class> void rank_digits() = delete;
template <class> void rearrange() = delete;
template <class> void reduce_items() = delete;
template <class> void reduce_runs_view() = delete;
template <class> void scan_items() = delete;
template <class> void scan_row() = delete;
template <class> void scan_runs_view() = delete;
template <class> void scan_view() = delete;
template <class> void scatter_items() = delete;
template <class> void search_view() = delete;
template <class> void segmented_scan_row() = delete;
template <class> void segmented_view() = delete;
template <class> void select_row() = delete;
template <class> void select_view() = delete;
template <class> void short_exact_sum() = delete;
template <class> void sort_view() = delete;
template <class> void store_chosen() = delete;
template <class> void store_items() = delete;
// clang-format on

}  // namespace teamprim::detail
