// Cells are scanned along three axes. A slab is all the cells at one place on the outermost: a row
// of a flat board, or a layer of a solid. The last of a light's buttons in that order is always the
// same step away, the lead, except near the edges. So the lights that force a button fill a box,
// the forced buttons fill that box moved by the lead, and the rest are checks and free buttons.
#include <algorithm>
#include <optional>

#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/methods/detail/chase.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {
namespace {

using kernels::kLineBits;
using kernels::kLineWords;
using Axes = std::array<std::size_t, 3>;

struct LatticeScan {
  Axes axes;
  Lattice lattice;  ///< in the scan's axes, with steps from a light to its buttons, sorted
  Point lead{};
  Point box_begin{};
  Point box_end{};
  std::int64_t window = 1;  ///< slabs that one light's buttons span, its own included

  LatticeScan(const Lattice& grid, const Axes& order) : axes(order), lattice(grid) {
    for (std::size_t a = 0; a < 3; ++a) {
      lattice.size[a] = grid.size[axes[a]];
      lattice.ring[a] = grid.ring[axes[a]];
      for (std::size_t s = 0; s < grid.steps.size(); ++s) {
        lattice.steps[s][a] = -grid.steps[s][axes[a]];
      }
    }
    if (lattice.steps.empty()) return;
    std::sort(lattice.steps.begin(), lattice.steps.end());
    lead = lattice.steps.back();
    window += std::max<std::int64_t>(lead[0], 0) - std::min<std::int64_t>(lattice.steps[0][0], 0);

    // On a ring, a step that ties with the lead so far must not wrap round and overtake it.
    auto tied = lattice.steps.begin();
    for (std::size_t a = 0; a < 3; ++a) {
      box_begin[a] = std::max<std::int64_t>(0, lattice.ring[a] ? -(*tied)[a] : -lead[a]);
      box_end[a] = std::max(box_begin[a], lattice.size[a] - std::max<std::int64_t>(lead[a], 0));
      tied =
          std::find_if(tied, lattice.steps.end(), [&](const Point& s) { return s[a] == lead[a]; });
    }
  }

  bool in_box(std::size_t axis, std::int64_t at) const {
    return at >= box_begin[axis] && at < box_end[axis];
  }

  template <class Number>
  Number slab_cells() const {
    return static_cast<Number>(lattice.size[1]) * static_cast<Number>(lattice.size[2]);
  }

  // The cells outside the box, summed so that doubles lose nothing to cancellation.
  template <class Number>
  Number free_buttons() const {
    Number outside = 0;
    Number all = 1;
    for (std::size_t a = 3; a-- > 0;) {
      const std::int64_t inside = box_end[a] - box_begin[a];
      outside = outside * static_cast<Number>(inside) +
                all * static_cast<Number>(lattice.size[a] - inside);
      all *= static_cast<Number>(lattice.size[a]);
    }
    return outside;
  }

  // A ring needs its first slabs again at the end, and one more slab holds the wanted changes.
  std::int64_t stored_slabs() const { return window * (lattice.ring[0] ? 2 : 1) + 1; }

  double pass_bytes() const {
    return matrix_bytes(static_cast<double>(stored_slabs()) * slab_cells<double>(), kLineBits);
  }
};

LatticeScan best_scan(const Lattice& lattice) {
  const auto cost = [](const LatticeScan& scan) {
    return std::pair(scan.free_buttons<double>(), scan.pass_bytes());
  };
  Axes axes = {0, 1, 2};
  LatticeScan best(lattice, axes);
  while (std::next_permutation(axes.begin(), axes.end())) {
    if (LatticeScan scan(lattice, axes); cost(scan) < cost(best)) best = std::move(scan);
  }
  return best;
}

// From a light to one of its buttons.
struct Link {
  std::int64_t slabs;
  std::int64_t cells;
  friend bool operator==(const Link&, const Link&) = default;
};

// Consecutive lights of a slab that are alike. Where they force, the lead comes last.
struct Stretch {
  std::int64_t first;
  std::int64_t count;
  bool forces;
  std::vector<Link> links;
};

class LatticeChase final : public Chase {
 public:
  LatticeChase(LatticeScan scan, std::size_t cells) : scan_(std::move(scan)), cells_(cells) {
    const Lattice& lattice = scan_.lattice;
    Stretch stretch{0, 1, false, {}};
    for (std::int64_t y = 0; y < lattice.size[1]; ++y) {
      for (std::int64_t x = 0; x < lattice.size[2]; ++x, ++stretch.first) {
        stretch.forces = scan_.in_box(1, y) && scan_.in_box(2, x);
        stretch.links.clear();
        for (const Point& step : lattice.steps) {
          const std::int64_t to_y = lattice.wrap(1, y + step[1]);
          const std::int64_t to_x = lattice.wrap(2, x + step[2]);
          if (to_y < 0 || to_x < 0) continue;
          stretch.links.push_back({step[0], to_y * lattice.size[2] + to_x - stretch.first});
        }
        if (!stretches_.empty() && stretches_.back().forces == stretch.forces &&
            stretches_.back().links == stretch.links) {
          ++stretches_.back().count;
        } else {
          stretches_.push_back(stretch);
        }
        if (!scan_.in_box(1, y - scan_.lead[1]) || !scan_.in_box(2, x - scan_.lead[2])) {
          free_cells_.push_back(stretch.first);
        }
      }
    }
  }

  std::size_t buttons() const override { return cells_; }
  std::size_t free_buttons() const override { return scan_.free_buttons<std::size_t>(); }
  std::size_t checks() const override { return free_buttons(); }
  double pass_bytes() const override { return scan_.pass_bytes(); }

