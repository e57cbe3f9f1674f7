// The host back end's whole-View algorithms.
#pragma once

#include <teamprim/backend/host/view/cell_table.hpp>
#include <teamprim/backend/host/view/distribute.hpp>
#include <teamprim/backend/host/view/exact_sum.hpp>
#include <teamprim/backend/host/view/find.hpp>
#include <teamprim/backend/host/view/flagged_runs.hpp>
#include <teamprim/backend/host/view/histogram.hpp>
#include <teamprim/backend/host/view/move.hpp>
#include <teamprim/backend/host/view/runs.hpp>
#include <teamprim/backend/host/view/search.hpp>
#include <teamprim/backend/host/view/segmented_sort.hpp>
#include <teamprim/backend/host/view/segmented_top_k.hpp>
#include <teamprim/backend/host/view/select.hpp>
#include <teamprim/backend/host/view/top_k.hpp>
#include <teamprim/backend/host/view/visit.hpp>
