#include <algorithm>

#include <lightsout/base/error.hpp>
#include <lightsout/puzzle/board.hpp>

namespace lightsout {

PlaneBoard::PlaneBoard(BitMatrix low, std::vector<BitMatrix> higher)
    : low_(std::move(low)), higher_(std::move(higher)) {
  for (const BitMatrix& plane : higher_) {
    if (plane.rows() != rows() || plane.cols() != cols())
      throw InputError("the planes of a board differ in size");
  }
}

void PlaneBoard::set(std::size_t row, std::size_t col, Residue value) {
  low_.set(row, col, (value & 1) != 0);
  for (std::size_t plane = 0; (value >>= 1) != 0 || plane < higher_.size(); ++plane) {
    if (plane == higher_.size()) higher_.emplace_back(rows(), cols());
    higher_[plane].set(row, col, (value & 1) != 0);
  }
}

bool PlaneBoard::is_binary() const {
  return std::ranges::all_of(higher_, [](const BitMatrix& plane) { return plane.count() == 0; });
}

void PlaneBoard::require_binary() const {
  if (!higher_.empty() && !is_binary())
    throw InputError("the board has a cell above 1, where lights have two states");
}

std::size_t PlaneBoard::count() const {
  if (higher_.empty()) return low_.count();
  BitMatrix any = low_;
  for (const BitMatrix& plane : higher_) {
    for (std::size_t i = 0; i < rows() * any.stride(); ++i) any.data()[i] |= plane.data()[i];
  }
  return any.count();
}

std::uint64_t PlaneBoard::sum() const {
  std::uint64_t sum = low_.count();
  for (std::size_t plane = 0; plane < higher_.size(); ++plane)
    sum += std::uint64_t{higher_[plane].count()} << (plane + 1);
  return sum;
}

PlaneBoard PlaneBoard::top_row() const {
  PlaneBoard row(1, cols());
  for (std::size_t col = 0; col < cols(); ++col) row.set(0, col, get(0, col));
  return row;
}

std::string PlaneBoard::to_string() const {
  if (is_binary()) return low_.to_string();
  std::string text;
  bool are_digits = true;
  for (std::size_t row = 0; row < rows(); ++row) {
    for (std::size_t col = 0; col < cols(); ++col) {
      text.append(col > 0 ? " " : row > 0 ? "/" : "") += std::to_string(get(row, col));
      are_digits = are_digits && get(row, col) <= 9;
    }
  }
  if (are_digits) std::erase(text, ' ');
  return text;
}

// A plane that one of them lacks is zero.
bool operator==(const PlaneBoard& a, const PlaneBoard& b) {
  if (a.higher_.size() > b.higher_.size()) return b == a;
  bool is_same = a.low_ == b.low_;
  for (std::size_t i = 0; is_same && i < b.higher_.size(); ++i)
    is_same = i < a.higher_.size() ? a.higher_[i] == b.higher_[i] : b.higher_[i].count() == 0;
  return is_same;
}

}  // namespace lightsout
