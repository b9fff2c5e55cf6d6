// A client of release 0.1.0, which includes each header that it installed and uses their names.
// It must go on building and passing as it is.
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

#include <lightsout/base/context.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/base/machine.hpp>
#include <lightsout/gf2/bit_matrix.hpp>
#include <lightsout/gf2/bit_vector.hpp>
#include <lightsout/gf2/echelon.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/gf2/polynomial.hpp>
#include <lightsout/gf2/product.hpp>
#include <lightsout/gf2/word.hpp>
#include <lightsout/io/answer_reader.hpp>
#include <lightsout/io/board_text.hpp>
#include <lightsout/io/graph_reader.hpp>
#include <lightsout/io/images.hpp>
#include <lightsout/io/input.hpp>
#include <lightsout/io/matrix_market.hpp>
#include <lightsout/io/numbers.hpp>
#include <lightsout/io/picture.hpp>
#include <lightsout/io/problem_reader.hpp>
#include <lightsout/io/sequence.hpp>
#include <lightsout/io/sizes.hpp>
#include <lightsout/minimal/generate.hpp>
#include <lightsout/minimal/least_weight.hpp>
#include <lightsout/minimal/minimizer.hpp>
#include <lightsout/nullity/nullity.hpp>
#include <lightsout/nullity/sieve.hpp>
#include <lightsout/puzzle/graph.hpp>
#include <lightsout/puzzle/grid.hpp>
#include <lightsout/puzzle/labels.hpp>
#include <lightsout/puzzle/layout.hpp>
#include <lightsout/puzzle/preset.hpp>
#include <lightsout/puzzle/puzzle.hpp>
#include <lightsout/puzzle/restriction.hpp>
#include <lightsout/puzzle/rule.hpp>
#include <lightsout/puzzle/shape.hpp>
#include <lightsout/puzzle/size_range.hpp>
#include <lightsout/reach/classes.hpp>
#include <lightsout/reach/detours.hpp>
#include <lightsout/reach/state_space.hpp>
#include <lightsout/solve/hand_method.hpp>
#include <lightsout/solve/method.hpp>
#include <lightsout/solve/quiet_patterns.hpp>
#include <lightsout/solve/solver.hpp>
#include <lightsout/solve/verify.hpp>

