// A game with no engine, in Unreal's axes, to try the logger on. Four cars lap a hilly ring for a minute.
//
//     g++ -std=c++17 -o demo demo.cpp
//     ./demo 20 race.csv                  # 20 updates a second
//     ./demo 20 client.csv server.csv     # a file for each side, on separate clocks
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "ghostlap_log.h"

constexpr int cars = 4, framesPerSecond = 60, seconds = 60, packetBytes = 60;
constexpr double serverClockAhead = 1000, degreesPerRadian = 57.29577951308232;

ghostlap::Pose truePose(int car, double time) {
  const double angle = 0.3 * time + 0.2 * std::sin(0.37 * time + car) - 0.5 * car;
  return {10000 * std::sin(angle), 10000 * std::cos(angle) - 10000, 2000 + 500 * std::sin(angle), -angle * degreesPerRadian};
}

// The netcode under test: the car carries straight on from its last update.
ghostlap::Pose replicaPose(int car, double sentAt, double time) {
  constexpr double instant = 0.001;
  const ghostlap::Pose from = truePose(car, sentAt), to = truePose(car, sentAt + instant);
  const double share = (time - sentAt) / instant;
  return {from.x + share * (to.x - from.x), from.y + share * (to.y - from.y), from.z + share * (to.z - from.z), from.yaw};
}

bool finish(ghostlap::Log& log) {
  if (log.close()) return true;
  std::fprintf(stderr, "%s\n", log.error());
  return false;
}

int main(int count, char** args) {
  const int updatesPerSecond = count < 3 ? 0 : std::atoi(args[1]);
  if (updatesPerSecond < 1) {
    std::fputs("Usage: demo UPDATES_A_SECOND LOG.csv [SERVER.csv]\n", stderr);
    return 2;
  }
  ghostlap::Log log(args[2], ghostlap::Axes::Unreal);
  std::optional<ghostlap::Log> serverLog;
  if (count > 3) serverLog.emplace(args[3], ghostlap::Axes::Unreal);

  const int framesPerUpdate = std::max(1, framesPerSecond / updatesPerSecond);
  for (int frame = 0; frame <= seconds * framesPerSecond; frame++) {
    const double time = static_cast<double>(frame) / framesPerSecond;
    const double sentAt = static_cast<double>(frame - frame % framesPerUpdate) / framesPerSecond;
    const int packets = frame % framesPerUpdate == 0 ? 1 : 0;
    for (int car = 0; car < cars; car++) {
      ghostlap::Row row;
      row.car = car;
      if (serverLog) {
        ghostlap::Row serverRow = row;
        serverRow.time = time + serverClockAhead;
        serverRow.truth = truePose(car, time);
        serverLog->write(serverRow);
      } else {
        row.truth = truePose(car, time);
      }
      row.time = time;
      row.replica = replicaPose(car, sentAt, time);
      row.camera = ghostlap::Point{0, -6000, 3000};
      row.snapped = packets > 0;
      row.packets = packets;
      row.bytes = packets * packetBytes;
      log.write(row);
    }
  }
  return finish(log) && (!serverLog || finish(*serverLog)) ? 0 : 1;
}
