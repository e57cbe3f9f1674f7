// The first item that passes. Threads take batches in rising order, while none has found one.
#pragma once

#include <atomic>

#include <teamprim/backend/host/find.hpp>
#include <teamprim/backend/host/view/runner.hpp>

namespace teamprim::detail::host {

template <class Exec, class In, class Pred, class Total>
void find_view(Runner<Exec>& runner, const In& in, const Pred& pred, const Total& total) {
  constexpr int batch = tuning::searched_items;
  const int parts = runner.split(in.size()).parts;
  const LongSpan<Index64> findings = runner.template take<Index64>(parts);
  if (!runner.live()) return;
  std::atomic<Index64> next{0};
  runner.tasks("find", parts, [&](Index64 part) {
    findings[part] = in.size();
    for (Index64 first = next.fetch_add(batch); first < in.size(); first = next.fetch_add(batch)) {
      const auto own = in.window(first, count_from(first, in.size(), batch));
      if (const int at = find_row(Group(), own, pred); at < own.size()) {
        findings[part] = first + at;
        next = in.size();
      }
    }
  });
  for (int part = 1; part < parts; ++part) findings[0] = lesser(findings[0], findings[part]);
  total.put(0, findings[0]);
}

}  // namespace teamprim::detail::host
