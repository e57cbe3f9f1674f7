// Selection. Several threads first note and count what they keep, then write it.
#pragma once

#include <teamprim/backend/common/view/selection.hpp>
#include <teamprim/backend/host/select.hpp>
#include <teamprim/backend/host/view/scan.hpp>

namespace teamprim::detail::host {

// Returns `earlier` plus the number kept.
template <Emits Which, class In, class Keep, class Emit>
TEAMPRIM_DETAIL_FN Index64 select_long_range(const In& in, LongRange range, Index64 earlier,
                                             const Keep keep, const Emit emit) {
  using T = ItemOf<In>;
  each_window(range, [&](Index64 first, int count) {
    earlier += select_range<Which>(
        in.window(first, count), Range{0, count}, 0,
        [&](int at, const T& item) { return keep(first + at, item); },
        [&, earlier](int at, const T& item, bool kept, int before) {
          emit(first + at, item, kept, earlier + before);
        });
  });
  return earlier;
}

// In place, a later thread would overwrite what an earlier one has yet to read. So the threads go
// through the input in rounds: all compact a batch into buffers of their own, and then all write.
// The position given to `emit` means nothing.
template <class Exec, class In, class Keep, class Emit, class Total>
void select_in_rounds(Runner<Exec>& runner, const In& in, int parts, const Keep& keep,
                      const Emit& emit, const Total& total) {
  using T = ItemOf<In>;
  const Index64 batch = clamped<Index64>(in.size() / (64 * parts), 1, tuning::round_items);
  const LongSpan<T> buffers = runner.template take<T>(parts * batch);
  const LongSpan<Index64> starts = runner.template take<Index64>(parts + 1);
  if (!runner.live()) return;
  starts[parts] = 0;
  for (Index64 first = 0; first < in.size(); first += parts * batch) {
    starts[0] = starts[parts];
    runner.tasks("compact", parts, [&](Index64 part) {
      const LongRange own{first + part * batch, lesser(in.size(), first + (part + 1) * batch)};
      starts[part + 1] = select_long_range<Emits::Kept>(
          in, own, 0, keep, PutSelected<LongSpan<T>>{buffers.sub(part * batch, batch)});
    });
    for (int part = 0; part < parts; ++part) starts[part + 1] += starts[part];
    runner.tasks("write", parts, [&](Index64 part) {
      for (Index64 place = starts[part]; place < starts[part + 1]; ++place)
        emit(0, buffers[part * batch + place - starts[part]], true, place);
    });
  }
  total.put(0, starts[parts]);
}

// The choices for the items from position `first` on, as a predicate.
struct ChoicesFrom {
  Choices choices;
  Index64 first;

  template <class In, class Keep>
  TEAMPRIM_DETAIL_FN int note(const In& in, int count, const Keep& keep) const {
    return choices.note(count, [&](int i) { return keep(first + i, in[first + i]); });
  }
  template <class T>
  TEAMPRIM_DETAIL_FN bool operator()(Index64 at, const T& /*item*/) const {
    return choices[static_cast<int>(at - first)];
  }
};

// The threads go through the input in rounds, so that the bits take little memory.
template <Emits Which, class Exec, class In, class Keep, class Emit, class Total>
void select_by_choices(Runner<Exec>& runner, const In& in, int parts, const Keep& keep,
                       const Emit& emit, const Total& total) {
  const Index64 share = ceil_div(in.size(), parts);
  const auto batch = static_cast<int>(round_up<Index64>(
      lesser(share, clamped<Index64>(share / 8, tuning::noted_items, tuning::most_noted_items)),
      Choices::word_bits));
  const int words = batch / Choices::word_bits;
  const auto bits = runner.template take<std::uint64_t>(Index64{parts} * words);
  const LongSpan<Index64> starts = runner.template take<Index64>(parts + 1);
  if (!runner.live()) return;
  starts[parts] = 0;
  for (Index64 round = 0; round < in.size(); round += Index64{parts} * batch) {
    const Split split{lesser(in.size() - round, Index64{parts} * batch), parts};
    starts[0] = starts[parts];
    const auto noted = [&](int part) {
      return ChoicesFrom{{&bits[Index64{part} * words]}, round + split[part].begin};
    };
    runner.each_range("choose", split, [&](int part, LongRange own) {
      starts[part + 1] = noted(part).note(in, static_cast<int>(own.size()), keep);
    });
    for (int part = 0; part < parts; ++part) starts[part + 1] += starts[part];
    runner.each_range("select", split, [&](int part, LongRange own) {
      select_long_range<Which>(in, {round + own.begin, round + own.end}, starts[part], noted(part),
                               emit);
    });
  }
  total.put(0, starts[parts]);
}

// Calls emit(position, item, kept, number kept before it) for the items with keep(position, item),
// or for all. It asks `keep` once for each item.
template <Emits Which, class Exec, class In, class Keep, class Emit, class Total>
void select_view(Runner<Exec>& runner, const In& in, const Keep& keep, const Emit& emit,
                 const Total& total, [[maybe_unused]] Placement placement = Placement::Apart) {
  const Split split = runner.split(in.size());
  if constexpr (only_writes_v<Emit> && lies_in_memory_v<In>) {
    if (placement == Placement::InPlace && split.parts > 1) {
      select_in_rounds(runner, in, split.parts, keep, emit, total);
      return;
    }
  }
  if (split.parts > 1) return select_by_choices<Which>(runner, in, split.parts, keep, emit, total);
  runner.tasks("select", 1, [&](Index64 /*task*/) {
    total.put(0, select_long_range<Which>(in, split[0], 0, keep, emit));
  });
}

}  // namespace teamprim::detail::host
