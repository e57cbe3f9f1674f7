// Searches. A processor's cache and branch predictor already gain from sorted queries.
#pragma once

#include <teamprim/backend/common/view/search.hpp>
#include <teamprim/backend/host/view/runner.hpp>

namespace teamprim::detail::host {

template <Bound Which, class Exec, class Sorted, class Queries, class Out, class Order>
void search_view(Runner<Exec>& runner, const Sorted& sorted, const Queries& queries, const Out& out,
                 const Order& order) {
  search_each<Which>(runner, "search", sorted, queries, out, order);
}

}  // namespace teamprim::detail::host
