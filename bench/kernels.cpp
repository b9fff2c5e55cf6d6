// Each kernel on each instruction set that this CPU has, with its data in cache.
#include <array>
#include <bit>

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "bench/harness.hpp"
#include "kernels/dispatch.hpp"

namespace lightsout::bench {
namespace {

using kernels::Table;

struct Data {
  BitMatrix a = random_matrix(2048, 512);
  BitMatrix b = random_matrix(512, 4096);
  BitMatrix c = random_matrix(2048, 4096);
  BitMatrix scratch{
      1, kWordBits*(kernels::kProductScratchWords + 2048 * kernels::kProductScratchWordsPerRow)};
};

void add_kernel(const char* name, void (*run)(const Table&, Data&)) {
  for (const kernels::Set& set : kernels::sets()) {
    if (!set.supported) continue;
    benchmark::RegisterBenchmark(fmt::format("kernel/{}/{}", name, set.name).c_str(),
                                 [run, table = set.table](benchmark::State& state) {
                                   Data data;
                                   while (state.KeepRunning()) run(*table, data);
                                 })
        ->Unit(benchmark::kMicrosecond);
  }
}

}  // namespace

void add_kernel_benchmarks() {
  constexpr std::size_t kWords = 1024;
  add_kernel("add", [](const Table& t, Data& d) { t.add(d.c.data(), d.a.data(), kWords); });
  add_kernel("count_ones", [](const Table& t, Data& d) { t.count_ones(d.a.data(), kWords); });
  add_kernel("sum_lines", [](const Table& t, Data& d) {
    const Word* line = d.a.data();
    const std::array sources = {line, line + 8, line + 16, line + kWords};
    t.sum_lines(d.c.data(), sources.data(), sources.size(), kWords / kernels::kLineWords);
  });
  add_kernel("chase_row", [](const Table& t, Data& d) {
    t.chase_row(d.c.data(), d.a.data() + kernels::kLineWords, d.b.data(), nullptr, kWords);
  });
  add_kernel("move_states", [](const Table& t, Data& d) {
    t.move_states(d.c.data(), d.a.data(), 0, kWords / kernels::kLineWords, {1 << 12, 5, {}});
  });
  add_kernel("walsh_block", [](const Table& t, Data& d) {
    const auto levels = static_cast<unsigned>(std::countr_zero((16U << 10) / t.vector_bytes));
    t.walsh_block({d.scratch.data(), nullptr, levels, nullptr, nullptr, nullptr, 0, false, 1},
                  nullptr);
  });
  add_kernel("transpose_strip", [](const Table& t, Data& d) {
    t.transpose_strip(d.c.data(), 1, d.a.data(), d.a.stride(), 64, 512);
  });
  add_kernel("find_pivots", [](const Table& t, Data& d) {
    kernels::WordPivots pivots;
    t.find_pivots(d.a.data(), 1, kWords, 64, pivots);
  });
  add_kernel("multiply_add", [](const Table& t, Data& d) {
    t.multiply_add({d.c.data(), d.c.stride(), d.a.data(), d.a.stride(), d.b.data(), d.b.stride(),
                    d.a.rows(), d.b.rows(), d.b.row_words()},
                   d.scratch.data());
  });
  add_kernel("add_multiple", [](const Table& t, Data& d) {
    t.add_multiple(d.c.data(), d.a.data(), kWords, *d.b.data());
  });
  add_kernel("square", [](const Table& t, Data& d) { t.square(d.c.data(), d.a.data(), kWords); });
  add_kernel("reduce", [](const Table& t, Data& d) {
    t.reduce(d.c.data(), d.a.data(), kWords * kWordBits - 5, 0x1b);
  });
  add_kernel("map_pair", [](const Table& t, Data& d) {
    t.map_pair(d.a.data(), d.c.data(), kWords, {0x1234567, 0x7654321, 0x1357924, 0x2468135});
  });
  add_kernel("euclid_steps",
             [](const Table& t, Data& d) { t.euclid_steps(d.a.data(), d.b.data()); });
}

}  // namespace lightsout::bench
