#include "experiments/store/destination.hpp"

namespace lightsout::cli {
namespace {

class PlainDestination : public Destination {
 public:
  explicit PlainDestination(Output& output) : output_(output) {}

  std::function<void(std::string_view)> sink() override {
    return [this](std::string_view text) { output_.write(text); };
  }

  void write(const Block& block, BlockState /*state*/) override {
    if (!block.rows.text.empty()) output_.write(block.rows.text);
  }

  // With every row missing, a header alone would only replace what the file held.
  void end(const Ending& ending) override {
    if (ending.outline && (ending.code != ExitCode::limit || output_.has_results()))
      output_.finish();
  }

 private:
  Output& output_;
};

}  // namespace

std::unique_ptr<Destination> plain_destination(Output& output) {
  return std::make_unique<PlainDestination>(output);
}

}  // namespace lightsout::cli