namespace {

using namespace lightsout;

const Context kContext{1, std::uint64_t{1} << 30, [](double) { return true; }, nullptr};
int failures = 0;

void expect(bool holds, int line = __builtin_LINE()) {
  if (holds) return;
  std::cerr << __FILE__ << ':' << line << ": this no longer holds\n";
  ++failures;
}

template <class Exception, class Call>
bool throws(const Call& call) {
  try {
    call();
  } catch (const Error& error) {
    return dynamic_cast<const Exception*>(&error) != nullptr;
  }
  return false;
}

Puzzle classic() { return Puzzle(Grid{Shape{5, 5, 1}, Rule(), Topology::grid, std::nullopt}); }
Input text(const char* contents) { return Input::from_string(contents, "name"); }

void use_base() {
  const Context named{.threads = 1, .memory = 1000, .progress = {}, .ledger = nullptr};
  expect(throws<LimitError>([&] { nullity(Puzzle(Grid{{99, 99}}), Method::dense, named); }));
  expect(throws<InputError>([] { Rule::named("unknown"); }));
  expect(throws<Cancelled>([] { throw Cancelled(); }));
  expect(!version().empty() && default_threads() > 0 && available_memory() > 0);
  for (const InstructionSet& set : instruction_sets()) {
    if (set.name == instruction_set() && set.supported) use_instruction_set(set.name);
  }
}

void use_vectors_and_matrices() {
  static_assert(kWordBits == 64 && words_for(65) == 2 && sizeof(Word) == 8);
  BitVector v = BitVector::from_string("10");
  v.flip(1);
  v.set(0, false);
  v ^= BitVector(2, true);
  expect(v.to_string() == "10" && v.get(0) && v.any() && v.count() == 1 && dot(v, v));
  expect((v ^ BitVector(v.words(), v.size())) == BitVector(2));

  BitMatrix a(2, 2);
  a.set_row(1, v);
  a.swap_rows(0, 1);
  a.set(0, 1);
  a.flip(1, 1);
  expect(a == BitMatrix::from_strings({"11", "01"}) && a.count() == 3 && a.get(0, 1));
  expect(a.rows() == a.cols() && a.row_words() <= a.stride() && a.data() == a.row(0).data());
  expect(multiply(a, v) == v && multiply(v, a) == a.row_vector(0) && !a.to_string().empty());
  expect(multiply(a, a, kContext) == BitMatrix::identity(2) && inverse(a, kContext) == a);
  expect(rank(transpose(a), kContext) == 2 && kernel(a, kContext) == left_kernel(a, kContext));
  expect(solve(a, v, kContext) == v && solve(a, a, kContext) == BitMatrix::identity(2));
  BitMatrix b = a;
  expect(echelonize(a, Echelon::reduced, kContext) == echelonize_plain(b, Echelon::row));
  b ^= a;
  expect(b.count() == 1);
}

void use_polynomials() {
  const Polynomial p = Polynomial::from_exponents({0, 1});
  Polynomial q(std::vector<Word>{4});
  q += Polynomial::from_exponents({0});
  expect(q == square(p) && q == p * p && q == (p << 1) + p && q / p == p && (q % p).is_zero());
  expect(q.degree() == 2 && q.coefficient(2) && q.words()[0] == 5 && !q.to_string().empty());
  const Division division = divide(q, p);
  const ModularGcd common = extended_gcd(p, q, kContext);
  expect(division.quotient == gcd(p, q, kContext) && division.remainder.is_zero());
  expect(common.cofactor * p % q == common.gcd);
}

void use_grids() {
  using enum Rule::Kind;
  for (const Rule::Kind kind : {plus, neighbours, diagonal, king, knight, hex, row_col, merlin}) {
    expect(Rule::named(Rule(kind).name()).kind() == kind);
  }
  const Rule right = Rule::from_stencil(BitMatrix::from_strings({"001"}));
  expect(right.kind() == stencil && right.has_offsets() && !Rule(row_col).has_offsets());
  expect(right.reversed().offsets() == std::vector{Offset{.row = 0, .col = -1, .layer = 0}});
  expect(topology_named("torus") == Topology::torus && name_of(Topology::cylinder) == "cylinder");
  const Shape shape{.rows = 2, .cols = 3, .layers = 1};
  const Grid grid{.shape = shape, .rule = right, .topology = Topology::torus, .mask = {}};
  expect(to_string(Puzzle(grid).grid()->shape) == "2x3" && kMaxSide == std::uint64_t{1} << 62);
  const SizeRange sizes{
      .rows = Interval{.first = 1, .last = 9}, .cols = {}, .layers = {}, .sides = 1};
  expect(sizes.count() == sizes.rows.count() && sizes.index_of(sizes.at(4)) == 4);
  expect(to_string(SizeRange::of(shape)) == "2x3");
}

void use_puzzles() {
  const Graph graph(2, {Graph::Edge{0, 1}});
  expect(graph.vertices() == Graph(BitMatrix::from_strings({"01", "10"})).vertices());
  const Puzzle pair(graph, Rule());
  const Puzzle listed(2, {{0, 1}, {0, 1}});
  expect(pair.matrix(kContext) == transpose(listed).matrix() && pair.lights() == pair.buttons());
  expect(Puzzle(pair.matrix()).stores_matrix() && !describe(pair).empty());
  expect(Puzzle(pair.matrix(), Shape{1, 2}).shape() == Shape{1, 2});
  pair.for_each_button(Puzzle::ButtonVisitor(
      [](std::size_t, std::span<const std::size_t> lights) { expect(lights.size() == 2); }));

  const Layout layout = Layout::of_lights(classic());
  layout.require_fit(layout.all_on());
  expect(layout.to_board(layout.to_vector(layout.all_on())).count() == layout.size());
  expect(layout.rows() == layout.shape().rows && layout.cols() == 5);
  expect(!layout.has_holes() && !layout.is_hole(0, 0));
  const Labels labels(layout);
  expect(labels.name(Labels::Place{.row = 0, .col = 1}) == labels.name_at(1));
  expect(labels.find("r2c3").col == 2 && labels.find_all("r1c1 r2c2").size() == 2);
  expect(Labels(Layout::of_buttons(pair), 1).name_at(0) == "1");
  expect(Labels(Layout::of_buttons(pair), std::vector<std::uint64_t>{7, 9}).layout().size() == 2);
  const Preset toy = preset_named("brain-teaser");
  const Preset copy{toy.puzzle, toy.labels, toy.target, toy.only};
  expect(copy.only == restriction_named("lit"));
  static_assert(may_press(Restriction::any, 0, false) && may_press(Restriction::lit, 0, true) &&
                may_press(Restriction::unlit, 0, false) &&
                may_press(Restriction::alternate, 1, false));
}

void use_methods() {
  using enum Method;
  const Puzzle puzzle = classic();
  for (const Method method : {automatic, dense, chase, Method::gcd, sieve}) {
    expect(nullity(puzzle, method, kContext) == 2 && method_named(name_of(method)) == method);
  }
  expect(nullity(Puzzle(Grid{{2, 2}, Rule::named("row-col")}), formula) == 0);
  const Plan plan = plan_nullity(puzzle, dense);
  require_feasible(puzzle, Plan{plan.method, plan.seconds, plan.bytes, plan.threaded}, kContext);
  expect(second_method(puzzle, dense) != dense && second_solving_method(puzzle, dense) != dense);
  expect(solving_method(puzzle, chase) == chase);

  const SizeRange sizes = parse_sizes("1..9").front();
  expect(!NullityTable::pays_for(sizes, Topology::grid) && NullityTable::bytes_for(sizes) > 0);
  const NullityTable table(sizes, Topology::grid, kContext);
  std::vector<std::uint64_t> nullities(2);
  table.fill(3, nullities);
  expect(nullities[0] == 4 && nullities[1] == table.at(4));
  const SingularSquare first = primitive_squares(9, Topology::grid, kContext).front();
  expect(first.side == 4 && first.nullity == 4);
  expect(has_singular_divisor(9, Topology::grid, automatic, kContext));
}

void use_solvers() {
  const Puzzle puzzle = classic();
  const Board on = Layout::of_lights(puzzle).all_on();
  const Solver solver(puzzle, Method::chase, kContext);
  const Answer answer = solver.solve(on, kContext);
  expect(answer.solvable && effect_of(puzzle, answer.board) == on);
  expect(solver.method() == Method::chase && solver.nullity() == 2);
  Board corner(5, 5);
  corner.set(0, 0);
  const Board witness = solver.solve_all({corner}, kContext).front().board;
  expect(is_witness(puzzle, corner, witness) && overlap_is_odd(corner, witness));
  expect(buttons_disturbing(puzzle, witness).count() == 0);
  expect(quiet_patterns(puzzle, Method::automatic, kContext).rows() == 2);

  const ChaseTable table = chase_table(puzzle, kContext);
  const ChaseTable::Entry entry = table.entries.back();
  expect(can_chase_by_hand(puzzle) && table.complete);
  expect(table.top_row_for(entry.leftover) == entry.top_row);
  const Chased chased = chase_by_hand(puzzle, on, all_on_top_row({5, 5}, kContext));
  expect(!chased.leftover.any() && chased.presses.count() == 15);
  const ParityRules rules = parity_rules(puzzle, 25, kContext);
  expect(rules.checks.rows() == 2 && rules.buttons.rows() == 25);
}

void use_searches() {
  using enum Search;
  const Puzzle puzzle = classic();
  for (const Search search : {automatic, gray, walsh, split}) {
    expect(search_named(name_of(search)) == search);
  }
  const SearchOptions options{.search = gray, .keep = 9, .use_symmetry = true, .list_length = 0};
  const LeastWeight code(BitMatrix::from_strings({"111"}), options,
                         Structure{.classes = {}, .symmetries = {}}, kContext);
  const Minimum minimum = code.find(BitVector::from_string("110"), kContext);
  expect(minimum.proven && minimum.weight == 1 && minimum.lower_bound == minimum.vectors.size());
  const Minimizer minimizer(puzzle, options, Method::automatic, kContext);
  const Shortest best =
      minimizer.shorten(Solver(puzzle).solve(Layout::of_lights(puzzle).all_on()).board, kContext);
  expect(best.proven && best.complete && best.presses == 15 && best.solutions.size() == 4);
  expect(presses_at_least(puzzle, 25) <= best.lower_bound);
  expect(code.seconds() >= 0 && minimizer.seconds() >= 0);
  expect(Solver(puzzle).solve(random_solvable(puzzle, 1, 0)).solvable);
  expect(random_with_minimum(puzzle, minimizer, 3, 1, 0, kContext).has_value());
}

void use_states() {
  const Puzzle puzzle(Grid{{2, 2}});
  const StateClasses classes = state_classes(classic(), kContext);
  expect(classes.checks.rows() == 2 && classes.representatives.rows() == 2);
  expect(classes.changes.rows() == 23 && classes.alone.count() == 5);
  const std::vector<Detour> detours =
      find_detours(preset_named("merlin").puzzle, Restriction::lit, kContext);
  expect(!detours.empty());
  for (const Detour& detour : detours) {
    expect(detour.button < 9 && !detour.presses.empty());
    expect(!dot(detour.needs_on, detour.needs_off));
  }
  const StateSpace space(puzzle, Board(2, 2), Restriction::any, kContext);
  const StateList farthest = space.at_depth(4, 1, kContext);
  expect(space.size() == 16 && space.depths(kContext).size() == 5 && farthest.count == 1);
  expect(space.count_reached([](const Board&) { return true; }, kContext) == 16);
  const auto sequence = space.shortest_sequence(farthest.states.front(), kContext);
  expect(sequence && sequence->size() == 4);
  const Reach reach = space.reach(1, kContext);
  expect(reach.solvable == 16 && reach.worst == 4);
  expect(reach.no_predecessor.count + reach.no_moves.count + reach.not_reached_from_all.count == 0);
}

void use_input() {
  expect(throws<InputError>([] { Input::open("/no such file"); }));
  Input input = text("ab\ncd\n");
  input.limit_memory(1 << 20);
  input.require_room(1, "a byte");
  expect(input.name() == "name" && input.peek(1).starts_with('a') && !input.would_wait());
  input.skip(1);
  expect(input.read_line() == "b" && input.line_number() == 1);
  const std::optional<Input::Piece> piece = input.read_piece();
  expect(piece && piece->text == "cd" && piece->ends_line);
  expect(throws<InputError>([&] { input.fail("cause", 1); }));
  expect(parse_integer("2^4", 1, 20) == 16 && parse_bytes("1K") == 1024);
  expect(parse_seconds("2m") == 120 && parse_shape("2x3") == Shape{2, 3});
  expect(!read_sequence(text("r1c1 r2c2\n")).empty());
}

void use_graph_readers() {
  using enum GraphFormat;
  for (const GraphFormat format : {automatic, edges, dimacs, matrix_market}) {
    expect(graph_format_named("graph6") != format);
  }
  GraphReader graphs(text("A_\nBw\n"), graph6, kContext);
  std::string line;
  expect(graphs.skip(&line) && line == "A_" && graphs.input().name() == "name");
  const std::optional<Graph> graph = graphs.next(&line);
  expect(graph && graph->vertices() == 3 && graphs.vertex_numbers().empty());
  const char* const matrix = "%%MatrixMarket matrix coordinate pattern general\n1 2 1\n1 1\n";
  expect(read_matrix_market(text(matrix), kContext).buttons() == 2);
}

void use_board_readers_and_writers() {
  using Format = BoardFormat;
  for (const Format format : {Format::automatic, Format::csv, Format::json, Format::pbm,
                              Format::png, Format::flip, Format::buttons}) {
    expect(board_format_named("text") != format);
  }
  const Picture picture = read_picture(text("x.\nxx\n"), "x");
  expect(picture.cells.count() == 3 && !picture.mask && picture.line == 1);
  const ReadOptions options{
      .format = Format::text, .lit_symbols = "", .least_rows = 1, .keep_unsolvable = false};
  ProblemReader boards(text("10\n11\n"), options, kContext);
  const std::optional<Problem> problem = boards.next();
  expect(problem && problem->picture.cells == picture.cells && boards.input().name() == "name");
  expect(problem && !problem->puzzle && !problem->is_target && !problem->unsolvable);
  AnswerReader answers(text(R"({"solvable":true,"presses":1,"solution":["10","00"]})"));
  const std::optional<StatedAnswer> answer = answers.next();
  expect(answer && answer->solvable && answer->board.count() == 1 && answer->presses == 1);
  expect(answer && !answer->number && !answer->sequence);

  const Layout layout = Layout::of_lights(Puzzle(Grid{{2, 2}}));
  std::string written;
  append_row(written, layout, picture.cells, 0);
  expect(written == "10" && to_text(layout, picture.cells, "/") == "10/11");
  const ByteSink sink = [&](std::string_view bytes) { written += bytes; };
  write_pbm(picture.cells, sink);
  write_png(layout, {&picture.cells, 1}, sink);
  expect(written.starts_with("10P") && written.find("PNG") != std::string::npos);
}

}  // namespace

int main() {
  for (const auto use : {use_base, use_vectors_and_matrices, use_polynomials, use_grids,
                         use_puzzles, use_methods, use_solvers, use_searches, use_states, use_input,
                         use_graph_readers, use_board_readers_and_writers}) {
    use();
  }
  return failures == 0 ? 0 : 1;
}
