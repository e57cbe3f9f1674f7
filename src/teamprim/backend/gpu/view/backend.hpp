// The GPU back end's whole-View algorithms.
#pragma once

#include <teamprim/backend/gpu/view/by_key.hpp>
#include <teamprim/backend/gpu/view/cell_table.hpp>
#include <teamprim/backend/gpu/view/distribute.hpp>
#include <teamprim/backend/gpu/view/exact_sum.hpp>
#include <teamprim/backend/gpu/view/find.hpp>
#include <teamprim/backend/gpu/view/flagged_runs.hpp>
#include <teamprim/backend/gpu/view/fold_runs.hpp>
#include <teamprim/backend/gpu/view/gapped.hpp>
#include <teamprim/backend/gpu/view/histogram.hpp>
#include <teamprim/backend/gpu/view/move.hpp>
#include <teamprim/backend/gpu/view/reduce.hpp>
#include <teamprim/backend/gpu/view/row_sums.hpp>
#include <teamprim/backend/gpu/view/scan.hpp>
#include <teamprim/backend/gpu/view/scan_by_key.hpp>
#include <teamprim/backend/gpu/view/search.hpp>
#include <teamprim/backend/gpu/view/segmented_sort.hpp>
#include <teamprim/backend/gpu/view/select.hpp>
#include <teamprim/backend/gpu/view/sort.hpp>
#include <teamprim/backend/gpu/view/top_k.hpp>
#include <teamprim/backend/gpu/view/visit.hpp>
