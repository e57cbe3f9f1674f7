// Runs of equal neighbours, compared with ==. Both calls write what fits and return the full count.
// Tag: RunLength<T>.
#pragma once

#include <cstdint>

#include <teamprim/team/by_key.hpp>

namespace teamprim {

namespace detail {

// Whether the runs are for decode_short_runs. A negative length counts as long.
template <class G, class Lengths>
TEAMPRIM_DETAIL_FN bool has_short_runs(const G& g, const Lengths& lengths) {
  constexpr int most_runs = 1 << 20;  // so that an int holds their sum
  if (lengths.size() > most_runs || sizeof(ItemOf<Lengths>) > sizeof(std::uint64_t)) return false;
  std::uint64_t longest = 0;
  g.share(lengths.size(),
          [&](int run) { longest = larger(longest, static_cast<std::uint64_t>(lengths[run])); });
  return g.are_all_short(longest);
}

// A thread writes each whole run.
template <class G, class Values, class Lengths, class Out>
TEAMPRIM_DETAIL_FN int decode_short_runs(const G& g, const Values& values, const Lengths& lengths,
                                         const Out& out) {
  int total = 0;
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int first = 0; first < values.size(); first += g.size()) {
    const int run = first + g.rank();
    const int length = run < values.size() ? static_cast<int>(lengths[run]) : 0;
    Uninitialized<ItemOf<Values>> value{};
    if (length > 0) value.get() = values[run];
    int at = length;
    total = scan_value<ScanKind::Exclusive>(g, at, Sum{}, Fold<int, Sum>(total));
    for (const int end = lesser(at + length, out.size()); at < end; ++at) out.put(at, value.get());
  }
  return total;
}

}  // namespace detail

/// The first item and the length of each run.
template <class Scope, class In, class Values, class Lengths, detail::ForRows<Scope> = 0>
[[nodiscard]] TEAMPRIM_DETAIL_FN int run_length_encode(const Scope& s, const In& in,
                                                       const Values& values,
                                                       const Lengths& lengths) {
  using namespace detail;
  const Call call(s, "run_length_encode");
  const auto items = call.input("in", in);
  call.template needs<RunLength<ItemOf<decltype(items)>>>();
  const auto heads = call.output_up_to(values, items.size());
  const auto sizes = call.output_up_to(lengths, items.size());
  require_apart(call.site("values"), heads, items, sizes);
  require_apart(call.site("lengths"), sizes, items);
  return reduce_runs<int>(s.group, items, reader(items.size(), [](int /*at*/) { return 1; }),
                          fitted<ItemOf<decltype(items)>>(heads, call.site("in")),
                          fitted<int>(sizes, call.site("lengths")), Sum{});
}

/// Repeats each value by its length, which is not negative. The threads share the output, so a long
/// run costs no more than short ones.
template <class Scope, class Values, class Lengths, class Out, detail::ForRows<Scope> = 0>
[[nodiscard]] TEAMPRIM_DETAIL_FN std::int64_t run_length_decode(const Scope& s,
                                                                const Values& values,
                                                                const Lengths& lengths,
                                                                const Out& out) {
  using namespace detail;
  const Call call(s, "run_length_decode");
  const auto& g = s.group;
  const auto runs = call.input("values", values);
  const auto sizes = call.input("lengths", lengths, runs.size());
  const auto results = call.output_up_to(out, longest_row);
  call.template needs<RunLength<ItemOf<decltype(runs)>>>();
  require_apart(call.site("out"), results, runs, sizes);

  std::int64_t* const ends = g.template scratch<std::int64_t>() + g.partials();
  const int room = s.scratch.bytes / size_v<std::int64_t> - g.partials();
  using Length = ItemOf<decltype(sizes)>;
  static_assert(is_integral_v<Length>, "teamprim: the lengths of runs are integers.");
  const auto& decoded = fitted<ItemOf<decltype(runs)>>(results, call.site("values"));
  int first = 0;
  int written = 0;
  if constexpr (BackendFor<typename Scope::execution_space>::is_device) {
    if (has_short_runs(g, sizes)) return decode_short_runs(g, runs, sizes, decoded);
  } else if (g.is_alone() && sizeof(Length) <= sizeof(std::uint64_t)) {
    first = host::decode_alone(runs, sizes, decoded, written);
  }
  Fold<std::int64_t, CountSum> total(written);
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int count = 0; first < runs.size(); first += count) {
    count = lesser(room, runs.size() - first);
    const auto begin = static_cast<int>(lesser<std::int64_t>(total.value(), results.size()));
    total = scan_row<ScanKind::Inclusive>(g, reader(count, [&](int i) { return sizes[first + i]; }),
                                          writer([&](int i, std::int64_t end) { ends[i] = end; }),
                                          CountSum{}, total);
    checked_total<Length, std::int64_t>(total.value(), call.site("lengths"));
    if (lesser(total.value(), detail::length_of(out)) > longest_row) break;
    g.sync();
    const int outputs =
        static_cast<int>(clamped<std::int64_t>(total.value(), begin, results.size())) - begin;
    const int grain = larger(1, g.merge_grain(outputs));
    g.share(ceil_div(outputs, grain), [&](int piece) {
      const int last = begin + lesser(outputs, (piece + 1) * grain);
      for (int at = begin + piece * grain, run = 0; at < last; ++run) {
        if (ends[run] <= at)
          run = partition_point(run + 1, count - 1, [&](int i) { return ends[i] <= at; });
        const auto value = runs[first + run];
        for (const auto end = static_cast<int>(lesser<std::int64_t>(ends[run], last)); at < end;
             ++at)
          decoded.put(at, value);
      }
    });
    g.sync();
  }
  if (lesser(total.value(), detail::length_of(out)) > longest_row)
    fail(call.name, "# items would go into out, and a row has at most #.", total.value(),
         longest_row);
  return total.value();
}

}  // namespace teamprim
