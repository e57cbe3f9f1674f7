#include "harness/report.hpp"

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <nlohmann/json.hpp>

namespace perf {
namespace {

// Kokkos::abort keeps an empty string on the stack, which is no spill.
constexpr int abort_stack_bytes = 8;

bool belongs(const Contender& contender, const std::string& case_name, const std::string& prefix) {
  return contender.case_name == case_name && contender.label().rfind(prefix, 0) == 0;
}

// An empty shape stands for any.
const Result* fastest(const std::vector<Result>& results, const std::string& case_name,
                      const std::string& prefix, const std::string& shape = "") {
  const Result* best = nullptr;
  for (const Result& result : results) {
    if (!belongs(*result.contender, case_name, prefix)) continue;
    if (!shape.empty() && result.contender->shape != shape) continue;
    if (!best || result.rate > best->rate) best = &result;
  }
  return best;
}

// The resources of a side's fastest setting at a shape, but with the least scratch of any setting
// there.
Resources resources_at_shape(const std::vector<Result>& results, const Result& best) {
  Resources resources = best.resources;
  for (const Result& result : results) {
    const Contender& other = *result.contender;
    if (other.resources && other.shape == best.contender->shape &&
        belongs(other, best.contender->case_name, best.contender->side + "/")) {
      resources.scratch_bytes = std::min(resources.scratch_bytes, result.resources.scratch_bytes);
    }
  }
  return resources;
}

// Why a side has no result.
const char* excuse(const std::string& case_name, const std::string& prefix) {
  const auto& all = contenders();
  const bool built = std::any_of(all.begin(), all.end(),
                                 [&](auto& one) { return belongs(one, case_name, prefix); });
  return built ? "not timed" : "absent";
}

std::string number(const char* format, double value) {
  char text[32];
  std::snprintf(text, sizeof(text), format, value);
  return text;
}

std::string rate_text(const Result* result) {
  return result ? number(result->rate < 10 ? "%.3f" : "%.1f", result->rate) : "-";
}

std::string resources_text(const Resources& resources) {
  return std::to_string(resources.registers) + "/" + std::to_string(resources.local_bytes) + "/" +
         std::to_string(resources.scratch_bytes);
}

std::string peer_name(const Row& row) {
  const std::string& other_case = row.comparison->peer_case;
  const std::string& prefix = row.comparison->peer;
  return (other_case.empty() ? "" : other_case + "/") +
         (row.peer ? row.peer->contender->label()
                   : prefix + " " +
                         excuse(other_case.empty() ? row.job_case->name : other_case, prefix));
}

double share_of_copy(const Row& row, const Report& report) {
  return row.ours->rate * row.job_case->item_words / report.copy_rate;
}

#ifdef __clang__
constexpr const char* compiler = "Clang " __clang_version__;
#else
constexpr const char* compiler = "GCC " __VERSION__;
#endif

}  // namespace

std::vector<Row> compare(const std::vector<Case>& cases, const std::vector<Result>& results) {
  std::vector<Row> rows;
  for (const Case& job_case : cases) {
    for (const Comparison& comparison : job_case.comparisons) {
      const bool same_case = comparison.peer_case.empty();
      const Result* ours = fastest(results, job_case.name, comparison.ours);
      const Result* peer =
          fastest(results, same_case ? job_case.name : comparison.peer_case, comparison.peer);
      if (ours || (peer && same_case)) rows.push_back({&job_case, &comparison, ours, peer});
    }
  }
  return rows;
}

bool write_json(const Report& report, const std::string& file) {
  using Json = nlohmann::ordered_json;
  Json rows = Json::array();
  for (const Row& row : report.rows) {
    if (!row.ours || !row.peer) continue;
    rows.push_back({{"case", row.job_case->name},
                    {"comparison", row.comparison->ours + " " + row.comparison->peer},
                    {"ours", row.ours->contender->setting()},
                    {"rate", row.ours->rate},
                    {"share", share_of_copy(row, report)},
                    {"peer", peer_name(row)},
                    {"peer_rate", row.peer->rate},
                    {"target", row.comparison->target}});
  }
  const Json all{{"machine", report.machine},
                 {"compiler", compiler},
                 {"unit", report.unit},
                 {"copy_rate", report.copy_rate},
                 {"rows", rows}};
  std::ofstream out(file);
  // A case may be named after a matrix file, whose name need not be UTF-8.
  out << all.dump(1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) << '\n';
  out.close();
  return !out.fail();
}

void print_comparisons(const Report& report) {
  constexpr const char* format = "%-34s %-22s %6s %4s  %-28s %6s %5s %6s %s\n";
  std::printf(format, "case", "our best", "rate", "copy", "peer's best", "rate", "ratio", "target",
              "");
  int met = 0;
  int missed = 0;
  for (const Row& row : report.rows) {
    const double ratio = row.ratio();
    const double target = row.comparison->target;
    const bool judged = ratio > 0 && target > 0;
    if (judged) ++(ratio >= target ? met : missed);

    const std::string ours = row.ours ? row.ours->contender->setting()
                                      : excuse(row.job_case->name, row.comparison->ours);
    const std::string share = row.ours ? number("%.0f%%", 100 * share_of_copy(row, report)) : "-";
    const std::string ratio_text = ratio > 0 ? number(ratio < 10 ? "%.3f" : "%.1f", ratio) : "-";
    const std::string target_text = target > 0 ? number("%.2f", target) : "-";
    const char* verdict = ratio >= target ? "met" : "MISSED";
    std::printf(format, row.job_case->name.c_str(), ours.c_str(), rate_text(row.ours).c_str(),
                share.c_str(), peer_name(row).c_str(), rate_text(row.peer).c_str(),
                ratio_text.c_str(), target_text.c_str(), judged ? verdict : "");
  }
  std::printf("%d targets met, %d missed\n", met, missed);
}

void print_resources(const std::vector<Case>& cases, const std::vector<Result>& results) {
  const char* heading =
      "\nregisters/local bytes of each side's fastest setting at a shape/least scratch bytes at "
      "that shape, ours:CUB's"
      " (! spills or more scratch)\n";
  for (const Case& job_case : cases) {
    std::string line;
    for (const Result& ours : results) {
      const std::string& shape = ours.contender->shape;
      if (!ours.contender->resources ||
          &ours != fastest(results, job_case.name, "teamprim/", shape))
        continue;
      const Result* cub = fastest(results, job_case.name, vendor_peer, shape);
      const Resources our_needs = resources_at_shape(results, ours);
      const Resources cub_needs = cub ? resources_at_shape(results, *cub) : Resources{};
      const bool more = cub && (our_needs.local_bytes > cub_needs.local_bytes + abort_stack_bytes ||
                                our_needs.scratch_bytes > cub_needs.scratch_bytes);
      line += "  " + shape + " " + resources_text(our_needs) + ":" +
              (cub ? resources_text(cub_needs) : "-");
      if (more) line += "!";
    }
    if (line.empty()) continue;
    std::printf("%s%-21s%s\n", heading, job_case.name.c_str(), line.c_str());
    heading = "";
  }
}

void print_settings(const std::vector<Result>& results) {
  const Contender* previous = nullptr;
  for (const Result& result : results) {
    const Contender& now = *result.contender;
    const bool new_line =
        !previous || previous->case_name != now.case_name || previous->side != now.side;
    if (new_line)
      std::printf("%s%s/%s", previous ? "\n" : "", now.case_name.c_str(), now.side.c_str());
    if (!now.variant.empty() && (new_line || previous->variant != now.variant)) {
      std::printf(" [%s]", now.variant.c_str());
    }
    std::printf(" %s=%s", now.shape.c_str(), rate_text(&result).c_str());
    previous = &now;
  }
  std::printf("\n\n");
}

}  // namespace perf
