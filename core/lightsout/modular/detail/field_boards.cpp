// Levels with named fields: the rows of a table, and JSON objects.
#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/json.hpp>
#include <lightsout/io/detail/object_reader.hpp>
#include <lightsout/io/detail/records.hpp>
#include <lightsout/io/detail/table_reader.hpp>
#include <lightsout/io/sizes.hpp>
#include <lightsout/modular/detail/board_formats.hpp>

namespace lightsout::modular {

using lightsout::detail::FieldKind;
using lightsout::detail::Json;

namespace {

// Names in lower case, and their texts.
using Fields = std::vector<std::pair<std::string, std::string>>;

std::string text_of(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

class LevelFields {
 public:
  LevelFields(const Fields& fields, const Input& input, std::size_t line, Residue modulus,
              const ReadOptions& options)
      : fields_(fields), input_(input), line_(line), modulus_(modulus), options_(options) {}

  bool has_board() const { return board_field() != nullptr; }

  Problem read() const {
    for (const std::string_view name : {"modulus", "colours", "colors"}) {
      if (const auto stated = count(name); stated && stated != modulus_)
        fail(fmt::format("this level is mod {}, and the puzzle mod {}", *stated, modulus_));
    }
    const std::string* solvable = named("solvable");
    const bool unsolvable =
        solvable != nullptr && lightsout::detail::to_lower(*solvable) == "false";
    const std::string* text = board_field();
    const bool has_top_row = options_.role == PictureRole::presses && named("top_row") != nullptr;
    if (text == nullptr && !((unsolvable || has_top_row) && options_.keep_unsolvable))
      fail(options_.key.empty()
               ? "this level has no board under start, board or grid; name its key with --key"
               : "this level has no board under " + in_quotes(options_.key));
    Problem problem = text != nullptr ? picture(*text) : Problem{};
    problem.line = line_;
    problem.unsolvable = unsolvable || (text != nullptr && text == of_kind(FieldKind::witness));
    if (options_.role == PictureRole::presses && is_numbered()) problem.number = count("board");
    if (options_.role == PictureRole::presses) problem.rest = rest_of_answer();
    if (const std::string* target = of_kind(FieldKind::target);
        target != nullptr && options_.role == PictureRole::start)
      problem.target = target_for(problem, *target);
    return problem;
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(fmt::format("{}, line {}: {}", input_.name(), line_, cause));
  }

  const std::string* named(std::string_view name) const {
    const auto field = std::ranges::find(fields_, name, &Fields::value_type::first);
    return field == fields_.end() || field->second.empty() ? nullptr : &field->second;
  }

  std::optional<std::uint64_t> count(std::string_view name) const {
    const std::string* text = named(name);
    const auto value = text != nullptr ? lightsout::detail::parse_digits(*text) : std::nullopt;
    if (text != nullptr && !value) fail(in_quotes(name) + " is not a whole number from 0");
    return value;
  }

  // Our tables, and others, number their rows under "board".
  bool is_numbered() const {
    const auto board = std::ranges::find(fields_, "board", &Fields::value_type::first);
    return board != fields_.end() && board->second.find_first_of("/[") == std::string::npos &&
           std::ranges::any_of(fields_, [&](const auto& field) {
             return field.first == "solvable" ||
                    (field.first != "board" &&
                     holds_picture(lightsout::detail::kind_of_field(field.first, options_)));
           });
  }

  bool has_column(FieldKind kind) const {
    return std::ranges::any_of(fields_, [&](const auto& field) {
      return field.first != "board" &&
             lightsout::detail::kind_of_field(field.first, options_) == kind;
    });
  }

  const std::string* of_kind(FieldKind kind) const {
    const std::string* found = nullptr;
    for (const auto& [name, text] : fields_) {
      if (text.empty() || lightsout::detail::kind_of_field(name, options_) != kind ||
          (kind == FieldKind::start && name == "board" && is_numbered()))
        continue;
      if (found != nullptr && *found != text)
        fail(in_quotes(name) +
             " is a second field for the same thing; name the board's with --key");
      found = &text;
    }
    return found;
  }

  const std::string* board_field() const {
    using enum FieldKind;
    if (!options_.key.empty()) return of_kind(chosen);
    const auto order = options_.role == PictureRole::start    ? std::array{start, presses, witness}
                       : options_.role == PictureRole::target ? std::array{target, start, presses}
                                                              : std::array{presses, witness, start};
    for (const FieldKind kind : order) {
      if (const std::string* text = of_kind(kind)) return text;
      // An empty cell is not made up for from another column, but for a solution by a witness.
      if (has_column(kind)) return kind == presses ? of_kind(witness) : nullptr;
    }
    return nullptr;
  }

  std::optional<Shape> stated_shape() const {
    const std::string* rows = of_kind(FieldKind::rows);
    const std::string* cols = of_kind(FieldKind::cols);
    const std::string* size = of_kind(FieldKind::size);
    try {
      if (rows != nullptr && cols != nullptr) return parse_shape(*rows + "x" + *cols);
      return size != nullptr && !is_polygon(options_.figure) ? std::optional(parse_shape(*size))
                                                             : std::nullopt;
    } catch (const InputError& error) {
      fail(error.what());
    }
  }

  Problem picture(const std::string& text) const {
    ReadOptions options = options_;
    const std::optional<Shape> stated = stated_shape();
    if (stated) options.shape = stated;
    Input field = Input::from_string(text, input_.name(), line_);
    const ProblemSource source = text_source(field, modulus_, options, true);
    std::optional<Problem> problem = source();
    if (!problem || source()) fail(in_quotes(text) + " is not one board");
    const Board& board = problem->board;
    if (stated && (board.rows() != stated->rows * stated->layers || board.cols() != stated->cols))
      fail(fmt::format("the board is {}x{}, and its level says {}", board.rows(), board.cols(),
                       to_string(*stated)));
    return std::move(*problem);
  }

  Claim rest_of_answer() const {
    Claim rest{.presses = count("presses"), .lower_bound = count("lower_bound")};
    if (const std::string* proven = named("proven"))
      rest.proven = lightsout::detail::to_lower(*proven) == "true";
    if (const std::string* row = named("top_row"))
      rest.top_row = LevelFields({}, input_, line_, modulus_, {}).picture(*row).board;
    if (const std::string* list = named("solutions")) {
      const Json solutions = Json::parse(*list, nullptr, false);
      if (!solutions.is_array()) fail("'solutions' is not a list");
      for (const Json& presses : solutions)
        rest.solutions.push_back(picture(text_of(presses)).board);
    }
    return rest;
  }

  Board target_for(const Problem& problem, const std::string& text) const {
    const std::string word = lightsout::detail::to_lower(text);
    if (word != "on" && word != "off") return picture(text).board;
    Board target(problem.board.rows(), problem.board.cols());
    if (word == "on") std::ranges::fill(target.cells(), 1);
    return word == "on" && problem.mask ? Board(*problem.mask) : target;
  }

  const Fields& fields_;
  const Input& input_;
  std::size_t line_;
  Residue modulus_;
  const ReadOptions& options_;
};

class TableRows {
 public:
  TableRows(Input& input, Residue modulus, ReadOptions options)
      : input_(input), modulus_(modulus), options_(std::move(options)), table_(input, options_) {}

  std::optional<Problem> operator()() {
    const std::optional<std::size_t> line = table_.next_row();
    if (!line) return std::nullopt;
    Fields fields;
    for (std::size_t i = 0; i < table_.names().size(); ++i) {
      fields.emplace_back(lightsout::detail::to_lower(table_.names()[i]), table_.texts()[i]);
    }
    return LevelFields(fields, input_, *line, modulus_, options_).read();
  }

 private:
  Input& input_;
  Residue modulus_;
  ReadOptions options_;
  lightsout::detail::TableReader table_;
};

class Objects {
 public:
  Objects(Input& input, Residue modulus, ReadOptions options)
      : input_(input), modulus_(modulus), options_(std::move(options)), objects_(input) {}

  std::optional<Problem> next() {
    while (waiting_.empty()) {
      const auto object = objects_.next("a level is a JSON object, here as in the lines above");
      if (!object) return std::nullopt;
      add(lightsout::detail::parse_object(*object,
                                          fmt::format("{}, line {}", input_.name(), object->line)),
          {}, object->line);
    }
    Problem problem = std::move(waiting_.front());
    waiting_.pop_front();
    return problem;
  }

 private:
  // A wrapper's size, target and modulus hold for the levels in its list.
  void add(const Json& object, Fields fields, std::size_t line) {
    const Json* levels = nullptr;
    for (auto entry = object.begin(); entry != object.end(); ++entry) {
      const std::string name = lightsout::detail::to_lower(entry.key());
      const bool is_pack = name == "levels" || name == "boards" || name == "puzzles";
      if (entry->is_array() && !entry->empty() && (is_pack || entry->front().is_object())) {
        levels = &*entry;
      } else if (!entry->is_null()) {
        std::erase_if(fields, [&](const auto& inherited) { return inherited.first == name; });
        fields.emplace_back(name, text_of(*entry));
      }
    }
    const LevelFields level(fields, input_, line, modulus_, options_);
    if (levels == nullptr || level.has_board()) return waiting_.push_back(level.read());
    for (std::size_t number = 1; const Json& inner : *levels) {
      try {
        add(inner.is_object() ? inner : Json{{"start", inner}}, fields, line);
      } catch (const InputError& error) {
        throw InputError(fmt::format("{} (level {} of the list)", error.what(), number));
      }
      ++number;
    }
  }

  Input& input_;
  Residue modulus_;
  ReadOptions options_;
  lightsout::detail::ObjectReader objects_;
  std::deque<Problem> waiting_;
};

}  // namespace

ProblemSource table_source(Input& input, Residue modulus, const ReadOptions& options) {
  return [rows = std::make_shared<TableRows>(input, modulus, options)] { return (*rows)(); };
}

ProblemSource object_source(Input& input, Residue modulus, const ReadOptions& options) {
  return [objects = std::make_shared<Objects>(input, modulus, options)] { return objects->next(); };
}

}  // namespace lightsout::modular
