// Draws a sample of the grid's jobs, runs each against its peers, and reports.

#include <getopt.h>

#include <charconv>
#include <cstdio>
#include <cstring>
#include <regex>
#include <set>

#include "grid/items.hpp"
#include "grid/report.hpp"
#include "harness/machine.hpp"

namespace perf::grid {
namespace {

constexpr const char* usage = R"(Usage: teamprim_grid [option]...
  --seed N      which sample to draw (1)
  --jobs N      jobs for each call (20)
  --longest N   the most items of a job, from 1000 on (2^27 on a GPU, 2^22 on the host)
  --only REGEX  runs the jobs whose line in the report has a match
  --worst N     lists at least so many jobs (20)
  --progress    names each job as it ends, on the standard error
  --json FILE   saves all results
The exit status is 1 if an output was wrong.
)";

struct Options {
  int seed = 1;
  int jobs = 20;
  int longest = 1 << (on_gpu ? 27 : 22);
  int worst = 20;
  std::regex only{""};
  std::string json;
  bool progress = false;
  bool help = false;
};

int number(const char* name, const char* text, int least, int most) {
  int value = 0;
  const char* const end = text + std::strlen(text);
  const auto [rest, error] = std::from_chars(text, end, value);
  if (error != std::errc{} || rest != end || value < least || value > most) {
    throw std::invalid_argument(std::string("--") + name + " takes a whole number from " +
                                std::to_string(least) + " to " + std::to_string(most) + ", not '" +
                                text + "'.");
  }
  return value;
}

Options parse(int argc, char** argv) {
  const option known[] = {{"seed", required_argument, nullptr, 's'},
                          {"jobs", required_argument, nullptr, 'j'},
                          {"longest", required_argument, nullptr, 'l'},
                          {"only", required_argument, nullptr, 'o'},
                          {"worst", required_argument, nullptr, 'w'},
                          {"json", required_argument, nullptr, 'f'},
                          {"progress", no_argument, nullptr, 'p'},
                          {"help", no_argument, nullptr, 'h'},
                          {}};
  Options options;
  for (int letter = 0; (letter = getopt_long(argc, argv, "h", known, nullptr)) != -1;) {
    if (letter == 's') options.seed = number("seed", optarg, 0, 1 << 30);
    if (letter == 'j') options.jobs = number("jobs", optarg, 1, 1 << 20);
    if (letter == 'l') options.longest = number("longest", optarg, 1000, 1 << 27);
    if (letter == 'w') options.worst = number("worst", optarg, 0, 1 << 30);
    if (letter == 'o') options.only = optarg;
    if (letter == 'f') options.json = optarg;
    if (letter == 'p') options.progress = true;
    if (letter == 'h') options.help = true;
    if (letter == '?') throw std::invalid_argument("try --help.");
  }
  if (optind < argc)
    throw std::invalid_argument(std::string("'") + argv[optind] + "' is no option.");
  return options;
}

// A processor learns the branches of a short input that it is given again and again, so there the
// job is done on several in turn. A shortfall counts only if a second measurement confirms it.
// Returns whether the job has a peer.
bool play(const Job& job, std::vector<Result>& results) {
  std::list<Contest> contests;
  for (Job copy = job; contests.empty() || (!on_gpu && contests.size() * job.length < 1 << 17);
       copy.seed = mix(copy.seed)) {
    Contest& contest = contests.emplace_back(copy);
    job.set_up(contest);
    if (!contest.has_peer()) return false;
    contest.compare();
  }
  Result result{job, Contest::measure(contests)};
  if (result.falls_short()) result.outcome = Contest::measure(contests);
  results.push_back(result);
  return true;
}

int run(const Options& options) {
  std::set<std::string> calls;
  for (const Call& call : registered_calls()) calls.insert(call.name);
  const Limits limits{options.longest, std::int64_t{1} << (on_gpu ? 30 : 25)};
  std::vector<Result> results;
  int failures = 0;
  for (const std::string& call : calls) {
    for (const Job& job : draw_jobs(call, options.seed, options.jobs, limits)) {
      const std::string line = call + " " + job.description();
      if (!std::regex_search(line, options.only)) continue;
      try {
        const Kokkos::Timer timer;
        if (!play(job, results) || !options.progress) continue;
        const Result& last = results.back();
        std::fprintf(stderr, "%6.3f %10.1f us %s; %s (%.2f s)\n", last.ratio(),
                     1e6 * last.outcome.ours.seconds, line.c_str(), last.outcome.peer.name.c_str(),
                     timer.seconds());
      } catch (const MachineLost& error) {
        throw MachineLost(line + ": " + error.what());
      } catch (const std::exception& error) {
        ++failures;
        std::fprintf(stderr, "FAILED %s: %s\n", line.c_str(), error.what());
      }
    }
  }
  if (results.empty() && failures == 0)
    throw std::invalid_argument("no job with a peer matches --only.");
  if (!results.empty()) print_report(results, options.worst);
  if (!options.json.empty() && !write_json(results, options.seed, options.json))
    throw std::runtime_error("cannot write " + options.json + ".");
  return failures > 0 ? 1 : 0;
}

}  // namespace
}  // namespace perf::grid

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  try {
    const perf::grid::Options options = perf::grid::parse(argc, argv);
    if (!options.help) return perf::grid::run(options);
    std::printf("%s", perf::grid::usage);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "teamprim_grid: %s\n", error.what());
    return 2;
  }
}
