#include <array>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/puzzle/rule.hpp>

namespace lightsout {
namespace {

using Kind = Rule::Kind;

struct NamedRule {
  std::string_view name;
  Kind value;
  std::string_view square_stencil;  ///< rows joined by '/'
};

constexpr auto kRules = std::to_array<NamedRule>({
    {"plus", Kind::plus, "010/111/010"},
    {"neighbours", Kind::neighbours, "010/101/010"},
    {"diagonal", Kind::diagonal, "101/010/101"},
    {"king", Kind::king, "111/111/111"},
    {"knight", Kind::knight, "01010/10001/00100/10001/01010"},
    {"hex", Kind::hex, "011/111/110"},
    {"row-col", Kind::row_col, ""},
    {"merlin", Kind::merlin, ""},
});

}  // namespace

Rule::Rule(Kind kind) : kind_(kind) {
  if (kind == Kind::stencil) throw InputError("a stencil rule needs its picture");
}

Rule Rule::named(std::string_view name) {
  return Rule(detail::find_named(kRules, name == "neighbors" ? "neighbours" : name, "rule").value);
}

Rule Rule::from_stencil(const BitMatrix& picture) {
  if (picture.rows() % 2 == 0 || picture.cols() % 2 == 0) {
    throw InputError(fmt::format("a stencil needs odd sides to have a centre, and this is {}x{}",
                                 picture.rows(), picture.cols()));
  }
  // The methods make a few lists of their own from this one.
  const std::size_t count = picture.count();
  detail::require_memory({}, 6 * sizeof(Offset) * static_cast<double>(count),
                         fmt::format("a stencil of {} cells", count));
  std::vector<Offset> offsets;
  offsets.reserve(count);
  for (std::size_t row = 0; row < picture.rows(); ++row) {
    detail::for_each_one(picture.row(row), [&](std::size_t col) {
      offsets.push_back({static_cast<std::int64_t>(row - picture.rows() / 2),
                         static_cast<std::int64_t>(col - picture.cols() / 2)});
    });
  }
  Rule rule;
  rule.kind_ = Kind::stencil;
  rule.stencil_ = std::make_shared<const std::vector<Offset>>(std::move(offsets));
  return rule;
}

std::string_view Rule::name() const {
  return stencil_ ? "stencil" : detail::name_in(kRules, kind_);
}

Rule Rule::reversed() const {
  if (!stencil_) return *this;
  std::vector<Offset> negated = *stencil_;
  for (Offset& offset : negated) offset = {-offset.row, -offset.col};
  Rule rule = *this;
  rule.stencil_ = std::make_shared<const std::vector<Offset>>(std::move(negated));
  return rule;
}

std::vector<Offset> Rule::offsets() const {
  if (stencil_) return *stencil_;
  const std::string_view picture = detail::find_named(kRules, name(), "rule").square_stencil;
  const auto side = static_cast<std::int64_t>(picture.find('/'));
  std::vector<Offset> offsets;
  for (std::int64_t at = 0; at < std::ssize(picture); ++at) {
    if (picture[at] != '1') continue;
    offsets.push_back({at / (side + 1) - side / 2, at % (side + 1) - side / 2});
  }
  if (kind_ == Kind::plus || kind_ == Kind::neighbours) {
    offsets.insert(offsets.end(), {{0, 0, -1}, {0, 0, 1}});
  }
  return offsets;
}

}  // namespace lightsout
