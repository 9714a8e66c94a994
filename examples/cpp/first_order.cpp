// A receiver for Ghostlap in C++: first-order prediction, shown as it is. docs/plugins.md has the line protocol.
//
//     g++ -std=c++17 -O2 -o first_order first_order.cpp
//     ghostlap simulate recipe.json --program my-first-order=./first_order
#include <iostream>
#include <optional>
#include <sstream>
#include <string>

struct Packet {
  double sentAt, arrivedAt, x, y, z, heading, pitch, roll, vx, vy;
};

struct Pose {
  double x, y, heading;
  bool jump;
};

// Put your own algorithm here.
class Receiver {
 public:
  bool compensateLatency = true;

  void receive(const Packet& packet) {
    // A packet can be overtaken on its way.
    if (newest && packet.sentAt <= newest->sentAt) return;
    isCorrected = newest.has_value();
    newest = packet;
  }

  Pose step(double time) {
    const double age = time - (compensateLatency ? newest->sentAt : newest->arrivedAt);
    const Pose pose{newest->x + newest->vx * age, newest->y + newest->vy * age, newest->heading, isCorrected};
    isCorrected = false;
    return pose;
  }

 private:
  std::optional<Packet> newest;
  bool isCorrected = false;
};

int main() {
  Receiver receiver;
  // The usual six digits would round a position to millimetres or worse.
  std::cout.precision(17);
  for (std::string line, command; std::getline(std::cin, line);) {
    std::istringstream words(line);
    words >> command;
    if (command == "describe") {
      std::cout << R"({"description": "First-order prediction, in C++.", "memoryless": true, )"
                << R"("parameters": {"compensateLatency": {"default": true}}})" << std::endl;
    } else if (command == "start") {
      receiver.compensateLatency = line.find(" compensateLatency=true") != std::string::npos;
    } else if (command == "packet") {
      Packet p{};
      words >> p.sentAt >> p.arrivedAt >> p.x >> p.y >> p.z >> p.heading >> p.pitch >> p.roll >> p.vx >> p.vy;
      receiver.receive(p);
    } else if (command == "step") {
      double time = 0;
      words >> time;
      const Pose pose = receiver.step(time);
      std::cout << pose.x << ' ' << pose.y << ' ' << pose.heading << ' ' << pose.jump << std::endl;
    }
  }
}
