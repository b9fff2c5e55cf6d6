// Elimination and products beside M4RI's. No time includes making or copying the matrix.
#include <fstream>
#include <map>
#include <thread>

#include <fmt/core.h>

#include <lightsout/gf2/linear.hpp>

#include "bench/harness.hpp"
#include "bench/m4ri.hpp"

namespace lightsout::bench {
namespace {

struct Sample {
  BitMatrix matrix;
  std::size_t rank;
};

const Sample& sample(std::size_t n) {
  static std::map<std::size_t, Sample> samples;
  if (!samples.contains(n)) samples[n] = {random_matrix(n, n), rank(random_matrix(n, n))};
  return samples[n];
}

template <class Copy, class Eliminate>
void add_echelon(std::size_t n, std::string_view name, Copy copy, Eliminate eliminate) {
  add(fmt::format("echelon/{}/{}", n, name), [=] {
    auto matrix = copy(sample(n).matrix);
    std::size_t found = 0;
    const double seconds = seconds_of([&] { found = eliminate(matrix); });
    require(found == sample(n).rank, "all routines find the same rank");
    return seconds;
  });
}

// Two eliminations that share nothing show how much two cores can give on this machine.
void add_thread_limit(std::size_t n) {
  const auto eliminate = [n](int threads, bool twice) {
    return [=] {
      BitMatrix matrix = sample(n).matrix;
      BitMatrix other = matrix;
      const double seconds = seconds_of([&] {
        std::thread beside([&] {
          if (twice) echelonize(other, Echelon::row, {1});
        });
        echelonize(matrix, Echelon::row, {threads});
        beside.join();
      });
      return twice ? seconds / 2 : seconds;
    };
  };
  add_pair(fmt::format("threads/{}/speedup", n), eliminate(2, false), eliminate(1, false));
  add_pair(fmt::format("threads/{}/limit", n), eliminate(2, false), eliminate(1, true));
}

void add_echelons(std::size_t n) {
  const auto copy = [](const BitMatrix& matrix) { return matrix; };
  for (const int threads : {1, 2}) {
    add_echelon(n, fmt::format("threads-{}", threads), copy, [threads](BitMatrix& matrix) {
      return echelonize(matrix, Echelon::row, {threads}).size();
    });
  }
  if (n <= 4096) {
    add_echelon(n, "plain", copy,
                [](BitMatrix& matrix) { return echelonize_plain(matrix).size(); });
  }
  add_echelon(n, "m4ri-echelonize", to_m4ri,
              [](M4riMatrix& matrix) { return mzd_echelonize_m4ri(matrix.get(), 0, 0); });
  add_echelon(n, "m4ri-ple", to_m4ri, [](M4riMatrix& matrix) {
    using Permutation = std::unique_ptr<mzp_t, decltype(&mzp_free)>;
    const Permutation rows(mzp_init(matrix->nrows), mzp_free);
    const Permutation cols(mzp_init(matrix->ncols), mzp_free);
    return mzd_ple(matrix.get(), rows.get(), cols.get(), 0);
  });
}

void add_products(std::size_t n) {
  add(fmt::format("product/{}/threads-1", n), [n] {
    const BitMatrix& a = sample(n).matrix;
    return seconds_of([&] { multiply(a, a, {1}); });
  });
  add(fmt::format("product/{}/m4ri-mul", n), [n] {
    const M4riMatrix a = to_m4ri(sample(n).matrix);
    const M4riMatrix b = to_m4ri(sample(n).matrix);
    return seconds_of([&] { mzd_free(mzd_mul(nullptr, a.get(), b.get(), 0)); });
  });
}

// For 63 to 258,047 vertices, whose number of pairs is a multiple of six.
std::string write_random_graph6(std::size_t vertices) {
  std::string line = "~";
  for (const int shift : {12, 6, 0}) line += static_cast<char>(63 + (vertices >> shift & 63));
  const BitMatrix bits = random_matrix(1, vertices * (vertices - 1) / 12 * 8);
  for (std::size_t at = 0; at < bits.cols(); at += 8) {
    line += static_cast<char>(63 + (bits.data()[at / kWordBits] >> (at % kWordBits) & 63));
  }
  std::string path = scratch_path("random.g6");
  std::ofstream(path) << line << '\n';
  return path;
}

}  // namespace

void add_matrix_benchmarks() {
  add_thread_limit(16384);
  for (const std::size_t n : {64, 256, 1024, 4096, 16384}) add_echelons(n);
  for (const std::size_t n : {4096, 8192, 16384}) add_products(n);
  add("graph6/16384/process", [] {
    static const std::string path = write_random_graph6(16384);
    return run_command({"nullity", "--graph", path, "--threads", "1"});
  });
}

}  // namespace lightsout::bench