  BitMatrix pass(const BitMatrix& presses, const ChaseHooks& hooks) const override {
    return Pass(*this, presses, hooks).run();
  }

 private:
  class Pass {
   public:
    Pass(const LatticeChase& chase, const BitMatrix& presses, const ChaseHooks& hooks)
        : chase_(chase),
          scan_(chase.scan_),
          hooks_(hooks),
          slab_cells_(scan_.slab_cells<std::int64_t>()),
          slabs_(scan_.stored_slabs() * slab_cells_, kLineBits),
          wrong_(chase.checks(), kLineBits),
          next_press_(presses.data()),
          next_check_(wrong_.data()) {}

    BitMatrix run() && {
      const std::int64_t slabs = scan_.lattice.size[0];
      const std::int64_t report_every = 1 + (1 << 20) / slab_cells_;
      for (std::int64_t slab = 0, reported = 0; slab < slabs; ++slab) {
        decide(slab);
        if (hooks_.decided) for_each_cell(slab, buttons_of(slab), hooks_.decided);
        if (hooks_.advanced && (slab + 1 - reported == report_every || slab + 1 == slabs)) {
          hooks_.advanced((slab + 1 - reported) * slab_cells_);
          reported = slab + 1;
        }
      }
      for (std::int64_t slab = 0; slab < slabs; ++slab) {
        if (scan_.in_box(0, slab)) continue;
        load_wanted(slab);
        for (const Stretch& stretch : chase_.stretches_) check(slab, stretch);
      }
      return std::move(wrong_);
    }

   private:
    Word* stored(std::int64_t place) { return slabs_.row(place * slab_cells_).data(); }
    Word* wanted() { return stored(scan_.stored_slabs() - 1); }
    Word* buttons_of(std::int64_t slab) {
      const bool kept = scan_.lattice.ring[0] && slab < scan_.window;
      return stored(kept ? scan_.window + slab : slab % scan_.window);
    }

    // Calls `visit` with each cell's number in the puzzle, and its line.
    template <class Visit>
    void for_each_cell(std::int64_t slab, Word* line, const Visit& visit) const {
      Point size{};
      for (std::size_t a = 0; a < 3; ++a) size[scan_.axes[a]] = scan_.lattice.size[a];
      const Point stride = {size[1] * size[2], size[2], 1};
      for (std::int64_t y = 0; y < scan_.lattice.size[1]; ++y) {
        const std::int64_t start = slab * stride[scan_.axes[0]] + y * stride[scan_.axes[1]];
        for (std::int64_t x = 0; x < scan_.lattice.size[2]; ++x, line += kLineWords) {
          visit(start + x * stride[scan_.axes[2]], line);
        }
      }
    }

    void load_wanted(std::int64_t slab) {
      if (hooks_.wanted) for_each_cell(slab, wanted(), hooks_.wanted);
    }

    void take_presses(Word* target, std::int64_t lines) {
      std::copy_n(next_press_, lines * kLineWords, target);
      next_press_ += lines * kLineWords;
    }

    void decide(std::int64_t slab) {
      Word* buttons = buttons_of(slab);
      const std::int64_t lights = slab - scan_.lead[0];
      if (!scan_.in_box(0, lights)) return take_presses(buttons, slab_cells_);
      for (const std::int64_t cell : chase_.free_cells_)
        take_presses(buttons + cell * kLineWords, 1);
      load_wanted(lights);
      for (const Stretch& stretch : chase_.stretches_) {
        if (!stretch.forces) continue;
        sum(lights, stretch, stretch.links.size() - 1,
            buttons + (stretch.first + stretch.links.back().cells) * kLineWords);
      }
      for (const Stretch& stretch : chase_.stretches_) {
        if (!stretch.forces) check(lights, stretch);
      }
    }

    void check(std::int64_t slab, const Stretch& stretch) {
      sum(slab, stretch, stretch.links.size(), next_check_);
      next_check_ += stretch.count * kLineWords;
    }

    // The wanted change of each light in the stretch, plus the first `links` of its buttons.
    void sum(std::int64_t slab, const Stretch& stretch, std::size_t links, Word* target) {
      sources_.clear();
      if (hooks_.wanted) sources_.push_back(wanted() + stretch.first * kLineWords);
      for (const Link& link : std::span(stretch.links).first(links)) {
        const std::int64_t from = scan_.lattice.wrap(0, slab + link.slabs);
        if (from >= 0)
          sources_.push_back(buttons_of(from) + (stretch.first + link.cells) * kLineWords);
      }
      sum_lines_(target, sources_.data(), sources_.size(), stretch.count);
    }

    const LatticeChase& chase_;
    const LatticeScan& scan_;
    const ChaseHooks& hooks_;
    decltype(kernels::Table::sum_lines) sum_lines_ = kernels::active().sum_lines;
    std::int64_t slab_cells_;
    BitMatrix slabs_;
    BitMatrix wrong_;
    const Word* next_press_;
    Word* next_check_;
    std::vector<const Word*> sources_;
  };

  LatticeScan scan_;
  std::size_t cells_;
  std::vector<Stretch> stretches_;
  std::vector<std::int64_t> free_cells_;  // of a slab that has forced buttons too
};

}  // namespace

ChaseSize estimate_lattice_chase(const Lattice& lattice) {
  const LatticeScan scan = best_scan(lattice);
  const double cells = scan.slab_cells<double>() * static_cast<double>(scan.lattice.size[0]);
  return {scan.free_buttons<double>(), cells * static_cast<double>(lattice.steps.size()),
          scan.pass_bytes()};
}

std::unique_ptr<Chase> schedule_lattice_chase(const Lattice& lattice, std::size_t cells) {
  return std::make_unique<LatticeChase>(best_scan(lattice), cells);
}

}  // namespace lightsout::detail
