// Brendan McKay's graph6 and sparse6: six bits to a character, high bit first, offset by 63.
#include <algorithm>
#include <bit>

#include <lightsout/io/graph_writer.hpp>

namespace lightsout {
namespace {

constexpr char kZero = 63;

class SixBitText {
 public:
  void add(std::uint64_t value, int bits) {
    while (bits-- > 0) {
      if (free_ == 0) text += kZero, free_ = 6;
      text.back() = static_cast<char>(text.back() + ((value >> bits & 1) << --free_));
    }
  }

  void add_vertices(std::uint64_t count) {
    const int marks = count <= 62 ? 0 : count <= 258'047 ? 1 : 2;
    add(UINT64_MAX, 6 * marks);
    add(count, marks == 0 ? 6 : 18 * marks);
  }

  /// The bits that the last character still takes.
  int free() const { return free_; }

  std::string text;

 private:
  int free_ = 0;
};

std::string dense_text(std::uint64_t vertices, const std::vector<Graph::Edge>& edges) {
  SixBitText line;
  line.add_vertices(vertices);
  const std::size_t start = line.text.size();
  line.text.append((vertices * (vertices - 1) / 2 + 5) / 6, kZero);
  for (const auto& [high, low] : edges) {
    const std::uint64_t bit = std::uint64_t{high} * (high - 1) / 2 + low;
    line.text[start + bit / 6] = static_cast<char>(line.text[start + bit / 6] + (32 >> bit % 6));
  }
  return line.text;
}

// Each step is a bit that moves on to the next vertex, and then a neighbour or a vertex to jump to.
std::string sparse_text(std::uint64_t vertices, int width, const std::vector<Graph::Edge>& edges) {
  SixBitText line;
  line.add_vertices(vertices);
  std::uint64_t at = 0;
  for (const auto& [high, low] : edges) {
    line.add(high > at ? 1 : 0, 1);
    if (high > at + 1) line.add(high, width), line.add(0, 1);
    line.add(low, width);
    at = high;
  }
  // Padding of ones would here read as a loop on the last vertex.
  if (line.free() > width && at + 2 == vertices && std::has_single_bit(vertices)) line.add(0, 1);
  line.add(UINT64_MAX, line.free());
  return ":" + line.text;
}

}  // namespace

std::string to_graph6(const Graph& graph) {
  const std::uint64_t vertices = graph.vertices();
  const std::vector<Graph::Edge> edges = graph.edges();
  const int width = vertices == 0 ? 0 : static_cast<int>(std::bit_width(vertices - 1));
  const bool has_loop =
      std::ranges::any_of(edges, [](const auto& edge) { return edge.first == edge.second; });
  const bool is_sparse = vertices > 62 && edges.size() * (width + 1) < vertices * vertices / 4;
  return has_loop || is_sparse ? sparse_text(vertices, width, edges) : dense_text(vertices, edges);
}

}  // namespace lightsout
