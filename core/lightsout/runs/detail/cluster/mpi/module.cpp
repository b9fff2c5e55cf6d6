#include <mpi.h>

#include <lightsout/runs/detail/cluster/transport.hpp>

namespace lightsout::runs {
namespace {

class MpiTransport : public Transport {
 public:
  int ranks() const override {
    int ranks = 0;
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    return ranks;
  }

  int local_ranks() override {
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    int ranks = 0;
    MPI_Comm_size(machine, &ranks);
    MPI_Comm_free(&machine);
    return ranks;
  }

  // A count is an int, so a long text goes in parts, tagged as having more to follow.
  void send(int to, std::string_view text) override {
    constexpr std::size_t kPart = 1 << 30;
    do {
      const std::string_view part = text.substr(0, kPart);
      text.remove_prefix(part.size());
      MPI_Send(part.data(), static_cast<int>(part.size()), MPI_BYTE, to,
               text.empty() ? kLast : kMore, MPI_COMM_WORLD);
    } while (!text.empty());
  }

  std::optional<Message> try_receive() override {
    int waiting = 0;
    MPI_Status status;
    // A probe may fetch a message and report it only the next time.
    for (int tries = 0; tries < 2 && waiting == 0; ++tries)
      MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &waiting, &status);
    if (waiting == 0) return std::nullopt;
    for (Message message{status.MPI_SOURCE, {}};;) {
      int count = 0;
      MPI_Get_count(&status, MPI_BYTE, &count);
      message.text.resize(message.text.size() + count);
      MPI_Recv(message.text.data() + message.text.size() - count, count, MPI_BYTE, message.from,
               status.MPI_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      if (status.MPI_TAG == kLast) return message;
      MPI_Probe(message.from, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
    }
  }

  void close() override { MPI_Finalize(); }
  void abort(int exit_code) override { MPI_Abort(MPI_COMM_WORLD, exit_code); }

 private:
  static constexpr int kLast = 0;
  static constexpr int kMore = 1;
};

}  // namespace
}  // namespace lightsout::runs

lightsout::runs::Transport* lightsout_mpi_transport() {
  static lightsout::runs::MpiTransport transport;
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
  return provided >= MPI_THREAD_SERIALIZED ? &transport : nullptr;
}
