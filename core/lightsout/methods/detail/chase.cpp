#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/methods/detail/chase.hpp>

namespace lightsout::detail {
namespace {

using kernels::kLineBits;
using kernels::kLineWords;

std::optional<Lattice> whole_lattice(const Puzzle& puzzle) {
  const Grid* grid = puzzle.grid();
  return grid != nullptr && !grid->mask ? lattice_of(*grid) : std::nullopt;
}

double bytes_per_thread(const Chase& chase) {
  const auto lines = static_cast<double>(chase.free_buttons() + chase.checks());
  return chase.pass_bytes() + matrix_bytes(lines, kLineBits);
}

void require_room(const Chase& chase, double result_bytes, const Context& context) {
  require_memory(context, result_bytes + bytes_per_thread(chase),
                 fmt::format("chasing with {} free buttons", chase.free_buttons()));
}

// Runs `passes` passes, on as many threads as the memory beside `result_bytes` has room for.
void run_passes(const Chase& chase, std::size_t passes, double result_bytes, const Context& context,
                const std::function<void(std::size_t, ChaseHooks)>& run) {
  const double each = bytes_per_thread(chase);
  int threads = thread_count(context);
  while (threads > 1 && !fits_in_memory(context, result_bytes + threads * each)) threads /= 2;

  SharedProgress progress(context,
                          static_cast<double>(passes) * static_cast<double>(chase.buttons()));
  const ChaseHooks hooks{
      .advanced = [&](std::size_t buttons) { progress.advance(static_cast<double>(buttons)); }};
  parallel_for(passes, threads, [&](std::size_t pass, int /*thread*/) { run(pass, hooks); });
}

}  // namespace

ChaseSize estimate_chase(const Puzzle& puzzle) {
  const std::optional<Lattice> lattice = whole_lattice(puzzle);
  return lattice ? estimate_lattice_chase(*lattice) : estimate_greedy_chase(puzzle);
}

std::unique_ptr<Chase> schedule_chase(const Puzzle& puzzle, const Context& context) {
  const double bytes = estimate_chase(puzzle).bytes;
  if (!fits_in_memory(context, bytes))
    require_memory(context, bytes, "chasing " + describe(puzzle));
  const std::optional<Lattice> lattice = whole_lattice(puzzle);
  return lattice ? schedule_lattice_chase(*lattice, puzzle.buttons())
                 : schedule_greedy_chase(puzzle, context);
}

BitMatrix check_system(const Chase& chase, const Context& context) {
  const std::size_t unknowns = chase.free_buttons();
  const double bytes =
      matrix_bytes(static_cast<double>(chase.checks()), static_cast<double>(unknowns));
  require_room(chase, bytes, context);
  BitMatrix system(chase.checks(), unknowns);
  run_passes(chase, divide_up(unknowns, kLineBits), bytes, context,
             [&](std::size_t pass, const ChaseHooks& hooks) {
               const std::size_t first = pass * kLineBits;
               const std::size_t count = std::min(kLineBits, unknowns - first);
               BitMatrix presses(unknowns, kLineBits);
               for (std::size_t i = 0; i < count; ++i) presses.flip(first + i, i);
               const BitMatrix wrong = chase.pass(presses, hooks);
               for (std::size_t check = 0; check < wrong.rows(); ++check) {
                 std::copy_n(wrong.row(check).data(), words_for(count),
                             &system.row(check)[pass * kLineWords]);
               }
             });
  return spoilable<"chase">(std::move(system));
}

BitMatrix chase_out(const Chase& chase, const BitMatrix& free_presses, const Context& context) {
  const std::size_t count = free_presses.rows();
  const auto buttons = static_cast<double>(chase.buttons());
  const double bytes = matrix_bytes(buttons, static_cast<double>(count)) +
                       matrix_bytes(static_cast<double>(count), buttons);
  if (count == 0) return {0, chase.buttons()};
  require_room(chase, bytes, context);

  const BitMatrix by_free_button = transpose(free_presses);
  BitMatrix by_button(chase.buttons(), count);
  run_passes(chase, divide_up(count, kLineBits), bytes, context,
             [&](std::size_t pass, ChaseHooks hooks) {
               const std::size_t word = pass * kLineWords;
               const std::size_t words = std::min(kLineWords, by_button.row_words() - word);
               BitMatrix presses(chase.free_buttons(), kLineBits);
               for (std::size_t i = 0; i < presses.rows(); ++i) {
                 std::copy_n(&by_free_button.row(i)[word], words, presses.row(i).data());
               }
               hooks.decided = [&](std::size_t button, const Word* line) {
                 std::copy_n(line, words, &by_button.row(button)[word]);
               };
               chase.pass(presses, hooks);
             });
  return transpose(by_button);
}

}  // namespace lightsout::detail
