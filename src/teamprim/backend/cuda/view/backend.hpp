// The CUDA back end's whole-View algorithms.
#pragma once

#include <teamprim/backend/cuda/view/by_key.hpp>
#include <teamprim/backend/cuda/view/distribute.hpp>
#include <teamprim/backend/cuda/view/flagged_runs.hpp>
#include <teamprim/backend/cuda/view/histogram.hpp>
#include <teamprim/backend/cuda/view/reduce.hpp>
#include <teamprim/backend/cuda/view/scan.hpp>
#include <teamprim/backend/cuda/view/segmented_sort.hpp>
#include <teamprim/backend/cuda/view/select.hpp>
#include <teamprim/backend/cuda/view/sort.hpp>
