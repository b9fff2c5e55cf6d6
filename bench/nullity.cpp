// The methods beside each other and beside NTL, and whole sweeps.
#include <NTL/GF2X.h>
#include <fmt/core.h>

#include <lightsout/gf2/detail/polynomials.hpp>
#include <lightsout/methods/method.hpp>
#include <lightsout/questions/states.hpp>

#include "bench/harness.hpp"

namespace lightsout::bench {
namespace {

void add_method(std::uint64_t n, Method method) {
  add(fmt::format("nullity/{}/{}", n, name_of(method)), [=] {
    return seconds_of([&] { nullity(Puzzle(Grid{{n, n}}), {method}, {1}); });
  });
}

NTL::GF2X to_ntl(const Polynomial& p) {
  return NTL::GF2XFromBytes(reinterpret_cast<const unsigned char*>(p.words().data()),
                            static_cast<long>(p.words().size_bytes()));
}

// NTL is handed the two polynomials; our time includes making them.
void add_ntl_gcd(std::uint64_t n) {
  add(fmt::format("nullity/{}/ntl", n), [n] {
    const NTL::GF2X p = to_ntl(detail::fibonacci(n).next);
    const NTL::GF2X q = to_ntl(detail::fibonacci(n, true).next);
    std::uint64_t degree = 0;
    const double seconds = seconds_of([&] { degree = NTL::deg(NTL::GCD(p, q)); });
    require(degree == nullity(Puzzle(Grid{{n, n}})), "NTL finds the same nullity");
    return seconds;
  });
}

// Beside the time that nauty takes to make the graphs.
void add_census(const std::string& name, std::vector<std::string> words) {
  const std::string graphs = scratch_path("graphs.g6");
  const auto make = [graphs] {
    return run_program({"/usr/bin/env", "nauty-geng", "-q", "9", graphs});
  };
  words.insert(words.end(), {"--graph", graphs, "--threads", "1"});
  const auto ours = [make, words] {
    [[maybe_unused]] static const double made = make();
    return run_command(words);
  };
  add_pair("census/" + name, ours, make);
}

}  // namespace

void add_nullity_benchmarks() {
  add_method(128, Method::dense);
  for (const std::uint64_t n : {128, 2048}) {
    add_method(n, Method::chase);
    add_method(n, Method::gcd);
  }
  for (const std::uint64_t n : {100'000, 1'000'000}) {
    add_method(n, Method::gcd);
    add_ntl_gcd(n);
  }
  add_pair("nullity/gcd-growth", command({"nullity", "10^8", "--method", "gcd"}),
           command({"nullity", "10^7", "--method", "gcd"}));
  add_pair("sieve/rank", command({"nullity", "1..1e6", "--rank", "--threads", "1"}),
           command({"nullity", "1..1e6", "--threads", "1"}));
  add_pair("sweep/gcd", command({"nullity", "1..50000", "--method", "gcd", "--threads", "2"}),
           command({"nullity", "1..50000", "--method", "gcd", "--threads", "1"}));
  add_pair("sweep/knight", command({"nullity", "1..700", "--rule", "knight", "--threads", "2"}),
           command({"nullity", "1..700", "--rule", "knight", "--threads", "1"}));
  for (const std::string sizes : {"1..1e6", "1..1e7", "1..2000x1..2000", "10^18"}) {
    add_command("sieve/" + sizes,
                {"nullity", sizes, "-o", scratch_path("table.csv"), "--threads", "2"});
  }
  add_pair("sieve/primitive", command({"nullity", "1..1e8", "--primitive", "--threads", "2"}),
           command({"nullity", "1..1e7", "--primitive", "--threads", "2"}));
  add_census("nullity", {"nullity", "--tally", "nullity"});
  add_census("minimal", {"minimal"});
  add_command("command/long-strip", {"nullity", "199x10^41"});
  add_command("command/knight-2000", {"nullity", "2000", "--rule", "knight"});
  add_command("command/solid-100", {"nullity", "100x100x100"});
}

}  // namespace lightsout::bench
