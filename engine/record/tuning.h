#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace loopscope::inline record {

struct TuneSettings {
  double budget_seconds = 30;
  bool allows_vector_maths = true;
};

/// A search for a faster schedule, so far. Its best schedule has always been checked against the
/// original, so a search can be stopped at any time.
struct Tuning {
  struct Trial {
    int64_t elapsed_ns = 0;  ///< Since the search began.
    int64_t ns = 0;
    int64_t best_ns = 0;  ///< Of the best schedule after this trial.
    std::vector<std::string> steps;
  };

  std::string function;
  int threads = 0;
  int64_t before_ns = 0;
  int64_t after_ns = 0;
  std::vector<Trial> trials;       ///< One for each candidate that was measured.
  int ruled_out = 0;               ///< Candidates that the cache model or MCA spared a measurement.
  int wrong = 0;                   ///< Candidates whose results differed from the original's.
  double relative_error = 0;       ///< Of the best, against the original.
  bool disturbed = false;          ///< The machine was too busy to trust the last times.
  bool is_finished = false;        ///< If not, it was stopped or is still going on.
  std::vector<std::string> steps;  ///< Empty if nothing beat the original.
  std::vector<std::string> notes;
  std::string script;  ///< The whole program after those steps.
};

}  // namespace loopscope::inline record
