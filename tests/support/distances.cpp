#include "tests/support/distances.hpp"

#include "tests/support/oracle.hpp"

namespace lightsout::test::oracle {
namespace {

// From all the states of distance 0.
std::vector<int> spread(std::vector<int> distances, const BitMatrix& moves) {
  std::vector<Word> queue;
  for (Word state = 0; state < distances.size(); ++state) {
    if (distances[state] == 0) queue.push_back(state);
  }
  for (std::size_t at = 0; at < queue.size(); ++at) {
    for (std::size_t move = 0; move < moves.rows(); ++move) {
      const Word next = queue[at] ^ moves.row(move)[0];
      if (distances[next] < 0) distances[next] = distances[queue[at]] + 1, queue.push_back(next);
    }
  }
  return distances;
}

}  // namespace

std::vector<int> fewest_presses(const BitMatrix& matrix) {
  std::vector<int> distances(std::size_t{1} << matrix.rows(), -1);
  distances[0] = 0;
  return spread(std::move(distances), oracle::transpose(matrix));
}

std::vector<int> fewest_lights_left(const BitMatrix& matrix) {
  std::vector<int> distances = fewest_presses(matrix);
  for (int& distance : distances) distance = distance < 0 ? -1 : 0;
  return spread(std::move(distances), BitMatrix::identity(matrix.rows()));
}

std::vector<int> least_weights(const BitMatrix& rows) {
  return fewest_lights_left(oracle::transpose(rows));
}

}  // namespace lightsout::test::oracle
