#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <thread>

#include "io/zip.hpp"
#include "plugins/sources/samples.hpp"

namespace gromlet::testing {
namespace {

/// Gives its replies in turn on loopback, and then 404. For an empty reply it stays silent.
class LoopbackServer {
 public:
  explicit LoopbackServer(std::vector<std::string> replies) : replies_(std::move(replies)) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    REQUIRE((bind(socket_, generic, size) == 0 && listen(socket_, 4) == 0 &&
             getsockname(socket_, generic, &size) == 0));
    port_ = ntohs(address.sin_port);
    thread_ = std::thread([this] { serve(); });
  }
  LoopbackServer(const LoopbackServer&) = delete;
  LoopbackServer& operator=(const LoopbackServer&) = delete;
  ~LoopbackServer() {
    shutdown(socket_, SHUT_RDWR);
    thread_.join();
    close(socket_);
  }

  int requests() const { return requests_; }

  Outcome inspect(const Sandbox& sandbox, const std::string& arguments = "") const {
    return sandbox.shell(
        "no_proxy=127.0.0.1 GROMLET_DATA=own XDG_CACHE_HOME=$PWD/cache "
        "GROMLET_DATA_URL=http://127.0.0.1:" +
        std::to_string(port_) + "/sets gromlet inspect TOY " + arguments);
  }

 private:
  void serve() {
    for (int client = 0; (client = accept(socket_, nullptr, nullptr)) >= 0; close(client)) {
      std::array<char, 4096> request{};
      const bool is_expected = read(client, request.data(), request.size() - 1) > 0 &&
                               std::string_view(request.data()).starts_with("GET /sets/TOY.zip ");
      const int turn = requests_++;
      const std::string reply =
          is_expected && turn < std::ssize(replies_) ? replies_[turn] : "HTTP/1.0 404 No\r\n\r\n";
      send(client, reply.data(), reply.size(), MSG_NOSIGNAL);
      while (reply.empty() && read(client, request.data(), request.size()) > 0) {
      }
    }
  }

  std::vector<std::string> replies_;
  int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  int port_ = 0;
  std::atomic<int> requests_ = 0;
  std::thread thread_;
};

std::string reply_with(const std::string& body) {
  return "HTTP/1.0 200 OK\r\nContent-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

std::string toy_zip(ZipEntries entries = {}) {
  for (const auto& [name, text] : sample_of("tu").files) {
    entries["TOY/" + name] = text;
  }
  return to_zip(entries);
}

TEST_CASE("a named data set is downloaded once, after failures that pass") {
  const std::string whole = reply_with(toy_zip());
  const LoopbackServer server(
      {"HTTP/1.0 503 Busy\r\n\r\n", whole.substr(0, whole.size() / 2), whole});
  const Sandbox sandbox;
  for (int run = 0; run < 2; ++run) {
    const Outcome outcome = server.inspect(sandbox);
    CHECK_CONTAINS(outcome.out + outcome.error, "toxic: 1");
    CHECK(server.requests() == 3);
  }
  CHECK(sandbox.shell("ls -A cache/gromlet/tu").out == "TOY\n");
}

TEST_CASE("a silent server times out") {
  const LoopbackServer server({"", reply_with(toy_zip())});
  CHECK(server.inspect(Sandbox(), "--set timeout=1").status == 0);
  CHECK(server.requests() == 2);
}

TEST_CASE("a failed download leaves nothing, and says where to put the files") {
  for (const auto& [reply, reason] : std::vector<std::pair<std::string, std::string>>{
           {"HTTP/1.0 404 No\r\n\r\n", "check the name"},
           {reply_with("<html>Please sign in</html>"), "not the zip file"},
           {reply_with(replaced(toy_zip(), "toxic", "tonic")), "checksum"},
           {reply_with(toy_zip({{"TOY/../../escaped", "x"}})), "points outside"}}) {
    const LoopbackServer server({reply});
    const Sandbox sandbox;
    const Outcome outcome = server.inspect(sandbox);
    CHECK(outcome.status == 2);
    CHECK_CONTAINS(outcome.error, reason);
    CHECK_CONTAINS(outcome.error, "cache/gromlet/tu, or into");
    CHECK(sandbox.shell("find cache -mindepth 3").out.empty());
  }
}

TEST_CASE("GROMLET_DATA comes before the server") {
  const LoopbackServer server({});
  const Sandbox sandbox;
  sandbox.write("own/TOY.zip", toy_zip());
  CHECK(server.inspect(sandbox).status == 0);
  CHECK(server.requests() == 0);
}

}  // namespace
}  // namespace gromlet::testing
