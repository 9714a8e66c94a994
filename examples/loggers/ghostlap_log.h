// Writes a log that Ghostlap can check and show. Copy this one file into your game. docs/loggers.md has notes for Unreal.
// It needs C++17, and no exceptions. It is compiled and tested with g++, and has not been run inside Unreal. MIT licence.
#pragma once

#include <cmath>
#include <filesystem>
#include <fstream>
#include <locale>
#include <map>
#include <optional>
#include <sstream>
#include <string>

namespace ghostlap {

// Unreal: centimetres and degrees. Unity: metres and degrees. Godot and Map: metres and radians.
enum class Axes { Map, Unity, Unreal, Godot };

struct Point {
  double x, y, z;
};

struct Pose {
  double x, y, z, yaw;
};

// A server sets `truth`, a client sets `replica`, and a process that knows both sets both.
struct Row {
  // In seconds. It is the same for all the cars of a frame.
  double time = 0;
  // The same on the server and on the client.
  long long car = 0;
  std::optional<Pose> truth, replica;
  std::optional<Point> camera;
  // Whether the replica came here by a snap. If it is never set, Ghostlap finds snaps from the motion.
  std::optional<bool> snapped;
  // What was sent for this car since its last row.
  std::optional<int> packets, bytes;
};

// A row for each car and frame, in the engine's own numbers. Use it from one thread.
class Log {
 public:
  // Replaces any file at that path.
  Log(const std::filesystem::path& path, Axes axes) : axes_(axes), file_(path, std::ios::binary) {
    if (!file_) error_ = "The log's file could not be opened.";
    // The player's own language might write a decimal comma.
    buffer_.imbue(std::locale::classic());
    buffer_.setf(std::ios::fixed);
    buffer_.precision(6);
  }

  ~Log() { close(); }

  // False if the row was not taken. After an error, none is.
  bool write(const Row& row) {
    if (error_) return false;
    if (!file_.is_open()) return fail("The log is closed.");
    if (!row.truth && !row.replica) return fail("A row needs a true car or a replica.");
    if (!first_) writeHeader(row);
    if (!row.truth != !first_->truth || !row.replica != !first_->replica || !row.camera != !first_->camera) {
      return fail("Every row must set the same of truth, replica and camera as the first.");
    }

    // A paused game draws frames while its clock stands still.
    const auto last = lastTimes_.find(row.car);
    if (last != lastTimes_.end() && last->second == row.time) return true;
    lastTimes_[row.car] = row.time;

    // Only whole frames reach the disk, so a crash leaves a log that can be read.
    if (row.time != frameTime_ && buffer_.tellp() >= bufferLength) flush();
    frameTime_ = row.time;

    addNumbers({row.time});
    buffer_ << row.car << ',';
    for (const auto& pose : {row.truth, row.replica}) {
      if (pose) addNumbers({pose->x, pose->y, pose->z, pose->yaw});
    }
    if (row.camera) addNumbers({row.camera->x, row.camera->y, row.camera->z});
    addCount(row.snapped);
    addCount(row.packets);
    addCount(row.bytes);
    static const char* const names[] = {"map", "unity", "unreal", "godot"};
    buffer_ << names[static_cast<int>(axes_)] << '\n';
    return !error_;
  }

  // Writes the last rows, and closes the file. False if anything went wrong since the log was opened.
  bool close() {
    if (file_.is_open()) {
      flush();
      file_.close();
    }
    return !error_;
  }

  // What went wrong first, or null.
  const char* error() const { return error_; }

 private:
  static constexpr std::streamoff bufferLength = 32 * 1024;

  bool fail(const char* cause) {
    if (!error_) error_ = cause;
    return false;
  }

  void writeHeader(const Row& row) {
    first_ = row;
    const char* length = axes_ == Axes::Unreal ? "cm" : "m";
    const char* angle = axes_ == Axes::Unity || axes_ == Axes::Unreal ? "deg" : "rad";
    const auto addColumns = [&](const char* name, bool hasHeading) {
      for (const char* axis : {"_x_", "_y_", "_z_"}) buffer_ << name << axis << length << ',';
      if (hasHeading) buffer_ << name << "_heading_" << angle << ',';
    };
    buffer_ << "time_s,car,";
    if (row.truth) addColumns("true", true);
    if (row.replica) addColumns("replica", true);
    if (row.camera) addColumns("camera", false);
    buffer_ << "jump,packets,bytes,axes\n";
  }

  void addNumbers(std::initializer_list<double> values) {
    for (const double value : values) {
      if (std::isfinite(value)) buffer_ << value << ',';
      else buffer_ << "NaN,";
    }
  }

  template <typename Count>
  void addCount(const std::optional<Count>& count) {
    if (count) buffer_ << static_cast<int>(*count);
    buffer_ << ',';
  }

  void flush() {
    if (!(file_ << buffer_.str() << std::flush)) fail("The log's file could not be written.");
    buffer_.str("");
  }

  Axes axes_;
  std::ofstream file_;
  std::ostringstream buffer_;
  std::map<long long, double> lastTimes_;
  std::optional<Row> first_;
  double frameTime_ = 0;
  const char* error_ = nullptr;
};

}  // namespace ghostlap
