#include <lightsout/runs/detail/store/destination.hpp>

namespace lightsout::runs {
namespace {

class PlainDestination : public Destination {
 public:
  explicit PlainDestination(OutputFile& output) : output_(output) {}

  std::function<void(std::string_view)> sink() override {
    return [this](std::string_view text) { output_.write(text); };
  }

  bool takes_parts() const override { return true; }

  void write(const Block& block, BlockState /*state*/) override {
    if (!block.rows.text.empty()) output_.write(block.rows.text);
  }

  void end(const Ending& ending) override {
    if (ending.outline) output_.finish(ending.code);
  }

 private:
  OutputFile& output_;
};

class ValueDestination : public Destination {
 public:
  explicit ValueDestination(std::function<void(const ValueList&)> visit)
      : visit_(std::move(visit)) {}

  void write(const Block& block, BlockState /*state*/) override { visit_(block.rows.values); }
  void end(const Ending& /*ending*/) override {}

 private:
  std::function<void(const ValueList&)> visit_;
};

}  // namespace

std::unique_ptr<Destination> value_destination(std::function<void(const ValueList&)> visit) {
  return std::make_unique<ValueDestination>(std::move(visit));
}

std::unique_ptr<Destination> plain_destination(OutputFile& output) {
  return std::make_unique<PlainDestination>(output);
}

}  // namespace lightsout::runs
